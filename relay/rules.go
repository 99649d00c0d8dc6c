package relay

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep"
)

// checkMatch says how a match differs from what the members were shown.
func (r *roster) checkMatch(match lockstep.Match) error {
	switch {
	case match.Players != r.Players:
		return fmt.Errorf("it starts with %d players, not %d", match.Players, r.Players)
	case match.Seats > r.Rules.Seats:
		return fmt.Errorf("it has %d seats, and the room %d", match.Seats, r.Rules.Seats)
	case r.Teams != nil && !slices.Equal(match.Teams, r.Teams[:match.Seats]):
		return fmt.Errorf("its teams are %v, not %v", match.Teams, r.Teams[:match.Seats])
	case match.Seed != uint64(r.Seed):
		return fmt.Errorf("its seed is %d, not %d", match.Seed, r.Seed)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Rules.Settings)) {
		got, declared := match.Settings[name]
		if want := r.Rules.Settings[name]; declared && match.Files[name] == nil && !spells(want, got) {
			return fmt.Errorf("its setting %s is %.80q, not %.80q", name, got, want)
		}
	}
	return nil
}

// spells reports whether a setting that is given as text can have that value
// in a setup, which holds it as the game's declaration rewrote it.
func spells(text, value string) bool {
	text = strings.TrimSpace(text)
	if n, err := strconv.Atoi(strings.ReplaceAll(text, "_", "")); err == nil && strconv.Itoa(n) == value {
		return true
	}
	if b, err := strconv.ParseBool(strings.ToLower(text)); err == nil && strconv.FormatBool(b) == value {
		return true
	}
	return strings.EqualFold(text, strings.TrimSpace(value))
}

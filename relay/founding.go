package relay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
)

// holdTime is less than a peer waits for an answer before it dials again.
const holdTime = 2 * time.Second

var errNotFounded = errors.New("the room's host has not created the match yet")

// A founding is the time between a lobby's start and its match's setup. A relay
// takes the setup from the first peer that offers one, so until it has one only
// the host gets in, and what the host brings is checked against the lobby.
type founding struct {
	relay *lockstep.Relay
	held  []*guest
}

// updateFounding must follow each update of the match. It fails if the setup
// has come, and breaks the rules.
func (r *room) updateFounding() error {
	m := r.match
	f := m.founding
	if setup := f.relay.Setup(); setup.Seats > 0 {
		m.founding = nil
		if err := r.Lobby.checkMatch(setup.Match()); err != nil {
			return fmt.Errorf("the match is not the one that the lobby agreed: %w", err)
		}
	}
	f.held = slices.DeleteFunc(f.held, func(g *guest) bool {
		switch {
		case g.err != nil:
		case m.founding == nil || r.mayFound(g):
			g.spoke, g.arrived = false, r.now
			r.letIn(g)
			r.wake()
		case r.now.Sub(g.arrived) > holdTime:
			g.dismiss(errNotFounded)
		default:
			return false
		}
		return true
	})
	return nil
}

// mayFound is true of everyone after a takeover, when the host may be gone.
func (r *room) mayFound(g *guest) bool { return r.Resume || g.id == r.Lobby.Host }

// checkMatch says how a match differs from what the members were shown.
func (r *roster) checkMatch(match lockstep.Match) error {
	switch {
	case match.Players != r.Players:
		return fmt.Errorf("it starts with %d players, not %d", match.Players, r.Players)
	case match.Seats > r.Rules.Seats:
		return fmt.Errorf("it has %d seats, and the room %d", match.Seats, r.Rules.Seats)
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

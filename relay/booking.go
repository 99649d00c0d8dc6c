package relay

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// defaultWait is how long a booking with no deadline waits, from when its first player comes.
const defaultWait = time.Minute

// A Booking fixes a match. It is the match claim of every [Ticket] to that match's room, and needs
// no call to the relay. What it leaves out comes from the game's Defaults, and never from a player.
// A booking is good for one match, so give each its own room.
type Booking struct {
	// Game is required. A client with another Game, or with another Version or Content if those are set, is refused.
	Game, Version string
	Content       uint64

	// These are as in lockstep.Match. Without a Seed the relay draws one. The value
	// of a file setting is the SHA-256 of its content, in hexadecimal.
	Players, Seats, Ticks int
	Seed                  *uint64
	Teams                 []int
	Settings              map[string]string

	// StartBy is when the match is called off if players are missing. The default is
	// a minute after the first comes. With Bots it starts then, and bots play their seats.
	StartBy time.Time
	Bots    bool

	// PlayerAuthority lets one player's peer send the game's server commands, as in a match
	// that is not booked. By default only the backend, or a simulating server, sends them.
	PlayerAuthority bool
}

// MarshalJSON returns the match claim.
func (b Booking) MarshalJSON() ([]byte, error) {
	claim := map[string]any{"game": b.Game}
	add := func(name string, value any, set bool) {
		if set {
			claim[name] = value
		}
	}
	add("version", b.Version, b.Version != "")
	add("content", fmt.Sprintf("%016x", b.Content), b.Content != 0)
	add("players", b.Players, b.Players != 0)
	add("seats", b.Seats, b.Seats != 0)
	add("ticks", b.Ticks, b.Ticks != 0)
	add("teams", b.Teams, len(b.Teams) > 0)
	add("settings", b.Settings, len(b.Settings) > 0)
	add("start_by", b.StartBy.Unix(), !b.StartBy.IsZero())
	add("no_show", "bot", b.Bots)
	add("player_authority", true, b.PlayerAuthority)
	if b.Seed != nil {
		claim["seed"] = strconv.FormatUint(*b.Seed, 10)
	}
	return json.Marshal(claim)
}

// UnmarshalJSON reads a match claim. A name that it does not know is an error, so that a slip fixes nothing less than was meant.
func (b *Booking) UnmarshalJSON(data []byte) error {
	var claim map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&claim) != nil {
		return errors.New("its match must be an object")
	}
	*b = Booking{}
	for _, name := range slices.Sorted(maps.Keys(claim)) {
		if claim[name] == nil {
			continue
		}
		if err := b.read(claim, name); err != nil {
			return fmt.Errorf("in its match, %w", err)
		}
	}
	return b.check()
}

func (b *Booking) read(claim map[string]any, name string) (err error) {
	switch value := claim[name]; name {
	case "game":
		b.Game, err = nameClaim(claim, name)
	case "version":
		b.Version, err = nameClaim(claim, name)
	case "content":
		b.Content, err = bigClaim(value, 16, "its content must be text, of up to 16 hexadecimal digits")
	case "seed":
		b.Seed = new(uint64)
		*b.Seed, err = bigClaim(value, 10, "its seed must be a whole number below 2^64, best given as text")
	case "players":
		b.Players, err = wholeClaim(value, name, 1, lockstep.MaxSeats)
	case "seats":
		b.Seats, err = wholeClaim(value, name, 1, lockstep.MaxSeats)
	case "ticks":
		b.Ticks, err = wholeClaim(value, name, 0, 1<<30)
	case "teams":
		b.Teams, err = teamsClaim(value)
	case "settings":
		b.Settings, err = settingsClaim(value)
	case "start_by":
		b.StartBy, err = timeClaim(claim, name)
	case "no_show":
		b.Bots = value == "bot"
		if !b.Bots && value != "call_off" {
			err = errors.New(`its no_show must be "call_off" or "bot"`)
		}
	case "player_authority":
		b.PlayerAuthority, err = flagClaim(value, name)
	default:
		err = fmt.Errorf("there is no claim %.40q", name)
	}
	return err
}

func (b *Booking) seats() int { return cmp.Or(b.Seats, b.Players) }

func (b *Booking) check() error {
	switch {
	case b.Game == "":
		return errors.New("its match must name a game")
	case b.Players > b.seats():
		return fmt.Errorf("its match has %d players for %d seats", b.Players, b.Seats)
	case len(b.Teams) > 0 && len(b.Teams) != b.seats():
		return fmt.Errorf("its match must give its players or seats, and a team for each; it has %d teams for %d seats", len(b.Teams), b.seats())
	}
	return cmp.Or(checkText("the game's name", b.Game, maxNameBytes), checkText("the game's version", b.Version, maxNameBytes))
}

// id is the same for every ticket to one booked match, however its claims are spelled.
func (b *Booking) id(room string) string {
	claim, _ := b.MarshalJSON() // it holds only text and numbers
	return digest("booking", room, string(claim))
}

// digest returns a name that is safe in a key, a file's name and a header.
func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:12])
}

// A bookedMatch is a booking as its room keeps it, with what the relay has chosen for it.
type bookedMatch struct {
	ID      string
	StartBy time.Time
	Terms   core.Booking
}

func (b *Booking) accept(room string, now time.Time) *bookedMatch {
	booked := &bookedMatch{ID: b.id(room), StartBy: cmp.Or(b.StartBy, now.Add(defaultWait)), Terms: core.Booking{
		Game: b.Game, Version: b.Version, Content: b.Content, Players: uint8(b.Players), Seats: uint8(b.seats()), Ticks: uint32(b.Ticks),
		Settings: b.Settings, Bots: b.Bots, PlayerAuthority: b.PlayerAuthority,
	}}
	for _, team := range b.Teams {
		booked.Terms.Teams = append(booked.Terms.Teams, uint8(team))
	}
	if b.Seed != nil {
		booked.Terms.Seed = *b.Seed
	} else {
		var random [8]byte
		_, _ = rand.Read(random[:]) // it never fails
		booked.Terms.Seed = binary.LittleEndian.Uint64(random[:]) >> 11
	}
	return booked
}

func bigClaim(value any, base int, complaint string) (uint64, error) {
	text, isText := value.(string)
	if number, ok := value.(json.Number); ok && !isText {
		text, base = number.String(), 10
	}
	n, err := strconv.ParseUint(text, base, 64)
	if err != nil {
		return 0, errors.New(complaint)
	}
	return n, nil
}

func wholeClaim(value any, name string, low, high int) (int, error) {
	n, err := strconv.Atoi(fmt.Sprint(value))
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("its %s must be a whole number from %d to %d", name, low, high)
	}
	return n, nil
}

func flagClaim(value any, name string) (bool, error) {
	set, ok := value.(bool)
	if !ok && value != nil {
		return false, fmt.Errorf("its %s must be true or false", name)
	}
	return set, nil
}

func teamsClaim(value any) (teams []int, err error) {
	list, ok := value.([]any)
	if !ok {
		return nil, errors.New("its teams must be a list, with the team of each seat")
	}
	for _, entry := range list {
		team, err := wholeClaim(entry, "team", lockstep.NoTeam, ledger.MaxTeam)
		if err != nil {
			return nil, err
		}
		teams = append(teams, team)
	}
	return teams, nil
}

func settingsClaim(value any) (settings map[string]string, err error) {
	if list, ok := value.([]any); ok && len(list) == 0 {
		return nil, nil // as PHP and Lua write an empty object
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("its settings must be an object")
	}
	for name, entry := range object {
		switch entry.(type) {
		case string, json.Number, bool:
		default:
			return nil, fmt.Errorf("its setting %.64q must be text, a number, true or false", name)
		}
		if settings == nil {
			settings = map[string]string{}
		}
		settings[name] = fmt.Sprint(entry)
	}
	return settings, nil
}

// Package ledger defines the log of a match and what follows from it without
// any game code: who holds which seat, whether play is paused, and which
// commands run on which tick. Every peer and relay derives the same Ledger from
// the same frames, so none of these decisions needs a message of its own.
package ledger

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"
)

// Limits of the format.
const (
	MaxSeats      = 32
	MaxTickRate   = 240
	MaxInputBytes = 384 // of all seats together, so that a frame fits a datagram
	MaxKinds      = 200
	MaxNameBytes  = 64
	MaxTextBytes  = 512
	MaxSetupBytes = 256 << 20

	// MaxShare bounds a member's pending commands well below the range of the
	// command numbers on the wire.
	MaxShare = 400
)

// A Topology says where the sequencer lives.
type Topology uint8

const (
	Server Topology = iota
	Listen
	Relay
	Mesh
)

// KitRevision rises once in each release that changes any result of the kit.
const KitRevision = 2

// Identity is what two programs must share to play together.
type Identity struct {
	Game, Version string
	Content       uint64
	State         uint64
	Input         uint64
	Commands      uint64
	Kit           uint16 // the KitRevision of the build
}

// Differs names the first part in which a joiner differs from the match.
func (id Identity) Differs(joiner Identity) error {
	switch {
	case id.Game != joiner.Game:
		return fmt.Errorf("the game differs: the match plays %q, not %q", id.Game, joiner.Game)
	case id.Version != joiner.Version:
		return fmt.Errorf("the game version differs: the match has %q, not %q", id.Version, joiner.Version)
	case id.Kit != joiner.Kit:
		return fmt.Errorf("the kit revision differs: the match has %d, not %d; build both with the same release of lockstep", id.Kit, joiner.Kit)
	case id.State != joiner.State:
		return errors.New("the state schema differs: the two builds have different state types")
	case id.Input != joiner.Input:
		return errors.New("the input schema differs: the two builds have different input types")
	case id.Commands != joiner.Commands:
		return errors.New("the command schema differs: the two builds list different commands")
	case id.Content != joiner.Content:
		return fmt.Errorf("the content fingerprint differs: the match has %016x, not %016x", id.Content, joiner.Content)
	}
	return nil
}

// A Kind describes one of the game's commands to the gate.
type Kind struct {
	Name       string
	ServerOnly bool
	Schema     []byte
}

// Matches reports whether a command of one kind can be read as the other.
func (k Kind) Matches(other Kind) bool {
	return k.Name == other.Name && k.ServerOnly == other.ServerOnly && bytes.Equal(k.Schema, other.Schema)
}

// A Setting is one value of the game's settings. A file has its content here.
type Setting struct {
	Name, Value string
	Content     []byte
	Sum         [sha256.Size]byte
}

// Setup is the start of a log. It does not change once the match exists.
type Setup struct {
	Identity
	Match uint64 // tells matches apart
	Seed  uint64

	Seats, Players           uint8
	InputBytes               uint16
	InputSchema              []byte
	Kinds                    []Kind
	TickRate                 uint16
	MinTickRate, MaxTickRate uint16
	HashEvery                uint16
	Ticks                    uint32

	// EndsWhenOver is false in a log of format 1, whose authority ended it by a command.
	EndsWhenOver bool

	Barrier                 bool
	Topology                Topology
	Bots                    bool
	StandIn                 bool // every peer runs the bots, as part of a tick
	AuthorityBots           bool // the authority runs them, even if it is a player
	FillSeats               bool
	AllowFork               bool
	AuthorityControls       bool
	HostPowers              bool
	AllowSpeed, AllowFiller bool
	Buffer                  time.Duration
	WaitLimit               time.Duration
	RejoinWindow            time.Duration
	SpectatorDelay          time.Duration
	PauseBudget             time.Duration

	CommandsPerTick uint16
	PendingCommands uint32
	PendingPerSeat  uint16
	CommandBytes    uint32
	PendingBytes    uint32

	Settings []Setting
	Teams    []uint8 // by seat, or empty
	Booking  *Booking

	// Legend is the codec's for the state's schema, so that tools show its values properly.
	Legend []byte

	// A saved game starts from these in place of the game's New.
	SavedLedger, SavedSchema, SavedState []byte
}

// Encode returns the stored form of s.
func (s *Setup) Encode() []byte { return setupFormat.encode(s) }

// DecodeSetup reverses Encode, also that of an earlier release, and validates the result.
func DecodeSetup(data []byte) (*Setup, error) {
	s := &Setup{Identity: Identity{Kit: 1}}
	if err := setupFormat.decode(data, s); err != nil {
		return nil, err
	}
	if data[0] == 1 {
		s.HostPowers = s.Topology == Relay // its authority had them without a grant
		s.AuthorityBots = s.Bots
	}
	return s, s.Validate()
}

// Validate checks every value that the engine relies on.
func (s *Setup) Validate() error {
	for _, r := range []struct {
		name             string
		value, low, high int64
	}{
		{"the number of seats", int64(s.Seats), 1, MaxSeats},
		{"the number of players", int64(s.Players), 1, int64(s.Seats)},
		{"the size in bytes of all seats' inputs", int64(s.Width()), 0, MaxInputBytes},
		{"the number of command types", int64(len(s.Kinds)), 0, MaxKinds},
		{"the tick rate", int64(s.TickRate), 1, MaxTickRate},
		{"the lowest tick rate", int64(s.MinTickRate), 1, int64(s.TickRate)},
		{"the highest tick rate", int64(s.MaxTickRate), int64(s.TickRate), MaxTickRate},
		{"the ticks between hashes", int64(s.HashEvery), 1, 1000},
		{"the number of ticks", int64(s.Ticks), 0, 1 << 30},
		{"the topology", int64(s.Topology), 0, int64(Mesh)},
		{"the buffer in milliseconds", s.Buffer.Milliseconds(), -1, 5000},
		{"the wait limit in milliseconds", s.WaitLimit.Milliseconds(), 100, 600_000},
		{"the rejoin window in seconds", int64(s.RejoinWindow / time.Second), 1, 3600},
		{"the spectator delay in seconds", int64(s.SpectatorDelay / time.Second), 0, 600},
		{"the pause budget in seconds", int64(s.PauseBudget / time.Second), -1, 86400},
		{"the limit on commands per tick", int64(s.CommandsPerTick), 1, 255},
		{"the limit on pending commands", int64(s.PendingCommands), 1, 1 << 16},
		{"the limit on a seat's pending commands", int64(s.PendingPerSeat), 1, MaxShare},
		{"the limit on a command's bytes", int64(s.CommandBytes), 1, 256 << 20},
		{"the limit on a seat's pending bytes", int64(s.PendingBytes), int64(s.CommandBytes), 1 << 30},
	} {
		if r.value < r.low || r.value > r.high {
			return fmt.Errorf("%s is %d; it must be from %d to %d", r.name, r.value, max(r.low, 0), r.high)
		}
	}
	if len(s.Teams) != 0 && len(s.Teams) != int(s.Seats) {
		return fmt.Errorf("the match has %d seats, and Teams lists %d", s.Seats, len(s.Teams))
	}
	if s.Topology == Mesh && s.Seats > MaxMeshSeats {
		return fmt.Errorf("a mesh has at most %d seats, not %d; use a relay or a server", MaxMeshSeats, s.Seats)
	}
	for _, setting := range s.Settings {
		if len(setting.Content) > 0 && sha256.Sum256(setting.Content) != setting.Sum {
			return fmt.Errorf("the file of setting %q does not match its hash", setting.Name)
		}
	}
	if err := s.validateBots(); err != nil {
		return err
	}
	if len(s.SavedLedger) > 0 {
		if _, err := Saved(s); err != nil {
			return fmt.Errorf("the saved game does not fit the match: %w", err)
		}
	}
	return nil
}

// MaxMeshSeats bounds a mesh, whose links grow with the square of its size.
const MaxMeshSeats = 16

// Width returns the size of all seats' inputs together.
func (s *Setup) Width() int { return int(s.Seats) * int(s.InputBytes) }

// AllSeats returns the set of every seat.
func (s *Setup) AllSeats() SeatSet { return SeatSet(uint64(1)<<s.Seats - 1) }

// ServerID returns the member id of a dedicated server.
func (s *Setup) ServerID() MemberID { return MemberID(s.Seats) }

// Assembled reports whether each peer builds frames from entries for itself.
func (s *Setup) Assembled() bool { return s.Barrier && s.Topology == Mesh }

// PlayerHosted reports whether the sequencer runs on a player's machine.
func (s *Setup) PlayerHosted() bool { return s.Topology == Listen || s.Topology == Mesh }

// Input returns one seat's part of inputs.
func (s *Setup) Input(inputs []byte, seat int) []byte {
	size := int(s.InputBytes)
	return inputs[seat*size:][:size]
}

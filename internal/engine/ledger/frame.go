package ledger

import (
	"bytes"
	"iter"
	"math/bits"
	"slices"
)

// An Index numbers frames from 1. It runs ahead of the tick, because frames go
// on before the start, during a pause and after the end, without a step.
type Index uint32

// A MemberID names a peer in the roster: the lowest seat that it holds, or the
// number of seats for a dedicated server.
type MemberID uint8

// Nobody is the MemberID of a spectator or a relay.
const Nobody MemberID = 255

// NoSeat is the seat of a command that the authority sends as such.
const NoSeat = -1

// A SeatSet has one bit for each seat.
type SeatSet uint32

// Has reports whether seat is in s.
func (s SeatSet) Has(seat int) bool { return seat >= 0 && s>>seat&1 == 1 }

// Len returns the number of seats in s.
func (s SeatSet) Len() int { return bits.OnesCount32(uint32(s)) }

// First returns the lowest seat in s, or NoSeat.
func (s SeatSet) First() int {
	if s == 0 {
		return NoSeat
	}
	return bits.TrailingZeros32(uint32(s))
}

// All yields the seats in order.
func (s SeatSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(bits.TrailingZeros32(uint32(rest))); {
			rest &= rest - 1
		}
	}
}

// A Frame is all that one index consumes. An entry, which is one member's
// share of a frame, has the same shape with fewer Seats.
type Frame struct {
	Seats    SeatSet
	Inputs   []byte // of every seat; zero outside Seats
	Commands []Command
	Controls []Control // shared between copies, so never changed in place
}

// Set makes f a copy of from, reusing f's memory.
func (f *Frame) Set(from *Frame) {
	f.Seats, f.Controls = from.Seats, from.Controls
	f.Inputs = append(f.Inputs[:0], from.Inputs...)
	if len(f.Commands)+len(from.Commands) > 0 {
		f.Commands = append(f.Commands[:0], from.Commands...)
	}
}

// Repeat makes f hold the inputs of from and nothing else.
func (f *Frame) Repeat(from *Frame) {
	f.Seats = from.Seats
	f.Inputs = append(f.Inputs[:0], from.Inputs...)
	f.Commands, f.Controls = f.Commands[:0], nil
}

// Clear makes f hold neutral inputs for seats and nothing else.
func (f *Frame) Clear(s *Setup, seats SeatSet) {
	f.Seats = seats
	f.Inputs = slices.Grow(f.Inputs[:0], s.Width())[:s.Width()]
	clear(f.Inputs)
	f.Commands, f.Controls = f.Commands[:0], nil
}

// Equal reports whether two frames have the same effect.
func (f *Frame) Equal(g *Frame) bool {
	if !bytes.Equal(f.Inputs, g.Inputs) || len(f.Commands) != len(g.Commands) || !slices.Equal(f.Controls, g.Controls) {
		return false
	}
	for i := range f.Commands {
		if a, b := &f.Commands[i], &g.Commands[i]; a.Header != b.Header || !bytes.Equal(a.Payload(), b.Payload()) {
			return false
		}
	}
	return true
}

// Sizes of a command's parts.
const (
	// MaxInlineBytes is the largest payload that travels inside a frame.
	MaxInlineBytes = 256

	// NumberBits is how much of a command's number the log keeps.
	NumberBits = 10

	// PromptBits is how much of a director's prompting tick the log keeps.
	PromptBits = 12

	// MaxDeferTicks is the longest deferral.
	MaxDeferTicks = 1<<16 - 1
)

// A Header is a command without its payload.
type Header struct {
	Member MemberID
	Seat   int8
	Kind   uint8  // an index into Setup.Kinds, or one of the built-in kinds
	Number uint16 // the low NumberBits of its number
	Defer  uint16 // in ticks

	// A director's command has the low PromptBits of the tick that prompted
	// it, and its place among that tick's commands, from 1.
	Prompt, Ordinal uint16

	// A block travelled on the stream, and its payload is packed. One that the
	// sequencer would not carry has a Refusal and no payload.
	Block   bool
	Refusal Refusal
	Ref     Ref
}

// Is reports whether the command is of that seat and kind.
func (h *Header) Is(seat int, kind uint8) bool { return int(h.Seat) == seat && h.Kind == kind }

// A Ref names a block. The sequencer that takes it in chooses it.
type Ref struct{ Epoch, Number uint32 }

// A Command is an order as the log holds it. A small payload lives in the
// value itself, so that copying frames about allocates nothing.
type Command struct {
	Header
	size  uint8
	small [25]byte
	large []byte
}

// Payload returns the command's bytes, which the caller must not change.
func (c *Command) Payload() []byte {
	if c.large != nil {
		return c.large
	}
	return c.small[:c.size]
}

// Reserve returns room for a new payload of n bytes.
func (c *Command) Reserve(n int) []byte {
	c.size, c.small, c.large = 0, [len(c.small)]byte{}, nil
	if n > len(c.small) {
		c.large = make([]byte, n)
	} else {
		c.size = uint8(n)
	}
	return c.Payload()
}

// Share makes p the payload without copying it. p must not change afterwards.
func (c *Command) Share(p []byte) {
	if len(p) > len(c.small) {
		c.Reserve(0)
		c.large = p
	} else {
		copy(c.Reserve(len(p)), p)
	}
}

// Low returns the part of a command's number that the log keeps.
func Low(number uint32) uint16 { return uint16(number & (1<<NumberBits - 1)) }

// A ControlKind is one of the changes that only the sequencer may log.
type ControlKind uint8

const (
	Admit        ControlKind = iota // Profile takes the seats in Value
	Activate                        // its entries count from Value frames later
	Deactivate                      // it is absent
	Remove                          // it has left, for the reason in Text
	Quarantine                      // Value is 1 to begin and 0 to end
	SetVoter                        // Value is 1 to add and 0 to remove
	SetAuthority                    // Member, which may be Nobody
	BeginEpoch                      // epoch Value, hosted by Member
	Start                           // the first tick runs
	SetRate                         // Value ticks per second
	Fork                            // Member goes on alone
	Dispute                         // play goes on from a state that no majority holds
	Conclude                        // the players found the game over on tick Value
	SetPauseUsed                    // Member has used Value milliseconds of its pause budget
	SetVoteLeft                     // the vote on Member has Value milliseconds to go
	Identify                        // Member's ticket names the player in Text, and team Value-1
	Testify                         // in a dispute, Member gave the ClaimText of frame Value
	Claim                           // Member says that the game ended with frame Value, and gives its ClaimText
	controlKinds
)

// A Control is a change to the roster or the match.
type Control struct {
	Kind    ControlKind
	Member  MemberID
	Value   uint32
	Text    string
	Profile Profile
}

// A Key is a truncated SHA-256 that stands for a peer or a player.
type Key [16]byte

// A Profile is what the log says about a peer, so that any successor can
// recognise it and any peer can reach it.
type Profile struct {
	Name, Address string
	Process       uint64 // tells a restarted peer from one that dials again
	SeatKey       Key    // of the token that resumes its seats

	// PlayerKey is of its ticket's player, or else of its client. Format 1 had
	// another key in its place, which meant nothing once the match was over.
	PlayerKey Key `lockstep:"was=LinkKey"`
}

package lockstep

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A Status says who is behind a seat.
type Status uint8

const (
	// StatusEmpty is a seat in which nobody has played.
	StatusEmpty Status = Status(ledger.Empty)
	// StatusPresent is a seat whose player is playing.
	StatusPresent Status = Status(ledger.Present)
	// StatusAbsent is a seat kept for a player who has gone silent. Its input is
	// the bot's if the game has one, and otherwise neutral.
	StatusAbsent Status = Status(ledger.Absent)
	// StatusQuarantined is a seat whose peer is being repaired. Its input is neutral.
	StatusQuarantined Status = Status(ledger.Quarantined)
	// StatusLeft is a seat that its player has given up. Another may join in it.
	StatusLeft Status = Status(ledger.Left)
)

// Taken reports whether the seat belongs to a player, present or not.
func (s Status) Taken() bool { return s != StatusEmpty && s != StatusLeft }

func (s Status) String() string {
	return name(s, "empty", "present", "absent", "quarantined", "left")
}

func name[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return "unknown"
}

// A Frame is all that one tick consumes. It is valid during that tick only.
type Frame[I any] struct {
	// Tick is the number of this tick.
	Tick Tick

	// TickRate is the number of ticks per second of game time. It changes only
	// in a game that opts in.
	TickRate int

	// Inputs has one input for each seat of the match, taken or not.
	Inputs []I

	turn    *ledger.Turn
	effects []engine.Effect
}

// Status returns the status of a seat on this tick.
func (f *Frame[I]) Status(seat Seat) Status {
	if f.turn == nil || seat < 0 || int(seat) >= len(f.turn.Status) {
		return StatusEmpty
	}
	return Status(f.turn.Status[seat])
}

// Joined reports whether a player takes the seat on this tick. Those who start
// the match join on its first tick.
func (f *Frame[I]) Joined(seat Seat) bool {
	return f.Status(seat).Taken() && !Status(f.turn.Before[seat]).Taken()
}

// Left reports whether the seat's player gives it up on this tick.
func (f *Frame[I]) Left(seat Seat) bool {
	return f.Status(seat) == StatusLeft && Status(f.turn.Before[seat]).Taken()
}

// Ticks returns how many ticks d lasts at the present rate, rounded up.
func (f *Frame[I]) Ticks(d time.Duration) int {
	return int((d*time.Duration(f.TickRate) + time.Second - 1) / time.Second)
}

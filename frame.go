package lockstep

import (
	"time"

	"github.com/lockstep/lockstep/internal/core"
)

// A Frame is all that one tick consumes. It is valid during that tick only.
type Frame[I any] struct {
	// Tick is the number of this tick.
	Tick Tick

	// TickRate is the number of ticks per second of game time. It changes only
	// in a game that opts in.
	TickRate int

	// Inputs has one input for each seat of the match, taken or not.
	Inputs []I

	core *core.Frame
}

// Status returns the status of a seat on this tick.
func (f *Frame[I]) Status(seat Seat) Status { return f.core.Status(seat) }

// Team returns a seat's team, or [NoTeam]. It is that of [Match.Teams], unless the
// player's ticket gives one.
func (f *Frame[I]) Team(seat Seat) int { return f.core.Team(seat) }

// Joined reports whether a player takes the seat on this tick. Those who start
// the match join on its first tick.
func (f *Frame[I]) Joined(seat Seat) bool { return f.core.Joined(seat) }

// Left reports whether the seat's player gives it up on this tick.
func (f *Frame[I]) Left(seat Seat) bool { return f.core.Left(seat) }

// Ticks returns how many ticks d lasts at the present rate, rounded up.
func (f *Frame[I]) Ticks(d time.Duration) int {
	return int((d*time.Duration(f.TickRate) + time.Second - 1) / time.Second)
}

// Emit hands an effect to the presentation.
func (f *Frame[I]) Emit(e Effect) { f.core.Emit(e) }

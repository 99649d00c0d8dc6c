package lockstep

import (
	"time"

	"github.com/lockstep/lockstep/internal/core"
)

// A Director is the authority's view of a confirmed tick. It acts only by
// server commands. Each carries the tick that prompted it, so if what it sends
// follows from the state alone, a successor that sends the same command does not
// make it run twice.
//
// A command takes several ticks to show in State, and nobody directs the ticks
// during a handover. So for what must happen once, act on what the state lacks
// ("no boss yet, and past tick 130") with [Director.Ensure], and not on one
// tick's number.
//
// It is valid during one call only.
type Director[S any] struct {
	// State must not be changed.
	State    *S
	Tick     Tick
	TickRate int

	// Seed is the match's, for the director's own randomness.
	Seed uint64

	// Lead is about how long from now the players will see a command run.
	Lead time.Duration

	// Memory is for things that the simulation does not own, such as another
	// engine's objects. A successor starts with none of it.
	Memory *Memory

	core *core.Director
}

// Send sends a server command. As with [Pilot.Send], one that just misses the
// end is not reported as refused.
func (d *Director[S]) Send(command any) error { return d.core.SendAfter(0, command) }

// SendAfter is Send with a deferral.
func (d *Director[S]) SendAfter(delay time.Duration, command any) error {
	return d.core.SendAfter(delay, command)
}

// Ensure is Send, unless one of the game's commands of the same type is on its
// way to State, from this authority or an earlier one. Call it on every tick
// for as long as State lacks the command's result.
func (d *Director[S]) Ensure(command any) error {
	return d.core.Ensure(command)
}

package lockstep

import (
	"iter"

	"github.com/lockstep/lockstep/internal/core"
)

// Memory is where code outside the simulation keeps something between calls: a
// selection, a bot's plan. It belongs to one seat on one peer, and is not
// shared, saved or rolled back.
type Memory = core.Memory

// Remember returns m's one value of type T, which starts as zero.
func Remember[T any](m *Memory) *T { return core.Remember[T](m) }

// A Pilot is the controls of one seat, in the hands of a bot or a player. It is
// valid during one call only.
type Pilot[S, I any] struct {
	// State is what the peer shows now. It must not be changed.
	State *S
	Seat  Seat

	// Tick is the tick that the input is meant for.
	Tick     Tick
	TickRate int

	// Seed is the match's, for a bot's own randomness.
	Seed uint64

	// Input starts as the seat's previous one. Change it to steer.
	Input I

	Memory *Memory

	core *core.Pilot
}

// Send sends a command for the seat. In a match with a set end, one from the
// last two seconds that comes too late to run is not reported as refused.
func (p *Pilot[S, I]) Send(command any) error { return p.core.Send(command) }

// Ensure is Send, unless one of the game's commands of the same type is on its
// way from this peer to State for the seat. A bot can call it on every tick of
// its turn. Around an absence, both the player's peer and the stand-in's may
// send one, so the handler must still reject what comes out of turn.
func (p *Pilot[S, I]) Ensure(command any) error { return p.core.Ensure(command) }

// A Sight is what one viewer can draw. It is valid during one call only.
type Sight[S, I any] struct {
	// State must not be changed.
	State    *S
	Tick     Tick
	TickRate int

	// Seat is the viewer's, or [NoSeat] for a spectator.
	Seat Seat

	// Players has one element for each seat.
	Players []Player

	// Effects are those since the last draw.
	Effects []Effect

	// Corrected and Cancelled are effects of earlier draws that a rollback has
	// since changed or removed. Apply Cancelled before Effects; see [Effect.Same].
	Corrected, Cancelled []Effect

	// PendingInputs and PendingCommands are what the viewer has sent that
	// State does not show yet; see [Peer.PendingInputs].
	PendingInputs   iter.Seq[I]
	PendingCommands iter.Seq[SentCommand]

	// Memory is the same as that of the seat's [Pilot].
	Memory *Memory
}

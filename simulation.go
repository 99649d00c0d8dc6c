package lockstep

import (
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/view"
)

// A Simulation runs a log with no clock and no network: a recorded one by
// [Simulation.Apply], or one that it makes as it goes by [Simulation.Advance].
// Replays, the sync test and benchmarks are built on it.
type Simulation[S, I any] core.Simulation

func (s *Simulation[S, I]) core() *core.Simulation { return (*core.Simulation)(s) }

// NewSimulation returns a game's state before the first frame of a setup. The
// setup may come from another version of the game: the fields of its input are
// then matched by name.
func NewSimulation[S, I any](game Game[S, I], setup Setup) (*Simulation[S, I], error) {
	s, err := core.NewSimulation(game.Untyped(), setup)
	return (*Simulation[S, I])(s), err
}

// LoadSimulation is [NewSimulation] and [Simulation.Load] in one, without
// running the game's New, which may no longer accept an old setup.
func LoadSimulation[S, I any](game Game[S, I], setup Setup, k *Keyframe) (_ *Simulation[S, I], unplaced []string, err error) {
	s, unplaced, err := core.LoadSimulation(game.Untyped(), setup, k)
	return (*Simulation[S, I])(s), unplaced, err
}

// Apply runs the next frame of a log, as a [Record] holds it. Not every frame
// takes a tick.
func (s *Simulation[S, I]) Apply(frame []byte) error { return s.core().Apply(frame) }

// Advance makes and runs the next frame, from the inputs and commands given
// since the last one, the pilot's and the director's. The setup's players all
// join on the first. It returns the frame, valid until the next call.
func (s *Simulation[S, I]) Advance() (frame []byte, err error) { return s.core().Advance() }

// SetInput sets a seat's input for Advance, until it is set again. Several calls
// before one Advance keep their taps, as a peer's do, except that a held input
// which is cleared and at once replaced by another does not pass through neutral.
func (s *Simulation[S, I]) SetInput(seat Seat, input I) {
	buffer := s.core().InputBuffer().(*I)
	*buffer = input
	s.core().SetInput(seat, buffer)
}

// SetPilot makes Advance call fly for each seat, such as the game's Bot.
func (s *Simulation[S, I]) SetPilot(fly func(*Pilot[S, I])) { s.core().SetPilot(untypedPilot(fly)) }

// Send adds a command to the next Advance. [NoSeat] sends it as the authority.
func (s *Simulation[S, I]) Send(seat Seat, command any) error { return s.core().Send(seat, command) }

// State returns the state, which stays at this address until a Load.
func (s *Simulation[S, I]) State() *S { return typed[S](s.core().State()) }

// Setup returns the setup.
func (s *Simulation[S, I]) Setup() Setup { return s.core().Setup() }

// Tick returns the latest tick.
func (s *Simulation[S, I]) Tick() Tick { return s.core().Tick() }

// Index returns the number of the latest frame.
func (s *Simulation[S, I]) Index() int { return s.core().Index() }

// Ended reports whether the match is over.
func (s *Simulation[S, I]) Ended() bool { return s.core().Ended() }

// Result returns [Game.Result] of the state as JSON, or nil if the game declares none.
func (s *Simulation[S, I]) Result() ([]byte, error) { return s.core().Result() }

// Disputed reports whether the log says that the match is disputed; see [EventDisputed].
func (s *Simulation[S, I]) Disputed() bool { return s.core().Disputed() }

// Mismatches describes each way in which the game is not the one that made the setup: by its
// version, its content, or the type of its state, input or commands.
func (s *Simulation[S, I]) Mismatches() (found []string) { return s.core().Mismatches() }

// Hash computes the hash of the state.
func (s *Simulation[S, I]) Hash() Hash { return s.core().Hash() }

// Players describes each seat.
func (s *Simulation[S, I]) Players() []Player { return s.core().Players() }

// Summary describes the latest frame.
func (s *Simulation[S, I]) Summary() Summary[I] {
	untyped := s.core().Summary()
	summary := Summary[I]{Commands: untyped.Commands, Refusals: untyped.Refusals, Effects: untyped.Effects}
	for _, input := range untyped.Inputs {
		summary.Inputs = append(summary.Inputs, input.(I))
	}
	return summary
}

// Draw fills scene by the game's Draw, as a seat or [NoSeat] sees it.
func (s *Simulation[S, I]) Draw(seat Seat, scene *view.Scene) { s.core().Draw(seat, scene) }

// Keyframe encodes all that the log so far leads to. What has been sent since the
// last frame, by the director too, is not in the log yet.
func (s *Simulation[S, I]) Keyframe() *Keyframe { return s.core().Keyframe() }

// Load continues from a keyframe of the same match. If the state's type has
// changed since, fields are matched by name. unplaced lists what found no place
// and, unless the game has an Upgrade, the fields that found no value. After an error the simulation is as it was.
func (s *Simulation[S, I]) Load(k *Keyframe) (unplaced []string, err error) { return s.core().Load(k) }

// CopyFrom makes s continue from where other is, as a rollback does: s keeps
// its own scratch fields. Both have the same setup.
func (s *Simulation[S, I]) CopyFrom(other *Simulation[S, I]) { s.core().CopyFrom(other.core()) }

// A Summary is what happened in one frame.
type Summary[I any] struct {
	Inputs []I
	// Commands are those that reached their handlers.
	Commands []SentCommand
	// Refusals say why commands did not run, whether the gate or a handler stopped them.
	Refusals []error
	Effects  []Effect
}

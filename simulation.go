package lockstep

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/view"
)

// A Simulation runs a log with no clock and no network: a recorded one by
// [Simulation.Apply], or one that it makes as it goes by [Simulation.Advance].
// Replays, the sync test and benchmarks are built on it.
type Simulation[S, I any] struct {
	crew    crew[S, I]
	state   *S
	ledger  *ledger.Ledger
	frame   ledger.Frame
	turn    ledger.Turn
	effects []engine.Effect
	author  author[S, I]
	cleared [MaxSeats]clearing[I]
	work    int64 // since the last load, if the setup is Limited
}

// NewSimulation returns a game's state before the first frame of a setup. The
// setup may come from another version of the game: the fields of its input are
// then matched by name.
func NewSimulation[S, I any](game Game[S, I], setup Setup) (*Simulation[S, I], error) {
	s, err := blankSimulation(game, setup)
	if err != nil {
		return nil, err
	}
	if err := s.crew.checkSettings(); err != nil {
		return nil, err
	}
	state, err := s.crew.New()
	if err != nil {
		return nil, err
	}
	s.state = state.(*S)
	return s, nil
}

// LoadSimulation is [NewSimulation] and [Simulation.Load] in one, without
// running the game's New, which may no longer accept an old setup.
func LoadSimulation[S, I any](game Game[S, I], setup Setup, k *Keyframe) (_ *Simulation[S, I], unplaced []string, err error) {
	s, err := blankSimulation(game, setup)
	if err == nil {
		unplaced, err = s.Load(k)
	}
	if err != nil {
		return nil, nil, err
	}
	return s, unplaced, nil
}

// blankSimulation returns one that has no state yet.
func blankSimulation[S, I any](game Game[S, I], setup Setup) (*Simulation[S, I], error) {
	m, err := newMachine(game)
	switch {
	case err != nil:
		return nil, err
	case setup.log == nil:
		return nil, errNoSetup
	case setup.log.Game != game.Name:
		return nil, fmt.Errorf("the game differs: the log is of %q, not %q", setup.log.Game, game.Name)
	}
	if err := m.bind(setup.log); err != nil {
		return nil, err
	}
	m.limit = setup.limit
	s := &Simulation[S, I]{ledger: ledger.New(setup.log)}
	s.author.sim = s
	s.crew = crew[S, I]{machine: m, stage: &s.author}
	return s, nil
}

// Apply runs the next frame of a log, as a [Record] holds it. Not every frame
// takes a tick.
func (s *Simulation[S, I]) Apply(frame []byte) error {
	if err := ledger.DecodeFrame(s.ledger.Setup, frame, &s.frame); err != nil {
		return fmt.Errorf("frame %d: %w", s.ledger.Index+1, err)
	}
	return s.run()
}

func (s *Simulation[S, I]) run() (err error) {
	s.ledger.Apply(&s.frame, &s.turn)
	if s.crew.limit > 0 {
		if err := s.ledger.Afford(&s.frame, &s.turn, &s.work, s.crew.limit); err != nil {
			return fmt.Errorf("frame %d: %w", s.ledger.Index, err)
		}
	}
	s.effects = s.effects[:0]
	if s.turn.Stepped {
		s.effects, err = s.crew.Step(s.state, &s.turn, s.effects)
		s.ledger.Stepped(&s.turn)
	}
	return err
}

// Advance makes and runs the next frame, from the inputs and commands given
// since the last one, the pilot's and the director's. The setup's players all
// join on the first. It returns the frame, valid until the next call.
func (s *Simulation[S, I]) Advance() (frame []byte, err error) {
	if s.crew.otherInput {
		return nil, errors.New("the setup has another input type, so its log can be applied but not added to")
	}
	if err := s.author.compose(&s.frame); err != nil {
		return nil, err
	}
	frame = s.author.coder.Encode(s.ledger.Setup, &s.frame)
	if err := s.run(); err != nil || !s.turn.Stepped || s.ledger.Ended {
		return frame, err
	}
	return frame, s.crew.Direct(s.state, s.ledger.Tick)
}

// SetInput sets a seat's input for Advance, until it is set again. Several calls
// before one Advance keep their taps, as a peer's do, except that a held input
// which is cleared and at once replaced by another does not pass through neutral.
func (s *Simulation[S, I]) SetInput(seat Seat, input I) {
	if seat < 0 || seat >= MaxSeats {
		return
	}
	c, sampler := &s.crew, &s.crew.seats[seat]
	held, cleared := sampler.latest, s.cleared[seat]
	clears := !sampler.fresh && c.sameInput(input, *new(I)) && !c.sameInput(input, held)
	c.setInput(seat, input, int64(s.Tick()))
	if cleared.tick == s.Tick()+1 && sampler.queue != nil && !c.sameInput(input, held) && !c.sameInput(input, cleared.held) {
		sampler.queue.Skip()
	}
	s.cleared[seat] = clearing[I]{}
	if clears {
		s.cleared[seat] = clearing[I]{s.Tick() + 1, held}
	}
}

// A clearing is a held input that SetInput has just made neutral for a tick.
type clearing[I any] struct {
	tick Tick
	held I
}

// SetPilot makes Advance call fly for each seat, such as the game's Bot.
func (s *Simulation[S, I]) SetPilot(fly func(*Pilot[S, I])) { s.crew.autopilot = fly }

// Send adds a command to the next Advance. [NoSeat] sends it as the authority.
func (s *Simulation[S, I]) Send(seat Seat, command any) error {
	_, err := s.crew.send(seat, command, engine.Order{})
	return err
}

// State returns the state, which stays at this address until a Load.
func (s *Simulation[S, I]) State() *S { return s.state }

// Setup returns the setup.
func (s *Simulation[S, I]) Setup() Setup { return s.crew.setup }

// Tick returns the latest tick.
func (s *Simulation[S, I]) Tick() Tick { return Tick(s.ledger.Tick) }

// Index returns the number of the latest frame.
func (s *Simulation[S, I]) Index() int { return int(s.ledger.Index) }

// Ended reports whether the match is over.
func (s *Simulation[S, I]) Ended() bool { return s.ledger.Ended }

// Disputed reports whether the log says that the match is disputed; see [EventDisputed].
func (s *Simulation[S, I]) Disputed() bool { return s.ledger.Disputed }

// Mismatches describes each way in which the game is not the one that made the setup: by its
// version, its content, or the type of its state, input or commands.
func (s *Simulation[S, I]) Mismatches() (found []string) {
	was, now := s.ledger.Setup.Identity, s.crew.identity
	add := func(differs bool, format string, args ...any) {
		if differs {
			found = append(found, "the match was played with "+fmt.Sprintf(format, args...))
		}
	}
	add(was.Version != now.Version, "version %q of the game, and this is %q", was.Version, now.Version)
	add(was.Content != now.Content, "content %016x, and this build has %016x", was.Content, now.Content)
	add(was.State != now.State, "another state type")
	add(was.Input != now.Input, "another input type")
	add(was.Commands != now.Commands, "other commands")
	return found
}

// Hash computes the hash of the state.
func (s *Simulation[S, I]) Hash() Hash { return Hash(s.crew.states.Hash(s.state)) }

// Players describes each seat.
func (s *Simulation[S, I]) Players() []Player { return players(s.ledger) }

// A Summary is what happened in one frame.
type Summary[I any] struct {
	Inputs []I
	// Commands are those that reached their handlers.
	Commands []SentCommand
	// Refusals say why commands did not run, whether the gate or a handler stopped them.
	Refusals []error
	Effects  []Effect
}

// Summary describes the latest frame.
func (s *Simulation[S, I]) Summary() Summary[I] {
	var summary Summary[I]
	if s.turn.Stepped {
		summary.Inputs = append(summary.Inputs, s.crew.decoded...)
	}
	for _, q := range s.turn.Run {
		sent, ok := s.crew.sent(&q.Command)
		if !ok {
			continue
		}
		for _, o := range s.turn.Outcomes {
			if o.Member == q.Member && o.Incarnation == q.Incarnation && o.Number == q.Serial {
				sent.Err = o.Cause
			}
		}
		summary.Commands = append(summary.Commands, sent)
	}
	for _, o := range s.turn.Outcomes {
		if o.Refusal != ledger.Ran {
			summary.Refusals = append(summary.Refusals, engine.OutcomeError(o))
		}
	}
	summary.Effects = effectsOf(s.effects)
	return summary
}

// Draw fills scene by the game's Draw, as a seat or [NoSeat] sees it.
func (s *Simulation[S, I]) Draw(seat Seat, scene *view.Scene) {
	if sight := s.crew.sight(seat, s.Summary().Effects); sight != nil {
		s.crew.game.Draw(sight, scene)
	}
}

// Keyframe encodes all that the log so far leads to. What has been sent since the
// last frame, by the director too, is not in the log yet.
func (s *Simulation[S, I]) Keyframe() *Keyframe {
	return &Keyframe{s.Index(), s.Tick(), s.Hash(), s.ledger.EncodeAs(s.crew.identity), s.crew.states.Schema(), s.crew.Encode(make([]byte, 0, s.crew.Size(s.state)), s.state)}
}

// Load continues from a keyframe of the same match. If the state's type has
// changed since, fields are matched by name. unplaced lists what found no place
// and, unless the game has an Upgrade, the fields that found no value. After an error the simulation is as it was.
func (s *Simulation[S, I]) Load(k *Keyframe) (unplaced []string, err error) {
	l, err := ledger.Decode(s.ledger.Setup, k.Ledger)
	if err != nil {
		return nil, err
	}
	state, unplaced, err := s.crew.load(k)
	if err != nil {
		return nil, err
	}
	s.state, s.ledger = state, l
	s.forget()
	return append(unplaced, s.crew.unplacedCommands(l)...), nil
}

// CopyFrom makes s continue from where other is, as a rollback does: s keeps
// its own scratch fields. Both have the same setup.
func (s *Simulation[S, I]) CopyFrom(other *Simulation[S, I]) {
	s.crew.states.Copy(s.state, other.state)
	s.ledger.Set(other.ledger)
	s.forget()
}

func (s *Simulation[S, I]) forget() {
	s.work = 0
	s.turn.Stepped, s.turn.Run, s.turn.Outcomes = false, s.turn.Run[:0], s.turn.Outcomes[:0]
	s.effects, s.author.orders = s.effects[:0], s.author.orders[:0]
}

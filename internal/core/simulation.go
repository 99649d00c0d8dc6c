package core

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/view"
)

// A Simulation runs a log with no clock and no network: a recorded one by
// [Simulation.Apply], or one that it makes as it goes by [Simulation.Advance].
// Replays, the sync test and benchmarks are built on it.
type Simulation struct {
	controls controls
	state    State
	ledger   *ledger.Ledger
	frame    ledger.Frame
	turn     ledger.Turn
	effects  []Effect
	maker    frameMaker
	cleared  [model.MaxSeats]clearing
	coded    []byte
	work     int64 // since the last load, if the setup is Limited
}

func NewSimulation(game *Game, setup Setup) (*Simulation, error) {
	s, err := blankSimulation(game, setup)
	if err != nil {
		return nil, err
	}
	if err := model.CheckSettings(s.controls.setup); err != nil {
		return nil, err
	}
	state, err := s.controls.New()
	if err != nil {
		return nil, err
	}
	s.state = state
	return s, nil
}

func LoadSimulation(game *Game, setup Setup, k *Keyframe) (_ *Simulation, unplaced []string, err error) {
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
func blankSimulation(game *Game, setup Setup) (*Simulation, error) {
	log := model.LogOf(setup)
	m, err := newMachine(game)
	switch {
	case err != nil:
		return nil, err
	case log == nil:
		return nil, model.ErrNoSetup
	case log.Game != game.Name:
		return nil, fmt.Errorf("the game differs: the log is of %q, not %q", log.Game, game.Name)
	}
	if err := m.bind(log, model.LimitOf(setup)); err != nil {
		return nil, err
	}
	s := &Simulation{ledger: ledger.New(log)}
	s.maker.sim = s
	s.controls = newControls(m, &s.maker)
	return s, nil
}

func (s *Simulation) Apply(frame []byte) error {
	if err := ledger.DecodeFrame(s.ledger.Setup, frame, &s.frame); err != nil {
		return fmt.Errorf("frame %d: %w", s.ledger.Index+1, err)
	}
	return s.run()
}

func (s *Simulation) run() (err error) {
	s.ledger.Apply(&s.frame, &s.turn)
	if s.controls.limit > 0 {
		if err := s.ledger.Afford(&s.frame, &s.turn, &s.work, s.controls.limit); err != nil {
			return fmt.Errorf("frame %d: %w", s.ledger.Index, err)
		}
	}
	s.effects = s.effects[:0]
	if s.turn.Stepped {
		s.effects, err = s.controls.Step(s.state, &s.turn, s.effects)
		s.ledger.Stepped(&s.turn)
	}
	return err
}

func (s *Simulation) Advance() (frame []byte, err error) {
	if s.controls.inputs.other {
		return nil, errors.New("the setup has another input type, so its log can be applied but not added to")
	}
	if err := s.maker.compose(&s.frame); err != nil {
		return nil, err
	}
	frame = s.maker.coder.Encode(s.ledger.Setup, &s.frame)
	if err := s.run(); err != nil || !s.turn.Stepped || s.ledger.Ended {
		return frame, err
	}
	return frame, s.controls.Direct(s.state, s.ledger.Tick, nil)
}

// SetInput sets a seat's input for Advance. A held input that is cleared and at once replaced by
// another does not pass through neutral.
func (s *Simulation) SetInput(seat Seat, input any) {
	if seat < 0 || seat >= model.MaxSeats {
		return
	}
	inputs, sampler, cleared := &s.controls.inputs, s.controls.sampler(seat), &s.cleared[seat]
	inputs.scratch.SetZero()
	s.coded = inputs.Append(inputs.Append(inputs.Append(s.coded[:0], input), sampler.latest.pointer), inputs.scratch.pointer)
	given, held, neutral := s.coded[:inputs.size], s.coded[inputs.size:2*inputs.size], s.coded[2*inputs.size:]
	changes := !bytes.Equal(given, held)
	clears := changes && !sampler.fresh && bytes.Equal(given, neutral)
	s.controls.setInput(seat, input, int64(s.Tick()))
	if changes && cleared.tick == s.Tick()+1 && sampler.queue != nil && !bytes.Equal(given, cleared.held) {
		sampler.queue.Skip()
	}
	cleared.tick = 0
	if clears {
		cleared.tick, cleared.held = s.Tick()+1, append(cleared.held[:0], held...)
	}
}

// A clearing is a held input that SetInput has just made neutral for a tick.
type clearing struct {
	tick Tick
	held []byte
}

// InputBuffer is as [Peer.InputBuffer].
func (s *Simulation) InputBuffer() any { return s.controls.inputBuffer.pointer }

// Game returns the game that it runs.
func (s *Simulation) Game() *Game { return s.controls.game }

// Plan returns the plan of the game's states.
func (s *Simulation) Plan() *codec.Plan { return s.controls.states }

func (s *Simulation) SetPilot(fly func(*Pilot)) { s.controls.autopilot = fly }

func (s *Simulation) Send(seat Seat, command any) error {
	_, err := s.controls.send(seat, command, engine.Order{})
	return err
}

func (s *Simulation) State() State { return s.state }

func (s *Simulation) Setup() Setup { return s.controls.setup }

func (s *Simulation) Tick() Tick { return Tick(s.ledger.Tick) }

func (s *Simulation) Index() int { return int(s.ledger.Index) }

func (s *Simulation) Ended() bool { return s.ledger.Ended }

func (s *Simulation) Disputed() bool { return s.ledger.Disputed }

func (s *Simulation) Mismatches() (found []string) {
	was, now := s.ledger.Setup.Identity, s.controls.identity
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
	add(s.ledger.Setup.StandIn && s.controls.game.StandIn == nil, "a StandIn, and this build has none")
	return found
}

func (s *Simulation) Hash() Hash { return Hash(s.controls.states.Hash(s.state)) }

func (s *Simulation) Players() []Player { return model.PlayersOf(s.ledger) }

// A Summary is what happened in one frame.
type Summary struct {
	Inputs []any
	// Commands are those that reached their handlers.
	Commands []SentCommand
	// Refusals say why commands did not run, whether the gate or a handler stopped them.
	Refusals []error
	Effects  []Effect
}

func (s *Simulation) Summary() Summary {
	var summary Summary
	if s.turn.Stepped {
		summary.Inputs = s.controls.inputs.latest()
	}
	for _, q := range s.turn.Run {
		sent, ok := s.controls.commands.sent(&q.Command)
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

func (s *Simulation) Draw(seat Seat, scene *view.Scene) {
	if sight := s.controls.sight(seat, s.Summary().Effects); sight != nil {
		s.controls.game.Draw(sight, scene)
	}
}

func (s *Simulation) Keyframe() *Keyframe { return s.controls.keyframe(s.state, s.ledger) }

func (s *Simulation) Load(k *Keyframe) (unplaced []string, err error) {
	l, err := ledger.Decode(s.ledger.Setup, k.Ledger)
	if err != nil {
		return nil, err
	}
	state, unplaced, err := s.controls.load(k)
	if err != nil {
		return nil, err
	}
	s.state, s.ledger = state, l
	s.forget()
	return append(unplaced, s.controls.commands.unplaced(l)...), nil
}

func (s *Simulation) CopyFrom(other *Simulation) {
	s.controls.states.Copy(s.state, other.state)
	s.ledger.Set(other.ledger)
	s.forget()
}

func (s *Simulation) forget() {
	s.work = 0
	s.turn.Stepped, s.turn.Run, s.turn.Outcomes = false, s.turn.Run[:0], s.turn.Outcomes[:0]
	s.effects, s.maker.orders = s.effects[:0], s.maker.orders[:0]
}

// TickRate returns the number of ticks per second at present.
func (s *Simulation) TickRate() int { return int(s.ledger.Rate) }

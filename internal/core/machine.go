package core

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A machine runs a game on the engine's bytes.
type machine struct {
	stateCodec
	game     *Game
	inputs   inputCodec
	commands commandSet
	identity ledger.Identity
	setup    Setup
	log      *ledger.Setup
	limit    int // see Setup.Limited

	frame   Frame
	standIn standIn
	fault   error
	running string // the part of the game that a panic would be in

	// corrupt keeps an injected fault in place after each step.
	corrupt func(State)
	reloads int

	probe    Probe
	measure  func(time.Duration)
	stepTime time.Duration
}

func newMachine(game *Game) (_ *machine, err error) {
	if err := game.check(); err != nil {
		return nil, err
	}
	m := &machine{game: game, probe: game.Probe}
	m.states, err = codec.Of(game.State)
	if err != nil {
		return nil, err
	}
	m.inputs, err = newInputCodec(game.Input)
	if err != nil {
		return nil, err
	}
	m.commands, err = newCommandSet(game)
	if err != nil {
		return nil, err
	}
	m.standIn = standIn{machine: m, input: newVariable(m.inputs.Plan)}
	m.fields = m.states.Fields()
	m.identity = ledger.Identity{
		Game: game.Name, Version: game.Version, Content: game.Content,
		State: m.states.Fingerprint(), Input: m.inputs.Fingerprint(), Commands: m.commands.fingerprint(),
		Kit: ledger.KitRevision,
	}
	return m, nil
}

func (m *machine) Bind(s *ledger.Setup) error {
	if s.StandIn && m.game.StandIn == nil {
		return fmt.Errorf("%w: the match needs the game's StandIn, and this build has none", engine.ErrIncompatible)
	}
	if err := m.checkBooked(s); err != nil {
		return fmt.Errorf("%w: %w", engine.ErrIncompatible, err)
	}
	if err := m.bind(s, 0); err != nil {
		return err
	}
	return model.CheckSettings(m.setup)
}

// bind takes a log that may come from another version of the game. The limit is 0, for none, in a
// live match, whose outcome may not depend on the sizes of values on one CPU.
func (m *machine) bind(s *ledger.Setup, limit int) error {
	if err := m.inputs.bind(s); err != nil {
		return err
	}
	m.log, m.setup, m.limit = s, model.SetupOf(s, m.game.Settings), limit
	m.commands.bind(s)
	m.commands.limit = m.memoryLimit()
	m.frame.Inputs = m.inputs.handed.Interface()
	return nil
}

// memoryLimit is for decoding one state or command.
func (m *machine) memoryLimit() int64 { return 2 * int64(m.limit) }

// guard, when deferred, turns a panic in the game's code into an error.
func (m *machine) guard(tick uint32, err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{Tick: Tick(tick), In: m.running, Value: value, Stack: debug.Stack()}
	}
}

func (m *machine) New() (State, error) {
	if saved := m.log; len(saved.SavedLedger) > 0 {
		s, _, err := m.load(&Keyframe{Ledger: saved.SavedLedger, Schema: saved.SavedSchema, State: saved.SavedState})
		return s, err
	}
	for setup := m.setup; ; {
		s, err := m.runNew(setup)
		if err == nil || !model.Overrule(&setup, err) {
			return s, err
		}
	}
}

func (m *machine) runNew(setup Setup) (_ State, err error) {
	m.running = "New"
	defer m.guard(0, &err)
	s, err := m.game.New(setup)
	if s == nil && err == nil {
		err = fmt.Errorf("the New of game %s returned no state", m.game.Name)
	}
	return s, err
}

func (m *machine) Step(s State, t *ledger.Turn, effects []Effect) (_ []Effect, err error) {
	if m.fault != nil {
		return effects, m.fault
	}
	defer m.guard(t.Tick, &err)
	if m.probe != nil {
		m.probe.BeginStep(s, Tick(t.Tick))
		defer m.probe.End()
	}
	var began time.Time
	if m.measure != nil {
		began = time.Now()
	}
	f := &m.frame
	m.inputs.hand(m.standIn.decide(s, t))
	f.Tick, f.TickRate, f.turn, f.effects = Tick(t.Tick), t.Rate, t, effects
	for i := range t.Run {
		q := &t.Run[i]
		m.running = m.commands.kinds[q.Kind].Name
		if c, err := m.commands.decode(&q.Command); errors.Is(err, codec.ErrOverLimit) {
			return f.effects, fmt.Errorf("command %s of tick %d: %w", m.running, t.Tick, err)
		} else if err != nil {
			t.Settle(q, ledger.Undecodable)
		} else if err := c.handle(s, f, Seat(q.Seat)); err != nil {
			t.Reject(q, err)
		} else {
			t.Settle(q, ledger.Ran)
		}
	}
	m.standIn.runCommands(s, f)
	m.running = "Step"
	m.game.Step(s, f)
	if m.corrupt != nil {
		m.corrupt(s)
	}
	if m.game.Over != nil && m.log.EndsWhenOver {
		m.running = "Over"
		t.Over = m.game.Over(s)
	}
	if m.measure != nil {
		m.stepTime = time.Since(began)
	}
	return f.effects, nil
}

// Rerun leaves out an injected fault, which stands for a stray write to the live state.
func (m *machine) Rerun(state State, t *ledger.Turn) error {
	corrupt := m.corrupt
	m.corrupt = nil
	_, err := m.Step(state, t, nil)
	m.corrupt = corrupt
	return err
}

func (m *machine) HashFields(state State, fields []uint64) (uint64, []uint64) {
	var began time.Time
	if m.measure != nil {
		began = time.Now()
	}
	start := len(fields)
	fields = slices.Grow(fields, len(m.fields))[:start+len(m.fields)]
	var hash uint64
	if m.probe != nil {
		hash = m.probe.Hash(state, fields[start:])
	} else {
		hash = m.states.HashFields(state, fields[start:])
	}
	if m.measure != nil && m.stepTime > 0 {
		m.measure(m.stepTime + time.Since(began))
	}
	return hash, fields
}

func (m *machine) Copy(dst, src State) {
	if m.probe != nil {
		m.probe.Copy(dst, src)
	} else {
		m.states.Copy(dst, src)
	}
}

// Guess leaves a panic for the Step that follows it to report.
func (m *machine) Guess(input []byte) {
	if m.game.Predict != nil {
		m.running = "Predict"
		defer m.guard(uint32(m.frame.Tick)+1, &m.fault)
		guess := m.inputs.scratch.pointer
		m.inputs.decodeOne(input, guess)
		m.game.Predict(guess)
		m.inputs.Append(input[:0], guess)
	}
}

func (m *machine) Reloaded() { m.corrupt, m.reloads = nil, m.reloads+1 }

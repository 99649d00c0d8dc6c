package lockstep

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A machine runs a typed game on the engine's bytes.
type machine[S, I any] struct {
	game       Game[S, I]
	states     *codec.Plan[S]
	inputs     *codec.Plan[I]
	inputBytes int
	otherInput bool // the log was made with another input type
	fields     []string
	commands   []*boundCommand[S, I]
	kinds      []ledger.Kind
	identity   ledger.Identity
	setup      Setup
	limit      int // see Setup.Limited

	inputLayout []codec.Scalar

	frame   Frame[I]
	coded   []byte // the inputs that decoded holds
	decoded []I
	guess   I
	fault   error
	running string // the part of the game that a panic would be in

	// corrupt keeps an injected fault in place after each step.
	corrupt func(*S)

	measure  func(time.Duration)
	stepTime time.Duration
}

func newMachine[S, I any](game Game[S, I]) (*machine[S, I], error) {
	switch {
	case game.Name == "":
		return nil, errors.New("the game has no Name")
	case game.New == nil || game.Step == nil:
		return nil, fmt.Errorf("game %s needs both New and Step", game.Name)
	case game.TickRate < 1 || game.TickRate > ledger.MaxTickRate:
		return nil, fmt.Errorf("game %s has TickRate %d; it must be from 1 to %d", game.Name, game.TickRate, ledger.MaxTickRate)
	}
	m := &machine[S, I]{game: game}
	var err error
	m.states, err = codec.For[S]()
	if err != nil {
		return nil, err
	}
	m.inputs, err = codec.For[I]()
	if err != nil {
		return nil, err
	}
	var fixed bool
	m.inputBytes, fixed = m.inputs.FixedSize()
	if !fixed {
		return nil, fmt.Errorf("input type %v has no fixed size; send slices, strings and maps as commands", reflect.TypeFor[I]())
	}
	m.inputLayout, err = codec.Scalars(m.inputs.Schema(), m.inputBytes)
	if err != nil {
		return nil, fmt.Errorf("input type %v: %w", reflect.TypeFor[I](), err)
	}
	m.fields = m.states.Fields()
	commands := xxh3.New()
	for i, c := range game.Commands {
		if c.bind == nil {
			return nil, fmt.Errorf("command %d of game %s has no handler; make it with PlayerCommand or ServerCommand", i, game.Name)
		}
		if slices.ContainsFunc(game.Commands[:i], func(d Command[S, I]) bool { return d.name == c.name || d.typ == c.typ }) {
			return nil, fmt.Errorf("command %q repeats the name or the type (%v) of an earlier one", c.name, c.typ)
		}
		bound, err := c.bind()
		if err != nil {
			return nil, fmt.Errorf("command %q: %w", c.name, err)
		}
		m.commands = append(m.commands, bound)
		m.kinds = append(m.kinds, ledger.Kind{Name: c.name, ServerOnly: c.serverOnly, Schema: bound.schema})
		_, _ = fmt.Fprintf(commands, "%q %t %x\n", c.name, c.serverOnly, bound.schema)
	}
	m.identity = ledger.Identity{
		Game: game.Name, Version: game.Version, Content: game.Content,
		State: m.states.Fingerprint(), Input: m.inputs.Fingerprint(), Commands: commands.Sum64(),
		Kit: ledger.KitRevision,
	}
	return m, nil
}

func (m *machine[S, I]) Bind(s *ledger.Setup) error {
	if err := m.bind(s); err != nil {
		return err
	}
	return m.checkSettings()
}

// bind matches the log's command kinds and input fields to the game's by name,
// so that a replay still runs after the game has gained some.
func (m *machine[S, I]) bind(s *ledger.Setup) error {
	m.otherInput = !bytes.Equal(s.InputSchema, m.inputs.Schema())
	if m.otherInput && s.Identity.Input == m.identity.Input ||
		!m.otherInput && int(s.InputBytes) != m.inputBytes {
		return errors.New("the setup's input schema does not fit its input")
	}
	if m.otherInput {
		if _, err := m.inputs.Migrate(s.InputSchema, make([]byte, s.InputBytes), new(I)); err != nil {
			return fmt.Errorf("the log's input: %w", err)
		}
	}
	commands := make([]*boundCommand[S, I], len(s.Kinds))
	for i, kind := range s.Kinds {
		if k := slices.IndexFunc(m.kinds, kind.Matches); k >= 0 {
			commands[i] = m.commands[k]
		}
	}
	m.commands, m.kinds, m.setup = commands, s.Kinds, setupOf(s, m.game.Settings)
	m.coded, m.decoded = make([]byte, s.Width()), make([]I, s.Seats)
	return nil
}

// memoryLimit is for decoding one state or command. It is 0, for none, in a live match, whose
// outcome may not depend on the sizes of values on one CPU.
func (m *machine[S, I]) memoryLimit() int64 { return 2 * int64(m.limit) }

// guard, when deferred, turns a panic in the game's code into an error.
func (m *machine[S, I]) guard(tick uint32, err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{Tick(tick), m.running, value, debug.Stack()}
	}
}

func (m *machine[S, I]) New() (engine.State, error) {
	if saved := m.setup.log; len(saved.SavedLedger) > 0 {
		s, _, err := m.load(&Keyframe{Ledger: saved.SavedLedger, Schema: saved.SavedSchema, State: saved.SavedState})
		return s, err
	}
	for setup := m.setup; ; {
		s, err := m.runNew(setup)
		if err == nil || !setup.overrule(err) {
			return s, err
		}
	}
}

func (m *machine[S, I]) runNew(setup Setup) (_ engine.State, err error) {
	m.running = "New"
	defer m.guard(0, &err)
	s, err := m.game.New(setup)
	if s == nil && err == nil {
		err = fmt.Errorf("the New of game %s returned no state", m.game.Name)
	}
	return s, err
}

func (m *machine[S, I]) Step(state engine.State, t *ledger.Turn, effects []engine.Effect) (_ []engine.Effect, err error) {
	if m.fault != nil {
		return effects, m.fault
	}
	defer m.guard(t.Tick, &err)
	var began time.Time
	if m.measure != nil {
		began = time.Now()
	}
	s, f := state.(*S), &m.frame
	m.decodeInputs(t.Inputs)
	f.Tick, f.TickRate, f.turn, f.effects = Tick(t.Tick), t.Rate, t, effects
	f.Inputs = append(f.Inputs[:0], m.decoded...)
	for i := range t.Run {
		q := &t.Run[i]
		m.running = m.kinds[q.Kind].Name
		if err := m.loadCommand(&q.Command); errors.Is(err, codec.ErrOverLimit) {
			return f.effects, fmt.Errorf("command %s of tick %d: %w", m.running, t.Tick, err)
		} else if err != nil {
			t.Settle(q, ledger.Undecodable)
		} else if err := m.commands[q.Kind].run(s, f, Seat(q.Seat)); err != nil {
			t.Reject(q, err)
		} else {
			t.Settle(q, ledger.Ran)
		}
	}
	m.running = "Step"
	m.game.Step(s, f)
	if m.corrupt != nil {
		m.corrupt(s)
	}
	if m.game.Over != nil && m.setup.log.EndsWhenOver {
		m.running = "Over"
		t.Over = m.game.Over(s)
	}
	if m.measure != nil {
		m.stepTime = time.Since(began)
	}
	return f.effects, nil
}

// Rerun leaves out an injected fault, which stands for a stray write to the live state.
func (m *machine[S, I]) Rerun(state engine.State, t *ledger.Turn) error {
	corrupt := m.corrupt
	m.corrupt = nil
	_, err := m.Step(state, t, nil)
	m.corrupt = corrupt
	return err
}

func (m *machine[S, I]) decodeInputs(inputs []byte) {
	if bytes.Equal(inputs, m.coded) {
		return
	}
	for seat := range m.decoded {
		m.decodeInput(m.setup.log.Input(inputs, seat), &m.decoded[seat])
	}
	copy(m.coded, inputs)
}

// decodeInput makes an input that does not decode neutral, alike on every peer.
func (m *machine[S, I]) decodeInput(coded []byte, input *I) {
	var err error
	if m.otherInput {
		*input = *new(I)
		_, err = m.inputs.Migrate(m.setup.log.InputSchema, coded, input)
	} else {
		err = m.inputs.Decode(coded, input)
	}
	if err != nil {
		*input = *new(I)
	}
}

func (m *machine[S, I]) Hash(state engine.State, fields []uint64) (uint64, []uint64) {
	var began time.Time
	if m.measure != nil {
		began = time.Now()
	}
	start := len(fields)
	fields = slices.Grow(fields, len(m.fields))[:start+len(m.fields)]
	hash := m.states.HashFields(state.(*S), fields[start:])
	if m.measure != nil && m.stepTime > 0 {
		m.measure(m.stepTime + time.Since(began))
	}
	return hash, fields
}

// Guess leaves a panic for the Step that follows it to report.
func (m *machine[S, I]) Guess(input []byte) {
	if m.game.Predict != nil {
		m.running = "Predict"
		defer m.guard(uint32(m.frame.Tick)+1, &m.fault)
		m.decodeInput(input, &m.guess)
		m.guess = m.game.Predict(m.guess)
		m.inputs.Append(input[:0], &m.guess)
	}
}

func (m *machine[S, I]) Compare(mine, reference engine.State) engine.Difference {
	// A value's String method may choke on a wrong value. The desync then goes without a path.
	defer func() { _ = recover() }()
	if d := m.states.Diff(mine.(*S), reference.(*S), 1); len(d) > 0 {
		return engine.Difference{Path: d[0].Path, Mine: d[0].A, Reference: d[0].B}
	}
	return engine.Difference{}
}

// Decode runs the game's own validation on another peer's bytes, and on a
// goroutine where a panic would end the process.
func (m *machine[S, I]) Decode(data []byte) (_ engine.State, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{In: "StateLoaded", Value: value, Stack: debug.Stack()}
		}
	}()
	s := new(S)
	return s, m.states.Decode(data, s)
}

func (m *machine[S, I]) Encode(dst []byte, s engine.State) []byte {
	return m.states.Append(dst, s.(*S))
}
func (m *machine[S, I]) Rehash(s engine.State) uint64 { return m.states.Hash(s.(*S)) }
func (m *machine[S, I]) Blank() engine.State          { return new(S) }
func (m *machine[S, I]) Copy(dst, src engine.State)   { m.states.Copy(dst.(*S), src.(*S)) }
func (m *machine[S, I]) Size(s engine.State) int      { return m.states.Size(s.(*S)) }
func (m *machine[S, I]) Fields() []string             { return m.fields }
func (m *machine[S, I]) Schema() []byte               { return m.states.Schema() }
func (m *machine[S, I]) Reloaded()                    { m.corrupt = nil }

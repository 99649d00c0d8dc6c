package core

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/internal/platform/sections"
)

// A commandSet encodes and decodes a game's commands. A command's kind is its place in the set.
type commandSet struct {
	kinds []ledger.Kind
	types []*commandType // nil for a kind that the log has and the game lacks

	mostBytes int   // of an unpacked payload
	limit     int64 // on the memory of a decoded value, or 0
}

// A commandType has the one value into which its commands are decoded.
type commandType struct {
	Command
	plan  *codec.Plan
	value variable
}

// handle runs the handler on the value that was last decoded.
func (c *commandType) handle(s State, f *Frame, seat Seat) error {
	defer sections.Begin("commands").End()
	defer sections.Begin(c.Name).End()
	return c.Run(s, f, seat, c.value.pointer)
}

func newCommandSet(game *Game) (set commandSet, err error) {
	for i, c := range game.Commands {
		if c.Run == nil {
			return set, fmt.Errorf("command %d of game %s has no handler; make it with PlayerCommand or ServerCommand", i, game.Name)
		}
		if slices.ContainsFunc(game.Commands[:i], func(d Command) bool { return d.Name == c.Name || d.Type == c.Type }) {
			return set, fmt.Errorf("command %q repeats the name or the type (%v) of an earlier one", c.Name, c.Type)
		}
		plan, err := codec.Of(c.Type)
		if err != nil {
			return set, fmt.Errorf("command %q: %w", c.Name, err)
		}
		set.types = append(set.types, &commandType{c, plan, newVariable(plan)})
		set.kinds = append(set.kinds, ledger.Kind{Name: c.Name, ServerOnly: c.ServerOnly, Schema: plan.Schema()})
	}
	return set, nil
}

func (s *commandSet) fingerprint() uint64 {
	hash := xxh3.New()
	for _, kind := range s.kinds {
		_, _ = fmt.Fprintf(hash, "%q %t %x\n", kind.Name, kind.ServerOnly, kind.Schema)
	}
	return hash.Sum64()
}

// bind puts the set in the log's order, so that a replay still runs after the game has gained commands.
func (s *commandSet) bind(setup *ledger.Setup) {
	types := make([]*commandType, len(setup.Kinds))
	for i, kind := range setup.Kinds {
		if k := slices.IndexFunc(s.kinds, kind.Matches); k >= 0 {
			types[i] = s.types[k]
		}
	}
	s.types, s.kinds, s.mostBytes = types, setup.Kinds, int(setup.CommandBytes)
}

// kindOf finds a command's type among the game's own.
func (s *commandSet) kindOf(command any) (kind uint8, listed bool) {
	value := reflect.Indirect(reflect.ValueOf(command))
	i := slices.IndexFunc(s.types, func(c *commandType) bool { return c != nil && value.IsValid() && c.Type == value.Type() })
	return uint8(i), i >= 0
}

// encode appends the payload of a command, and returns its kind.
func (s *commandSet) encode(dst []byte, command any) (payload []byte, kind uint8, err error) {
	value := reflect.Indirect(reflect.ValueOf(command)) // a pointer spares the sender an allocation
	if kind, listed := s.kindOf(command); listed {
		c := s.types[kind]
		c.value.Set(value)
		payload = c.plan.Append(dst, c.value.pointer)
		c.value.SetZero()
		return payload, kind, nil
	}
	if value.IsValid() {
		if payload, kind, ok := appendBuiltin(dst, value.Interface()); ok {
			return payload, kind, nil
		}
	}
	return dst, 0, fmt.Errorf("%w: type %v is not in the game's Commands", engine.ErrCommandRefused, reflect.TypeOf(command))
}

// decode returns the type of c, which then holds c's value.
func (s *commandSet) decode(c *ledger.Command) (t *commandType, err error) {
	if int(c.Kind) >= len(s.types) || s.types[c.Kind] == nil {
		return nil, engine.ErrCommandRefused
	}
	t, payload := s.types[c.Kind], c.Payload()
	if c.Block {
		payload, err = wire.Unpack(payload, nil, s.mostBytes)
		if err != nil {
			return nil, err
		}
	}
	return t, t.plan.DecodeWithin(s.limit, payload, t.value.pointer)
}

// sent decodes one of the game's own commands for a reader.
func (s *commandSet) sent(c *ledger.Command) (SentCommand, bool) {
	t, err := s.decode(c)
	if err != nil {
		return SentCommand{}, false
	}
	return SentCommand{Seat: Seat(c.Seat), Name: t.Name, Value: t.value.Interface()}, true
}

// unplaced names the scheduled commands that this build cannot run.
func (s *commandSet) unplaced(l *ledger.Ledger) (unplaced []string) {
	for i := range l.Queue {
		kind := l.Queue[i].Kind
		line := "command " + s.kinds[kind].Name + ": is scheduled, but no longer in the game in that form"
		if s.types[kind] == nil && !slices.Contains(unplaced, line) {
			unplaced = append(unplaced, line)
		}
	}
	return unplaced
}

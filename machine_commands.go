package lockstep

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// kindOf finds a command's type among the game's own.
func (m *machine[S, I]) kindOf(command any) (kind uint8, listed bool) {
	value := reflect.Indirect(reflect.ValueOf(command))
	i := slices.IndexFunc(m.commands, func(c *boundCommand[S, I]) bool {
		return c != nil && value.IsValid() && c.scratch.Type() == value.Type()
	})
	return uint8(i), i >= 0
}

// encode appends the payload of a command, and returns its kind.
func (m *machine[S, I]) encode(dst []byte, command any) (payload []byte, kind uint8, err error) {
	value := reflect.Indirect(reflect.ValueOf(command)) // a pointer spares the sender an allocation
	if kind, listed := m.kindOf(command); listed {
		c := m.commands[kind]
		c.scratch.Set(value)
		payload = c.encode(dst)
		c.scratch.SetZero()
		return payload, kind, nil
	}
	if value.IsValid() {
		if payload, kind, ok := appendBuiltin(dst, value.Interface()); ok {
			return payload, kind, nil
		}
	}
	return dst, 0, fmt.Errorf("%w: type %v is not in the game's Commands", ErrCommandRefused, reflect.TypeOf(command))
}

// sent decodes one of the game's own commands for a reader.
func (m *machine[S, I]) sent(c *ledger.Command) (SentCommand, bool) {
	if m.loadCommand(c) != nil {
		return SentCommand{}, false
	}
	return SentCommand{Seat: Seat(c.Seat), Name: m.kinds[c.Kind].Name, Value: m.commands[c.Kind].scratch.Interface()}, true
}

// loadCommand decodes c's payload into the scratch value of its kind.
func (m *machine[S, I]) loadCommand(c *ledger.Command) (err error) {
	if int(c.Kind) >= len(m.commands) || m.commands[c.Kind] == nil {
		return ErrCommandRefused
	}
	payload := c.Payload()
	if c.Block {
		payload, err = wire.Unpack(payload, nil, int(m.setup.log.CommandBytes))
		if err != nil {
			return err
		}
	}
	return m.commands[c.Kind].decode(payload, m.memoryLimit())
}

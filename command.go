package lockstep

import (
	"reflect"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A Command is one type of order that a game accepts, with its handler. Make
// one with [PlayerCommand] or [ServerCommand].
type Command[S, I any] struct{ core core.Command }

// A Handler runs a command of type C, before that tick's Step. An error rejects
// the command on every peer and reaches its sender, so a handler checks before
// it changes anything. A command is a player's word: validate it.
type Handler[S, I, C any] = func(*S, *Frame[I], Seat, C) error

// PlayerCommand lists C as a command that any seat may send. C is encoded
// automatically, by the same rules as state.
func PlayerCommand[S, I, C any](name string, handle Handler[S, I, C]) Command[S, I] {
	return newCommand(name, false, handle)
}

// ServerCommand lists C as a command that only the authority may send. Its
// handler's seat is [NoSeat].
func ServerCommand[S, I, C any](name string, handle Handler[S, I, C]) Command[S, I] {
	return newCommand(name, true, handle)
}

// Name returns the name that the command was listed under.
func (c Command[S, I]) Name() string { return c.core.Name }

// Type returns the Go type of the command's values.
func (c Command[S, I]) Type() reflect.Type { return c.core.Type }

// ServerOnly reports whether only the authority may send the command.
func (c Command[S, I]) ServerOnly() bool { return c.core.ServerOnly }

func newCommand[S, I, C any](name string, serverOnly bool, handle Handler[S, I, C]) Command[S, I] {
	c := core.Command{Name: name, ServerOnly: serverOnly, Type: reflect.TypeFor[C]()}
	if handle != nil {
		c.Run = func(s core.State, f *core.Frame, seat Seat, value any) error {
			return handle(s.(*S), typedFrame[I](f), seat, *value.(*C))
		}
	}
	return Command[S, I]{c}
}

// A CommandID tells which of a peer's own commands an event is about. They
// count from 1 in the order of sending.
type CommandID = model.CommandID

// A SentCommand is a command together with the seat that sent it.
type SentCommand = core.SentCommand

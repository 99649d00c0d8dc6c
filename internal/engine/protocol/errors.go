package protocol

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// The kinds of reason for which a Node stops.
var (
	ErrRefused = errors.New("refused")
	ErrLost    = errors.New("the match was lost")
	ErrRemoved = errors.New("removed from the match")
	ErrClosed  = errors.New("closed")
)

// Narrower kinds, which read as the ones that they wrap.
var (
	ErrIncompatible = fmt.Errorf("%w", ErrRefused)
	ErrFull         = fmt.Errorf("%w", ErrRefused)
	ErrShutDown     = fmt.Errorf("%w", ErrLost)
)

// ErrDeparted, as the Err of a connection, tells a sequencer that whoever accepted the
// connection knows its player to have gone for good. It counts as that player's goodbye.
var ErrDeparted = errors.New("left the room")

// The kinds of reason for which Send fails.
var (
	ErrBusy           = errors.New("try again later")
	ErrCommandRefused = errors.New("command refused")
	ErrRejected       = errors.New("the game rejected the command")
)

// Reasons to refuse a caller that have a cause of their own.
var (
	errNoFreeSeat = errors.New("the match is full")
	ErrKicked     = errors.New("this player was kicked from the match")
)

var (
	errMalformedHello = errors.New("the hello is malformed")
	errOtherProtocol  = errors.New("the protocol version differs")
)

// RefusalOf returns the message that turns a peer away.
func RefusalOf(cause byte, text string) wire.Message {
	return wire.Message{Kind: KindRefusal, Body: append([]byte{cause}, Clip(text)...)}
}

// CauseOf returns the cause under which to refuse a caller for err.
func CauseOf(err error) byte {
	switch {
	case errors.Is(err, errOtherProtocol):
		return CauseIncompatible
	case errors.Is(err, errNoFreeSeat):
		return CauseFull
	case errors.Is(err, ErrKicked):
		return CauseRemoved
	}
	return CauseRefused
}

// RefusalError returns the error that the body of such a message stands for.
func RefusalError(body []byte) error {
	if len(body) == 0 {
		return ErrRefused
	}
	cause := ErrRefused
	switch body[0] {
	case CauseRemoved:
		cause = ErrRemoved
	case CauseLost:
		cause = ErrLost
	case CauseIncompatible:
		cause = ErrIncompatible
	case CauseFull:
		cause = ErrFull
	case CauseShutDown:
		cause = ErrShutDown
	}
	return fmt.Errorf("%w: %s", cause, Printable(string(body[1:])))
}

// Clip cuts text to the length that a message may carry.
func Clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), ledger.MaxTextBytes)], "")
}

// Printable makes another peer's text safe to put in an error.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, Clip(text))
}

package lockstep

import (
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// [Peer.Err] wraps one of these, or is a [*PanicError], or an error from the game's New.
var (
	// ErrRefused says that the match would not admit this peer.
	ErrRefused = engine.ErrRefused
	// ErrLost says that no sequencer could be reached in time.
	ErrLost = engine.ErrLost
	// ErrRemoved says that the peer was kicked, or its seats were given up or resumed elsewhere.
	ErrRemoved = engine.ErrRemoved
	// ErrClosed says that the peer was closed before the match ended.
	ErrClosed = engine.ErrClosed
)

// These are narrower causes of the above, which they wrap.
var (
	// ErrIncompatible is an ErrRefused for another protocol, game, version or content.
	ErrIncompatible = engine.ErrIncompatible
	// ErrFull is an ErrRefused for want of a free seat, or of room for a spectator.
	ErrFull = engine.ErrFull
	// ErrShutDown is an ErrLost for a match that its server or relay closed on purpose.
	ErrShutDown = engine.ErrShutDown
)

// The errors of [Peer.Send] and of [EventCommandRefused] wrap one of these.
var (
	// ErrBusy says that the peer has not joined yet, or that too many commands or
	// bytes are waiting. Try again later. [Peer.Chat] returns it too.
	ErrBusy = engine.ErrBusy
	// ErrCommandRefused says that a command will not run.
	ErrCommandRefused = engine.ErrCommandRefused
)

// ErrRejected marks a refusal by the game's own handler. Such an error also
// wraps [ErrCommandRefused] and the handler's error, of which only the text is
// left if the sender passed over that tick for a keyframe.
var ErrRejected = engine.ErrRejected

// A PanicError says that the game's code panicked. It ends that match only.
type PanicError = model.PanicError

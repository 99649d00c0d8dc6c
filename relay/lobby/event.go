package lobby

import (
	"strconv"

	"github.com/lockstep/lockstep/internal/relaywire"
)

// An Event is news that [Room] does not hold.
type Event struct {
	Kind EventKind

	// From is the ID of the member who spoke, Name that member's name, and Text
	// the line, in an [EventChat].
	From, Name, Text string
	// ToTeam says that only our team hears the line.
	ToTeam bool

	// Request is what was asked, and Err why it was not done, in an [EventDenied].
	// See [ErrNotHost] and those beside it.
	Request Request
	Err     error
}

// An EventKind says what an [Event] is.
type EventKind uint8

const (
	// EventChat is a line from a member, which may be us.
	EventChat EventKind = iota + 1
	// EventDenied says why one of our requests was not carried out.
	EventDenied
)

func (k EventKind) String() string {
	switch k {
	case EventChat:
		return "chat"
	case EventDenied:
		return "denied"
	}
	return "event " + strconv.Itoa(int(k))
}

// A Request stands for a method of [Client] that the relay can deny.
type Request string

// Each is named for its method.
const (
	RequestSetName  Request = relaywire.Rename
	RequestSetReady Request = relaywire.Ready
	RequestSetTeam  Request = relaywire.SetTeam
	RequestSay      Request = relaywire.Chat
	RequestSetRules Request = relaywire.SetRules
	RequestKick     Request = relaywire.Kick
	RequestStart    Request = relaywire.Start
	RequestRematch  Request = relaywire.Rematch
)

package relay

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

const (
	messagesPerSecond = 10
	messageBurst      = 100

	// A client answers each ping, even from a hidden tab.
	talkerSilence = 10 * relaywire.PingInterval
)

var errSilent = errors.New("the client stopped answering")

// A talker is a guest that exchanges messages with the lobby or the switchboard.
type talker struct {
	*guest
	pipe     relaywire.Pipe
	messages *rate.Limiter
	heard    time.Time
}

// addTalker welcomes g, in place of any older connection of the same guest.
func (r *room) addTalker(talkers map[string]*talker, g *guest, welcome relaywire.Message) {
	if old := talkers[g.id]; old != nil {
		old.dismiss(refuse("replaced", "this place was resumed from another connection"))
	}
	t := &talker{guest: g, pipe: relaywire.Pipe{Conn: g}, messages: rate.NewLimiter(messagesPerSecond, messageBurst), heard: r.now}
	talkers[g.id] = t
	g.Notify(r.wake)
	t.pipe.Send(welcome)
}

// talkers yields those of the lobby and of the switchboard.
func (r *room) talkers(yield func(*talker) bool) {
	for _, talkers := range []map[string]*talker{r.members, r.switchboard.peers} {
		for _, t := range talkers {
			if !yield(t) {
				return
			}
		}
	}
}

func (t *talker) ping(now time.Time) {
	if now.Sub(t.heard) > max(talkerSilence, t.service.limits.Handshake+time.Second) {
		t.dismiss(errSilent)
	}
	t.pipe.Send(relaywire.New(relaywire.Ping))
}

// listen passes each waiting message to handle. It reports whether the
// connection has ended, and whether that was because the client chose to leave.
func (t *talker) listen(now time.Time, handle func(relaywire.Message)) (ended, left bool) {
	t.pipe.Flush()
	for m, ok := t.pipe.Receive(); ok; m, ok = t.pipe.Receive() {
		t.heard = now
		if !t.messages.AllowN(now, 1) {
			t.dismiss(refuse("message_rate", "over the limit of %d messages a second", messagesPerSecond))
		} else if m.Kind != relaywire.Ping {
			handle(m)
		}
	}
	err := t.pipe.Err()
	switch {
	case err == nil:
		return false, false
	case errors.Is(err, relaywire.ErrMalformed):
		t.dismiss(refuse("request", "%v", err))
	case errors.Is(err, relaywire.ErrUnread):
		t.dismiss(refuse("unread", "%v", err))
	default:
		t.Close("")
	}
	closed, ok := errors.AsType[*transport.ClosedError](err)
	return true, ok && closed.Reason == relaywire.Leaving
}

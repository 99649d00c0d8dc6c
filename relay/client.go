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
	clientSilence = 10 * relaywire.PingInterval
)

var errSilent = errors.New("the client stopped answering")

// A client is a guest that exchanges messages with the lobby or the switchboard.
type client struct {
	*guest
	pipe     relaywire.Pipe
	messages *rate.Limiter
	heard    time.Time
}

// A clientSet holds one client for each guest's id.
type clientSet map[string]*client

// add welcomes g, in place of any older connection of the same guest.
func (s clientSet) add(g *guest, welcome relaywire.Message, now time.Time, wake func()) {
	if old := s[g.id]; old != nil {
		old.dismiss(refuse("replaced", "this place was resumed from another connection"))
	}
	c := &client{guest: g, pipe: relaywire.Pipe{Conn: g}, messages: rate.NewLimiter(messagesPerSecond, messageBurst), heard: now}
	s[g.id] = c
	g.Notify(wake)
	c.pipe.Send(welcome)
}

func (s clientSet) send(m relaywire.Message) {
	for _, c := range s {
		c.pipe.Send(m)
	}
}

// ping also dismisses the clients that have stopped answering.
func (s clientSet) ping(now time.Time) {
	for _, c := range s {
		if now.Sub(c.heard) > max(clientSilence, c.node.limits.Handshake+time.Second) {
			c.dismiss(errSilent)
		}
		c.pipe.Send(relaywire.New(relaywire.Ping))
	}
}

// listen passes each waiting message to handle. It reports whether the
// connection has ended, and whether that was because the client chose to leave.
func (c *client) listen(now time.Time, handle func(relaywire.Message)) (ended, left bool) {
	c.pipe.Flush()
	for m, ok := c.pipe.Receive(); ok; m, ok = c.pipe.Receive() {
		c.heard = now
		if !c.messages.AllowN(now, 1) {
			c.dismiss(refuse("message_rate", "over the limit of %d messages a second", messagesPerSecond))
		} else if m.Kind != relaywire.Ping {
			handle(m)
		}
	}
	err := c.pipe.Err()
	switch {
	case err == nil:
		return false, false
	case errors.Is(err, relaywire.ErrMalformed):
		c.dismiss(refuse("request", "%v", err))
	case errors.Is(err, relaywire.ErrUnread):
		c.dismiss(refuse("unread", "%v", err))
	default:
		c.Close("")
	}
	closed, ok := errors.AsType[*transport.ClosedError](err)
	return true, ok && closed.Reason == relaywire.Leaving
}

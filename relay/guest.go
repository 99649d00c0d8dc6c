package relay

import (
	"errors"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

// A guest is an admitted connection, held to the limits. It belongs to one
// goroutine at a time: first the one that admits it, then its room's.
type guest struct {
	transport.Conn
	identity

	node    *node
	address string
	request relaywire.Request
	game    string
	code    string

	// ticketed says that code is the room that its ticket names.
	ticketed bool
	booking  *Booking

	label string // of this connection alone, once it is in a match

	// runs is what a match writes to, if the guest follows the room.
	runs *relaywire.RunWriter

	packets, bytes *rate.Limiter
	arrived        time.Time
	spoke          bool
	fullSince      time.Time
	iceAt          time.Time // when it was last given ICE servers
	err            error
}

var errClosed = errors.New("the connection is closed")

func (n *node) newGuest(conn transport.Conn) *guest {
	return &guest{
		Conn: conn, node: n, address: reach.ClientOf(conn.Info().Remote), arrived: time.Now(),
		packets: rate.NewLimiter(rate.Limit(n.limits.PacketsPerSecond), 2*n.limits.PacketsPerSecond),
		bytes:   rate.NewLimiter(rate.Limit(n.limits.BytesPerSecond), n.limits.RoomBytes),
	}
}

func (g *guest) wantsLobby() bool {
	return g.request.Kind == relaywire.Create || g.request.Kind == relaywire.Lobby
}

// send writes the one message that comes before the stream's other use.
func (g *guest) send(m relaywire.Message) { (&relaywire.Pipe{Conn: g}).Send(m) }

func (g *guest) ReceiveDatagram(p []byte) int {
	if g.err != nil {
		return 0
	}
	return g.received(g.Conn.ReceiveDatagram(p), 1)
}

func (g *guest) ReadStream(p []byte) int {
	if g.err != nil {
		return 0
	}
	return g.received(g.Conn.ReadStream(p), 0)
}

func (g *guest) received(bytes, packets int) int {
	if bytes == 0 {
		return 0
	}
	g.spoke = true
	g.node.metrics.received.add(bytes, packets)
	switch now, limits := time.Now(), &g.node.limits; {
	case !g.packets.AllowN(now, packets):
		g.dismiss(refuse("packet_rate", "over the limit of %d packets a second", limits.PacketsPerSecond))
	case !g.bytes.AllowN(now, bytes):
		g.dismiss(refuse("byte_rate", "over the limit of %d bytes a second", limits.BytesPerSecond))
	default:
		return bytes
	}
	return 0
}

func (g *guest) SendDatagram(p []byte) {
	g.node.metrics.sent.add(len(p), 1)
	g.Conn.SendDatagram(p)
}

func (g *guest) WriteStream(p []byte) int {
	n := g.Conn.WriteStream(p)
	if n > 0 {
		g.node.metrics.sent.add(n, 0)
		g.fullSince = time.Time{}
	} else if len(p) > 0 && g.fullSince.IsZero() {
		g.fullSince = time.Now()
	}
	return n
}

func (g *guest) Err() error {
	if g.err != nil {
		return g.err
	}
	return g.Conn.Err()
}

func (g *guest) Close(reason string) {
	if g.err == nil {
		g.err = errClosed
		g.Conn.Close(reason)
		g.node.quotas.leave(g.address)
	}
}

// checkTimes applies the limits that need no traffic to be passed.
func (g *guest) checkTimes(now time.Time) {
	limits := &g.node.limits
	if !g.spoke && now.Sub(g.arrived) > limits.Handshake {
		g.dismiss(refuse("handshake", "the client said nothing for %v", limits.Handshake))
	} else if !g.fullSince.IsZero() && now.Sub(g.fullSince) > limits.Unread {
		g.dismiss(refuse("unread", "the client read nothing for %v", limits.Unread))
	}
}

// dismiss closes the connection and tells the client why.
func (g *guest) dismiss(err error) {
	if g.err == nil {
		g.Close(g.node.reason(g.Conn, g.code, err))
	}
}

// reason words err for a client, and accounts for it if it is a refusal.
func (n *node) reason(conn transport.Conn, code string, err error) string {
	if refused, ok := errors.AsType[*transport.RefusedError](err); ok {
		kind, _, _ := strings.Cut(refused.Code, ".")
		n.metrics.refusals.WithLabelValues(kind).Inc()
		if n.refusalLogs.Allow() {
			n.log.Warn("refused", "kind", refused.Code, "reason", refused.Error(), "remote", conn.Info().Remote, "room", code)
		}
	}
	return closeReason(err)
}

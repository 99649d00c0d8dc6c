package link

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// Every datagram starts with a header:
//
//	route    2 bits   up, down, across, or an envelope
//	session  3 bits   changes with each welcome, so stale packets are dropped
//	deaf     flag     "I do not hear you directly"
//	state    flag     up: caught up; down: not sealing
//	ping     flag, then as in ping.go
//	head     12 bits  the low bits of the sender's latest frame
//
// and goes on by its route:
//
//	up      [entry ack] [digest [milestone]] [entries]
//	down    durable [entry ack] [digest] [frames] [the host's entries]
//	across  8 more bits of the epoch, [entry ack] [entries]
//
// Each section in brackets has a flag. Most indexes are sent as a distance from
// head. A datagram repeats all that is unacknowledged, so none is ever resent.
//
// An envelope is two bytes, route and member, before a whole datagram. It takes
// mesh traffic round a broken link.

const (
	RouteUp = iota
	RouteDown
	RouteAcross
	RouteEnvelope

	// envelopeDelivered marks an envelope whose member is its origin, not its destination.
	envelopeDelivered = 4

	// The flags that fill a header's first byte.
	deafBit, stateBit, pingBit = 1 << 5, 1 << 6, 1 << 7

	SessionBits = 3
	indexBits   = 12

	// MaxIndexGap keeps two indexes close enough for their low bits to tell.
	MaxIndexGap = 1500

	// MaxPacketBytes leaves room for an envelope and the end of a run.
	MaxPacketBytes = transport.MaxDatagramBytes - 8
)

// A Header is the start of a datagram.
type Header struct {
	Route, Session uint32
	State          bool
	Head           ledger.Index
}

// Begin starts a datagram in the node's writer. It calls playhead only if a ping is due.
func (l *Link) Begin(h Header, head *ledger.Ledger, playhead func() pacing.Playhead) *wire.Writer {
	w := &l.net.writer
	w.Reset()
	ping := l.pingDue(head.Setup.Barrier)
	w.Bits(h.Route|h.Session%(1<<SessionBits)<<2|wire.Bit(l.unheard(head))*deafBit|wire.Bit(h.State)*stateBit|wire.Bit(ping)*pingBit, 8)
	l.sent++
	if ping {
		l.writePing(w, playhead())
	}
	w.Bits(uint32(h.Head), indexBits)
	l.SentAt = l.net.Now
	return w
}

// ReadHeader accepts a datagram of the given route and session. Its head is
// taken to be close to near.
func (l *Link) ReadHeader(r *wire.Reader, route, session uint32, head *ledger.Ledger, near ledger.Index) (h Header, ok bool) {
	first := r.Bits(8)
	if first%deafBit != route|session%(1<<SessionBits)<<2 {
		return h, false
	}
	l.deaf, h.State = first&deafBit != 0, first&stateBit != 0
	l.received++
	if first&pingBit != 0 {
		l.readPing(r, head)
	}
	h.Head = ledger.Index(wire.Expand(r.Bits(indexBits), indexBits, uint32(near)))
	return h, !r.Failed() && h.Head < 1<<31
}

// StillHere is a datagram that only says "still here", from either end of a handshake that takes long.
var StillHere = []byte{RouteDown}

// unheard reports whether a mesh link has been quiet for longer than loss explains.
func (l *Link) unheard(head *ledger.Ledger) bool {
	if head.Setup.Topology != ledger.Mesh || l.Local {
		return false
	}
	return l.net.Now-l.HeardDirect > 3*l.Spaced(Keepalive(head.Setup))
}

// Keepalive is the longest time between two datagrams on a link.
func Keepalive(s *ledger.Setup) time.Duration {
	if s.Barrier {
		return 50 * time.Millisecond
	}
	return 100 * time.Millisecond
}

// Spaced stretches the interval between datagrams that carry nothing new as the
// round trip grows. On a narrow link they would otherwise keep its queue full,
// and shut out the stream.
func (l *Link) Spaced(interval time.Duration) time.Duration {
	return max(interval, min(l.RTT/12, protocol.SilenceLimit/5))
}

// Resting reports whether it is too soon for any datagram. Past half a second of
// round trip, a few ticks share one, which costs little and lets a queue drain.
func (l *Link) Resting() bool {
	return l.net.Now-l.SentAt < min((l.RTT-protocol.SilenceLimit/2)/10, protocol.SilenceLimit/5)
}

// RepeatAfter is how long to wait for something new before sending what is
// unacknowledged again.
func RepeatAfter(head *ledger.Ledger) time.Duration {
	return min(head.Period()*5/4, 60*time.Millisecond)
}

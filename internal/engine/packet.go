package engine

// Every datagram starts with a header:
//
//	route    2 bits   up, down, across, or an envelope
//	session  3 bits   changes with each welcome, so stale packets are dropped
//	deaf     flag     "I do not hear you directly"
//	state    flag     up: caught up; down: not sealing
//	probe    flag, then as in probe.go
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

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

const (
	routeUp = iota
	routeDown
	routeAcross
	routeEnvelope

	// envelopeDelivered marks an envelope whose member is its origin, not its destination.
	envelopeDelivered = 4

	// The flags that fill a header's first byte.
	deafBit, stateBit, probeBit = 1 << 5, 1 << 6, 1 << 7

	sessionBits = 3
	indexBits   = 12
	digestBits  = 24

	// maxIndexGap keeps two indexes close enough for their low bits to tell.
	maxIndexGap = 1500

	// maxPacketBytes leaves room for an envelope and the end of a run.
	maxPacketBytes = transport.MaxDatagramBytes - 8
)

type header struct {
	route, session uint32
	state          bool
	head           ledger.Index
}

// begin starts a datagram in the node's writer. It calls whereabouts only if a
// probe is due.
func (l *link) begin(h header, head *ledger.Ledger, whereabouts func() bearing) *wire.Writer {
	w := &l.node.writer
	w.Reset()
	probe := l.probeDue(head.Setup.Barrier)
	w.Bits(h.route|h.session%(1<<sessionBits)<<2|flag(l.unheard(head))*deafBit|flag(h.state)*stateBit|flag(probe)*probeBit, 8)
	l.sent++
	if probe {
		l.writeProbe(w, whereabouts())
	}
	w.Bits(uint32(h.head), indexBits)
	l.sentAt = l.node.now
	return w
}

// readHeader accepts a datagram of the given route and session. Its head is
// taken to be close to near.
func (l *link) readHeader(r *wire.Reader, route, session uint32, head *ledger.Ledger, near ledger.Index) (h header, ok bool) {
	first := r.Bits(8)
	if first%deafBit != route|session%(1<<sessionBits)<<2 {
		return h, false
	}
	l.deaf, h.state = first&deafBit != 0, first&stateBit != 0
	l.received++
	if first&probeBit != 0 {
		l.readProbe(r, head)
	}
	h.head = ledger.Index(wire.Expand(r.Bits(indexBits), indexBits, uint32(near)))
	return h, !r.Failed() && h.head < 1<<31
}

// knock is a datagram that only says "still here", from either end of a handshake that takes long.
var knock = []byte{routeDown}

// unheard reports whether a mesh link has been quiet for longer than loss explains.
func (l *link) unheard(head *ledger.Ledger) bool {
	if head.Setup.Topology != ledger.Mesh || l.local {
		return false
	}
	return l.node.now-l.heardDirect > 3*l.spaced(keepalive(head.Setup))
}

// keepalive is the longest time between two datagrams on a link.
func keepalive(s *ledger.Setup) time.Duration {
	if s.Barrier {
		return 50 * time.Millisecond
	}
	return 100 * time.Millisecond
}

// spaced stretches the interval between datagrams that carry nothing new as the
// round trip grows. On a narrow link they would otherwise keep its queue full,
// and shut out the stream.
func (l *link) spaced(interval time.Duration) time.Duration {
	return max(interval, min(l.rtt/12, silenceLimit/5))
}

// resting reports whether it is too soon for any datagram. Past half a second of
// round trip, a few ticks share one, which costs little and lets a queue drain.
func (l *link) resting() bool {
	return l.node.now-l.sentAt < min((l.rtt-silenceLimit/2)/10, silenceLimit/5)
}

// repeatAfter is how long to wait for something new before sending what is
// unacknowledged again.
func repeatAfter(head *ledger.Ledger) time.Duration {
	return min(head.Period()*5/4, 60*time.Millisecond)
}

func writeNear(w *wire.Writer, i, head ledger.Index) { w.Signed(int32(i - head)) }

func readNear(r *wire.Reader, head ledger.Index) ledger.Index {
	i := head + ledger.Index(r.Signed())
	if i >= 1<<31 {
		r.Fail()
		return 0
	}
	return i
}

// A digest sums up the hashes of the digestWindow frames up to a checkpoint.
type digest struct {
	index ledger.Index
	sum   uint32
}

func (d digest) write(w *wire.Writer, head ledger.Index) {
	if w.Flag(d.index != 0) {
		writeNear(w, d.index/checkpointFrames, head/checkpointFrames)
		w.Bits(d.sum, digestBits)
	}
}

// writeReport writes a member's latest digest. At a relay a flag follows it, and
// then perhaps a milestone's index and whole hash.
func (h *history) writeReport(w *wire.Writer, head *ledger.Ledger) {
	h.unreported.write(w, head.Index)
	if h.unreported.index != 0 && head.Setup.Topology == ledger.Relay && w.Flag(h.repeats > 0) {
		h.repeats--
		writeNear(w, h.milestone.Index, head.Index)
		w.Bits(uint32(h.milestone.Hash), 32)
		w.Bits(uint32(h.milestone.Hash>>32), 32)
	}
	h.unreported = digest{}
}

func readMilestone(r *wire.Reader, setup *ledger.Setup, head ledger.Index) (m mark, ok bool) {
	if setup.Topology != ledger.Relay || !r.Flag() {
		return m, false
	}
	m = mark{Index: readNear(r, head), Hash: uint64(r.Bits(32)) | uint64(r.Bits(32))<<32}
	return m, !r.Failed()
}

func readDigest(r *wire.Reader, head ledger.Index) (d digest, ok bool) {
	if !r.Flag() {
		return d, false
	}
	d = digest{readNear(r, head/checkpointFrames) * checkpointFrames, r.Bits(digestBits)}
	return d, !r.Failed() && d.index != 0
}

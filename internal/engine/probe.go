package engine

// A probe rides in a datagram a few times per second:
//
//	stamp     14 bits  the sender's clock, in milliseconds
//	echo      flag, 14 bits: the last stamp received, plus the time since
//	sent      8 bits   datagrams sent so far, for the loss rate
//	awaited   a count: the set of seats that hold up a barrier
//	position  flag, 16 bits in sixteenths of a frame, a flag for "stalled", a
//	          flag for "spare", and a count of the worst round trip in 4 ms

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	stampBits    = 14
	positionBits = 16

	// A barrier probes more often, because its peers steer by each other.
	pacedProbeInterval   = 250 * time.Millisecond
	barrierProbeInterval = 125 * time.Millisecond
)

// A bearing is where a peer in a barrier stands.
type bearing struct {
	known    bool
	position position
	stalled  bool
	spare    bool // it guesses far enough that an unchanged input can wait a tick
	worstRTT time.Duration
	awaited  ledger.SeatSet
}

type probe struct {
	rtt, jitter time.Duration
	lossPPM     int64

	samples  [9]time.Duration
	measured int

	probedAt        time.Duration
	stamp           uint32
	stampAt         time.Duration
	sent, received  uint32
	theirSent       uint32
	remote          bearing
	remoteAt        time.Duration
	awaited         ledger.SeatSet
	answerEagerness int // probes to answer at once, so that a new link measures quickly
}

func (p *probe) reset() {
	*p = probe{probedAt: never, stampAt: never, remoteAt: never, answerEagerness: 3}
}

func (p *probe) wantsAnswer() bool { return p.answerEagerness > 0 && p.stampAt > p.probedAt }

func (l *link) probeDue(barrier bool) bool {
	interval := pacedProbeInterval
	if barrier {
		interval = barrierProbeInterval
	}
	return !l.local && (l.node.now-l.probedAt >= interval || l.wantsAnswer())
}

func (l *link) writeProbe(w *wire.Writer, b bearing) {
	now := l.node.now
	if l.wantsAnswer() {
		l.answerEagerness--
	}
	l.probedAt = now
	w.Bits(uint32(now.Milliseconds()), stampBits)
	if w.Flag(now-l.stampAt < time.Second && !l.node.thawed) {
		w.Bits(l.stamp+uint32((now-l.stampAt+time.Millisecond/2).Milliseconds()), stampBits)
	}
	w.Bits(l.sent, 8)
	w.Count(uint32(b.awaited))
	if w.Flag(b.known) {
		w.Bits(uint32(b.position/(frame/16)), positionBits)
		w.Flag(b.stalled)
		w.Flag(b.spare)
		w.Count(uint32(b.worstRTT / (4 * time.Millisecond)))
	}
}

func (l *link) readProbe(r *wire.Reader, head *ledger.Ledger) {
	now, stamp := l.node.now, r.Bits(stampBits)
	if r.Flag() {
		elapsed := (uint32(now.Milliseconds()) - r.Bits(stampBits)) & (1<<stampBits - 1)
		// Probes that piled up behind a frozen process say nothing about the link.
		if elapsed < 1<<(stampBits-1) && now != l.stampAt && !l.node.thawed {
			l.measure(time.Duration(elapsed) * time.Millisecond)
		}
	}
	sent := r.Bits(8)
	if expected := int64((sent - l.theirSent) & 0xff); expected > 0 && expected < 128 && now-l.stampAt < time.Second {
		l.lossPPM += (1e6*(expected-int64(l.received))/expected - l.lossPPM) / 16
	}
	l.stamp, l.stampAt, l.theirSent, l.received = stamp, now, sent, 0
	l.awaited = ledger.SeatSet(r.Count(1<<32 - 1))
	if !r.Flag() {
		l.remote.known = false
		return
	}
	near := uint32(head.Index) * 16
	sixteenths := int32(wire.Expand(r.Bits(positionBits), positionBits, near) - near)
	b := bearing{known: true, stalled: r.Flag(), spare: r.Flag(), worstRTT: time.Duration(r.Count(1<<12)) * 4 * time.Millisecond}
	b.position = positionOf(head.Index) + position(sixteenths)*(frame/16) + frame/32
	if !b.stalled {
		b.position += span(min(l.rtt, time.Second)/2, head.Period())
	}
	if before, ok := l.remotePosition(head.Period()); ok && abs(before-b.position) < 2*frame {
		b.position = (b.position + before) / 2
	}
	l.remote, l.remoteAt = b, now
}

// measure takes the median of recent samples, which one frozen moment cannot move.
func (p *probe) measure(sample time.Duration) {
	p.samples[p.measured%len(p.samples)] = sample
	p.measured++
	sorted := p.samples
	n := min(p.measured, len(sorted))
	slices.Sort(sorted[:n])
	median, spread := sorted[(n-1)/2], (sorted[max(0, n-2)]-sorted[0])/2
	if p.measured <= 3 || abs(median-p.rtt) > 50*time.Millisecond {
		p.rtt, p.jitter = median, spread
		return
	}
	p.rtt += (median - p.rtt) / 4
	p.jitter += (min(spread, median) - p.jitter) / 4
}

// remotePosition estimates where the other side's playback is now.
func (l *link) remotePosition(period time.Duration) (position, bool) {
	age := l.node.now - l.remoteAt
	if !l.remote.known || l.measured == 0 || age > 4*barrierProbeInterval {
		return 0, false
	}
	if l.remote.stalled {
		return l.remote.position, true
	}
	return l.remote.position + span(age, period), true
}

// A position is a place in the log, in 65,536ths of a frame. Pacing uses no
// floats, so that one seed gives one match on every CPU.
type position int64

const frame position = 1 << 16

func positionOf(i ledger.Index) position { return position(i) * frame }

func span(d, period time.Duration) position { return position(d) * frame / position(period) }

func (p position) index() ledger.Index { return ledger.Index(max(p, 0) / frame) }

// ceil returns a length in whole frames.
func (p position) ceil() int { return int((max(p, 0) + frame - 1) / frame) }

func abs[T ~int64](x T) T { return max(x, -x) }

// back returns the index n before i, or 0.
func back(i, n ledger.Index) ledger.Index { return i - min(i, n) }

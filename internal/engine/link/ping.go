package link

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A ping rides in a datagram a few times per second:
//
//	stamp     14 bits  the sender's clock, in milliseconds
//	echo      flag, 14 bits: the last stamp received, plus the time since
//	sent      8 bits   datagrams sent so far, for the loss rate
//	awaited   a count: the set of seats that hold up a barrier
//	position  flag, 16 bits in sixteenths of a frame, a flag for "stalled", a
//	          flag for "spare", and a count of the worst round trip in 4 ms

const (
	stampBits    = 14
	positionBits = 16

	// A barrier pings more often, because its peers steer by each other.
	pacedPingInterval   = 250 * time.Millisecond
	barrierPingInterval = 125 * time.Millisecond
)

// Pings is what a link has learned from the pings in its datagrams.
type Pings struct {
	RTT, Jitter time.Duration
	lossPPM     int64

	samples  [9]time.Duration
	Measured int

	pingedAt        time.Duration
	stamp           uint32
	StampAt         time.Duration
	sent, received  uint32
	theirSent       uint32
	Remote          pacing.Playhead
	remoteAt        time.Duration
	Awaited         ledger.SeatSet
	answerEagerness int // pings to answer at once, so that a new link measures quickly
}

func (p *Pings) reset() {
	*p = Pings{pingedAt: pacing.Never, StampAt: pacing.Never, remoteAt: pacing.Never, answerEagerness: 3}
}

// WantsAnswer reports whether the other side's last ping is to be answered at once.
func (p *Pings) WantsAnswer() bool { return p.answerEagerness > 0 && p.StampAt > p.pingedAt }

func (l *Link) pingDue(barrier bool) bool {
	interval := pacedPingInterval
	if barrier {
		interval = barrierPingInterval
	}
	return !l.Local && (l.net.Now-l.pingedAt >= interval || l.WantsAnswer())
}

func (l *Link) writePing(w *wire.Writer, b pacing.Playhead) {
	now := l.net.Now
	if l.WantsAnswer() {
		l.answerEagerness--
	}
	l.pingedAt = now
	w.Bits(uint32(now.Milliseconds()), stampBits)
	if w.Flag(now-l.StampAt < time.Second && !l.net.Thawed) {
		w.Bits(l.stamp+uint32((now-l.StampAt+time.Millisecond/2).Milliseconds()), stampBits)
	}
	w.Bits(l.sent, 8)
	w.Count(uint32(b.Awaited))
	if w.Flag(b.Known) {
		w.Bits(uint32(b.Position/(pacing.Frame/16)), positionBits)
		w.Flag(b.Stalled)
		w.Flag(b.Spare)
		w.Count(uint32(b.WorstRTT / (4 * time.Millisecond)))
	}
}

func (l *Link) readPing(r *wire.Reader, head *ledger.Ledger) {
	now, stamp := l.net.Now, r.Bits(stampBits)
	if r.Flag() {
		elapsed := (uint32(now.Milliseconds()) - r.Bits(stampBits)) & (1<<stampBits - 1)
		// Pings that piled up behind a frozen process say nothing about the link.
		if elapsed < 1<<(stampBits-1) && now != l.StampAt && !l.net.Thawed {
			l.measure(time.Duration(elapsed) * time.Millisecond)
		}
	}
	sent := r.Bits(8)
	if expected := int64((sent - l.theirSent) & 0xff); expected > 0 && expected < 128 && now-l.StampAt < time.Second {
		l.lossPPM += (1e6*(expected-int64(l.received))/expected - l.lossPPM) / 16
	}
	l.stamp, l.StampAt, l.theirSent, l.received = stamp, now, sent, 0
	l.Awaited = ledger.SeatSet(r.Count(1<<32 - 1))
	if !r.Flag() {
		l.Remote.Known = false
		return
	}
	near := uint32(head.Index) * 16
	sixteenths := int32(wire.Expand(r.Bits(positionBits), positionBits, near) - near)
	b := pacing.Playhead{Known: true, Stalled: r.Flag(), Spare: r.Flag(), WorstRTT: time.Duration(r.Count(1<<12)) * 4 * time.Millisecond}
	b.Position = pacing.PositionOf(head.Index) + pacing.Position(sixteenths)*(pacing.Frame/16) + pacing.Frame/32
	if !b.Stalled {
		b.Position += pacing.Span(min(l.RTT, time.Second)/2, head.Period())
	}
	if before, ok := l.RemotePosition(head.Period()); ok && pacing.Abs(before-b.Position) < 2*pacing.Frame {
		b.Position = (b.Position + before) / 2
	}
	l.Remote, l.remoteAt = b, now
}

// measure takes the median of recent samples, which one frozen moment cannot move.
func (p *Pings) measure(sample time.Duration) {
	p.samples[p.Measured%len(p.samples)] = sample
	p.Measured++
	sorted := p.samples
	n := min(p.Measured, len(sorted))
	slices.Sort(sorted[:n])
	median, spread := sorted[(n-1)/2], (sorted[max(0, n-2)]-sorted[0])/2
	if p.Measured <= 3 || pacing.Abs(median-p.RTT) > 50*time.Millisecond {
		p.RTT, p.Jitter = median, spread
		return
	}
	p.RTT += (median - p.RTT) / 4
	p.Jitter += (min(spread, median) - p.Jitter) / 4
}

// RemotePosition estimates where the other side's playback is now.
func (l *Link) RemotePosition(period time.Duration) (pacing.Position, bool) {
	age := l.net.Now - l.remoteAt
	if !l.Remote.Known || l.Measured == 0 || age > 4*barrierPingInterval {
		return 0, false
	}
	if l.Remote.Stalled {
		return l.Remote.Position, true
	}
	return l.Remote.Position + pacing.Span(age, period), true
}

package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// maxLateness is the longest gap in the frames that the buffer grows to
	// cover. A longer one is an outage, and says nothing about the next packet.
	maxLateness = 400 * time.Millisecond

	latenessMemory = 20 * time.Second

	// freezeTime is the gap between two updates that counts as a stall by itself.
	freezeTime = 250 * time.Millisecond

	// maxBarrierLag is how far a peer's entries may run ahead of its simulation
	// before it holds the others back.
	maxBarrierLag = 20

	// gentle is the slowest speed at which a small lead is given back. Below
	// noticeable, the time lost counts as a stall.
	gentle     = frame * 92 / 100
	noticeable = frame * 90 / 100

	waitingNotice = 250 * time.Millisecond
)

// A pacer is a member's playback clock. Its position moves smoothly toward a
// target, and the simulation follows it at up to the fast-forward speed.
type pacer struct {
	period   time.Duration
	step     position // of real time, in this update
	position position
	target   position
	drift    position
	speed    position
	offset   position // from the target, ahead being positive
	reach    position // how far position may go in this update

	// arrival is where the newest frame would be by now if none were late, and
	// lateness how far behind that the frames have recently fallen.
	arrival     position
	lateness    position
	maxLateness position
	fresh       bool // arrival awaits its first sample

	delay      int
	delayUntil time.Duration
	worstRTT   time.Duration // in a barrier
	cushion    position
	credit     position // steps that the simulation may take

	// rushUntil is the end of a past log, which is run as fast as the processor allows.
	rushUntil ledger.Index

	stalled    bool
	stalledFor time.Duration
	chasing    bool
	caughtUp   bool
	joined     bool // it has been caught up before
	reloading  bool
	worstLag   position
	progressAt time.Duration
}

func (p *pacer) resume(latest ledger.Index) {
	p.arrival, p.fresh = positionOf(latest), true
	if !p.joined {
		p.lateness = frame
	}
}

// arrived takes note that the sequencer's head has moved.
func (p *pacer) arrived(before, head ledger.Index) {
	late := p.arrival - positionOf(before+1)
	switch gap := positionOf(head) - p.arrival; {
	case p.fresh || gap > 3*frame || gap < -12*frame:
		p.arrival = positionOf(head)
	case gap > 0:
		p.arrival += gap / 4
	default:
		p.arrival += gap / 16
	}
	if !p.fresh && late > p.lateness && late < p.maxLateness {
		p.lateness = min(late, p.lateness+2*frame) // it takes a pattern to grow much
	}
	p.fresh = false
}

// timed reports whether the member's entries are meant for particular frames.
func (m *member) timed() bool {
	return len(m.node.Seats) > 0 && (m.head.Setup.Barrier || m.node.Predict > 0)
}

// inBarrier reports whether a barrier waits for the member, or is about to.
func (m *member) inBarrier() bool {
	own := m.own()
	return m.head.Setup.Barrier && own != nil && own.Standing == ledger.Active && own.Seats != 0
}

// window returns how many frames the member may guess.
func (m *member) window() ledger.Index {
	if m.id == ledger.Nobody || m.head.Setup.Barrier && !m.inBarrier() {
		return 0
	}
	return ledger.Index(m.node.Predict)
}

// expect moves on the estimate that this update's frames are measured against.
func (m *member) expect(elapsed time.Duration) {
	p := &m.pace
	if period := m.head.Period(); period != p.period {
		p.period, p.maxLateness = period, span(maxLateness, period)
	}
	p.step = span(min(elapsed, time.Minute), p.period)
	p.arrival = min(p.arrival+p.step, positionOf(m.latest)+2*p.maxLateness+4*frame)
	p.lateness -= p.lateness * position(min(elapsed, latenessMemory)) / position(latenessMemory)
}

func (m *member) advanceClock() {
	p, n := &m.pace, m.node
	period, step := m.head.Period(), p.step
	if q := n.sequencer; q != nil && m.hosted() && q.epoch != 0 {
		p.arrival, p.lateness = positionOf(q.head.Index+1)-span(q.nextSeal-n.now, period), 0
	}
	step = min(step, span(freezeTime, period))
	p.credit = min(p.credit, 2*frame) + step*position(n.FastForward)/100

	target, steer := m.target()
	p.target = target
	if n.thawed && !n.Dedicated && !m.inBarrier() {
		p.caughtUp = false
	}
	lead := p.position + step - target
	p.offset, p.speed = lead, frame
	switch far := max(span(n.FarBehind, period), 4*frame); {
	case !steer:
		p.offset = 0
	case m.inBarrier() && m.own().Plays(m.head.Index+1):
		p.speed = p.barrierSpeed(lead, step)
	case -lead > far || !p.caughtUp && !m.inBarrier():
		p.position, p.offset = target-step, 0
	default:
		p.speed = m.speedFor(lead)
	}
	p.reach = positionOf(m.head.Index+m.window()+2) - 1
	if !p.stalled {
		p.reach += step
	}
	if m.inBarrier() && m.canRun() && !p.reloading {
		_, shown := m.shown()
		p.reach = min(p.reach, positionOf(shown.Index+maxBarrierLag))
	}
	p.position = min(p.position+step*p.speed/frame, max(p.reach, p.position))
}

// barrierSpeed returns the speed at which to stay level with the other players.
// Both sides of a difference steer, and ticks stretch by a few percent.
func (p *pacer) barrierSpeed(lead, step position) position {
	lead -= min(max(lead, -frame/4), frame/4)
	if lead < -3*frame {
		return min(frame-lead/12, 2*frame)
	}
	// A lead that persists is a difference between two clocks. Learning it lets
	// the lead return to nothing, so neither peer carries more of the rollbacks.
	if !p.stalled && lead < 3*frame {
		p.drift -= (lead + p.drift*3/2) * step / frame / 1200
		p.drift = min(max(p.drift, -frame/16), frame/16)
	}
	return min(max(frame+p.drift-lead/20, gentle), frame*110/100)
}

// speedFor returns the playback speed that closes a lead.
func (m *member) speedFor(lead position) position {
	horizon := max(span(600*time.Millisecond, m.head.Period()), 4*frame)
	if m.timed() {
		horizon /= 2 // being behind makes its inputs late
	}
	speed := frame - lead*frame/horizon
	if lead < m.pace.maxLateness {
		speed = max(speed, gentle)
	}
	return min(max(speed, position(m.node.Slowest)*frame/100), 2*frame)
}

// holdClock stops the clock where the frames that have arrived run out.
func (m *member) holdClock(elapsed time.Duration) {
	p, n := &m.pace, m.node
	if n.Dedicated {
		p.position, p.speed, p.offset = positionOf(m.head.Index), frame, 0
		p.credit = max(p.credit, maxServerLag*frame)
	}
	limit := positionOf(m.head.Index + m.window() + 1)
	wasStalled := p.stalled
	p.stalled = p.position >= limit
	if p.position >= limit+frame {
		p.position = limit + frame - 1
	}
	if !p.stalled {
		p.stalledFor = 0
	} else {
		p.stalledFor += elapsed
		if p.stalledFor >= waitingNotice && p.stalledFor-elapsed < waitingNotice {
			for seat := range m.awaited().All() {
				n.emit(Event{Kind: Waiting, Seat: seat})
			}
		}
	}
	if !p.joined || m.confirmed == nil || !m.confirmed.Running() || !m.head.Running() {
		return
	}
	switch {
	case wasStalled || elapsed > freezeTime:
		n.stats.Stall += elapsed
	case p.speed < noticeable:
		n.stats.Stall += elapsed * time.Duration(frame-p.speed) / time.Duration(frame)
	}
}

// notePace decides whether the member is with the present, and asks for a
// keyframe if that is a quicker way back than the log.
func (m *member) notePace() {
	p, n, period := &m.pace, m.node, m.head.Period()
	lag := position(1) << 40
	if m.canRun() {
		_, shown := m.shown()
		lag = max(p.position, min(p.target, positionOf(m.latest))) - positionOf(shown.Index+1)
		p.chasing = shown.Index < min(p.position.index(), m.head.Index+m.window())
		m.considerKeyframe(time.Duration(lag/frame) * period)
	}
	switch {
	case p.caughtUp && lag > max(span(n.FarBehind, period), 4*frame) && !n.Dedicated:
		p.caughtUp, p.worstLag = false, 0
	case !p.caughtUp && lag <= 2*frame && m.inSession && (!p.fresh || m.inBarrier()):
		p.caughtUp, p.joined, p.reloading = true, true, false
		n.emit(Event{Kind: CaughtUp, Seat: seatOf(m.head, m.id)})
	}
	if lag <= 2*frame {
		p.reloading, m.loader.wanted = false, false
	}
	if !p.caughtUp && m.head.Started && m.inSession && n.now >= p.progressAt {
		p.progressAt = n.now + 100*time.Millisecond
		n.emit(Event{Kind: Loading, Seat: seatOf(m.head, m.id), Progress: m.loadProgress(lag)})
	}
}

// loadProgress gives a download four fifths of the bar, and the fast-forward the rest.
func (m *member) loadProgress(lag position) float64 {
	p := &m.pace
	if !m.canRun() {
		if m.loader.arrived() {
			return 0.8
		}
		if kind, received, size := m.upstream.inbox.Progress(); kind == kindPayload && m.loader.head != nil && size > 0 {
			return float64(received) / float64(size) * 0.8
		}
		return 0
	}
	p.worstLag = max(p.worstLag, lag, 1)
	done := p.worstLag - max(lag, 0)
	if p.reloading {
		done += 4 * p.worstLag
		return float64(done) / float64(5*p.worstLag)
	}
	return float64(done) / float64(p.worstLag)
}

func (m *member) reportPace(s *Stats) {
	p := &m.pace
	s.Speed, s.TicksAhead = float64(p.speed)/float64(frame), float64(p.offset)/float64(frame)
	s.DelayTicks, s.BufferTicks = p.delay, p.cushion.ceil()
	if l := m.upstream; l != nil && !m.timed() {
		s.BufferTicks = int((p.cushion + span(l.rtt/2, m.head.Period()) + frame/2) / frame)
	}
	switch {
	case p.chasing && m.state != nil:
		_, shown := m.shown()
		s.Pacing, s.Speed = FastForwarding, float64(m.node.FastForward)/100
		s.TicksAhead = float64(positionOf(shown.Index)-p.position) / float64(frame)
	case p.stalled:
		s.Pacing, s.Speed = Stalled, 0
	case p.speed > frame*103/100:
		s.Pacing = SpeedingUp
	case p.speed < frame*97/100:
		s.Pacing = SlowingDown
	}
}

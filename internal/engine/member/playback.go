package member

import (
	"cmp"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// maxBarrierLag is how far a peer's entries may run ahead of its simulation
	// before it holds the others back.
	maxBarrierLag = 20
	// waitingNotice is how long a stall lasts before the game is told whom it waits for.
	waitingNotice = 250 * time.Millisecond
)

// playback steers the member's clock by what it knows of the log, its links and the other players.
type playback struct {
	node      *node.Env
	hosting   Hosting
	clock     *pacing.Clock
	log       *memberLog
	session   *session
	confirmed *confirmedState
	downloads *downloads
	mesh      *mesh
	timeline  *timeline
	simulator *simulator
	loader    *loader

	chasing    bool            // the simulation is behind the clock
	worstLag   pacing.Position // of this catch-up
	progressAt time.Duration
}

// advance moves the clock on by this update's time.
func (p *playback) advance() {
	n, clock, period := p.node, p.clock, p.log.head.Period()
	if p.session.hosted() {
		if own := p.hosting.Status(); own.State.Elected() {
			clock.SealsAt(own.Head+1, own.NextSeal-n.Now, period)
		}
	}
	c := pacing.Course{Period: period, Timed: p.session.timed(), Far: p.far(), Slowest: n.Slowest, End: p.session.lastFrame()}
	c.Target, c.Steering = p.aim(period)
	switch role := p.session.role(); {
	case role == inBarrier && p.confirmed.canRun() && !p.loader.reloading:
		_, shown := p.timeline.shown()
		c.Limit = pacing.PositionOf(shown.Index + maxBarrierLag)
	case role != inBarrier && n.Thawed && !n.Dedicated:
		clock.FallBehind()
	}
	step := clock.Advance(&c)
	p.simulator.allow(step * pacing.Position(n.FastForward) / 100)
}

// far returns the lag at which a member no longer counts as being with the present.
func (p *playback) far() pacing.Position {
	return max(pacing.Span(p.node.FarBehind, p.log.head.Period()), 4*pacing.Frame)
}

// aim returns where playback should be in each mode, and settles the input delay.
func (p *playback) aim(period time.Duration) (pacing.Position, pacing.Steering) {
	n, clock, setup := p.node, p.clock, p.log.head.Setup
	r := pacing.Route{Now: n.Now, Hosted: p.session.hosted(), Window: pacing.Position(n.Predict) * pacing.Frame, Delay: n.Delay}
	if l := p.session.upstream; l != nil {
		r.RTT, r.Jitter = pacing.Span(l.RTT, period), pacing.Span(l.Jitter, period)
	}
	switch p.session.role() {
	case inBarrier:
		others, playing := p.otherPlayers(), p.session.own().Plays(p.log.head.Index+1)
		clock.DelayForBarrier(&r, others.WorstRTT, period, setup.Assembled())
		switch {
		case others.Known && playing:
			return others.Position, pacing.WithBarrier
		case others.Known:
			return others.Position, pacing.IntoBarrier
		case playing:
			return clock.Arrival, pacing.Coast
		}
		return clock.Arrival, pacing.IntoBarrier
	case predicting:
		return clock.AimAhead(&r), pacing.WithLog
	}
	var buffer pacing.Position
	offline := n.Listener == nil && p.session.hosted()
	if wanted := cmp.Or(n.Buffer, setup.Buffer); wanted > 0 && !setup.Barrier && !n.Dedicated && !offline {
		buffer = pacing.PositionOf(p.log.head.Frames(wanted))
	}
	return clock.AimBehind(&r, buffer), pacing.WithLog
}

// otherPlayers returns where the other players of a barrier are on average, and the
// worst round trip among the links that their entries take.
func (p *playback) otherPlayers() (others pacing.Playhead) {
	if p.session.hosted() {
		if seen, ok := p.hosting.OtherPlayers(); ok {
			return seen
		}
	}
	var count pacing.Position
	add := func(l *link.Link) {
		if at, ok := l.RemotePosition(p.log.head.Period()); ok {
			others.Position += at
			count++
		}
		if p.log.head.Setup.Assembled() {
			others.WorstRTT = max(others.WorstRTT, l.RTT+2*l.Jitter)
		} else {
			others.WorstRTT = l.Remote.WorstRTT
		}
	}
	if p.session.upstream != nil {
		add(p.session.upstream)
	}
	for id, peer := range p.mesh.peers {
		if peer != nil && p.mesh.linked(ledger.MemberID(id)) && p.log.head.Members[id].Standing == ledger.Active {
			add(peer.Link)
		}
	}
	others.Position, others.Known = others.Position/max(count, 1), count > 0
	return others
}

// hold stops the clock where the frames that have arrived run out.
func (p *playback) hold() {
	n, clock := p.node, p.clock
	if n.Dedicated {
		clock.JumpTo(p.log.head.Index)
		p.simulator.allowAtLeast(protocol.MaxServerLag * pacing.Frame)
	}
	before := clock.StalledFor
	lost := clock.Hold(p.session.lastFrame(), n.Elapsed)
	if before < waitingNotice && clock.StalledFor >= waitingNotice {
		for seat := range p.awaited().All() {
			n.Emit(model.Event{Kind: model.EventWaiting, Seat: model.Seat(seat)})
		}
	}
	if clock.Sync != pacing.Joining && p.confirmed.state != nil && p.confirmed.Running() && p.log.head.Running() {
		n.Stats.Stall += lost
	}
}

// awaited returns the seats that hold up a barrier, as far as the member can tell.
func (p *playback) awaited() (seats ledger.SeatSet) {
	switch {
	case !p.clock.Stalled || !p.log.head.Setup.Barrier:
	case p.hosting.Status().State != election.Vacant:
		return p.hosting.Awaited()
	case p.log.head.Setup.Assembled():
		for id := range p.log.head.Members {
			if other := &p.log.head.Members[id]; other.Plays(p.log.head.Index+1) && p.mesh.entryOf(ledger.MemberID(id), p.log.head.Index+1) == nil {
				seats |= other.Seats
			}
		}
	case p.session.upstream != nil && p.node.Now-p.session.upstream.StampAt < protocol.SilenceLimit:
		return p.session.upstream.Awaited & p.log.head.Setup.AllSeats()
	}
	return seats
}

// note decides whether the member is with the present, and asks for a
// keyframe if that is a quicker way back than the log.
func (p *playback) note() {
	n, clock := p.node, p.clock
	lag := pacing.Position(1) << 40
	if p.confirmed.canRun() {
		_, shown := p.timeline.shown()
		lag = max(clock.Position, min(clock.Target, pacing.PositionOf(p.log.latest))) - pacing.PositionOf(shown.Index+1)
		p.chasing = shown.Index < min(clock.Position.Index(), p.session.lastFrame())
		p.loader.consider(time.Duration(lag/pacing.Frame) * p.log.head.Period())
	}
	near := lag <= 2*pacing.Frame
	knowsPresent := p.session.open() && (!clock.Fresh || p.session.role() == inBarrier)
	switch {
	case clock.CaughtUp() && !near && lag > p.far() && !n.Dedicated:
		clock.FallBehind()
		p.worstLag = 0
	case !clock.CaughtUp() && near && knowsPresent:
		clock.CatchUp()
		n.Emit(model.Event{Kind: model.EventCaughtUp, Seat: p.session.seat()})
	}
	if near {
		p.loader.caughtUp()
	}
	if !clock.CaughtUp() && p.log.head.Started && p.session.open() && n.Now >= p.progressAt {
		p.progressAt = n.Now + 100*time.Millisecond
		n.Emit(model.Event{Kind: model.EventLoading, Seat: p.session.seat(), Progress: p.loadProgress(lag)})
	}
}

// loadProgress gives a download four fifths of the bar, and the fast-forward the rest.
func (p *playback) loadProgress(lag pacing.Position) float64 {
	if !p.confirmed.canRun() {
		return p.downloads.progress() * 0.8
	}
	p.worstLag = max(p.worstLag, lag, 1)
	done := p.worstLag - max(lag, 0)
	if p.loader.reloading {
		done += 4 * p.worstLag
		return float64(done) / float64(5*p.worstLag)
	}
	return float64(done) / float64(p.worstLag)
}

func (p *playback) report(s *model.Stats) {
	clock := p.clock
	s.Speed, s.TicksAhead = float64(clock.Speed)/float64(pacing.Frame), float64(clock.Offset)/float64(pacing.Frame)
	s.DelayTicks, s.BufferTicks = clock.Delay, clock.Cushion.Ceil()
	if l := p.session.upstream; l != nil && !p.session.timed() {
		s.BufferTicks = int((clock.Cushion + pacing.Span(l.RTT/2, p.log.head.Period()) + pacing.Frame/2) / pacing.Frame)
	}
	switch {
	case p.chasing && p.confirmed.state != nil:
		_, shown := p.timeline.shown()
		s.Pacing, s.Speed = model.PacingFastForward, float64(p.node.FastForward)/100
		s.TicksAhead = float64(pacing.PositionOf(shown.Index)-clock.Position) / float64(pacing.Frame)
	case clock.Stalled:
		s.Pacing, s.Speed = model.PacingStalled, 0
	case clock.Speed > pacing.Frame*103/100:
		s.Pacing = model.PacingFaster
	case clock.Speed < pacing.Frame*97/100:
		s.Pacing = model.PacingSlower
	}
}

package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// target returns where playback should be, and settles the input delay.
func (m *member) target() (target position, steer bool) {
	p, n, period := &m.pace, m.node, m.head.Period()
	var rtt, jitter position
	if l := m.upstream; l != nil {
		rtt, jitter = span(l.rtt, period), span(l.jitter, period)
	}
	p.cushion = p.lateness + frame/4
	if m.hosted() {
		p.cushion = 0
	}
	setup, window := m.head.Setup, position(n.Predict)*frame
	switch {
	case m.inBarrier():
		mean, worst, known := m.company()
		p.worstRTT = worst
		way := span(worst, period) / 2
		if !setup.Assembled() {
			// Its own entry, too, has to go there and come back in a frame.
			way = max(way, rtt/2+jitter) + rtt/2 + jitter
		}
		if worst > 0 || rtt > 0 {
			way += frame // for one lost packet
		}
		m.settleDelay(way-window*3/4, false)
		if known {
			return mean, true
		}
		return p.arrival, !m.own().Plays(m.head.Index + 1)
	case m.timed() && !setup.Barrier:
		// An entry must reach the sequencer before its frame is sealed, even if one packet is lost.
		need := rtt + jitter + frame*5/4
		if m.hosted() {
			need = frame
		}
		m.settleDelay(need-max(window-p.cushion, 0), true)
		return p.arrival + need - position(p.delay)*frame, true
	}
	buffer := n.Buffer
	if buffer == 0 {
		buffer = setup.Buffer
	}
	if buffer > 0 && !setup.Barrier && !n.Dedicated && (n.Listener != nil || !m.hosted()) {
		p.cushion = max(p.cushion, positionOf(m.head.Frames(buffer))-rtt/2)
	}
	return p.arrival - p.cushion, true
}

// settleDelay follows a need for input delay up at once, and down slowly.
func (m *member) settleDelay(need position, binding bool) {
	p, now, chosen := &m.pace, m.node.now, m.node.Delay
	if chosen != Auto && !binding {
		p.delay = chosen
		return
	}
	if want := min(max(need.ceil(), chosen), MaxDelayTicks); want >= p.delay {
		p.delay, p.delayUntil = want, now+2*time.Second
	} else if now >= p.delayUntil {
		p.delay, p.delayUntil = (p.delay+want)/2, now+time.Second/2
	}
}

// company returns where the other players of a barrier are on average, and the
// worst round trip among the links that their entries take.
func (m *member) company() (mean position, worstRTT time.Duration, known bool) {
	if q := m.node.sequencer; q != nil && m.hosted() && q.local != nil && q.epoch != 0 {
		b := q.bearingFor(q.local)
		return b.position, b.worstRTT, b.known
	}
	var count position
	add := func(l *link) {
		if p, ok := l.remotePosition(m.head.Period()); ok {
			mean += p
			count++
		}
		if m.head.Setup.Assembled() {
			worstRTT = max(worstRTT, l.rtt+2*l.jitter)
		} else {
			worstRTT = l.remote.worstRTT
		}
	}
	if m.upstream != nil {
		add(m.upstream)
	}
	for id, p := range m.mesh.peers {
		if p != nil && m.mesh.linked(ledger.MemberID(id)) && m.head.Members[id].Standing == ledger.Active {
			add(p.link)
		}
	}
	return mean / max(count, 1), worstRTT, count > 0
}

func (m *member) bearing() bearing {
	if !m.inBarrier() {
		return bearing{}
	}
	p := &m.pace
	b := bearing{known: true, position: p.position, stalled: p.stalled}
	if m.head.Setup.Assembled() && !m.node.CustomGuess {
		b.spare = m.node.Predict >= span(p.worstRTT/2, p.period).ceil()+4
	}
	return b
}

package engine

import "github.com/lockstep/lockstep/internal/engine/ledger"

// A gap lies between a member's state and its log, after it was away for longer than
// the sequencer's ring reaches. The log before the gap is kept, so that with the
// missing frames the member can go on from its own state.
type gap struct {
	head *ledger.Ledger // where that log ended, or nil if there is no gap
	log  frameLog
}

// from returns the frame after which the gap begins, or 0.
func (g *gap) from() ledger.Index {
	if g.head == nil {
		return 0
	}
	return g.log.last
}

// check keeps what a sequencer's log continues, if that includes the confirmed frame.
func (g *gap) check(confirmed, theirs *ledger.Ledger) {
	if g.head == nil {
		return
	}
	if keep := ledger.Common(g.head, theirs); keep >= confirmed.Index {
		g.log.dropAfter(keep)
	} else {
		*g = gap{}
	}
}

// bridge makes the log reach back to the state after l: it puts earlier, which may be
// empty, and the past in front of it. It reports whether they all join up.
func (m *member) bridge(l *ledger.Ledger, earlier frameLog, frames []past) bool {
	setup := m.node.setup
	for _, p := range frames {
		if !earlier.has(m.log.first) && !earlier.extend(setup, p, m.log.first) {
			return false
		}
	}
	if !earlier.has(l.Index) || earlier.last < m.log.first {
		return false
	}
	earlier.dropAfter(m.log.last)
	earlier.copyFrom(&m.log, earlier.last+1, m.log.last)
	tick := m.head.Tick
	for i := earlier.last; earlier.has(i); i-- {
		slot := earlier.at(i)
		slot.tick = tick
		tick -= min(tick, flag(slot.stepped))
	}
	m.log = earlier
	return true
}

// closeGap goes on from the member's own state, and reports whether it could.
func (m *member) closeGap(frames []past) bool {
	g := m.gap
	m.gap = gap{}
	if g.head == nil || !m.bridge(m.confirmed, g.log, frames) {
		return false
	}
	m.stale, m.timeline.dirty = false, true
	return true
}

package engine

import "github.com/lockstep/lockstep/internal/engine/ledger"

// anchorTicks is about how often a member copies its state, to re-run the log from.
const anchorTicks = 128

// An anchor is a state from which the log can be run again.
type anchor struct {
	snapshot
	first  bool // it is the game's first state, which is made again and not copied
	agreed bool
	window [digestWindow]uint64
}

// anchors are a member's last agreed state, and the one that is to follow it. The
// newer takes over only when a third is due, which leaves time for a late objection.
// Under a simulating server, and offline, none is kept.
type anchors struct {
	member       *member
	older, newer anchor
}

func (a *anchors) wanted() bool {
	n := a.member.node
	return n.setup.Topology != ledger.Server && (!n.Host || n.Listener != nil)
}

// reset makes the confirmed state the only anchor.
func (a *anchors) reset(first bool) {
	a.newer.valid, a.newer.agreed = false, false
	if a.wanted() {
		a.take(&a.older, first)
		a.older.agreed = true
	}
	if m := a.member; a.wanted() && first && a.newer.state == nil {
		// Copying a large state into fresh pages would show as a hitch, so that is done before the start.
		for _, s := range [...]*snapshot{&a.older.snapshot, &a.newer.snapshot} {
			s.state, s.ledger = m.node.Machine.Blank(), m.confirmed.Clone()
			m.node.Machine.Copy(s.state, m.state)
		}
	}
}

func (a *anchors) take(to *anchor, first bool) {
	m := a.member
	to.first, to.agreed = first, false
	if first {
		to.ledger, to.valid = m.confirmed.Clone(), true
		return
	}
	m.save(&to.snapshot)
	m.history.appendWindow(to.window[:0], m.confirmed.Index)
}

// milestone reports whether a turn is one of those that every member takes an anchor on.
func milestone(setup *ledger.Setup, turn *ledger.Turn) bool {
	every := uint32(setup.HashEvery)
	return turn.Stepped && turn.Tick%((anchorTicks+every-1)/every*every) == 0
}

// follow takes the next anchor if the confirmed state, just hashed, is due to be one.
func (a *anchors) follow(turn *ledger.Turn) {
	m, l := a.member, a.member.confirmed
	// Frames go on while ticks do not, and the log since the anchor must not pile up.
	idle := !turn.Stepped && l.Index%(4*anchorTicks) == 0
	switch {
	case !idle && !milestone(l.Setup, turn), !a.wanted(), a.newer.valid && !a.newer.agreed, m.rerun.running():
		return
	case !l.Started:
		a.reset(true)
		return
	case idle && m.node.Machine.Rehash(m.state) != m.history.hash:
		return
	case a.newer.valid:
		a.older, a.newer = a.newer, a.older
	}
	a.take(&a.newer, false)
}

// confirm notes that the member's hashes up to frame i are the agreed ones.
func (a *anchors) confirm(i ledger.Index) {
	if a.newer.valid && a.newer.ledger.Index <= i {
		a.newer.agreed = true
	}
}

// latest returns the last agreed state, or nil.
func (a *anchors) latest() *anchor {
	switch {
	case a.newer.valid && a.newer.agreed:
		return &a.newer
	case a.older.valid:
		return &a.older
	}
	return nil
}

// floor returns the earliest frame that the log must keep. It gives an anchor up
// if the log since it has outgrown its limits.
func (a *anchors) floor(keep ledger.Index) ledger.Index {
	m := a.member
	if a.older.valid && (m.confirmed.Index-a.older.ledger.Index > maxPastFrames || m.log.blockBytes > m.node.MaxLogBytes/2) && !m.rerun.running() {
		a.older.valid = false
	}
	if !a.older.valid && a.newer.valid && a.newer.agreed {
		a.older, a.newer = a.newer, a.older
		a.newer.agreed = false
	}
	if !a.older.valid && a.newer.valid && (m.log.count > maxPastFrames || m.log.blockBytes > m.node.MaxLogBytes/2) {
		a.newer.valid = false
	}
	if a.older.valid {
		return min(keep, a.older.ledger.Index)
	}
	if a.newer.valid {
		return min(keep, a.newer.ledger.Index)
	}
	return keep
}

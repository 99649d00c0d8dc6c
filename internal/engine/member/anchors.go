package member

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// An anchor is a state from which the log can be run again.
type anchor struct {
	snapshot
	first  bool // it is the game's first state, which is made again and not copied
	agreed bool
	window [protocol.DigestWindow]uint64
}

// anchors are a member's last agreed state, and the one that is to follow it. The
// newer takes over only when a third is due, which leaves time for a late objection.
// Under a simulating server, and offline, none is kept.
type anchors struct {
	node      *node.Env
	log       *memberLog
	confirmed *confirmedState

	older, newer anchor
}

func (a *anchors) wanted() bool {
	n := a.node
	return n.Match.Topology != ledger.Server && (!n.Host || n.Listener != nil)
}

func (a *anchors) take(to *anchor, first bool) {
	to.first, to.agreed = first, false
	if first {
		to.ledger, to.valid = a.confirmed.Clone(), true
		return
	}
	a.confirmed.save(&to.snapshot)
	a.confirmed.hashes.AppendWindow(to.window[:0], a.confirmed.Index)
}

// reset makes the confirmed state the only anchor.
func (a *anchors) reset(first bool) {
	a.newer.valid, a.newer.agreed = false, false
	if a.wanted() {
		a.take(&a.older, first)
		a.older.agreed = true
	}
	if a.wanted() && first && a.newer.state == nil {
		// Copying a large state into fresh pages would show as a hitch, so that is done before the start.
		for _, s := range [...]*snapshot{&a.older.snapshot, &a.newer.snapshot} {
			s.state, s.ledger = a.node.Machine.Blank(), a.confirmed.Clone()
			a.node.Machine.Copy(s.state, a.confirmed.state)
		}
	}
}

// follow takes the next anchor if the confirmed state, just hashed, is due to be one.
func (a *anchors) follow(turn *ledger.Turn, rerunning bool) {
	l := a.confirmed.Ledger
	// Frames go on while ticks do not, and the log since the anchor must not pile up.
	idle := !turn.Stepped && l.Index%(4*protocol.AnchorTicks) == 0
	switch {
	case !idle && !protocol.IsMilestone(l.Setup, turn), !a.wanted(), a.newer.valid && !a.newer.agreed, rerunning:
		return
	case !l.Started:
		a.reset(true)
		return
	case idle && a.node.Machine.Hash(a.confirmed.state) != a.confirmed.hashes.Hash:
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

// dropFrom gives up the newer anchor if it is of frame i or later, which a re-run has found wrong.
func (a *anchors) dropFrom(i ledger.Index) { a.newer.valid = a.newer.valid && a.newer.ledger.Index < i }

// floor returns the earliest frame that the log must keep. It gives an anchor up
// if the log since it has outgrown its limits.
func (a *anchors) floor(keep ledger.Index, rerunning bool) ledger.Index {
	tooLarge := a.log.BlockBytes > a.node.MaxLogBytes/2
	if a.older.valid && (a.confirmed.Index-a.older.ledger.Index > protocol.MaxPastFrames || tooLarge) && !rerunning {
		a.older.valid = false
	}
	if !a.older.valid && a.newer.valid && a.newer.agreed {
		a.older, a.newer = a.newer, a.older
		a.newer.agreed = false
	}
	if !a.older.valid && a.newer.valid && (a.log.Count > protocol.MaxPastFrames || tooLarge) {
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

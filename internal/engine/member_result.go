package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A result is a member's side of the end of the match. Each member finds the end in
// its own confirmed state, and tells the sequencer, which ends the log when enough have.
type result struct {
	member *member
	told   mark // in this session, of the present state
	final  bool
}

// early reports whether the confirmed state has ended before the log.
func (r *result) early() bool {
	m := r.member
	return m.confirmed.Ended && (!m.head.Ended || m.confirmed.EndIndex < m.head.EndIndex)
}

// sure returns the latest frame whose outcomes can be given out. An end that only this
// member has seen may come from a wrong state, and so may all that follows it.
func (r *result) sure() ledger.Index {
	m := r.member
	if m.state != nil && !r.final && r.early() {
		return min(m.durable, m.confirmed.EndIndex-1)
	}
	return m.durable
}

// tell sends the sequencer the member's last hash, once there is one.
func (r *result) tell() {
	m := r.member
	if !m.inSession || !m.canRun() || !m.confirmed.Ended || r.told.Index != 0 {
		return
	}
	r.told = mark{m.confirmed.EndIndex, m.confirmed.Tick, m.history.hash}
	m.upstream.send(message(kindResult, r.told))
}

// held reports whether the member has run the last tick, in a durable frame, and its
// state has been checked that far, against the agreed one or by a re-run.
func (r *result) held() bool {
	m := r.member
	return m.state != nil && m.confirmed.Ended && m.durable >= m.confirmed.EndIndex && !m.history.condemned &&
		m.history.checked >= m.confirmed.EndIndex
}

// standsAlone reports whether a member that has had no sequencer for a while can take
// its result as final. If nobody has agreed with it, it runs the log again first.
func (r *result) standsAlone(silence time.Duration) bool {
	m := r.member
	if m.canRun() && m.confirmed.Ended && m.history.checked < m.confirmed.EndIndex && m.anchors.older.valid {
		m.rerun.start(rerunOrder{Explain: true})
	}
	return silence > scoutTimeout && !m.rerun.running() && r.held()
}

// finalize declares the last state final, if the member has it.
func (r *result) finalize() {
	m := r.member
	if r.final || m.state == nil || !m.confirmed.Ended {
		return
	}
	r.final, m.durable = true, max(m.durable, m.confirmed.EndIndex)
	m.reportOutcomes()
	m.abandonCommands()
	m.tendRecorder()
	m.node.emit(Event{Kind: Ended, Seat: ledger.NoSeat})
}

package member

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A result is a member's side of the end of the match. Each member finds the end in
// its own confirmed state, and tells the sequencer, which ends the log when enough have.
type result struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	anchors   *anchors
	checker   *checker
	outbox    *outbox
	rerun     *rerun
	recorder  *recorder

	told  protocol.Mark // in this session, of the present state
	final bool
}

// sure returns the latest frame whose outcomes can be given out. An end that only this
// member has seen may come from a wrong state, and so may all that follows it.
func (r *result) sure() ledger.Index {
	if r.confirmed.state != nil && !r.final && r.confirmed.endedBefore(r.log.head) {
		return min(r.log.durable, r.confirmed.EndIndex-1)
	}
	return r.log.durable
}

// tell sends the sequencer the member's last hash, once there is one.
func (r *result) tell() {
	if !r.session.open() || !r.confirmed.canRun() || !r.confirmed.Ended || r.told.Index != 0 {
		return
	}
	r.told = protocol.Mark{Index: r.confirmed.EndIndex, Tick: r.confirmed.Tick, Hash: r.confirmed.hashes.Hash}
	value, _ := r.node.Machine.Result(r.confirmed.state, r.confirmed.Tick) // the game hears of a failure when it asks
	r.session.upstream.Send(protocol.Marshal(protocol.KindResult, protocol.Result{Mark: r.told, Value: value}))
}

// tellAgain has the result sent again, after the session or the state has been replaced.
func (r *result) tellAgain() { r.told = protocol.Mark{} }

// publish gives the game and the recorder all that is sure.
func (r *result) publish() {
	sure := r.sure()
	r.outbox.reportOutcomes(sure)
	r.recorder.tend(sure)
}

// held reports whether the member has run the last tick, in a durable frame, and its
// state has been checked that far, against the agreed one or by a re-run.
func (r *result) held() bool {
	if r.confirmed.state == nil || !r.confirmed.Ended {
		return false
	}
	end := r.confirmed.EndIndex
	return r.log.durable >= end && r.checker.checked >= end && !r.checker.condemned
}

// standsAlone reports whether a member that has had no sequencer for a while can take
// its result as final. If nobody has agreed with it, it runs the log again first.
func (r *result) standsAlone(silence time.Duration) bool {
	if r.confirmed.canRun() && r.confirmed.Ended && r.checker.checked < r.confirmed.EndIndex && r.anchors.older.valid {
		r.rerun.start(protocol.RerunOrder{Explain: true})
	}
	// The outcome of a booked match has to reach its backend, by way of whichever relay takes over.
	return silence > protocol.CallTimeout && r.node.Match.Booking == nil && !r.rerun.running() && r.held()
}

// finalize declares the last state final, if the member has it.
func (r *result) finalize() {
	if r.final || r.confirmed.state == nil || !r.confirmed.Ended {
		return
	}
	r.final = true
	r.log.noteDurable(r.confirmed.EndIndex)
	r.outbox.reportOutcomes(r.sure())
	r.outbox.abandon()
	r.recorder.tend(r.sure())
	r.node.Emit(model.Event{Kind: model.EventEnded, Seat: model.NoSeat})
}

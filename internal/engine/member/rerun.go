package member

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// One update runs at least minRerunSteps, so that a re-run gains on live play, and
// at most maxRerunSteps.
const minRerunSteps, maxRerunSteps = 2, 256

// A rerun runs the log again from the member's last agreed state, beside live play
// and in a state of its own. The log is the truth, so if the two differ, the live
// state was wrong, and this one replaces it.
type rerun struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	snapshots *snapshots
	anchors   *anchors
	checker   *checker
	evidence  *evidence
	outbox    *outbox

	rerunProgress
}

// rerunProgress is zero unless a re-run is under way.
type rerunProgress struct {
	protocol.RerunOrder
	report protocol.RerunReport
	state  node.State
	ledger *ledger.Ledger
	turn   ledger.Turn
	hash   uint64
	fields []uint64
	// suspicion waits for a frame of which the live state is still held.
	suspicion *suspicion
	badFields []uint64
}

func (r *rerun) running() bool { return r.state != nil }

func (r *rerun) cancel() { r.rerunProgress = rerunProgress{} }

func (r *rerun) start(order protocol.RerunOrder) {
	from := &r.anchors.older
	if r.running() {
		return
	}
	if !r.confirmed.canRun() || !from.valid {
		r.answer(protocol.RerunReport{})
		return
	}
	machine := r.node.Machine
	state := machine.Blank()
	if from.first {
		var err error
		state, err = machine.New()
		if err != nil {
			r.node.Fail(err)
			return
		}
	} else {
		machine.Copy(state, from.state)
	}
	r.rerunProgress = rerunProgress{RerunOrder: order, state: state, ledger: from.ledger.Clone()}
	r.hash, r.fields = machine.HashFields(state, nil)
	if !from.first {
		r.hash = from.hash
	}
}

func (r *rerun) answer(report protocol.RerunReport) {
	r.session.send(protocol.Marshal(protocol.KindReran, report))
}

// advance does this update's share of the work, and reports whether it has caught up with live play.
func (r *rerun) advance() (level bool, err error) {
	n := r.node
	if r.running() && !r.confirmed.canRun() {
		r.cancel()
	}
	if !r.running() {
		return false, nil
	}
	r.snapshots.freeze()
	for steps := 0; r.ledger.Index < r.confirmed.Index; steps++ {
		if steps >= maxRerunSteps || steps >= minRerunSteps && n.OutOfTime() {
			n.Busy = true
			return false, nil
		}
		if err := r.step(); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (r *rerun) step() error {
	l, turn := r.ledger, &r.turn
	slot := r.log.At(l.Index + 1)
	l.Apply(&slot.Frame, turn)
	if turn.Stepped {
		if err := r.node.Machine.Rerun(r.state, turn); err != nil {
			return err
		}
		l.Stepped(turn)
	}
	if turn.Hashed {
		r.hash, r.fields = r.node.Machine.HashFields(r.state, r.fields[:0])
	}
	if r.report.Bad == 0 && r.hash != slot.Hash {
		r.noteMismatch()
	}
	if r.report.Bad != 0 {
		slot.Hash = r.hash
		r.confirmed.hashes.Correct(l.Index, r.hash, l.Tick, turn.Hashed, r.fields)
		r.outbox.settle(l.Index, turn.Outcomes)
		r.explain()
	}
	return nil
}

func (r *rerun) noteMismatch() {
	l := r.ledger
	r.report.Bad, r.report.Tick, r.badFields = l.Index, l.Tick, slices.Clone(r.fields)
	if !l.Ended {
		// The wrong state may have ended too soon. The re-run brings back those that stand.
		r.outbox.forgetEndRefusals()
	}
	v := protocol.Verdict{Seat: int8(r.session.seat()), Index: l.Index, Tick: l.Tick, Own: true}
	if !r.Known {
		r.evidence.announceVerdict(v)
	}
	if r.Explain {
		r.suspicion = r.evidence.suspect(v)
	}
}

// explain compares the two states on the first frame for which both are at hand.
func (r *rerun) explain() {
	s, i := r.suspicion, r.ledger.Index
	if s == nil || s.comparing || i != r.confirmed.Index && !r.snapshots.holds(i) {
		return
	}
	r.evidence.adopt(s, !r.Known)
	r.evidence.compare(r.state, r.ledger, r.badFields, r.node.Build)
}

// conclude compares a re-run that has caught up with the live state. It reports whether
// that was wrong, in which case the caller replaces it before it calls finish.
func (r *rerun) conclude() (wrong bool) {
	machine := r.node.Machine
	differs := machine.Hash(r.state) != machine.Hash(r.confirmed.state) || r.ledger.EndIndex != r.confirmed.EndIndex
	if differs && r.report.Bad == 0 {
		r.noteMismatch() // since the last hash
		r.explain()
	}
	if r.report.Bad == 0 {
		return false
	}
	r.confirmed.hashes.SetLatest(r.hash, r.fields)
	r.anchors.dropFrom(r.report.Bad)
	return true
}

// finish tells the game and the sequencer what was found.
func (r *rerun) finish() {
	if r.report.Bad != 0 && !r.Known && r.suspicion == nil {
		r.node.Emit(model.Event{Kind: model.EventRepaired, Seat: r.session.seat()})
	}
	r.report.To = r.ledger.Index
	r.checker.setChecked(r.ledger.Index)
	r.answer(r.report)
	r.cancel()
}

package engine

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// One update runs at least minRerunSteps, so that a re-run gains on live play, and
// at most maxRerunSteps.
const minRerunSteps, maxRerunSteps = 2, 256

// A rerun runs the log again from the member's last agreed state, beside live play
// and in a state of its own. The log is the truth, so if the two differ, the live
// state was wrong, and this one replaces it.
type rerun struct {
	member *member
	rerunOrder
	report rerunReport

	state  State // nil unless it is running
	ledger *ledger.Ledger
	turn   ledger.Turn
	hash   uint64
	fields []uint64

	// suspicion waits for a frame of which the live state is still held.
	suspicion *suspicion
	badFields []uint64
}

func (r *rerun) running() bool { return r.state != nil }

func (r *rerun) cancel() { *r = rerun{member: r.member} }

func (r *rerun) start(order rerunOrder) {
	m, from := r.member, &r.member.anchors.older
	if r.running() {
		return
	}
	if !m.canRun() || !from.valid {
		r.answer(rerunReport{})
		return
	}
	machine := m.node.Machine
	state := machine.Blank()
	if from.first {
		var err error
		state, err = machine.New()
		if err != nil {
			m.node.fail(err)
			return
		}
	} else {
		machine.Copy(state, from.state)
	}
	*r = rerun{member: m, rerunOrder: order, state: state, ledger: from.ledger.Clone()}
	r.hash, r.fields = machine.Hash(state, nil)
	if !from.first {
		r.hash = from.hash
	}
}

func (r *rerun) answer(report rerunReport) {
	if m := r.member; m.inSession {
		m.upstream.send(message(kindReran, report))
	}
}

// advance does this update's share of the work.
func (r *rerun) advance() error {
	m, n := r.member, r.member.node
	if r.running() && !m.canRun() {
		r.cancel()
	}
	if !r.running() {
		return nil
	}
	m.history.frozenUntil = n.now + freezeFor
	for steps := 0; r.ledger.Index < m.confirmed.Index; steps++ {
		if steps >= maxRerunSteps || steps >= minRerunSteps && n.OutOfTime() {
			n.busy = true
			return nil
		}
		if err := r.step(); err != nil {
			return err
		}
	}
	r.finish()
	return nil
}

func (r *rerun) step() error {
	m, l, turn := r.member, r.ledger, &r.turn
	slot := m.log.at(l.Index + 1)
	l.Apply(&slot.Frame, turn)
	if turn.Stepped {
		if err := m.node.Machine.Rerun(r.state, turn); err != nil {
			return err
		}
		l.Stepped(turn)
	}
	if turn.Hashed {
		r.hash, r.fields = m.node.Machine.Hash(r.state, r.fields[:0])
	}
	if r.report.Bad == 0 && r.hash != slot.hash {
		r.noteMismatch()
	}
	if r.report.Bad != 0 {
		slot.hash = r.hash
		m.history.correct(l.Index, r.hash, l.Tick, turn.Hashed, r.fields)
		m.settle(l.Index, turn.Outcomes)
		r.explain()
	}
	return nil
}

func (r *rerun) noteMismatch() {
	m, l := r.member, r.ledger
	r.report.Bad, r.report.Tick, r.badFields = l.Index, l.Tick, slices.Clone(r.fields)
	if !l.Ended {
		// The wrong state may have ended too soon. The re-run brings back those that stand.
		m.history.refusals = slices.DeleteFunc(m.history.refusals, func(o ledger.Outcome) bool { return o.Refusal == ledger.MatchEnded })
	}
	v := verdict{Seat: int8(seatOf(m.head, m.id)), Index: l.Index, Tick: l.Tick, Own: true}
	if !r.Known {
		m.announceVerdict(v)
	}
	if r.Explain {
		r.suspicion = m.suspect(v)
	}
}

// explain compares the two states on the first frame for which both are at hand.
func (r *rerun) explain() {
	m, s, i := r.member, r.suspicion, r.ledger.Index
	if s == nil || s.comparing || i != m.confirmed.Index && !m.history.holds(i) {
		return
	}
	m.suspicion, s.mended = s, !r.Known
	m.compare(r.state, r.ledger, r.badFields, m.node.Build)
}

func (r *rerun) finish() {
	m, n := r.member, r.member.node
	wrong := n.Machine.Rehash(r.state) != n.Machine.Rehash(m.state) || r.ledger.EndIndex != m.confirmed.EndIndex
	if wrong && r.report.Bad == 0 {
		r.noteMismatch() // since the last hash
		r.explain()
	}
	if r.report.Bad != 0 {
		m.history.hash, m.history.latest = r.hash, append(m.history.latest[:0], r.fields...)
		m.anchors.newer.valid = m.anchors.newer.valid && m.anchors.newer.ledger.Index < r.report.Bad
		m.mend(r.state, r.ledger)
		if !r.Known && r.suspicion == nil {
			n.emit(Event{Kind: Repaired, Seat: seatOf(m.head, m.id)})
		}
	}
	r.report.To, m.history.checked = r.ledger.Index, r.ledger.Index
	r.answer(r.report)
	r.cancel()
}

package election

import (
	"math/bits"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A Quorum is the voters whom the sequencer answers to.
//
// A sequencer needs half of them and a candidate more than half, so any two
// such groups share a voter. With those sizes, groups from before and after a
// change of voters might not, so until a change is durable both sets must agree.
type Quorum struct {
	before, after uint64
	changedAt     ledger.Index

	// forgetful voters have restarted. The promises of their old process are
	// unknown, so they do not count until they have been removed and added again.
	forgetful uint64

	// Renewal has the members whom only a new epoch can set aside.
	Renewal uint64
}

// QuorumOf returns the quorum of a sequencer that continues a log which leads to head.
func QuorumOf(head *ledger.Ledger) Quorum {
	voters := head.Voters()
	return Quorum{before: head.Former, after: voters, forgetful: head.Former &^ voters}
}

func half(agreeing, voters uint64) bool {
	return 2*bits.OnesCount64(agreeing&voters) >= bits.OnesCount64(voters)
}

// Majority reports whether more than half of the voters agree.
func Majority(agreeing, voters uint64) bool {
	return 2*bits.OnesCount64(agreeing&voters) > bits.OnesCount64(voters)
}

// Met reports whether half of the voters agree, both before and after any change that is on its way.
func (q *Quorum) Met(agreeing uint64) bool {
	return half(agreeing, q.before) && half(agreeing, q.after)
}

// Settled reports whether the last change of voters is durable.
func (q *Quorum) Settled() bool { return q.changedAt == 0 }

// Counted returns the voters whose word counts. leased, if set, reports whether no other relay can have the match.
func (q *Quorum) Counted(leased func() bool) uint64 {
	all := q.before | q.after
	if q.forgetful != 0 && !q.Met(^q.forgetful) && leased != nil && leased() {
		// Too many have restarted for the rest to be a quorum. While the lease
		// holds, their old processes cannot have promised a rival anything.
		return all
	}
	return all &^ q.forgetful
}

// NoteRestarts stops counting the voters whose seats a new process has taken.
func (q *Quorum) NoteRestarts(r *ledger.Roster) {
	for id := range r.Members {
		if m := &r.Members[id]; m.Voter != 0 && !m.Votes() {
			q.forgetful |= 1 << id
		}
	}
}

// NeedRenewal asks for a renewal that sets a member aside.
func (q *Quorum) NeedRenewal(id ledger.MemberID) { q.Renewal |= 1 << id }

// Even reports whether the number of voters is even, so that one fewer makes a majority smaller.
func (q *Quorum) Even() bool { return bits.OnesCount64(q.after)%2 == 0 }

// Change begins the next change of voters, if one is due, and returns its control for frame i. A
// member that is present is added, and a voter that has left, restarted or is dispensable is taken off.
func (q *Quorum) Change(r *ledger.Roster, i ledger.Index, present, dispensable func(ledger.MemberID) bool) (control ledger.Control, ok bool) {
	if !q.Settled() {
		return control, false
	}
	for k := range r.Members {
		id, m := ledger.MemberID(k), &r.Members[k]
		fit := m.In() && (id == r.Host || present(id))
		goes := m.Voter != 0 && (!m.Votes() || !m.In() || dispensable(id))
		hostGoesFirst := q.after == 0 && id != r.Host && r.Host != ledger.Nobody
		switch {
		case goes && q.after != 1<<id:
			q.after &^= 1 << id
		case goes && fit:
			// The last voter of a relay's match gives way only to its own new process.
			q.before, q.forgetful = 0, 0
			control.Value = 1
		case m.Voter == 0 && fit && !hostGoesFirst:
			q.after |= 1 << id
			control.Value = 1
		default:
			continue
		}
		control.Kind, control.Member, q.changedAt = ledger.SetVoter, id, i
		return control, true
	}
	return control, false
}

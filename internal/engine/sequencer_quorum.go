package engine

import (
	"math/bits"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A quorum is the voters whom the sequencer answers to.
//
// A sequencer needs half of them and a candidate more than half, so any two
// such groups share a voter. With those sizes, groups from before and after a
// change of voters might not, so until a change is durable both sets must agree.
type quorum struct {
	before, after uint64
	changedAt     ledger.Index

	// forgetful voters have restarted. The promises of their old process are
	// unknown, so they do not count until they have been removed and added again.
	forgetful uint64

	// renewal has the members whom only a new epoch can set aside.
	renewal uint64
}

func half(agreeing, voters uint64) bool {
	return 2*bits.OnesCount64(agreeing&voters) >= bits.OnesCount64(voters)
}

func majority(agreeing, voters uint64) bool {
	return 2*bits.OnesCount64(agreeing&voters) > bits.OnesCount64(voters)
}

func (q *quorum) met(agreeing uint64) bool {
	return half(agreeing, q.before) && half(agreeing, q.after)
}

func (q *quorum) settled() bool { return q.changedAt == 0 }

// replaceable reports whether another sequencer could take this match over.
func (s *sequencer) replaceable() bool {
	return s.node.Clustered || s.head.Setup.PlayerHosted() && s.node.Listener != nil
}

// voters returns those for whom agrees holds. One that has said goodbye will
// never vote for another sequencer, so it agrees with everything. So does one
// that has given up.
func (s *sequencer) voters(agrees func(ledger.MemberID) bool) (set uint64) {
	forgetful := s.quorum.forgetful
	if n := s.node; forgetful != 0 && !s.quorum.met(^forgetful) && n.Leased != nil && n.Leased() {
		// Too many have restarted for the rest to be a quorum. While the lease
		// holds, their old processes cannot have promised a rival anything.
		forgetful = 0
	}
	for id := range each(s.quorum.before | s.quorum.after) {
		gone := s.watches[id].goodbye != "" || s.gaveUp(id)
		if forgetful>>id&1 == 0 && (gone || id == s.head.Host || agrees(id)) {
			set |= 1 << id
		}
	}
	return set
}

// gaveUp reports whether a relay can be sure that a removed voter has stopped
// looking for a sequencer: it has had none for the rejoin window, as no rival can
// have served it. One that was only kicked may not know, and may still vote.
func (s *sequencer) gaveUp(id ledger.MemberID) bool {
	n := s.node
	return n.Leased != nil && !s.head.Members[id].In() && (n.now-s.watches[id].heard > s.head.Setup.RejoinWindow || !s.head.Started) && n.Leased()
}

func (s *sequencer) advanceDurable() {
	q := &s.quorum
	// As in Raft, frames of earlier epochs become durable only with one of this epoch.
	for i := max(s.durable+1, s.epochStart); i <= s.head.Index; i++ {
		holds := func(id ledger.MemberID) bool {
			c := s.byMember[id]
			return c != nil && c.stage == resumed && !c.loading && c.acked >= i
		}
		if !q.met(s.voters(holds)) {
			break
		}
		s.durable = i
	}
	if q.changedAt != 0 && s.durable >= q.changedAt {
		q.before, q.changedAt = q.after, 0
		q.forgetful &= q.after
	}
	if q.renewal != 0 && !s.suspended && s.election == nil {
		s.renew(q.renewal)
	}
}

// dispensable reports whether an absent voter should be taken off. From an even
// number that makes a majority smaller, so it is done at once. From an odd one it
// only loses a voter who may be back soon. A relay that hears no quorum leaves the
// voters alone: it is probably the one cut off, and its successor may need them all.
func (s *sequencer) dispensable(id ledger.MemberID) bool {
	patience := silenceLimit
	if bits.OnesCount64(s.quorum.after)%2 == 1 {
		patience = linkTimeout
	}
	return id != s.head.Host && s.head.Members[id].Standing == ledger.Waiting && s.node.now-s.watches[id].heard > patience &&
		s.quorum.met(s.voters(s.hears))
}

// planVoter returns the next change of voters, for frame i.
func (s *sequencer) planVoter(i ledger.Index) (control ledger.Control, ok bool) {
	q := &s.quorum
	if !s.replaceable() || !q.settled() {
		return control, false
	}
	for k := range s.head.Members {
		id, m := ledger.MemberID(k), &s.head.Members[k]
		c := s.byMember[id]
		fit := m.In() && (id == s.head.Host || s.hears(id) && c != nil && c.stage == resumed)
		switch {
		case m.Voter != 0 && (!m.Votes() || !m.In() || s.dispensable(id)):
			if q.after == 1<<id {
				// The last voter of a relay's match gives way only to its own new process.
				if !fit {
					continue
				}
				q.before, q.after, q.forgetful = 0, 1<<id, 0
				control.Value = 1
			} else {
				q.after &^= 1 << id
			}
		case m.Voter == 0 && fit && (q.after != 0 || id == s.head.Host || s.head.Host == ledger.Nobody):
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

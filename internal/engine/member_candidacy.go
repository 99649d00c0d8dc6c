package engine

import (
	"errors"
	"math/bits"
)

// considerStanding makes this node a candidate once it knows that more than
// half of the voters have no sequencer, so that a lone peer disturbs nobody.
func (s *search) considerStanding() {
	m, n := s.member, s.member.node
	if n.sequencer != nil || n.Listener == nil || !n.setup.PlayerHosted() || !m.canRun() || !m.own().In() || m.own().Voter != m.incarnation {
		return
	}
	lost, promised := n.lostVoters(m.head)
	if !majority(lost|1<<m.id, m.head.Voters()) {
		s.majorityAt = never
		return
	}
	if s.majorityAt == never {
		s.majorityAt = n.now
	}
	wait := candidacySettle
	for rest := lost & (1<<m.id - 1); rest != 0; rest &= rest - 1 {
		if m.head.Members[bits.TrailingZeros64(rest)].Address != "" {
			wait += candidacyStagger
		}
	}
	if n.now-s.majorityAt >= wait {
		s.stand(max(promised, m.promised) + 1)
	}
}

func (s *search) stand(epoch uint32) *sequencer {
	s.majorityAt = never
	q := s.member.node.host()
	q.inherit(s.member)
	q.stand(epoch, false)
	return q
}

// handover acts on a host's goodbye, which for its successor carries its vote.
func (s *search) handover(h handover) {
	m, n := s.member, s.member.node
	host := m.head.Member(m.host)
	s.lost(errors.New("the host left"))
	if h.Successor != m.id || host == nil || n.sequencer != nil || n.Listener == nil || h.Vote.Epoch <= m.promised {
		return
	}
	q := s.stand(h.Vote.Epoch)
	q.watches[m.host].goodbye = "left: quit"
	q.readVote(host.SeatKey, host.Incarnation, h.Vote)
}

package member

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// canHost reports whether the member could give a sequencer of its own a log and a state.
func (s *search) canHost() bool {
	return s.node.Match.PlayerHosted() && s.confirmed.canRun() && s.session.own().In()
}

// considerStanding makes the node a candidate when its turn has come.
func (s *search) considerStanding() {
	n := s.node
	eligible := n.Listener != nil && s.canHost() && s.session.own().Voter == s.session.incarnation
	if !eligible || s.hosting.Status().State != election.Vacant {
		return
	}
	lost, promised := s.hosting.LostVoters(s.log.head)
	if s.candidacy.Due(s.log.head.Roster, s.session.id, lost, n.Now) {
		s.stand(node.Bid{Epoch: max(promised, s.session.promise.Epoch) + 1})
	}
}

func (s *search) stand(b node.Bid) {
	s.candidacy = election.Candidacy{}
	b.Head, b.Log, b.Durable = s.log.head, &s.log.Log, s.log.durable
	s.call(s.hosting.Stand(b), localAddress)
}

// handover acts on a host's goodbye, which for its successor carries its vote.
func (s *search) handover(h protocol.Handover) {
	s.lost(errors.New("the host left"))
	chosen := h.Successor == s.session.id && s.log.head.Member(s.session.host) != nil && h.Vote.Epoch > s.session.promise.Epoch
	if chosen && s.node.Listener != nil && s.hosting.Status().State == election.Vacant {
		s.stand(node.Bid{Epoch: h.Vote.Epoch, Vote: &h.Vote, Leaver: s.session.host})
	}
}

// expire ends a search that has outlasted the rejoin window. The member goes on alone if the match allows that.
func (s *search) expire() {
	n := s.node
	if !n.Match.AllowFork || !s.canHost() {
		what := "the sequencer did not return"
		if n.Match.PlayerHosted() {
			what = "neither the host nor enough players to elect another could be reached"
		}
		s.giveUp(s.failure(fmt.Sprintf("%s within %v", what, n.Match.RejoinWindow)))
		return
	}
	s.hosting.Dissolve("the host goes on alone")
	s.closeAttempts(true)
	s.servedAt = n.Now
	s.stand(node.Bid{Epoch: s.session.promiseFork(), Fork: true})
}

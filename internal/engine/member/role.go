package member

import "github.com/lockstep/lockstep/internal/engine/ledger"

// A role is the way in which a member plays at present. It follows from the match's
// mode, the member's options and its place in the roster.
type role uint8

const (
	// A buffered member shows sealed frames only, and sends an entry when its input changes.
	// It is a spectator, a server, or a player of a paced match who does not predict.
	buffered role = iota
	// A predicting member runs ahead of a paced log, and makes an entry for each frame.
	predicting
	// A member that is outsideBarrier has seats in a barrier that is going on without it.
	outsideBarrier
	// A barrier waits for a member that is inBarrier, or is about to.
	inBarrier
)

// chooseRole settles all of the role that the setup and the options decide.
func (s *session) chooseRole(setup *ledger.Setup) {
	switch {
	case len(s.node.Seats) > 0 && setup.Barrier:
		s.baseRole = outsideBarrier
	case len(s.node.Seats) > 0 && s.node.Predict > 0:
		s.baseRole = predicting
	default:
		s.baseRole = buffered
	}
}

func (s *session) role() role {
	if s.baseRole == outsideBarrier {
		if own := s.own(); own != nil && own.Standing == ledger.Active && own.Seats != 0 {
			return inBarrier
		}
	}
	return s.baseRole
}

// timed reports whether the member's entries are meant for particular frames.
func (s *session) timed() bool { return s.baseRole != buffered }

// lastFrame returns the latest frame that the member may show, sealed or guessed.
func (s *session) lastFrame() ledger.Index {
	head := s.log.head
	if s.id == ledger.Nobody || head.Setup.Barrier && s.role() != inBarrier {
		return head.Index
	}
	return head.Index + ledger.Index(s.node.Predict)
}

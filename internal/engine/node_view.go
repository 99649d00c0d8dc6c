package engine

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Setup returns the match's setup, or nil until it is known.
func (n *Node) Setup() *ledger.Setup { return n.setup }

// Head returns the ledger as of the latest frame held, or nil.
func (n *Node) Head() *ledger.Ledger {
	if n.member != nil {
		return n.member.head
	}
	return n.sequencer.head
}

// Disputed reports whether the log marks the match as disputed.
func (n *Node) Disputed() bool { return n.Head() != nil && n.Head().Disputed }

// Confirmed returns the state computed from sealed frames only, or nil.
func (n *Node) Confirmed() (State, *ledger.Ledger) { return n.member.state, n.member.confirmed }

// Shown returns the state to present, or nil.
func (n *Node) Shown() (State, *ledger.Ledger) { return n.member.shown() }

// Previous returns the state a tick before Shown if that is kept, or else Shown.
func (n *Node) Previous() State {
	if n.member.hasPrevious {
		return n.member.previous
	}
	state, _ := n.Shown()
	return state
}

// Alpha returns how far real time is between Previous and Shown.
func (n *Node) Alpha() float64 {
	state, l := n.Shown()
	if state == nil || !l.Running() {
		return 1
	}
	return float64(min(max(n.member.pace.position-positionOf(l.Index), 0), frame)) / float64(frame)
}

// ID returns this node's place in the roster, or Nobody.
func (n *Node) ID() ledger.MemberID {
	if n.member == nil {
		return ledger.Nobody
	}
	return n.member.id
}

// HeldSeats returns the seats that this node was admitted to.
func (n *Node) HeldSeats() ledger.SeatSet { return n.member.seats }

// Sequencing reports whether this node holds the sequencer's role.
func (n *Node) Sequencing() bool { return !n.stopped && n.sequencer != nil && n.sequencer.epoch != 0 }

// Hosts returns the addresses of the other players who host or could, the host first.
func (n *Node) Hosts() (addresses []string) {
	head := n.Head()
	if head == nil || !head.Setup.PlayerHosted() {
		return nil
	}
	for id := range head.Members {
		if m := &head.Members[id]; m.In() && m.Address != "" && ledger.MemberID(id) != n.ID() {
			addresses = append(addresses, m.Address)
			if ledger.MemberID(id) == head.Host {
				slices.Reverse(addresses)
			}
		}
	}
	return addresses
}

// SetDelay changes the input delay.
func (n *Node) SetDelay(ticks int) { n.Delay = ticks }

// Phase returns what the node is doing.
func (n *Node) Phase() Phase {
	m, l := n.member, n.Head()
	switch {
	case n.stopped:
		return PhaseStopped
	case l == nil:
		return PhaseConnecting
	case m == nil && l.Ended, m != nil && m.result.final:
		return PhaseEnded
	case m != nil && m.search.announced:
		return PhaseReconnecting
	case !l.Started:
		return PhaseGathering
	case m != nil && !m.pace.caughtUp:
		return PhaseLoading
	case m != nil && m.confirmed.Paused, m == nil && l.Paused:
		return PhasePaused
	}
	return PhasePlaying
}

// Stats returns the node's figures.
func (n *Node) Stats() Stats {
	s := n.stats
	worst := func(l *link) {
		if l == nil || l.local || l.conn == nil {
			return
		}
		s.Connections++
		if l.rtt >= s.RTT {
			s.RTT, s.Jitter, s.Loss = l.rtt, l.jitter, float64(max(l.lossPPM, 0))/1e6
		}
	}
	if head := n.Head(); head != nil {
		s.Epoch = head.Epoch()
	}
	if q := n.sequencer; q != nil {
		for _, c := range q.clients {
			if c.id != ledger.Nobody {
				worst(c.link)
			} else {
				s.Connections++
			}
		}
		s.WaitingFor, s.HeldBytes = q.seatsOf(q.awaited), q.supply.heldBytes()
		if q.log.has(q.durable) {
			s.DurableTick = q.log.at(q.durable).tick
		}
	}
	if m := n.member; m != nil && m.head != nil {
		worst(m.upstream)
		m.report(&s)
	}
	return s
}

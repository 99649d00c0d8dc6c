package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
)

// Setup returns the match's setup, or nil until it is known.
func (n *Node) Setup() *ledger.Setup { return n.env.Match }

// Head returns the ledger as of the latest frame held, or nil.
func (n *Node) Head() *ledger.Ledger {
	if n.Member != nil {
		return n.Member.Head()
	}
	return n.Sequencer.Head()
}

// Disputed reports whether the log marks the match as disputed.
func (n *Node) Disputed() bool { return n.Head() != nil && n.Head().Disputed }

// ID returns this node's place in the roster, or Nobody.
func (n *Node) ID() ledger.MemberID {
	if n.Member == nil {
		return ledger.Nobody
	}
	return n.Member.ID()
}

// Sequencing reports whether this node holds the sequencer's role.
func (n *Node) Sequencing() bool {
	return !n.env.Stopped && n.Sequencer != nil && n.Sequencer.Status().State.Elected()
}

// Hosts returns the addresses of the other players who host or could, the host first.
func (n *Node) Hosts() []string {
	head := n.Head()
	if head == nil {
		return nil
	}
	return ledger.HostsOf(head.Setup, head.Roster, n.ID())
}

// SetDelay changes the input delay.
func (n *Node) SetDelay(ticks int) { n.env.Delay = ticks }

// Phase returns what the node is doing.
func (n *Node) Phase() model.Phase {
	switch l := n.Head(); {
	case n.env.Stopped:
		return model.PhaseStopped
	case l == nil:
		return model.PhaseConnecting
	case n.Member != nil:
		return n.Member.Phase()
	case l.Ended:
		return model.PhaseEnded
	case !l.Started:
		return model.PhaseGathering
	case l.Paused:
		return model.PhasePaused
	}
	return model.PhasePlaying
}

// Stats returns the node's figures.
func (n *Node) Stats() model.Stats {
	s, head := n.env.Stats, n.Head()
	n.env.ReportTraffic(&s)
	if head != nil {
		s.Epoch, s.TickRate, s.SpeedPercent = int(head.Epoch()), int(head.Rate), int(head.SpeedPercent)
	}
	if n.Sequencer != nil {
		n.Sequencer.Report(&s)
	}
	if n.Member != nil && head != nil {
		n.Report(&s)
	}
	return s
}

// Handover returns the seat keys of the match's players, one after another. A relay that takes a
// match over has no roster until a caller brings one, and a caller can make one up. So the relay
// before it leaves word of who held seats.
func (n *Node) Handover() (keys []byte) {
	head := n.Head()
	if head == nil {
		return n.env.Handover
	}
	for id := range head.Members {
		if m := &head.Members[id]; m.In() {
			keys = append(keys, m.SeatKey[:]...)
		}
	}
	return keys
}

// Config returns the node's configuration.
// Process may be set before the first Update, and KeepPrevious and OnEffect at any time.
func (n *Node) Config() *node.Config { return &n.env.Config }

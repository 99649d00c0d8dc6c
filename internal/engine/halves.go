package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/sequencer"
	"github.com/lockstep/lockstep/transport"
)

// halves carries values between a node's member and its sequencer, neither of which knows the
// other. It also tells the links of a mesh which of the two a detour is for.
type halves struct{ node *Node }

// toSequencer returns the sequencer, which it has first told how the member stands.
func (h *halves) toSequencer() *sequencer.Sequencer {
	n := h.node
	if n.Member != nil {
		n.Sequencer.Observe(n.Status())
	}
	return n.Sequencer
}

// forgetDissolved lets go of a sequencer that has stepped down. A relay keeps its own, for the log.
func (h *halves) forgetDissolved() {
	if n := h.node; n.Member != nil && n.Sequencer != nil && n.Sequencer.Dissolved() {
		n.Sequencer = nil
	}
}

func (h *halves) Status() node.HostStatus {
	if h.node.Sequencer == nil {
		return node.HostStatus{}
	}
	return h.node.Sequencer.Status()
}

func (h *halves) EntryOf(id ledger.MemberID, i ledger.Index) *ledger.Frame {
	return h.node.Sequencer.EntryOf(id, i)
}

func (h *halves) OtherPlayers() (pacing.Playhead, bool) {
	if h.node.Sequencer == nil {
		return pacing.Playhead{}, false
	}
	return h.node.Sequencer.OtherPlayers()
}

func (h *halves) Awaited() ledger.SeatSet { return h.node.Sequencer.Awaited() }

func (h *halves) LostVoters(head *ledger.Ledger) (set uint64, promised uint32) {
	return h.node.callers.lostVoters(head)
}

func (h *halves) Stand(b node.Bid) transport.Conn {
	n := h.node
	n.Sequencer = sequencer.New(&n.env)
	h.toSequencer().Stand(b)
	h.forgetDissolved()
	return n.callers.pipe()
}

func (h *halves) Dissolve(reason string) {
	if h.node.Sequencer != nil {
		h.node.Sequencer.Dissolve(reason)
		h.forgetDissolved()
	}
}

func (h *halves) ID() ledger.MemberID { return h.node.ID() }

func (h *halves) LinkTo(id ledger.MemberID) *link.Link {
	switch n := h.node; {
	case n.Member == nil || n.Head() == nil || int(id) >= len(n.Head().Members) || id == n.ID():
		return nil
	case n.Sequencer != nil:
		return n.Sequencer.LinkTo(id)
	default:
		return n.LinkTo(id)
	}
}

func (h *halves) Deliver(from ledger.MemberID, datagram []byte) {
	if n := h.node; n.Sequencer != nil {
		n.Sequencer.Deliver(from, datagram)
	} else {
		n.Deliver(from, datagram)
	}
}

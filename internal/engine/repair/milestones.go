package repair

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// Milestones are the latest frames on which every member takes an anchor, as a relay knows them.
type Milestones struct {
	sealed [8]protocol.Mark // with the hash of the relay's own ledger
	agreed [4]milestoneAt   // newest last
}

type milestoneAt struct {
	protocol.Mark
	ledger uint64 // its hash, or 0
}

// Seal notes the relay's own ledger on a milestone.
func (m *Milestones) Seal(head *ledger.Ledger) {
	copy(m.sealed[:], m.sealed[1:])
	m.sealed[len(m.sealed)-1] = protocol.Mark{Index: head.Index, Hash: xxh3.Hash(head.Encode())}
}

// Agree notes a hash that a majority shares, and reports whether it is new.
func (m *Milestones) Agree(state protocol.Mark) bool {
	last := len(m.agreed) - 1
	if state.Index <= m.agreed[last].Index {
		return false
	}
	copy(m.agreed[:], m.agreed[1:])
	m.agreed[last] = milestoneAt{Mark: state}
	if i := slices.IndexFunc(m.sealed[:], func(l protocol.Mark) bool { return l.Index == state.Index }); i >= 0 {
		m.agreed[last].ledger = m.sealed[i].Hash
	}
	return true
}

// VouchFor reports whether a keyframe is that of an agreed milestone.
func (m *Milestones) VouchFor(h *protocol.StateHead) bool {
	return slices.Contains(m.agreed[:], milestoneAt{protocol.Mark{Index: h.Index, Hash: h.Hash}, xxh3.Hash(h.Ledger)})
}

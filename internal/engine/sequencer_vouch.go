package engine

import (
	"bytes"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A donor's word is not taken for its keyframe. The other voters are asked for their hash of
// that frame, and the sequencer works the ledger out itself. A receiver then checks the
// state against the hash.

// A declaration is what a donor says of a keyframe that is still on its way.
type declaration struct {
	mark
	vouchers uint64
	from     *ledger.Ledger // the sequencer's own, when it ordered the keyframe
	forged   bool
}

// readHead has a recent keyframe checked while its state is still being sent.
func (t *stock) readHead(donor *client, h *stateHead) {
	s, k := t.s, t.orderOf(donor, h.ID)
	if k == nil || s.node.Dedicated || k.request.Agreed || h.Origin != inPayload {
		return
	}
	k.declared.mark, k.declared.vouchers = mark{Index: h.Index, Hash: h.Hash}, 1<<donor.id
	for id := range each(s.judge.electorate) {
		if c := s.byMember[id]; c != donor && s.judge.votes(c) {
			c.send(message(kindVouch, h.Index))
		}
	}
	t.advance(&k.declared)
}

func (t *stock) readVouched(c *client, m mark) {
	for _, k := range t.orders {
		if k.declared.mark == m && t.s.judge.votes(c) {
			k.declared.vouchers |= 1 << c.id
		}
	}
}

// advance brings the sequencer's ledger up to the declared frame, as far as the log goes.
func (t *stock) advance(c *declaration) {
	var turn ledger.Turn
	for l := c.from; l != nil && l.Index < c.Index && t.s.log.has(l.Index+1); {
		l.Apply(t.s.log.find(l.Index+1), &turn)
	}
}

// confirmed reports whether a keyframe that has arrived is the agreed state of its frame.
func (t *stock) confirmed(k *shipment) bool {
	s, c := t.s, &k.declared
	if s.judge.unproven || !s.judge.carries(c.vouchers) || !k.head.hashed() {
		return false
	}
	if c.from == nil {
		return true // it is evidence, of a frame that was past when it was ordered
	}
	t.advance(c)
	if c.from.Index != c.Index {
		return false
	}
	// A game that is over ends a member's ledger before the log does.
	if end, agreed := s.finish.agreed(); agreed && end.Index <= c.Index {
		l, err := ledger.Decode(s.head.Setup, k.head.Ledger)
		c.forged = err != nil || l.Index != c.Index || !l.Ended || l.EndIndex != end.Index
		return !c.forged
	}
	same := bytes.Equal(c.from.Encode(), k.head.Ledger)
	c.forged = !same && k.donor.watch.result.Index == 0
	return same
}

// hashed reports whether the state's hash is the one that the donor took for that frame. It is
// not on a tick between two hashes, or if the state has changed since.
func (h *stateHead) hashed() bool { return len(h.Hashes) > 0 && h.Hashes[len(h.Hashes)-1] == h.Hash }

// milestones are the latest frames on which every member takes an anchor, as a relay knows them.
type milestones struct {
	sealed [8]mark        // with the hash of the relay's own ledger
	agreed [4]milestoneAt // newest last
}

type milestoneAt struct {
	mark
	ledger uint64 // its hash, or 0
}

func (m *milestones) seal(head *ledger.Ledger) {
	copy(m.sealed[:], m.sealed[1:])
	m.sealed[len(m.sealed)-1] = mark{Index: head.Index, Hash: xxh3.Hash(head.Encode())}
}

// agree notes a hash that a majority shares, and reports whether it is new.
func (m *milestones) agree(state mark) bool {
	last := len(m.agreed) - 1
	if state.Index <= m.agreed[last].Index {
		return false
	}
	copy(m.agreed[:], m.agreed[1:])
	m.agreed[last] = milestoneAt{mark: state}
	if i := slices.IndexFunc(m.sealed[:], func(l mark) bool { return l.Index == state.Index }); i >= 0 {
		m.agreed[last].ledger = m.sealed[i].Hash
	}
	return true
}

// vouchFor reports whether a keyframe is that of an agreed milestone.
func (m *milestones) vouchFor(h *stateHead) bool {
	return slices.Contains(m.agreed[:], milestoneAt{mark{Index: h.Index, Hash: h.Hash}, xxh3.Hash(h.Ledger)})
}

// vouch answers the sequencer's questions about frames that the member has now run.
func (m *member) vouch() {
	h := &m.history
	h.asked = slices.DeleteFunc(h.asked, func(i ledger.Index) bool {
		if h.has(i) {
			m.upstream.send(message(kindVouched, mark{Index: i, Hash: h.at(i).hash}))
		}
		return i <= h.last
	})
}

func (h *history) ask(i ledger.Index) {
	h.asked = append(slices.Delete(h.asked, 0, max(0, len(h.asked)+1-maxRequests)), i)
}

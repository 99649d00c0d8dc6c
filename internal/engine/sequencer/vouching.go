package sequencer

import (
	"bytes"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// vouching checks keyframes, since a donor's word is not taken for one. The other voters are asked for
// their hash of that frame, and the sequencer works the ledger out itself. A receiver then checks the
// state against the hash.
type vouching struct {
	node    *node.Env
	log     *sealedLog
	clients *clients
	judge   *judge
	results *results
}

// A declaration is what a donor says of a keyframe that is still on its way.
type declaration struct {
	protocol.Mark
	vouchers uint64
	from     *ledger.Ledger // the sequencer's own, when it ordered the keyframe
	forged   bool
}

// readHead has a recent keyframe checked while its state is still being sent.
func (v *vouching) readHead(k *donation, h *protocol.StateHead) {
	if k == nil || v.node.Dedicated || k.request.Agreed || h.Origin != protocol.InPayload {
		return
	}
	k.declared.Mark, k.declared.vouchers = protocol.Mark{Index: h.Index, Hash: h.Hash}, 1<<k.donor.id
	for id := range ledger.Each(v.judge.electorate) {
		if c := v.clients.byMember[id]; c != k.donor && v.judge.votes(c) {
			c.Send(protocol.Marshal(protocol.KindVouch, h.Index))
		}
	}
	v.advance(&k.declared)
}

func (v *vouching) readVouched(orders []*donation, c *client, m protocol.Mark) {
	for _, k := range orders {
		if k.declared.Mark == m && v.judge.votes(c) {
			k.declared.vouchers |= 1 << c.id
		}
	}
}

// advance brings the sequencer's ledger up to the declared frame, as far as the log goes.
func (v *vouching) advance(c *declaration) {
	var turn ledger.Turn
	for l := c.from; l != nil && l.Index < c.Index && v.log.Has(l.Index+1); {
		l.Apply(v.log.Find(l.Index+1), &turn)
	}
}

// confirmed reports whether a keyframe that has arrived is the agreed state of its frame.
func (v *vouching) confirmed(k *donation) bool {
	c := &k.declared
	if v.judge.unproven || !v.judge.carries(c.vouchers) || !k.head.Hashed() {
		return false
	}
	if c.from == nil {
		return true // it is evidence, of a frame that was past when it was ordered
	}
	v.advance(c)
	if c.from.Index != c.Index {
		return false
	}
	// A game that is over ends a member's ledger before the log does.
	if end, agreed := v.results.agreed(); agreed && end.Index <= c.Index {
		l, err := ledger.Decode(v.log.head.Setup, k.head.Ledger)
		c.forged = err != nil || l.Index != c.Index || !l.Ended || l.EndIndex != end.Index
		return !c.forged
	}
	same := bytes.Equal(c.from.Encode(), k.head.Ledger)
	c.forged = !same && k.donor.peer.result.Index == 0
	return same
}

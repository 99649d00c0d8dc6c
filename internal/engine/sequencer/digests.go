package sequencer

import (
	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// digests compares the digests that the peers report, and opens an audit when two differ.
type digests struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
	judge   *judge
	auditor *auditor
}

// tend compares the digests that have waited for the voters to get that far.
func (g *digests) tend() {
	for _, c := range g.clients.all {
		if d := c.pending; d.Index != 0 && c.stage == resumed {
			if cp := g.judge.Slot(d.Index); cp.Index > d.Index || cp.Index == d.Index && cp.Settled {
				c.pending = protocol.Digest{}
				g.compare(c, d)
			}
		}
	}
}

// compare checks a peer's digest against those of the voters.
func (g *digests) compare(c *client, d protocol.Digest) {
	j, w := g.judge, c.peer
	if c.loading || w.Wrong() || d.Index > g.log.head.Index+protocol.KeptEntries || g.office.Electing() || !j.Prepared() {
		return
	}
	w.Reported = max(w.Reported, d.Index)
	cp := j.Slot(d.Index)
	switch {
	case d.Index <= w.Excused || cp.Index > d.Index:
	case j.votes(c):
		g.vote(c, j.Cast(c.id, d), d.Sum)
	case cp.Index == d.Index && cp.Settled:
		g.check(c, cp, d.Sum)
	case c.pending.Index == 0 || c.pending.Index < j.Latest.Index:
		c.pending = d // its turn comes when the voters have got that far
	}
}

func (g *digests) vote(c *client, cp *repair.Checkpoint, sum uint32) {
	j := g.judge
	sharing := cp.Sharing(sum) & j.electorate
	switch others := cp.Reported & j.electorate &^ sharing; {
	case cp.Settled:
		g.check(c, cp, sum)
	case j.carries(sharing) && !j.unproven:
		j.Settle(cp, sum)
		for id := range ledger.Each(cp.Reported) {
			if voter := g.clients.byMember[id]; j.votes(voter) && cp.Index > voter.peer.Excused {
				g.check(voter, cp, cp.Sums[id])
			}
		}
	case others != 0:
		for id := range ledger.Each(others) {
			if rival := g.clients.byMember[id]; j.votes(rival) && cp.Index > rival.peer.Excused {
				c.peer.ContestedAt, rival.peer.ContestedAt = g.node.Now, g.node.Now
				g.auditor.open(c, cp, min(c.peer.Agreed, rival.peer.Agreed))
			}
		}
	case c.peer.Quarantined() && !j.live() && (sharing != 1<<c.id || j.present()&^(1<<c.id) == 0):
		j.forgive(c) // it matches all that there is to compare with
	}
}

// check compares a digest with a settled one.
func (g *digests) check(c *client, cp *repair.Checkpoint, sum uint32) {
	w := c.peer
	if sum != cp.Sum {
		w.Differed, w.ContestedAt = max(w.Differed, cp.Index), g.node.Now
		g.auditor.open(c, cp, w.Agreed)
		return
	}
	w.Agreed = max(w.Agreed, cp.Index)
	if w.Quarantined() {
		g.judge.forgive(c)
	}
}

// readMilestone notes a whole hash, which goes into a relay's recording once it is agreed.
func (g *digests) readMilestone(c *client, m protocol.Mark) {
	j := g.judge
	if !j.votes(c) || j.unproven || !g.log.Has(m.Index) {
		return
	}
	c.peer.Milestone = m
	var sharing uint64
	for id := range ledger.Each(j.electorate) {
		sharing |= uint64(wire.Bit(g.clients.peers[id].Milestone == m)) << id
	}
	if j.carries(sharing) && j.milestones.Agree(m) {
		g.log.At(m.Index).Hash = m.Hash
	}
}

package sequencer

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

const (
	// transferRest is the least time between two keyframes for one peer.
	transferRest = 500 * time.Millisecond

	// A keyframe serves more players for playerReuse. Spectators cost a player's uplink,
	// so they make do with it for spectatorReuse, and for longer the larger it is.
	playerReuse         = 2 * time.Second
	spectatorReuse      = 30 * time.Second
	maxSpectatorReuse   = 2 * time.Minute
	reuseBytesPerSecond = 16 << 10
)

// A transfer is one peer's need of a state.
type transfer struct {
	load, shortcut, evidence bool
	wantedAt                 time.Duration
	at                       ledger.Index // the peer's log includes this frame
	own                      ledger.Index // its own state could go on from here, if not 0

	source   *donation
	failed   uint64 // the donor of the last source that failed
	failures int
}

// transferState is what a supply keeps for each client.
type transferState struct {
	transfer   *transfer
	receiving  *donation // which is on its stream
	givenBy    uint64    // the donor of the last one
	distrusted uint64    // the donors whose keyframes it could not use
	loading    bool      // it has no usable state, or is about to replace it
	base       uint64    // names a keyframe that it holds
	askedAt    time.Duration
}

// A supply brings peers the states that they need. It gives out only agreed ones, unless
// the match is disputed.
type supply struct {
	node    *node.Env
	log     *sealedLog
	clients *clients
	delay   *spectatorDelay
	judge   *judge
	stock   *stock

	spectatorEvidenceAt time.Duration
}

func (p *supply) reset() { p.spectatorEvidenceAt = pacing.Never }

func (p *supply) begin(c *client, t transfer) {
	t.wantedAt, t.at = p.node.Now, min(c.acked, p.log.head.Index)
	c.transfer = &t
}

func (p *supply) want(c *client, w protocol.WantState) {
	if c.stage != resumed {
		return
	}
	c.base = w.Base
	switch {
	case !w.Shortcut:
		if c.loading && c.id != ledger.Nobody {
			// It could not use the last one. A spectator's word for that would cost a player an upload.
			c.distrusted |= c.givenBy
		}
		c.loading, c.rerunning, c.peer.result = true, false, protocol.Mark{}
		if c.transfer == nil || !c.transfer.load {
			p.begin(c, transfer{load: true, own: w.Own})
		}
	case c.transfer == nil && !c.peer.Quarantined() && !c.loading:
		p.begin(c, transfer{shortcut: true})
	}
}

func (p *supply) loaded(c *client, l protocol.Loaded) {
	w := c.peer
	c.base = l.Base
	if !c.loading || l.Index > p.log.head.Index+protocol.KeptEntries {
		return
	}
	c.loading, c.transfer, c.pending, c.rerunning, w.result = false, nil, protocol.Digest{}, false, protocol.Mark{}
	if !l.Own {
		p.judge.distrust(c, l.Index+1, 0)
		w.Reloaded(l.Index)
	}
}

// seekEvidence orders the reference state for a peer that went wrong. It returns the frame
// of which that peer is to keep its own, or 0.
func (p *supply) seekEvidence(c *client, v protocol.Verdict) ledger.Index {
	donor := p.stock.donorFor(c, c.distrusted)
	spectator := c.id == ledger.Nobody && !p.node.Dedicated
	tooSoon := spectator && p.node.Now-p.spectatorEvidenceAt < spectatorReuse
	if donor == nil || donor.reply == nil || p.stock.oversize() || tooSoon {
		return 0
	}
	if spectator {
		p.spectatorEvidenceAt = p.node.Now
	}
	r := protocol.StateRequest{At: p.commonState(v.Index, c, donor), Exact: true, Bad: v.Index, Base: c.base}
	k := p.stock.ordered(func(k *donation) bool { return k.request.At == r.At && k.request.Bad == r.Bad && k.suits(c) })
	if k == nil {
		k = p.stock.order(donor, r)
	}
	if k == nil {
		return 0
	}
	p.begin(c, transfer{evidence: true, load: v.Repair, source: k})
	return r.At
}

// commonState returns the earliest frame from bad on whose state both peers
// still hold, or else one that neither has reached yet.
func (p *supply) commonState(bad ledger.Index, a, b *client) ledger.Index {
	x, y, head := a.reply, b.reply, p.log.head
	if i := max(bad, x.HeldFirst, y.HeldFirst); x.HeldFirst != 0 && y.HeldFirst != 0 && i <= min(x.HeldLast, y.HeldLast) {
		return i
	}
	return head.Index + head.Frames(max(a.RTT, b.RTT)+100*time.Millisecond)
}

func (p *supply) tend() {
	now := p.node.Now
	p.stock.tend()
	for _, c := range p.clients.all {
		if c.stage != resumed {
			continue
		}
		repairDue := c.peer.Wrong() && (now >= c.peer.RepairAt || p.log.head.Ended)
		if repairDue && !c.loading && c.transfer == nil {
			p.begin(c, transfer{load: true})
		}
		t := c.transfer
		if t != nil && t.source == nil && now-c.askedAt >= transferRest && c.receiving == nil {
			p.choose(c, t)
		}
		if t != nil && t.source != nil {
			p.await(c, t, t.source)
		}
	}
}

// choose finds a transfer the best source that there is, if there is one yet.
func (p *supply) choose(c *client, t *transfer) {
	now := p.node.Now
	donor, held := p.candidates(c, t)
	need := repair.Need{
		Load: t.load, Shortcut: t.shortcut, Loading: c.loading, Spectator: c.id == ledger.Nobody,
		OwnUsable: t.own != 0 && p.stock.backlog.Has(t.own), Failures: t.failures, Health: &c.peer.Health,
	}
	offers := repair.Offers{CanAgree: p.stock.canAgree(), Dedicated: p.node.Dedicated, Disputed: p.log.head.Disputed}
	if donor != nil {
		offers.Donor, offers.DonorDistrusted = true, c.distrusted>>donor.id&1 == 1
	}
	if held != nil {
		offers.Held, offers.HeldIndex = true, held.head.Index
		offers.HeldRecent, offers.HeldTrusted = now-held.since <= p.stock.reuseTime(held, c), held.from()&c.distrusted == 0
	}
	switch repair.ChooseSource(need, offers) {
	case repair.NotNeeded:
		c.transfer = nil
	case repair.RunTheLog:
		c.transfer, c.askedAt = nil, now
		c.SendState(nil, protocol.Marshal(protocol.KindState, protocol.StateHead{Origin: protocol.WithReceiver}), nil, p.node.IsPlayer())
	case repair.HeldKeyframe:
		t.source, c.askedAt = held, now
	case repair.OwnState:
		t.source, c.askedAt = &donation{state: approved, head: protocol.StateHead{Origin: protocol.WithReceiver, Index: t.own}}, now
	case repair.NewKeyframe:
		p.share(c, t, donor, protocol.StateRequest{At: p.log.head.Index})
	case repair.AgreedKeyframe:
		p.share(c, t, donor, protocol.StateRequest{At: p.stock.backlog.Oldest(), Agreed: true})
	case repair.NoSource:
		p.goWithout(c, t)
	case repair.AfterDispute:
	}
}

// candidates returns the best donor and the best keyframe in store for c. Either may be nil.
func (p *supply) candidates(c *client, t *transfer) (donor *client, held *donation) {
	avoid := c.distrusted
	if c.peer.Quarantined() && c.peer.Strikes > 1 {
		avoid |= c.givenBy
	}
	if !p.stock.oversize() {
		donor = p.stock.donorFor(c, avoid|t.failed)
	}
	held = p.stock.usable(c.distrusted)
	if held == nil && (donor == nil || avoid>>donor.id&1 == 1) {
		held = p.stock.usable(0)
	}
	return donor, held
}

// share joins an order that is under way, or else places one.
func (p *supply) share(c *client, t *transfer, donor *client, r protocol.StateRequest) {
	t.source = p.stock.ordered(func(k *donation) bool {
		sameKind := k.request.Agreed == r.Agreed && k.request.Bad == 0
		trusted := k.donor == donor || k.from()&c.distrusted == 0
		lateEnough := r.Agreed || !c.peer.Quarantined() || k.request.At > c.peer.Judged
		return sameKind && trusted && lateEnough && k.suits(c)
	})
	if c.id != ledger.Nobody || p.node.Dedicated {
		r.Base = c.base
	}
	if t.source == nil {
		t.source = p.stock.order(donor, r)
	}
	switch waited := p.node.Now - t.wantedAt; {
	case t.source != nil:
		c.askedAt = p.node.Now
	case c.id != ledger.Nobody && waited > playerReuse:
		p.makeRoom()
	case c.loading && waited > maxSpectatorReuse+p.log.head.Setup.SpectatorDelay:
		p.clients.refuse(c, protocol.CauseFull, "there is no room for another copy of the match's state")
	}
}

// makeRoom sends away the spectators for whom an outdated keyframe is being kept.
func (p *supply) makeRoom() {
	for _, c := range p.clients.all {
		k := c.receiving
		if k == nil && c.transfer != nil {
			k = c.transfer.source
		}
		outdated := k != nil && k.state == approved && k != p.stock.held
		if outdated && c.stage == resumed && c.id == ledger.Nobody {
			p.clients.refuse(c, protocol.CauseFull, "a player needs the room that its copy of the state takes")
		}
	}
}

// goWithout deals with a peer for whom no agreed state can be had at present.
func (p *supply) goWithout(c *client, t *transfer) {
	w := c.peer
	expected := p.witnessExpected(c)
	switch {
	case !c.loading && (c.rerunning || w.Checked < w.Judged):
		c.orderRerun(p.node.Now)
	case !c.loading && !expected && c.id != ledger.Nobody:
		// A quarantined state is the only one that there is.
		c.transfer = nil
		p.judge.dispute()
		p.judge.forgive(c)
	case !c.loading:
	case p.stock.oversize():
		p.clients.refuse(c, protocol.CauseRefused, fmt.Sprintf("the match's state takes %d bytes, and at most %d can be passed on", p.stock.lastBytes, p.node.MaxStateBytes))
	case !expected && !p.anyQuarantined(c) || p.node.Now-t.wantedAt > p.log.head.Setup.RejoinWindow:
		p.clients.refuse(c, protocol.CauseLost, "no peer that holds the state is left")
	}
}

// witnessExpected reports whether another member, connected or not, may have a sound state.
func (p *supply) witnessExpected(except *client) bool {
	for id := range ledger.Each(p.judge.electorate) {
		c := p.clients.byMember[id]
		stateless := c != nil && c.loading && c.transfer != nil && (c.transfer.own == 0 || !p.stock.backlog.Has(c.transfer.own))
		if c != except && !p.clients.peers[id].Quarantined() && !stateless {
			return true
		}
	}
	return false
}

func (p *supply) anyQuarantined(except *client) bool {
	return slices.ContainsFunc(p.clients.byMember[:], func(c *client) bool { return c != nil && c != except && c.peer.Quarantined() && !c.loading })
}

// await delivers a keyframe once c may have it.
func (p *supply) await(c *client, t *transfer, k *donation) {
	w := c.peer
	lostDispute := w.Quarantined() && w.Overruled && p.log.head.Disputed
	taken := k.state == approved || k.state == arrived && lostDispute && k.head.FitsHashes(p.log.head.Setup)
	held := p.stock.usable(c.distrusted)
	switch {
	case k.state == failed:
		t.source, t.evidence, t.failed, t.failures = nil, false, k.from(), t.failures+1
	case k.state == ordered:
	case k.request.Agreed && p.node.IsRelay() && held != nil && !p.judge.milestones.VouchFor(&k.head):
		t.source = held // a relay has only the donor's word for this one
	case taken:
		p.deliver(c, t, k)
	case t.evidence && !w.Overruled && (!t.load || !p.judge.live() || !k.head.Hashed()):
		t.load = false
		p.deliver(c, t, k)
	case k.request.Agreed && !p.judge.live():
		// The donor no longer has the log since an agreed state.
		p.judge.dispute()
		if p.log.head.Disputed {
			p.deliver(c, t, k)
		}
	}
}

// deliver sends a keyframe, after the frames that lead from it to the peer's own log.
func (p *supply) deliver(c *client, t *transfer, k *donation) {
	visible := p.delay.released(c)
	if max(k.head.Index, k.reach(), t.at) > visible {
		return
	}
	var frames []framelog.Segment
	if t.load && (k.head.Index < t.at || k.head.Origin == protocol.WithReceiver) {
		rest, ok := p.stock.backlog.Between(p.log.head.Setup, k.reach(), max(t.at, min(c.acked, visible)))
		if !ok && c.loading {
			t.source, t.evidence, t.own, t.failures = nil, false, 0, t.failures+1
			return
		}
		frames = append(slices.Clone(k.past), rest...)
	}
	c.SendState(frames, k.headFor(t), k.packed, p.node.IsPlayer())
	c.transfer, c.receiving, c.loading = nil, k, c.loading || t.load
	c.givenBy = k.from()
}

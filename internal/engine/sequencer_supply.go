package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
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

	// maxFailures is how many recent keyframes are tried before an older, agreed one.
	maxFailures = 2
)

// A transfer is one peer's need of a state.
type transfer struct {
	load, shortcut, evidence bool
	wantedAt                 time.Duration
	at                       ledger.Index // the peer's log includes this frame
	own                      ledger.Index // its own state could go on from here, if not 0

	source   *shipment
	failed   uint64 // the donor of the last source that failed
	failures int
}

// A supply brings peers the states that they need. It gives out only agreed ones, unless
// the match is disputed.
type supply struct {
	stock
	spectatorEvidenceAt time.Duration
}

func (p *supply) init(s *sequencer) {
	p.spectatorEvidenceAt = never
	p.stock.init(s)
}

func (p *supply) begin(c *client, t transfer) {
	t.wantedAt, t.at = p.s.node.now, min(c.acked, p.s.head.Index)
	c.transfer = &t
}

func (p *supply) want(c *client, w wantState) {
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
		c.loading, c.rerunning, c.watch.result = true, false, mark{}
		if c.transfer == nil || !c.transfer.load {
			p.begin(c, transfer{load: true, own: w.Own})
		}
	case c.transfer == nil && !c.watch.bad && !c.loading:
		p.begin(c, transfer{shortcut: true})
	}
}

func (p *supply) loaded(c *client, l loaded) {
	s, w := p.s, c.watch
	c.base = l.Base
	if !c.loading || l.Index > s.head.Index+keptEntries {
		return
	}
	c.loading, c.transfer, c.pending, c.rerunning, w.result = false, nil, digest{}, false, mark{}
	if !l.Own {
		s.judge.distrust(c, l.Index+1, 0)
		w.reloaded, w.judged, w.excused, w.checked, w.differed = w.bad, l.Index, l.Index, 0, min(w.differed, l.Index)
	}
}

// seekEvidence orders the reference state for a peer that went wrong. It returns the frame
// of which that peer is to keep its own, or 0.
func (p *supply) seekEvidence(c *client, v verdict) ledger.Index {
	s, donor := p.s, p.donorFor(c, c.distrusted)
	spectator := c.id == ledger.Nobody && !s.node.Dedicated
	if donor == nil || donor.reply == nil || p.oversize() || spectator && s.node.now-p.spectatorEvidenceAt < spectatorReuse {
		return 0
	}
	if spectator {
		p.spectatorEvidenceAt = s.node.now
	}
	r := stateRequest{At: p.commonState(v.Index, c, donor), Exact: true, Bad: v.Index, Base: c.base}
	k := p.ordered(func(k *shipment) bool { return k.request.At == r.At && k.request.Bad == r.Bad && k.suits(c) })
	if k == nil {
		k = p.order(donor, r)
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
	x, y, head := a.reply, b.reply, p.s.head
	if i := max(bad, x.HeldFirst, y.HeldFirst); x.HeldFirst != 0 && y.HeldFirst != 0 && i <= min(x.HeldLast, y.HeldLast) {
		return i
	}
	return head.Index + head.Frames(max(a.rtt, b.rtt)+100*time.Millisecond)
}

func (p *supply) ordered(wanted func(*shipment) bool) *shipment {
	if i := slices.IndexFunc(p.orders, func(k *shipment) bool { return k.standing != failed && wanted(k) }); i >= 0 {
		return p.orders[i]
	}
	return nil
}

// suits reports whether c could decode k.
func (k *shipment) suits(c *client) bool {
	return k.donor != c && (k.request.Base == 0 || k.request.Base == c.base)
}

func (p *supply) tend() {
	s, now := p.s, p.s.node.now
	p.stock.tend()
	for _, c := range s.clients {
		if c.stage != resumed {
			continue
		}
		if w := c.watch; w.bad && !w.reloaded && !c.loading && c.transfer == nil && (now >= w.repairAt || s.head.Ended) {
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

// reuseTime returns for how long after its arrival k serves c, or any peer if c is nil.
func (p *supply) reuseTime(k *shipment, c *client) time.Duration {
	if p.s.node.Dedicated || c != nil && c.id != ledger.Nobody {
		return playerReuse
	}
	return min(spectatorReuse+time.Duration(k.size()/reuseBytesPerSecond)*time.Second, maxSpectatorReuse)
}

// choose finds a transfer the best source that there is, if there is one yet.
func (p *supply) choose(c *client, t *transfer) {
	s, w := p.s, c.watch
	avoid := c.distrusted
	if w.bad && w.strikes > 1 {
		avoid |= c.givenBy
	}
	var donor *client
	if !p.oversize() {
		donor = p.donorFor(c, avoid|t.failed)
	}
	held := p.usable(c.distrusted)
	if held == nil && (donor == nil || avoid>>donor.id&1 == 1) {
		held = p.usable(0)
	}
	recent := held != nil && s.node.now-held.since <= p.reuseTime(held, c)
	suspect := donor != nil && c.distrusted>>donor.id&1 == 1 && held != nil && held.from()&c.distrusted == 0
	fresh := donor != nil && !suspect && p.canAgree() && (s.node.Dedicated || t.failures < maxFailures)
	switch {
	case !t.shortcut && (!t.load || !c.loading && !w.bad):
		c.transfer = nil
	case t.shortcut && w.bad:
		c.transfer = nil
	case t.shortcut && (!fresh || recent && c.id == ledger.Nobody && held.head.Index <= w.reported):
		c.transfer, c.askedAt = nil, s.node.now
		c.sendState(nil, message(kindState, stateHead{Origin: withReceiver}), nil)
	case recent && (!w.bad || held.head.Index > w.judged) && (!t.shortcut || held.head.Index > w.reported):
		t.source, c.askedAt = held, s.node.now
	case w.bad && w.overruled && !s.head.Disputed:
	case fresh || donor != nil && w.bad && w.overruled:
		p.share(c, t, donor, stateRequest{At: s.head.Index})
	case t.own != 0 && !w.bad && p.backlog.has(t.own):
		t.source, c.askedAt = &shipment{standing: approved, head: stateHead{Origin: withReceiver, Index: t.own}}, s.node.now
	case donor != nil && (held == nil || t.failures < maxFailures && !suspect):
		p.share(c, t, donor, stateRequest{At: p.backlog.oldest(), Agreed: true})
	case held != nil:
		t.source, c.askedAt = held, s.node.now
	default:
		p.goWithout(c, t)
	}
}

// share joins an order that is under way, or else places one.
func (p *supply) share(c *client, t *transfer, donor *client, r stateRequest) {
	s := p.s
	t.source = p.ordered(func(k *shipment) bool {
		return k.request.Agreed == r.Agreed && k.request.Bad == 0 && k.suits(c) && (k.donor == donor || k.from()&c.distrusted == 0) && (r.Agreed || !c.watch.bad || k.request.At > c.watch.judged)
	})
	if c.id != ledger.Nobody || s.node.Dedicated {
		r.Base = c.base
	}
	if t.source == nil {
		t.source = p.order(donor, r)
	}
	switch waited := s.node.now - t.wantedAt; {
	case t.source != nil:
		c.askedAt = s.node.now
	case c.id != ledger.Nobody && waited > playerReuse:
		p.makeRoom()
	case c.loading && waited > maxSpectatorReuse+s.head.Setup.SpectatorDelay:
		s.refuse(c, causeFull, "there is no room for another copy of the match's state")
	}
}

// makeRoom sends away the spectators for whom an outdated keyframe is being kept.
func (p *supply) makeRoom() {
	for _, c := range p.s.clients {
		k := c.receiving
		if k == nil && c.transfer != nil {
			k = c.transfer.source
		}
		if c.stage == resumed && c.id == ledger.Nobody && k != nil && k.standing == approved && k != p.held {
			p.s.refuse(c, causeFull, "a player needs the room that its copy of the state takes")
		}
	}
}

// goWithout deals with a peer for whom no agreed state can be had at present.
func (p *supply) goWithout(c *client, t *transfer) {
	s, w := p.s, c.watch
	expected := p.witnessExpected(c)
	switch {
	case !c.loading && (c.rerunning || w.checked < w.judged):
		s.judge.auditor.orderRerun(c)
	case !c.loading && !expected && c.id != ledger.Nobody:
		// A quarantined state is the only one that there is.
		s.judge.disputed, c.transfer = true, nil
		s.judge.forgive(c)
	case !c.loading:
	case p.oversize():
		s.refuse(c, causeRefused, fmt.Sprintf("the match's state takes %d bytes, and at most %d can be passed on", p.lastBytes, s.node.MaxStateBytes))
	case !expected && !p.anyQuarantined(c) || s.node.now-t.wantedAt > s.head.Setup.RejoinWindow:
		s.refuse(c, causeLost, "no peer that holds the state is left")
	}
}

// witnessExpected reports whether another member, connected or not, may have a sound state.
func (p *supply) witnessExpected(except *client) bool {
	s := p.s
	for id := range each(s.judge.electorate) {
		c := s.byMember[id]
		stateless := c != nil && c.loading && c.transfer != nil && (c.transfer.own == 0 || !p.backlog.has(c.transfer.own))
		if c != except && !s.watches[id].bad && !stateless {
			return true
		}
	}
	return false
}

func (p *supply) anyQuarantined(except *client) bool {
	return slices.ContainsFunc(p.s.byMember[:], func(c *client) bool { return c != nil && c != except && c.watch.bad && !c.loading })
}

// await delivers a keyframe once c may have it.
func (p *supply) await(c *client, t *transfer, k *shipment) {
	s, w := p.s, c.watch
	taken := k.standing == approved || k.standing == arrived && w.bad && w.overruled && s.head.Disputed && k.head.fitsHashes(s.head.Setup)
	held := p.usable(c.distrusted)
	switch {
	case k.standing == failed:
		t.source, t.evidence, t.failed, t.failures = nil, false, k.from(), t.failures+1
	case k.standing == ordered:
	case k.request.Agreed && s.node.member == nil && held != nil && !s.judge.milestones.vouchFor(&k.head):
		t.source = held // a relay has only the donor's word for this one
	case taken:
		p.deliver(c, t, k)
	case t.evidence && !w.overruled && (!t.load || !s.judge.live() || !k.head.hashed()):
		t.load = false
		p.deliver(c, t, k)
	case k.request.Agreed && !s.judge.live():
		// The donor no longer has the log since an agreed state.
		s.judge.disputed = true
		if s.head.Disputed {
			p.deliver(c, t, k)
		}
	}
}

// deliver sends a keyframe, after the frames that lead from it to the peer's own log.
func (p *supply) deliver(c *client, t *transfer, k *shipment) {
	s := p.s
	visible := s.released(c)
	if max(k.head.Index, k.reach(), t.at) > visible {
		return
	}
	var frames []segment
	if t.load && (k.head.Index < t.at || k.head.Origin == withReceiver) {
		rest, ok := p.backlog.between(s.head.Setup, k.reach(), max(t.at, min(c.acked, visible)))
		if !ok && c.loading {
			t.source, t.evidence, t.own, t.failures = nil, false, 0, t.failures+1
			return
		}
		frames = append(slices.Clone(k.past), rest...)
	}
	c.sendState(frames, k.headFor(t), k.packed)
	c.transfer, c.receiving, c.loading = nil, k, c.loading || t.load
	c.givenBy = k.from()
}

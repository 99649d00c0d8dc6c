package engine

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A donor makes keyframes for other peers.
type donor struct {
	member    *member
	requests  []stateRequest
	donations []*donation
}

type donation struct {
	job
	snapshot *snapshot
	head     stateHead
	past     []segment
	base     base
	packed   []byte
	stale    bool // an earlier session asked for it
}

func (d *donor) resume() {
	d.requests = nil
	for _, donation := range d.donations {
		donation.stale = true
	}
}

func (d *donor) take(r stateRequest) {
	if len(d.requests) < maxRequests && d.member.state != nil {
		d.requests = append(d.requests, r)
		d.capture()
	}
}

// capture starts the donations that the confirmed state has got far enough for.
func (d *donor) capture() {
	m := d.member
	if len(d.requests) == 0 || m.stale {
		return
	}
	// Others can vouch only for a tick that was hashed. A pause may not reach one, and then the sequencer asks for an anchor.
	l := m.confirmed
	checkable := m.node.Dedicated || l.Tick%uint32(l.Setup.HashEvery) == 0 || !l.Running()
	d.requests = slices.DeleteFunc(d.requests, func(r stateRequest) bool {
		due := r.At <= m.confirmed.Index && (r.Agreed || r.Bad != 0 || checkable)
		if due {
			d.start(r)
		}
		return due
	})
}

func (d *donor) start(r stateRequest) {
	m, n, h := d.member, d.member.node, &d.member.history
	against, gift := m.loader.base(r.Base), d.choose(r)
	s, head := gift.snapshot, &gift.head
	head.ID, head.Index, head.Refusals, head.Build, head.Base = r.ID, s.ledger.Index, slices.Clone(h.refusals), clip(n.Build), against.id
	if r.Schema {
		head.Schema = n.Machine.Schema()
	}
	if r.Bad != 0 && h.has(r.Bad) {
		head.Fields = slices.Clone(h.fieldsAt(r.Bad))
	}
	d.donations = append(d.donations, gift)
	gift.start(n, func() {
		head.Ledger = s.ledger.Encode()
		if head.Origin == inPayload {
			data := n.encode(s.state)
			head.Hash = n.Machine.Rehash(s.state)
			gift.packed, gift.base = wire.PackGently(data, against.data, n.Rest), newBase(data)
		}
		if bytes := uint64(len(gift.packed) + sizeOf(gift.past) + len(head.Ledger) + len(head.Schema)); bytes > uint64(r.Limit) {
			*head = stateHead{ID: r.ID, Origin: tooLarge, Bytes: bytes}
			gift.packed, gift.past, gift.base = nil, nil, base{}
		}
	})
}

// choose copies the state that a request asks for, or else the confirmed one.
func (d *donor) choose(r stateRequest) *donation {
	m := d.member
	if a := m.anchors.latest(); r.Agreed && a != nil {
		i := a.ledger.Index
		gift := &donation{snapshot: &snapshot{ledger: a.ledger.Clone()}, past: m.log.segments(m.node.setup, i, r.At)}
		gift.head = stateHead{Origin: fromNew, Agreed: true}
		if !a.first {
			gift.head.Origin, gift.head.Hashes = inPayload, slices.Clone(a.window[:windowLength(i)])
			gift.snapshot.state = m.node.Machine.Blank()
			m.node.Machine.Copy(gift.snapshot.state, a.state)
		}
		return gift
	}
	var s *snapshot
	if r.Exact && (r.Bad != 0 || m.node.setup.HashEvery == 1) {
		s = m.snapshotAt(r.At)
	}
	if s == nil {
		s = m.snapshotAt(m.confirmed.Index)
	}
	return &donation{snapshot: s, head: stateHead{Hashes: m.history.appendWindow(nil, s.ledger.Index)}}
}

// deliver sends the donations that are ready, in order.
func (d *donor) deliver() {
	m := d.member
	for len(d.donations) > 0 && d.donations[0].done.Load() {
		gift := d.donations[0]
		d.donations = slices.Delete(d.donations, 0, 1)
		if len(m.history.held) == 0 && gift.snapshot.state != nil {
			m.history.warm = gift.snapshot
		}
		if !gift.stale && m.inSession {
			m.loader.keep(gift.base)
			m.upstream.sendState(gift.past, message(kindState, gift.head), gift.packed)
		}
	}
}

func (l *link) sendState(frames []segment, head wire.Message, packed []byte) {
	if n := l.node; n.member != nil && !n.Dedicated && !l.local && !l.throttled {
		sent, _ := l.out.Bulk()
		l.throttled, l.throttle = true, throttle{sent: sent, taken: sent}
	}
	for _, s := range frames {
		l.out.Add(wire.Bulk, s.message)
	}
	l.out.Add(wire.Bulk, head)
	l.out.Add(wire.Bulk, wire.Message{Kind: kindPayload, Body: packed})
}

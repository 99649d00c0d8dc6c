package member

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// maxRequests bounds the keyframes and hashes that a member has in hand for its sequencer, or from it.
const maxRequests = 8

// A donor makes keyframes for other peers.
type donor struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	snapshots *snapshots
	anchors   *anchors
	outbox    *outbox
	bases     *bases

	requests  []protocol.StateRequest
	donations []*donation
}

type donation struct {
	job
	snapshot *snapshot
	head     protocol.StateHead
	past     []framelog.Segment
	base     base
	packed   []byte
	stale    bool // an earlier session asked for it
}

func (d *donor) busy() bool { return len(d.donations) > 0 }

func (d *donor) resume() {
	d.requests = nil
	for _, donation := range d.donations {
		donation.stale = true
	}
}

func (d *donor) take(r protocol.StateRequest) {
	if len(d.requests) < maxRequests && d.confirmed.state != nil {
		d.requests = append(d.requests, r)
		d.capture()
	}
}

// capture starts the donations that the confirmed state has got far enough for.
func (d *donor) capture() {
	if len(d.requests) == 0 || d.confirmed.stale() {
		return
	}
	// Others can vouch only for a tick that was hashed. A pause may not reach one, and then the sequencer asks for an anchor.
	l := d.confirmed.Ledger
	checkable := d.node.Dedicated || l.Tick%uint32(l.Setup.HashEvery) == 0 || !l.Running()
	d.requests = slices.DeleteFunc(d.requests, func(r protocol.StateRequest) bool {
		due := r.At <= d.confirmed.Index && (r.Agreed || r.Bad != 0 || checkable)
		if due {
			d.start(r)
		}
		return due
	})
}

func (d *donor) start(r protocol.StateRequest) {
	n, h := d.node, &d.confirmed.hashes
	against, made := d.bases.find(r.Base), d.choose(r)
	s, head := made.snapshot, &made.head
	head.ID, head.Index, head.Refusals, head.Build, head.Base = r.ID, s.ledger.Index, slices.Clone(d.outbox.refusals), protocol.Clip(n.Build), against.id
	if r.Schema {
		head.Schema = n.Machine.Schema()
	}
	if r.Bad != 0 && h.Has(r.Bad) {
		head.Fields = slices.Clone(h.FieldsAt(r.Bad))
	}
	d.donations = append(d.donations, made)
	made.start(n, func() {
		head.Ledger = s.ledger.Encode()
		if head.Origin == protocol.InPayload {
			data := encodeState(n, s.state)
			head.Hash = n.Machine.Hash(s.state)
			made.packed, made.base = wire.PackGently(data, against.data, n.Rest), newBase(data)
		}
		if bytes := uint64(len(made.packed) + framelog.SizeOf(made.past) + len(head.Ledger) + len(head.Schema)); bytes > uint64(r.Limit) {
			*head = protocol.StateHead{ID: r.ID, Origin: protocol.TooLarge, Bytes: bytes}
			made.packed, made.past, made.base = nil, nil, base{}
		}
	})
}

// choose copies the state that a request asks for, or else the confirmed one.
func (d *donor) choose(r protocol.StateRequest) *donation {
	if a := d.anchors.latest(); r.Agreed && a != nil {
		i := a.ledger.Index
		made := &donation{snapshot: &snapshot{ledger: a.ledger.Clone()}, past: d.log.Segments(d.node.Match, i, r.At)}
		made.head = protocol.StateHead{Origin: protocol.FromNew, Agreed: true}
		if !a.first {
			made.head.Origin, made.head.Hashes = protocol.InPayload, slices.Clone(a.window[:protocol.WindowLength(i)])
			made.snapshot.state = d.node.Machine.Blank()
			d.node.Machine.Copy(made.snapshot.state, a.state)
		}
		return made
	}
	var s *snapshot
	if r.Exact && (r.Bad != 0 || d.node.Match.HashEvery == 1) {
		s = d.snapshots.at(r.At)
	}
	if s == nil {
		s = d.snapshots.at(d.confirmed.Index)
	}
	return &donation{snapshot: s, head: protocol.StateHead{Hashes: d.confirmed.hashes.AppendWindow(nil, s.ledger.Index)}}
}

// deliver sends the donations that are ready, in order.
func (d *donor) deliver() {
	for len(d.donations) > 0 && d.donations[0].done.Load() {
		made := d.donations[0]
		d.donations = slices.Delete(d.donations, 0, 1)
		d.snapshots.recycle(made.snapshot)
		if !made.stale && d.session.open() {
			d.bases.keep(made.base)
			d.session.upstream.SendState(made.past, protocol.Marshal(protocol.KindState, made.head), made.packed, d.node.IsPlayer())
		}
	}
}

package member

import (
	"errors"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// downloads takes in the large things that come on the stream, blocks and
// keyframes, and has the keyframes decoded off the tick's thread.
type downloads struct {
	node    *node.Env
	log     *memberLog
	session *session
	outbox  *outbox
	bases   *bases

	// What the next payload on the stream is.
	offer *ledger.Ref
	head  *protocol.StateHead

	past      []protocol.Past // of the next keyframe
	pastBytes int
	incoming  []*incoming
}

// An incoming keyframe has arrived whole. Its ledger, state and error are set once its job is done.
type incoming struct {
	job
	head   *protocol.StateHead
	past   []protocol.Past
	ledger *ledger.Ledger
	state  node.State
	base   base
	err    error
}

// busy reports whether a keyframe is on its way in.
func (d *downloads) busy() bool { return d.head != nil || len(d.incoming)+len(d.past) > 0 }

// resume forgets a keyframe that the last session cut short, which would otherwise stay on its way for good.
func (d *downloads) resume() { d.head, d.past, d.pastBytes = nil, nil, 0 }

// progress returns how much of a keyframe has arrived, from 0 to 1.
func (d *downloads) progress() float64 {
	if len(d.incoming) > 0 {
		return 1
	}
	if kind, received, size := d.session.upstream.Inbox.Progress(); kind == protocol.KindPayload && d.head != nil && size > 0 {
		return float64(received) / float64(size)
	}
	return 0
}

// first returns the oldest keyframe if it has been decoded, or else nil.
func (d *downloads) first() *incoming {
	if len(d.incoming) == 0 || !d.incoming[0].done.Load() {
		return nil
	}
	return d.incoming[0]
}

func (d *downloads) dropFirst() { d.incoming = slices.Delete(d.incoming, 0, 1) }

func (d *downloads) readHead(h protocol.StateHead) { d.offer, d.head = nil, &h }

func (d *downloads) readOffer(o protocol.Offer) {
	switch {
	case o.Withdrawn:
		d.log.dropBlock(o.Ref)
	case o.Own:
		if c := d.outbox.numbered(o.Number, d.log.head.Next[min(d.session.id, d.log.head.Setup.ServerID())]); c != nil && c.Block {
			d.holdBlock(o.Ref, c.Payload())
		}
	default:
		// Only this kind has a payload. The others may overtake one that is on its way.
		d.offer, d.head = &o.Ref, nil
	}
}

func (d *downloads) readPayload(packed []byte) {
	if d.offer != nil {
		d.holdBlock(*d.offer, packed)
	} else if d.head != nil {
		d.decodeKeyframe(d.head, packed)
	}
	d.offer, d.head = nil, nil
}

func (d *downloads) readPast(p protocol.Past) {
	d.past, d.pastBytes = append(d.past, p), d.pastBytes+len(p.Frames)
	if d.pastBytes > d.node.MaxStateBytes || len(d.past) > protocol.MaxLogFrames {
		d.session.upstream.Fail("it sent too much of the past log")
	}
}

func (d *downloads) holdBlock(ref ledger.Ref, packed []byte) {
	if !d.log.holdBlock(ref, packed) {
		d.session.upstream.Fail("it offered too many blocks")
		return
	}
	d.session.upstream.Send(protocol.Marshal(protocol.KindHeld, ref))
}

func (d *downloads) decodeKeyframe(head *protocol.StateHead, packed []byte) {
	n := d.node
	if len(d.incoming) >= maxRequests {
		d.session.upstream.Fail("it sent too many keyframes")
		return
	}
	in, against := &incoming{head: head, past: d.past}, d.bases.find(head.Base)
	n.Stats.KeyframeBytes += int64(len(packed) + d.pastBytes)
	d.incoming, d.past, d.pastBytes = append(d.incoming, in), nil, 0
	in.start(n, func() { in.err = in.decode(n, packed, against) })
}

// decode runs off the tick's thread.
func (in *incoming) decode(n *node.Env, packed []byte, against base) (err error) {
	head := in.head
	if head.Origin == protocol.WithReceiver {
		return nil
	}
	in.ledger, err = ledger.Decode(n.Match, head.Ledger)
	if err != nil {
		return err
	}
	if head.Origin == protocol.FromNew && !in.ledger.Started {
		return nil
	}
	data, err := wire.Unpack(packed, against.data, n.MaxStateBytes)
	if err != nil {
		return err
	}
	in.state, err = n.Machine.Decode(data)
	if err != nil {
		return err
	}
	if n.Machine.Hash(in.state) != head.Hash || in.ledger.Index != head.Index || !head.FitsHashes(n.Match) {
		return errors.New("a keyframe does not match its hash")
	}
	in.base = newBase(data)
	return nil
}

package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A donationState is how far a donation has got.
type donationState uint8

const (
	ordered  donationState = iota
	arrived                // and not known to be agreed
	approved               // its state is agreed
	failed
)

// A donation is one keyframe from a donor, which any number of peers may be given.
type donation struct {
	state   donationState
	request protocol.StateRequest
	donor   *client
	session uint32
	since   time.Duration // when it was ordered, or arrived

	head     protocol.StateHead
	past     []framelog.Segment // from head.Index to request.At
	packed   []byte
	declared declaration

	// heads has head as a message for each use that it has had, of headBytes each.
	heads     map[[3]bool]wire.Message
	headBytes int
}

// from returns the set that holds k's donor, if it has one.
func (k *donation) from() uint64 {
	if k.donor == nil {
		return 0
	}
	return 1 << k.donor.id
}

// headFor returns the head for a transfer, which is coded once for all who get the same.
func (k *donation) headFor(t *transfer) wire.Message {
	use := [3]bool{t.load, t.shortcut, t.evidence}
	if _, coded := k.heads[use]; !coded {
		head := k.head
		head.Load, head.Shortcut, head.Evidence, head.Schema = t.load, t.shortcut, t.evidence, nil
		if k.heads == nil {
			k.heads = map[[3]bool]wire.Message{}
		}
		k.heads[use] = protocol.Marshal(protocol.KindState, head)
	}
	return k.heads[use]
}

func (k *donation) size() int {
	return len(k.packed) + framelog.SizeOf(k.past) + k.headBytes*(1+len(k.heads))
}

// reach returns the frame from which the sequencer's own log must continue k.
func (k *donation) reach() ledger.Index {
	switch {
	case k.state == ordered:
		return k.request.At
	case len(k.past) > 0:
		return max(k.request.At, k.head.Index)
	}
	return k.head.Index
}

// suits reports whether c could decode k.
func (k *donation) suits(c *client) bool {
	return k.donor != c && (k.request.Base == 0 || k.request.Base == c.base)
}

package repair

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const keptCheckpoints = 256

// A Checkpoint holds the digests that the members reported for one frame. Its own
// sum is the agreed one, once it is settled.
type Checkpoint struct {
	protocol.Digest
	Settled  bool
	Reported uint64
	Sums     []uint32 // by member
}

// Sharing returns the members who reported sum.
func (cp *Checkpoint) Sharing(sum uint32) (set uint64) {
	for id := range ledger.Each(cp.Reported) {
		if cp.Sums[id] == sum {
			set |= 1 << id
		}
	}
	return set
}

// Checkpoints is a ring of the recent ones.
type Checkpoints struct {
	ring   []Checkpoint
	Latest protocol.Digest // settled
}

// Prepare makes a ring that reaches back as far as a spectator lags.
func (r *Checkpoints) Prepare(head *ledger.Ledger) {
	if r.ring != nil {
		return
	}
	members := len(head.Members)
	r.ring = make([]Checkpoint, keptCheckpoints+int(head.Frames(head.Setup.SpectatorDelay))/protocol.CheckpointFrames)
	sums := make([]uint32, members*len(r.ring))
	for i := range r.ring {
		r.ring[i].Sums = sums[i*members:][:members]
	}
}

// Slot returns the place of frame i in the ring, which may hold another checkpoint.
func (r *Checkpoints) Slot(i ledger.Index) *Checkpoint {
	return &r.ring[int(i/protocol.CheckpointFrames)%len(r.ring)]
}

// Cast notes a member's digest, which must not be older than what its slot holds.
func (r *Checkpoints) Cast(id ledger.MemberID, d protocol.Digest) *Checkpoint {
	cp := r.Slot(d.Index)
	if cp.Index != d.Index {
		*cp = Checkpoint{Digest: protocol.Digest{Index: d.Index}, Sums: cp.Sums}
	}
	cp.Reported |= 1 << id
	cp.Sums[id] = d.Sum
	return cp
}

// Settle makes sum the agreed digest of a checkpoint.
func (r *Checkpoints) Settle(cp *Checkpoint, sum uint32) {
	cp.Settled, cp.Sum = true, sum
	if cp.Index > r.Latest.Index {
		r.Latest = cp.Digest
	}
}

// Retract forgets a member's digests from frame i on, and what was settled on their strength.
func (r *Checkpoints) Retract(id ledger.MemberID, i ledger.Index, carries func(members uint64) bool) {
	r.Latest = protocol.Digest{}
	for k := range r.ring {
		cp := &r.ring[k]
		if cp.Index >= i && cp.Reported>>id&1 == 1 {
			cp.Reported &^= 1 << id
			cp.Settled = cp.Settled && (cp.Sums[id] != cp.Sum || carries(cp.Sharing(cp.Sum)))
		}
		if cp.Settled && cp.Index > r.Latest.Index {
			r.Latest = cp.Digest
		}
	}
}

// Vouchers returns the members whose hash of frame i went into a settled digest.
func (r *Checkpoints) Vouchers(i ledger.Index) (set uint64) {
	for k := (i + protocol.CheckpointFrames - 1) / protocol.CheckpointFrames * protocol.CheckpointFrames; k < i+protocol.DigestWindow; k += protocol.CheckpointFrames {
		if cp := r.Slot(k); cp.Index == k && cp.Settled {
			set |= cp.Sharing(cp.Sum)
		}
	}
	return set
}

// Reference returns a recent agreed digest that is not beyond head.
func (r *Checkpoints) Reference(head ledger.Index) protocol.Digest {
	if r.Latest.Index <= head {
		return r.Latest
	}
	if cp := r.Slot(head); cp.Settled && cp.Index == head/protocol.CheckpointFrames*protocol.CheckpointFrames {
		return cp.Digest
	}
	return protocol.Digest{}
}

// Prepared reports whether the ring has been made.
func (r *Checkpoints) Prepared() bool { return r.ring != nil }

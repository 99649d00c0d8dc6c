package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Every few frames each member reports a digest of its recent hashes, which
// costs a byte per tick. The windows overlap, so a lost report leaves no tick
// unchecked. Only when two digests differ are whole hashes sent, in an audit.
const (
	checkpointFrames = 4
	digestWindow     = 32

	// referenceFrames is how often the agreed digest goes back, for members to
	// check on their own side.
	referenceFrames = 8

	keptCheckpoints = 256
)

// A checkpoint holds the digests that the members reported for one frame. Its own
// sum is the agreed one, once it is settled.
type checkpoint struct {
	digest
	settled  bool
	reported uint64
	sums     []uint32 // by member
}

// sharing returns the members who reported sum.
func (cp *checkpoint) sharing(sum uint32) (set uint64) {
	for id := range each(cp.reported) {
		if cp.sums[id] == sum {
			set |= 1 << id
		}
	}
	return set
}

// checkpoints is a ring of the recent ones.
type checkpoints struct {
	ring   []checkpoint
	latest digest // settled
}

// prepare makes a ring that reaches back as far as a spectator lags.
func (r *checkpoints) prepare(head *ledger.Ledger) {
	if r.ring != nil {
		return
	}
	members := len(head.Members)
	r.ring = make([]checkpoint, keptCheckpoints+int(head.Frames(head.Setup.SpectatorDelay))/checkpointFrames)
	sums := make([]uint32, members*len(r.ring))
	for i := range r.ring {
		r.ring[i].sums = sums[i*members:][:members]
	}
}

func (r *checkpoints) slot(i ledger.Index) *checkpoint {
	return &r.ring[int(i/checkpointFrames)%len(r.ring)]
}

// cast notes a member's digest, which must not be older than what its slot holds.
func (r *checkpoints) cast(id ledger.MemberID, d digest) *checkpoint {
	cp := r.slot(d.index)
	if cp.index != d.index {
		*cp = checkpoint{digest: digest{index: d.index}, sums: cp.sums}
	}
	cp.reported |= 1 << id
	cp.sums[id] = d.sum
	return cp
}

func (r *checkpoints) settle(cp *checkpoint, sum uint32) {
	cp.settled, cp.sum = true, sum
	if cp.index > r.latest.index {
		r.latest = cp.digest
	}
}

// retract forgets a member's digests from frame i on, and what was settled on their strength.
func (r *checkpoints) retract(id ledger.MemberID, i ledger.Index, carries func(members uint64) bool) {
	r.latest = digest{}
	for k := range r.ring {
		cp := &r.ring[k]
		if cp.index >= i && cp.reported>>id&1 == 1 {
			cp.reported &^= 1 << id
			cp.settled = cp.settled && (cp.sums[id] != cp.sum || carries(cp.sharing(cp.sum)))
		}
		if cp.settled && cp.index > r.latest.index {
			r.latest = cp.digest
		}
	}
}

// vouchers returns the members whose hash of frame i went into a settled digest.
func (r *checkpoints) vouchers(i ledger.Index) (set uint64) {
	for k := (i + checkpointFrames - 1) / checkpointFrames * checkpointFrames; k < i+digestWindow; k += checkpointFrames {
		if cp := r.slot(k); cp.index == k && cp.settled {
			set |= cp.sharing(cp.sum)
		}
	}
	return set
}

// reference returns a recent agreed digest that is not beyond head.
func (r *checkpoints) reference(head ledger.Index) digest {
	if r.latest.index <= head {
		return r.latest
	}
	if cp := r.slot(head); cp.settled && cp.index == head/checkpointFrames*checkpointFrames {
		return cp.digest
	}
	return digest{}
}

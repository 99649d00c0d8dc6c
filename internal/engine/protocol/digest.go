package protocol

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// Every few frames each member reports a digest of its recent hashes, which
// costs a byte per tick. The windows overlap, so a lost report leaves no tick
// unchecked. Only when two digests differ are whole hashes sent, in an audit.
const (
	CheckpointFrames = 4
	DigestWindow     = 32
	DigestBits       = 24
)

// AnchorTicks is about how often a member copies its state, to re-run the log from.
const AnchorTicks = 128

// IsMilestone reports whether a turn is one of those that every member takes an anchor on.
func IsMilestone(setup *ledger.Setup, turn *ledger.Turn) bool {
	every := uint32(setup.HashEvery)
	return turn.Stepped && turn.Tick%((AnchorTicks+every-1)/every*every) == 0
}

// WindowLength returns how many frames a digest that ends at i covers.
func WindowLength(i ledger.Index) int { return int(min(i+1, DigestWindow)) }

// A Digest sums up the hashes of the DigestWindow frames up to a checkpoint.
type Digest struct {
	Index ledger.Index
	Sum   uint32
}

// Write writes a flag, and the digest unless it is zero.
func (d Digest) Write(w *wire.Writer, head ledger.Index) {
	if w.Flag(d.Index != 0) {
		WriteNear(w, d.Index/CheckpointFrames, head/CheckpointFrames)
		w.Bits(d.Sum, DigestBits)
	}
}

// ReadDigest reads what Digest.Write wrote, and reports whether there was a digest.
func ReadDigest(r *wire.Reader, head ledger.Index) (d Digest, ok bool) {
	if !r.Flag() {
		return d, false
	}
	d = Digest{ReadNear(r, head/CheckpointFrames) * CheckpointFrames, r.Bits(DigestBits)}
	return d, !r.Failed() && d.Index != 0
}

// WriteMilestone writes the index and whole hash that may follow a digest at a relay.
func WriteMilestone(w *wire.Writer, m Mark, head ledger.Index) {
	WriteNear(w, m.Index, head)
	w.Bits(uint32(m.Hash), 32)
	w.Bits(uint32(m.Hash>>32), 32)
}

// ReadMilestone reads the flag that follows a digest at a relay, and any milestone.
func ReadMilestone(r *wire.Reader, setup *ledger.Setup, head ledger.Index) (m Mark, ok bool) {
	if setup.Topology != ledger.Relay || !r.Flag() {
		return m, false
	}
	m = Mark{Index: ReadNear(r, head), Hash: uint64(r.Bits(32)) | uint64(r.Bits(32))<<32}
	return m, !r.Failed()
}

// WriteNear writes an index as its distance from head.
func WriteNear(w *wire.Writer, i, head ledger.Index) { w.Signed(int32(i - head)) }

// ReadNear reads what WriteNear wrote.
func ReadNear(r *wire.Reader, head ledger.Index) ledger.Index {
	i := head + ledger.Index(r.Signed())
	if i >= 1<<31 {
		r.Fail()
		return 0
	}
	return i
}

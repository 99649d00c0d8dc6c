package repair

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const keptHashes = 1024

// A History is a member's hashes of its recent confirmed frames.
type History struct {
	First, Last ledger.Index
	ring        [keptHashes]Hashed
	fields      []uint64 // each frame's top-level field hashes, end to end
	Hash        uint64   // of the latest state that was hashed
	Latest      []uint64 // fields of hash
}

// Hashed is what a history remembers of one frame.
type Hashed struct {
	Hash  uint64
	mixed uint32 // its share of a digest
	Tick  uint32
	Taken bool // and not carried over from an earlier frame
}

// Has reports whether frame i is remembered.
func (h *History) Has(i ledger.Index) bool {
	return i >= h.First && i <= h.Last && h.Last-i < keptHashes
}

// At returns frame i, which must be.
func (h *History) At(i ledger.Index) *Hashed { return &h.ring[i%keptHashes] }

// FieldsAt returns the hashes of the top-level fields after frame i.
func (h *History) FieldsAt(i ledger.Index) []uint64 {
	return h.fields[int(i%keptHashes)*len(h.Latest):][:len(h.Latest)]
}

func hashedAt(i ledger.Index, hash uint64, tick uint32, taken bool) Hashed {
	mixed := (hash ^ uint64(i)) * 0x9e3779b97f4a7c15
	return Hashed{hash, uint32(mixed >> 32), tick, taken}
}

// Put remembers frame i as the last, with the latest fields.
func (h *History) Put(i ledger.Index, hash uint64, tick uint32, taken bool) {
	*h.At(i), h.Last = hashedAt(i, hash, tick, taken), i
	copy(h.FieldsAt(i), h.Latest)
}

// Correct replaces what was remembered of frame i, if it still is.
func (h *History) Correct(i ledger.Index, hash uint64, tick uint32, taken bool, fields []uint64) {
	if h.Has(i) {
		*h.At(i) = hashedAt(i, hash, tick, taken)
		copy(h.FieldsAt(i), fields)
	}
}

// AppendWindow appends the hashes of those frames.
func (h *History) AppendWindow(hashes []uint64, i ledger.Index) []uint64 {
	for k := ledger.Back(i, protocol.DigestWindow-1); k <= i; k++ {
		hashes = append(hashes, h.At(k).Hash)
	}
	return hashes
}

// DigestAt returns the digest of the window that ends at frame i.
func (h *History) DigestAt(i ledger.Index) protocol.Digest {
	var sum uint32
	for k := ledger.Back(i, protocol.DigestWindow-1); k <= i; k++ {
		sum += h.At(k).mixed
	}
	return protocol.Digest{Index: i, Sum: sum >> (32 - protocol.DigestBits)}
}

// Restart begins again at the state after l, whose hash and fields have been set. The hashes
// up to it are those of window, or before the start, when that is nil, all the same.
func (h *History) Restart(l *ledger.Ledger, window []uint64) {
	if h.fields == nil {
		h.fields = make([]uint64, keptHashes*len(h.Latest))
	}
	start := ledger.Back(l.Index, protocol.DigestWindow-1)
	for i := start; i <= l.Index; i++ {
		if window != nil {
			h.Hash = window[i-start]
		}
		h.Put(i, h.Hash, l.Tick, false)
	}
	h.First = l.Index
}

// SetLatest replaces the hash of the latest state, and those of its fields.
func (h *History) SetLatest(hash uint64, fields []uint64) {
	h.Hash, h.Latest = hash, append(h.Latest[:0], fields...)
}

// DropAfter forgets the hashes of the frames after i.
func (h *History) DropAfter(i ledger.Index) { h.Last = min(h.Last, i) }

// HasDigest reports whether the whole window of frame i is still remembered.
func (h *History) HasDigest(i ledger.Index) bool {
	return h.Has(i) && h.Last-i < keptHashes-protocol.DigestWindow
}

// Answer returns the hashes that an audit asks for, as far back as they are remembered.
func (h *History) Answer(a protocol.Audit) protocol.Hashes {
	reply := protocol.Hashes{To: a.To, From: max(a.From, h.First, ledger.Back(h.Last, keptHashes-1), ledger.Back(a.To, protocol.AuditFrames+protocol.DigestWindow))}
	for i := reply.From; i <= a.To; i++ {
		reply.Hashes, reply.Ticks = append(reply.Hashes, h.At(i).Hash), append(reply.Ticks, h.At(i).Tick)
	}
	return reply
}

// DifferingFields names the top-level fields whose hashes differ.
func DifferingFields(names []string, mine, theirs []uint64) (fields []string) {
	if len(mine) != len(names) || len(theirs) != len(names) {
		return nil
	}
	for i, name := range names {
		if mine[i] != theirs[i] {
			fields = append(fields, name)
		}
	}
	return slices.Clip(fields)
}

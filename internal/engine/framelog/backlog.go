package framelog

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// SegmentFrames is the most frames in one segment.
const SegmentFrames = 256

// A Segment is a stretch of the log, coded once for all who are sent it.
type Segment struct {
	From, to ledger.Index
	Message  wire.Message
}

// Segments codes the frames after from, up to and including to.
func (l *Log) Segments(setup *ledger.Setup, from, to ledger.Index) (list []Segment) {
	for ; from < to; from += SegmentFrames {
		end := min(from+SegmentFrames, to)
		list = append(list, Segment{from, end, protocol.Marshal(protocol.KindPast, protocol.Past{From: from, Frames: l.exportUpTo(setup, from, end)})})
	}
	return list
}

// SizeOf returns the bytes that some segments take.
func SizeOf(list []Segment) (bytes int) {
	for _, s := range list {
		bytes += len(s.Message.Body)
	}
	return bytes
}

// A Backlog keeps, at a few bytes each, the frames that a sequencer's ring lets go of
// while somebody may still have to run them. Its last frame is always in the ring.
type Backlog struct {
	Ring        *Log
	active      bool
	first, Last ledger.Index
	segments    []Segment
	Bytes       int
}

// Has reports whether every frame after i is at hand.
func (b *Backlog) Has(i ledger.Index) bool {
	return b.Ring.Has(i) || b.active && b.first <= i && i <= b.Last
}

// Oldest returns the earliest frame for which Has holds.
func (b *Backlog) Oldest() ledger.Index {
	if b.active {
		return min(b.first, b.Ring.First)
	}
	return b.Ring.First
}

// Clear lets go of every frame that the ring does not have.
func (b *Backlog) Clear() { *b = Backlog{Ring: b.Ring} }

// Keep holds on to the frames after i, for which Has holds, and lets go of earlier ones.
func (b *Backlog) Keep(setup *ledger.Setup, i ledger.Index) {
	if !b.active || i < b.first {
		*b = Backlog{Ring: b.Ring, active: true, first: i, Last: i}
		b.cut(setup)
	}
	for len(b.segments) > 0 && b.segments[0].to <= i {
		b.dropOldest()
	}
}

func (b *Backlog) dropOldest() {
	b.first, b.Bytes = b.segments[0].to, b.Bytes-len(b.segments[0].Message.Body)
	b.segments = slices.Delete(b.segments, 0, 1)
}

func (b *Backlog) cut(setup *ledger.Setup) {
	added := b.Ring.Segments(setup, b.Last, b.Ring.Last)
	b.segments, b.Last, b.Bytes = append(b.segments, added...), b.Ring.Last, b.Bytes+SizeOf(added)
}

// Follow is called for each new frame, before the ring is trimmed.
func (b *Backlog) Follow(setup *ledger.Setup, f *ledger.Frame, maxBytes int) {
	if !b.active || b.Ring.Last-b.Last < SegmentFrames && BlockBytes(f) == 0 {
		return
	}
	b.cut(setup)
	for b.Bytes > maxBytes || b.Last-b.first > protocol.MaxPastFrames {
		b.dropOldest()
	}
}

// Between returns segments that lead from one frame to another, and none beyond it.
func (b *Backlog) Between(setup *ledger.Setup, from, to ledger.Index) (list []Segment, ok bool) {
	for _, s := range b.segments {
		if s.From <= from && from < s.to && s.to <= to {
			list, from = append(list, s), s.to
		}
	}
	if from < to && !b.Ring.Has(from) {
		return nil, false
	}
	return append(list, b.Ring.Segments(setup, from, to)...), true
}

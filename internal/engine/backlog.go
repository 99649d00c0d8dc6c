package engine

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	segmentFrames = 256

	// maxPastFrames is the longest log that is kept for a re-run: 27 minutes at 60 Hz.
	maxPastFrames = 100_000
)

// A segment is a stretch of the log, coded once for all who are sent it.
type segment struct {
	from, to ledger.Index
	message  wire.Message
}

// segments codes the frames after from, up to and including to.
func (l *frameLog) segments(setup *ledger.Setup, from, to ledger.Index) (list []segment) {
	for ; from < to; from += segmentFrames {
		end := min(from+segmentFrames, to)
		list = append(list, segment{from, end, message(kindPast, past{from, l.exportUpTo(setup, from, end)})})
	}
	return list
}

func sizeOf(list []segment) (bytes int) {
	for _, s := range list {
		bytes += len(s.message.Body)
	}
	return bytes
}

// extend adds the frames of p that follow the log's last, up to limit. It reports
// whether p continues the log.
func (l *frameLog) extend(setup *ledger.Setup, p past, limit ledger.Index) bool {
	part, ok := readLog(setup, p.From, p.Frames)
	if !ok || l.count > 0 && part.first > l.last {
		return false
	}
	next := part.first
	if l.count > 0 {
		next = l.last + 1
	}
	l.copyFrom(&part, next, limit)
	return l.count <= maxLogFrames
}

func (l *frameLog) copyFrom(other *frameLog, first, last ledger.Index) {
	for i := first; i <= last && other.has(i); i++ {
		from := other.at(i)
		slot := l.put(i, &from.Frame)
		slot.tick, slot.stepped = from.tick, from.stepped
	}
}

// A backlog keeps, at a few bytes each, the frames that a sequencer's ring lets go of
// while somebody may still have to run them. Its last frame is always in the ring.
type backlog struct {
	ring        *frameLog
	active      bool
	first, last ledger.Index
	segments    []segment
	bytes       int
}

// has reports whether every frame after i is at hand.
func (b *backlog) has(i ledger.Index) bool {
	return b.ring.has(i) || b.active && b.first <= i && i <= b.last
}

// oldest returns the earliest frame for which has holds.
func (b *backlog) oldest() ledger.Index {
	if b.active {
		return min(b.first, b.ring.first)
	}
	return b.ring.first
}

func (b *backlog) clear() { *b = backlog{ring: b.ring} }

// keep holds on to the frames after i, for which has holds, and lets go of earlier ones.
func (b *backlog) keep(setup *ledger.Setup, i ledger.Index) {
	if !b.active || i < b.first {
		*b = backlog{ring: b.ring, active: true, first: i, last: i}
		b.cut(setup)
	}
	for len(b.segments) > 0 && b.segments[0].to <= i {
		b.dropOldest()
	}
}

func (b *backlog) dropOldest() {
	b.first, b.bytes = b.segments[0].to, b.bytes-len(b.segments[0].message.Body)
	b.segments = slices.Delete(b.segments, 0, 1)
}

func (b *backlog) cut(setup *ledger.Setup) {
	added := b.ring.segments(setup, b.last, b.ring.last)
	b.segments, b.last, b.bytes = append(b.segments, added...), b.ring.last, b.bytes+sizeOf(added)
}

// follow is called for each new frame, before the ring is trimmed.
func (b *backlog) follow(setup *ledger.Setup, f *ledger.Frame, maxBytes int) {
	if !b.active || b.ring.last-b.last < segmentFrames && blockBytes(f) == 0 {
		return
	}
	b.cut(setup)
	for b.bytes > maxBytes || b.last-b.first > maxPastFrames {
		b.dropOldest()
	}
}

// between returns segments that lead from one frame to another, and none beyond it.
func (b *backlog) between(setup *ledger.Setup, from, to ledger.Index) (list []segment, ok bool) {
	for _, s := range b.segments {
		if s.from <= from && from < s.to && s.to <= to {
			list, from = append(list, s), s.to
		}
	}
	if from < to && !b.ring.has(from) {
		return nil, false
	}
	return append(list, b.ring.segments(setup, from, to)...), true
}

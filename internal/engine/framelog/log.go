package framelog

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A Slot frame remembers its tick, for recorders.
type Slot struct {
	ledger.Frame
	Tick    uint32
	Stepped bool

	// Hash is a member's own once it has run the frame, and on a relay the agreed one or 0.
	Hash uint64
}

// A Log is a ring of consecutive frames or entries, which reuses its memory.
type Log struct {
	slots       []Slot
	First, Last ledger.Index
	Count       int
	BlockBytes  int
	spare       [][]ledger.Command
}

// Has reports whether the log holds frame i.
func (l *Log) Has(i ledger.Index) bool { return l.Count > 0 && i >= l.First && i <= l.Last }

// At returns frame i, which the log must have.
func (l *Log) At(i ledger.Index) *Slot { return &l.slots[int(i)&(len(l.slots)-1)] }

// Find returns frame i, or nil.
func (l *Log) Find(i ledger.Index) *ledger.Frame {
	if !l.Has(i) {
		return nil
	}
	return &l.At(i).Frame
}

// Put stores a copy of f at i. Unless i follows the last, the log starts afresh.
func (l *Log) Put(i ledger.Index, f *ledger.Frame) *Slot {
	if l.Count == 0 || i != l.Last+1 {
		l.Clear()
		l.First = i
	}
	if l.Count == len(l.slots) {
		l.grow(len(f.Inputs))
	}
	l.Last = i
	l.Count++
	slot := l.At(i)
	if len(f.Commands) > 0 {
		l.BlockBytes += BlockBytes(f)
		if n := len(l.spare) - 1; n >= 0 {
			slot.Commands, l.spare = l.spare[n], l.spare[:n]
		}
	}
	slot.Set(f)
	slot.Hash = 0
	return slot
}

func (l *Log) grow(width int) {
	old := *l
	l.slots = make([]Slot, max(32, 2*len(old.slots)))
	inputs := make([]byte, width*len(l.slots))
	for k := range l.slots {
		l.slots[k].Inputs = inputs[k*width:][:0:width]
	}
	for i := old.First; old.Has(i); i++ {
		slot, from := l.At(i), old.At(i)
		room := append(slot.Inputs, from.Inputs...)
		*slot = *from
		slot.Inputs = room
	}
}

// BlockBytes returns the size of a frame's large commands.
func BlockBytes(f *ledger.Frame) (total int) {
	for i := range f.Commands {
		if c := &f.Commands[i]; c.Block {
			total += len(c.Payload())
		}
	}
	return total
}

func (l *Log) release(i ledger.Index) {
	slot := l.At(i)
	if cap(slot.Commands) > 0 {
		l.BlockBytes -= BlockBytes(&slot.Frame)
		clear(slot.Commands)
		l.spare = append(l.spare, slot.Commands[:0])
	}
	slot.Commands, slot.Controls = nil, nil
	l.Count--
}

// Clear drops every frame.
func (l *Log) Clear() { l.DropBefore(l.Last + 1) }

// DropBefore drops the frames before i.
func (l *Log) DropBefore(i ledger.Index) {
	for ; l.Count > 0 && l.First < i; l.First++ {
		l.release(l.First)
	}
}

// DropAfter drops the frames after i.
func (l *Log) DropAfter(i ledger.Index) {
	for ; l.Count > 0 && l.Last > i; l.Last-- {
		l.release(l.Last)
	}
}

// Trim keeps at most frames, and fewer if their blocks exceed bytes, but never
// drops frame keep or a later one.
func (l *Log) Trim(keep ledger.Index, frames, bytes int) {
	for (l.Count > frames || l.BlockBytes > bytes) && l.First < keep && l.Count > 1 {
		l.release(l.First)
		l.First++
	}
}

// Rebase starts the log afresh with a stand-in for head's latest frame, which
// serves only as the base that the next is coded against.
func (l *Log) Rebase(head *ledger.Ledger) {
	l.Clear()
	slot := l.Put(head.Index, &ledger.Frame{Seats: head.Setup.AllSeats(), Inputs: head.Inputs})
	slot.Tick, slot.Stepped = head.Tick, false
}

// Export codes frames from..last, with their blocks, to stand alone. The first
// is only a base, so it goes without its commands. Each other is followed by a
// flag for whether it took a tick.
func (l *Log) Export(s *ledger.Setup, from ledger.Index) []byte {
	return l.exportUpTo(s, from, l.Last)
}

func (l *Log) exportUpTo(s *ledger.Setup, from, to ledger.Index) []byte {
	var w wire.Writer
	var neutral, base ledger.Frame
	neutral.Clear(s, s.AllSeats())
	base.Repeat(l.Find(from))
	base.Write(&w, s, &neutral, ledger.Whole)
	for i := from + 1; i <= to; i++ {
		l.At(i).Write(&w, s, l.Find(i-1), ledger.Whole)
		w.Flag(l.At(i).Stepped)
	}
	ledger.EndRun(&w)
	return w.Finish()
}

// read reverses export, but for the ticks.
func read(s *ledger.Setup, from ledger.Index, data []byte) (l Log, ok bool) {
	r := wire.NewReader(data)
	var f ledger.Frame
	f.Clear(s, s.AllSeats())
	for i := from; l.Count <= protocol.KeptFrames && f.Read(&r, s, ledger.Whole); i++ {
		if f.Seats != s.AllSeats() {
			return l, false
		}
		l.Put(i, &f).Stepped = i > from && r.Flag()
	}
	return l, !r.Failed() && l.Count > 0
}

// Import reverses export, for a log that leads up to head.
func Import(head *ledger.Ledger, from ledger.Index, data []byte) (Log, bool) {
	l, ok := read(head.Setup, from, data)
	if !ok || l.Last != head.Index {
		return l, false
	}
	tick := head.Tick
	for i := l.Last; l.Has(i); i-- {
		slot := l.At(i)
		if slot.Stepped && tick == 0 {
			return l, false
		}
		slot.Tick = tick
		tick -= wire.Bit(slot.Stepped)
	}
	return l, true
}

// CopyFrom appends the frames from first to last, as far as other has them.
func (l *Log) CopyFrom(other *Log, first, last ledger.Index) {
	for i := first; i <= last && other.Has(i); i++ {
		from := other.At(i)
		slot := l.Put(i, &from.Frame)
		slot.Tick, slot.Stepped = from.Tick, from.Stepped
	}
}

// Extend adds the frames of p that follow the log's last, up to limit. It reports
// whether p continues the log.
func (l *Log) Extend(setup *ledger.Setup, p protocol.Past, limit ledger.Index) bool {
	part, ok := read(setup, p.From, p.Frames)
	if !ok || l.Count > 0 && part.First > l.Last {
		return false
	}
	next := part.First
	if l.Count > 0 {
		next = l.Last + 1
	}
	l.CopyFrom(&part, next, limit)
	return l.Count <= protocol.MaxLogFrames
}

// Repeats reports whether entry i is the one before it over again.
func (l *Log) Repeats(i ledger.Index) bool {
	e, before := l.Find(i), l.Find(i-1)
	return before != nil && len(e.Commands) == 0 && len(e.Controls) == 0 && e.Seats == before.Seats && string(e.Inputs) == string(before.Inputs)
}

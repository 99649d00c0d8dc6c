package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// keptFrames is how much log a node holds for peers that have to catch up.
	keptFrames = 900

	// maxLogFrames bounds the log of a member that cannot run it yet.
	maxLogFrames = 1 << 17

	// keptEntries covers the largest window and delay, twice over.
	keptEntries = 250
)

// A logged frame remembers its tick, for recorders.
type logged struct {
	ledger.Frame
	tick    uint32
	stepped bool

	// hash is a member's own once it has run the frame, and on a relay the agreed one or 0.
	hash uint64
}

// A frameLog is a ring of consecutive frames or entries, which reuses its memory.
type frameLog struct {
	slots       []logged
	first, last ledger.Index
	count       int
	blockBytes  int
	spare       [][]ledger.Command
}

func (l *frameLog) has(i ledger.Index) bool { return l.count > 0 && i >= l.first && i <= l.last }

// at returns frame i, which the log must have.
func (l *frameLog) at(i ledger.Index) *logged { return &l.slots[int(i)&(len(l.slots)-1)] }

// find returns frame i, or nil.
func (l *frameLog) find(i ledger.Index) *ledger.Frame {
	if !l.has(i) {
		return nil
	}
	return &l.at(i).Frame
}

// put stores a copy of f at i. Unless i follows the last, the log starts afresh.
func (l *frameLog) put(i ledger.Index, f *ledger.Frame) *logged {
	if l.count == 0 || i != l.last+1 {
		l.clear()
		l.first = i
	}
	if l.count == len(l.slots) {
		l.grow(len(f.Inputs))
	}
	l.last = i
	l.count++
	slot := l.at(i)
	if len(f.Commands) > 0 {
		l.blockBytes += blockBytes(f)
		if n := len(l.spare) - 1; n >= 0 {
			slot.Commands, l.spare = l.spare[n], l.spare[:n]
		}
	}
	slot.Set(f)
	slot.hash = 0
	return slot
}

func (l *frameLog) grow(width int) {
	old := *l
	l.slots = make([]logged, max(32, 2*len(old.slots)))
	inputs := make([]byte, width*len(l.slots))
	for k := range l.slots {
		l.slots[k].Inputs = inputs[k*width:][:0:width]
	}
	for i := old.first; old.has(i); i++ {
		slot, from := l.at(i), old.at(i)
		room := append(slot.Inputs, from.Inputs...)
		*slot = *from
		slot.Inputs = room
	}
}

func blockBytes(f *ledger.Frame) (total int) {
	for i := range f.Commands {
		if c := &f.Commands[i]; c.Block {
			total += len(c.Payload())
		}
	}
	return total
}

func (l *frameLog) release(i ledger.Index) {
	slot := l.at(i)
	if cap(slot.Commands) > 0 {
		l.blockBytes -= blockBytes(&slot.Frame)
		clear(slot.Commands)
		l.spare = append(l.spare, slot.Commands[:0])
	}
	slot.Commands, slot.Controls = nil, nil
	l.count--
}

func (l *frameLog) clear() { l.dropBefore(l.last + 1) }

func (l *frameLog) dropBefore(i ledger.Index) {
	for ; l.count > 0 && l.first < i; l.first++ {
		l.release(l.first)
	}
}

func (l *frameLog) dropAfter(i ledger.Index) {
	for ; l.count > 0 && l.last > i; l.last-- {
		l.release(l.last)
	}
}

// trim keeps at most frames, and fewer if their blocks exceed bytes, but never
// drops frame keep or a later one.
func (l *frameLog) trim(keep ledger.Index, frames, bytes int) {
	for (l.count > frames || l.blockBytes > bytes) && l.first < keep && l.count > 1 {
		l.release(l.first)
		l.first++
	}
}

// rebase starts the log afresh with a stand-in for head's latest frame, which
// serves only as the base that the next is coded against.
func (l *frameLog) rebase(head *ledger.Ledger) {
	l.clear()
	slot := l.put(head.Index, &ledger.Frame{Seats: head.Setup.AllSeats(), Inputs: head.Inputs})
	slot.tick, slot.stepped = head.Tick, false
}

// export codes frames from..last, with their blocks, to stand alone. The first
// is only a base, so it goes without its commands. Each other is followed by a
// flag for whether it took a tick.
func (l *frameLog) export(s *ledger.Setup, from ledger.Index) []byte {
	return l.exportUpTo(s, from, l.last)
}

func (l *frameLog) exportUpTo(s *ledger.Setup, from, to ledger.Index) []byte {
	var w wire.Writer
	var neutral, base ledger.Frame
	neutral.Clear(s, s.AllSeats())
	base.Repeat(l.find(from))
	base.Write(&w, s, &neutral, ledger.Whole)
	for i := from + 1; i <= to; i++ {
		l.at(i).Write(&w, s, l.find(i-1), ledger.Whole)
		w.Flag(l.at(i).stepped)
	}
	ledger.EndRun(&w)
	return w.Finish()
}

// readLog reverses export, but for the ticks.
func readLog(s *ledger.Setup, from ledger.Index, data []byte) (l frameLog, ok bool) {
	r := wire.NewReader(data)
	var f ledger.Frame
	f.Clear(s, s.AllSeats())
	for i := from; l.count <= keptFrames && f.Read(&r, s, ledger.Whole); i++ {
		if f.Seats != s.AllSeats() {
			return l, false
		}
		l.put(i, &f).stepped = i > from && r.Flag()
	}
	return l, !r.Failed() && l.count > 0
}

// importLog reverses export, for a log that leads up to head.
func importLog(head *ledger.Ledger, from ledger.Index, data []byte) (frameLog, bool) {
	l, ok := readLog(head.Setup, from, data)
	if !ok || l.last != head.Index {
		return l, false
	}
	tick := head.Tick
	for i := l.last; l.has(i); i-- {
		slot := l.at(i)
		if slot.stepped && tick == 0 {
			return l, false
		}
		slot.tick = tick
		tick -= flag(slot.stepped)
	}
	return l, true
}

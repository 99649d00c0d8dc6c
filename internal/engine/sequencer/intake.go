package sequencer

import (
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/taps"
)

// staleEntries is how many changes of input may queue before the oldest are merged.
const staleEntries = 6

// An intake turns one client's entries into its inputs for each frame. Where a
// paced frame has to pass over entries, their taps go into the next frames.
type intake struct {
	taken   ledger.Index // the latest entry that a frame has used
	current ledger.Frame // that entry's inputs
	merged  ledger.Frame
	queues  []*taps.Queue // by seat

	// layout is nil if an input has no fields, or if the setup's schema is
	// damaged, which every peer that simulates refuses.
	layout []codec.Scalar
}

func (in *intake) reset(setup *ledger.Setup) {
	in.taken, in.queues = 0, make([]*taps.Queue, setup.Seats)
	in.current.Clear(setup, 0)
	if in.layout == nil {
		in.layout, _ = codec.Scalars(setup.InputSchema, int(setup.InputBytes))
	}
}

// take returns the inputs for frame i. This is where a late input is replaced: a timed entry
// that is not in yet gives way to the latest that is. Untimed entries are changes, of which
// each frame takes one.
func (in *intake) take(entries *framelog.Log, timed bool, i ledger.Index) *ledger.Frame {
	if entries.Count == 0 {
		return &in.current
	}
	if timed {
		in.taken = min(i, entries.Last)
	} else {
		in.taken = in.nextChange(entries)
	}
	if entry := entries.Find(in.taken); entry != nil {
		in.current.Repeat(entry)
	}
	return &in.current
}

// nextChange returns the first entry after the one taken that differs from it, or else the last.
func (in *intake) nextChange(entries *framelog.Log) ledger.Index {
	next := max(in.taken+1, entries.First, ledger.Back(entries.Last, staleEntries))
	for next < entries.Last && string(entries.At(next).Inputs) == string(in.current.Inputs) {
		next++
	}
	return min(next, entries.Last)
}

// withTaps is take for a frame that may pass over entries. Their taps, for the
// seats that the client controls, go into this frame and the next ones.
func (in *intake) withTaps(entries *framelog.Log, timed bool, setup *ledger.Setup, controlled ledger.SeatSet, i ledger.Index) *ledger.Frame {
	from := max(in.taken+1, entries.First)
	current := in.take(entries, timed, i)
	if entries.Count == 0 || in.layout == nil {
		return current
	}
	for k := from; k <= in.taken; k++ {
		madeAt := i
		if timed {
			madeAt = k
		}
		in.push(setup, entries.Find(k), controlled, madeAt)
	}
	in.merged.Repeat(current)
	for seat := range in.merged.Seats.All() {
		if queue := in.queues[seat]; queue != nil {
			queue.Take(setup.Input(in.merged.Inputs, seat))
		}
	}
	return &in.merged
}

// push queues an entry's inputs for the seats that the client controls.
func (in *intake) push(setup *ledger.Setup, entry *ledger.Frame, controlled ledger.SeatSet, madeAt ledger.Index) {
	for seat := range in.queues {
		if !(controlled & entry.Seats).Has(seat) {
			in.queues[seat] = nil
			continue
		}
		if in.queues[seat] == nil {
			in.queues[seat] = taps.NewQueue(in.layout)
		}
		in.queues[seat].Push(setup.Input(entry.Inputs, seat), int64(madeAt))
	}
}

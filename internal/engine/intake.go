package engine

import (
	"github.com/lockstep/lockstep/internal/codec"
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

// advance moves on to the entry for frame i. A timed entry that is late is
// replaced by the one before. Untimed entries are changes, of which each frame
// takes one.
func (in *intake) advance(entries *frameLog, timed bool, i ledger.Index) {
	if timed {
		in.taken = min(i, entries.last)
		return
	}
	in.taken = max(in.taken+1, entries.first, back(entries.last, staleEntries))
	for in.taken < entries.last && string(entries.at(in.taken).Inputs) == string(in.current.Inputs) {
		in.taken++
	}
	in.taken = min(in.taken, entries.last)
}

// input returns c's inputs for frame i.
func (c *client) input(head *ledger.Ledger, i ledger.Index) *ledger.Frame {
	in, setup := &c.intake, head.Setup
	if c.entries.count == 0 {
		return &in.current
	}
	from := max(in.taken+1, c.entries.first)
	in.advance(&c.entries, c.timed, i)
	if entry := c.entries.find(in.taken); entry != nil {
		in.current.Repeat(entry)
	}
	if setup.Barrier || in.layout == nil {
		return &in.current
	}
	for k := from; k <= in.taken; k++ {
		madeAt := i
		if c.timed {
			madeAt = k
		}
		in.push(setup, c.entries.find(k), head.Controlled(c.id, i), madeAt)
	}
	in.merged.Repeat(&in.current)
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

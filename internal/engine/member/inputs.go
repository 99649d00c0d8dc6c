package member

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// maxUnacked entries make a paced member start its stream afresh, as does a
	// gap of maxEntryGap frames since its last.
	maxUnacked  = 120
	maxEntryGap = 32

	maxChanges = 64
)

// inputs are a member's own entries.
type inputs struct {
	node      *node.Env
	clock     *pacing.Clock
	log       *memberLog
	session   *session
	confirmed *confirmedState
	outbox    *outbox
	result    *result

	entries framelog.Log
	feed    link.EntryFeed
	entry   ledger.Frame
	scratch ledger.Frame
	floor   ledger.Index // the first frame that this session can have an entry for

	sampledAt [256]time.Duration // of timed entries
	delays    pacing.Histogram

	// A member whose entries are not timed keeps its samples by the frame that it
	// showed at the time, and watches for each change to come back in the log.
	samples framelog.Log
	changes []change
	lag     ledger.Index
	extras  int // entries made since the last sample
}

type change struct {
	sample ledger.Index
	at     time.Duration
}

// resume starts the member's entries again for a new session.
func (in *inputs) resume(theirs *ledger.Ledger, sameEpoch bool) {
	in.feed = link.EntryFeed{}
	if in.session.id == ledger.Nobody {
		return
	}
	if sameEpoch && theirs.Setup.Assembled() {
		// Other peers may already have built frames from them.
		in.outbox.reupload()
		return
	}
	in.outbox.rewind(theirs.Next[in.session.id])
	in.log.noteChange()
	in.floor = theirs.Index + 1
	awaited := theirs.Setup.Barrier && theirs.Members[in.session.id].Standing == ledger.Active
	if !awaited || in.entries.First > in.floor || in.entries.Last < in.floor {
		in.entries.Clear()
		return
	}
	// Keeping the inputs that it has shown spares the player a correction.
	in.entries.DropBefore(in.floor)
	for i := in.floor; in.entries.Has(i); i++ {
		entry := in.entries.Find(i)
		entry.Commands = entry.Commands[:0]
	}
}

// produce makes the entries that are due. The member has shown the frames up to shown.
func (in *inputs) produce(shown ledger.Index) error {
	own, due := in.session.own(), in.clock.Position.Index()
	switch role := in.session.role(); {
	case !own.In() || own.Incarnation != in.session.incarnation || in.log.head.Index+1 < in.floor:
		return nil
	case role == inBarrier:
		from := max(own.From, in.floor)
		if in.entries.Count == 0 || in.entries.Last+1 < from {
			in.restartEntries()
		} else {
			from = in.entries.Last + 1
		}
		return in.produceTimed(from, min(due+ledger.Index(in.clock.Delay), in.log.head.Index+maxUnacked), shown)
	case !in.clock.CaughtUp() || in.confirmed.state == nil || role == outsideBarrier:
		return nil
	case role == predicting:
		from, to := in.entries.Last+1, due+ledger.Index(in.clock.Delay)
		if to < from && in.entries.Count > 0 {
			return nil
		}
		if in.entries.Count == 0 || to > from+maxEntryGap || in.unacked() >= maxUnacked {
			in.restartEntries()
			from = to
		}
		return in.produceTimed(from, to, shown)
	}
	return in.produceChange(due)
}

func (in *inputs) unacked() ledger.Index {
	return in.entries.Last - max(in.feed.Acked, in.entries.First-1)
}

// restartEntries gives up on the entries so far. The commands in them go out
// again, which is safe because the ledger takes each number once.
func (in *inputs) restartEntries() {
	if in.entries.Count > 0 {
		in.entries.Clear()
		in.outbox.rewind(in.log.head.Next[in.session.id])
	}
}

func (in *inputs) produceTimed(from, to, shown ledger.Index) error {
	for i := from; i <= to; i++ {
		if err := in.sample(i); err != nil {
			return err
		}
		in.outbox.place(&in.entry, i)
		in.entries.Put(i, &in.entry)
		in.entries.Trim(i, protocol.KeptEntries, 0x7fffffff)
		in.sampledAt[i%256] = in.node.Now
		if i <= shown {
			in.log.noteChange()
		}
	}
	return nil
}

// produceChange samples once per tick, and makes an entry if there is news.
func (in *inputs) produceChange(due ledger.Index) error {
	if in.lag == 0 {
		in.lag = ledger.Index((in.clock.Cushion + pacing.Span(in.session.upstream.RTT, in.log.head.Period())).Ceil()) + 1
	}
	changed := false
	if in.samples.Count == 0 || due > in.samples.Last {
		if err := in.sample(due + in.lag); err != nil {
			return err
		}
		before := in.samples.Find(in.samples.Last)
		changed = before == nil || before.Seats != in.entry.Seats || string(before.Inputs) != string(in.entry.Inputs)
		for before != nil && in.samples.Last+1 < due && due-in.samples.Last < maxEntryGap {
			in.scratch.Repeat(in.samples.Find(in.samples.Last))
			in.samples.Put(in.samples.Last+1, &in.scratch)
		}
		in.samples.Put(due, &in.entry)
		in.samples.Trim(due, protocol.KeptEntries, 0x7fffffff)
		in.extras = 0
		if changed && in.log.head.Running() && len(in.changes) < maxChanges {
			in.changes = append(in.changes, change{due, in.node.Now})
		}
	} else if in.extras < 2 {
		in.entry.Repeat(in.samples.Find(in.samples.Last))
	} else {
		return nil
	}
	next := in.entries.Last + 1
	if in.entries.Count > 0 && in.unacked() >= maxUnacked {
		in.restartEntries()
		next++
	}
	in.outbox.place(&in.entry, 0)
	if changed || len(in.entry.Commands) > 0 || in.entries.Count == 0 {
		in.extras++
		in.entries.Put(next, &in.entry)
		in.entries.Trim(next, protocol.KeptEntries, 0x7fffffff)
	}
	return nil
}

// sample fills the scratch entry with the inputs for frame i.
func (in *inputs) sample(i ledger.Index) error {
	entry, head := &in.entry, in.log.head
	entry.Clear(head.Setup, in.session.seats|head.Controlled(in.session.id, i))
	tick := head.Tick
	if head.Running() {
		tick += uint32(ledger.Back(i, head.Index))
	} else {
		tick++
	}
	for seat := range entry.Seats.All() {
		orders := in.outbox.open(in.result.final)
		err := in.node.Machine.Sample(seat, tick, head.Setup.Input(entry.Inputs, seat), orders)
		in.outbox.take(orders)
		if err != nil {
			return err
		}
	}
	return nil
}

// sameOwnInputs compares the inputs of the member's own seats.
func (in *inputs) sameOwnInputs(a, b []byte) bool {
	setup := in.log.head.Setup
	for seat := range in.session.seats.All() {
		if string(setup.Input(a, seat)) != string(setup.Input(b, seat)) {
			return false
		}
	}
	return true
}

// countLate notes whether the latest sealed frame went without the input that was meant for it.
func (in *inputs) countLate(sealed *ledger.Frame) {
	if in.session.role() != predicting || !in.log.head.Running() || in.log.head.Controlled(in.session.id, in.log.head.Index-1) == 0 {
		return
	}
	if entry := in.entries.Find(in.log.head.Index); entry != nil && !in.sameOwnInputs(entry.Inputs, sealed.Inputs) {
		in.node.Stats.LateInputs++
	}
}

// noteUsed measures the input delay when frame i is shown for the first time.
func (in *inputs) noteUsed(i ledger.Index, t *ledger.Turn) {
	now := in.node.Now
	if !t.Stepped || in.session.id == ledger.Nobody {
		return
	}
	if in.session.timed() {
		if in.entries.Has(i) && in.clock.CaughtUp() {
			in.delays.Add(now - in.sampledAt[i%256])
		}
		return
	}
	in.changes = slices.DeleteFunc(in.changes, func(c change) bool { return !in.samples.Has(c.sample) })
	if len(in.changes) == 0 || in.sameOwnInputs(in.log.At(i).Inputs, in.log.At(i-1).Inputs) && now-in.changes[0].at < 2*time.Second {
		return
	}
	k := slices.IndexFunc(in.changes, func(c change) bool { return in.sameOwnInputs(in.samples.At(c.sample).Inputs, t.Inputs) })
	if k >= 0 && in.clock.CaughtUp() && !in.sameOwnInputs(in.log.At(i).Inputs, in.log.At(i-1).Inputs) {
		in.delays.Add(now - in.changes[k].at)
		in.lag = min(max(ledger.Back(i, in.changes[k].sample), 1), maxEntryGap*2)
	}
	in.changes = slices.Delete(in.changes, 0, max(k, 0)+1)
}

// run returns the entries as they are sent.
func (in *inputs) run() link.EntryRun {
	run := link.EntryRun{Setup: in.log.head.Setup, Entries: &in.entries, Head: in.log.head.Index, Timed: in.session.timed(), Form: ledger.Plain}
	if in.log.head.Setup.Assembled() {
		run.Floor = ledger.Back(in.log.head.Index, pacing.MaxPredictTicks)
	}
	return run
}

package engine

import (
	"iter"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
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
	entries frameLog
	feed    entryFeed
	entry   ledger.Frame
	floor   ledger.Index // the first frame that this session can have an entry for

	sampledAt [256]time.Duration // of timed entries
	delays    histogram

	// A member whose entries are not timed keeps its samples by the frame that it
	// showed at the time, and watches for each change to come back in the log.
	samples frameLog
	changes []change
	lag     ledger.Index
	extras  int // entries made since the last sample
}

type change struct {
	sample ledger.Index
	at     time.Duration
}

// resumeEntries starts the member's entries again for a new session.
func (m *member) resumeEntries(theirs *ledger.Ledger, sameEpoch bool) {
	in := &m.inputs
	in.feed = entryFeed{}
	if m.id == ledger.Nobody {
		return
	}
	if sameEpoch && theirs.Setup.Assembled() {
		// Other peers may already have built frames from them.
		m.outbox.reupload()
		return
	}
	m.outbox.rewind(theirs.Next[m.id])
	m.timeline.dirty = true
	in.floor = theirs.Index + 1
	if !theirs.Setup.Barrier || theirs.Members[m.id].Standing != ledger.Active || in.entries.first > in.floor || in.entries.last < in.floor {
		in.entries.clear()
		return
	}
	// Keeping the inputs that it has shown spares the player a correction.
	in.entries.dropBefore(in.floor)
	for i := in.floor; in.entries.has(i); i++ {
		entry := in.entries.find(i)
		entry.Commands = entry.Commands[:0]
	}
}

// produce makes the entries that are due.
func (m *member) produce() error {
	in, own, due := &m.inputs, m.own(), m.pace.position.index()
	switch {
	case !own.In() || own.Incarnation != m.incarnation || m.head.Index+1 < in.floor:
		return nil
	case m.inBarrier():
		from := max(own.From, in.floor)
		if in.entries.count == 0 || in.entries.last+1 < from {
			m.restartEntries()
		} else {
			from = in.entries.last + 1
		}
		return m.produceTimed(from, min(due+ledger.Index(m.pace.delay), m.head.Index+maxUnacked))
	case !m.pace.caughtUp || m.state == nil || m.timed() && m.head.Setup.Barrier:
		return nil
	case m.timed():
		from, to := in.entries.last+1, due+ledger.Index(m.pace.delay)
		if to < from && in.entries.count > 0 {
			return nil
		}
		if in.entries.count == 0 || to > from+maxEntryGap || m.unacked() >= maxUnacked {
			m.restartEntries()
			from = to
		}
		return m.produceTimed(from, to)
	}
	return m.produceChange(due)
}

func (m *member) unacked() ledger.Index {
	in := &m.inputs
	return in.entries.last - max(in.feed.acked, in.entries.first-1)
}

// restartEntries gives up on the entries so far. The commands in them go out
// again, which is safe because the ledger takes each number once.
func (m *member) restartEntries() {
	if m.inputs.entries.count > 0 {
		m.inputs.entries.clear()
		m.outbox.rewind(m.head.Next[m.id])
	}
}

func (m *member) produceTimed(from, to ledger.Index) error {
	in := &m.inputs
	for i := from; i <= to; i++ {
		if err := m.sample(i); err != nil {
			return err
		}
		m.place(&in.entry, i)
		in.entries.put(i, &in.entry)
		in.entries.trim(i, keptEntries, 0x7fffffff)
		in.sampledAt[i%256] = m.node.now
		m.timeline.dirty = m.timeline.dirty || i <= m.timeline.last
	}
	return nil
}

// produceChange samples once per tick, and makes an entry if there is news.
func (m *member) produceChange(due ledger.Index) error {
	in := &m.inputs
	if in.lag == 0 {
		in.lag = ledger.Index((m.pace.cushion + span(m.upstream.rtt, m.head.Period())).ceil()) + 1
	}
	changed := false
	if in.samples.count == 0 || due > in.samples.last {
		if err := m.sample(due + in.lag); err != nil {
			return err
		}
		before := in.samples.find(in.samples.last)
		changed = before == nil || before.Seats != in.entry.Seats || string(before.Inputs) != string(in.entry.Inputs)
		for before != nil && in.samples.last+1 < due && due-in.samples.last < maxEntryGap {
			m.frame.Repeat(in.samples.find(in.samples.last))
			in.samples.put(in.samples.last+1, &m.frame)
		}
		in.samples.put(due, &in.entry)
		in.samples.trim(due, keptEntries, 0x7fffffff)
		in.extras = 0
		if changed && m.head.Running() && len(in.changes) < maxChanges {
			in.changes = append(in.changes, change{due, m.node.now})
		}
	} else if in.extras < 2 {
		in.entry.Repeat(in.samples.find(in.samples.last))
	} else {
		return nil
	}
	next := in.entries.last + 1
	if in.entries.count > 0 && m.unacked() >= maxUnacked {
		m.restartEntries()
		next++
	}
	m.place(&in.entry, 0)
	if changed || len(in.entry.Commands) > 0 || in.entries.count == 0 {
		in.extras++
		in.entries.put(next, &in.entry)
		in.entries.trim(next, keptEntries, 0x7fffffff)
	}
	return nil
}

// sample fills the scratch entry with the inputs for frame i.
func (m *member) sample(i ledger.Index) error {
	entry, head := &m.inputs.entry, m.head
	entry.Clear(head.Setup, m.seats|head.Controlled(m.id, i))
	tick := head.Tick
	if head.Running() {
		tick += uint32(back(i, head.Index))
	} else {
		tick++
	}
	for seat := range entry.Seats.All() {
		if err := m.node.Machine.Sample(seat, tick, head.Setup.Input(entry.Inputs, seat)); err != nil {
			return err
		}
	}
	return nil
}

// sameOwnInputs compares the inputs of the member's own seats.
func (m *member) sameOwnInputs(a, b []byte) bool {
	setup := m.head.Setup
	for seat := range m.seats.All() {
		if string(setup.Input(a, seat)) != string(setup.Input(b, seat)) {
			return false
		}
	}
	return true
}

func (m *member) countLateInput(sealed *ledger.Frame) {
	if m.head.Setup.Barrier || !m.timed() || !m.head.Running() || m.head.Controlled(m.id, m.head.Index-1) == 0 {
		return
	}
	if entry := m.inputs.entries.find(m.head.Index); entry != nil && !m.sameOwnInputs(entry.Inputs, sealed.Inputs) {
		m.node.stats.LateInputs++
	}
}

// noteInputUsed measures the input delay when frame i is shown for the first time.
func (m *member) noteInputUsed(i ledger.Index, t *ledger.Turn) {
	in, now := &m.inputs, m.node.now
	if !t.Stepped || m.id == ledger.Nobody {
		return
	}
	if m.timed() {
		if in.entries.has(i) && m.pace.caughtUp {
			in.delays.add(now - in.sampledAt[i%256])
		}
		return
	}
	in.changes = slices.DeleteFunc(in.changes, func(c change) bool { return !in.samples.has(c.sample) })
	if len(in.changes) == 0 || m.sameOwnInputs(m.log.at(i).Inputs, m.log.at(i-1).Inputs) && now-in.changes[0].at < 2*time.Second {
		return
	}
	k := slices.IndexFunc(in.changes, func(c change) bool { return m.sameOwnInputs(in.samples.at(c.sample).Inputs, t.Inputs) })
	if k >= 0 && m.pace.caughtUp && !m.sameOwnInputs(m.log.at(i).Inputs, m.log.at(i-1).Inputs) {
		in.delays.add(now - in.changes[k].at)
		in.lag = min(max(back(i, in.changes[k].sample), 1), maxEntryGap*2)
	}
	in.changes = slices.Delete(in.changes, 0, max(k, 0)+1)
}

// PendingInputs yields a seat's inputs for the frames after the one shown.
func (n *Node) PendingInputs(seat int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		m := n.member
		if m.state == nil || !m.seats.Has(seat) {
			return
		}
		_, shown := m.shown()
		source, i := &m.inputs.entries, shown.Index+1
		if !m.timed() {
			source, i = &m.inputs.samples, back(i, m.inputs.lag)
		}
		for i = max(i, source.first); source.has(i) && yield(n.setup.Input(source.at(i).Inputs, seat)); {
			i++
		}
	}
}

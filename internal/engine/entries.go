package engine

// A member's entries are numbered by the frame that they are meant for if they
// are timed, and otherwise simply counted. In a datagram they are
//
//	flag      present
//	flag      absolute: the first is coded against nothing, and its number follows in full
//	number    of the first
//	run       as in ledger/framecodec.go
//
// The base of the first is the entry before it, which the receiver has
// acknowledged, so no order of arrival can make it decode differently.

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// An entryFeed is how far one receiver has got with a sender's entries.
type entryFeed struct {
	acked, sent ledger.Index
	echoes      int // datagrams that have carried the latest change
}

// due reports whether the entries call for a datagram. For a receiver with
// guesses to spare, an entry that repeats the last waits for the next one.
func (f *entryFeed) due(entries *frameLog, head *ledger.Ledger, since time.Duration, to *link) bool {
	if entries.count == 0 || f.acked >= entries.last {
		return false
	}
	if f.sent >= entries.last {
		return since >= to.spaced(repeatAfter(head))
	}
	if to.remote.spare && f.echoes >= 2 && f.sent+1 == entries.last && entries.repeats(entries.last) {
		return since >= head.Period()*9/4
	}
	return true
}

// repeats reports whether entry i is the one before it over again.
func (l *frameLog) repeats(i ledger.Index) bool {
	e, before := l.find(i), l.find(i-1)
	return before != nil && len(e.Commands) == 0 && len(e.Controls) == 0 && e.Seats == before.Seats && string(e.Inputs) == string(before.Inputs)
}

// An entryRun says which entries to write, and how.
type entryRun struct {
	entries *frameLog
	floor   ledger.Index // the receiver needs none before it
	head    ledger.Index
	timed   bool
	form    ledger.Form
}

func (f *entryFeed) write(w *wire.Writer, n *Node, run entryRun) {
	entries, setup := run.entries, n.setup
	floor := max(run.floor, entries.first)
	from := max(f.acked+1, floor)
	if !w.Flag(entries.has(from)) {
		return
	}
	previous := entries.find(from - 1)
	if w.Flag(f.acked+1 < floor || previous == nil) {
		w.Count(uint32(from))
		previous = &n.scratch
		previous.Clear(setup, 0)
	} else {
		writeEntryNumber(w, from, run.head, run.timed)
	}
	for i := from; entries.has(i); i++ {
		entry, mark := entries.find(i), *w
		entry.Write(w, setup, previous, run.form)
		if w.Len() > maxPacketBytes {
			*w = mark
			break
		}
		previous = entry
		if i > f.sent && !entries.repeats(i) {
			f.echoes = 0
		}
	}
	ledger.EndRun(w)
	f.sent = entries.last
	f.echoes++
}

func writeEntryNumber(w *wire.Writer, i, head ledger.Index, timed bool) {
	if timed {
		writeNear(w, i, head)
	} else {
		w.Bits(uint32(i), indexBits)
	}
}

func readEntryNumber(r *wire.Reader, near, head ledger.Index, timed bool) ledger.Index {
	if timed {
		return readNear(r, head)
	}
	return ledger.Index(wire.Expand(r.Bits(indexBits), indexBits, uint32(near)))
}

// writeAck acknowledges the entries that have arrived.
func (l *frameLog) writeAck(w *wire.Writer, head ledger.Index, timed bool) {
	if w.Flag(l.count > 0) {
		writeEntryNumber(w, l.last, head, timed)
	}
}

func (f *entryFeed) readAck(r *wire.Reader, entries *frameLog, head ledger.Index, timed bool) {
	if !r.Flag() {
		return
	}
	if i := readEntryNumber(r, entries.last, head, timed); !r.Failed() && entries.count > 0 && i <= entries.last {
		f.acked = max(f.acked, i)
	}
}

// read adds the new entries of a datagram to run.entries. accept sees each
// first, and may change it or refuse it and those after it.
func (run entryRun) read(r *wire.Reader, n *Node, accept func(ledger.Index, *ledger.Frame) bool) {
	if !r.Flag() {
		return
	}
	inbox, entry := run.entries, &n.scratch
	var i ledger.Index
	if r.Flag() {
		i = ledger.Index(r.Count(1<<31 - 1))
		entry.Clear(n.setup, 0)
	} else {
		i = readEntryNumber(r, inbox.last, run.head, run.timed)
		if inbox.has(i - 1) {
			entry.Repeat(inbox.find(i - 1))
		} else {
			return
		}
	}
	for end := i + keptEntries; i < end && entry.Read(r, n.setup, run.form); i++ {
		if inbox.count > 0 && i <= inbox.last {
			continue
		}
		if !accept(i, entry) {
			return
		}
		inbox.put(i, entry)
		inbox.trim(i, keptEntries, 0x7fffffff)
	}
}

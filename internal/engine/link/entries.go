package link

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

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

// An EntryFeed is how far one receiver has got with a sender's entries.
type EntryFeed struct {
	Acked, sent ledger.Index
	echoes      int // datagrams that have carried the latest change
}

// Due reports whether the entries call for a datagram. For a receiver with
// guesses to spare, an entry that repeats the last waits for the next one.
func (f *EntryFeed) Due(entries *framelog.Log, head *ledger.Ledger, since time.Duration, to *Link) bool {
	if entries.Count == 0 || f.Acked >= entries.Last {
		return false
	}
	if f.sent >= entries.Last {
		return since >= to.Spaced(RepeatAfter(head))
	}
	if to.Remote.Spare && f.echoes >= 2 && f.sent+1 == entries.Last && entries.Repeats(entries.Last) {
		return since >= head.Period()*9/4
	}
	return true
}

// Write writes as many of the unacknowledged entries as fit the datagram.
func (f *EntryFeed) Write(w *wire.Writer, n *Network, run EntryRun) {
	entries, setup := run.Entries, run.Setup
	floor := max(run.Floor, entries.First)
	from := max(f.Acked+1, floor)
	if !w.Flag(entries.Has(from)) {
		return
	}
	previous := entries.Find(from - 1)
	if w.Flag(f.Acked+1 < floor || previous == nil) {
		w.Count(uint32(from))
		previous = &n.scratch
		previous.Clear(setup, 0)
	} else {
		writeEntryNumber(w, from, run.Head, run.Timed)
	}
	for i := from; entries.Has(i); i++ {
		entry, mark := entries.Find(i), *w
		entry.Write(w, setup, previous, run.Form)
		if w.Len() > MaxPacketBytes {
			*w = mark
			break
		}
		previous = entry
		if i > f.sent && !entries.Repeats(i) {
			f.echoes = 0
		}
	}
	ledger.EndRun(w)
	f.sent = entries.Last
	f.echoes++
}

// An EntryRun says which entries to write, and how.
type EntryRun struct {
	Setup   *ledger.Setup
	Entries *framelog.Log
	Floor   ledger.Index // the receiver needs none before it
	Head    ledger.Index
	Timed   bool
	Form    ledger.Form
}

// Read adds the new entries of a datagram to run.Entries. accept sees each
// first, and may change it or refuse it and those after it.
func (run EntryRun) Read(r *wire.Reader, n *Network, accept func(ledger.Index, *ledger.Frame) bool) {
	if !r.Flag() {
		return
	}
	inbox, entry := run.Entries, &n.scratch
	var i ledger.Index
	if r.Flag() {
		i = ledger.Index(r.Count(1<<31 - 1))
		entry.Clear(run.Setup, 0)
	} else {
		i = readEntryNumber(r, inbox.Last, run.Head, run.Timed)
		if inbox.Has(i - 1) {
			entry.Repeat(inbox.Find(i - 1))
		} else {
			return
		}
	}
	for end := i + protocol.KeptEntries; i < end && entry.Read(r, run.Setup, run.Form); i++ {
		if inbox.Count > 0 && i <= inbox.Last {
			continue
		}
		if !accept(i, entry) {
			return
		}
		inbox.Put(i, entry)
		inbox.Trim(i, protocol.KeptEntries, 0x7fffffff)
	}
}

// WriteAck acknowledges the entries that have arrived.
func WriteAck(w *wire.Writer, l *framelog.Log, head ledger.Index, timed bool) {
	if w.Flag(l.Count > 0) {
		writeEntryNumber(w, l.Last, head, timed)
	}
}

// ReadAck reads what WriteAck wrote.
func (f *EntryFeed) ReadAck(r *wire.Reader, entries *framelog.Log, head ledger.Index, timed bool) {
	if !r.Flag() {
		return
	}
	if i := readEntryNumber(r, entries.Last, head, timed); !r.Failed() && entries.Count > 0 && i <= entries.Last {
		f.Acked = max(f.Acked, i)
	}
}

func writeEntryNumber(w *wire.Writer, i, head ledger.Index, timed bool) {
	if timed {
		protocol.WriteNear(w, i, head)
	} else {
		w.Bits(uint32(i), indexBits)
	}
}

func readEntryNumber(r *wire.Reader, near, head ledger.Index, timed bool) ledger.Index {
	if timed {
		return protocol.ReadNear(r, head)
	}
	return ledger.Index(wire.Expand(r.Bits(indexBits), indexBits, uint32(near)))
}

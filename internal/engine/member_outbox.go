package engine

import (
	"fmt"
	"iter"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	maxOutbox = 4096

	// entryCommandBytes is how much of an entry commands may fill, so that
	// several unacknowledged entries or frames still fit one datagram.
	entryCommandBytes = 200
)

func commandCost(c *ledger.Command) int { return 6 + len(c.Payload()) }

// An outbox holds a member's commands until the frames that settled them are durable.
type outbox struct {
	queue  []outgoing // in order of serial
	placed int        // how many of them have been sent
	serial uint32     // of the next
	id     uint64
	bytes  int64
}

type outgoing struct {
	ledger.Command
	id       uint64
	serial   uint32
	target   ledger.Index // the frame of the entry that carried it
	uploaded bool

	settled ledger.Index // the frame in which it ran or was refused
	outcome ledger.Outcome

	mayMissEnd bool
}

// Send queues a command.
func (n *Node) Send(o Order) (id uint64, err error) {
	m := n.member
	switch {
	case n.stopped:
		return 0, refusedFor(ledger.SenderLeft, "")
	case len(n.Seats) == 0 && !n.Dedicated:
		return 0, refusedFor(ledger.NotItsSeat, "a spectator sends no commands")
	case m.id == ledger.Nobody:
		return 0, fmt.Errorf("the peer has not joined yet; %w", ErrBusy)
	case m.head.Ended || m.result.final:
		return 0, refusedFor(ledger.MatchEnded, "")
	case o.Ordinal > 0 && (o.Prompt < m.head.Prompt || o.Prompt == m.head.Prompt && o.Ordinal <= int(m.head.Ordinal)):
		return 0, nil // a predecessor has sent it
	}
	box := &m.outbox
	if len(box.queue) >= maxOutbox || box.bytes > 0 && box.bytes+int64(len(o.Payload)) > int64(n.setup.PendingBytes) {
		return 0, errCrowded
	}
	c, err := o.Command(m.head)
	if err != nil {
		return 0, err
	}
	box.id++
	box.queue = append(box.queue, outgoing{Command: c, id: box.id, serial: box.serial, mayMissEnd: o.MayMissEnd})
	box.serial++
	box.bytes += int64(c.Size())
	n.stats.CommandsSent++
	return box.id, nil
}

// place moves the next commands into an entry for frame i, as far as the
// match's limits allow. The rest wait, so an honest burst is never refused.
func (m *member) place(entry *ledger.Frame, i ledger.Index) {
	box, setup := &m.outbox, m.head.Setup
	if box.placed == len(box.queue) || !m.head.Started || !m.own().Plays(m.head.Index) && !m.head.Ended {
		return
	}
	var counts [ledger.MaxSeats + 1]uint16
	for bytes := 0; box.placed < len(box.queue); box.placed++ {
		c := &box.queue[box.placed]
		c.Member, c.Number = m.id, ledger.Low(c.serial)
		if c.serial < m.head.Next[m.id] {
			continue
		}
		if box.unsettled() >= int(setup.PendingPerSeat) && c.Kind < ledger.FirstBuiltin || c.serial-m.head.Next[m.id] >= ledger.MaxShare {
			return
		}
		if c.Block {
			if !c.uploaded {
				c.uploaded = true
				m.upstream.out.Add(wire.Bulk, message(kindUpload, upload{c.Header}))
				m.upstream.out.Add(wire.Bulk, wire.Message{Kind: kindPayload, Body: c.Payload()})
			}
			return
		}
		bytes += commandCost(&c.Command)
		counts[c.Seat+1]++
		if counts[c.Seat+1] > setup.CommandsPerTick || bytes > entryCommandBytes && len(entry.Commands) > 0 {
			return
		}
		c.target = i
		entry.Commands = append(entry.Commands, c.Command)
	}
}

func (b *outbox) unsettled() (n int) {
	for i := range b.queue[:b.placed] {
		n += int(flag(b.queue[i].settled == 0))
	}
	return n
}

// rewind has the commands from a number on sent again.
func (b *outbox) rewind(next uint32) {
	b.placed = len(b.queue)
	for i := len(b.queue) - 1; i >= 0 && b.queue[i].serial >= next; i-- {
		b.placed, b.queue[i].uploaded, b.queue[i].target = i, false, 0
	}
}

func (b *outbox) reupload() {
	if b.placed < len(b.queue) {
		b.queue[b.placed].uploaded = false
	}
}

// renumber starts the numbers again, for a new incarnation.
func (b *outbox) renumber() {
	for i := range b.queue {
		b.queue[i].serial, b.queue[i].settled = uint32(i), 0
	}
	b.serial = uint32(len(b.queue))
}

func (b *outbox) withdraw(keep ledger.Index) {
	for i := range b.queue {
		if c := &b.queue[i]; c.settled > keep {
			c.settled = 0
		}
	}
}

func (b *outbox) find(serial uint32) *outgoing {
	if i, ok := slices.BinarySearchFunc(b.queue, serial, func(c outgoing, serial uint32) int { return int(int32(c.serial - serial)) }); ok {
		return &b.queue[i]
	}
	return nil
}

// numbered returns the first command from next on whose number has those low
// bits. It need not be the one to be placed next, if the entries have restarted.
func (b *outbox) numbered(number uint16, next uint32) *outgoing {
	return b.find(next + uint32(ledger.Low(uint32(number)-next)))
}

// settle notes what became of commands in the confirmed frame i.
func (m *member) settle(i ledger.Index, outcomes []ledger.Outcome) {
	for _, o := range outcomes {
		if o.Refusal != ledger.Ran {
			o.Text = clip(o.Text)
			// A keyframe carries the refusals that their senders may not have seen,
			// for one that skips the frames with them.
			h := &m.history
			h.refusals = append(slices.DeleteFunc(h.refusals, func(old ledger.Outcome) bool {
				return old.Member == o.Member && (old.Incarnation != o.Incarnation || old.Number+2*ledger.MaxShare < o.Number)
			}), o)
		}
		if o.Member == m.id && o.Incarnation == m.incarnation {
			if c := m.outbox.find(o.Number); c != nil {
				c.settled, c.outcome = i, o
			}
		}
	}
}

// settleSkipped settles the commands that a keyframe's ledger has behind it.
func (m *member) settleSkipped(l *ledger.Ledger) {
	own := l.Member(m.id)
	if own == nil || own.Incarnation != m.incarnation {
		return
	}
	for i := range m.outbox.queue {
		c := &m.outbox.queue[i]
		if c.settled != 0 && c.settled <= l.Index {
			continue
		}
		c.settled = 0
		if c.serial >= l.Next[m.id] || queued(l, m.id, m.incarnation, c.serial) {
			continue
		}
		c.settled, c.outcome = l.Index, ledger.Outcome{}
		for _, o := range m.history.refusals {
			if o.Member == m.id && o.Incarnation == m.incarnation && o.Number == c.serial {
				c.outcome = o
			}
		}
	}
}

func queued(l *ledger.Ledger, id ledger.MemberID, incarnation ledger.Index, serial uint32) bool {
	return slices.ContainsFunc(l.Queue, func(q ledger.Queued) bool {
		return q.Member == id && q.Incarnation == incarnation && q.Serial == serial
	})
}

// reportOutcomes tells the game of commands whose frames are durable, and lets go of them.
func (m *member) reportOutcomes() {
	box := &m.outbox
	if len(box.queue) == 0 {
		return
	}
	kept, placed, sure := 0, box.placed, m.result.sure()
	for i := range box.queue {
		c := &box.queue[i]
		if c.settled == 0 || c.settled > sure {
			if kept != i {
				box.queue[kept] = *c
			}
			kept++
			continue
		}
		if i < placed {
			box.placed--
		}
		m.reportOutcome(c, c.outcome)
	}
	clear(box.queue[kept:])
	box.queue = box.queue[:kept]
}

func (m *member) reportOutcome(c *outgoing, outcome ledger.Outcome) {
	n := m.node
	m.outbox.bytes -= int64(c.Size())
	if c.mayMissEnd && outcome.Refusal == ledger.MatchEnded {
		n.stats.CommandsSent--
		return
	}
	e := Event{Kind: CommandRan, Seat: int(c.Seat), Command: c.id}
	if m.log.has(c.settled) {
		e.Tick = m.log.at(c.settled).tick
	}
	if outcome.Refusal == ledger.Ran {
		n.stats.CommandsExecuted++
	} else {
		n.stats.CommandsRefused++
		e.Kind, e.Err = CommandRefused, OutcomeError(outcome)
	}
	n.emit(e)
}

// abandonCommands refuses those that the end of the match overtook.
func (m *member) abandonCommands() {
	box := &m.outbox
	for i := range box.queue {
		m.reportOutcome(&box.queue[i], ledger.Outcome{Refusal: ledger.MatchEnded})
	}
	box.queue, box.placed = nil, 0
}

// Pending reports whether a command of that seat and kind may be on its way: for
// the authority to the confirmed state, and otherwise to the one shown.
func (n *Node) Pending(seat int, kind uint8) bool {
	m := n.member
	_, l := m.shown()
	if seat == ledger.NoSeat {
		l = m.confirmed
		if l.Index < m.handover {
			return true // an earlier authority's commands are still to come
		}
	}
	return l.Scheduled(seat, kind) || slices.ContainsFunc(m.outbox.queue, func(c outgoing) bool { return c.Is(seat, kind) && c.serial >= l.Next[m.id] })
}

// PendingCommands yields the member's commands that the state shown does not include.
func (n *Node) PendingCommands() iter.Seq[*ledger.Command] {
	return func(yield func(*ledger.Command) bool) {
		m := n.member
		if m.state == nil || m.id == ledger.Nobody {
			return
		}
		_, shown := m.shown()
		for i := 0; i < len(m.outbox.queue); i++ {
			c := &m.outbox.queue[i]
			if (c.serial >= shown.Next[m.id] || queued(shown, m.id, m.incarnation, c.serial)) && !yield(&c.Command) {
				return
			}
		}
	}
}

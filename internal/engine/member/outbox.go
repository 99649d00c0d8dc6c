package member

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// An outbox holds a member's commands until the frames that settled them are durable.
type outbox struct {
	node    *node.Env
	log     *memberLog
	session *session

	queue  []outgoing // in order of serial
	placed int        // how many of them have been sent
	serial uint32     // of the next
	orders protocol.Orders
	bytes  int64
	// refusals are everyone's recent ones. A keyframe carries them, for a sender that skips the frames with them.
	refusals []ledger.Outcome
}

type outgoing struct {
	ledger.Command
	id       model.CommandID
	serial   uint32
	target   ledger.Index // the frame of the entry that carried it
	uploaded bool

	settled ledger.Index // the frame in which it ran or was refused
	outcome ledger.Outcome

	mayMissEnd bool
}

// Why a member can send no commands.
var (
	errLeft      = protocol.RefusedFor(ledger.SenderLeft, "")
	errSpectator = protocol.RefusedFor(ledger.NotItsSeat, "a spectator sends no commands")
	errNotJoined = fmt.Errorf("the peer has not joined yet; %w", protocol.ErrBusy)
	errEnded     = protocol.RefusedFor(ledger.MatchEnded, "")
)

// open returns an empty batch for the game to add to. A member whose result is final takes no more.
func (b *outbox) open(final bool) *protocol.Orders {
	n, orders := b.node, &b.orders
	orders.Head, orders.Waiting, orders.WaitingBytes = b.log.head, len(b.queue), b.bytes
	switch {
	case n.Stopped:
		orders.Closed = errLeft
	case len(n.Seats) == 0 && !n.Dedicated:
		orders.Closed = errSpectator
	case b.session.id == ledger.Nobody:
		orders.Closed = errNotJoined
	case b.log.head.Ended || final:
		orders.Closed = errEnded
	default:
		orders.Closed = nil
	}
	return orders
}

// take queues the commands of a batch that the game has given back.
func (b *outbox) take(orders *protocol.Orders) {
	for _, c := range orders.Given {
		b.queue = append(b.queue, outgoing{Command: c.Command, id: c.ID, serial: b.serial, mayMissEnd: c.MayMissEnd})
		b.serial++
		b.bytes += int64(c.Size())
		b.node.Stats.CommandsSent++
	}
	clear(orders.Given)
	orders.Given = orders.Given[:0]
}

// place moves the next commands into an entry for frame i, as far as the
// match's limits allow. The rest wait, so an honest burst is never refused.
func (b *outbox) place(entry *ledger.Frame, i ledger.Index) {
	setup := b.log.head.Setup
	if b.placed == len(b.queue) || !b.log.head.Started || !b.session.own().Plays(b.log.head.Index) && !b.log.head.Ended {
		return
	}
	var counts [ledger.MaxSeats + 1]uint16
	for bytes := 0; b.placed < len(b.queue); b.placed++ {
		c := &b.queue[b.placed]
		c.Member, c.Number = b.session.id, ledger.Low(c.serial)
		if c.serial < b.log.head.Next[b.session.id] {
			continue
		}
		if b.unsettled() >= int(setup.PendingPerSeat) && c.Kind < ledger.FirstBuiltin || c.serial-b.log.head.Next[b.session.id] >= ledger.MaxShare {
			return
		}
		if c.Block {
			if !c.uploaded {
				c.uploaded = true
				b.session.upstream.Out.Add(wire.Bulk, protocol.Marshal(protocol.KindUpload, protocol.Upload{Header: c.Header}))
				b.session.upstream.Out.Add(wire.Bulk, wire.Message{Kind: protocol.KindPayload, Body: c.Payload()})
			}
			return
		}
		bytes += protocol.CommandCost(&c.Command)
		counts[c.Seat+1]++
		if counts[c.Seat+1] > setup.CommandsPerTick || bytes > protocol.EntryCommandBytes && len(entry.Commands) > 0 {
			return
		}
		c.target = i
		entry.Commands = append(entry.Commands, c.Command)
	}
}

func (b *outbox) unsettled() (n int) {
	for i := range b.queue[:b.placed] {
		n += int(wire.Bit(b.queue[i].settled == 0))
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
func (b *outbox) settle(i ledger.Index, outcomes []ledger.Outcome) {
	for _, o := range outcomes {
		if o.Refusal != ledger.Ran {
			o.Text = protocol.Clip(o.Text)
			b.refusals = append(slices.DeleteFunc(b.refusals, func(old ledger.Outcome) bool {
				return old.Member == o.Member && (old.Incarnation != o.Incarnation || old.Number+2*ledger.MaxShare < o.Number)
			}), o)
		}
		if o.Member == b.session.id && o.Incarnation == b.session.incarnation {
			if c := b.find(o.Number); c != nil {
				c.settled, c.outcome = i, o
			}
		}
	}
}

// adoptRefusals takes the refusals that came with a keyframe.
func (b *outbox) adoptRefusals(refusals []ledger.Outcome) { b.refusals = refusals }

// forgetEndRefusals drops the refusals that the end of the match caused.
func (b *outbox) forgetEndRefusals() {
	b.refusals = slices.DeleteFunc(b.refusals, func(o ledger.Outcome) bool { return o.Refusal == ledger.MatchEnded })
}

// settleSkipped settles the commands that a keyframe's ledger has behind it.
func (b *outbox) settleSkipped(l *ledger.Ledger) {
	own := l.Member(b.session.id)
	if own == nil || own.Incarnation != b.session.incarnation {
		return
	}
	for i := range b.queue {
		c := &b.queue[i]
		if c.settled != 0 && c.settled <= l.Index {
			continue
		}
		c.settled = 0
		if c.serial >= l.Next[b.session.id] || queued(l, b.session.id, b.session.incarnation, c.serial) {
			continue
		}
		c.settled, c.outcome = l.Index, ledger.Outcome{}
		for _, o := range b.refusals {
			if o.Member == b.session.id && o.Incarnation == b.session.incarnation && o.Number == c.serial {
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

// reportOutcomes tells the game of commands that were settled by frame sure, and lets go of them.
func (b *outbox) reportOutcomes(sure ledger.Index) {
	if len(b.queue) == 0 {
		return
	}
	kept, placed := 0, b.placed
	for i := range b.queue {
		c := &b.queue[i]
		if c.settled == 0 || c.settled > sure {
			if kept != i {
				b.queue[kept] = *c
			}
			kept++
			continue
		}
		if i < placed {
			b.placed--
		}
		b.reportOutcome(c, c.outcome)
	}
	clear(b.queue[kept:])
	b.queue = b.queue[:kept]
}

func (b *outbox) reportOutcome(c *outgoing, outcome ledger.Outcome) {
	n := b.node
	b.bytes -= int64(c.Size())
	if c.mayMissEnd && outcome.Refusal == ledger.MatchEnded {
		n.Stats.CommandsSent--
		return
	}
	e := model.Event{Kind: model.EventCommandRan, Seat: model.Seat(c.Seat), Command: c.id}
	if b.log.Has(c.settled) {
		e.Tick = model.Tick(b.log.At(c.settled).Tick)
	}
	if outcome.Refusal == ledger.Ran {
		n.Stats.CommandsExecuted++
	} else {
		n.Stats.CommandsRefused++
		e.Kind, e.Err = model.EventCommandRefused, protocol.OutcomeError(outcome)
	}
	n.Emit(e)
}

// abandon refuses the commands that the end of the match overtook.
func (b *outbox) abandon() {
	for i := range b.queue {
		b.reportOutcome(&b.queue[i], ledger.Outcome{Refusal: ledger.MatchEnded})
	}
	b.queue, b.placed = nil, 0
}

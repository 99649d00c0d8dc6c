package sequencer

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// A block waits for the present players for blockPatience, plus the time
	// that it takes at blockBytesPerSecond. After that only the laggards wait.
	blockPatience       = time.Second
	blockBytesPerSecond = 250_000
)

// blocks hands large commands round, so that they enter the log only when the players hold them.
type blocks struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients

	list     []*block
	requests uint32 // numbers the blocks
}

// A block is a large command that is being handed round before it enters the log.
type block struct {
	command     ledger.Command
	incarnation ledger.Index
	deadline    time.Duration
	placed      ledger.Index
}

// An offered block is one that a client holds or is being sent.
type offered struct {
	ref   ledger.Ref
	held  bool
	frame ledger.Index // that refers to it, once sealed
}

// wellFormed reports whether the header of an upload fits the fields that a frame has for it.
func wellFormed(h *ledger.Header, setup *ledger.Setup) bool {
	numbersFit := h.Number < 1<<ledger.NumberBits && h.Prompt < 1<<ledger.PromptBits && (h.Ordinal != 0 || h.Prompt == 0)
	seatFits := h.Seat >= ledger.NoSeat && h.Seat < int8(setup.Seats)
	return h.Block && h.Refusal == ledger.Ran && numbersFit && seatFits
}

// take accepts a member's upload. It sends one at a time, and nothing
// after it until the log has it, which keeps its commands in order.
func (k *blocks) take(c *client, h ledger.Header, packed []byte) {
	if h.Member != c.id || !wellFormed(&h, k.log.head.Setup) {
		c.Fail("it sent a malformed block")
		return
	}
	k.requests++
	h.Ref = ledger.Ref{Epoch: k.office.Epoch, Number: k.requests}
	b := &block{command: ledger.Command{Header: h}, incarnation: c.incarnation}
	if k.past(b) {
		return
	}
	total := len(packed)
	for _, other := range k.list {
		if other.command.Member == c.id && !k.past(other) {
			return
		}
		total += len(other.command.Payload())
	}
	b.command.Share(packed)
	refusal := k.log.head.Gate(&b.command)
	if _, ok := wire.UnpackedSize(packed); !ok {
		refusal = ledger.Undecodable
	} else if total > k.node.MaxLogBytes/2 {
		refusal = ledger.QueueFull
	}
	b.command.Refusal = refusal
	if refusal != ledger.Ran {
		b.command.Reserve(0)
	} else {
		c.offers = append(c.offers, offered{ref: h.Ref})
		c.Send(protocol.Marshal(protocol.KindOffer, protocol.Offer{Ref: h.Ref, Own: true, Number: h.Number}))
	}
	b.deadline = k.node.Now + blockPatience + time.Duration(len(packed))*time.Second/blockBytesPerSecond
	k.list = append(k.list, b)
}

// past reports whether a block's turn has gone by.
func (k *blocks) past(b *block) bool {
	const numbers = 1 << ledger.NumberBits
	c := &b.command
	m := &k.log.head.Members[c.Member]
	return !m.In() || m.Incarnation != b.incarnation || (c.Number-ledger.Low(k.log.head.Next[c.Member]))%numbers >= numbers/2
}

func (k *blocks) tend() {
	for _, c := range k.clients.all {
		if len(c.offers) > 0 {
			c.offers = slices.DeleteFunc(c.offers, func(o offered) bool { return o.frame != 0 && o.frame <= c.acked })
		}
	}
	if len(k.list) == 0 {
		return
	}
	k.list = slices.DeleteFunc(k.list, func(b *block) bool {
		if !k.past(b) || b.placed > k.log.head.Index {
			return false
		}
		for _, c := range k.clients.all {
			if i := c.offerOf(b.command.Ref); i >= 0 && c.offers[i].frame == 0 {
				c.offers = slices.Delete(c.offers, i, i+1)
				c.Out.Add(wire.Bulk, protocol.Marshal(protocol.KindOffer, protocol.Offer{Ref: b.command.Ref, Withdrawn: true}))
			}
		}
		return true
	})
	for _, b := range k.list {
		for _, c := range k.clients.all {
			live := c.stage == resumed && !c.withheld.delayed && c.acked+datagramFrames > k.log.head.Index
			if live && !k.past(b) && len(c.offers) < protocol.MaxOffers/4 {
				c.offer(&b.command, 0)
			}
		}
	}
}

// place adds to frame i each block whose turn it is and that is ready.
func (k *blocks) place(i ledger.Index, f *ledger.Frame) {
	for _, b := range k.list {
		c := &b.command
		if b.placed == 0 && !k.past(b) && c.Number == ledger.Low(k.log.head.Next[c.Member]) &&
			(c.Refusal != ledger.Ran || k.node.Now > b.deadline || k.allHold(c.Ref)) {
			b.placed = i
			f.Commands = append(f.Commands, *c)
		}
	}
}

// unplace frees the blocks that were meant for frames of an epoch that is over.
func (k *blocks) unplace() {
	for _, b := range k.list {
		b.placed = 0
	}
}

// sealed notes which offers the frame that was just sealed refers to.
func (k *blocks) sealed(f *ledger.Frame) {
	for i := range f.Commands {
		if !f.Commands[i].Block {
			continue
		}
		for _, c := range k.clients.all {
			if at := c.offerOf(f.Commands[i].Ref); at >= 0 {
				c.offers[at].frame = k.log.head.Index
			}
		}
	}
}

func (k *blocks) allHold(ref ledger.Ref) bool {
	for _, c := range k.clients.byMember {
		if c != nil && k.log.head.Members[c.id].Standing == ledger.Active {
			if at := c.offerOf(ref); at < 0 || !c.offers[at].held {
				return false
			}
		}
	}
	return true
}

// offerBlocks reports whether c holds the blocks of f, which is frame i,
// and sends it those that it lacks. A member takes a frame only with its blocks,
// so whoever holds a frame can run it and hand it on.
func (c *client) offerBlocks(f *ledger.Frame, i ledger.Index) bool {
	all := true
	for k := range f.Commands {
		if command := &f.Commands[k]; command.Block {
			all = c.offer(command, i) && all
		}
	}
	return all
}

// offer sends a block unless that has been done, and reports whether c holds it.
func (c *client) offer(command *ledger.Command, frame ledger.Index) bool {
	if command.Refusal != ledger.Ran {
		return true
	}
	if k := c.offerOf(command.Ref); k >= 0 {
		return c.offers[k].held
	}
	c.offers = append(c.offers, offered{ref: command.Ref, frame: frame})
	c.Out.Add(wire.Bulk, protocol.Marshal(protocol.KindOffer, protocol.Offer{Ref: command.Ref}))
	c.Out.Add(wire.Bulk, wire.Message{Kind: protocol.KindPayload, Body: command.Payload()})
	return false
}

func (c *client) offerOf(ref ledger.Ref) int {
	return slices.IndexFunc(c.offers, func(o offered) bool { return o.ref == ref })
}

func (c *client) markHeld(ref ledger.Ref) {
	if k := c.offerOf(ref); k >= 0 {
		c.offers[k].held, c.sentHead = true, 0
	}
}

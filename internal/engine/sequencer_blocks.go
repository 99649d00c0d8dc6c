package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// A block waits for the present players for blockPatience, plus the time
	// that it takes at blockBytesPerSecond. After that only the laggards wait.
	blockPatience       = time.Second
	blockBytesPerSecond = 250_000

	// maxOffers bounds the blocks that a client holds ahead of their frames.
	maxOffers = 256
)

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

// takeBlock accepts a member's upload. It sends one at a time, and nothing
// after it until the log has it, which keeps its commands in order.
func (s *sequencer) takeBlock(c *client, h ledger.Header, packed []byte) {
	if h.Member != c.id || !h.Block || h.Refusal != ledger.Ran || h.Number >= 1<<ledger.NumberBits ||
		h.Prompt >= 1<<ledger.PromptBits || h.Ordinal == 0 && h.Prompt != 0 || h.Seat < ledger.NoSeat || h.Seat >= int8(s.head.Setup.Seats) {
		c.fail("it sent a malformed block")
		return
	}
	s.requests++
	h.Ref = ledger.Ref{Epoch: s.epoch, Number: s.requests}
	b := &block{command: ledger.Command{Header: h}, incarnation: c.incarnation}
	if s.past(b) {
		return
	}
	total := len(packed)
	for _, other := range s.blocks {
		if other.command.Member == c.id && !s.past(other) {
			return
		}
		total += len(other.command.Payload())
	}
	b.command.Share(packed)
	refusal := s.head.Gate(&b.command)
	if _, ok := wire.UnpackedSize(packed); !ok {
		refusal = ledger.Undecodable
	} else if total > s.node.MaxLogBytes/2 {
		refusal = ledger.QueueFull
	}
	b.command.Refusal = refusal
	if refusal != ledger.Ran {
		b.command.Reserve(0)
	} else {
		c.offers = append(c.offers, offered{ref: h.Ref})
		c.send(message(kindOffer, offer{Ref: h.Ref, Own: true, Number: h.Number}))
	}
	b.deadline = s.node.now + blockPatience + time.Duration(len(packed))*time.Second/blockBytesPerSecond
	s.blocks = append(s.blocks, b)
}

// past reports whether a block's turn has gone by.
func (s *sequencer) past(b *block) bool {
	const numbers = 1 << ledger.NumberBits
	c := &b.command
	m := &s.head.Members[c.Member]
	return !m.In() || m.Incarnation != b.incarnation || (c.Number-ledger.Low(s.head.Next[c.Member]))%numbers >= numbers/2
}

func (s *sequencer) tendBlocks() {
	for _, c := range s.clients {
		if len(c.offers) > 0 {
			c.offers = slices.DeleteFunc(c.offers, func(o offered) bool { return o.frame != 0 && o.frame <= c.acked })
		}
	}
	if len(s.blocks) == 0 {
		return
	}
	s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool {
		if !s.past(b) || b.placed > s.head.Index {
			return false
		}
		for _, c := range s.clients {
			if k := c.offerOf(b.command.Ref); k >= 0 && c.offers[k].frame == 0 {
				c.offers = slices.Delete(c.offers, k, k+1)
				c.out.Add(wire.Bulk, message(kindOffer, offer{Ref: b.command.Ref, Withdrawn: true}))
			}
		}
		return true
	})
	for _, b := range s.blocks {
		for _, c := range s.clients {
			if c.stage == resumed && !c.withheld.delayed && !s.past(b) && c.acked+datagramFrames > s.head.Index && len(c.offers) < maxOffers/4 {
				c.offer(&b.command, 0)
			}
		}
	}
}

// placeBlocks adds to frame i each block whose turn it is and that is ready.
func (s *sequencer) placeBlocks(i ledger.Index, f *ledger.Frame) {
	for _, b := range s.blocks {
		c := &b.command
		if b.placed == 0 && !s.past(b) && c.Number == ledger.Low(s.head.Next[c.Member]) &&
			(c.Refusal != ledger.Ran || s.node.now > b.deadline || s.allHold(c.Ref)) {
			b.placed = i
			f.Commands = append(f.Commands, *c)
		}
	}
}

// sealedBlocks notes which offers the frame that was just sealed refers to.
func (s *sequencer) sealedBlocks(f *ledger.Frame) {
	for i := range f.Commands {
		if !f.Commands[i].Block {
			continue
		}
		for _, c := range s.clients {
			if k := c.offerOf(f.Commands[i].Ref); k >= 0 {
				c.offers[k].frame = s.head.Index
			}
		}
	}
}

func (s *sequencer) allHold(ref ledger.Ref) bool {
	for _, c := range s.byMember {
		if c != nil && s.head.Members[c.id].Standing == ledger.Active {
			if k := c.offerOf(ref); k < 0 || !c.offers[k].held {
				return false
			}
		}
	}
	return true
}

// supply reports whether c holds the blocks of f, which is frame i,
// and sends it those that it lacks. A member takes a frame only with its blocks,
// so whoever holds a frame can run it and hand it on.
func (c *client) supply(f *ledger.Frame, i ledger.Index) bool {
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
	c.out.Add(wire.Bulk, message(kindOffer, offer{Ref: command.Ref}))
	c.out.Add(wire.Bulk, wire.Message{Kind: kindPayload, Body: command.Payload()})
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

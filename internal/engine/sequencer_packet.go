package engine

import (
	"encoding/binary"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// A client more than datagramFrames behind gets batches on the stream, with
	// at most streamFrames of them unacknowledged.
	// So does one whose frames do not fit maxBurst datagrams.
	datagramFrames = 96
	maxBurst       = 3
	streamFrames   = 512
	batchBytes     = 16 << 10

	// maxWaitingCommands is more than an honest member has in flight.
	maxWaitingCommands = 2 * ledger.MaxShare
)

func (s *sequencer) readPacket(c *client, datagram []byte) {
	r := wire.NewReader(datagram)
	h, ok := c.readHeader(&r, routeUp, c.session, s.head, c.acked)
	if !ok || c.stage != resumed {
		return
	}
	now, setup := s.node.now, s.head.Setup
	c.watch.heard, c.watch.follows = now, now
	if h.state {
		c.watch.ready = now
	}
	if h.head > c.acked && (h.head <= s.head.Index || setup.Assembled() && h.head <= s.head.Index+keptEntries) {
		c.acked, c.ackedAt = h.head, now
	}
	if setup.Topology == ledger.Mesh && s.local != nil {
		c.hostFeed.readAck(&r, &s.local.entries, h.head, true)
	}
	if d, ok := readDigest(&r, h.head); ok && (!c.withheld.delayed || d.index <= s.released(c)) {
		s.judge.compare(c, d)
		if m, ok := readMilestone(&r, setup, h.head); ok {
			s.judge.readMilestone(c, m)
		}
	}
	if !c.loading {
		c.watch.holds = c.acked
	}
	if c.id != ledger.Nobody {
		run := entryRun{entries: &c.entries, head: h.head, timed: c.timed, form: ledger.Plain}
		run.read(&r, s.node, func(i ledger.Index, entry *ledger.Frame) bool { return s.takeEntry(c, i, entry) })
	}
}

func (s *sequencer) takeEntry(c *client, i ledger.Index, entry *ledger.Frame) bool {
	if s.election != nil || c.timed && i > s.head.Index+keptEntries-2 {
		return false
	}
	if s.head.Setup.Assembled() {
		if c.local {
			s.speak(i, entry)
		}
		return true
	}
	if len(c.commands)+len(entry.Commands) > maxWaitingCommands {
		return false
	}
	if !c.timed {
		i = 0
	}
	for _, command := range entry.Commands {
		command.Member = c.id
		c.commands = append(c.commands, targeted{command, i})
	}
	return true
}

// horizon returns the latest frame that c may see.
func (s *sequencer) horizon(c *client) ledger.Index {
	// The log of a delayed spectator who joins late begins at the present, and waits there.
	head := max(s.released(c), min(c.acked, s.head.Index))
	return min(head, c.acked+maxIndexGap)
}

func (s *sequencer) sendTo(c *client) {
	now := s.node.now
	since := now - c.sentAt
	if c.stage != resumed {
		if since >= silenceLimit/4 && !c.local {
			c.sentAt = now
			c.sendDatagram(knock)
		}
		return
	}
	if c.acked < s.log.first && s.election == nil {
		s.welcome(c, c.id)
		return
	}
	s.sendReleased(c)
	head, setup := s.horizon(c), s.head.Setup
	if c.acked >= head {
		c.ackedAt = now
	}
	live := now-c.watch.heard < silenceLimit && s.election == nil
	frames := live && c.acked < head && s.needsFrames(c, head)
	if frames && head-c.acked > datagramFrames {
		// A datagram for each of these frames would carry none of them, and on a
		// narrow link would leave no room for the stream that does.
		s.batch(c, head)
		frames = false
	}
	entries := live && setup.Topology == ledger.Mesh && !c.local && s.local != nil && s.local.timed &&
		c.timed && s.head.Members[c.id].Standing == ledger.Active
	switch {
	case c.resting():
		return
	case frames && (c.sentHead < head || since >= c.spaced(repeatAfter(s.head))):
	case entries && c.hostFeed.due(&s.local.entries, s.head, since, c.link):
	case since >= c.spaced(keepalive(setup)) && (live || since >= silenceLimit/4 || setup.Topology == ledger.Mesh), c.wantsAnswer():
	default:
		return
	}

	from := head + 1
	if frames {
		from, c.sentHead = c.acked+1, head
	}
	for sent := 1; ; sent++ {
		w := s.beginPacket(c, head)
		next := s.writeFrames(w, c, from, head)
		if entries && sent == 1 && w.Len() < maxPacketBytes-16 {
			c.hostFeed.write(w, s.node, entryRun{entries: &s.local.entries, floor: c.acked + 1, head: head, timed: true, form: ledger.Linked})
		}
		s.node.transmit(c.link, c.id, s.head)
		if next > head {
			return
		}
		if next == from || sent == maxBurst {
			s.batch(c, head)
			return
		}
		from = next
	}
}

func (s *sequencer) beginPacket(c *client, head ledger.Index) *wire.Writer {
	w := c.begin(header{routeDown, c.session, s.suspended || s.election != nil, head}, s.head, func() bearing { return s.bearingFor(c) })
	w.Count(uint32(back(head, s.durable)))
	c.entries.writeAck(w, head, c.timed)
	var reference digest
	if latest := s.judge.reference(min(head, s.released(c))); latest.index >= c.referenced+referenceFrames {
		reference, c.referenced = latest, latest.index
	}
	reference.write(w, head)
	return w
}

// needsFrames is false for a member of a barrier mesh that builds them itself,
// until it falls behind for want of an entry.
func (s *sequencer) needsFrames(c *client, head ledger.Index) bool {
	if !s.head.Setup.Assembled() || c.local || c.acked < s.epochStart || !s.head.Member(c.id).Plays(c.acked+1) {
		return true
	}
	return s.node.now-c.ackedAt > c.rtt+100*time.Millisecond || head-c.acked > s.head.Frames(c.rtt)+8
}

// writeFrames writes a flag, the distance of the first frame from head, and a
// run of as many as fit. It returns the first that did not.
func (s *sequencer) writeFrames(w *wire.Writer, c *client, from, head ledger.Index) (next ledger.Index) {
	if !w.Flag(from <= head) {
		return from
	}
	w.Count(uint32(head - from))
	for next = from; next <= head; next++ {
		mark := *w
		s.writeFrame(w, next)
		if w.Len() > maxPacketBytes {
			*w = mark
			break
		}
		c.supply(s.log.find(next), next)
	}
	ledger.EndRun(w)
	return next
}

func (s *sequencer) writeFrame(w *wire.Writer, i ledger.Index) {
	s.log.at(i).Write(w, s.head.Setup, s.log.find(i-1), ledger.Linked)
}

// batch puts the frames that c lacks on the stream.
func (s *sequencer) batch(c *client, head ledger.Index) {
	for from, to := max(c.acked, c.batched)+1, min(head, c.acked+streamFrames); from <= to; from = c.batched + 1 {
		var w wire.Writer
		i := from
		// Unlike a datagram, a batch is not sent again, so its blocks go first.
		for ; i <= to && w.Len() < batchBytes && c.supply(s.log.find(i), i); i++ {
			s.writeFrame(&w, i)
		}
		if i == from {
			return
		}
		ledger.EndRun(&w)
		c.batched = i - 1
		c.send(wire.Message{Kind: kindFrames, Body: append(binary.LittleEndian.AppendUint32(nil, uint32(from)), w.Finish()...)})
	}
}

// bearingFor tells a member of a barrier where the others are: in a mesh only
// the host, since it hears from the rest itself.
func (s *sequencer) bearingFor(to *client) (b bearing) {
	if !s.head.Setup.Barrier || to.id == ledger.Nobody {
		return b
	}
	var count position
	mesh := s.head.Setup.Assembled()
	if !mesh && s.node.now-s.waitingSince > 2*s.head.Period() {
		b.awaited = s.seatsOf(s.awaited)
	}
	for _, c := range s.clients {
		if c == to || c.stage != resumed || !c.timed || s.head.Members[c.id].Standing != ledger.Active || mesh && !c.local && !to.local {
			continue
		}
		p, known := c.remotePosition(s.head.Period())
		if c.local {
			own := s.node.member.bearing()
			p, known, b.spare, b.stalled = own.position, own.known, own.spare, own.stalled && mesh
		}
		b.worstRTT = max(b.worstRTT, c.rtt+2*c.jitter)
		if known {
			b.position += p
			count++
		}
	}
	b.known = count > 0
	if b.known {
		b.position /= count
	}
	return b
}

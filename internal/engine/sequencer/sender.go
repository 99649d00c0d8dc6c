package sequencer

import (
	"encoding/binary"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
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

	// referenceFrames is how often the agreed digest goes back, for members to check on their own side.
	referenceFrames = 8
)

// A sender brings each client the frames that it lacks.
type sender struct {
	node      *node.Env
	office    *election.Office
	log       *sealedLog
	clients   *clients
	delay     *spectatorDelay
	admission *admissions
	judge     *judge
	sealer    *sealer
}

// feedState is how far a client has got with the log.
type feedState struct {
	acked      ledger.Index
	ackedAt    time.Duration // when it was last level, or made progress
	batched    ledger.Index  // frames up to here are on the stream
	sentHead   ledger.Index
	hostFeed   link.EntryFeed // in a mesh, of the host's entries
	referenced ledger.Index   // the last agreed digest that it was sent
}

// horizon returns the latest frame that c may see.
func (x *sender) horizon(c *client) ledger.Index {
	// The log of a delayed spectator who joins late begins at the present, and waits there.
	head := max(x.delay.released(c), min(c.acked, x.log.head.Index))
	return min(head, c.acked+link.MaxIndexGap)
}

func (x *sender) sendTo(c *client) {
	now := x.node.Now
	since := now - c.SentAt
	if c.stage != resumed {
		if since >= protocol.SilenceLimit/4 && !c.Local {
			c.SentAt = now
			c.SendDatagram(link.StillHere)
		}
		return
	}
	if c.acked < x.log.First && !x.office.Electing() {
		x.admission.welcome(c, c.id)
		return
	}
	x.delay.sendReleased(c)
	head, setup := x.horizon(c), x.log.head.Setup
	if c.acked >= head {
		c.ackedAt = now
	}
	live := now-c.peer.heard < protocol.SilenceLimit && !x.office.Electing()
	frames := live && c.acked < head && x.log.policy.needsFrames(c, x.log.head, x.office.Start, head, now)
	if frames && head-c.acked > datagramFrames {
		// A datagram for each of these frames would carry none of them, and on a
		// narrow link would leave no room for the stream that does.
		x.batch(c, head)
		frames = false
	}
	entries := live && x.needsHostEntries(c)
	switch {
	case c.Resting():
		return
	case frames && (c.sentHead < head || since >= c.Spaced(link.RepeatAfter(x.log.head))):
	case entries && c.hostFeed.Due(&x.clients.local.entries, x.log.head, since, c.Link):
	case since >= c.Spaced(link.Keepalive(setup)) && (live || since >= protocol.SilenceLimit/4 || setup.Topology == ledger.Mesh), c.WantsAnswer():
	default:
		return
	}

	from := head + 1
	if frames {
		from, c.sentHead = c.acked+1, head
	}
	for sent := 1; ; sent++ {
		w := x.beginPacket(c, head)
		next := x.writeFrames(w, c, from, head)
		if entries && sent == 1 && w.Len() < link.MaxPacketBytes-16 {
			c.hostFeed.Write(w, &x.node.Network, link.EntryRun{Setup: setup, Entries: &x.clients.local.entries, Floor: c.acked + 1, Head: head, Timed: true, Form: ledger.Linked})
		}
		x.node.Transmit(c.Link, c.id, x.log.head)
		if next > head {
			return
		}
		if next == from || sent == maxBurst {
			x.batch(c, head)
			return
		}
		from = next
	}
}

// needsHostEntries reports whether c plays in a mesh, where the host's own entries come with the frames.
func (x *sender) needsHostEntries(c *client) bool {
	if x.log.head.Setup.Topology != ledger.Mesh || x.clients.local == nil || !x.clients.local.timed {
		return false
	}
	return !c.Local && c.timed && x.log.head.Members[c.id].Standing == ledger.Active
}

func (x *sender) beginPacket(c *client, head ledger.Index) *wire.Writer {
	w := c.Begin(link.Header{Route: link.RouteDown, Session: c.session, State: x.office.State() != election.Sealing, Head: head}, x.log.head, func() pacing.Playhead { return x.playheadFor(c) })
	w.Count(uint32(ledger.Back(head, x.office.Durable)))
	link.WriteAck(w, &c.entries, head, c.timed)
	var reference protocol.Digest
	limit := min(head, x.delay.released(c))
	if x.node.IsRelay() && x.node.Keeps() {
		// A player keeps its last agreed state, and goes back to it if the next relay lacks the latest frames.
		limit = min(limit, x.node.Kept)
	}
	if latest := x.judge.Reference(limit); latest.Index >= c.referenced+referenceFrames {
		reference, c.referenced = latest, latest.Index
	}
	reference.Write(w, head)
	return w
}

// writeFrames writes a flag, the distance of the first frame from head, and a
// run of as many as fit. It returns the first that did not.
func (x *sender) writeFrames(w *wire.Writer, c *client, from, head ledger.Index) (next ledger.Index) {
	if !w.Flag(from <= head) {
		return from
	}
	w.Count(uint32(head - from))
	for next = from; next <= head; next++ {
		mark := *w
		x.writeFrame(w, next)
		if w.Len() > link.MaxPacketBytes {
			*w = mark
			break
		}
		c.offerBlocks(x.log.Find(next), next)
	}
	ledger.EndRun(w)
	return next
}

func (x *sender) writeFrame(w *wire.Writer, i ledger.Index) {
	x.log.At(i).Write(w, x.log.head.Setup, x.log.Find(i-1), ledger.Linked)
}

// batch puts the frames that c lacks on the stream.
func (x *sender) batch(c *client, head ledger.Index) {
	for from, to := max(c.acked, c.batched)+1, min(head, c.acked+streamFrames); from <= to; from = c.batched + 1 {
		var w wire.Writer
		i := from
		// Unlike a datagram, a batch is not sent again, so its blocks go first.
		for ; i <= to && w.Len() < batchBytes && c.offerBlocks(x.log.Find(i), i); i++ {
			x.writeFrame(&w, i)
		}
		if i == from {
			return
		}
		ledger.EndRun(&w)
		c.batched = i - 1
		c.Send(wire.Message{Kind: protocol.KindFrames, Body: append(binary.LittleEndian.AppendUint32(nil, uint32(from)), w.Finish()...)})
	}
}

// playheadFor tells a member of a barrier where the others are: in a mesh only
// the host, since it hears from the rest itself.
func (x *sender) playheadFor(to *client) (b pacing.Playhead) {
	if !x.log.policy.sealsOnArrival() || to.id == ledger.Nobody {
		return b
	}
	var count pacing.Position
	mesh := x.log.policy.peersAssemble()
	if !mesh && x.node.Now-x.sealer.waitingSince > 2*x.log.head.Period() {
		b.Awaited = x.log.seatsOf(x.sealer.awaited)
	}
	for _, c := range x.clients.all {
		plays := c.stage == resumed && c.timed && x.log.head.Members[c.id].Standing == ledger.Active
		if c == to || !plays || mesh && !c.Local && !to.Local {
			continue
		}
		p, known := c.RemotePosition(x.log.head.Period())
		if c.Local {
			own := x.clients.own.Playhead
			p, known, b.Spare, b.Stalled = own.Position, own.Known, own.Spare, own.Stalled && mesh
		}
		b.WorstRTT = max(b.WorstRTT, c.RTT+2*c.Jitter)
		if known {
			b.Position += p
			count++
		}
	}
	b.Known = count > 0
	if b.Known {
		b.Position /= count
	}
	return b
}

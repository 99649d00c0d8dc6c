package sequencer

import (
	"errors"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A dispatcher passes each message on a client's stream to the part that it is for.
type dispatcher struct {
	node       *node.Env
	office     *election.Office
	log        *sealedLog
	clients    *clients
	campaign   *campaign
	admission  *admissions
	results    *results
	vouching   *vouching
	stock      *stock
	supply     *supply
	auditor    *auditor
	blocks     *blocks
	succession *succession
}

// streamState is what a dispatcher keeps for each client.
type streamState struct {
	// A payload is announced by the message before it.
	block      *protocol.Upload
	state      *protocol.StateHead
	stateBytes int
	chatAt     time.Duration
}

// limit allows a large message only where the sequencer has asked for one.
func (d *dispatcher) limit(c *client, kind byte) int {
	switch {
	case kind == protocol.KindSetup && c.askedSetup,
		kind == protocol.KindVote && c.balloted != 0:
		return d.node.MaxStateBytes
	case kind == protocol.KindState && c.owes > 0:
		return c.granted + protocol.SmallMessageBytes
	case kind == protocol.KindPast && c.owes > 0, kind == protocol.KindPayload && c.state != nil:
		return c.granted
	case kind == protocol.KindPayload && c.block != nil:
		return min(d.log.head.Setup.MaxBlockBytes(), d.node.MaxLogBytes/2)
	}
	return protocol.SmallMessageBytes
}

func (d *dispatcher) read(c *client, m wire.Message) {
	switch m.Kind {
	case protocol.KindSetup:
		d.readSetup(c, m.Body)
	case protocol.KindVote:
		link.Handle(c.Link, m, func(v protocol.Vote) {
			c.vote = &v
			d.campaign.takeVote(c)
		})
	case protocol.KindGoodbye:
		link.Handle(c.Link, m, func(reason string) {
			if c.stage >= welcomed && !d.office.Electing() || c.balloted != 0 {
				c.peer.goodbye = protocol.Clip("left: " + protocol.Printable(reason))
			}
			d.clients.drop(c, "")
		})
	default:
		if c.incarnation == 0 && c.stage < welcomed {
			c.Fail("it spoke before it was admitted")
			return
		}
		d.readAdmitted(c, m)
	}
}

func (d *dispatcher) readAdmitted(c *client, m wire.Message) {
	switch m.Kind {
	case protocol.KindResume:
		link.Handle(c.Link, m, func(r protocol.Resume) { d.resume(c, r) })
	case protocol.KindUpload:
		link.Handle(c.Link, m, func(b protocol.Upload) {
			c.block, c.state = &b, nil
			if c.id == ledger.Nobody {
				c.Fail("a spectator sent a command")
			}
		})
	case protocol.KindState:
		link.Handle(c.Link, m, func(h protocol.StateHead) {
			c.block, c.state, c.owes = nil, &h, c.owes-1
			if c.owes < 0 {
				c.Fail("it sent a keyframe that nobody asked for")
			}
			c.stateBytes = len(m.Body)
			d.vouching.readHead(d.stock.orderOf(c, h.ID), &h)
		})
	case protocol.KindPayload:
		if c.block != nil {
			d.blocks.take(c, c.block.Header, m.Body)
		} else if c.state != nil {
			d.stock.take(c, c.state, m.Body)
		}
		c.block, c.state = nil, nil
	case protocol.KindHeld:
		link.Handle(c.Link, m, c.markHeld)
	case protocol.KindWantState:
		link.Handle(c.Link, m, func(w protocol.WantState) { d.supply.want(c, w) })
	case protocol.KindLoaded:
		link.Handle(c.Link, m, func(l protocol.Loaded) { d.supply.loaded(c, l) })
	case protocol.KindPast:
		link.Handle(c.Link, m, func(p protocol.Past) { d.stock.readPast(c, p) })
	case protocol.KindVouched:
		link.Handle(c.Link, m, func(hash protocol.Mark) { d.vouching.readVouched(d.stock.orders, c, hash) })
	case protocol.KindFinal:
		if c.ending == toldFinal {
			c.ending = knowsFinal
		}
	case protocol.KindReran:
		link.Handle(c.Link, m, func(r protocol.RerunReport) { d.auditor.readRerun(c, r) })
	case protocol.KindResult:
		link.Handle(c.Link, m, func(result protocol.Result) { d.results.read(c, result) })
	case protocol.KindHashes:
		link.Handle(c.Link, m, func(h protocol.Hashes) { d.auditor.readHashes(c, h) })
	case protocol.KindExplanation:
		link.Handle(c.Link, m, func(e protocol.Explanation) { d.auditor.explain(c, e) })
	case protocol.KindChat, protocol.KindTeamChat:
		link.Handle(c.Link, m, func(said protocol.Chat) { d.relayChat(c, m.Kind, said.Text) })
	default:
		c.Fail("it sent a message that only a sequencer may send")
	}
}

func (d *dispatcher) readSetup(c *client, packed []byte) {
	n := d.node
	if !c.askedSetup || n.Match != nil {
		return
	}
	setup, err := protocol.UnpackSetup(packed, min(2*n.MaxStateBytes, ledger.MaxSetupBytes))
	if err == nil && (setup.Topology != ledger.Relay || setup.Match == 0) {
		err = errors.New("the setup is not for a relay")
	}
	if err == nil {
		err = n.Booking.Admits(setup)
	}
	if err != nil {
		c.Fail(err.Error())
		return
	}
	if c.hello.Match == 0 && n.Founding != nil {
		if err := n.Founding(setup); err != nil {
			d.clients.drop(c, err.Error())
			return
		}
	}
	d.admission.keepSetup(packed)
	d.log.adopt(setup)
	n.Adopt(setup)
	if c.hello.Match == 0 {
		d.succession.found()
	} else {
		d.campaign.stand(c.hello.Promised + 1)
	}
}

func (d *dispatcher) resume(c *client, r protocol.Resume) {
	if c.stage != welcomed || uint32(r.Session) != c.session%(1<<link.SessionBits) {
		return
	}
	if r.Head > d.log.head.Index+link.MaxIndexGap {
		c.Fail("it claims frames that were never sealed")
		return
	}
	c.stage, c.acked, c.batched, c.sentHead, c.ackedAt = resumed, r.Head, r.Head, 0, d.node.Now
	c.base = r.State.Base
	if r.Want {
		c.peer.holds = r.State.Own
		d.supply.want(c, protocol.WantState{Base: r.State.Base, Own: r.State.Own})
	}
}

// relayChat allows twice the burst that a member sends, as the network may bunch messages.
func (d *dispatcher) relayChat(c *client, kind byte, text string) {
	if !protocol.SpendChat(&c.chatAt, d.node.Now, 2*protocol.ChatBurst) {
		return
	}
	head := d.log.head
	seat := ledger.SeatOf(head, c.id)
	d.clients.broadcast(protocol.Marshal(kind, protocol.Chat{Seat: int8(seat), Text: protocol.Clip(text)}), func(other *client) bool {
		return kind == protocol.KindChat || other == c || head.Allies(seat, ledger.SeatOf(head, other.id))
	})
}

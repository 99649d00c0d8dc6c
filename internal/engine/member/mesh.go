package member

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// epochBits is how much of the epoch a datagram between peers carries, beyond its session.
const epochBits = 8

// A mesh is a member's direct links to the other players. The host's entries
// come by upstream, so the host itself has none.
type mesh struct {
	node    *node.Env
	hosting Hosting
	clock   *pacing.Clock
	log     *memberLog
	session *session
	inputs  *inputs

	peers []*peer // by MemberID
}

type peer struct {
	*link.Link
	link.Introduction
	incarnation ledger.Index
	entries     framelog.Log
	feed        link.EntryFeed
	dialAt      time.Duration
}

// find returns what is kept for a member, or nil.
func (x *mesh) find(id ledger.MemberID) *peer {
	if int(id) >= len(x.peers) {
		return nil
	}
	return x.peers[id]
}

func (x *mesh) peer(id ledger.MemberID) *peer {
	if x.peers == nil {
		x.peers = make([]*peer, len(x.log.head.Members))
	}
	if x.peers[id] == nil {
		x.peers[id] = &peer{Link: x.node.NewLink(nil), incarnation: x.log.head.Members[id].Incarnation}
	}
	return x.peers[id]
}

// linked reports whether the member keeps a direct link to id.
func (x *mesh) linked(id ledger.MemberID) bool {
	head, own, host := x.log.head, x.session.id, x.session.host
	hasLinks := head.Setup.Topology == ledger.Mesh && own != ledger.Nobody && own != host
	return hasLinks && id != own && id != host && head.Member(id).In()
}

// resume forgets the entries of an earlier epoch, which may be made anew.
func (x *mesh) resume(sameEpoch bool) {
	for _, p := range x.peers {
		if p != nil && !sameEpoch {
			p.entries.Clear()
			p.feed = link.EntryFeed{}
		}
	}
	x.rosterChanged()
}

func (x *mesh) rosterChanged() {
	for k, p := range x.peers {
		id := ledger.MemberID(k)
		switch {
		case p == nil:
		case id == x.session.host:
			p.Close("")
		case p.incarnation < x.log.head.Members[id].Incarnation || !x.linked(id):
			p.Close("")
			x.peers[id] = nil
		}
	}
}

func (x *mesh) close() {
	for _, p := range x.peers {
		if p != nil {
			p.Close("")
		}
	}
}

func (x *mesh) receive() {
	for id, p := range x.peers {
		if p == nil || p.Conn == nil {
			continue
		}
		if msg, ok := p.NextMessage(); ok {
			p.Answer(p.Link, msg, x.session.signer)
		}
		for d := p.NextDatagram(); d != nil; d = p.NextDatagram() {
			if x.session.open() && !x.node.Unwrap(x.node.Match, ledger.MemberID(id), d) {
				x.readPacket(p, d)
			}
		}
		if now := x.node.Now; p.Err() != nil || now-max(p.HeardDirect, p.Opened) > protocol.CallTimeout*2 {
			p.Close("")
			p.dialAt = now + redialRest
		}
	}
}

func (x *mesh) readPacket(p *peer, datagram []byte) {
	r := wire.NewReader(datagram)
	h, ok := p.ReadHeader(&r, link.RouteAcross, x.session.epoch, x.log.head, x.log.head.Index)
	if !ok || !x.session.open() || r.Bits(epochBits) != x.session.epoch>>link.SessionBits%(1<<epochBits) {
		return
	}
	if x.session.timed() {
		p.feed.ReadAck(&r, &x.inputs.entries, h.Head, true)
	} else {
		new(link.EntryFeed).ReadAck(&r, new(framelog.Log), h.Head, true)
	}
	run := link.EntryRun{Setup: x.log.head.Setup, Entries: &p.entries, Head: h.Head, Timed: true, Form: ledger.Plain}
	run.Read(&r, &x.node.Network, x.log.acceptEntry)
}

func (x *mesh) send() {
	if x.log.head.Setup.Topology != ledger.Mesh {
		return
	}
	for k := range x.log.head.Members {
		if id := ledger.MemberID(k); x.linked(id) {
			p := x.peer(id)
			x.dial(p, id)
			x.sendTo(p, id)
			p.Flush()
		}
	}
}

// dial connects to a peer if that falls to this member: the later of the two to
// join calls, unless only it can be called.
func (x *mesh) dial(p *peer, id ledger.MemberID) {
	n := x.node
	other := &x.log.head.Members[id]
	canCall := n.Dialer != nil && other.Address != ""
	otherCalls := n.Listener != nil && other.Incarnation > x.session.incarnation
	if p.Conn != nil || n.Now < p.dialAt || !canCall || otherCalls {
		return
	}
	p.Attach(n.Dialer.Dial(other.Address))
	p.Opened = n.Now
	p.Introduction = link.Introduce(p.Link, protocol.Marshal(protocol.KindPeerHello, protocol.PeerHello{Match: x.log.head.Setup.Match, Member: x.session.id, Incarnation: x.session.incarnation, Callee: id}), other.Address)
}

func (x *mesh) sendTo(p *peer, id ledger.MemberID) {
	head, since := x.log.head, x.node.Now-p.SentAt
	entries := x.session.timed() && head.Members[id].Standing == ledger.Active
	due := entries && p.feed.Due(&x.inputs.entries, head, since, p.Link)
	if p.Resting() || !due && since < p.Spaced(link.Keepalive(head.Setup)) && !p.WantsAnswer() {
		return
	}
	w := p.Begin(link.Header{Route: link.RouteAcross, Session: x.session.epoch, Head: head.Index}, head, x.playhead)
	w.Bits(x.session.epoch>>link.SessionBits, epochBits)
	link.WriteAck(w, &p.entries, head.Index, true)
	if entries {
		run := x.inputs.run()
		run.Floor = ledger.Back(head.Index, pacing.MaxPredictTicks)
		p.feed.Write(w, &x.node.Network, run)
	}
	x.node.Transmit(p.Link, id, head)
}

// playhead returns what the member tells the other players of a barrier of its playback.
func (x *mesh) playhead() pacing.Playhead {
	if x.session.role() != inBarrier {
		return pacing.Playhead{}
	}
	p := x.clock
	b := pacing.Playhead{Known: true, Position: p.Position, Stalled: p.Stalled}
	if x.log.head.Setup.Assembled() && !x.node.CustomGuess {
		b.Spare = x.node.Predict >= pacing.Span(p.WorstRTT/2, p.Period).Ceil()+4
	}
	return b
}

// entryOf returns a member's entry for frame i if it is at hand.
func (x *mesh) entryOf(id ledger.MemberID, i ledger.Index) *ledger.Frame {
	switch {
	case id == x.session.id:
		return x.inputs.entries.Find(i)
	case x.session.hosted() && x.hosting.Status().State != election.Vacant:
		return x.hosting.EntryOf(id, i)
	case x.find(id) != nil:
		return x.peers[id].entries.Find(i)
	}
	return nil
}

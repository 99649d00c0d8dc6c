package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// epochBits is how much of the epoch a datagram between peers carries, beyond its session.
const epochBits = 8

// A mesh is a member's direct links to the other players. The host's entries
// come by upstream, so the host itself has none.
type mesh struct {
	member *member
	peers  []*peer // by MemberID
}

type peer struct {
	*link
	introduction
	incarnation ledger.Index
	entries     frameLog
	feed        entryFeed
	dialAt      time.Duration
}

func (x *mesh) peer(id ledger.MemberID) *peer {
	m := x.member
	if x.peers == nil {
		x.peers = make([]*peer, len(m.head.Members))
	}
	if x.peers[id] == nil {
		x.peers[id] = &peer{link: m.node.newLink(nil), incarnation: m.head.Members[id].Incarnation}
	}
	return x.peers[id]
}

// linked reports whether the member keeps a direct link to id.
func (x *mesh) linked(id ledger.MemberID) bool {
	m := x.member
	return m.head.Setup.Topology == ledger.Mesh && m.id != ledger.Nobody && m.id != m.host && id != m.id && id != m.host && m.head.Member(id).In()
}

// resume forgets the entries of an earlier epoch, which may be made anew.
func (x *mesh) resume(sameEpoch bool) {
	for _, p := range x.peers {
		if p != nil && !sameEpoch {
			p.entries.clear()
			p.feed = entryFeed{}
		}
	}
	x.rosterChanged()
}

func (x *mesh) rosterChanged() {
	m := x.member
	for k, p := range x.peers {
		id := ledger.MemberID(k)
		switch {
		case p == nil:
		case id == m.host:
			p.close("")
		case p.incarnation < m.head.Members[id].Incarnation || !x.linked(id):
			p.close("")
			x.peers[id] = nil
		}
	}
}

func (x *mesh) close() {
	for _, p := range x.peers {
		if p != nil {
			p.close("")
		}
	}
}

// accept takes a caller's connection, and reports whether it is done with it.
// It waits for a log that does not show the caller yet.
func (x *mesh) accept(l *link, h *peerHello, key ledger.Key) bool {
	m := x.member
	if m.head == nil || !x.linked(h.Member) {
		return false
	}
	other := m.head.Member(h.Member)
	if h.Match != m.head.Setup.Match || other.Incarnation != h.Incarnation || other.SeatKey != key || h.Callee != m.id {
		return false
	}
	p := x.peer(h.Member)
	p.close("")
	p.attach(l.conn)
	p.opened, p.answered = m.node.now, true
	return true
}

func (x *mesh) receive() {
	for id, p := range x.peers {
		if p == nil || p.conn == nil {
			continue
		}
		if msg, ok := p.nextMessage(); ok {
			p.answer(p.link, msg)
		}
		for d := p.nextDatagram(); d != nil; d = p.nextDatagram() {
			if x.member.inSession && !x.member.node.unwrap(ledger.MemberID(id), d) {
				x.readPacket(p, d)
			}
		}
		if now := x.member.node.now; p.err() != nil || now-max(p.heardDirect, p.opened) > scoutTimeout*2 {
			p.close("")
			p.dialAt = now + redialRest
		}
	}
}

func (x *mesh) readPacket(p *peer, datagram []byte) {
	m, r := x.member, wire.NewReader(datagram)
	h, ok := p.readHeader(&r, routeAcross, m.inEpoch, m.head, m.head.Index)
	if !ok || !m.inSession || r.Bits(epochBits) != m.inEpoch>>sessionBits%(1<<epochBits) {
		return
	}
	if m.timed() {
		p.feed.readAck(&r, &m.inputs.entries, h.head, true)
	} else {
		new(entryFeed).readAck(&r, new(frameLog), h.head, true)
	}
	entryRun{entries: &p.entries, head: h.head, timed: true, form: ledger.Plain}.read(&r, m.node, m.acceptEntry)
}

func (x *mesh) send() {
	m := x.member
	if m.head.Setup.Topology != ledger.Mesh {
		return
	}
	for k := range m.head.Members {
		if id := ledger.MemberID(k); x.linked(id) {
			p := x.peer(id)
			x.dial(p, id)
			x.sendTo(p, id)
			p.flush()
		}
	}
}

// dial connects to a peer if that falls to this member: the later of the two to
// join calls, unless only it can be called.
func (x *mesh) dial(p *peer, id ledger.MemberID) {
	m, n := x.member, x.member.node
	other := &m.head.Members[id]
	if p.conn != nil || n.now < p.dialAt || n.Dialer == nil || other.Address == "" || n.Listener != nil && other.Incarnation > m.incarnation {
		return
	}
	p.attach(n.Dialer.Dial(other.Address))
	p.opened = n.now
	p.introduction = introduce(p.link, message(kindPeerHello, peerHello{m.head.Setup.Match, m.id, m.incarnation, id}), other.Address)
}

func (x *mesh) sendTo(p *peer, id ledger.MemberID) {
	m := x.member
	head, since := m.head, m.node.now-p.sentAt
	entries := m.timed() && head.Members[id].Standing == ledger.Active
	due := entries && p.feed.due(&m.inputs.entries, head, since, p.link)
	if p.resting() || !due && since < p.spaced(keepalive(head.Setup)) && !p.wantsAnswer() {
		return
	}
	w := p.begin(header{route: routeAcross, session: m.inEpoch, head: head.Index}, head, m.bearing)
	w.Bits(m.inEpoch>>sessionBits, epochBits)
	p.entries.writeAck(w, head.Index, true)
	if entries {
		run := m.ownRun()
		run.floor = back(head.Index, MaxPredictTicks)
		p.feed.write(w, m.node, run)
	}
	m.node.transmit(p.link, id, head)
}

package engine

import "github.com/lockstep/lockstep/internal/engine/ledger"

// linkTo returns this node's link to a member of a mesh, or nil.
func (n *Node) linkTo(id ledger.MemberID) *link {
	m := n.member
	switch {
	case m == nil || m.head == nil || int(id) >= len(m.head.Members) || id == m.id:
	case n.sequencer != nil:
		if c := n.sequencer.byMember[id]; c != nil {
			return c.link
		}
	case id == m.host:
		return m.upstream
	case int(id) < len(m.mesh.peers) && m.mesh.peers[id] != nil:
		return m.mesh.peers[id].link
	}
	return nil
}

// transmit sends the datagram in the node's writer to a member. If either end
// of that link has stopped hearing the other, a copy goes through a third peer.
func (n *Node) transmit(l *link, to ledger.MemberID, head *ledger.Ledger) {
	datagram := n.writer.Finish()
	l.sendDatagram(datagram)
	if head.Setup.Topology != ledger.Mesh || !head.Member(to).In() || n.ID() == ledger.Nobody || !l.deaf && !l.unheard(head) {
		return
	}
	// Taking turns finds a working route without anyone having to know the whole mesh.
	for range head.Members {
		n.detours++
		id := ledger.MemberID(n.detours % len(head.Members))
		if via := n.linkTo(id); id != to && via != nil && !via.deaf && !via.unheard(head) {
			n.enclose(via, routeEnvelope, to, datagram)
			return
		}
	}
}

func (n *Node) enclose(l *link, route byte, id ledger.MemberID, datagram []byte) {
	n.envelope = append(append(n.envelope[:0], route, byte(id)), datagram...)
	l.sendDatagram(n.envelope)
}

// unwrap deals with a datagram from a member if it is an envelope, and reports whether it was.
func (n *Node) unwrap(from ledger.MemberID, datagram []byte) bool {
	if datagram[0]&3 != routeEnvelope {
		return false
	}
	if len(datagram) < 3 || len(datagram) > maxPacketBytes+6 || from == ledger.Nobody || n.setup.Topology != ledger.Mesh {
		return true
	}
	id, inner := ledger.MemberID(datagram[1]), datagram[2:]
	l := n.linkTo(id)
	if l == nil {
		return true
	}
	if datagram[0]&envelopeDelivered == 0 {
		n.enclose(l, routeEnvelope|envelopeDelivered, from, inner)
		return true
	}
	l.heard = n.now
	switch {
	case n.sequencer != nil:
		n.sequencer.readPacket(n.sequencer.byMember[id], inner)
	case id == n.member.host:
		n.member.readPacket(inner)
	default:
		n.member.mesh.readPacket(n.member.mesh.peers[id], inner)
	}
	return true
}

package link

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// A Network is what all the links of one node share: the time of this update, counters and scratch space.
type Network struct {
	Now     time.Duration
	Elapsed time.Duration // since the update before
	Thawed  bool          // this update comes long after the last
	Busy    bool          // there is work left that needs no packet and no clock
	Updates uint64
	traffic traffic
	// Notify, if set, is called from any goroutine when a link has something to read.
	Notify  func()
	Router  Router
	detours int

	buffer   [16 << 10]byte
	envelope []byte
	writer   wire.Writer
	scratch  ledger.Frame
}

// BeginUpdate sets the time, and gives each link a new budget.
func (n *Network) BeginUpdate(now time.Duration) {
	n.Now, n.Elapsed, n.Busy = now, now-n.Now, false
	n.Thawed = n.Elapsed > protocol.SilenceLimit/2
	n.Updates++
}

// NewLink wraps a connection, which may be nil until it is attached.
func (n *Network) NewLink(conn transport.Conn) *Link {
	l := &Link{net: n, Opened: n.Now, Heard: pacing.Never, HeardDirect: pacing.Never, Streamed: pacing.Never, SentAt: pacing.Never, Limit: protocol.SmallOnly}
	l.reset()
	l.Attach(conn)
	return l
}

// A Router knows which link of a node leads to which member of a mesh.
type Router interface {
	// ID returns the node's own place in the roster, or Nobody.
	ID() ledger.MemberID
	// LinkTo returns the link to a member, or nil.
	LinkTo(ledger.MemberID) *Link
	// Deliver takes a datagram that came by a detour from a member to which there is a link.
	Deliver(from ledger.MemberID, datagram []byte)
}

// Transmit sends the datagram in the node's writer to a member. If either end
// of that link has stopped hearing the other, a copy goes through a third peer.
func (n *Network) Transmit(l *Link, to ledger.MemberID, head *ledger.Ledger) {
	datagram := n.writer.Finish()
	l.SendDatagram(datagram)
	if head.Setup.Topology != ledger.Mesh || l.twoWay(head) {
		return
	}
	if !head.Member(to).In() || n.Router.ID() == ledger.Nobody {
		return
	}
	// Taking turns finds a working route without anyone having to know the whole mesh.
	for range head.Members {
		n.detours++
		id := ledger.MemberID(n.detours % len(head.Members))
		if via := n.Router.LinkTo(id); id != to && via != nil && via.twoWay(head) {
			n.enclose(via, RouteEnvelope, to, datagram)
			return
		}
	}
}

func (l *Link) twoWay(head *ledger.Ledger) bool { return !l.deaf && !l.unheard(head) }

func (n *Network) enclose(l *Link, route byte, id ledger.MemberID, datagram []byte) {
	n.envelope = append(append(n.envelope[:0], route, byte(id)), datagram...)
	l.SendDatagram(n.envelope)
}

// Unwrap deals with a datagram from a member if it is an envelope, and reports whether it was.
func (n *Network) Unwrap(setup *ledger.Setup, from ledger.MemberID, datagram []byte) bool {
	if datagram[0]&3 != RouteEnvelope {
		return false
	}
	if len(datagram) < 3 || len(datagram) > MaxPacketBytes+6 || from == ledger.Nobody || setup.Topology != ledger.Mesh {
		return true
	}
	id, inner := ledger.MemberID(datagram[1]), datagram[2:]
	l := n.Router.LinkTo(id)
	if l == nil {
		return true
	}
	if datagram[0]&envelopeDelivered == 0 {
		n.enclose(l, RouteEnvelope|envelopeDelivered, from, inner)
		return true
	}
	l.Heard = n.Now
	n.Router.Deliver(id, inner)
	return true
}

// traffic counts what was handed to and by the transport.
type traffic struct {
	BytesSent, BytesReceived     int64
	PacketsSent, PacketsReceived int64
}

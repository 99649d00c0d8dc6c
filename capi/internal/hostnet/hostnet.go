// Package hostnet is a transport whose packets the host program carries, as over Steam or a
// console's network. The host polls it, so it has no goroutines. One goroutine at a time may use it.
package hostnet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/transport"
)

// A Kind says what a Packet is. The values are those of lockstep.h.
type Kind int32

// The kinds of Packet.
const (
	Open Kind = iota + 1
	Datagram
	Reliable
	Closed
)

// A Packet is one piece of work for the host's network, or of news from it.
type Packet struct {
	Kind       Kind
	Connection int64
	Data       []byte
}

const (
	// MaxPacketBytes bounds one packet from the host.
	MaxPacketBytes = 1 << 20

	// A connection has at most this many reliable bytes waiting for the host, and in one packet.
	maxUnsentBytes, maxPieceBytes = 64 << 10, 16 << 10

	maxUnreadBytes = 4 << 20
	maxDatagrams   = 256 // of one connection, in each direction
	maxUnaccepted  = 256
)

// ErrFull says that the peer has not read what it was given before.
var ErrFull = errors.New("too much has not been read yet; call ls_update and give it again")

// A Network is a transport.Dialer, and has a transport.Listener.
type Network struct {
	address    string
	conns      map[int64]*conn
	dialled    int64
	outgoing   []Packet
	unaccepted []*conn
	deaf       bool
}

// New returns a network on which the others reach this peer by address.
func New(address string) *Network { return &Network{address: address, conns: map[int64]*conn{}} }

// Dial implements transport.Dialer.
func (n *Network) Dial(address string) transport.Conn {
	n.dialled++
	c := n.add(n.dialled, address)
	c.post(Open, []byte(address))
	return c
}

func (n *Network) add(id int64, remote string) *conn {
	c := &conn{network: n, id: id, remote: remote}
	n.conns[id] = c
	return c
}

// Waiting reports whether Take has a packet. A nil Network has none.
func (n *Network) Waiting() bool { return n != nil && len(n.outgoing) > 0 }

// Take returns the next packet for the host to send.
func (n *Network) Take() (p Packet, ok bool) {
	if !n.Waiting() {
		return p, false
	}
	p, n.outgoing[0], n.outgoing = n.outgoing[0], Packet{}, n.outgoing[1:]
	if c := n.conns[p.Connection]; c != nil && p.Kind == Reliable {
		c.unsentBytes -= len(p.Data)
		c.notify()
	} else if c != nil && p.Kind == Datagram {
		c.unsentDatagrams--
	}
	return p, true
}

// Give takes a copy of what the host's network has delivered. News of a connection that this side
// has closed is dropped.
func (n *Network) Give(p Packet) error {
	c := n.conns[p.Connection]
	switch {
	case p.Kind < Open || p.Kind > Closed:
		return fmt.Errorf("there is no kind of packet %d", p.Kind)
	case p.Kind == Open:
		return n.accept(p)
	case p.Kind == Datagram && (len(p.Data) == 0 || len(p.Data) > transport.MaxDatagramBytes):
		return fmt.Errorf("a datagram has 1 to %d bytes, not %d", transport.MaxDatagramBytes, len(p.Data))
	case c == nil:
		return nil
	case p.Kind == Datagram:
		c.datagrams = append(c.datagrams[max(len(c.datagrams)+1-maxDatagrams, 0):], bytes.Clone(p.Data))
	case p.Kind == Closed:
		c.ended = &transport.ClosedError{Reason: string(p.Data[:min(len(p.Data), transport.MaxReasonBytes)])}
		delete(n.conns, c.id)
	case c.stream.Len()+len(p.Data) > maxUnreadBytes:
		return ErrFull
	default:
		c.stream.Write(p.Data)
	}
	c.notify()
	return nil
}

func (n *Network) accept(p Packet) error {
	switch {
	case p.Connection >= 0 || n.conns[p.Connection] != nil:
		return fmt.Errorf("an accepted connection needs a negative number that is not in use, not %d", p.Connection)
	case len(n.unaccepted) == maxUnaccepted:
		return ErrFull
	}
	c := n.add(p.Connection, cmp.Or(string(p.Data), "unknown"))
	if n.deaf {
		c.Close("this peer takes no calls")
	} else {
		n.unaccepted = append(n.unaccepted, c)
	}
	return nil
}

// Listener returns the network's one listener.
func (n *Network) Listener() transport.Listener { return listener{n} }

type listener struct{ *Network }

func (l listener) Address() string { return l.address }

// Notify does nothing, since the host updates on every frame.
func (l listener) Notify(func()) {}

func (l listener) Accept() transport.Conn {
	if len(l.unaccepted) == 0 {
		return nil
	}
	c := l.unaccepted[0]
	l.unaccepted = l.unaccepted[1:]
	return c
}

func (l listener) Close() error {
	for _, c := range l.unaccepted {
		c.Close("")
	}
	l.unaccepted, l.deaf = nil, true
	return nil
}

// Package virtual is a network in one process, on a clock of its own.
//
// It has no goroutines and never reads the real time, so one seed gives one
// history on every machine. Connections behave as QUIC's do: a handshake costs
// a round trip, lost stream bytes are sent again, the receiver controls their
// flow, and datagrams go first.
//
// A frozen process is one that stops calling its connections. They stay open,
// and what arrives piles up to a bound.
package virtual

import (
	"fmt"
	"time"
)

// A Network joins every host to every other. It is not safe for concurrent use.
type Network struct {
	now      time.Duration
	dice     Dice
	defaults Conditions
	hosts    []*Host
	agenda   agenda
	spare    queue
	watch    func(Flight)
}

// A Flight is one packet of data on its way.
type Flight struct {
	From, To      string
	Sent, Arrives time.Duration
	Bytes         int
	Stream, Lost  bool
}

// New returns an empty network whose links start in the given conditions.
func New(seed uint64, conditions Conditions) *Network {
	return &Network{dice: Dice(seed), defaults: conditions}
}

// Now returns the time since the network was made.
func (n *Network) Now() time.Duration { return n.now }

// Watch sets a function that sees each packet of data as it leaves.
func (n *Network) Watch(watch func(Flight)) { n.watch = watch }

// AdvanceTo moves the clock forward, delivering all that is due.
func (n *Network) AdvanceTo(now time.Duration) {
	for len(n.agenda.heap) > 0 && n.agenda.heap[0].at <= now {
		e := n.agenda.pop()
		n.now = e.at
		e.conn.handle(e.kind, e.packet)
	}
	n.now = max(n.now, now)
}

// NextEvent returns when something is next due, if anything is.
func (n *Network) NextEvent() (time.Duration, bool) {
	if len(n.agenda.heap) == 0 {
		return 0, false
	}
	return n.agenda.heap[0].at, true
}

// Host returns the host of that name, adding it if it is new. The name holds no
// slash or colon.
func (n *Network) Host(name string) *Host {
	if h := n.find(name); h != nil {
		return h
	}
	h := &Host{network: n, name: name, index: len(n.hosts)}
	h.outward.Conditions, h.inward.Conditions = n.defaults, n.defaults
	for _, other := range n.hosts {
		h.paths = append(h.paths, n.newPath(other.inward))
		other.paths = append(other.paths, n.newPath(other.outward))
	}
	h.paths = append(h.paths, n.newPath(path{})) // loopback
	n.hosts = append(n.hosts, h)
	return h
}

func (n *Network) find(name string) *Host {
	for _, h := range n.hosts {
		if h.name == name {
			return h
		}
	}
	return nil
}

func (n *Network) newPath(like path) *path {
	like.dice = Dice(n.dice.Next())
	return &like
}

// Change edits the conditions of packets that go from one host to another. A
// nil host stands for every host, those yet to be added included.
func (n *Network) Change(from, to *Host, edit func(*Conditions)) {
	if from == nil && to == nil {
		edit(&n.defaults)
	}
	n.eachPath(from, to, func(p *path) { edit(&p.Conditions) })
}

// Cut loses all that one host sends to another for a time. A nil host stands
// for every host.
func (n *Network) Cut(from, to *Host, length time.Duration) {
	n.eachPath(from, to, func(p *path) { p.cutUntil = max(p.cutUntil, n.now+length) })
}

// Heal ends every cut.
func (n *Network) Heal() {
	n.eachPath(nil, nil, func(p *path) { p.cutUntil = 0 })
}

func (n *Network) eachPath(from, to *Host, visit func(*path)) {
	for _, h := range n.hosts {
		if from == nil && (to == nil || to == h) {
			visit(&h.inward)
		}
		if from != nil && from != h {
			continue
		}
		if to == nil {
			visit(&h.outward)
		}
		for i, p := range h.paths {
			if i != h.index && (to == nil || to.index == i) {
				visit(p)
			}
		}
	}
}

func (n *Network) schedule(at time.Duration, kind eventKind, c *conn, p *packet) {
	n.agenda.push(event{at: at, kind: kind, conn: c, packet: p})
}

func (n *Network) newPacket(kind packetKind) *packet {
	p := n.spare.pop()
	if p == nil {
		p = new(packet)
	}
	p.kind, p.data, p.tries, p.arrived = kind, p.buffer[:0], 0, false
	return p
}

func (n *Network) free(p *packet) { n.spare.pushFront(p) }

func errNoAnswer(address string) error {
	return fmt.Errorf("no answer from %q within %v", address, handshakeTimeout)
}

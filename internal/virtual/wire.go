package virtual

import (
	"time"

	"github.com/lockstep/lockstep/transport"
)

const (
	handshakeTimeout = 5 * time.Second
	keepAlivePeriod  = 2 * time.Second
	idleTimeout      = 30 * time.Second

	// Linger is how long a closed connection tries to deliver its last bytes.
	Linger = 3 * time.Second

	// A loss is noticed after a round trip and ackDelay. The wait doubles from
	// the third loss of one packet, up to maxBackoff.
	ackDelay   = 25 * time.Millisecond
	maxBackoff = time.Second

	// A reordered datagram is held back for up to this long.
	maxReorderDelay = 100 * time.Millisecond
)

func (c *conn) open() {
	n := c.host.network
	c.opened, c.lastHeard = true, n.now
	n.schedule(n.now+keepAlivePeriod, keepAliveDue, c, nil)
}

func (c *conn) sendControl(kind packetKind) {
	c.urgent.push(c.host.network.newPacket(kind))
	c.pump()
}

// pump sends until nothing is left or a packet has to wait in a bottleneck.
// Having only one there at a time is what lets datagrams overtake the stream.
func (c *conn) pump() {
	for !c.busy && c.alive() {
		p := c.nextPacket()
		if p == nil {
			return
		}
		c.transmit(p)
	}
}

func (c *conn) nextPacket() *packet {
	switch {
	case c.urgent.head != nil || !c.opened:
		return c.urgent.pop()
	case c.datagrams.head != nil:
		return c.datagrams.pop()
	case c.resends.head != nil:
		return c.resends.pop()
	case c.unsent.head != nil && c.uncreditedBytes < windowBytes:
		return c.nextSegment()
	case c.unsent.head == nil && c.closing && !c.saidBye:
		c.saidBye = true
		return c.host.network.newPacket(goodbye)
	}
	return nil
}

func (c *conn) nextSegment() *packet {
	if c.unsentBytes == writeBufferBytes {
		c.notify()
	}
	s := c.unsent.pop()
	c.unsentBytes -= len(s.data)
	c.uncreditedBytes += len(s.data)
	if c.other.firstSegment == nil {
		c.other.firstSegment = s
	} else {
		c.other.lastSegment.follows = s
	}
	c.other.lastSegment = s
	return s
}

func (c *conn) transmit(p *packet) {
	n, path := c.host.network, c.path
	size := len(p.data) + overheadBytes
	leaves := c.other.host.down.pass(path.pass(c.host.up.pass(n.now, size), size), size)
	if leaves > n.now {
		c.busy = true
		n.schedule(leaves, wireFree, c, nil)
	}
	arrives, lost := leaves+path.delay(), path.loses(leaves)
	if p.kind == datagram && path.dice.hit(chance(path.Reorder)) {
		arrives += time.Duration(path.dice.Below(int64(maxReorderDelay)))
	}
	if n.watch != nil && len(p.data) > 0 {
		n.watch(Flight{c.host.name, c.other.host.name, n.now, arrives, len(p.data), p.kind == segment, lost})
	}
	switch {
	case !lost:
		n.schedule(arrives, packetArrives, c.other, p)
		if p.kind == datagram && path.dice.hit(chance(path.Duplicate)) {
			twin := n.newPacket(datagram)
			twin.data = append(twin.data, p.data...)
			n.schedule(leaves+path.delay(), packetArrives, c.other, twin)
		}
	case p.kind >= segment:
		c.resendLater(leaves, p)
	default:
		n.free(p)
	}
}

func (c *conn) resendLater(sent time.Duration, p *packet) {
	wait := (c.path.RTT+c.other.path.RTT)/2 + c.path.Jitter + ackDelay
	wait = max(wait, min(wait<<min(max(p.tries-1, 0), 6), maxBackoff))
	p.tries++
	c.host.network.schedule(sent+wait, packetMissed, c, p)
}

func (c *conn) handle(kind eventKind, p *packet) {
	n := c.host.network
	if kind == packetArrives && p.kind == hello {
		c.answer(p)
		return
	}
	if !c.alive() {
		if p != nil && p.kind != segment { // which its stream still refers to
			n.free(p)
		}
		return
	}
	switch kind {
	case packetArrives:
		c.receive(p)
	case packetMissed:
		if p.kind == segment {
			c.resends.push(p)
		} else {
			c.urgent.push(p)
		}
	case wireFree:
		c.busy = false
	case handshakeExpires:
		if !c.opened {
			c.end(errNoAnswer(c.info.Remote))
		}
	case keepAliveDue:
		c.keepAlive()
	case lingerEnds:
		if c.opened {
			c.transmit(n.newPacket(abort))
		}
		c.end(errClosed)
	}
	c.pump()
}

// answer welcomes a dialler if anyone listens on this end's host.
func (c *conn) answer(p *packet) {
	n := c.host.network
	if l := c.host.listener; l == nil || l.address != c.other.info.Remote {
		c.other.resendLater(n.now, p)
		return
	}
	n.free(p)
	c.life = c.host.life
	n.schedule(n.now+handshakeTimeout, handshakeExpires, c, nil)
	c.sendControl(welcome)
}

func (c *conn) keepAlive() {
	n := c.host.network
	if n.now-c.lastHeard >= idleTimeout {
		c.end(errIdle)
		return
	}
	n.schedule(n.now+keepAlivePeriod, keepAliveDue, c, nil)
	if c.urgent.head == nil {
		c.sendControl(ping)
	}
}

func (c *conn) receive(p *packet) {
	n := c.host.network
	c.lastHeard = n.now
	if !c.opened {
		c.open()
		if p.kind == welcome {
			c.sendControl(confirm)
		} else {
			c.host.admit(c)
		}
	}
	switch p.kind {
	case datagram:
		if c.inbox.length == maxUnreadDatagrams {
			n.free(c.inbox.pop())
		}
		c.inbox.push(p)
		c.notify()
		return
	case segment:
		p.arrived = true
		c.notify()
		return
	case credit:
		c.uncreditedBytes -= creditBytes
	case goodbye:
		c.heardBye = true
		c.endIfDrained()
	case abort:
		c.end(&transport.ClosedError{Reason: c.other.reason})
	}
	n.free(p)
}

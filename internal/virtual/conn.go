package virtual

import (
	"errors"
	"time"

	"github.com/lockstep/lockstep/transport"
)

const (
	maxUnsentDatagrams = 32
	maxUnreadDatagrams = 256
	writeBufferBytes   = 256 << 10

	// A sender may be windowBytes ahead of the reader, who returns credit in
	// lots of creditBytes.
	windowBytes = 1 << 20
	creditBytes = windowBytes / 8
)

var (
	errClosed  = errors.New("the connection is closed")
	errCrashed = errors.New("the host crashed")
	errIdle    = errors.New("nothing heard from the other side for " + idleTimeout.String())
)

// A conn is one end of a connection. This file is its face to the user, and
// wire.go its face to the network.
type conn struct {
	host  *Host
	life  int
	other *conn // nil if nobody has the dialled address
	path  *path
	info  transport.Info
	wake  func()

	opened    bool
	closing   bool // Close was called
	reason    string
	saidBye   bool
	heardBye  bool
	ended     error // why it no longer sends or receives
	lastHeard time.Duration
	busy      bool // a packet of ours waits in a bottleneck

	urgent, datagrams, resends, unsent queue
	unsentBytes                        int
	uncreditedBytes                    int // sent, and not known to be read

	inbox queue
	// A segment joins this list as it is first sent, and can be read once it
	// and all before it have arrived.
	firstSegment, lastSegment *packet
	readBytes                 int // since credit was last returned
}

func (c *conn) pairWith(remote *Host, target string) {
	c.path = c.host.paths[remote.index]
	c.other = &conn{
		host: remote, life: remote.life, other: c, path: remote.paths[c.host.index],
		info: transport.Info{Remote: c.host.name, Target: target},
	}
}

func (c *conn) alive() bool { return c.ended == nil && c.life == c.host.life }

func (c *conn) SendDatagram(p []byte) {
	if len(p) > transport.MaxDatagramBytes {
		c.host.Traffic.Oversized++
		return
	}
	if c.closing || !c.alive() || len(p) == 0 {
		return
	}
	c.host.Traffic.BytesSent += int64(len(p))
	c.host.Traffic.PacketsSent++
	if !c.opened {
		return
	}
	n := c.host.network
	if c.datagrams.length == maxUnsentDatagrams {
		n.free(c.datagrams.pop())
	}
	d := n.newPacket(datagram)
	d.data = append(d.data, p...)
	c.datagrams.push(d)
	c.pump()
}

func (c *conn) ReceiveDatagram(p []byte) int {
	d := c.inbox.pop()
	if d == nil {
		return 0
	}
	size := copy(p, d.data)
	c.host.Traffic.BytesReceived += int64(size)
	c.host.network.free(d)
	return size
}

func (c *conn) WriteStream(p []byte) int {
	if c.closing || !c.alive() {
		return 0
	}
	taken := min(len(p), writeBufferBytes-c.unsentBytes)
	for p = p[:taken]; len(p) > 0; {
		if c.unsent.head == nil || len(c.unsent.tail.data) == segmentBytes {
			c.unsent.push(c.host.network.newPacket(segment))
			c.host.Traffic.PacketsSent++
		}
		s := c.unsent.tail
		size := min(len(p), segmentBytes-len(s.data))
		s.data, p = append(s.data, p[:size]...), p[size:]
	}
	c.unsentBytes += taken
	c.host.Traffic.BytesSent += int64(taken)
	c.pump()
	return taken
}

func (c *conn) readable() bool { return c.firstSegment != nil && c.firstSegment.arrived }

func (c *conn) ReadStream(p []byte) int {
	total := 0
	for total < len(p) && c.readable() {
		s := c.firstSegment
		size := copy(p[total:], s.data)
		s.data = s.data[size:]
		total += size
		if len(s.data) == 0 {
			c.firstSegment, s.follows = s.follows, nil
			c.host.network.free(s)
		}
	}
	c.host.Traffic.BytesReceived += int64(total)
	for c.readBytes += total; c.readBytes >= creditBytes; c.readBytes -= creditBytes {
		c.sendControl(credit)
	}
	c.endIfDrained()
	return total
}

// endIfDrained ends the connection once all that came before a goodbye is read.
func (c *conn) endIfDrained() {
	if c.heardBye && c.firstSegment == nil {
		c.end(&transport.ClosedError{Reason: c.other.reason})
	}
}

func (c *conn) end(err error) {
	if c.ended == nil {
		c.ended = err
		c.notify()
	}
}

func (c *conn) Err() error {
	switch {
	case c.closing:
		return errClosed
	case c.life != c.host.life:
		return errCrashed
	case c.readable():
		return nil
	}
	return c.ended
}

func (c *conn) Notify(wake func()) { c.wake = wake }

func (c *conn) notify() {
	if c.wake != nil {
		c.wake()
	}
}

func (c *conn) Info() transport.Info { return c.info }

func (c *conn) Close(reason string) {
	if c.closing {
		return
	}
	c.closing, c.reason = true, reason
	n := c.host.network
	n.schedule(n.now+Linger, lingerEnds, c, nil)
	c.pump()
}

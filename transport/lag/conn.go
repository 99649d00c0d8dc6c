package lag

import (
	"errors"
	"time"

	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport"
)

// A conn puts a virtual connection, run on the real clock, in series with a
// real one:
//
//	user - near ~~ virtual network ~~ far - inner ~~ real network
//
// A timer moves data between far and inner. The link's mutex guards it all.
type conn struct {
	link             *Link
	inner, near, far transport.Conn
	network          *virtual.Network
	epoch            time.Time // when the virtual clock read zero
	timer            *time.Timer

	outward, inward pipe
	innerErr        error
	done            bool
}

// A pipe moves both lanes from one connection to another.
type pipe struct {
	from, to transport.Conn
	held     []byte // stream bytes that did not fit
	stream   [16 << 10]byte
	datagram [transport.MaxDatagramBytes]byte
}

// flow moves what it can. It returns the source's error once nothing is left.
func (p *pipe) flow() error {
	for size := p.from.ReceiveDatagram(p.datagram[:]); size > 0; size = p.from.ReceiveDatagram(p.datagram[:]) {
		p.to.SendDatagram(p.datagram[:size])
	}
	for {
		if len(p.held) == 0 {
			p.held = p.stream[:p.from.ReadStream(p.stream[:])]
			if len(p.held) == 0 {
				return p.from.Err()
			}
		}
		p.held = p.held[p.to.WriteStream(p.held):]
		if len(p.held) > 0 {
			return nil
		}
	}
}

func (l *Link) wrap(inner transport.Conn) transport.Conn {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	c := &conn{link: l, inner: inner, epoch: time.Now()}
	c.network = virtual.New(l.dice.Next(), l.conditions)
	c.near, c.far = virtual.Pair(c.network.Host("near"), c.network.Host("far"))
	c.network.Cut(nil, nil, time.Until(l.cutUntil))
	c.outward.from, c.outward.to = c.far, inner
	c.inward.from, c.inward.to = inner, c.far
	c.timer = time.AfterFunc(0, func() {
		c.lock()
		c.unlock()
	})
	inner.Notify(func() { c.timer.Reset(0) })
	l.conns[c] = struct{}{}
	return c
}

func (c *conn) advance() { c.network.AdvanceTo(time.Since(c.epoch)) }

func (c *conn) lock() {
	c.link.mutex.Lock()
	c.advance()
}

func (c *conn) unlock() {
	defer c.link.mutex.Unlock()
	if c.done {
		return
	}
	// Setting the timer before looking at inner keeps a wake that comes in
	// between from being overwritten. What is sent meanwhile may be due
	// sooner, and takes another round.
	for {
		next, _ := c.network.NextEvent()
		c.timer.Reset(next - time.Since(c.epoch))
		c.exchange()
		if sooner, _ := c.network.NextEvent(); c.done || sooner >= next {
			return
		}
	}
}

func (c *conn) exchange() {
	if c.innerErr == nil {
		c.innerErr = c.inward.flow()
		if c.innerErr != nil {
			c.far.Close("")
		}
	}
	var reason string
	if c.innerErr == nil {
		if closed, ok := errors.AsType[*transport.ClosedError](c.outward.flow()); ok {
			reason = closed.Reason
		}
	}
	_, pending := c.network.NextEvent()
	if pending && (c.innerErr != nil || len(c.outward.held) > 0 || c.far.Err() == nil) {
		return
	}
	c.inner.Close(reason)
	// The user's end runs on to its own end, through calls to lock.
	c.done = true
	c.timer.Stop()
	delete(c.link.conns, c)
}

func (c *conn) SendDatagram(p []byte) {
	c.lock()
	defer c.unlock()
	c.near.SendDatagram(p)
}

func (c *conn) ReceiveDatagram(p []byte) int {
	c.lock()
	defer c.unlock()
	return c.near.ReceiveDatagram(p)
}

func (c *conn) WriteStream(p []byte) int {
	c.lock()
	defer c.unlock()
	return c.near.WriteStream(p)
}

func (c *conn) ReadStream(p []byte) int {
	c.lock()
	defer c.unlock()
	return c.near.ReadStream(p)
}

func (c *conn) Err() error {
	c.lock()
	defer c.unlock()
	err := c.near.Err()
	if err != nil && c.innerErr != nil {
		return c.innerErr
	}
	return err
}

func (c *conn) Notify(wake func()) {
	c.lock()
	defer c.unlock()
	c.near.Notify(wake)
}

func (c *conn) Info() transport.Info {
	c.lock()
	defer c.unlock()
	return c.inner.Info()
}

// Close skips the wait for the last bytes, since the process may be about to
// exit. Those that the conditions would have lost are still lost.
func (c *conn) Close(reason string) {
	c.lock()
	defer c.unlock()
	c.near.Close(reason)
	c.epoch = c.epoch.Add(-virtual.Linger)
	c.advance()
}

package webrtc

import (
	"context"
	"sync"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

// Each datagram on the direct path starts with a byte that says whether its
// sender is hearing us there. Until it says so we send by both paths, which the
// contract allows. So a path that fails, even in one direction, costs a moment,
// where WebRTC itself would take many seconds to notice.
const (
	notHearing byte = iota
	hearing

	hearingTime     = 250 * time.Millisecond
	queuedDatagrams = 64
)

// A conn is a call through the relay, with a direct path for datagrams while
// there is one.
type conn struct {
	player string // whom the caller's ticket names
	transport.Conn

	node       *Node
	call, peer string
	signals    chan string
	life       context.Context
	end        context.CancelFunc

	mu               sync.Mutex
	wake             func()
	wakeSender       func() // nil while there is no direct path
	in, out          lanes.DatagramQueue
	heard, confirmed time.Time
}

func (c *conn) start(relayed transport.Conn, caller bool) {
	c.Conn = relayed
	c.in.Limit, c.out.Limit = 4*queuedDatagrams, queuedDatagrams
	c.node.mu.Lock()
	direct := c.node.direct
	c.node.mu.Unlock()
	if direct && !c.node.options.RelayOnly {
		go c.keepDirectPath(caller)
	}
}

func (c *conn) isDirect() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.confirmed) < hearingTime
}

func (c *conn) SendDatagram(p []byte) {
	c.mu.Lock()
	if c.wakeSender != nil && len(p) > 0 && len(p) <= transport.MaxDatagramBytes {
		c.out.Push(p)
		c.wakeSender()
	}
	c.mu.Unlock()
	if !c.isDirect() {
		c.Conn.SendDatagram(p)
	}
}

func (c *conn) ReceiveDatagram(p []byte) int {
	c.mu.Lock()
	n := copy(p, c.in.Take())
	c.mu.Unlock()
	if n > 0 {
		return n
	}
	return c.Conn.ReceiveDatagram(p)
}

func (c *conn) Notify(wake func()) {
	c.mu.Lock()
	c.wake = wake
	c.mu.Unlock()
	c.Conn.Notify(wake)
}

func (c *conn) Info() transport.Info {
	return transport.Info{Remote: addressPrefix + c.peer, Player: c.player}
}

func (c *conn) Close(reason string) {
	c.end()
	c.Conn.Close(reason)
}

// carry moves datagrams over an open channel until that or the call ends.
func (c *conn) carry(ctx context.Context, channel lanes.Messages) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		for {
			message, err := channel.Receive()
			if err != nil {
				return
			}
			c.receive(message)
		}
	}()
	work := make(chan struct{}, 1)
	c.setSender(relaywire.Waker(work))
	defer c.setSender(nil)
	var message []byte
	for {
		select {
		case <-work:
		case <-ctx.Done():
			return
		}
		for message = c.next(message); len(message) > 1; message = c.next(message) {
			_ = channel.Send(message) // A failure is a loss.
		}
	}
}

func (c *conn) setSender(wake func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wakeSender, c.confirmed = wake, time.Time{}
}

func (c *conn) next(buffer []byte) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	state := notHearing
	if time.Since(c.heard) < hearingTime {
		state = hearing
	}
	return append(append(buffer[:0], state), c.out.Take()...)
}

func (c *conn) receive(message []byte) {
	if len(message) < 2 || len(message) > 1+transport.MaxDatagramBytes {
		return
	}
	c.mu.Lock()
	c.heard, c.confirmed = time.Now(), time.Time{}
	if message[0] == hearing && c.wakeSender != nil {
		c.confirmed = c.heard
	}
	c.in.Push(message[1:])
	wake := c.wake
	c.mu.Unlock()
	if wake != nil {
		wake()
	}
}

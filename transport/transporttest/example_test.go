package transporttest_test

import (
	"errors"
	"fmt"
	"net"

	"github.com/lockstep/lockstep/transport"
)

// A Socket is a connection as a platform such as Steam offers it: whole
// messages, reliable or not, which arrive in one queue.
type Socket interface {
	// Send copies the message, and may be called before the socket is open.
	Send(message []byte, reliable bool)
	// Receive returns nil if nothing is waiting.
	Receive() []byte
	// Close still delivers the reliable messages that were sent before it.
	Close()
	// Err says why the socket has ended, once all its messages are received.
	Err() error
	// User names the other side.
	User() string
}

// The first byte of a message says what it is.
const (
	datagram = iota
	data
	credit  // the sender has read another creditBytes
	goodbye // the reason, since a platform's own is too short
)

// Datagrams share the platform's queue with the stream, so that queue must be
// emptied even when the game reads nothing. Credit bounds what this can cost.
const (
	creditBytes  = 32 << 10
	windowBytes  = 8 * creditBytes
	maxDatagrams = 256
)

// A Conn is a transport.Conn over a Socket.
type Conn struct {
	socket    Socket
	datagrams [][]byte
	stream    []byte
	err       error
	wake      func()

	mayWrite, uncredited int
}

func NewConn(socket Socket) *Conn {
	return &Conn{socket: socket, mayWrite: windowBytes, wake: func() {}}
}

// Pump takes in what has arrived. The game calls it before each Update.
func (c *Conn) Pump() {
	for c.err == nil {
		if message := c.socket.Receive(); len(message) > 0 {
			c.take(message[0], message[1:])
		} else {
			c.err = c.socket.Err()
			if c.err == nil {
				return
			}
		}
		c.wake()
	}
}

func (c *Conn) take(kind byte, body []byte) {
	switch {
	case kind == datagram && len(body) > 0 && len(body) <= transport.MaxDatagramBytes:
		c.datagrams = append(c.datagrams[max(0, len(c.datagrams)+1-maxDatagrams):], body)
	case kind == data && len(c.stream)+len(body) <= windowBytes:
		c.stream = append(c.stream, body...)
	case kind == credit && c.mayWrite+creditBytes <= windowBytes:
		c.mayWrite += creditBytes
	case kind == goodbye:
		c.end(&transport.ClosedError{Reason: string(body)})
	default:
		c.end(errors.New("the other side broke the protocol"))
	}
}

func (c *Conn) end(err error) {
	c.err = err
	c.socket.Close()
}

func (c *Conn) send(kind byte, body []byte) {
	if c.err == nil {
		c.socket.Send(append([]byte{kind}, body...), kind != datagram)
	}
}

func (c *Conn) SendDatagram(p []byte) { c.send(datagram, p) }

func (c *Conn) ReceiveDatagram(p []byte) (n int) {
	if len(c.datagrams) > 0 {
		n, c.datagrams = copy(p, c.datagrams[0]), c.datagrams[1:]
	}
	return n
}

func (c *Conn) WriteStream(p []byte) int {
	n := min(len(p), c.mayWrite)
	if n == 0 || c.err != nil {
		return 0
	}
	c.mayWrite -= n
	c.send(data, p[:n])
	return n
}

func (c *Conn) ReadStream(p []byte) int {
	n := copy(p, c.stream)
	c.stream = c.stream[n:]
	for c.uncredited += n; c.uncredited >= creditBytes; c.uncredited -= creditBytes {
		c.send(credit, nil)
	}
	return n
}

func (c *Conn) Err() error {
	if len(c.stream) > 0 {
		return nil
	}
	return c.err
}

func (c *Conn) Notify(wake func()) {
	if wake != nil {
		c.wake = wake
	}
}

func (c *Conn) Info() transport.Info { return transport.Info{Remote: c.socket.User()} }

func (c *Conn) Close(reason string) {
	c.stream = nil
	if c.err == nil {
		c.send(goodbye, []byte(reason))
		c.end(net.ErrClosed)
	}
}

// The two lanes over a platform's messages. The platform here is in memory, and
// is the Dialer and the Listener too.
func Example() {
	platform := new(Platform)
	dialled := platform.Dial("")
	dialled.WriteStream([]byte("hello"))
	dialled.Close("bye")

	accepted := platform.Accept()
	platform.Pump()
	text := make([]byte, 16)
	fmt.Println(string(text[:accepted.ReadStream(text)]))
	fmt.Println(accepted.Err())
	// Output:
	// hello
	// closed by the other side: bye
}

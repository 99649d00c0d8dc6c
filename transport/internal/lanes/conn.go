package lanes

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/lockstep/lockstep/transport"
)

const (
	// The write buffer is small so that a control message never waits behind
	// much bulk data.
	writeBufferBytes = 64 << 10

	sendQueueDatagrams    = 64
	receiveQueueDatagrams = 256

	// After Close, queued data has flushTime to leave, and the reason has
	// until lingerTime.
	flushTime  = 3 * time.Second
	lingerTime = 5 * time.Second
)

var errClosed = errors.New("the connection is closed")

// A Link is an open, blocking connection.
type Link struct {
	Stream io.ReadWriter

	// Datagrams is nil if the link has only a stream.
	Datagrams Datagrams

	// Flush, if not nil, is called after each run of datagrams. It may block.
	Flush func()

	Remote string

	// Opened, if not nil, is called once the dialler has said what it wants
	// and shown that it is invited.
	Opened func()

	// Abort ends the link and fails the calls that are blocked on it. It is
	// called once.
	Abort func()
}

// Datagrams is the unreliable lane of a Link.
type Datagrams interface {
	// SendDatagram may block, and does not keep p.
	SendDatagram(p []byte) error

	// ReceiveDatagram's result is valid until the next call.
	ReceiveDatagram(ctx context.Context) ([]byte, error)
}

// A Conn implements transport.Conn. Its methods are safe for concurrent use.
type Conn struct {
	// life ends when the link is no longer needed.
	life context.Context
	end  context.CancelFunc

	// released is closed once the link has been aborted, or has failed to open.
	released chan struct{}

	streamWork, datagramWork chan struct{}

	mu                        sync.Mutex
	info                      transport.Info
	wake                      func()
	err                       error
	datagramSignal            chan struct{} // nil until the link is open
	datagramsIn, datagramsOut DatagramQueue
	streamIn, streamOut       byteQueue
	sendCredit                int
	receiveCredit             int
	readUncredited            int
	closing                   bool
	reason                    string
}

func newConn(info transport.Info) *Conn {
	c := &Conn{
		released:      make(chan struct{}),
		streamWork:    make(chan struct{}, 1),
		datagramWork:  make(chan struct{}, 1),
		info:          info,
		datagramsIn:   DatagramQueue{Limit: receiveQueueDatagrams},
		datagramsOut:  DatagramQueue{Limit: sendQueueDatagrams},
		sendCredit:    WindowBytes,
		receiveCredit: WindowBytes,
	}
	c.life, c.end = context.WithCancel(context.Background())
	return c
}

func signal(work chan struct{}) {
	select {
	case work <- struct{}{}:
	default:
	}
}

// SendDatagram implements transport.Conn.
func (c *Conn) SendDatagram(p []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err == nil && len(p) > 0 && len(p) <= transport.MaxDatagramBytes {
		c.datagramsOut.Push(p)
		signal(c.datagramSignal)
	}
}

// ReceiveDatagram implements transport.Conn.
func (c *Conn) ReceiveDatagram(p []byte) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return copy(p, c.datagramsIn.Take())
}

// WriteStream implements transport.Conn.
func (c *Conn) WriteStream(p []byte) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(p), writeBufferBytes-c.streamOut.len())
	if c.err != nil || n == 0 {
		return 0
	}
	c.streamOut.push(p[:n])
	signal(c.streamWork)
	return n
}

// ReadStream implements transport.Conn.
func (c *Conn) ReadStream(p []byte) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := copy(p, c.streamIn.take(len(p)))
	c.readUncredited += n
	if c.readUncredited >= creditBytes {
		signal(c.streamWork)
	}
	return n
}

// Err implements transport.Conn.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.streamIn.len() > 0 {
		return nil
	}
	return c.err
}

// Notify implements transport.Conn.
func (c *Conn) Notify(wake func()) {
	c.mu.Lock()
	c.wake = wake
	c.unlockAndWake()
}

func (c *Conn) unlockAndWake() {
	wake := c.wake
	c.mu.Unlock()
	if wake != nil {
		wake()
	}
}

// Info implements transport.Conn.
func (c *Conn) Info() transport.Info {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.info
}

// Close implements transport.Conn.
func (c *Conn) Close(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.streamIn = byteQueue{}
	if c.err != nil {
		return
	}
	c.err, c.closing = errClosed, true
	c.reason = strings.ToValidUTF8(reason[:min(len(reason), transport.MaxReasonBytes)], "")
	if c.datagramSignal == nil && c.streamOut.len() == 0 && reason == "" {
		c.end()
		return
	}
	signal(c.streamWork)
	flush := time.AfterFunc(flushTime, c.dropUnsent)
	linger := time.AfterFunc(lingerTime, c.end)
	context.AfterFunc(c.life, func() {
		flush.Stop()
		linger.Stop()
	})
}

func (c *Conn) dropUnsent() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.streamOut = byteQueue{}
	signal(c.streamWork)
}

// fail ends the connection. The first error is the one that is kept.
func (c *Conn) fail(err error) {
	c.mu.Lock()
	if c.err == nil {
		c.err = err
	}
	c.unlockAndWake()
	c.end()
}

func (c *Conn) ended() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err != nil
}

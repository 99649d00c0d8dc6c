package relaywire

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/transport"
)

const (
	maxEarlyBytes = 32 << 10

	// lastBytesTime is how long a connection that was closed while opening may
	// still take to open.
	lastBytesTime = 3 * time.Second
)

var errClosed = errors.New("the connection is closed")

// A Deferred is a transport.Conn that stands in for one still being opened.
type Deferred struct {
	cancel context.CancelFunc
	wake   atomic.Pointer[func()]

	mu     sync.Mutex
	conn   transport.Conn
	early  []byte
	err    error
	reason string
}

// Defer calls open on a goroutine of its own.
func Defer(ctx context.Context, open func(context.Context) (transport.Conn, error)) *Deferred {
	ctx, cancel := context.WithCancel(ctx)
	d := &Deferred{cancel: cancel}
	go func() {
		defer cancel()
		d.attach(open(ctx))
		d.notify()
	}()
	return d
}

func (d *Deferred) attach(conn transport.Conn, err error) {
	if err == nil {
		conn.Notify(d.notify)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil {
		d.err = err
		return
	}
	d.conn = conn
	d.flush()
	if d.err != nil {
		conn.Close(d.reason)
	}
}

func (d *Deferred) notify() {
	if wake := d.wake.Load(); wake != nil && *wake != nil {
		(*wake)()
	}
}

// flush passes on what was written early, and reports whether that is done.
func (d *Deferred) flush() bool {
	if d.conn != nil && d.early != nil {
		d.early = d.early[d.conn.WriteStream(d.early):]
		if len(d.early) == 0 {
			d.early = nil
		}
	}
	return d.conn != nil && d.early == nil
}

// SendDatagram implements transport.Conn.
func (d *Deferred) SendDatagram(p []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.conn != nil {
		d.conn.SendDatagram(p)
	}
}

// ReceiveDatagram implements transport.Conn.
func (d *Deferred) ReceiveDatagram(p []byte) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.conn == nil {
		return 0
	}
	return d.conn.ReceiveDatagram(p)
}

// WriteStream implements transport.Conn.
func (d *Deferred) WriteStream(p []byte) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err != nil {
		return 0
	}
	if d.flush() {
		return d.conn.WriteStream(p)
	}
	n := min(len(p), maxEarlyBytes-len(d.early))
	d.early = append(d.early, p[:n]...)
	return n
}

// ReadStream implements transport.Conn.
func (d *Deferred) ReadStream(p []byte) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.flush()
	if d.conn == nil {
		return 0
	}
	return d.conn.ReadStream(p)
}

// Err implements transport.Conn.
func (d *Deferred) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.conn == nil {
		return d.err
	}
	return d.conn.Err()
}

// Notify implements transport.Conn.
func (d *Deferred) Notify(wake func()) {
	d.wake.Store(&wake)
	d.notify()
}

// Info implements transport.Conn.
func (d *Deferred) Info() transport.Info {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.conn == nil {
		return transport.Info{}
	}
	return d.conn.Info()
}

// Close implements transport.Conn.
func (d *Deferred) Close(reason string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err != nil {
		return
	}
	d.err, d.reason = errClosed, reason
	d.flush()
	switch {
	case d.conn != nil:
		d.conn.Close(reason)
	case len(d.early) > 0:
		time.AfterFunc(lastBytesTime, d.cancel)
	default:
		d.cancel()
	}
}

// GiveUpIfClosed stops opening a connection whose last bytes no longer matter.
func (d *Deferred) GiveUpIfClosed() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err != nil {
		d.cancel()
	}
}

package lag

import (
	"bytes"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/transport"
)

// An echo is a connection, and its own dialer, whose other side sends back all
// that it gets.
type echo struct {
	mutex     sync.Mutex
	datagrams [][]byte
	stream    bytes.Buffer
	err       error
	reason    string
	wake      func()
}

func (e *echo) locked(do func()) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	do()
}

func (e *echo) Dial(string) transport.Conn { return e }
func (e *echo) Notify(wake func())         { e.wake = wake }
func (e *echo) Info() transport.Info       { return transport.Info{} }
func (e *echo) Close(reason string)        { e.locked(func() { e.reason = reason }) }

func (e *echo) Err() (err error) {
	e.locked(func() { err = e.err })
	return err
}

func (e *echo) SendDatagram(p []byte) {
	e.locked(func() { e.datagrams = append(e.datagrams, bytes.Clone(p)) })
	e.wake()
}

func (e *echo) ReceiveDatagram(p []byte) (size int) {
	e.locked(func() {
		if len(e.datagrams) > 0 {
			size, e.datagrams = copy(p, e.datagrams[0]), e.datagrams[1:]
		}
	})
	return size
}

func (e *echo) WriteStream(p []byte) (size int) {
	e.locked(func() { size, _ = e.stream.Write(p[:min(len(p), 5000-e.stream.Len())]) })
	if size > 0 {
		e.wake()
	}
	return size
}

func (e *echo) ReadStream(p []byte) (size int) {
	e.locked(func() { size, _ = e.stream.Read(p) })
	return size
}

// roundTrip returns how long a datagram takes to wake its sender, or 0 if it is
// lost.
func roundTrip(c transport.Conn) time.Duration {
	woken := make(chan struct{}, 16)
	c.Notify(func() { woken <- struct{}{} })
	defer c.Notify(nil)
	start := time.Now()
	c.SendDatagram([]byte("ping"))
	select {
	case <-woken:
		c.ReceiveDatagram(make([]byte, transport.MaxDatagramBytes))
		return time.Since(start)
	case <-time.After(time.Second):
		return 0
	}
}

func TestConditionsChangeWhileAConnectionRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := New(1, Conditions{RTT: 100 * time.Millisecond})
		c := link.Dialer(new(echo)).Dial("")
		defer c.Close("")
		expect := func(want time.Duration) {
			t.Helper()
			if got := roundTrip(c); got != want {
				t.Errorf("the round trip is %v, want %v", got, want)
			}
		}
		expect(100 * time.Millisecond)
		link.Set(Conditions{RTT: 300 * time.Millisecond})
		expect(300 * time.Millisecond)
		link.Cut(time.Minute)
		expect(0)
		link.Cut(0)
		expect(300 * time.Millisecond)
	})
}

func TestTheStreamStaysWholeUnderLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(1, Conditions{RTT: 50 * time.Millisecond, Loss: 0.2}).Dialer(new(echo)).Dial("")
		defer c.Close("")
		want := bytes.Repeat([]byte("0123456789a"), 200_000)
		got := make([]byte, len(want))
		written, read := 0, 0
		for range 3000 {
			written += c.WriteStream(want[written:])
			time.Sleep(10 * time.Millisecond)
			read += c.ReadStream(got[read:])
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%d of %d bytes came back, or they were altered", read, len(want))
		}
	})
}

func TestCloseHandsOverTheLastBytesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inner := new(echo)
		link := New(1, Conditions{RTT: time.Second})
		c := link.Dialer(inner).Dial("")
		c.WriteStream([]byte("last"))
		c.Close("bye")
		if inner.stream.String() != "last" || inner.reason != "bye" || len(link.conns) != 0 {
			t.Errorf("the transport got %q and %q; %d connections remain", inner.stream.String(), inner.reason, len(link.conns))
		}
	})
}

func TestTheTransportsOwnErrorComesThrough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		refusal := &transport.RefusedError{Cause: errors.New("wrong pin")}
		link := New(1, Conditions{RTT: 100 * time.Millisecond})
		c := link.Dialer(&echo{err: refusal}).Dial("")
		time.Sleep(time.Minute)
		if !errors.Is(c.Err(), refusal) || len(link.conns) != 0 {
			t.Errorf("got %v; %d connections remain", c.Err(), len(link.conns))
		}
	})
}

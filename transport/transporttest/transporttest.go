// Package transporttest checks that a transport keeps the contract of package
// transport. Run it on your own, such as one over a platform's sockets.
// The example is a whole transport for a platform that has only messages.
package transporttest

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/transport"
)

// patience is how long a check waits for something that must happen.
const patience = 20 * time.Second

// A Pair is a fresh listener and a dialer whose empty address leads to it.
type Pair struct {
	Listener transport.Listener
	Dialer   transport.Dialer

	// Pump, if not nil, is called while a check waits. A transport that has no
	// goroutines of its own does its work there.
	Pump func()
}

// Run checks a transport, one subtest for each part of the contract. Each
// calls open for a new Pair, and closes the listener afterwards.
func Run(t *testing.T, open func(t *testing.T) Pair) {
	for _, check := range checks {
		t.Run(check.name, func(t *testing.T) {
			pair := open(t)
			t.Cleanup(func() { pair.Listener.Close() })
			check.run(&fixture{TB: t, Pair: pair})
		})
	}
}

type fixture struct {
	testing.TB
	Pair
}

// await polls until done, and fails the check if that takes too long.
func (f *fixture) await(what string, done func() bool) {
	f.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("gave up waiting for %s", what)
		}
		if f.Pump != nil {
			f.Pump()
		}
	}
}

func (f *fixture) dial(address string) transport.Conn {
	conn := f.Dialer.Dial(address)
	f.Cleanup(func() { conn.Close("") })
	return conn
}

func (f *fixture) accept() (conn transport.Conn) {
	f.Helper()
	f.await("Accept to return a connection", func() bool {
		conn = f.Listener.Accept()
		return conn != nil
	})
	f.Cleanup(func() { conn.Close("") })
	return conn
}

// connect returns the two ends of a connection that is known to be open.
func (f *fixture) connect() (dialled, accepted transport.Conn) {
	f.Helper()
	dialled = f.dial("")
	f.write(dialled, "?")
	accepted = f.accept()
	f.expect(accepted, "?")
	f.write(accepted, "!")
	f.expect(dialled, "!")
	return dialled, accepted
}

// bothWays runs a check from the dialled end and then from the accepted one.
func (f *fixture) bothWays(check func(from, to transport.Conn)) {
	check(f.connect())
	dialled, accepted := f.connect()
	check(accepted, dialled)
}

func (f *fixture) write(conn transport.Conn, text string) {
	f.Helper()
	if n := conn.WriteStream([]byte(text)); n != len(text) {
		f.Fatalf("WriteStream took %d of %d bytes into an empty buffer (Err: %v)", n, len(text), conn.Err())
	}
}

func (f *fixture) expect(conn transport.Conn, want string) {
	f.Helper()
	got, n := make([]byte, len(want)), 0
	f.await("stream bytes", func() bool {
		if err := conn.Err(); err != nil {
			f.Fatalf("Err is %q after %d of %d stream bytes", err, n, len(want))
		}
		n += conn.ReadStream(got[n:])
		return n == len(want)
	})
	if string(got) != want {
		f.Fatalf("the stream gave %.40q, want %.40q", got, want)
	}
}

func (f *fixture) awaitError(conn transport.Conn) error {
	f.Helper()
	f.await("Err to report the end", func() bool { return conn.Err() != nil })
	return conn.Err()
}

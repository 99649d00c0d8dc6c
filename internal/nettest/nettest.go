// Package nettest has what tests over real sockets need to wait for things.
package nettest

import (
	"errors"
	"testing"
	"time"

	"github.com/lockstep/lockstep/transport"
)

// patience is generous because it only matters when a test is about to fail.
const patience = 30 * time.Second

// Must returns value, and panics if the set-up that made it failed.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Await polls until done.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Accept waits for a connection, which is closed when the test ends.
func Accept(t testing.TB, listener transport.Listener) (conn transport.Conn) {
	t.Helper()
	Await(t, "a connection", func() bool {
		conn = listener.Accept()
		return conn != nil
	})
	t.Cleanup(func() { conn.Close("") })
	return conn
}

// Expect waits for the next stream bytes, which must be want.
func Expect(t testing.TB, conn transport.Conn, want string) {
	t.Helper()
	got, n := make([]byte, len(want)), 0
	Await(t, "stream bytes", func() bool {
		n += conn.ReadStream(got[n:])
		return n == len(want) || conn.Err() != nil
	})
	if string(got) != want {
		t.Fatalf("the stream gave %q, want %q (Err: %v)", got[:n], want, conn.Err())
	}
}

// End discards the stream until the connection ends, and returns its error.
func End(t testing.TB, conn transport.Conn) error {
	t.Helper()
	discard := make([]byte, 64<<10)
	Await(t, "the connection to end", func() bool {
		conn.ReadStream(discard)
		return conn.Err() != nil
	})
	return conn.Err()
}

// Refusal waits for the connection to be refused, and returns why it was.
func Refusal(t testing.TB, conn transport.Conn) string {
	t.Helper()
	refused, ok := errors.AsType[*transport.RefusedError](End(t, conn))
	if !ok {
		t.Fatalf("the connection ended with %q, want a refusal", conn.Err())
	}
	return refused.Error()
}

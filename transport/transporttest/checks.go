package transporttest

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/lockstep/lockstep/transport"
)

var checks = []struct {
	name string
	run  func(*fixture)
}{
	{"StreamIsExactInBothDirectionsAtOnce", streamIsExact},
	{"StreamCanBeReadAByteAtATime", streamInSmallReads},
	{"DatagramsKeepTheirBytesAndBounds", datagramsAreUnaltered},
	{"NothingBlocksWhenTheOtherSideNeverReads", nothingBlocks},
	{"CloseDeliversQueuedBytesThenTheReason", closeDelivers},
	{"LongestReasonArrivesWhole", longReason},
	{"CloseStraightAfterDialStillDelivers", closeBeforeOpen},
	{"ClosedConnectionIsInert", closedIsInert},
	{"NotifyReportsEachKindOfNews", notifyWakes},
	{"AddressLeadsToTheListener", addressIsDialable},
	{"MalformedAddressFails", malformedAddressFails},
	{"ConnectionsAreSeparate", connectionsAreSeparate},
	{"ListenerCloseLetsLastBytesOut", listenerCloseFlushes},
}

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func streamIsExact(f *fixture) {
	const size = 1 << 20
	dialled, accepted := f.connect()
	ends := [2]transport.Conn{dialled, accepted}
	data := [2][]byte{noise(0, size), noise(1, size)}
	var sent, received [2]int
	scratch := make([]byte, 50_001)
	f.await("a megabyte each way", func() bool {
		for i, conn := range ends {
			piece := scratch[:copy(scratch, data[i][sent[i]:])]
			sent[i] += conn.WriteStream(piece)
			clear(piece) // The transport may not keep the slice.
			n := conn.ReadStream(scratch)
			if !bytes.HasPrefix(data[1-i][received[i]:], scratch[:n]) {
				f.Fatalf("the stream differs from what was written, after byte %d", received[i])
			}
			received[i] += n
		}
		return received == [2]int{size, size}
	})
}

func streamInSmallReads(f *fixture) {
	f.bothWays(func(from, to transport.Conn) {
		f.write(from, "abc")
		for _, letter := range "abc" {
			f.expect(to, string(letter))
		}
	})
}

// exchange repeats a datagram until it arrives, and shows each other one that
// arrives meanwhile to stray.
func (f *fixture) exchange(from, to transport.Conn, want []byte, stray func([]byte)) {
	f.Helper()
	scratch := make([]byte, transport.MaxDatagramBytes)
	f.await("a datagram of "+strconv.Itoa(len(want))+" bytes", func() bool {
		from.SendDatagram(scratch[:copy(scratch, want)])
		clear(scratch) // The transport may not keep the slice.
		for n := to.ReceiveDatagram(scratch); n > 0; n = to.ReceiveDatagram(scratch) {
			if bytes.Equal(scratch[:n], want) {
				return true
			}
			stray(scratch[:n])
		}
		return false
	})
}

func datagramsAreUnaltered(f *fixture) {
	f.bothWays(func(from, to transport.Conn) {
		sent := map[string]bool{}
		for _, size := range []int{1, 2, 100, transport.MaxDatagramBytes} {
			datagram := noise(byte(size), size)
			sent[string(datagram)] = true
			f.exchange(from, to, datagram, func(got []byte) {
				if !sent[string(got)] {
					f.Fatalf("received a datagram of %d bytes that was never sent", len(got))
				}
			})
		}
	})
}

func nothingBlocks(f *fixture) {
	const streamBound, flood = 16 << 20, 20_000
	from, to := f.connect()
	chunk, taken, refusals := noise(0, 64<<10), 0, 0
	f.await("the stream to fill", func() bool {
		n := from.WriteStream(chunk)
		taken += n
		if taken > streamBound {
			f.Fatalf("WriteStream took %d bytes that nobody reads; its buffer must be bounded", taken)
		}
		refusals++
		if n > 0 {
			refusals = 0
		}
		return refusals == 50
	})
	for range flood {
		from.SendDatagram(chunk[:200])
	}
	stale := 0
	// The stream is still full, and must not hold this back.
	f.exchange(from, to, []byte("fresh"), func([]byte) { stale++ })
	if stale >= flood {
		f.Fatalf("all %d unread datagrams were kept; the queue must be bounded", flood)
	}
}

func (f *fixture) expectClosed(conn transport.Conn, reason string) {
	f.Helper()
	err := f.awaitError(conn)
	if closed, ok := errors.AsType[*transport.ClosedError](err); !ok || closed.Reason != reason {
		f.Fatalf("Err is %q, want a *transport.ClosedError with the reason %q", err, reason)
	}
}

func closeDelivers(f *fixture) {
	f.bothWays(func(from, to transport.Conn) {
		data := noise(0, 32<<10)
		data = data[:from.WriteStream(data)]
		from.Close("game over")
		polls := 0
		f.await("the close to arrive", func() bool { polls++; return polls > 30 })
		f.expect(to, string(data))
		f.expectClosed(to, "game over")
	})
}

func longReason(f *fixture) {
	f.bothWays(func(from, to transport.Conn) {
		reason := strings.Repeat("é", transport.MaxReasonBytes/2)
		from.Close(reason)
		f.expectClosed(to, reason)
	})
}

func closeBeforeOpen(f *fixture) {
	dialled := f.dial("")
	f.write(dialled, "hello")
	dialled.Close("")
	accepted := f.accept()
	f.expect(accepted, "hello")
	f.expectClosed(accepted, "")
}

func closedIsInert(f *fixture) {
	dialled, accepted := f.connect()
	dialled.Close("first")
	dialled.Close("second")
	dialled.SendDatagram([]byte("late"))
	dialled.WriteStream([]byte("late"))
	if dialled.Err() == nil {
		f.Fatal("Err is nil after Close")
	}
	f.expectClosed(accepted, "first")
}

func notifyWakes(f *fixture) {
	var woken atomic.Bool
	wake := func() { woken.Store(true) }
	// news waits for poll to succeed, polling only after a wake-up.
	news := func(what string, cause func(), poll func() bool) {
		f.Helper()
		woken.Store(false)
		cause()
		f.await("a wake-up for "+what, func() bool { return woken.Swap(false) && poll() })
	}
	var dialled, accepted transport.Conn
	f.Listener.Notify(wake)
	news("a connection", func() { dialled = f.dial(""); f.write(dialled, "?") }, func() bool {
		accepted = f.Listener.Accept()
		return accepted != nil
	})
	defer accepted.Close("")
	f.expect(accepted, "?")

	scratch := make([]byte, 64<<10)
	accepted.Notify(wake)
	news("stream bytes", func() { f.write(dialled, "x") }, func() bool { return accepted.ReadStream(scratch) > 0 })
	woken.Store(false)
	f.await("a wake-up for a datagram", func() bool {
		dialled.SendDatagram([]byte("x"))
		return woken.Swap(false) && accepted.ReceiveDatagram(scratch) > 0
	})
	f.await("the stream to fill", func() bool {
		woken.Store(false)
		first := accepted.WriteStream(scratch)
		return first == 0 || accepted.WriteStream(scratch) == 0
	})
	f.await("a wake-up for room to write", func() bool {
		dialled.ReadStream(scratch)
		return woken.Swap(false) && accepted.WriteStream(scratch[:1]) > 0
	})
	news("the end", func() { dialled.Close("") }, func() bool { return accepted.Err() != nil })
}

func addressIsDialable(f *fixture) {
	address := f.Listener.Address()
	if address == "" || len(address) > 512 {
		f.Fatalf("Address has %d bytes, want 1 to 512", len(address))
	}
	f.write(f.dial(address), "hello")
	accepted := f.accept()
	f.expect(accepted, "hello")
	if accepted.Info().Remote == "" {
		f.Fatal("Info().Remote is empty")
	}
}

func malformedAddressFails(f *fixture) {
	_ = f.awaitError(f.dial("\x00 not an address"))
}

func connectionsAreSeparate(f *fixture) {
	var dialled, accepted [4]transport.Conn
	for i := range dialled {
		dialled[i], accepted[i] = f.connect()
	}
	dialled[0].Close("")
	f.expectClosed(accepted[0], "")
	for i := 1; i < len(dialled); i++ {
		f.write(accepted[i], strconv.Itoa(i))
	}
	for i := 1; i < len(dialled); i++ {
		f.expect(dialled[i], strconv.Itoa(i))
	}
}

func listenerCloseFlushes(f *fixture) {
	dialled, accepted := f.connect()
	f.write(accepted, "result")
	accepted.Close("done")
	if err := f.Listener.Close(); err != nil {
		f.Fatalf("closing the listener: %v", err)
	}
	f.expect(dialled, "result")
	f.expectClosed(dialled, "done")
}

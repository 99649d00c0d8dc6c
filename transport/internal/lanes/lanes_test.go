package lanes

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

func pipe() (near, far *Link) {
	a, b := net.Pipe()
	return &Link{Stream: a, Remote: "far", Abort: func() { a.Close() }}, &Link{Stream: b, Remote: "near", Abort: func() { b.Close() }}
}

func connected(t *testing.T) (dialled, accepted transport.Conn) {
	near, far := pipe()
	listener := &Listener{OpenTimeout: time.Minute}
	go listener.Serve(far)
	dialer := &Dialer{Invite: "lockstep://far:1", Connect: func(context.Context, invite.Invite) (*Link, error) { return near, nil }}
	return dialer.Dial(""), nettest.Accept(t, listener)
}

func TestReasonReachesASideThatStoppedReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dialled, accepted := connected(t)
		taken := 0
		for n := 1; n > 0; taken += n {
			n = accepted.WriteStream(make([]byte, 10_000))
			synctest.Wait()
		}
		if taken != WindowBytes+writeBufferBytes {
			t.Errorf("%d bytes are buffered", taken)
		}
		accepted.Close("refused: too slow")
		time.Sleep(lingerTime)
		if got := nettest.Refusal(t, dialled); got != "too slow" {
			t.Errorf("got %q", got)
		}
	})
}

func TestSilentLinkIsDroppedUnaccepted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, far := pipe()
		listener, began := &Listener{OpenTimeout: 5 * time.Second}, time.Now()
		listener.Serve(far)
		if time.Since(began) != 5*time.Second || listener.Accept() != nil {
			t.Errorf("dropped after %v", time.Since(began))
		}
	})
}

func TestFramesOutsideTheProtocolEndTheConnection(t *testing.T) {
	full := appendFrame(nil, dataFrame, make([]byte, maxPayloadBytes))
	for name, frames := range map[string][]byte{
		"unknown kind":       {9, 0, 0},
		"oversized frame":    {byte(dataFrame), 1, 0x10},
		"empty data":         appendFrame(nil, dataFrame, nil),
		"second open":        appendFrame(nil, openFrame, nil),
		"unearned credit":    appendFrame(nil, creditFrame, nil),
		"oversized datagram": appendFrame(nil, datagramFrame, make([]byte, transport.MaxDatagramBytes+1)),
		"data past credit":   bytes.Repeat(full, WindowBytes/maxPayloadBytes+1),
	} {
		if c := receive(frames); !errors.Is(nettest.End(t, c), errProtocol) {
			t.Errorf("%s: got %v", name, c.Err())
		}
	}
}

func receive(frames []byte) *Conn {
	c := newConn(transport.Info{})
	c.run(&Link{Stream: struct {
		io.Reader
		io.Writer
	}{bytes.NewReader(frames), io.Discard}})
	return c
}

func FuzzFrames(f *testing.F) {
	f.Add(appendFrame(appendFrame(appendFrame(nil, dataFrame, []byte("a")), datagramFrame, []byte("b")), closeFrame, []byte("c")))
	f.Fuzz(func(t *testing.T, frames []byte) {
		c := receive(frames)
		if n := c.ReadStream(make([]byte, len(frames)+1)); n > min(len(frames), WindowBytes) || c.Err() == nil {
			t.Fatalf("%d bytes gave %d bytes and the error %v", len(frames), n, c.Err())
		}
	})
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	c, p := newConn(transport.Info{}), make([]byte, 100)
	var batch []byte
	tick := func() {
		c.SendDatagram(p)
		c.WriteStream(p[:1])
		batch, _ = c.nextFrames(batch[:0], true)
		if c.handleFrame(datagramFrame, p) != nil || c.ReceiveDatagram(p) != len(p) {
			t.Fatal("the datagram was lost")
		}
	}
	if got := testing.AllocsPerRun(1000, tick); got != 0 {
		t.Errorf("%v allocations a tick", got)
	}
}

func TestRaceAbortsTheLinkThatOpensLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var aborted []string
		after := func(delay time.Duration, name string) Connect {
			return func(context.Context, invite.Invite) (*Link, error) {
				time.Sleep(delay)
				return &Link{Remote: name, Abort: func() { aborted = append(aborted, name) }}, nil
			}
		}
		link := nettest.Must(Race(time.Second, after(3*time.Second, "slow"), after(time.Second, "quick"))(t.Context(), invite.Invite{}))
		time.Sleep(time.Minute)
		synctest.Wait()
		if link.Remote != "quick" || len(aborted) != 1 || aborted[0] != "slow" {
			t.Errorf("kept %s, aborted %v", link.Remote, aborted)
		}
	})
}

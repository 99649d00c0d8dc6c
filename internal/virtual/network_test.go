package virtual

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/transport"
)

const ms = time.Millisecond

type rig struct {
	*Network
	a, b transport.Conn
}

func newRig(seed uint64, c Conditions) rig {
	n := New(seed, c)
	a, b := Pair(n.Host("a"), n.Host("b"))
	return rig{n, a, b}
}

func (n *Network) wait(d time.Duration) { n.AdvanceTo(n.now + d) }

// count sends numbered datagrams, one every 10 ms, and returns those that arrive.
func (r rig) count(total int) (got []int) {
	var buffer [transport.MaxDatagramBytes]byte
	for i := range total + 100 {
		if i < total {
			r.a.SendDatagram(binary.BigEndian.AppendUint32(nil, uint32(i)))
		}
		r.wait(10 * ms)
		for r.b.ReceiveDatagram(buffer[:]) > 0 {
			got = append(got, int(binary.BigEndian.Uint32(buffer[:])))
		}
	}
	return got
}

// transfer streams random bytes, calling each every millisecond, and returns
// how long they took.
func (r rig) transfer(t *testing.T, size int, each func()) time.Duration {
	t.Helper()
	dice, start := Dice(7), r.now
	want, got := make([]byte, size), make([]byte, size)
	for i := range want {
		want[i] = byte(dice.Next())
	}
	for written, read := 0, 0; read < size; {
		if r.now-start > time.Minute {
			t.Fatalf("%d of %d bytes arrived", read, size)
		}
		written += r.a.WriteStream(want[written:])
		each()
		r.wait(ms)
		read += r.b.ReadStream(got[read:])
	}
	if !bytes.Equal(got, want) {
		t.Fatal("the stream was altered")
	}
	return r.now - start
}

func between[T int | time.Duration](t *testing.T, what string, got, low, high T) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s is %v, want %v to %v", what, got, low, high)
	}
}

func TestDelayIsHalfTheRoundTripWithinHalfTheJitter(t *testing.T) {
	r := newRig(1, Conditions{RTT: 100 * ms, Jitter: 20 * ms})
	var delays []time.Duration
	r.Watch(func(f Flight) { delays = append(delays, f.Arrives-f.Sent) })
	r.count(1000)
	between(t, "the least delay", slices.Min(delays), 40*ms, 41*ms)
	between(t, "the greatest delay", slices.Max(delays), 59*ms, 60*ms)
}

func TestBurstsKeepTheShareOfLoss(t *testing.T) {
	for _, burst := range []int{1, 8} {
		got := newRig(1, Conditions{Loss: 0.05, BurstPackets: burst}).count(100_000)
		lost, gaps := 100_000-len(got), 0
		for i := 1; i < len(got); i++ {
			if got[i] != got[i-1]+1 {
				gaps++
			}
		}
		between(t, "the number lost", lost, 4400, 5600)
		between(t, "ten times the mean burst", 10*lost/gaps, 9*burst, 11*burst)
	}
}

func TestDuplicationAndReorderingFollowTheSeed(t *testing.T) {
	c := Conditions{Duplicate: 0.1, Reorder: 0.1}
	got := newRig(1, c).count(5000)
	between(t, "the number received", len(got), 5400, 5600)
	if slices.IsSorted(got) {
		t.Error("nothing was reordered")
	}
	if !slices.Equal(got, newRig(1, c).count(5000)) || slices.Equal(got, newRig(2, c).count(5000)) {
		t.Error("the history must depend on the seed, and on nothing else")
	}
}

func TestStreamSurvivesLossAndAnOutage(t *testing.T) {
	r := newRig(1, Conditions{RTT: 100 * ms, Jitter: 50 * ms, Loss: 0.25, Duplicate: 0.2, Reorder: 0.2})
	r.Cut(nil, nil, 6*time.Second)
	between(t, "the transfer", r.transfer(t, 3<<20, func() {}), 6*time.Second, 30*time.Second)
}

func TestStreamUsesOnlyTheCapacityThatDatagramsLeave(t *testing.T) {
	r := newRig(1, Conditions{BytesPerSecond: 200_000})
	var slowest time.Duration
	r.Watch(func(f Flight) { slowest = max(slowest, f.Arrives-f.Sent) })
	sent, received, buffer := 0, 0, make([]byte, transport.MaxDatagramBytes)
	took := r.transfer(t, 120_000, func() {
		r.a.SendDatagram(buffer[:100-overheadBytes]) // half of the rate
		sent++
		for r.b.ReceiveDatagram(buffer) > 0 {
			received++
		}
		between(t, "the datagrams under way", sent-received, 0, 9)
	})
	between(t, "the transfer", took, 1250*ms, 1300*ms)
	between(t, "the longest wait", slowest, 6*ms, 7*ms)
}

func TestAFrozenReaderBoundsBothLanes(t *testing.T) {
	r := newRig(1, Conditions{RTT: 10 * ms})
	written, buffer := 0, make([]byte, 4096)
	for i := range 4000 {
		written += r.a.WriteStream(buffer)
		r.a.SendDatagram(binary.BigEndian.AppendUint32(nil, uint32(i)))
		r.wait(10 * ms)
	}
	between(t, "the bytes taken", written, windowBytes, windowBytes+writeBufferBytes+segmentBytes)
	if got := r.count(0); len(got) != maxUnreadDatagrams || got[len(got)-1] != 3999 {
		t.Errorf("want the newest %d datagrams, got %v", maxUnreadDatagrams, got)
	}
	if err := r.a.Err(); err != nil {
		t.Error(err)
	}
}

func TestAOneWayCutSparesTheOtherDirection(t *testing.T) {
	r := newRig(1, Conditions{})
	r.Cut(r.Host("b"), r.Host("a"), time.Hour)
	between(t, "the number from a", len(r.count(10)), 10, 10)
	r.a, r.b = r.b, r.a
	between(t, "the number from b", len(r.count(10)), 0, 0)
	r.Heal()
	between(t, "the number after healing", len(r.count(10)), 10, 10)
}

func TestAHandshakeCostsARoundTripAndCloseDeliversTheLastBytes(t *testing.T) {
	n := New(1, Conditions{RTT: 100 * ms})
	l := n.Host("server").Listen()
	c := n.Host("client").Dialer("server/duel?room=1").Dial("")
	c.WriteStream([]byte("hello"))
	c.Close("done")
	n.wait(149 * ms)
	if l.Accept() != nil {
		t.Fatal("accepted before the handshake could end")
	}
	n.wait(ms)
	s := l.Accept()
	if want := (transport.Info{Remote: "client", Target: "/duel?room=1"}); s.Info() != want || s.Err() != nil {
		t.Fatalf("info %v, error %v", s.Info(), s.Err())
	}
	buffer := make([]byte, 16)
	got := string(buffer[:s.ReadStream(buffer)])
	if closed, ok := errors.AsType[*transport.ClosedError](s.Err()); got != "hello" || !ok || closed.Reason != "done" {
		t.Errorf("read %q, then %v", got, s.Err())
	}
}

func TestDiallingFailsUnlessSomeoneListensInTime(t *testing.T) {
	n := New(1, Conditions{RTT: 100 * ms})
	late, _ := n.Host("late"), n.Host("deaf")
	d := n.Host("client").Dialer("late")
	answered, deaf, unknown := d.Dial(""), d.Dial("deaf"), d.Dial("unknown")
	n.wait(2 * time.Second)
	l := late.Listen()
	n.wait(4 * time.Second)
	if answered.Err() != nil || l.Accept() == nil || deaf.Err() == nil || unknown.Err() == nil {
		t.Errorf("late: %v; deaf: %v; unknown: %v", answered.Err(), deaf.Err(), unknown.Err())
	}
}

func TestARestartedHostHasANewAddress(t *testing.T) {
	n := New(1, Conditions{})
	host, d := n.Host("host"), n.Host("guest").Dialer("")
	old := host.Listen().Address()
	host.Crash()
	stale, fresh := d.Dial(old), d.Dial(host.Listen().Address())
	n.wait(handshakeTimeout)
	if stale.Err() == nil || fresh.Err() != nil {
		t.Errorf("the old address: %v; the new one: %v", stale.Err(), fresh.Err())
	}
}

func TestACrashShowsOnlyAsSilence(t *testing.T) {
	r := newRig(1, Conditions{})
	r.Host("a").Crash()
	r.a.Close("unheard")
	r.wait(idleTimeout - ms)
	if r.b.Err() != nil {
		t.Fatal(r.b.Err())
	}
	r.wait(keepAlivePeriod)
	if !errors.Is(r.b.Err(), errIdle) {
		t.Errorf("got %v, want %v", r.b.Err(), errIdle)
	}
}

func TestATraceLimitsCapacityAndRepeats(t *testing.T) {
	trace, err := ParseTrace([]byte("\ufeff10\r\n10\r\n\r\n100"))
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(1, Conditions{})
	r.Host("a").SetTraces(trace, nil)
	// 35 full packets fit in the 30 slots of ten laps.
	between(t, "the transfer", r.transfer(t, 35*segmentBytes, func() {}), time.Second, time.Second)
}

func TestABadTraceIsReportedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{"1\n\nx": "line 3", "5\n4": "line 2", "-1": "line 1", "0\n": "after 0", "": "after 0"} {
		if _, err := ParseTrace([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseTrace(f *testing.F) {
	f.Add("0\n3\n3\n9")
	f.Fuzz(func(t *testing.T, text string) {
		if trace, err := ParseTrace([]byte(text)); err == nil {
			link := traceLink{trace: trace}
			if at := link.pass(time.Hour, 5000); at < time.Hour {
				t.Errorf("a packet left at %v, before it was sent", at)
			}
		}
	})
}

func (r rig) exchange(buffer []byte) {
	r.a.SendDatagram(buffer[:20])
	r.a.WriteStream(buffer[:20])
	r.wait(10 * ms)
	for r.b.ReceiveDatagram(buffer)+r.b.ReadStream(buffer) > 0 {
	}
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	r, buffer := newRig(1, Conditions{RTT: 100 * ms, BytesPerSecond: 1e6}), make([]byte, transport.MaxDatagramBytes)
	allocations := testing.AllocsPerRun(1, func() {
		for range 10_000 {
			r.exchange(buffer)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkExchange(b *testing.B) {
	r, buffer := newRig(1, Conditions{RTT: 100 * ms, Jitter: 20 * ms, Loss: 0.05}), make([]byte, transport.MaxDatagramBytes)
	for b.Loop() {
		r.exchange(buffer)
	}
}

package scenarios

import (
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/transport"
)

// A cable is a transport that costs next to nothing. Its Listener and Dialer
// connect the same two ends.
type cable struct {
	far       *cable
	datagrams [16][]byte
	sent, got int
	stream    []byte
	accepted  bool
}

func (c *cable) SendDatagram(p []byte) {
	slot := &c.far.datagrams[c.far.sent%len(c.datagrams)]
	*slot = append((*slot)[:0], p...)
	c.far.sent++
}

func (c *cable) ReceiveDatagram(p []byte) int {
	if c.got == c.sent {
		return 0
	}
	c.got++
	return copy(p, c.datagrams[(c.got-1)%len(c.datagrams)])
}

func (c *cable) WriteStream(p []byte) int { c.far.stream = append(c.far.stream, p...); return len(p) }
func (c *cable) ReadStream(p []byte) int  { n := copy(p, c.stream); c.stream = c.stream[n:]; return n }
func (c *cable) Err() error               { return nil }
func (c *cable) Notify(func())            {}
func (c *cable) Info() transport.Info     { return transport.Info{} }
func (c *cable) Close(string)             {}

func (c *cable) Dial(string) transport.Conn { return c }

type socket struct{ *cable }

func (s socket) Address() string { return "socket" }
func (s socket) Close() error    { return nil }

func (s socket) Accept() transport.Conn {
	if s.accepted {
		return nil
	}
	s.accepted = true
	return s.cable
}

// BenchmarkEmptyTick times one tick of a host and its guest, halved, beside
// hashing 48 KB.
func BenchmarkEmptyTick(b *testing.B) {
	game := lockstep.Game[uint8, uint8]{
		Name: "empty", TickRate: 60,
		New:  func(lockstep.Setup) (*uint8, error) { return new(uint8), nil },
		Step: func(*uint8, *lockstep.Frame[uint8]) {},
	}
	for name, options := range map[string]lockstep.Options{
		"paced":    {Match: lockstep.Match{Players: 2}},
		"rollback": {Match: lockstep.Match{Players: 2, Mode: lockstep.ModeBarrier, Topology: lockstep.TopologyMesh}, Predict: 8},
	} {
		b.Run(name, func(b *testing.B) {
			near, far := new(cable), new(cable)
			near.far, far.far, options.Virtual = far, near, true
			w := emptyWorld[uint8, uint8](b)
			host, guest := w.add(lockstep.Host(game, socket{near}, options)), w.add(lockstep.Join(game, far, options))
			now := time.Unix(0, 0)
			tick := func() {
				now = now.Add(time.Second / 60)
				host.Update(now)
				guest.Update(now)
			}
			for range 3000 {
				tick()
			}
			from := guest.Tick()
			for b.Loop() {
				tick()
			}
			b.ReportMetric(float64(b.Elapsed())/2/float64(max(guest.Tick()-from, 1)), "ns/tick")
		})
	}
	b.Run("xxh3", func(b *testing.B) {
		data := make([]byte, 48_000)
		for b.Loop() {
			xxh3.Hash(data)
		}
	})
}

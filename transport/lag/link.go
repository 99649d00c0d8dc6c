package lag

import (
	"sync"
	"time"

	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport"
)

// Conditions describe a link. The zero value is a perfect one. Probabilities
// run from 0 to 1, and apply to each packet in each direction. The fields are:
//
//   - RTT, a [time.Duration], is the mean round trip, half of it in each direction.
//   - Jitter, a [time.Duration], is how far a single round trip may differ from RTT
//     either way, so datagrams that are sent close together may overtake each other.
//   - Loss is the share of packets that are lost.
//   - BurstPackets, if above 1, groups the losses in runs of that mean length.
//   - Duplicate is the share of datagrams that arrive twice.
//   - Reorder is the share of datagrams that are held back for up to 100 ms.
//   - BytesPerSecond, if above 0, limits each direction of each connection. A
//     packet counts 80 bytes for its headers.
type Conditions = virtual.Conditions

// A Link applies one set of conditions to the connections that it wraps. It is
// safe for concurrent use.
type Link struct {
	mutex      sync.Mutex
	dice       virtual.Dice
	conditions Conditions
	cutUntil   time.Time
	conns      map[*conn]struct{}
}

// New returns a link whose luck is drawn from seed.
func New(seed uint64, conditions Conditions) *Link {
	return &Link{dice: virtual.Dice(seed), conditions: conditions, conns: map[*conn]struct{}{}}
}

// Conditions returns the conditions in force.
func (l *Link) Conditions() Conditions {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.conditions
}

// Set changes the conditions for packets that are sent from now on.
func (l *Link) Set(conditions Conditions) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.conditions = conditions
	for c := range l.conns {
		c.network.Change(nil, nil, func(c *virtual.Conditions) { *c = conditions })
	}
}

// Cut loses every packet for a time, counted from now. Cut(0) ends an outage.
// A connection that hears nothing for 30 s ends, as a real one would.
func (l *Link) Cut(length time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.cutUntil = time.Now().Add(length)
	for c := range l.conns {
		c.advance()
		c.network.Heal()
		c.network.Cut(nil, nil, length)
		c.timer.Reset(0)
	}
}

// Dialer returns a dialer whose connections suffer the link's conditions.
func (l *Link) Dialer(inner transport.Dialer) transport.Dialer { return dialer{l, inner} }

type dialer struct {
	link  *Link
	inner transport.Dialer
}

func (d dialer) Dial(address string) transport.Conn { return d.link.wrap(d.inner.Dial(address)) }

// Listener returns a listener whose connections suffer the link's conditions.
func (l *Link) Listener(inner transport.Listener) transport.Listener { return listener{inner, l} }

type listener struct {
	transport.Listener
	link *Link
}

func (l listener) Player() string { return transport.PlayerOf(l.Listener) }

func (l listener) Accept() transport.Conn {
	inner := l.Listener.Accept()
	if inner == nil {
		return nil
	}
	return l.link.wrap(inner)
}

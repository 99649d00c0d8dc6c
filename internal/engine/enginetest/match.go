// Package enginetest plays small matches between bare engine nodes on a virtual network, for the engine's own tests.
package enginetest

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport"
)

// A Match is some nodes on one network.
type Match struct {
	Net   *virtual.Network
	Nodes []*engine.Node
	began map[*engine.Node]time.Duration
}

func emptyMatch() *Match {
	return &Match{Net: virtual.New(1, virtual.Conditions{RTT: 20 * time.Millisecond}), began: map[*engine.Node]time.Duration{}}
}

func limits() engine.Config {
	return engine.Config{
		MaxSpectators: 4, MaxStateBytes: 1 << 20, MaxLogBytes: 1 << 20,
		Background: func(work func()) { work() }, OutOfTime: func() bool { return false },
	}
}

func player(name string, seat int, dialer transport.Dialer) engine.Config {
	c := limits()
	c.Machine, c.Dialer, c.Token, c.Client, c.Seats = counter{}, dialer, "token of "+name, name, []int{seat}
	c.Slowest, c.FastForward, c.FarBehind, c.ConnectTimeout = 30, 600, time.Second/2, time.Minute
	return c
}

// NewMatch returns a running match of the players a, b and c, which a hosts.
func NewMatch(topology ledger.Topology, barrier bool) *Match {
	return MatchOf(ledgertest.Setup(topology, barrier))
}

// MatchOf is NewMatch for any setup.
func MatchOf(setup *ledger.Setup) *Match {
	m := emptyMatch()
	for seat, name := range []string{"a", "b", "c"} {
		host := m.Net.Host(name)
		c := player(name, seat, host.Dialer("a"))
		c.Listener, c.Predict, c.Delay, c.SnapshotBytes, c.EvidenceBytes = host.Listen(), 4*(seat%2), 2, 1<<20, 1<<20
		if seat == 0 {
			c.Host, c.Setup = true, setup
		}
		m.Add(c)
	}
	m.Run(2 * time.Second)
	return m
}

// RelayMatch returns a running match whose last node is its relay.
func RelayMatch(players int, configureRelay ...func(*engine.Config)) *Match {
	m, setup := emptyMatch(), ledgertest.Setup(ledger.Relay, false)
	setup.Seats, setup.Players = uint8(players), uint8(players)
	for seat := range players {
		name := fmt.Sprint("player ", seat)
		c := player(name, seat, m.Net.Host(name).Dialer("relay"))
		c.Setup = setup
		m.Add(c)
	}
	relay := limits()
	relay.Listener = m.Net.Host("relay").Listen()
	for _, configure := range configureRelay {
		configure(&relay)
	}
	m.Add(relay)
	m.Run(2 * time.Second)
	return m
}

// Add starts another node.
func (m *Match) Add(c engine.Config) *engine.Node {
	n := engine.New(c)
	m.Nodes, m.began[n] = append(m.Nodes, n), m.Net.Now()
	return n
}

// Run updates every node for a while.
func (m *Match) Run(d time.Duration) {
	for end := m.Net.Now() + d; m.Net.Now() < end; {
		m.Net.AdvanceTo(m.Net.Now() + 16*time.Millisecond)
		for _, n := range m.Nodes {
			n.Update(m.Net.Now() - m.began[n])
			n.Stats()
		}
	}
}

// Dial opens a connection of the test's own to a node.
func (m *Match) Dial(address string) *link.Link {
	return new(link.Network).NewLink(m.Net.Host("caller").Dialer(address).Dial(""))
}

// Call dials, sends a first message, and returns the challenge that it gets.
func (m *Match) Call(address string, opening wire.Message) (l *link.Link, asked protocol.Challenge) {
	l = m.Dial(address)
	Say(l, opening)
	m.Run(time.Second / 8)
	if reply, ok := l.NextMessage(); ok && reply.Kind == protocol.KindChallenge {
		link.Handle(l, reply, func(c protocol.Challenge) { asked = c })
	}
	return l, asked
}

// Say sends a message at once.
func Say(l *link.Link, m wire.Message) {
	l.Send(m)
	l.Flush()
}

// SignerOf returns a node's keys.
func SignerOf(n *engine.Node) protocol.Signer {
	c := n.Config()
	return protocol.NewSigner(c.Identity.Game, c.Token, c.Client)
}

// HelloOf returns the hello with which a player would come back.
func HelloOf(n *engine.Node) protocol.Hello {
	own, head := n.Status(), n.Head()
	return protocol.Hello{
		Seats: []int8{int8(own.ID)}, Match: head.Setup.Match, Promised: head.Epoch(),
		Incarnation: own.Incarnation, IncarnationEpoch: head.EpochAt(own.Incarnation),
	}
}

// Upstream returns a member's link to its sequencer, or nil.
func Upstream(n *engine.Node) *link.Link { return n.LinkTo(n.Head().Host) }

// Cut breaks that link.
func Cut(n *engine.Node) { Upstream(n).Fail("the test cut it") }

// A TappedConn keeps the stream bytes that are read from it.
type TappedConn struct {
	transport.Conn
	Heard []byte
}

// ReadStream reads from the connection, and keeps a copy.
func (c *TappedConn) ReadStream(p []byte) int {
	n := c.Conn.ReadStream(p)
	c.Heard = append(c.Heard, p[:n]...)
	return n
}

package sequencer_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/enginetest"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/transport"
)

const testDelay = 3 * time.Second

// A tappedDialer keeps the stream bytes that its connections were sent.
type tappedDialer struct {
	transport.Dialer
	conns []*enginetest.TappedConn
}

func (d *tappedDialer) Dial(address string) transport.Conn {
	d.conns = append(d.conns, &enginetest.TappedConn{Conn: d.Dialer.Dial(address)})
	return d.conns[len(d.conns)-1]
}

func (d *tappedDialer) heard(text []byte) bool {
	for _, c := range d.conns {
		if bytes.Contains(c.Heard, text) {
			return true
		}
	}
	return false
}

func delayedMatch(topology ledger.Topology, barrier bool) *enginetest.Match {
	setup := ledgertest.Setup(topology, barrier)
	setup.SpectatorDelay, setup.AllowSpeed = testDelay, true
	m := enginetest.MatchOf(setup)
	m.Run(4 * time.Second)
	return m
}

func addSpectator(m *enginetest.Match) (*engine.Node, *tappedDialer) {
	c := *m.Nodes[2].Config()
	tap := &tappedDialer{Dialer: m.Net.Host("spectator").Dialer("a")}
	c.Dialer, c.Listener, c.Seats, c.Token, c.Client = tap, nil, nil, "spectator", "spectator"
	return m.Add(c), tap
}

// schedule sends a command that waits in the queue, and returns bytes by which to know it.
func schedule(t *testing.T, m *enginetest.Match, size int) []byte {
	payload := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(payload)
	if _, err := m.Nodes[1].Send(engine.Order{Seat: 1, Payload: payload, Defer: time.Minute}); err != nil {
		t.Fatal(err)
	}
	return payload[:16]
}

func TestADelayedSpectatorLearnsNothingLiveByConnecting(t *testing.T) {
	for how := range 4 {
		m := delayedMatch(ledger.Listen+ledger.Topology(how&2), how&1 == 1)
		secret := schedule(t, m, 16)
		m.Run(time.Second / 4)
		spectator, tap := addSpectator(m)
		for range 4 {
			m.Run(time.Second / 2)
			if head := spectator.Head(); tap.heard(secret) || !bytes.Equal(head.Inputs, make([]byte, 3)) {
				t.Fatalf("match %d: it has the inputs %v and %d scheduled commands", how, head.Inputs, len(head.Queue))
			}
			enginetest.Cut(spectator)
		}
		m.Run(2 * testDelay)

		later := schedule(t, m, 17)
		m.Run(time.Second / 4)
		enginetest.Cut(spectator)
		m.Run(testDelay / 2)
		if tap.heard(later) {
			t.Errorf("match %d: reconnecting showed it a scheduled command", how)
		}
		m.Run(testDelay)
		_, confirmed := spectator.Confirmed()
		s, behind := spectator.Stats(), m.Nodes[0].Head().Tick-confirmed.Tick
		if len(spectator.Head().Queue) != 2 || s.Mismatches != 0 || s.Recoveries > 1 || behind > 110 {
			t.Errorf("match %d: it is %d ticks behind with %d scheduled commands: %+v", how, behind, len(spectator.Head().Queue), s)
		}
	}
}

func TestADelayedSpectatorIsNotSentLiveBlocksHashesOrDesyncs(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	spectator, tap := addSpectator(m)
	m.Run(time.Second / 4)
	host := m.Nodes[0].Sequencer
	block := schedule(t, m, 1000)
	host.Explain(protocol.Explanation{Difference: engine.Difference{Mine: "a live value"}})
	m.Run(testDelay / 2)
	if tap.heard(block) || tap.heard([]byte("a live value")) {
		t.Error("it was sent a large command or a value of the state")
	}
	if sent, head := host.SpectatorsDigest(), host.Head(); sent > ledger.Back(head.Index, head.Frames(testDelay))+1 {
		t.Errorf("it was sent the digest of frame %d, at %d", sent, head.Index)
	}
	m.Run(testDelay)
	if !tap.heard(block) || !tap.heard([]byte("a live value")) || len(spectator.Head().Queue) != 1 {
		t.Error("they did not come after the delay")
	}
}

func TestSlowingTheMatchDoesNotHastenAKeyframe(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	m.Run(testDelay)
	secret := schedule(t, m, 16)
	m.Run(time.Second / 4)
	spectator, tap := addSpectator(m)
	m.Run(time.Second)
	slowDown(t, m)
	m.Run(time.Second)
	if state, _ := spectator.Confirmed(); tap.heard(secret) || state != nil {
		t.Error("it has a state of two seconds ago")
	}
	m.Run(2 * testDelay)
	if state, _ := spectator.Confirmed(); state == nil {
		t.Errorf("it is %v: %v", spectator.Phase(), spectator.Err())
	}
}

func slowDown(t *testing.T, m *enginetest.Match) {
	if _, err := m.Nodes[1].Send(engine.Order{Seat: 1, Kind: ledger.Speed, Payload: binary.LittleEndian.AppendUint32(nil, 10)}); err != nil {
		t.Fatal(err)
	}
}

func TestSlowingTheMatchDoesNotShortenTheDelay(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	spectator, _ := addSpectator(m)
	m.Run(3 * testDelay)
	live := m.Nodes[0].Head().Index
	slowDown(t, m)
	m.Run(time.Second)
	if spectator.Head().Index > live-59 || m.Nodes[0].Head().SpeedPercent != 10 {
		t.Errorf("a second after frame %d it has frame %d", live, spectator.Head().Index)
	}
}

func TestABallotShowsTheLedgerOnlyToPlayers(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	call := func(h protocol.Hello, keys protocol.Signer) *link.Link {
		l, asked := m.Call("a", h.Message())
		enginetest.Say(l, protocol.Marshal(protocol.KindProof, keys.Prove(protocol.ClaimOf(h.Message(), "a"), asked)))
		return l
	}
	stranger := call(protocol.Hello{Match: 1, Incarnation: 1}, protocol.NewSigner("", "stranger", "stranger"))
	promised := enginetest.HelloOf(m.Nodes[2])
	promised.Promised++
	player := call(promised, enginetest.SignerOf(m.Nodes[2]))
	m.Run(time.Second / 4)
	for l, shown := range map[*link.Link]bool{stranger: false, player: true} {
		var ballot protocol.Ballot
		for msg, ok := l.NextMessage(); ok; msg, ok = l.NextMessage() {
			if msg.Kind == protocol.KindBallot {
				link.Handle(l, msg, func(b protocol.Ballot) { ballot = b })
			}
		}
		if ballot.Epoch != 3 || len(ballot.Ledger) > 0 != shown {
			t.Errorf("player: %v, and its ballot for epoch %d has a ledger of %d bytes", shown, ballot.Epoch, len(ballot.Ledger))
		}
	}
}

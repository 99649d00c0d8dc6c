package engine

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/transport"
)

const testDelay = 3 * time.Second

// A tappedDialer keeps the stream bytes that its connections were sent.
type tappedDialer struct {
	transport.Dialer
	conns []*tappedConn
}

func (d *tappedDialer) Dial(address string) transport.Conn {
	d.conns = append(d.conns, &tappedConn{Conn: d.Dialer.Dial(address)})
	return d.conns[len(d.conns)-1]
}

func (d *tappedDialer) heard(text []byte) bool {
	for _, c := range d.conns {
		if bytes.Contains(c.heard, text) {
			return true
		}
	}
	return false
}

func delayedMatch(topology ledger.Topology, barrier bool) *match {
	setup := testSetup(topology, barrier)
	setup.SpectatorDelay, setup.AllowSpeed = testDelay, true
	m := newMatchOf(setup)
	m.run(4 * time.Second)
	return m
}

func (m *match) addSpectator() (*Node, *tappedDialer) {
	c := m.nodes[2].Config
	tap := &tappedDialer{Dialer: m.net.Host("spectator").Dialer("a")}
	c.Dialer, c.Listener, c.Seats, c.Token, c.Client = tap, nil, nil, "spectator", "spectator"
	n := New(c)
	n.now, n.member.search.servedAt = m.net.Now(), m.net.Now()
	m.nodes = append(m.nodes, n)
	return n, tap
}

// schedule sends a command that waits in the queue, and returns bytes by which to know it.
func (m *match) schedule(t *testing.T, size int) []byte {
	payload := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(payload)
	if _, err := m.nodes[1].Send(Order{Seat: 1, Payload: payload, Defer: time.Minute}); err != nil {
		t.Fatal(err)
	}
	return payload[:16]
}

func TestADelayedSpectatorLearnsNothingLiveByConnecting(t *testing.T) {
	for how := range 4 {
		m := delayedMatch(ledger.Listen+ledger.Topology(how&2), how&1 == 1)
		secret := m.schedule(t, 16)
		m.run(time.Second / 4)
		spectator, tap := m.addSpectator()
		for range 4 {
			m.run(time.Second / 2)
			if head := spectator.Head(); tap.heard(secret) || !bytes.Equal(head.Inputs, make([]byte, 3)) {
				t.Fatalf("match %d: it has the inputs %v and %d scheduled commands", how, head.Inputs, len(head.Queue))
			}
			spectator.member.search.lost(errClosedHere)
		}
		m.run(2 * testDelay)

		later := m.schedule(t, 17)
		m.run(time.Second / 4)
		spectator.member.search.lost(errClosedHere)
		m.run(testDelay / 2)
		if tap.heard(later) {
			t.Errorf("match %d: reconnecting showed it a scheduled command", how)
		}
		m.run(testDelay)
		s, behind := spectator.Stats(), m.nodes[0].Head().Tick-spectator.member.confirmed.Tick
		if len(spectator.Head().Queue) != 2 || s.Mismatches != 0 || s.Recoveries > 1 || behind > 110 {
			t.Errorf("match %d: it is %d ticks behind with %d scheduled commands: %+v", how, behind, len(spectator.Head().Queue), s)
		}
	}
}

func TestADelayedSpectatorIsNotSentLiveBlocksHashesOrDesyncs(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	spectator, tap := m.addSpectator()
	m.run(time.Second / 4)
	host := m.nodes[0].sequencer
	block := m.schedule(t, 1000)
	for _, c := range host.clients {
		c.send(message(kindExplanation, explanation{Difference: Difference{Mine: "a live value"}}))
	}
	m.run(testDelay / 2)
	if tap.heard(block) || tap.heard([]byte("a live value")) {
		t.Error("it was sent a large command or a value of the state")
	}
	for _, c := range host.clients {
		if c.id == ledger.Nobody && c.referenced > back(host.head.Index, host.head.Frames(testDelay))+1 {
			t.Errorf("it was sent the digest of frame %d, at %d", c.referenced, host.head.Index)
		}
	}
	m.run(testDelay)
	if !tap.heard(block) || !tap.heard([]byte("a live value")) || len(spectator.Head().Queue) != 1 {
		t.Error("they did not come after the delay")
	}
}

func TestABallotShowsTheLedgerOnlyToPlayers(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	secret := m.schedule(t, 16)
	m.run(time.Second / 4)
	spectator, tap := m.addSpectator()
	m.run(time.Second / 4)
	spectator.member.incarnation = 1
	spectator.member.search.lost(errClosedHere)
	m.run(time.Second / 4)
	m.nodes[0].sequencer.stand(2, false)
	m.run(time.Second)
	if tap.heard(secret) || m.nodes[0].Head().Epoch() != 2 {
		t.Errorf("it heard the command, or epoch %d is not the next", m.nodes[0].Head().Epoch())
	}
}

func TestSlowingTheMatchDoesNotHastenAKeyframe(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	m.run(testDelay)
	secret := m.schedule(t, 16)
	m.run(time.Second / 4)
	spectator, tap := m.addSpectator()
	m.run(time.Second)
	m.slowDown(t)
	m.run(time.Second)
	if tap.heard(secret) || spectator.member.state != nil {
		t.Error("it has a state of two seconds ago")
	}
	m.run(2 * testDelay)
	if spectator.member.state == nil {
		t.Errorf("it is %v: %v", spectator.Phase(), spectator.Err())
	}
}

func (m *match) slowDown(t *testing.T) {
	if _, err := m.nodes[1].Send(Order{Seat: 1, Kind: ledger.Speed, Payload: binary.LittleEndian.AppendUint32(nil, 10)}); err != nil {
		t.Fatal(err)
	}
}

func TestSlowingTheMatchDoesNotShortenTheDelay(t *testing.T) {
	m := delayedMatch(ledger.Listen, false)
	spectator, _ := m.addSpectator()
	m.run(3 * testDelay)
	live := m.nodes[0].Head().Index
	m.slowDown(t)
	m.run(time.Second)
	if spectator.Head().Index > live-59 || m.nodes[0].Head().SpeedPercent != 10 {
		t.Errorf("a second after frame %d it has frame %d", live, spectator.Head().Index)
	}
}

package engine

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

func say(l *link, m wire.Message) {
	l.send(m)
	l.flush()
}

// call opens a connection of the test's own, and returns the challenge that it gets.
func (m *match) call(address string, opening wire.Message) (l *link, asked challenge) {
	l = new(Node).newLink(m.net.Host("caller").Dialer(address).Dial(""))
	say(l, opening)
	m.run(time.Second / 8)
	if reply, ok := l.nextMessage(); ok && reply.Kind == kindChallenge {
		handle(l, reply, func(c challenge) { asked = c })
	}
	return l, asked
}

// A tappedListener keeps the stream bytes that each of its callers sent.
type tappedListener struct {
	transport.Listener
	conns []*tappedConn
}

type tappedConn struct {
	transport.Conn
	heard []byte
}

func (l *tappedListener) Accept() transport.Conn {
	conn := l.Listener.Accept()
	if conn == nil {
		return nil
	}
	l.conns = append(l.conns, &tappedConn{Conn: conn})
	return l.conns[len(l.conns)-1]
}

func (c *tappedConn) ReadStream(p []byte) int {
	n := c.Conn.ReadStream(p)
	c.heard = append(c.heard, p[:n]...)
	return n
}

func TestWhatAPlayerHearsDuringAHitchHoldsNoTokenAndCannotBeReplayed(t *testing.T) {
	m := newMatch(ledger.Listen, false)
	all, tap := m.nodes, &tappedListener{Listener: m.nodes[1].Listener}
	all[1].Listener, m.nodes = tap, all[1:]
	m.run(1200 * time.Millisecond)
	m.nodes = all
	m.run(3 * time.Second)
	if len(tap.conns) == 0 {
		t.Fatal("nobody called the second player")
	}
	for _, c := range tap.conns {
		if bytes.Contains(c.heard, []byte("token of")) {
			t.Errorf("it heard %q", c.heard)
		}
		for _, address := range []string{"a", "b"} {
			l := new(Node).newLink(m.net.Host("caller").Dialer(address).Dial(""))
			l.conn.WriteStream(c.heard)
			m.run(time.Second / 4)
			l.nextMessage()
			if reply, _ := l.nextMessage(); reply.Kind != kindRefusal || !strings.Contains(string(reply.Body), "challenge") {
				t.Errorf("%s answered a replay with kind %d: %q", address, reply.Kind, reply.Body)
			}
		}
	}
}

func TestAProofCountsOnlyWhereItWasMeantToGo(t *testing.T) {
	for _, c := range []struct {
		dialled, reaches string
		counts           bool
	}{
		{"a", "a", true}, {"", "a", true}, {"b", "b", true},
		{"b", "a", false}, {"a", "b", false},
		{"", "b", false}, // its invite led to a
	} {
		m := newMatch(ledger.Listen, false)
		owner := m.nodes[2]
		opening := hello{Process: 77, Seats: []int8{2}}.message()
		l, asked := m.call(c.reaches, opening)
		say(l, message(kindProof, owner.member.signer.prove(claimOf(opening, c.dialled), asked)))
		m.run(time.Second)
		counted := errors.Is(owner.Err(), ErrRemoved)
		for _, caller := range m.nodes[1].callers {
			counted = counted || caller.stage == callAccepted
		}
		if counted != c.counts {
			t.Errorf("a proof for %q that reaches %s counts: %v", c.dialled, c.reaches, counted)
		}
	}
}

func TestAHostThatDoesNotKnowAnInviteIsCalledByItsOwnAddress(t *testing.T) {
	m := newMatch(ledger.Listen, false)
	host, guest := m.nodes[0], m.nodes[2]
	clear(host.door.invited)
	guest.member.search.lost(errClosedHere)
	m.run(2 * time.Second)
	if !guest.member.inSession || guest.member.search.address != "a" {
		t.Errorf("it is %v, at %q", guest.Phase(), guest.member.search.address)
	}
}

func TestAMeshLinkNeedsItsMembersOwnProof(t *testing.T) {
	for signedBy, counts := range []bool{0: false, 1: false, 2: true} {
		m := newMatch(ledger.Mesh, false)
		callee := m.nodes[1].member
		opening := message(kindPeerHello, peerHello{1, 2, m.nodes[2].member.incarnation, 1})
		l, asked := m.call("b", opening)
		say(l, message(kindProof, m.nodes[signedBy].member.signer.prove(claimOf(opening, "b"), asked)))
		m.run(time.Second / 8)
		if linked := callee.mesh.peers[2].conn.Info().Remote == "caller"; linked != counts {
			t.Errorf("with the proof of seat %d, the caller stands for seat 2: %v", signedBy, linked)
		}
	}
}

func FuzzProof(f *testing.F) {
	f.Add(arbitrary[proof](kindProof, 1).Body)
	f.Fuzz(func(t *testing.T, body []byte) {
		m := newMatch(ledger.Listen, false)
		l, _ := m.call("a", hello{}.message())
		say(l, wire.Message{Kind: kindProof, Body: body})
		m.run(time.Second / 4)
		if len(m.nodes[0].callers) > 0 || m.nodes[0].Err() != nil {
			t.Fatal("it was neither refused nor taken in")
		}
	})
}

package engine_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/enginetest"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// A tappedListener keeps the stream bytes that each of its callers sent.
type tappedListener struct {
	transport.Listener
	conns []*enginetest.TappedConn
}

func (l *tappedListener) Accept() transport.Conn {
	conn := l.Listener.Accept()
	if conn == nil {
		return nil
	}
	l.conns = append(l.conns, &enginetest.TappedConn{Conn: conn})
	return l.conns[len(l.conns)-1]
}

func TestWhatAPlayerHearsDuringAHitchHoldsNoTokenAndCannotBeReplayed(t *testing.T) {
	m := enginetest.NewMatch(ledger.Listen, false)
	all, tap := m.Nodes, &tappedListener{Listener: m.Nodes[1].Config().Listener}
	all[1].Config().Listener, m.Nodes = tap, all[1:]
	m.Run(1200 * time.Millisecond)
	m.Nodes = all
	m.Run(3 * time.Second)
	if len(tap.conns) == 0 {
		t.Fatal("nobody called the second player")
	}
	for _, c := range tap.conns {
		if bytes.Contains(c.Heard, []byte("token of")) {
			t.Errorf("it heard %q", c.Heard)
		}
		for _, address := range []string{"a", "b"} {
			l := m.Dial(address)
			l.Conn.WriteStream(c.Heard)
			m.Run(time.Second / 4)
			l.NextMessage()
			if reply, _ := l.NextMessage(); reply.Kind != protocol.KindRefusal || !strings.Contains(string(reply.Body), "challenge") {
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
		m := enginetest.NewMatch(ledger.Listen, false)
		owner := m.Nodes[2]
		opening := protocol.Hello{Process: 77, Seats: []int8{2}}.Message()
		l, asked := m.Call(c.reaches, opening)
		enginetest.Say(l, protocol.Marshal(protocol.KindProof, enginetest.SignerOf(owner).Prove(protocol.ClaimOf(opening, c.dialled), asked)))
		m.Run(time.Second)
		counted := errors.Is(owner.Err(), engine.ErrRemoved) || m.Nodes[1].AcceptedCallers() > 0
		if counted != c.counts {
			t.Errorf("a proof for %q that reaches %s counts: %v", c.dialled, c.reaches, counted)
		}
	}
}

// A notingDialer remembers the address of each of its connections.
type notingDialer struct {
	transport.Dialer
	dialled map[transport.Conn]string
}

func (d *notingDialer) Dial(address string) transport.Conn {
	conn := d.Dialer.Dial(address)
	d.dialled[conn] = address
	return conn
}

func TestAHostThatDoesNotKnowAnInviteIsCalledByItsOwnAddress(t *testing.T) {
	m := enginetest.NewMatch(ledger.Listen, false)
	host, guest := m.Nodes[0], m.Nodes[2]
	host.ForgetInvites()
	dialer := &notingDialer{Dialer: guest.Config().Dialer, dialled: map[transport.Conn]string{}}
	guest.Config().Dialer = dialer
	enginetest.Cut(guest)
	m.Run(2 * time.Second)
	if l := enginetest.Upstream(guest); l == nil || guest.Phase() != model.PhasePlaying || dialer.dialled[l.Conn] != "a" {
		t.Errorf("it is %v, after calling %v", guest.Phase(), dialer.dialled)
	}
}

func TestAMeshLinkNeedsItsMembersOwnProof(t *testing.T) {
	for signedBy, counts := range []bool{0: false, 1: false, 2: true} {
		m := enginetest.NewMatch(ledger.Mesh, false)
		callee := m.Nodes[1]
		opening := protocol.Marshal(protocol.KindPeerHello, protocol.PeerHello{Match: 1, Member: 2, Incarnation: m.Nodes[2].Status().Incarnation, Callee: 1})
		l, asked := m.Call("b", opening)
		enginetest.Say(l, protocol.Marshal(protocol.KindProof, enginetest.SignerOf(m.Nodes[signedBy]).Prove(protocol.ClaimOf(opening, "b"), asked)))
		m.Run(time.Second / 8)
		if linked := callee.LinkTo(2).Conn.Info().Remote == "caller"; linked != counts {
			t.Errorf("with the proof of seat %d, the caller stands for seat 2: %v", signedBy, linked)
		}
	}
}

func FuzzProof(f *testing.F) {
	f.Add(arbitrary[protocol.Proof](protocol.KindProof, 1).Body)
	f.Fuzz(func(t *testing.T, body []byte) {
		m := enginetest.NewMatch(ledger.Listen, false)
		l, _ := m.Call("a", protocol.Hello{}.Message())
		enginetest.Say(l, wire.Message{Kind: protocol.KindProof, Body: body})
		m.Run(time.Second / 4)
		if m.Nodes[0].Callers() > 0 || m.Nodes[0].Err() != nil {
			t.Fatal("it was neither refused nor taken in")
		}
	})
}

package engine_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/enginetest"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// spoil has an admitted peer send data: as a datagram with a valid start if kind
// is 0, and otherwise as a message. The low bits of how choose who tells whom.
func spoil(t *testing.T, how, kind byte, data []byte) {
	topology, barrier := ledger.Listen+ledger.Topology(how&2), how&1 == 1
	m := enginetest.NewMatch(topology, barrier)
	host, guest := m.Nodes[0], m.Nodes[2]
	l, route := enginetest.Upstream(guest), byte(link.RouteUp)
	switch how >> 2 % 3 {
	case 1:
		l, route = host.Sequencer.LinkTo(2), link.RouteDown
	case 2:
		if topology == ledger.Mesh {
			l, route = guest.LinkTo(1), link.RouteAcross
		}
	}
	if kind != 0 {
		l.Send(wire.Message{Kind: kind, Body: data})
	} else if len(data) > 0 && len(data) < link.MaxPacketBytes {
		for session := range byte(1 << link.SessionBits) {
			l.Conn.SendDatagram(append([]byte{data[0]&^0x1f | route | session<<2}, data[1:]...))
		}
		l.Conn.SendDatagram(data)
	}
	before := host.Head().Tick
	m.Run(3 * time.Second)
	// The peers of a mesh take each other's word, so only a star is held to playing on.
	if topology != ledger.Mesh && how>>2%3 != 1 && (host.Err() != nil || m.Nodes[1].Err() != nil || host.Head().Tick < before+20) {
		t.Fatalf("the others went from tick %d to %d: %v, %v", before, host.Head().Tick, host.Err(), m.Nodes[1].Err())
	}
}

// wellFormed returns a message of each kind with arbitrary values in its fields.
func wellFormed(seed uint64) []wire.Message {
	return []wire.Message{
		arbitrary[protocol.Welcome](protocol.KindWelcome, seed), arbitrary[protocol.Resume](protocol.KindResume, seed), arbitrary[protocol.Upload](protocol.KindUpload, seed),
		arbitrary[protocol.Offer](protocol.KindOffer, seed), arbitrary[ledger.Ref](protocol.KindHeld, seed), arbitrary[protocol.WantState](protocol.KindWantState, seed),
		arbitrary[protocol.StateRequest](protocol.KindStateRequest, seed), arbitrary[protocol.StateHead](protocol.KindState, seed), arbitrary[protocol.Loaded](protocol.KindLoaded, seed),
		arbitrary[protocol.Audit](protocol.KindAudit, seed), arbitrary[protocol.Hashes](protocol.KindHashes, seed), arbitrary[protocol.Verdict](protocol.KindVerdict, seed),
		arbitrary[protocol.Explanation](protocol.KindExplanation, seed), arbitrary[protocol.Ballot](protocol.KindBallot, seed), arbitrary[protocol.Vote](protocol.KindVote, seed),
		arbitrary[protocol.Handover](protocol.KindHandover, seed), arbitrary[protocol.Chat](protocol.KindChat, seed), arbitrary[[]string](protocol.KindRedirect, seed),
	}
}

func arbitrary[T any](kind byte, seed uint64) wire.Message {
	var body T
	ledger.MustPlan[T]().Arbitrary(&body, seed)
	return protocol.Marshal(kind, body)
}

func TestNothingThatAPeerSendsCrashesAnother(t *testing.T) {
	dice := rand.NewChaCha8([32]byte{})
	rounds := 48
	if testing.Short() {
		rounds = 12
	}
	for round := range rounds {
		for _, m := range wellFormed(uint64(round)) {
			spoil(t, byte(round), m.Kind, m.Body)
		}
		for size := 1; size < 200; size += size/2 + 1 {
			data := make([]byte, size)
			_, _ = dice.Read(data)
			spoil(t, byte(round), 0, data)
			spoil(t, byte(round), data[0]%(protocol.KindPeerHello+2), data)
		}
	}
}

func FuzzPeer(f *testing.F) {
	for how, m := range wellFormed(1) {
		f.Add(byte(how), m.Kind, m.Body)
		f.Add(byte(how), byte(0), m.Body)
	}
	f.Fuzz(spoil)
}

// openWith returns what the host says to a stranger whose first message is m.
func openWith(m wire.Message) error {
	match := enginetest.NewMatch(ledger.Listen, false)
	l := match.Dial("a")
	enginetest.Say(l, m)
	match.Run(time.Second / 4)
	if reply, ok := l.NextMessage(); ok && reply.Kind == protocol.KindRefusal {
		return protocol.RefusalError(reply.Body)
	}
	return nil
}

func TestAMalformedHelloIsToldWhatIsWrong(t *testing.T) {
	for want, m := range map[string]wire.Message{
		"the protocol version differs: the match speaks 2, not 9": {Kind: protocol.KindHello, Body: []byte{9, 0}},
		"the hello is malformed":                                  {Kind: protocol.KindHello, Body: []byte{2, 0, 7}},
		"not a hello":                                             {Kind: protocol.KindChat},
		"the limit is":                                            {Kind: protocol.KindHello, Body: make([]byte, 40_000)},
	} {
		if err := openWith(m); !errors.Is(err, engine.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzHello(f *testing.F) {
	f.Add(protocol.Hello{Seats: []int8{1}, Match: 1, Incarnation: 3, Promised: 9}.Message().Body)
	f.Add(protocol.Hello{Seats: []int8{engine.AnySeat, 100}}.Message().Body)
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, malformed := protocol.ParseHello(body); openWith(wire.Message{Kind: protocol.KindHello, Body: body}) == nil && malformed != nil {
			t.Fatal("a malformed hello was not refused")
		}
	})
}

func TestACommandForTheServersOwnSeatDoesNotDecode(t *testing.T) {
	setup := ledgertest.Setup(ledger.Server, false)
	f := ledger.Frame{Seats: 7, Inputs: make([]byte, 3), Commands: []ledger.Command{{Header: ledger.Header{Member: 3, Seat: 3}}}}
	if ledger.DecodeFrame(setup, new(ledger.Coder).Encode(setup, &f), &f) == nil {
		t.Error("under its real sender's name it would make a frame that nobody can read")
	}
}

func TestAnImpossiblePromiseCallsNoElection(t *testing.T) {
	m := enginetest.NewMatch(ledger.Listen, false)
	h := enginetest.HelloOf(m.Nodes[2])
	h.Promised = 1 << 30
	l, asked := m.Call("a", h.Message())
	enginetest.Say(l, protocol.Marshal(protocol.KindProof, enginetest.SignerOf(m.Nodes[2]).Prove(protocol.ClaimOf(h.Message(), "a"), asked)))
	m.Run(time.Second)
	if host := m.Nodes[0].Sequencer; host == nil || host.Head().Epoch() != 1 || host.Status().State != election.Sealing {
		t.Error("the host lost its epoch")
	}
}

func TestAKeyframeThatNobodyAskedForEndsTheConnection(t *testing.T) {
	m := enginetest.NewMatch(ledger.Listen, false)
	l := enginetest.Upstream(m.Nodes[2])
	l.Send(protocol.Marshal(protocol.KindState, protocol.StateHead{}))
	m.Run(time.Second)
	if !errors.Is(m.Nodes[2].Err(), engine.ErrRefused) {
		t.Errorf("its sender has %v", m.Nodes[2].Err())
	}
}

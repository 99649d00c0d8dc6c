package engine

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/internal/virtual"
)

// counter is a machine whose state is one number.
type counter struct{}

func (counter) Bind(*ledger.Setup) error { return nil }
func (counter) New() (State, error)      { return new(uint64), nil }
func (counter) Blank() State             { return new(uint64) }
func (counter) Copy(dst, src State)      { *dst.(*uint64) = *src.(*uint64) }
func (counter) Size(State) int           { return 8 }
func (counter) Fields() []string         { return nil }
func (counter) Schema() []byte           { return nil }
func (counter) Rehash(s State) uint64    { return *s.(*uint64) }
func (counter) Encode(_ []byte, s State) []byte {
	return binary.LittleEndian.AppendUint64(nil, *s.(*uint64))
}
func (counter) Guess([]byte) {}
func (counter) Reloaded()    {}

func (counter) Direct(State, uint32) error                  { return nil }
func (counter) Compare(State, State) Difference             { return Difference{} }
func (counter) Hash(s State, f []uint64) (uint64, []uint64) { return *s.(*uint64), f }

func (counter) Sample(_ int, tick uint32, input []byte) error {
	input[0] = byte(tick / 4)
	return nil
}

func (counter) Step(s State, t *ledger.Turn, effects []Effect) ([]Effect, error) {
	*s.(*uint64) = xxh3.HashSeed(t.Inputs, *s.(*uint64))
	for i := range t.Run {
		t.Settle(&t.Run[i], ledger.Ran)
	}
	return effects, nil
}

func (c counter) Rerun(s State, t *ledger.Turn) error {
	_, err := c.Step(s, t, nil)
	return err
}

func (counter) Decode(data []byte) (State, error) {
	if len(data) != 8 {
		return nil, errors.New("not a counter")
	}
	n := binary.LittleEndian.Uint64(data)
	return &n, nil
}

func testSetup(topology ledger.Topology, barrier bool) *ledger.Setup {
	return &ledger.Setup{
		Match: 1, Seats: 3, Players: 3, InputBytes: 1, TickRate: 30, MinTickRate: 30, MaxTickRate: 30, HashEvery: 1,
		Kinds: []ledger.Kind{{Name: "any"}}, Topology: topology, Barrier: barrier,
		WaitLimit: time.Second, RejoinWindow: time.Minute,
		CommandsPerTick: 16, PendingCommands: 100, PendingPerSeat: 30, CommandBytes: 4096, PendingBytes: 8192,
	}
}

type match struct {
	net   *virtual.Network
	nodes []*Node
}

func newMatch(topology ledger.Topology, barrier bool) *match {
	return newMatchOf(testSetup(topology, barrier))
}

func newMatchOf(setup *ledger.Setup) *match {
	m := &match{net: virtual.New(1, virtual.Conditions{RTT: 20 * time.Millisecond})}
	for seat, name := range []string{"a", "b", "c"} {
		host := m.net.Host(name)
		c := Config{
			Machine: counter{}, Dialer: host.Dialer("a"), Listener: host.Listen(), Token: "token of " + name, Client: name, Seats: []int{seat}, Predict: 4 * (seat % 2), Delay: 2,
			SnapshotBytes: 1 << 20, EvidenceBytes: 1 << 20, Slowest: 30, FastForward: 600, FarBehind: time.Second / 2, ConnectTimeout: time.Minute,
			MaxSpectators: 4, MaxStateBytes: 1 << 20, MaxLogBytes: 1 << 20, Background: func(work func()) { work() }, OutOfTime: func() bool { return false },
		}
		if seat == 0 {
			c.Host, c.Setup = true, setup
		}
		m.nodes = append(m.nodes, New(c))
	}
	m.run(2 * time.Second)
	return m
}

func (m *match) run(d time.Duration) {
	for end := m.net.Now() + d; m.net.Now() < end; {
		m.net.AdvanceTo(m.net.Now() + 16*time.Millisecond)
		for _, n := range m.nodes {
			n.Update(m.net.Now())
			n.Stats()
		}
	}
}

// spoil has an admitted peer send data: as a datagram with a valid start if kind
// is 0, and otherwise as a message. The low bits of how choose who tells whom.
func spoil(t *testing.T, how, kind byte, data []byte) {
	topology, barrier := ledger.Listen+ledger.Topology(how&2), how&1 == 1
	m := newMatch(topology, barrier)
	host, guest := m.nodes[0], m.nodes[2]
	l, start := guest.member.upstream, routeUp|guest.member.session<<2
	switch how >> 2 % 3 {
	case 1:
		l, start = host.sequencer.byMember[2].link, routeDown|guest.member.session<<2
	case 2:
		if topology == ledger.Mesh {
			l, start = guest.member.mesh.peers[1].link, routeAcross|guest.member.inEpoch<<2
		}
	}
	if kind != 0 {
		l.send(wire.Message{Kind: kind, Body: data})
	} else if len(data) > 0 && len(data) < maxPacketBytes {
		l.conn.SendDatagram(append([]byte{data[0]&^0x1f | byte(start)}, data[1:]...))
		l.conn.SendDatagram(data)
	}
	before := host.Head().Tick
	m.run(3 * time.Second)
	// The peers of a mesh take each other's word, so only a star is held to playing on.
	if topology != ledger.Mesh && how>>2%3 != 1 && (host.Err() != nil || m.nodes[1].Err() != nil || host.Head().Tick < before+20) {
		t.Fatalf("the others went from tick %d to %d: %v, %v", before, host.Head().Tick, host.Err(), m.nodes[1].Err())
	}
}

// wellFormed returns a message of each kind with arbitrary values in its fields.
func wellFormed(seed uint64) []wire.Message {
	return []wire.Message{
		arbitrary[welcome](kindWelcome, seed), arbitrary[resume](kindResume, seed), arbitrary[upload](kindUpload, seed),
		arbitrary[offer](kindOffer, seed), arbitrary[ledger.Ref](kindHeld, seed), arbitrary[wantState](kindWantState, seed),
		arbitrary[stateRequest](kindStateRequest, seed), arbitrary[stateHead](kindState, seed), arbitrary[loaded](kindLoaded, seed),
		arbitrary[audit](kindAudit, seed), arbitrary[hashes](kindHashes, seed), arbitrary[verdict](kindVerdict, seed),
		arbitrary[explanation](kindExplanation, seed), arbitrary[ballot](kindBallot, seed), arbitrary[vote](kindVote, seed),
		arbitrary[handover](kindHandover, seed), arbitrary[chat](kindChat, seed), arbitrary[[]string](kindRedirect, seed),
	}
}

func arbitrary[T any](kind byte, seed uint64) wire.Message {
	var body T
	ledger.MustPlan[T]().Arbitrary(&body, seed)
	return message(kind, body)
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
			spoil(t, byte(round), data[0]%(kindPeerHello+2), data)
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

// knockWith returns what the host says to a stranger whose first message is m.
func knockWith(m wire.Message) error {
	match := newMatch(ledger.Listen, false)
	stranger := &Node{}
	l := stranger.newLink(match.net.Host("stranger").Dialer("a").Dial(""))
	l.send(m)
	l.flush()
	match.run(time.Second / 4)
	if reply, ok := l.nextMessage(); ok && reply.Kind == kindRefusal {
		return refusalError(reply.Body)
	}
	return nil
}

func TestAMalformedHelloIsToldWhatIsWrong(t *testing.T) {
	for want, m := range map[string]wire.Message{
		"the protocol version differs: the match speaks 2, not 9": {Kind: kindHello, Body: []byte{9, 0}},
		"the hello is malformed":                                  {Kind: kindHello, Body: []byte{2, 0, 7}},
		"not a hello":                                             {Kind: kindChat},
		"the limit is":                                            {Kind: kindHello, Body: make([]byte, 40_000)},
	} {
		if err := knockWith(m); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzHello(f *testing.F) {
	f.Add(hello{Seats: []int8{1}, Match: 1, Incarnation: 3, Promised: 9}.message().Body)
	f.Add(hello{Seats: []int8{AnySeat, 100}}.message().Body)
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, malformed := parseHello(body); knockWith(wire.Message{Kind: kindHello, Body: body}) == nil && malformed != nil {
			t.Fatal("a malformed hello was not refused")
		}
	})
}

func TestTheProtocolPageShowsTheBytesThatAreSent(t *testing.T) {
	page, err := os.ReadFile("../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	setup := testSetup(ledger.Server, false)
	n := &Node{setup: setup}
	l := n.newLink(nil)
	l.probedAt = 0

	var out wire.Outbox
	var chunk []byte
	out.Add(wire.Urgent, message(kindChat, chat{Seat: 2, Text: "hi"}))
	out.Flush(func(p []byte) int { chunk = append(chunk, p...); return len(p) }, 100, 0)

	var entries frameLog
	for i, input := range []byte{5, 5, 9} {
		entries.put(ledger.Index(101+i), &ledger.Frame{Seats: 1, Inputs: []byte{input, 0, 0}})
	}
	w := l.begin(header{routeUp, 1, true, 100}, ledger.New(setup), nil)
	digest{}.write(w, 100)
	(&entryFeed{acked: 101}).write(w, n, entryRun{entries: &entries, head: 100, timed: true})

	frame := ledger.Frame{Seats: 7, Inputs: []byte{0, 9, 0}, Commands: []ledger.Command{{Header: ledger.Header{Member: 1, Seat: 1, Number: 4}}}}
	frame.Commands[0].Share([]byte{0xaa})

	for name, bytes := range map[string][]byte{"chunk": chunk, "datagram": w.Finish(), "frame": n.coder.Encode(setup, &frame)} {
		if want := "`" + hex.EncodeToString(bytes) + "`"; !strings.Contains(string(page), want) {
			t.Errorf("the page does not show the %s as %s", name, want)
		}
	}
}

func TestACommandForTheServersOwnSeatDoesNotDecode(t *testing.T) {
	setup := testSetup(ledger.Server, false)
	f := ledger.Frame{Seats: 7, Inputs: make([]byte, 3), Commands: []ledger.Command{{Header: ledger.Header{Member: 3, Seat: 3}}}}
	if ledger.DecodeFrame(setup, new(ledger.Coder).Encode(setup, &f), &f) == nil {
		t.Error("under its real sender's name it would make a frame that nobody can read")
	}
}

func TestAnImpossiblePromiseCallsNoElection(t *testing.T) {
	m := newMatch(ledger.Listen, false)
	h := m.nodes[2].member.hello()
	h.Promised = 1 << 30
	l, asked := m.call("a", h.message())
	say(l, message(kindProof, m.nodes[2].member.signer.prove(claimOf(h.message(), "a"), asked)))
	m.run(time.Second)
	if m.nodes[0].sequencer == nil || m.nodes[0].sequencer.epoch != 1 || m.nodes[0].sequencer.election != nil {
		t.Error("the host lost its epoch")
	}
}

func TestAKeyframeThatNobodyAskedForEndsTheConnection(t *testing.T) {
	m := newMatch(ledger.Listen, false)
	l := m.nodes[2].member.upstream
	l.send(message(kindState, stateHead{}))
	m.run(time.Second)
	if !errors.Is(m.nodes[2].Err(), ErrRefused) {
		t.Errorf("its sender has %v", m.nodes[2].Err())
	}
}

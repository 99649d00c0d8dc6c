package relay

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

// These tests drive each part of a room alone, with no socket and no goroutine.

func testNode(d directory.Directory) *node {
	limits, _ := Limits{}.withDefaults()
	n := &node{
		limits: limits, directory: d, log: slog.New(slog.DiscardHandler), refusalLogs: rate.NewLimiter(0, 0),
		quotas: quotas{limits: limits, addresses: map[string]*usage{}}, life: context.Background(),
	}
	n.metrics = newMetrics(n)
	_, _ = n.openOutbox() // only a disk can fail
	return n
}

func testLabel() roomLabel {
	return roomLabel{code: "DEN", game: "tally", log: slog.New(slog.DiscardHandler), wake: func() {}}
}

// A memoryConn is one end of a stream.
type memoryConn struct {
	transport.Conn
	in, out *bytes.Buffer
	closed  bool
	reason  string
}

func (c *memoryConn) WriteStream(p []byte) int   { n, _ := c.out.Write(p); return n }
func (c *memoryConn) ReadStream(p []byte) int    { n, _ := c.in.Read(p); return n }
func (c *memoryConn) ReceiveDatagram([]byte) int { return 0 }
func (c *memoryConn) Notify(func())              {}
func (c *memoryConn) Info() transport.Info       { return transport.Info{} }
func (c *memoryConn) Err() error                 { return nil }
func (c *memoryConn) Close(reason string)        { c.closed, c.reason = true, reason }

// A testGuest is a guest together with its client's end.
type testGuest struct {
	*guest
	conn   *memoryConn
	remote *relaywire.Pipe
}

func newTestGuest(id string, request relaywire.Request) testGuest {
	conn := &memoryConn{in: new(bytes.Buffer), out: new(bytes.Buffer)}
	g := testNode(new(directory.Memory)).newGuest(conn)
	g.id, g.request = id, request
	return testGuest{g, conn, &relaywire.Pipe{Conn: &memoryConn{in: conn.out, out: conn.in}}}
}

// last returns the latest message of a kind that the client has not yet read.
func (g testGuest) last(kind string) (found relaywire.Message) {
	for m, ok := g.remote.Receive(); ok; m, ok = g.remote.Receive() {
		if m.Kind == kind {
			found = m
		}
	}
	return found
}

func TestAGuestListFreesAClosedGuestsPlaceAndTimesItsEmptiness(t *testing.T) {
	now := time.Now()
	list := guestList{limit: 1}
	ann, bob := newTestGuest("ann", relaywire.Request{}), newTestGuest("bob", relaywire.Request{})
	if list.add(ann.guest, now) != nil || list.add(bob.guest, now) == nil {
		t.Fatal("a room for one did not take exactly one")
	}
	list.closeAll(errEmpty)
	if emptyFor := list.check(now.Add(time.Minute)); emptyFor != time.Minute || ann.conn.reason != errEmpty.Error() {
		t.Errorf("empty for %v, and the guest was told %q", emptyFor, ann.conn.reason)
	}
	if err := list.add(bob.guest, now); err != nil {
		t.Error(err)
	}
}

func TestANodeListKeepsItsSparesUntilTheyGo(t *testing.T) {
	var others []directory.Node
	for _, address := range strings.Fields("a b c d e f") {
		others = append(others, directory.Node{Address: address})
	}
	var list nodeList
	if !list.update("self", others) || len(list.spares) != spareNodes || list.update("self", others) {
		t.Fatalf("the spares are %v, or were not kept", list.spares)
	}
	before := list.spares
	others[before[0][0]-'a'].Draining = true
	if !list.update("self", others) || slices.Contains(list.spares, before[0]) || !slices.Equal(list.spares[:3], before[1:]) {
		t.Errorf("%v became %v when the first began to drain", before, list.spares)
	}
}

func TestASwitchboardRingsTheHostAndSplicesItsAnswer(t *testing.T) {
	now := time.Now()
	board := newSwitchboard(false, time.Second, func() {})
	enter := func(id string, request relaywire.Request) (testGuest, error) {
		g := newTestGuest(id, request)
		return g, board.enter(g.guest, relaywire.New(relaywire.Welcome), "host", now)
	}
	host, _ := enter("host", relaywire.Request{Kind: relaywire.Peer})
	caller, _ := enter("ann", relaywire.Request{Kind: relaywire.Call, Pass: "pass"})
	answer := relaywire.Request{Kind: relaywire.Answer, Pass: "pass", Argument: host.last(relaywire.Ring).Get("call")}
	if _, err := enter("bob", answer); !errors.Is(err, errPeerLost) {
		t.Errorf("another peer's answer gave %v", err)
	}
	callee, err := enter("host", answer)
	caller.remote.Send(relaywire.New(relaywire.Chat, "text", "hello"))
	board.update(now)
	if err != nil || callee.last(relaywire.Chat).Get("text") != "hello" {
		t.Errorf("the call did not carry the caller's bytes: %v", err)
	}
}

// A fakeMatch serves both as a lobby's match and as an embedder's.
type fakeMatch struct {
	prepared, closed int
	playing          []*member
	tick             lockstep.Tick
	err              error
}

func (m *fakeMatch) prepare(bool, string)     { m.prepared++ }
func (m *fakeMatch) close(error)              { m.closed++ }
func (m *fakeMatch) awaited() bool            { return false }
func (m *fakeMatch) hostPeer() (string, bool) { return "", false }
func (m *fakeMatch) protected() []*member     { return m.playing }
func (m *fakeMatch) Update(time.Time)         {}
func (m *fakeMatch) Idle() time.Duration      { return 0 }
func (m *fakeMatch) Tick() lockstep.Tick      { return m.tick }
func (m *fakeMatch) Done() bool               { return m.err != nil }
func (m *fakeMatch) Err() error               { return m.err }
func (m *fakeMatch) Close() error             { m.closed++; return nil }

func TestALobbyEndsARoundInPlayOnlyWhenEveryPlayerAsks(t *testing.T) {
	now, match := time.Now(), new(fakeMatch)
	l := &lobbyServer{roomLabel: testLabel(), roster: newRoster(), clients: clientSet{}, guests: new(guestList), match: match}
	say := func(g testGuest, kind string, fields ...string) {
		g.remote.Send(relaywire.New(kind, fields...))
		l.listen(now)
		l.publish()
	}
	ann, bob := newTestGuest("ann", relaywire.Request{Kind: relaywire.Create}), newTestGuest("bob", relaywire.Request{Kind: relaywire.Lobby})
	for _, g := range []testGuest{ann, bob} {
		l.clients.add(g.guest, relaywire.New(relaywire.Welcome), now, l.wake)
		say(g, relaywire.Enter)
		say(g, relaywire.Ready, "ready", "true")
	}
	say(ann, relaywire.Start)
	match.playing = l.roster.players()
	say(ann, relaywire.Kick, "id", "bob")
	if code := ann.last(relaywire.Denied).Get("code"); code != "phase" {
		t.Errorf("the host's kick of a player was denied with %q", code)
	}
	say(ann, relaywire.Rematch)
	if match.prepared != 1 || match.closed != 0 {
		t.Fatalf("after the host alone asked, the match is %+v", match)
	}
	say(bob, relaywire.Rematch)
	if phase := bob.last(relaywire.Room).Get("phase"); match.closed != 1 || phase != string(lobby.PhaseGathering) {
		t.Errorf("after both asked, the room is %s and the match %+v", phase, match)
	}
}

func TestAMatchThatFailsIsCalledOffOnlyBeforeItsFirstTick(t *testing.T) {
	for tick, want := range []matchOutcome{matchCannotBegin, matchOver} {
		match, n := &fakeMatch{tick: lockstep.Tick(tick)}, testNode(new(directory.Memory))
		n.options.NewMatch = func(MatchInfo) (Match, error) { return match, nil }
		h := &matchHost{roomLabel: testLabel(), node: n, roster: &roster{Phase: lobby.PhasePlaying}}
		if err := h.open(); err != nil {
			t.Fatal(err)
		}
		match.err = errors.New("broken")
		if got, _ := h.update(time.Now()); got != want {
			t.Errorf("on tick %d the outcome is %d, want %d", tick, got, want)
		}
	}
}

func TestOnlyTheLobbysHostEntersAMatchThatHasNoSetup(t *testing.T) {
	h := &matchHost{
		roomLabel: testLabel(), node: testNode(new(directory.Memory)), roster: &roster{Phase: lobby.PhasePlaying, Host: "ann"},
		guests: new(guestList), leased: func() bool { return true },
	}
	if err := h.open(); err != nil || h.stage != stageAwaitingSetup {
		t.Fatal(h.stage, err)
	}
	ann, bob := newTestGuest("ann", relaywire.Request{}), newTestGuest("bob", relaywire.Request{})
	h.enter(bob.guest)
	h.enter(ann.guest)
	if _, err := h.update(time.Now().Add(holdTime + time.Millisecond)); err != nil || ann.conn.closed || bob.conn.reason != errNoSetup.Error() {
		t.Errorf("%v; the host was told %q, and the other member %q", err, ann.conn.reason, bob.conn.reason)
	}
}

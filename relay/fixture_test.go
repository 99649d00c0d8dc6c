//go:build !js

package relay_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
)

var key = []byte("a key of thirty-two bytes or more")

// expiry is the same in each ticket, since a later one would return its player to a seat.
var expiry = time.Now().Add(24 * time.Hour)

// A fixture is a relay on loopback.
type fixture struct {
	*testing.T
	*relay.Service
	base    invite.Invite
	dialer  transport.Dialer
	options relay.Options
}

func start(t *testing.T, options relay.Options) *fixture {
	return startOn(t, nettest.Must(quic.Listen("", quic.Options{})), options)
}

func startOn(t *testing.T, listener transport.Listener, options relay.Options) *fixture {
	service := nettest.Must(relay.New(listener, options))
	t.Cleanup(func() { service.Close() })
	return &fixture{t, service, nettest.Must(invite.Parse(listener.Address())), quic.Dialer(listener.Address()), options}
}

// invite leads to a room of Tally, with a ticket if the relay needs one.
func (f *fixture) invite(room, player string) invite.Invite {
	to := f.base
	to.Game, to.Room = "tally", room
	if f.options.TicketKey != nil {
		to.Ticket = nettest.Must(relay.Ticket{Room: room, Player: player, Expires: expiry}.Sign(key))
	}
	return to
}

func (f *fixture) dial(to invite.Invite) transport.Conn {
	conn := f.dialer.Dial(to.String())
	f.Cleanup(func() { conn.Close("") })
	return conn
}

func (f *fixture) get(path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	f.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

func (f *fixture) awaitMetric(line string) {
	f.Helper()
	nettest.Await(f, "the metric "+line, func() bool {
		time.Sleep(10 * time.Millisecond)
		return strings.Contains(f.get("/metrics").Body.String(), "\nlockstep_relay_"+line+"\n")
	})
}

func wantText(t testing.TB, got any, want string) {
	t.Helper()
	text, _ := got.(string)
	if err, ok := got.(error); ok {
		text = err.Error()
	}
	if !strings.Contains(text, want) {
		t.Errorf("got %q, want it to say %q", text, want)
	}
}

type tallyPeer = lockstep.Peer[tally.World, tally.Input]

// A player is a peer that runs on a goroutine of its own.
type player struct {
	mu     sync.Mutex
	peer   *tallyPeer
	events []lockstep.Event
}

// play joins a match. One that it creates starts with one player, unless the options ask for more.
func play(t testing.TB, dialer transport.Dialer, options lockstep.Options) *player {
	options.Match.Players = max(options.Match.Players, 1)
	return run(t, nettest.Must(lockstep.Join(tally.Game, dialer, options)))
}

func run(t testing.TB, peer *tallyPeer) *player {
	p := &player{peer: peer}
	p.peer.SetPilot(tally.Game.Bot)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		for ctx.Err() == nil {
			p.with(func(peer *tallyPeer) {
				peer.Update(time.Now())
				p.events = slices.AppendSeq(p.events, peer.Events())
			})
			time.Sleep(10 * time.Millisecond)
		}
	})
	t.Cleanup(func() {
		cancel()
		running.Wait()
		p.peer.Close()
	})
	return p
}

func (f *fixture) play(room, name string, options lockstep.Options) *player {
	options.Create = true
	return play(f, lobby.Dialer(f.dialer, f.invite(room, name).String()), options)
}

func (p *player) with(use func(*tallyPeer)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use(p.peer)
}

func (p *player) await(t testing.TB, what string, done func(*tallyPeer) bool) {
	t.Helper()
	nettest.Await(t, what, func() (ok bool) {
		p.with(func(peer *tallyPeer) { ok = done(peer) })
		return ok
	})
}

// end waits for the peer to stop.
func (p *player) end(t testing.TB) (hash lockstep.Hash, err error) {
	t.Helper()
	p.await(t, "the peer to stop", func(peer *tallyPeer) bool {
		hash, err = peer.Stats().Hash, peer.Err()
		return peer.Done()
	})
	return hash, err
}

func finishInSync(t testing.TB, players ...*player) lockstep.Hash {
	t.Helper()
	want, _ := players[0].end(t)
	for i, p := range players {
		if hash, err := p.end(t); err != nil || hash != want || hash == 0 {
			t.Fatalf("player %d ended with %v and the error %v; the first has %v", i, hash, err, want)
		}
	}
	return want
}

// playOn sees each player confirm and check some more ticks, without a desync.
func playOn(t testing.TB, players ...*player) {
	t.Helper()
	for _, p := range players {
		var from lockstep.Tick
		p.with(func(peer *tallyPeer) { from = peer.Stats().CheckedTick })
		p.await(t, "the match to go on", func(peer *tallyPeer) bool {
			if peer.Done() || peer.Stats().Mismatches > 0 {
				t.Fatalf("the match stopped with %v, after %d mismatches", peer.Err(), peer.Stats().Mismatches)
			}
			return peer.Stats().CheckedTick > from+3
		})
	}
}

func (f *fixture) create(rules lobby.Rules, name string) *lobby.Client {
	c := lobby.Create(f.dialer, f.invite("", name).String(), rules, lobby.Options{Name: name})
	return f.entered(c)
}

func (f *fixture) join(code string, options lobby.Options) *lobby.Client {
	return f.entered(lobby.Join(f.dialer, f.invite(code, options.Name).String(), options))
}

func (f *fixture) entered(c *lobby.Client) *lobby.Client {
	f.Helper()
	f.Cleanup(c.Leave)
	nettest.Await(f, "a place in the room", func() bool { return c.Room().Code != "" || c.Err() != nil })
	return c
}

// matchOf leads to a member's match, for a peer that does not keep to lobby.Play.
func (f *fixture) matchOf(c *lobby.Client) transport.Dialer {
	return lobby.Dialer(f.dialer, c.MatchInvite())
}

func (f *fixture) awaitRoom(c *lobby.Client, what string, done func(lobby.Room) bool) lobby.Room {
	f.Helper()
	nettest.Await(f, what, func() bool { return done(c.Room()) })
	return c.Room()
}

func (f *fixture) nextEvent(c *lobby.Client) (event lobby.Event) {
	f.Helper()
	nettest.Await(f, "a lobby event", func() bool {
		for event = range c.Events() {
			return true
		}
		return false
	})
	return event
}

func (f *fixture) lobbyError(c *lobby.Client) error {
	f.Helper()
	nettest.Await(f, "the lobby to fail", func() bool { return c.Err() != nil })
	return c.Err()
}

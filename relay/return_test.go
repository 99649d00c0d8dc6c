package relay_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

func TestLeavingTheRoomDuringPlayFreesTheSeat(t *testing.T) {
	onRelayAndServer(t, func(f *fixture) {
		ann, bo, room := f.started(lobby.Rules{})
		host := f.playRound(ann, 1, 0)
		playOn(f, host, f.playRound(bo, 1, 0))
		bo.Leave()
		host.await(f, "Bo to leave", func(peer *tallyPeer) bool { return peer.Players()[1].Status == lockstep.StatusLeft })
		playOn(f, host, f.playRound(f.join(room.Code, lobby.Options{Name: "Bo again"}), 1, 0))
		host.await(f, "Bo to return", func(peer *tallyPeer) bool {
			return peer.Players()[1].Status == lockstep.StatusPresent && peer.Players()[1].Name == "Bo again"
		})
	})
}

// A breakable dialer's connections can lose what they send, or what they receive.
type breakable struct {
	transport.Dialer
	mute, deaf atomic.Bool
}

type breakableConn struct {
	transport.Conn
	*breakable
}

func (b *breakable) Dial(address string) transport.Conn {
	return breakableConn{b.Dialer.Dial(address), b}
}

func (c breakableConn) WriteStream(p []byte) int {
	if c.mute.Load() {
		return len(p)
	}
	return c.Conn.WriteStream(p)
}

func (c breakableConn) ReadStream(p []byte) int {
	if c.deaf.Load() {
		return 0
	}
	return c.Conn.ReadStream(p)
}

func TestEachLineArrivesOnceThroughAnOutage(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann, link := f.create(lobby.Rules{}, "Ann"), &breakable{Dialer: f.dialer}
	bo := f.entered(lobby.Join(link, f.invite(ann.Room().Code, "").String(), lobby.Options{}))

	link.deaf.Store(true)
	bo.Say("its echo is lost")
	heard := []string{f.nextEvent(ann).Text}
	link.mute.Store(true)
	bo.Say("it is lost")
	nettest.Await(t, "Bo to notice", bo.Reconnecting)
	bo.Say("it waits")
	want := []string{"its echo is lost", "it is lost", "it waits"}
	if !slices.Equal(bo.Unsent(), want) {
		t.Errorf("the unsent lines are %q", bo.Unsent())
	}
	link.mute.Store(false)
	link.deaf.Store(false)
	nettest.Await(t, "Bo to be back", func() bool { return !bo.Reconnecting() && len(bo.Unsent()) == 0 })
	bo.Say("the end")

	want = append(want, "the end")
	for client, lines := range map[*lobby.Client][]string{ann: heard, bo: nil} {
		for !slices.Contains(lines, "the end") {
			lines = append(lines, f.nextEvent(client).Text)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("seat %d heard %q", client.Room().You.Seat, lines)
		}
	}
}

func TestATitlesLimitCountsCharacters(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	title := strings.Repeat("勝", 64)
	ann := f.create(lobby.Rules{Title: title}, "Ann")
	if got := ann.Room().Rules.Title; got != title {
		t.Fatalf("the title is %q, with the error %v", got, ann.Err())
	}
	ann.SetRules(lobby.Rules{Title: title + "!"})
	f.wantDenial(ann, lobby.RequestSetRules, lobby.ErrInvalid, "65 characters")
}

func TestALaterTicketReturnsToASeatInALobbysMatch(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	ann, link := f.entered(lobby.Create(f.dialer, f.invite("den", "Ann").String(), lobby.Rules{}, lobby.Options{})), &breakable{Dialer: f.dialer}
	bo := f.entered(lobby.Join(link, f.invite("den", "Bo").String(), lobby.Options{}))
	bo.SetReady(true)
	f.awaitRoom(ann, "readiness", func(room lobby.Room) bool { return len(room.Members) == 2 && room.Members[1].Ready })
	ann.Start()
	host := f.playRound(ann, 1, 0)
	playOn(t, host, f.playRound(bo, 1, 0))
	link.mute.Store(true)

	to := f.invite("den", "Bo")
	to.Ticket = nettest.Must(relay.Ticket{Room: "den", Player: "Bo", Expires: expiry.Add(time.Minute)}.Sign(key))
	playOn(t, f.playRound(f.entered(lobby.Join(f.dialer, to.String(), lobby.Options{})), 1, 0), host)
	host.with(func(*tallyPeer) {
		if slices.ContainsFunc(host.events, func(e lockstep.Event) bool { return e.Status == lockstep.StatusLeft }) {
			t.Error("the seat was given up, and not kept")
		}
	})
}

//go:build !js

package relay_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
)

func seating(room lobby.Room) string {
	var seats []string
	for _, m := range room.Members {
		seats = append(seats, fmt.Sprint(m.Name, ":", m.Seat))
	}
	return strings.Join(seats, " ")
}

func (f *fixture) awaitSeating(c *lobby.Client, want string) {
	f.Helper()
	f.awaitRoom(c, "the seating "+want, func(room lobby.Room) bool { return seating(room) == want })
}

func wantRefusal(t *testing.T, err, kind error, text string) {
	t.Helper()
	wantText(t, err, text)
	for _, other := range []error{
		lobby.ErrNoRoom, lobby.ErrFull, lobby.ErrKicked, lobby.ErrTicket, lobby.ErrToken, lobby.ErrInRoom, lobby.ErrNoLobby, lobby.ErrPeerToPeer,
		lobby.ErrNotHost, lobby.ErrNotReady, lobby.ErrPhase, lobby.ErrInvalid, lobby.ErrRematch, lobby.ErrCalledOff,
	} {
		if errors.Is(err, other) != errors.Is(kind, other) || !errors.Is(err, kind) {
			t.Errorf("errors.Is(%q, %q) is %v", err, other, errors.Is(err, other))
		}
	}
}

// startRound readies the guests and starts the match.
func (f *fixture) startRound(host *lobby.Client, guests ...*lobby.Client) {
	f.Helper()
	for _, guest := range guests {
		guest.SetReady(true)
	}
	f.awaitRoom(host, "everyone to be ready", func(room lobby.Room) bool {
		// The host may not have heard of a guest at all yet.
		return !slices.ContainsFunc(guests, func(guest *lobby.Client) bool {
			id := guest.Room().You.ID
			return !slices.ContainsFunc(room.Members, func(m lobby.Member) bool { return m.ID == id && m.Ready })
		})
	})
	host.Start()
}

func (f *fixture) playRound(c *lobby.Client, round, ticks int) *player {
	f.awaitRoom(c, "the match to start", func(room lobby.Room) bool { return room.Round == round })
	return run(f, nettest.Must(lobby.Play(tally.Game, c, lockstep.Options{Match: lockstep.Match{Ticks: ticks}})))
}

func (f *fixture) wantDenial(c *lobby.Client, request lobby.Request, kind error, text string) {
	f.Helper()
	event := f.nextEvent(c)
	wantRefusal(f.T, event.Err, kind, text)
	if fmt.Sprint(event.Kind) != "denied" || event.Request != request {
		f.Errorf("got %+v, want a denial of %s", event, request)
	}
}

func TestLobbyLeadsToAMatchAndARematch(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann := f.create(lobby.Rules{Settings: map[string]string{"ballast": "64"}}, "Ann")
	bo := f.join(strings.ToLower(ann.Room().Code), lobby.Options{Name: "Bo"})

	ann.Start()
	f.wantDenial(ann, lobby.RequestStart, lobby.ErrNotReady, "Bo is not ready")
	var hashes []lockstep.Hash
	for round := 1; round <= 2; round++ {
		f.startRound(ann, bo)
		first, second := f.playRound(ann, round, 15), f.playRound(bo, round, 15)
		hashes = append(hashes, finishInSync(t, first, second))
		second.with(func(peer *tallyPeer) {
			if !slices.Equal(peer.Seats(), []lockstep.Seat{1}) || len(peer.Confirmed().Ballast) != 8 {
				t.Errorf("Bo has the seats %v, and %d words of ballast", peer.Seats(), len(peer.Confirmed().Ballast))
			}
		})
		f.awaitRoom(ann, "the match to finish", func(room lobby.Room) bool { return room.Phase == lobby.PhaseFinished })
		ann.Rematch()
		f.awaitRoom(ann, "the room to gather", func(room lobby.Room) bool { return room.Phase == lobby.PhaseGathering && !room.Members[1].Ready })
	}
	if hashes[0] == hashes[1] {
		t.Error("the rematch repeated the first match")
	}
}

func TestSeatsKeepTheirOrderAndTheHostIsSucceeded(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann := f.create(lobby.Rules{Seats: 3}, "Ann")
	code := ann.Room().Code
	f.join(code, lobby.Options{Name: "Eye", Spectate: true}).SetReady(true)
	bo, cy := f.join(code, lobby.Options{Name: "Bo"}), f.join(code, lobby.Options{Name: "Cy"})
	wantRefusal(t, f.join(code, lobby.Options{Name: "Late"}).Err(), lobby.ErrFull, "all 3 seats are taken")

	bo.Leave()
	f.awaitSeating(cy, "Ann:0 Cy:2 Eye:-1")
	di := f.join(code, lobby.Options{Name: "Di"})
	ann.Leave()
	f.awaitSeating(di, "Di:1 Cy:2 Eye:-1")
	f.startRound(di, cy)
	f.awaitSeating(cy, "Di:0 Cy:1 Eye:-1")
}

func TestOnlyTheHostCommandsAndTextStaysText(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann := f.create(lobby.Rules{}, "Ann")
	bo := f.join(ann.Room().Code, lobby.Options{Name: "Bo"})
	for request, ask := range map[lobby.Request]func(){
		lobby.RequestStart: bo.Start, lobby.RequestRematch: bo.Rematch,
		lobby.RequestKick: func() { bo.Kick(ann.Room().You.ID) }, lobby.RequestSetRules: func() { bo.SetRules(lobby.Rules{}) },
	} {
		ask()
		f.wantDenial(bo, request, lobby.ErrNotHost, "only the host")
	}
	for want, bad := range map[string]struct {
		request lobby.Request
		ask     func()
	}{
		"the limit is 64": {lobby.RequestSetName, func() { ann.SetName(strings.Repeat("n", 65)) }},
		"plain text":      {lobby.RequestSay, func() { ann.Say("\x1b[2J") }},
		"too long":        {lobby.RequestSay, func() { ann.Say(strings.Repeat("x", 100_000)) }},
		"from 2 to 32":    {lobby.RequestSetRules, func() { ann.SetRules(lobby.Rules{Seats: 1}) }},
		"4096 bytes":      {lobby.RequestSetRules, func() { ann.SetRules(lobby.Rules{Settings: map[string]string{"a": strings.Repeat("x", 4096)}}) }},
		"no such other":   {lobby.RequestKick, func() { ann.Kick("nobody") }},
	} {
		bad.ask()
		f.wantDenial(ann, bad.request, lobby.ErrInvalid, want)
	}
	ann.Rematch()
	f.wantDenial(ann, lobby.RequestRematch, lobby.ErrPhase, "no match has started")

	const line = "<b>gg</b> &id=1?%zz 勝"
	bo.SetName("B&o")
	bo.SetReady(true)
	bo.Say(line)
	if got := f.nextEvent(ann); got != (lobby.Event{Kind: lobby.EventChat, From: bo.Room().You.ID, Name: "B&o", Text: line}) {
		t.Errorf("Ann heard %+v", got)
	}
	ann.SetRules(lobby.Rules{Title: "new"})
	if room := f.awaitRoom(bo, "new rules", func(room lobby.Room) bool { return room.Rules.Title == "new" }); room.You.Ready {
		t.Error("Bo is still ready, for rules that he has not seen")
	}
	ann.Kick(bo.Room().You.ID)
	wantRefusal(t, f.lobbyError(bo), lobby.ErrKicked, "the host removed you")
}

func TestListShowsOnlyPublicRoomsWithAFreeSeat(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	open := f.create(lobby.Rules{Public: true, Title: "Open"}, "Ann")
	f.create(lobby.Rules{Title: "Private"}, "Bo")
	f.create(lobby.Rules{Public: true, Title: "Full", Seats: 1}, "Cy")
	to := f.base
	want := []lobby.Listing{{Code: open.Room().Code, Game: "tally", Title: "Open", Players: 1, Seats: 4}}
	if got := nettest.Must(lobby.List(t.Context(), f.dialer, to.String())); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	to.Game = "duel"
	if got := nettest.Must(lobby.List(t.Context(), f.dialer, to.String())); len(got) != 0 {
		t.Errorf("another game's list has %+v", got)
	}
	open.Leave()
	f.awaitMetric("rooms 2")
	wantRefusal(t, f.join(want[0].Code, lobby.Options{}).Err(), lobby.ErrNoRoom, "there is no room")
}

func TestPlaceInALobbyNeedsItsToken(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	ann := f.entered(lobby.Create(f.dialer, f.invite("den", "Ann").String(), lobby.Rules{}, lobby.Options{}))
	bo := f.join("den", lobby.Options{Name: "Bo"})
	if got := ann.Room().You; got.Player != "Ann" || got.Name != "Ann" {
		t.Errorf("the ticket's player is not the member's: %+v", got)
	}

	wantRefusal(t, f.join("den", lobby.Options{Name: "Ann"}).Err(), lobby.ErrInRoom, "still connected")
	forged := ann.Room().You.ID + bo.Token()[len(bo.Room().You.ID):]
	wantRefusal(t, f.join("den", lobby.Options{Name: "Bo", Token: forged}).Err(), lobby.ErrToken, "the token is not for it")
	f.startRound(ann, bo)
	f.awaitRoom(ann, "the start", func(room lobby.Room) bool { return room.Phase == lobby.PhasePlaying })
	wantText(t, nettest.Refusal(t, f.dial(f.invite("den", "Cy"))), "for those who are in it")

	// The token is enough, once the ticket has gone.
	to := f.base
	to.Room = "den"
	wantRefusal(t, f.entered(lobby.Join(f.dialer, to.String(), lobby.Options{})).Err(), lobby.ErrTicket, "needs a ticket")
	back := f.entered(lobby.Join(f.dialer, to.String(), lobby.Options{Token: bo.Token()}))
	if got := back.Room().You; got.Name != "Bo" || got.Seat != 1 {
		t.Errorf("Bo came back as %+v, %v", got, back.Err())
	}
	wantText(t, f.lobbyError(bo), "resumed from another connection")
}

func TestTicketsPlayerGetsBackItsPlaceButNotASeatInPlay(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	f.rawLobby("den", "Ann") // It answers nothing and closes nothing, like a killed tab.
	f.awaitMetric("rooms 1")
	cy := f.rawLobby("den", "Cy")
	bo := f.join("den", lobby.Options{Name: "Bo"})
	before := f.awaitRoom(bo, "everyone", func(room lobby.Room) bool { return len(room.Members) == 3 })
	cy.Conn.Close("crashed")
	clients := map[string]*lobby.Client{"Bo": bo}
	for _, name := range []string{"Cy", "Ann"} {
		clients[name] = f.join("den", lobby.Options{Name: name})
		if clients[name].Err() != nil {
			t.Fatal(clients[name].Err())
		}
	}
	for i, now := range clients["Ann"].Room().Members {
		if was := before.Members[i]; now.Player != was.Player || now.Seat != was.Seat || now.Host != was.Host || now.Away {
			t.Errorf("%+v became %+v", was, now)
		}
	}

	ann := f.entered(lobby.Create(f.dialer, f.invite("pit", "Ann").String(), lobby.Rules{}, lobby.Options{}))
	di := f.rawLobby("pit", "Di")
	di.Send(relaywire.New(relaywire.Ready, "ready", "true"))
	f.awaitRoom(ann, "Di to be ready", func(room lobby.Room) bool { return len(room.Members) == 2 && room.Members[1].Ready })
	ann.Start()
	f.awaitRoom(ann, "the start", func(room lobby.Room) bool { return room.Round == 1 })
	di.Conn.Close("crashed")
	f.awaitRoom(ann, "Di to be away", func(room lobby.Room) bool { return room.Members[1].Away })
	wantRefusal(t, f.join("pit", lobby.Options{Name: "Di"}).Err(), lobby.ErrInRoom, "has a seat in the room's match")
	ann.Rematch()
	f.awaitRoom(ann, "the rematch", func(room lobby.Room) bool { return room.Phase == lobby.PhaseGathering })
	f.join("pit", lobby.Options{Name: "Di", Spectate: true})
	f.awaitSeating(ann, "Ann:0 Di:-1")
}

func TestSilentMemberIsMarkedAwayAndThenLosesItsPlace(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{Limits: relay.Limits{Empty: 500 * time.Millisecond}})
	ann := f.create(lobby.Rules{}, "Ann")
	pipe := f.rawLobby(ann.Room().Code, "Bo")
	f.awaitSeating(ann, "Ann:0 Bo:1")
	pipe.Conn.Close("crashed")
	f.awaitRoom(ann, "Bo to be away", func(room lobby.Room) bool { return len(room.Members) == 2 && room.Members[1].Away })
	f.awaitSeating(ann, "Ann:0")
}

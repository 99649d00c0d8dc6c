//go:build !js

package relay_test

import (
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
)

func (f *fixture) quick(rules lobby.Rules) *lobby.Client {
	return lobby.Quick(f.dialer, f.invite("", "").String(), rules, lobby.Options{})
}

func TestThoseWhoAskAtOnceEndUpTogether(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	for name, nodes := range map[string][]*fixture{"one node": {start(t, relay.Options{})}, "a cluster": startCluster(t, url, url, url)} {
		var clients []*lobby.Client
		for i := range 12 {
			c := nodes[i%len(nodes)].quick(lobby.Rules{Seats: 2})
			c.SetReady(true)
			clients = append(clients, c)
		}
		sizes := map[string]int{}
		for _, c := range clients {
			if err := nodes[0].entered(c).Err(); err != nil {
				t.Fatal(err)
			}
			sizes[nodes[0].awaitRoom(c, "its readiness", func(room lobby.Room) bool { return room.You.Ready }).Code]++
		}
		if len(sizes) != 6 {
			t.Errorf("on %s, twelve players are in the rooms %v", name, sizes)
		}
	}
}

func TestAQuickMatchJoinsOnlyARoomThatFits(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	europe := map[string]string{"region": "eu"}
	f.create(lobby.Rules{Settings: europe}, "Private")
	f.create(lobby.Rules{Public: true, Settings: map[string]string{"region": "us"}}, "Far")
	f.create(lobby.Rules{Public: true, Settings: europe, Teams: 2}, "Teams")
	ann := f.create(lobby.Rules{Public: true, Seats: 3, Settings: map[string]string{"region": "eu", "map": "moor"}}, "Ann")
	nettest.Await(t, "the list", func() bool { return len(nettest.Must(lobby.List(t.Context(), f.dialer, f.base.String()))) == 3 })

	if room := f.entered(f.quick(lobby.Rules{Settings: europe})).Room(); room.Code != ann.Room().Code {
		t.Errorf("it joined %+v", room)
	}
	own := f.entered(f.quick(lobby.Rules{Seats: 5, Settings: europe}))
	if room := own.Room(); !room.You.Host || !room.Rules.Public || room.Rules.Seats != 5 {
		t.Errorf("it joined %+v", room)
	}
	own.Start()
	f.awaitRoom(own, "the start", func(room lobby.Room) bool { return room.Phase == lobby.PhasePlaying })
	if room := f.entered(f.quick(lobby.Rules{Seats: 5, Settings: europe})).Room(); room.Code == own.Room().Code || room.Code == "" {
		t.Errorf("it joined %+v", room)
	}
	wantRefusal(t, f.lobbyError(f.quick(lobby.Rules{Seats: 99})), lobby.ErrInvalid, "99 seats")
}

func TestTeamsGoFromTheLobbyToTheMatch(t *testing.T) {
	onRelayAndServer(t, func(f *fixture) {
		ann := f.create(lobby.Rules{Seats: 4, Teams: 2}, "Ann")
		bo := f.join(ann.Room().Code, lobby.Options{Name: "Bo"})
		cy := f.join(ann.Room().Code, lobby.Options{Name: "Cy"})
		bo.SetTeam(2)
		f.wantDenial(bo, lobby.RequestSetTeam, lobby.ErrInvalid, "no team 2")
		bo.SetTeam(0)
		bo.SetReady(true)
		cy.SetReady(true)
		f.awaitRoom(ann, "readiness", func(room lobby.Room) bool {
			return len(room.Members) == 3 && room.Members[1].Ready && room.Members[2].Ready
		})
		ann.Start()
		f.wantDenial(ann, lobby.RequestStart, lobby.ErrNotReady, "team 0 has 3 players")
		cy.SetTeam(1)
		f.awaitRoom(ann, "Cy's move", func(room lobby.Room) bool { return room.Members[2].Team == 1 })

		ann.SayToTeam("a plan")
		ann.Say("good luck")
		if ours, theirs := f.nextEvent(bo), f.nextEvent(cy); ours.Text != "a plan" || !ours.ToTeam || theirs.Text != "good luck" || theirs.ToTeam {
			f.Errorf("Bo heard %+v, and Cy %+v", ours, theirs)
		}
		ann.Start()
		players := []*player{f.playRound(ann, 1, 0), f.playRound(bo, 1, 0), f.playRound(cy, 1, 0)}
		playOn(f, players...)
		players[0].with(func(peer *tallyPeer) {
			if teams := peer.Setup().Match().Teams; !slices.Equal(teams, []int{0, 0, 1, 1}) {
				f.Errorf("the teams are %v", teams)
			}
			if peer.TeamChat("now") != nil || peer.Chat("hello") != nil {
				f.Error("the chat was refused")
			}
		})
		ours, theirs := players[1].awaitEvent(f, lockstep.EventChat), players[2].awaitEvent(f, lockstep.EventChat)
		if ours.Text != "now" || !ours.ToTeam || theirs.Text != "hello" {
			f.Errorf("Bo heard %+v, and Cy %+v", ours, theirs)
		}
		if late := f.join(ann.Room().Code, lobby.Options{Name: "Di"}).Room().You; late.Team != 1 {
			f.Errorf("a late player is %+v", late)
		}
	})
}

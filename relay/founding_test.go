//go:build !js

package relay_test

import (
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// started returns the host and the guest of a room that has just started.
func (f *fixture) started(rules lobby.Rules) (host, guest *lobby.Client, room lobby.Room) {
	host = f.create(rules, "Ann")
	guest = f.join(host.Room().Code, lobby.Options{Name: "Bo"})
	f.startRound(host, guest)
	f.awaitRoom(host, "the start", func(room lobby.Room) bool { return room.Phase == lobby.PhasePlaying })
	return host, guest, f.awaitRoom(guest, "the start", func(room lobby.Room) bool { return room.Phase == lobby.PhasePlaying })
}

func TestHostCreatesTheMatchThoughAnotherMemberComesFirst(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann, bo, room := f.started(lobby.Rules{})
	eager := play(t, f.matchOf(bo), lockstep.Options{
		Create: true, Seats: []lockstep.Seat{1},
		Match: lockstep.Match{Players: 2, Seed: room.Seed, Ticks: 2, Settings: map[string]string{"ballast": "800"}},
	})
	f.awaitMetric(`matches_total{event="opened"} 1`)
	finishInSync(t, f.playRound(ann, 1, 5), eager)
	eager.with(func(peer *tallyPeer) {
		if match := peer.Setup().Match(); match.Ticks != 5 || match.Settings["ballast"] == "800" {
			t.Errorf("the guest chose the match: %+v", match)
		}
	})
}

func TestMatchThatBreaksTheLobbysRulesIsCalledOff(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	for want, change := range map[string]func(*lockstep.Match){
		"starts with 1 players, not 2":  func(m *lockstep.Match) { m.Players = 1 },
		"has 4 seats, and the room 3":   func(m *lockstep.Match) { m.Seats = 4 },
		"its seed is":                   func(m *lockstep.Match) { m.Seed++ },
		`ballast is "8", not " 1_024 "`: func(m *lockstep.Match) { m.Settings["ballast"] = "8" },
		"":                              func(*lockstep.Match) {},
	} {
		ann, bo, room := f.started(lobby.Rules{Seats: 3, Settings: map[string]string{"ballast": " 1_024 ", "for the lobby alone": "x"}})
		match := lockstep.Match{Players: 2, Seed: room.Seed, Ticks: 2, Settings: map[string]string{"ballast": "1024"}}
		change(&match)
		host := play(t, f.matchOf(ann), lockstep.Options{Create: true, Seats: []lockstep.Seat{0}, Match: match})
		if want == "" {
			finishInSync(t, host, play(t, f.matchOf(bo), lockstep.Options{Seats: []lockstep.Seat{1}}))
			continue
		}
		host.wantEnd(t, lobby.ErrCalledOff, want)
		f.awaitProblem(bo, want)
	}
}

func TestRulesSayWhetherTheMatchIsBetweenPeers(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	_, bo, _ := f.started(lobby.Rules{})
	_, err := webrtc.Join(t.Context(), f.dialer, bo.MatchInvite(), webrtc.Options{Loopback: true})
	wantText(t, err, "runs on the relay")

	ann, bo, _ := f.started(lobby.Rules{PeerToPeer: true})
	wantRefusal(t, nettest.End(t, f.matchOf(bo).Dial("")), lobby.ErrPeerToPeer, "runs between its peers")
	for _, member := range []*lobby.Client{bo, ann} {
		node := nettest.Must(webrtc.Join(t.Context(), f.dialer, member.MatchInvite(), webrtc.Options{Loopback: true}))
		defer node.Close()
		if node.Hosts() != (member == ann) {
			t.Errorf("%s has Hosts %v", member.Room().You.Name, node.Hosts())
		}
	}
}

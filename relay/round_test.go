//go:build !js

package relay_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/webrtc"
)

func serveTally(info relay.MatchInfo) (relay.Match, error) {
	return relay.Serve(tally.Game, info, lockstep.Options{})
}

// onRelayAndServer runs a test on a relay, and on one whose matches simulate.
func onRelayAndServer(t *testing.T, test func(f *fixture)) {
	t.Parallel()
	for name, options := range map[string]relay.Options{"Relay": {}, "Server": {NewMatch: serveTally}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(start(t, options))
		})
	}
}

func (f *fixture) awaitProblem(c *lobby.Client, want string) {
	f.Helper()
	room := f.awaitRoom(c, "the round to be called off", func(room lobby.Room) bool { return room.Problem != "" })
	wantText(f, room.Problem, want)
	if room.Phase != lobby.PhaseGathering {
		f.Errorf("the room is %s", room.Phase)
	}
}

func (p *player) wantEnd(t *testing.T, kind error, text string) {
	t.Helper()
	_, err := p.end(t)
	wantRefusal(t, err, kind, text)
}

func TestPlayTakesFromTheRulesWhatTheGameCanUse(t *testing.T) {
	t.Parallel()
	game := tally.Game
	game.MaxSeats = 3
	game.Settings = slices.Concat(game.Settings, []lockstep.Setting{lockstep.FileSetting("map", ""), lockstep.BoolSetting("fog", false, "")})
	own := lockstep.Options{Match: lockstep.Match{Ticks: 2, Settings: map[string]string{"fog": "true"}, Files: map[string][]byte{"map": {1}}}}
	serve := func(info relay.MatchInfo) (relay.Match, error) { return relay.Serve(game, info, own) }
	for _, options := range []relay.Options{{}, {NewMatch: serve}} {
		f := start(t, options)
		ann, bo, room := f.started(lobby.Rules{Seats: 8, Settings: map[string]string{"ballast": "16", "region": "eu", "map": "pass.map"}})
		guest := run(t, nettest.Must(lobby.Play(game, bo, game.Defaults)))
		finishInSync(t, run(t, nettest.Must(lobby.Play(game, ann, own))), guest)
		guest.with(func(peer *tallyPeer) {
			match := peer.Setup().Match()
			got := fmt.Sprint(peer.Seats(), match.Players, match.Seats, match.Seed == room.Seed, match.Settings, match.Files)
			wantText(t, got, "[1] 2 3 true map[ballast:16 fog:true map:map] map[map:[1]]")
		})
	}
	if len(own.Match.Settings) != 1 {
		t.Errorf("the caller's settings became %v", own.Match.Settings)
	}
}

func TestBadSettingReturnsTheRoomToItsLobby(t *testing.T) {
	onRelayAndServer(t, func(f *fixture) {
		const reason = `setting ballast: "-1" is not a whole number`
		ann, bo, _ := f.started(lobby.Rules{Settings: map[string]string{"ballast": "-1"}})
		waiting := play(f, f.matchOf(bo), lockstep.Options{Seats: []lockstep.Seat{1}})
		if f.options.NewMatch == nil {
			_, err := lobby.Play(tally.Game, ann, lockstep.Options{})
			wantText(f, err, reason)
		}
		waiting.wantEnd(f.T, lobby.ErrCalledOff, reason)
		f.awaitProblem(bo, reason)
		_, err := lobby.Play(tally.Game, bo, lockstep.Options{})
		wantRefusal(f.T, err, lobby.ErrCalledOff, reason)

		ann.SetRules(lobby.Rules{Title: "mended"})
		f.awaitRoom(ann, "the new rules", func(room lobby.Room) bool { return room.Rules.Title == "mended" })
		f.startRound(ann, bo)
		playOn(f, f.playRound(ann, 2, 0), f.playRound(bo, 2, 0))
	})
}

func TestRoundIsCalledOffOnlyWhileItWaitsForThatPlayer(t *testing.T) {
	onRelayAndServer(t, func(f *fixture) {
		ann, bo, _ := f.started(lobby.Rules{})
		host := f.playRound(ann, 1, 0)
		eye := f.join(ann.Room().Code, lobby.Options{Spectate: true})
		f.callOffInVain(eye)
		bo.CallOff("no\x1b" + strings.Repeat("勝", 50_000))
		host.wantEnd(f.T, lobby.ErrCalledOff, "Bo could not join the match: no 勝")
		f.awaitProblem(ann, "Bo could not")

		f.startRound(ann, bo)
		playOn(f, f.playRound(ann, 2, 0), f.playRound(bo, 2, 0))
		f.callOffInVain(bo)
		bo.Leave()
		f.awaitSeating(ann, "Ann:0 later:-1")
		f.callOffInVain(ann)

		ann, bo, _ = f.started(lobby.Rules{})
		host = f.playRound(ann, 1, 0)
		bo.Leave()
		host.wantEnd(f.T, lobby.ErrCalledOff, "a player left before the match began")
	})
}

// callOffInVain knows that the relay is done when a later request is denied.
func (f *fixture) callOffInVain(c *lobby.Client) {
	f.Helper()
	c.CallOff("in vain")
	c.Start()
	f.nextEvent(c)
	c.SetName("later")
	if room := f.awaitRoom(c, "the new name", func(room lobby.Room) bool { return room.You.Name == "later" }); room.Phase != lobby.PhasePlaying {
		f.Fatalf("the room is %s: %s", room.Phase, room.Problem)
	}
}

func TestRematchDuringPlayIsToldFromAFailure(t *testing.T) {
	onRelayAndServer(t, func(f *fixture) {
		ann, bo, _ := f.started(lobby.Rules{})
		players := []*player{f.playRound(ann, 1, 0), f.playRound(bo, 1, 0)}
		playOn(f, players...)
		ann.Rematch()
		bo.Rematch()
		for _, p := range players {
			p.wantEnd(f.T, lobby.ErrRematch, "rematch")
		}
	})
}

// A stalled dialer's connections go nowhere until it is let go.
type stalled struct {
	transport.Dialer
	held chan struct{}
}

func (s *stalled) Dial(address string) transport.Conn {
	if strings.Contains(address, "routed") {
		<-s.held
	}
	return s.Dialer.Dial(address)
}

func TestSlowPeerOfOneRoundStaysOutOfTheNext(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	slow := &stalled{f.dialer, make(chan struct{})}
	ann := f.entered(lobby.Create(slow, f.invite("", "").String(), lobby.Rules{}, lobby.Options{}))
	ann.Start()
	late := f.playRound(ann, 1, 0)
	ann.Rematch()
	ann.Start()
	f.awaitRoom(ann, "the second round", func(room lobby.Room) bool { return room.Round == 2 })
	close(slow.held)
	late.wantEnd(t, lobby.ErrRematch, "rematch")
}

func TestPlayReturnsToItsSeatWithTheLobbysToken(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann, bo, room := f.started(lobby.Rules{})
	host, first := f.playRound(ann, 1, 0), f.playRound(bo, 1, 0)
	playOn(t, host, first)
	again := f.playRound(f.join(room.Code, lobby.Options{Token: bo.Token()}), 1, 0)
	playOn(t, again, host)
	again.with(func(peer *tallyPeer) {
		if !slices.Equal(peer.Seats(), []lockstep.Seat{1}) || strings.Contains(peer.Token(), bo.Token()) {
			t.Errorf("Bo has the seats %v and the token %q", peer.Seats(), peer.Token())
		}
	})
}

func TestPlayBetweenPeers(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann, bo, _ := f.started(lobby.Rules{PeerToPeer: true})
	_, err := lobby.Play(tally.Game, ann, lockstep.Options{})
	wantRefusal(t, err, lobby.ErrPeerToPeer, "webrtc.Join")
	f.awaitProblem(ann, "Ann could not join")

	f.startRound(ann, bo)
	var players []*player
	for _, member := range []*lobby.Client{ann, bo} {
		f.awaitRoom(member, "the start", func(room lobby.Room) bool { return room.Round == 2 })
		node := nettest.Must(webrtc.Join(t.Context(), f.dialer, member.MatchInvite(), webrtc.Options{RelayOnly: true}))
		options := lockstep.Options{Dialer: node, Listener: node, Match: lockstep.Match{Ticks: 5}}
		players = append(players, run(t, nettest.Must(lobby.Play(tally.Game, member, options))))
	}
	finishInSync(t, players...)
}

func TestSimulatingServerHoldsMembersToTheirSeats(t *testing.T) {
	t.Parallel()
	members := make(chan []lobby.Member, 1)
	f := start(t, relay.Options{TicketKey: key, NewMatch: func(info relay.MatchInfo) (relay.Match, error) {
		members <- info.Members
		return relay.Serve(tally.Game, info, lockstep.Options{Admit: func(caller transport.Info, _ []lockstep.Seat) error {
			if player := info.Player(caller); player == "Eve" {
				return errors.New("not " + player)
			}
			return nil
		}})
	}})
	ann := f.entered(lobby.Create(f.dialer, f.invite("den", "Ann").String(), lobby.Rules{}, lobby.Options{}))
	bo := f.join("den", lobby.Options{Name: "Bo"})
	f.startRound(ann, bo)
	room := f.awaitRoom(bo, "the start", func(room lobby.Room) bool { return room.Round == 1 })
	_, err := play(t, f.matchOf(bo), lockstep.Options{Seats: []lockstep.Seat{0}}).end(t)
	wantText(t, err, "has seat 1 in the lobby")
	if got := <-members; !slices.Equal(got, room.Members) {
		t.Errorf("the server was told of %+v, not %+v", got, room.Members)
	}
	playOn(t, f.playRound(bo, 1, 0), f.playRound(ann, 1, 0))
	_, err = f.playRound(f.join("den", lobby.Options{Name: "Eve"}), 1, 0).end(t)
	wantText(t, err, "not Eve")
}

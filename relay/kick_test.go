package relay_test

import (
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/transport/webrtc"
)

func TestALobbysKickHoldsWithoutTickets(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann := f.create(lobby.Rules{}, "Ann")
	code := ann.Room().Code
	bo := f.join(code, lobby.Options{Name: "Bo"})
	ann.Kick(bo.Room().You.ID)
	wantRefusal(t, f.lobbyError(bo), lobby.ErrKicked, "removed")
	wantRefusal(t, f.join(code, lobby.Options{Name: "Not Bo"}).Err(), lobby.ErrKicked, "removed")
	wantRefusal(t, f.join(code, lobby.Options{Spectate: true}).Err(), lobby.ErrKicked, "removed")
	f.join(code, lobby.Options{Name: "Cy", Identity: "another machine"})
	f.awaitSeating(ann, "Ann:0 Cy:1")
}

func TestAKickFromAMatchHoldsByDefault(t *testing.T) {
	t.Parallel()
	for _, ticketKey := range [][]byte{nil, key} {
		f := start(t, relay.Options{TicketKey: ticketKey})
		var players []*player
		for seat, name := range []string{"Ann", "Bo", "Cy"} {
			options := lockstep.Options{Seats: []lockstep.Seat{lockstep.Seat(seat)}, Match: lockstep.Match{Players: 3}}
			players = append(players, f.play("pit", name, options))
		}
		playOn(t, players...)
		for _, p := range players[:2] {
			p.with(func(peer *tallyPeer) { nettest.Must(peer.Send(peer.Seats()[0], lockstep.VoteKick{Seat: 2})) })
		}
		players[2].wantEnd(t, lockstep.ErrRemoved, "vote")
		f.play("pit", "Cy", lockstep.Options{}).wantEnd(t, lockstep.ErrRemoved, "kicked")
		if ticketKey != nil {
			f.play("pit", "Cy", lockstep.Options{Identity: "another machine"}).wantEnd(t, lockstep.ErrRemoved, "kicked")
			playOn(t, f.play("pit", "Di", lockstep.Options{}))
		}
	}
}

func TestALobbysHostCannotKickOrEndDuringPlay(t *testing.T) {
	onRelayAndServer(t, func(f *fixture) {
		ann, bo, _ := f.started(lobby.Rules{})
		players := []*player{f.playRound(ann, 1, 0), f.playRound(bo, 1, 0)}
		playOn(f, players...)
		ann.Kick(bo.Room().You.ID)
		f.wantDenial(ann, lobby.RequestKick, lobby.ErrPhase, "playing")
		ann.Rematch()
		f.awaitRoom(bo, "Ann's wish", func(room lobby.Room) bool { return room.Members[0].WantsRematch })
		playOn(f, players...)

		players[1].with(func(peer *tallyPeer) { peer.Close() })
		players[0].await(f, "Bo to leave", func(peer *tallyPeer) bool { return peer.Players()[1].Status == lockstep.StatusLeft })
		ann.Rematch()
		players[0].wantEnd(f.T, lobby.ErrRematch, "rematch")
	})
}

func TestAMatchCanGrantALobbysHostPowers(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann, bo, _ := f.started(lobby.Rules{})
	var players []*player
	for _, c := range []*lobby.Client{ann, bo} {
		f.awaitRoom(c, "the start", func(room lobby.Room) bool { return room.Round == 1 })
		players = append(players, run(t, nettest.Must(lobby.Play(tally.Game, c, lockstep.Options{Match: lockstep.Match{HostPowers: true}}))))
	}
	playOn(t, players...)
	ann.Kick(bo.Room().You.ID)
	wantRefusal(t, f.lobbyError(bo), lobby.ErrKicked, "removed")
	ann.Rematch()
	players[0].wantEnd(t, lobby.ErrRematch, "rematch")
}

func TestTheTicketOfAHostTakesNoSecondSeat(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	nodeOf := func(name string) *webrtc.Node {
		node := nettest.Must(webrtc.Join(t.Context(), f.dialer, f.invite("den", name).String(), webrtc.Options{RelayOnly: true}))
		t.Cleanup(func() { node.Close() })
		return node
	}
	node := nodeOf("Ann")
	wrapped := transport.Merge(lag.New(1, lag.Conditions{}).Listener(node))
	host := run(t, nettest.Must(lockstep.Host(tally.Game, wrapped, lockstep.Options{Dialer: node, Match: lockstep.Match{Players: 2, Seats: 3}})))
	playOn(t, host, play(t, nodeOf("Bo"), lockstep.Options{}))
	play(t, nodeOf("Ann"), lockstep.Options{Identity: "another machine"}).wantEnd(t, lockstep.ErrRefused, "already has a seat")
}

func TestAMatchBetweenPeersHoldsMembersToTheirSeats(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann, bo, room := f.started(lobby.Rules{PeerToPeer: true})
	eye := f.join(room.Code, lobby.Options{Name: "Eye", Spectate: true})
	f.awaitSeating(ann, "Ann:0 Bo:1 Eye:-1")
	nodeOf := func(c *lobby.Client) *webrtc.Node {
		node := nettest.Must(webrtc.Join(t.Context(), f.dialer, c.MatchInvite(), webrtc.Options{RelayOnly: true}))
		t.Cleanup(func() { node.Close() })
		return node
	}
	node := nodeOf(ann)
	run(t, nettest.Must(lobby.Play(tally.Game, ann, lockstep.Options{Dialer: node, Listener: node})))
	play(t, nodeOf(eye), lockstep.Options{}).wantEnd(t, lockstep.ErrRefused, "no seat in the lobby")
	play(t, nodeOf(bo), lockstep.Options{Seats: []lockstep.Seat{2}}).wantEnd(t, lockstep.ErrRefused, "has seat 1 in the lobby")
}

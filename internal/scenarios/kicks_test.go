package scenarios

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport"
)

type tallyPeer = lockstep.Peer[tally.World, tally.Input]

// A table is a match whose players the test brings in one by one.
type table struct {
	*world[tally.World, tally.Input]
	relay *lockstep.Relay
	rules lockstep.Match
}

// ticketed stands in for a relay that has checked tickets: the path that was dialled names the player.
type ticketed struct{ transport.Listener }

type ticketedConn struct{ transport.Conn }

func (l ticketed) Accept() transport.Conn {
	if conn := l.Listener.Accept(); conn != nil {
		return ticketedConn{conn}
	}
	return nil
}

func (c ticketedConn) Info() transport.Info {
	info := c.Conn.Info()
	info.Player = strings.TrimPrefix(info.Target, "/")
	return info
}

// newTable seats the starting players, whose identities are "client 0" and so on.
func newTable(t *testing.T, rules lockstep.Match) (b *table, players []*tallyPeer) {
	b = &table{world: emptyWorld[tally.World, tally.Input](t), rules: rules}
	host := b.net.Host("server")
	options := lockstep.Options{Virtual: true, Match: rules, Identity: "client 0", Dialer: host.Dialer("server")}
	switch listener := (ticketed{host.Listen()}); rules.Topology {
	case lockstep.TopologyRelay:
		b.relay = lockstep.NewRelay(listener, lockstep.RelayOptions{})
	case lockstep.TopologyServer:
		b.add(lockstep.Serve(tally.Game, listener, options))
	default:
		players = append(players, b.add(lockstep.Host(tally.Game, listener, options)))
	}
	for len(players) < rules.Players {
		players = append(players, b.enter("", lockstep.Options{Match: rules, Identity: fmt.Sprint("client ", len(players))}))
	}
	return b, players
}

// enter gives a peer the time to join or be refused.
func (b *table) enter(ticket string, options lockstep.Options) *tallyPeer {
	host := b.net.Host(fmt.Sprint("peer", len(b.peers)))
	options.Virtual, options.Create = true, b.relay != nil && len(b.peers) == 0
	if topology := b.rules.Topology; !options.Spectate && (topology == lockstep.TopologyListen || topology == lockstep.TopologyMesh) {
		options.Listener = host.Listen()
	}
	p := b.add(lockstep.Join(tally.Game, host.Dialer("server/"+ticket), options))
	b.wait(3 * time.Second)
	return p
}

func (b *table) wait(d time.Duration) {
	for ; d > 0; d -= 10 * ms {
		b.run(10 * ms)
		if b.relay != nil {
			b.relay.Update(time.Unix(0, 0).Add(b.net.Now()))
		}
	}
}

// send gives a command a second to take effect.
func (b *table) send(p *tallyPeer, seat lockstep.Seat, command any) {
	b.t.Helper()
	if _, err := p.Send(seat, command); err != nil {
		b.t.Fatal(err)
	}
	b.wait(time.Second)
}

func (b *table) voteOut(target *tallyPeer, voters ...*tallyPeer) {
	b.t.Helper()
	seat := target.Seats()[0]
	for _, p := range voters {
		b.send(p, p.Seats()[0], lockstep.VoteKick{Seat: seat})
	}
	b.wantErr(target, lockstep.ErrRemoved, "kicked")
}

func (b *table) wantErr(p *tallyPeer, kind error, text string) {
	b.t.Helper()
	if err := p.Err(); !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		b.t.Errorf("want %q, got %v with the seats %v", text, err, p.Seats())
	}
}

func (b *table) wantPhase(p *tallyPeer, phase lockstep.Phase) {
	b.t.Helper()
	if p.Phase() != phase {
		b.t.Errorf("it is %v, not %v: %v", p.Phase(), phase, p.Err())
	}
}

func TestAKickHoldsForTheClientWhoeverHasItsSeatSince(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		b, players := newTable(t, lockstep.Match{Mode: mode, Topology: topology, Players: 3})
		b.voteOut(players[2], players[:2]...)
		b.wantErr(b.enter("", lockstep.Options{Identity: "client 2"}), lockstep.ErrRemoved, "kicked")
		b.wantErr(b.enter("", lockstep.Options{Identity: "client 2", Spectate: true}), lockstep.ErrRemoved, "kicked")

		other := b.enter("", lockstep.Options{Identity: "another"})
		b.wantPhase(other, lockstep.PhasePlaying)
		_ = other.Close()
		again := lockstep.Options{Identity: "client 2"}
		if players[0].IsHost() {
			_ = players[0].Close()
			again.Hosts = []string{"peer1"}
		}
		b.wait(3 * time.Second)
		b.wantErr(b.enter("", again), lockstep.ErrRemoved, "kicked")
	})
}

func TestAKickHoldsForTheTicketOnAnyClient(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		b, players := newTable(t, lockstep.Match{Mode: mode, Topology: topology, Players: 2, Seats: 3})
		first := b.enter("cy", lockstep.Options{Identity: "shared"})
		// Resuming the seat under another name does not move the kick to that name.
		b.voteOut(b.enter("alias", lockstep.Options{Token: first.Token()}), players...)
		b.wantErr(b.enter("cy", lockstep.Options{Identity: "new"}), lockstep.ErrRemoved, "kicked")
		b.wantPhase(b.enter("di", lockstep.Options{Identity: "shared"}), lockstep.PhasePlaying)
	})
}

func TestOneTicketTakesOneSeat(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		b, _ := newTable(t, lockstep.Match{Mode: mode, Topology: topology, Players: 3, Seats: 6})
		b.wantErr(b.enter("cy", lockstep.Options{Seats: []lockstep.Seat{3, 4}}), lockstep.ErrRefused, "one seat")
		first := b.enter("cy", lockstep.Options{})
		b.wantErr(b.enter("cy", lockstep.Options{}), lockstep.ErrRefused, "already has a seat")

		b.net.Host(fmt.Sprint("peer", len(b.peers)-2)).Crash()
		b.wait(15 * time.Second)
		b.wantErr(b.enter("cy", lockstep.Options{}), lockstep.ErrRefused, "already has a seat")
		back := b.enter("cy", lockstep.Options{Token: first.Token()})
		b.wantPhase(back, lockstep.PhasePlaying)
		_ = back.Close()
		b.wantPhase(b.enter("cy", lockstep.Options{}), lockstep.PhasePlaying)
	})
}

func TestLeavingDoesNotRefillAPauseBudget(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		b, players := newTable(t, lockstep.Match{Mode: mode, Topology: topology, Players: 3, PauseBudget: 10 * time.Second})
		b.send(players[2], 2, lockstep.Pause{})
		b.wait(6 * time.Second)
		_ = players[2].Close()
		b.wait(3 * time.Second)
		b.send(b.enter("", lockstep.Options{Identity: "client 2"}), 2, lockstep.Pause{})
		b.wantPhase(players[0], lockstep.PhasePaused)
		b.wait(4 * time.Second)
		b.wantPhase(players[0], lockstep.PhasePlaying)
	})
}

//go:build !js

package relay_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	natsgo "github.com/nats-io/nats.go"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/lobby"
)

func startNode(t *testing.T, url string, options ...natsgo.Option) *fixture {
	shared := nettest.Must(cluster.Connect(t.Context(), url, cluster.Options{NATS: options}))
	t.Cleanup(func() { shared.Close() })
	return start(t, relay.Options{Cluster: shared, RecordDir: t.TempDir()})
}

// startCluster returns nodes that know of each other, one for each NATS URL.
func startCluster(t *testing.T, urls ...string) (nodes []*fixture) {
	for _, url := range urls {
		nodes = append(nodes, startNode(t, url))
	}
	for _, node := range nodes {
		node.awaitMetric(fmt.Sprint("nodes ", len(nodes)))
	}
	return nodes
}

// ownerFirst waits until one node has the cluster's only room.
func ownerFirst(t *testing.T, nodes []*fixture) (owner, other *fixture) {
	nettest.Await(t, "a node to have the room", func() bool {
		nodes[0], nodes[1] = nodes[1], nodes[0]
		return strings.Contains(nodes[0].get("/metrics").Body.String(), "relay_rooms 1")
	})
	return nodes[0], nodes[1]
}

var openEnded = lockstep.Options{Match: lockstep.Match{Players: 2}}

func TestAnyNodeTakesAnyCodeAndRoomsSpreadOut(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	nodes := startCluster(t, url, url, url)
	var hosts []*lobby.Client
	for range 9 {
		hosts = append(hosts, nodes[0].create(lobby.Rules{Public: true}, "Ann"))
	}
	for i, node := range nodes {
		if strings.Contains(node.get("/metrics").Body.String(), "relay_rooms 0") {
			t.Errorf("node %d got none of nine rooms", i)
		}
	}
	for i, host := range hosts {
		nodes[i/3].join(host.Room().Code, lobby.Options{Name: "Bo"})
		nodes[0].awaitSeating(host, "Ann:0 Bo:1")
	}
	nettest.Await(t, "every room to be listed", func() bool {
		time.Sleep(50 * time.Millisecond)
		return len(nettest.Must(lobby.List(t.Context(), nodes[2].dialer, nodes[2].base.String()))) == len(hosts)
	})
}

func TestRoomsPlacedElsewhereCountAgainstTheirCreator(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	other, shared := startNode(t, url), nettest.Must(cluster.Connect(t.Context(), url, cluster.Options{}))
	t.Cleanup(func() { shared.Close() })
	f := start(t, relay.Options{Cluster: shared, Limits: relay.Limits{RoomsPerAddress: 1, Handshake: time.Hour}})
	f.awaitMetric("nodes 2")
	// A draining node places every room on another.
	if err := f.Drain(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantText(t, nettest.End(t, f.dial(f.invite("one", ""))), "the room is at lockstep://"+other.base.Address)
	wantText(t, nettest.End(t, f.dial(f.invite("two", ""))), "address is at its limit of 1 rooms")
}

func TestDrainMovesALobbyAndItsMatch(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	nodes := startCluster(t, url, url)
	f := nodes[0]
	ann := f.create(lobby.Rules{Title: "moving"}, "Ann")
	bo := f.join(ann.Room().Code, lobby.Options{Name: "Bo"})
	f.startRound(ann, bo)
	players := []*player{f.playRound(ann, 1, 0), f.playRound(bo, 1, 0)}
	playOn(t, players...)

	shared := nettest.Must(cluster.Connect(t.Context(), url, cluster.Options{}))
	nettest.Await(t, "the room's entry to list both players", func() bool {
		var entry struct{ Handover []byte }
		data, _, err := directory.Of(shared).Get(t.Context(), ann.Room().Code)
		return err == nil && json.Unmarshal(data, &entry) == nil && len(entry.Handover) == 2*16
	})
	shared.Close()

	owner, heir := ownerFirst(t, nodes)
	if err := errors.Join(owner.Drain(t.Context()), owner.Close()); err != nil {
		t.Fatal(err)
	}
	heir.awaitMetric(`matches_total{event="resumed"} 1`)
	playOn(t, slices.Repeat(players, 3)...)

	ann.Rematch()
	bo.Rematch()
	f.awaitRoom(bo, "the rematch", func(room lobby.Room) bool { return room.Phase == lobby.PhaseGathering && room.Rules.Title == "moving" })
	f.awaitRoom(ann, "Bo to be present", func(room lobby.Room) bool { return !room.Members[1].Away && !room.Members[1].Ready })
	f.startRound(ann, bo)
	finishInSync(t, f.playRound(ann, 2, 10), f.playRound(bo, 2, 10))
}

func TestMatchOutlivesAnOutageOfNATSAndItsData(t *testing.T) {
	t.Parallel()
	nats := natstest.Start(t)
	nodes := startCluster(t, nats.URL(), nats.URL())
	players := []*player{nodes[0].play("dark", "", openEnded), nodes[1].play("dark", "", openEnded)}
	playOn(t, players...)
	owner, other := ownerFirst(t, nodes)

	nats.Stop()
	for began := time.Now(); time.Since(began) < 3*time.Second; {
		playOn(t, players...)
	}
	playOn(t, owner.play("dark", "", lockstep.Options{Spectate: true}))
	wantText(t, nettest.End(t, other.dial(other.invite("new", ""))), "NATS is unreachable")

	nats.LoseData()
	nats.Restart()
	to := other.invite("dark", "")
	to.Game = ""
	nettest.Await(t, "the owner to put its room back", func() bool {
		time.Sleep(100 * time.Millisecond)
		return strings.Contains(nettest.End(t, other.dial(to)).Error(), "the room is at lockstep://"+owner.base.Address)
	})
	playOn(t, players...)
}

// A node that has lost NATS looks dead to the others, and goes on sequencing.
// Here a player who cannot reach it has another node take the lease.
func TestNodeTakenForDeadForksNoFrame(t *testing.T) {
	t.Parallel()
	nats := natstest.Start(t)
	cutOff := new(severable)
	old := startNode(t, nats.URL(), natsgo.SetCustomDialer(cutOff))

	var mu sync.Mutex
	durable := map[int]string{}
	options := lockstep.Options{Match: lockstep.Match{Players: 3}, Record: func(record *lockstep.Record) {
		mu.Lock()
		defer mu.Unlock()
		if record.Kind != lockstep.RecordFrame {
			return
		}
		if first, seen := durable[record.Index]; seen && first != string(record.Frame) {
			t.Errorf("two different frames %d count", record.Index)
		}
		durable[record.Index] = string(record.Frame)
	}}
	players := []*player{old.play("split", "", options), old.play("split", "", options), old.play("split", "", options)}
	playOn(t, players...)
	heir := startNode(t, nats.URL())
	heir.awaitMetric("nodes 2")

	cutOff.set(true)
	heir.awaitMetric("nodes 1")
	options.Spectate = true
	latecomer := heir.play("split", "", options)
	heir.awaitMetric(`room_moves_total{cause="lease_expired"} 1`)
	playOn(t, players...)
	latecomer.with(func(peer *tallyPeer) {
		if peer.Tick() > 0 {
			t.Error("the lease alone let the second node run the match")
		}
	})

	cutOff.set(false)
	old.awaitMetric(`room_moves_total{cause="lease_lost"} 1`)
	playOn(t, slices.Repeat(players, 3)...)
	playOn(t, latecomer)
	mu.Lock()
	defer mu.Unlock()
	if len(durable) == 0 {
		t.Error("no frame was compared")
	}
}

// A severable is a way to NATS that a test can cut.
type severable struct {
	mu   sync.Mutex
	cut  bool
	conn net.Conn
}

func (s *severable) Dial(network, address string) (_ net.Conn, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cut {
		return nil, errors.New("cut off")
	}
	s.conn, err = net.Dial(network, address)
	return s.conn, err
}

func (s *severable) set(cut bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cut = cut
	if cut {
		s.conn.Close()
	}
}

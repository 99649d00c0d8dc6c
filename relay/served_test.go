//go:build !js

package relay_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/replay"
)

// serverCluster has two nodes that simulate, and a match on one of them.
type serverCluster struct {
	t           *testing.T
	nats        *natstest.Server
	owner, heir *fixture
	shared      map[*fixture]*relay.Cluster
	recordDir   string
	players     []*player
}

func startServers(t *testing.T) *serverCluster {
	t.Parallel()
	c := &serverCluster{t: t, nats: natstest.Start(t), shared: map[*fixture]*relay.Cluster{}, recordDir: t.TempDir()}
	serve := func(info relay.MatchInfo) (relay.Match, error) {
		// The state takes several messages.
		return relay.Serve(tally.Game, info, lockstep.Options{Match: lockstep.Match{Settings: map[string]string{"ballast": "600000"}}})
	}
	var nodes []*fixture
	for range 2 {
		shared := nettest.Must(cluster.Connect(t.Context(), c.nats.URL(), cluster.Options{}))
		t.Cleanup(func() { shared.Close() })
		node := start(t, relay.Options{Cluster: shared, RecordDir: c.recordDir, NewMatch: serve})
		nodes, c.shared[node] = append(nodes, node), shared
	}
	for _, node := range nodes {
		node.awaitMetric("nodes 2")
	}
	c.players = []*player{nodes[0].play("served", "", lockstep.Options{}), nodes[1].play("served", "", lockstep.Options{})}
	c.owner, c.heir = ownerFirst(t, nodes)
	c.awaitDurable()
	return c
}

// awaitDurable waits until each player has seen another half second become durable.
func (c *serverCluster) awaitDurable() {
	for _, p := range c.players {
		var from lockstep.Tick
		p.with(func(peer *tallyPeer) { from = peer.Tick() })
		p.await(c.t, "durable ticks", func(peer *tallyPeer) bool { return peer.Stats().DurableTick > from+15 })
	}
}

// finish stops the nodes, and checks that their recordings make one that verifies.
func (c *serverCluster) finish(files int) {
	t := c.t
	c.awaitDurable()
	for _, p := range c.players {
		p.with(func(peer *tallyPeer) {
			if stats := peer.Stats(); stats.Mismatches != 0 || stats.Epoch != files {
				t.Errorf("a player has %d mismatches in epoch %d", stats.Mismatches, stats.Epoch)
			}
		})
	}
	_ = errors.Join(c.owner.Close(), c.heir.Close())
	var parts []*replay.File
	for _, path := range nettest.Must(filepath.Glob(filepath.Join(c.recordDir, "*.replay"))) {
		part := nettest.Must(replay.Open(path))
		defer part.Close()
		parts = append(parts, part)
	}
	var joined bytes.Buffer
	path := filepath.Join(t.TempDir(), "joined.replay")
	if err := errors.Join(replay.Join(&joined, parts...), os.WriteFile(path, joined.Bytes(), 0o600)); err != nil || len(parts) != files {
		t.Fatalf("%d recordings: %v", len(parts), err)
	}
	whole := nettest.Must(replay.Open(path))
	defer whole.Close()
	if v := nettest.Must(replay.Verify(t.Context(), tally.Game, whole)); v.Divergence != nil || v.Trusted != 0 || whole.Info().LastTick < 30 {
		t.Errorf("%+v", v)
	}
}

func (c *serverCluster) keptFiles() (names []string) {
	conn := nettest.Must(nats.Connect(c.nats.URL()))
	defer conn.Close()
	stream := nettest.Must(nettest.Must(jetstream.New(conn)).Stream(c.t.Context(), "lockstep-matches"))
	for subject := range nettest.Must(stream.Info(c.t.Context(), jetstream.WithSubjectFilter(">"))).State.Subjects {
		names = append(names, filepath.Ext(subject)[1:4])
	}
	return names
}

func TestAServersMatchMovesWhenItsNodeDrains(t *testing.T) {
	c := startServers(t)
	nettest.Await(t, "a keyframe to be kept", func() bool { return slices.Contains(c.keptFiles(), "key") })
	if err := c.owner.Drain(t.Context()); err != nil {
		t.Fatal(err)
	}
	c.heir.awaitMetric(`matches_total{event="resumed"} 1`)
	c.finish(2)
}

func TestAServersMatchMovesWhenItsNodeDies(t *testing.T) {
	c := startServers(t)
	// It can tell NATS nothing more, and is gone before it can tell its players where to go.
	_ = errors.Join(c.shared[c.owner].Close(), c.owner.Close())
	c.heir.awaitMetric(`matches_total{event="resumed"} 1`)
	c.finish(2)
}

func TestAServersFramesAreNotDurableWhileNATSIsDown(t *testing.T) {
	c := startServers(t)
	c.nats.Stop()
	var stopped lockstep.Tick
	c.players[0].with(func(peer *tallyPeer) { stopped = peer.Tick() + 15 })
	c.players[0].await(t, "play to go on", func(peer *tallyPeer) bool { return peer.Tick() > stopped+15 })
	c.players[0].with(func(peer *tallyPeer) {
		if durable := peer.Stats().DurableTick; durable > stopped {
			t.Errorf("tick %d is durable, although NATS stopped by tick %d", durable, stopped)
		}
	})
	c.nats.Restart()
	c.awaitDurable()
	c.owner.awaitMetric("nodes 2")
	if err := c.owner.Drain(t.Context()); err != nil {
		t.Fatal(err)
	}
	c.heir.awaitMetric(`matches_total{event="resumed"} 1`)
	c.finish(2)
}

func TestAServersMatchGoesOnWhenNATSLosesItsData(t *testing.T) {
	c := startServers(t)
	c.nats.Stop()
	c.nats.LoseData()
	time.Sleep(100 * time.Millisecond)
	c.nats.Restart()
	c.finish(1)
}

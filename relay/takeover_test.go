//go:build !js

package relay_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
)

func TestOnePlayerCannotVoidABookedMatchThatMoves(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"Drains": func(t *testing.T) {
			testAPlayerStaysAway(t, func(owner *fixture, _ *player) error { return owner.Drain(t.Context()) })
		},
		"DiesWithFramesThatNATSNeverGot": func(t *testing.T) {
			testAPlayerStaysAway(t, func(owner *fixture, honest *player) error {
				err, from := owner.options.Cluster.Close(), lockstep.Tick(0)
				honest.with(func(peer *tallyPeer) { from = peer.Tick() })
				honest.await(t, "more ticks", func(peer *tallyPeer) bool { return peer.Tick() > from+10 })
				return errors.Join(err, owner.Close())
			})
		},
	})
}

func testAPlayerStaysAway(t *testing.T, move func(owner *fixture, honest *player) error) {
	nodes, b := startRankedCluster(t, natstest.Start(t).URL(), 2)
	for _, node := range nodes {
		node.awaitMetric("nodes 2")
	}
	match := booking()
	honest, cheater := nodes[0].seat("m", 0, match, endless), nodes[1].seat("m", 1, match, endless)
	playOn(t, honest, cheater)
	owner, other := ownerFirst(t, nodes)
	cheater.mu.Lock()
	defer cheater.mu.Unlock()
	if err := move(owner, honest); err != nil {
		t.Fatal(err)
	}
	honest.await(t, "the next node to go on without the other player", func(peer *tallyPeer) bool {
		return peer.Stats().Epoch == 2 && peer.Players()[1].Status == lockstep.StatusAbsent
	})
	if err := other.End(t.Context(), "m"); err != nil {
		t.Fatal(err)
	}
	hash := finishInSync(t, honest)
	_ = owner.Close() // which finishes its recording
	got, err := relay.Verify(t.Context(), endless, other.options.RecordDir, b.await(t, "m", relay.MatchEnded))
	if err != nil || got.FinalHash != hash.String() || got.Players[0].Left != "" || got.Players[0].Diverged || got.Players[1].Left != "absent" {
		t.Fatalf("the verifier gave %+v, %v", got, err)
	}
	honest.with(func(peer *tallyPeer) {
		if want := nettest.Must(peer.Result()); !bytes.Equal(got.Result, want) {
			t.Errorf("the verifier's result is %s, and the honest player's %s", got.Result, want)
		}
	})
}

package scenarios

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func raceTo(goal int32) lockstep.Game[race, uint8] {
	game := raceGame()
	game.Over = func(r *race) bool { return r.Score[0] >= goal }
	return game
}

func TestARelayEndsAMatchThatWasWonWhileTheOthersStayedAway(t *testing.T) {
	for _, mode := range modes {
		record, result := rerun(t, raceGame())
		var last lockstep.Tick
		s := scenario(mode, lockstep.TopologyRelay, 2, 0, "1s,1,crash")
		s.Configure = func(id string, o *lockstep.Options) {
			if id == "relay" {
				o.Record = func(r *lockstep.Record) {
					last = max(last, r.Tick)
					record(r)
				}
			}
		}
		v := stage(t, raceGame(), s)
		v.finish()
		_, matched := result()
		if relay := v.Relay(); relay.Err() != nil || v.first("relay", lockstep.EventEnded).Tick != 100 || last != 100 || len(matched) != 1 {
			t.Errorf("%v: the relay ends on tick %d, recorded to %d with right hashes at %v: %v", mode, relay.Tick(), last, matched, relay.Err())
		}
	}
}

func TestOverJustBeforeTheSetLengthIsTheRelaysEndToo(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 0)
	s.Options.Match.Ticks = 105
	v := stage(t, raceGame(), s)
	v.finish()
	if v.Relay().Tick() != 100 || v.first("relay", lockstep.EventEnded).Tick != 100 {
		t.Errorf("the relay ends on tick %d", v.Relay().Tick())
	}
}

func TestAHostsOverDoesNotEndTheMatchForAMajority(t *testing.T) {
	for goal := int32(100); goal < 104; goal++ {
		w := emptyWorld[race, uint8](t)
		options := lockstep.Options{Virtual: true, Match: lockstep.Match{Players: 3, Seed: 1}}
		w.add(lockstep.Host(raceTo(goal), w.net.Host("server").Listen(), options))
		w.join(raceTo(400), options)
		w.join(raceTo(400), options)
		w.run(40 * time.Second)
		if p := w.peers[1]; p.Tick() != 400 || p.Err() != nil {
			t.Errorf("with a host that ends on tick %d, another ends on %d: %v", goal, p.Tick(), p.Err())
		}
	}
}

func TestNobodyEndsOnAStateThatWasNeverChecked(t *testing.T) {
	for _, topology := range []lockstep.Topology{lockstep.TopologyServer, lockstep.TopologyRelay} {
		for at := 5000; at <= 5300; at += 50 {
			play(t, scenario(lockstep.ModePaced, topology, 2, 5, "4.9s,1,corrupt", fmt.Sprintf("%dms,1,outage=4s", at)))
			v, _ := play(t, scenario(lockstep.ModePaced, topology, 2, 5, "4.9s,1,corrupt", fmt.Sprintf("%dms,1,outage=20s", at)))
			if err := v.Peer("1").Err(); err != nil && (topology != lockstep.TopologyServer || !errors.Is(err, lockstep.ErrLost)) {
				t.Errorf("%v, cut off at %d ms: %v", topology, at, err)
			}
		}
	}
}

func TestAWrongResultFromOneWhoCrashesMakesNoDispute(t *testing.T) {
	for at := 5000; at <= 5400; at += 50 {
		v, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 5, "4.9s,0,corrupt", fmt.Sprintf("%dms,0,crash", at)))
		if v.Relay().Disputed() {
			t.Error(r)
		}
	}
}

func TestADelayedSpectatorSeesTheEnd(t *testing.T) {
	for _, faults := range [][]string{{"30s,s0,corrupt"}, {"15s,relay,crash", "16s,standby,join"}} {
		s := scenario(lockstep.ModePaced, lockstep.TopologyRelay, 3, 30, faults...)
		s.Spectators, s.Options.Match.SpectatorDelay, s.UpdateEvery = 1, 15*time.Second, 16*ms
		if r := stage(t, tally.Game, s).finish(); r.Peer("s0").Left != "" {
			t.Error(r)
		}
	}
}

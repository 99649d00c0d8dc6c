package scenarios

import (
	"errors"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
)

func TestTheHookSeesEveryConfirmedTickAndNoGuess(t *testing.T) {
	game := rangeGame
	game.Bot = func(p *lockstep.Pilot[shootingRange, uint8]) { p.Input = uint8(p.Tick/lockstep.Tick(3+p.Seat)) & 1 }
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 3, 6, "2s,2,freeze=900ms")
		s.Options.Predict, s.Options.Delay = 8, lockstep.Zero
		v := stage(t, game, s)
		shots := map[string][]int{}
		for _, id := range []string{"1", "2"} {
			bangs := 0
			v.Peer(id).OnTick(func(c *lockstep.ConfirmedTick[shootingRange]) {
				bangs += len(c.Effects)
				shots[id] = append(shots[id], bangs)
				if c.Skipped || int(c.Tick) != len(shots[id]) || c.State.Tick != c.Tick || bangs != len(c.State.Shots) {
					t.Fatalf("call %d of peer %s has tick %d, the state of tick %d, and %d bangs for %d shots", len(shots[id]), id, c.Tick, c.State.Tick, bangs, len(c.State.Shots))
				}
			})
		}
		r := v.finish()
		if len(shots["1"]) != 180 || len(shots["2"]) != 180 || shots["1"][179] < 40 || r.Peer("1").Rollbacks == 0 {
			t.Errorf("%v\n%v", shots, r)
		}
	})
}

func TestTheHookSaysWhereAStateWasLoaded(t *testing.T) {
	v := begin(t, rangeGame, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 10, "4s,2,join", "6s,1,corrupt"))
	v.await("the late joiner", 5*time.Second, func() bool { return v.Peer("2") != nil })
	skips := map[string]int{}
	for _, id := range []string{"0", "1", "2"} {
		v.Peer(id).OnTick(func(c *lockstep.ConfirmedTick[shootingRange]) {
			if c.Skipped {
				skips[id]++
			}
		})
	}
	v.finish()
	if skips["0"] != 0 || skips["1"] != 1 || skips["2"] != 1 {
		t.Error(skips)
	}
}

func TestAPanicInTheHookNamesIt(t *testing.T) {
	w := emptyWorld[shootingRange, uint8](t)
	p := w.add(lockstep.Host(rangeGame, nil, lockstep.Options{Virtual: true}))
	p.OnTick(func(*lockstep.ConfirmedTick[shootingRange]) { panic("boom") })
	w.run(time.Second)
	if crash, ok := errors.AsType[*lockstep.PanicError](p.Err()); !ok || crash.In != "OnTick" || crash.Tick != 1 {
		t.Error(p.Err())
	}
}

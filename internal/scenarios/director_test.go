package scenarios

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
)

// checkCounting fails unless the orders are 0, 1, 2 and so on, at least so many.
func checkCounting(t *testing.T, orders []int32, least int) {
	t.Helper()
	for i, number := range orders {
		if number != int32(i) {
			t.Fatalf("order %d is %d, of %v", i, number, orders)
		}
	}
	if len(orders) < least {
		t.Errorf("only %d orders ran", len(orders))
	}
}

func TestWhatADirectorEnsuresHappensOnceAcrossHandovers(t *testing.T) {
	game := rangeGame
	game.Director = func(d *lockstep.Director[shootingRange]) { _ = d.Ensure(decree{int32(len(d.State.Orders))}) }
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, predict := range []int{0, 8} {
			s := scenario(mode, topology, 3, 20)
			s.Options.Predict, s.Options.Match.Buffer = predict, 400*ms
			v := begin(t, game, s)
			// One that quits is replaced at once, while its last command is still on its way.
			for _, fault := range []string{",outage=3s", ",quit"} {
				if authority := slices.IndexFunc(v.Peer("2").Players(), func(p lockstep.Player) bool { return p.Authority }); authority >= 0 {
					v.inject(fmt.Sprint(authority, fault))
				}
				v.Advance(7 * time.Second)
			}
			v.finish()
			checkCounting(t, v.Peer("2").Confirmed().Orders, 20)
		}
	})
}

func TestWhatABotEnsuresHappensOnce(t *testing.T) {
	game := rangeGame
	game.Bot = func(p *lockstep.Pilot[shootingRange, uint8]) {
		if turn := len(p.State.Orders); turn%2 == int(p.Seat) {
			_ = p.Ensure(order{[]int32{int32(turn)}})
		}
	}
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, predict := range []int{0, 8} {
			s := scenario(mode, topology, 2, 10)
			s.Options.Predict = predict
			v := stage(t, game, s)
			v.finish()
			checkCounting(t, v.Peer("0").Confirmed().Orders, 15)
		}
	})
}

func TestEnsureWaitsForADeferredCommandInASimulation(t *testing.T) {
	game := rangeGame
	game.Director = func(d *lockstep.Director[shootingRange]) {
		if d.Tick == 1 {
			_ = d.SendAfter(time.Second, decree{0})
		}
		_ = d.Ensure(decree{int32(len(d.State.Orders))})
	}
	setup, _ := lockstep.NewSetup(game, lockstep.Match{})
	sim, err := lockstep.NewSimulation(game, setup)
	for err == nil && sim.Tick() < 40 {
		_, err = sim.Advance()
	}
	if err != nil {
		t.Fatal(err)
	}
	checkCounting(t, sim.State().Orders, 5)
}

func TestADirectorsSuccessorDoublesNothing(t *testing.T) {
	game := rangeGame
	game.Director = func(d *lockstep.Director[shootingRange]) {
		_ = d.Send(decree{int32(2 * d.Tick)})
		_ = d.Send(decree{int32(2*d.Tick + 1)})
	}
	for _, topology := range topologies[1:] {
		for _, mode := range modes {
			v := begin(t, game, scenario(mode, topology, 3, 20))
			for range 2 {
				authority := slices.IndexFunc(v.Peer("2").Players(), func(p lockstep.Player) bool { return p.Authority })
				v.inject(fmt.Sprint(authority, ",outage=3s"))
				v.Advance(7 * time.Second)
			}
			v.finish()
			orders := v.Peer("2").Confirmed().Orders
			if !slices.IsSorted(orders) || len(slices.Compact(slices.Clone(orders))) != len(orders) || orders[len(orders)-1] < 1000 || len(v.seen("2", lockstep.EventAuthority)) < 3 {
				t.Errorf("%v %v: %v", mode, topology, orders)
			}
		}
	}
}

package scenarios

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func TestAJoinerWithoutOptionsPredictsAsTheGameSaysUnlessItAsksForZero(t *testing.T) {
	game := tally.Game
	game.Defaults.Predict = 8
	w := emptyWorld[tally.World, tally.Input](t)
	w.serve(game, lockstep.Options{})
	unset, zero := w.join(game, lockstep.Options{}), w.join(game, lockstep.Options{Predict: lockstep.Zero})
	w.run(5 * time.Second)
	if unset.Tick() <= unset.ConfirmedTick() || zero.Tick() != zero.ConfirmedTick() || zero.Tick() == 0 {
		t.Errorf("unset shows tick %d of %d confirmed; zero shows %d of %d", unset.Tick(), unset.ConfirmedTick(), zero.Tick(), zero.ConfirmedTick())
	}
}

func TestABarrierWithDefaultOptionsRunsAtFullSpeed(t *testing.T) {
	for _, topology := range topologies {
		s := scenario(lockstep.ModeBarrier, topology, 3, 20)
		s.Options.Delay = 0
		v := begin(t, tally.Game, s)
		from := v.Tick()
		v.Advance(10 * time.Second)
		// The round trip is three ticks.
		if ticks, delay := v.Tick()-from, v.Peer("1").Stats().DelayTicks; ticks < 295 || delay < 2 || delay > 6 {
			t.Errorf("%v: %d ticks of 300, with a delay of %d", topology, ticks, delay)
		}
	}
}

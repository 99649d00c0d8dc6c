package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/racer"
	"github.com/lockstep/lockstep/examples/skirmish"
)

func init() {
	register("examples", "the ticks of Skirmish and Racer, played by bots", func(r *run) error {
		return errors.Join(
			timeGame(r, "Skirmish", skirmish.Game, 4, 10*time.Minute),
			timeGame(r, "Racer", racer.Game, 8, 2*time.Minute),
		)
	})
}

// timeGame times each tick of a match with its hash. The bots play it first, and
// their thinking is left out.
func timeGame[S, I any](r *run, name string, game lockstep.Game[S, I], players int, length time.Duration) error {
	setup, err := lockstep.NewSetup(game, lockstep.Match{Players: players, Seed: 1})
	if err != nil {
		return err
	}
	leader, err := lockstep.NewSimulation(game, setup)
	if err != nil {
		return err
	}
	player, err := lockstep.NewSimulation(game, setup)
	if err != nil {
		return err
	}
	leader.SetPilot(game.Bot)
	length = pick(r, length, 6*time.Second)
	nanos := make([]float64, int(length.Seconds())*game.TickRate)
	for i := range nanos {
		frame, err := leader.Advance()
		if err != nil {
			return err
		}
		start := time.Now()
		if err := player.Apply(frame); err != nil {
			return err
		}
		player.Hash()
		nanos[i] = float64(time.Since(start))
	}
	what := fmt.Sprintf("%s, %d bots for %g min", name, players, length.Minutes())
	r.add(row{work: what + ", median tick", ours: percentile(nanos, 50), unit: "ns"})
	r.add(row{work: what + ", p99 tick", ours: percentile(nanos, 99), unit: "ns"})
	return nil
}

package main

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
)

func init() {
	register("rollback", "an 8-tick rollback of Horde, beside its steps alone", measureRollback)
}

// timeRollbacks has bots play some ticks, and times each 8 of them alone and in a
// rollback. It takes the dearest case: a load, then a save after every step.
func timeRollbacks[S, I any](game lockstep.Game[S, I], match lockstep.Match, ticks lockstep.Tick) (alone, rolledBack []float64, err error) {
	const depth = 8
	setup, err := lockstep.NewSetup(game, match)
	if err != nil {
		return nil, nil, err
	}
	// The first plays on without rolling back, the second rolls back, and the rest are its snapshots.
	games := make([]*lockstep.Simulation[S, I], 2+depth+1)
	for i := range games {
		games[i], err = lockstep.NewSimulation(game, setup)
		if err != nil {
			return nil, nil, err
		}
	}
	leader, player, snapshots := games[0], games[1], games[2:]
	leader.SetPilot(game.Bot)
	player.CopyFrom(leader)

	var frames [depth][]byte
	replay := func(save bool) {
		for i, frame := range frames {
			err = errors.Join(err, player.Apply(frame))
			if save {
				snapshots[i+1].CopyFrom(player)
			}
		}
	}
	for leader.Tick() < ticks {
		snapshots[0].CopyFrom(leader)
		for i := range frames {
			frame, err := leader.Advance()
			if err != nil {
				return nil, nil, err
			}
			frames[i] = slices.Clone(frame)
		}
		start := time.Now()
		replay(false)
		middle := time.Now()
		player.CopyFrom(snapshots[0])
		replay(true)
		alone, rolledBack = append(alone, float64(middle.Sub(start))), append(rolledBack, float64(time.Since(middle)))
		if err != nil || player.Hash() != leader.Hash() {
			return nil, nil, errors.Join(errors.New("the rollback did not reach the same state"), err)
		}
	}
	return alone, rolledBack, nil
}

func measureRollback(r *run) error {
	agents := pick(r, 30_000, 1_000)
	alone, rolledBack, err := timeRollbacks(horde.Game, lockstep.Match{
		Players: 4, Seed: 1, Settings: map[string]string{"agents": strconv.Itoa(agents), "prefill": "true"},
	}, pick[lockstep.Tick](r, 900, 40))
	if err != nil {
		return err
	}
	warm := len(alone) / 3
	r.add(row{
		work: "Horde, " + grouped(agents) + ", 8-tick rollback", ours: percentile(rolledBack[warm:], 50), unit: "ns",
		peer: "its steps", theirs: percentile(alone[warm:], 50), atMost: 1.25,
	})
	return nil
}

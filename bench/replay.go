package main

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/replay"
)

func init() {
	register("replay", "seeking in a long Horde replay, and the size of a Duel replay", func(r *run) error {
		return errors.Join(measureSeeking(r), measureReplaySize(r))
	})
}

func captureBots[S, I any](game lockstep.Game[S, I], match lockstep.Match, ticks int) ([]byte, error) {
	setup, err := lockstep.NewSetup(game, match)
	if err != nil {
		return nil, err
	}
	sim, err := lockstep.NewSimulation(game, setup)
	if err != nil {
		return nil, err
	}
	sim.SetPilot(game.Bot)
	var out bytes.Buffer
	err = replay.Capture(&out, sim, ticks)
	return out.Bytes(), err
}

// measureSeeking takes the dearest case: a file not yet opened, and a tick just before a keyframe.
func measureSeeking(r *run) error {
	const keyframeTicks = 20 * 30
	agents, keyframes := pick(r, 10_000, 500), pick(r, 90, 1)
	match := lockstep.Match{Players: 4, Seed: 1, Settings: map[string]string{"agents": strconv.Itoa(agents), "prefill": "true"}}
	data, err := captureBots(horde.Game, match, keyframes*keyframeTicks)
	if err != nil {
		return err
	}
	var times []float64
	for _, k := range rand.New(rand.NewPCG(1, 1)).Perm(keyframes)[:pick(r, 12, 1)] {
		start := time.Now()
		file, err := replay.Read(bytes.NewReader(data))
		if err != nil {
			return err
		}
		player, err := replay.NewPlayer(horde.Game, file)
		if err != nil {
			return err
		}
		if err := player.Seek(lockstep.Tick((k+1)*keyframeTicks - 1)); err != nil {
			return err
		}
		times = append(times, float64(time.Since(start)))
	}
	r.add(row{work: "Horde, " + grouped(agents) + ", 30-minute replay: slowest open and seek", ours: slices.Max(times), unit: "ns", atMost: 1e9})
	r.add(row{work: "The size of that replay", ours: float64(len(data)) / 1e6, unit: "MB"})
	return nil
}

func measureReplaySize(r *run) error {
	endless := duel.Game
	endless.Over = nil
	data, err := captureBots(endless, lockstep.Match{Players: 2, Seed: 1}, 5*60*duel.Game.TickRate)
	r.add(row{work: "The size of a five-minute Duel replay", ours: float64(len(data)) / 1e3, unit: "KB", atMost: 200})
	return err
}

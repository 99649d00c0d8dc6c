// Command hordetick times Horde's ticks for the benchmarks, and prints JSON. It
// is a process of its own so that they can choose its threads and CPU features,
// or build it for wasm.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
)

// A report has the fields that the benchmarks' own tickReport reads.
type report struct {
	Nanos      []float64 // of each tick, with its bots, director and hash
	Agents     float64   // alive, on average
	Allocating float64   // ticks that allocated
	Hash       string
}

func main() {
	agents := flag.Int("agents", 10_000, "the cap, which is prefilled")
	skip := flag.Int("skip", 300, "ticks to run before timing")
	ticks := flag.Int("ticks", 600, "ticks to time")
	bait := flag.Bool("bait", false, "have the players stand still and unhurt, so that the horde converges")
	load := flag.String("load", "", "start from the keyframe in this file")
	save := flag.String("save", "", "write the last state to this file")
	flag.Parse()

	setup := must(lockstep.NewSetup(horde.Game, lockstep.Match{
		Players: 4, Seed: 1, Settings: map[string]string{"agents": strconv.Itoa(*agents), "prefill": "true"},
	}))
	game := must(lockstep.NewSimulation(horde.Game, setup))
	if *load != "" {
		var keyframe lockstep.Keyframe
		check(json.Unmarshal(must(os.ReadFile(*load)), &keyframe))
		must(game.Load(&keyframe))
	}
	if *bait {
		must(game.Advance())
		for seat := range game.State().Players {
			game.State().Players[seat].Shield = time.Hour
		}
	} else {
		game.SetPilot(horde.Game.Bot)
	}
	for range *skip {
		must(game.Advance())
		game.Hash()
	}

	result := report{Nanos: make([]float64, *ticks)}
	for i := range result.Nanos {
		before := mallocs()
		start := time.Now()
		must(game.Advance())
		game.Hash()
		result.Nanos[i] = float64(time.Since(start))
		if mallocs() != before {
			result.Allocating++
		}
		result.Agents += float64(game.State().Zombies.Alive()) / float64(*ticks)
	}
	result.Hash = game.Hash().String()
	if *save != "" {
		check(os.WriteFile(*save, must(json.Marshal(game.Keyframe())), 0o600))
	}
	check(json.NewEncoder(os.Stdout).Encode(result))
}

func mallocs() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

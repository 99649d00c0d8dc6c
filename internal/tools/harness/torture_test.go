package harness

import (
	"flag"
	"reflect"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

var full = flag.Bool("full", false, "run the long checks at their full size")

func torture(t *testing.T, game lockstep.Game[tally.World, tally.Input], options TortureOptions) *TortureSummary {
	t.Helper()
	summary, err := Torture(t.Context(), game.Untyped(), options)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestTortureFindsNoBrokenPromiseAndTriesEverything(t *testing.T) {
	runs := 200
	if *full {
		runs = 10_000
	} else if testing.Short() {
		runs = 10
	}
	summary := torture(t, tally.Game, TortureOptions{Runs: runs, Seed: 1})
	for _, failure := range summary.Failed {
		t.Errorf("%v\nrepeat it: go run ./cmd/lockstep torture --seed %d --runs 1", failure, failure.Seed)
	}
	for _, counts := range []map[string]int{summary.Faults, summary.Outcomes} {
		for kind, count := range counts {
			if count == 0 && !testing.Short() {
				t.Errorf("no %s occurred in %d runs", kind, summary.Runs)
			}
		}
	}
	t.Log(summary)
}

func TestTortureGivesTheSameSummaryOnAnyNumberOfWorkers(t *testing.T) {
	one, three := torture(t, tally.Game, TortureOptions{Runs: 4, Workers: 1}), torture(t, tally.Game, TortureOptions{Runs: 4, Workers: 3})
	if !reflect.DeepEqual(one, three) {
		t.Errorf("%v\n%v", one, three)
	}
}

func TestTortureReportsAGameThatPanicsWithItsSeed(t *testing.T) {
	game := tally.Game
	game.Step = func(_ *tally.World, f *lockstep.Frame[tally.Input]) {
		if f.Tick == 20 {
			panic("planted")
		}
	}
	summary := torture(t, game, TortureOptions{Runs: 1, Seed: 7})
	if summary.Failures != 1 || summary.Failed[0].Seed != 7 || !strings.Contains(summary.Failed[0].String(), "tick 20") {
		t.Errorf("%v\n%v", summary, summary.Failed)
	}
}

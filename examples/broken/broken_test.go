package broken

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/synccheck"
	"github.com/lockstep/lockstep/locksteptest"
)

func plant(cause string) lockstep.Match {
	return lockstep.Match{Seed: 1, Settings: map[string]string{"plant": cause}}
}

func TestTheMendedGameIsDeterministic(t *testing.T) {
	locksteptest.Check(t, Game, locksteptest.CheckOptions{Match: new(plant("none")), Ticks: 200})
}

func TestCheckNamesTheCausesThatShowOnOneCPU(t *testing.T) {
	for cause, want := range map[string]string{"order": "].Gold is", "scratch": "depends on scratch: on Poorest"} {
		report, err := synccheck.Run(t.Context(), Game.Untyped(), plant(cause), nil)
		if err != nil {
			t.Fatal(err)
		}
		// Two nuggets of the same worth leave the gold equal, and then the map differs first.
		if got := fmt.Sprint(report.Findings); !strings.Contains(got, want) && (cause != "order" || !strings.Contains(got, "Nuggets[")) {
			t.Errorf("%s: %s", cause, got)
		}
	}
}

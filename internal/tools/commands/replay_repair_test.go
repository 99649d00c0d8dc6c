//go:build !js

package commands

import (
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func TestVerifyTellsARepairedPeerFromAnotherBuild(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, topology := range []string{"server", "mesh"} {
		runLine(t.Context(), oneGame, "sim --ticks 300 --fault 2s,1,corrupt --record-predictions --topology", topology, "--record", topology)
		if o := runLine(t.Context(), oneGame, "replay verify", topology); o.status != 1 || !strings.Contains(o.stdout, "and was repaired") || strings.Contains(o.stdout, "this build") {
			t.Errorf("%s: %+v", topology, o)
		}
	}
	changed := tally.Game
	changed.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		w.Waves++
	}
	o := runLine(t.Context(), Program{Name: "changed", Games: []lockstep.AnyGame{changed}}, "replay verify server")
	if o.status != 1 || strings.Contains(o.stdout, "repaired") || !strings.Contains(o.stdout, "this build") {
		t.Errorf("%+v", o)
	}
}

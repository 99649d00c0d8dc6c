package replay_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/lag"
)

func TestEachRecordedCorrectionShowsStatesThatThePeerComputed(t *testing.T) {
	for _, match := range []lockstep.Match{
		{Mode: lockstep.ModePaced, Topology: lockstep.TopologyServer},
		{Mode: lockstep.ModeBarrier, Topology: lockstep.TopologyMesh},
	} {
		// Stepping is the only way to a state, so the game's Step sees every one that a peer showed.
		computed, game := map[string]bool{}, walkGame
		game.TickRate, match.Players, match.Ticks = 30, 3, 300
		plain := game
		game.Step = func(w *walk, f *lockstep.Frame[stride]) {
			plain.Step(w, f)
			computed[fmt.Sprint(w)] = true
		}
		var recording bytes.Buffer
		recorder := replay.NewRecorder(&recording)
		report := must(locksteptest.Play(game, locksteptest.Scenario{
			Options: lockstep.Options{Predict: 8, Match: match},
			Link:    lag.Conditions{RTT: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05},
			Faults:  []string{"3s,0,pause", "4s,0,resume"},
			Configure: func(id string, options *lockstep.Options) {
				if id == "1" {
					options.RecordDetail = true
					recorder.Attach(options, game.TickRate)
				}
			},
		}))
		must(0, recorder.Close())
		file := read(recording.Bytes())
		player, corrections := must(replay.NewPlayer(plain, file)), must(file.Corrections())
		if rollbacks := report.Peer("1").Rollbacks; len(corrections) < rollbacks/2 || len(corrections) > rollbacks || rollbacks == 0 {
			t.Errorf("%v: %d corrections for %d rollbacks", match.Mode, len(corrections), rollbacks)
		}
		for _, c := range corrections {
			for _, corrected := range []bool{false, true} {
				must(0, player.SeekCorrection(c, c.Last, corrected))
				if !computed[fmt.Sprint(player.Simulation().State())] {
					t.Errorf("%v, ticks %d to %d, corrected %v: no peer had %v", match.Mode, c.First, c.Last, corrected, player.Simulation().State())
				}
			}
		}
	}
}

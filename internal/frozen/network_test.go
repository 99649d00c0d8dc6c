package frozen

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/lag"
)

// freezeMatch records a predicting peer in a match whose log has a late join, a pause, a block, a
// departure and another peer's desync.
func freezeMatch(t *testing.T, game lockstep.Game[numbers, stick]) {
	var recording, report bytes.Buffer
	recorder := replay.NewRecorder(&recording)
	result := must(locksteptest.Play(game, locksteptest.Scenario{
		Options: lockstep.Options{Predict: 8, Match: lockstep.Match{Players: 2, Seats: 3, Seed: 1, Ticks: 2 * lastTick}},
		Link:    lag.Conditions{RTT: 80 * time.Millisecond},
		Faults:  []string{"1s,2,join", "2s,0,pause", "2500ms,0,resume", "3s,1,send=2KB", "5s,1,corrupt", "9s,2,quit"},
		Configure: func(id string, options *lockstep.Options) {
			if id == "0" {
				options.RecordDetail, options.KeyframeTicks = true, 100
				recorder.Attach(options, tickRate)
			}
		},
		OnEvent: func(_ string, e lockstep.Event) {
			if e.Kind == lockstep.EventDesync && e.Desync.Evidence != nil && report.Len() == 0 {
				must(0, replay.WriteDesync(&report, e.Desync))
			}
		},
	}))
	if err := recorder.Close(); err != nil || !result.Consistent {
		t.Fatal(err, result)
	}
	write("match.replay", recording.Bytes())
	write("match.desync", report.Bytes())
}

func TestGoldenFilesOfANetworkMatch(t *testing.T) {
	game := gameOf[numbers]("numbers")
	if *freeze {
		freezeMatch(t, game)
	}
	eachRevision(t, "match.replay", first, func(t *testing.T, r revision) { testMatch(t, game, r) })
}

func testMatch(t *testing.T, game lockstep.Game[numbers, stick], r revision) {
	recording := r.open(t, "match.replay")
	verify(t, game, recording)

	player, corrections := must(replay.NewPlayer(game, recording)), must(recording.Corrections())
	if !slices.ContainsFunc(corrections, func(c replay.Correction) bool {
		must(0, player.SeekCorrection(c, c.Last, false))
		before := player.Simulation().Hash()
		must(0, player.SeekCorrection(c, c.Last, true))
		return player.Simulation().Hash() != before
	}) {
		t.Errorf("none of %d corrections changes the state", len(corrections))
	}

	report := r.open(t, "match.desync")
	d, live := must(replay.Explain(game, report)), report.Info().Desync
	if d.Agrees != [2]bool{false, true} || live.Path == "" || !strings.Contains(d.String(), live.Path+" is "+live.Got+" on seat 1") {
		t.Errorf("the match said %v, and the report says:\n%v", live, d)
	}
}

package duel

import (
	"os"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

const matchSeconds = 150

// playOnline plays the default netcode over a poor link, and checks that it holds up.
func playOnline(t *testing.T, game lockstep.Game[World, Input], prepare func(*locksteptest.Match[World, Input]), faults ...string) *locksteptest.Report {
	t.Helper()
	game.Over = nil
	options := game.Defaults
	options.Match.Seed, options.Match.Ticks = 1, matchSeconds*ticksPerSecond
	match, err := locksteptest.NewMatch(game, locksteptest.Scenario{
		Options: options, Faults: faults,
		Link: lag.Conditions{RTT: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05},
	})
	if err != nil {
		t.Fatal(err)
	}
	if prepare != nil {
		prepare(match)
	}
	report := match.Finish()
	if !report.Consistent {
		t.Fatal(report)
	}
	t.Log(report)
	return report
}

func TestRecordedPlayersFeelNoDelayAndSendLittle(t *testing.T) {
	file, err := os.ReadFile("../../../shared/data/inputs/online-1v1-a.csv")
	if err != nil {
		t.Skip("the recorded inputs of ../shared are absent")
	}
	inputs, err := locksteptest.ParseInputs[Input](file)
	if err != nil {
		t.Fatal(err)
	}
	report := playOnline(t, Game, func(m *locksteptest.Match[World, Input]) { m.PlayInputs(inputs) })
	for _, peer := range report.Peers {
		if peer.InputDelayMS.P99 != 0 || peer.StallMS >= matchSeconds*1000/100 || peer.BytesSent > 900*matchSeconds {
			t.Fatal(report)
		}
	}
}

func TestBothPlayersShareTheRollbacks(t *testing.T) {
	for speed, most := range map[string]float64{"1": 1.25, "0.95": 2} {
		report := playOnline(t, Game, nil, "0s,1,speed="+speed)
		a, b := report.Peer("0").ResimulatedTicks, report.Peer("1").ResimulatedTicks
		if min(a, b) == 0 || float64(max(a, b)) > most*float64(min(a, b)) {
			t.Errorf("with one clock at %s: %v", speed, report)
		}
	}
}

func TestADecayingStickChangesTheGuessesAndStaysInSync(t *testing.T) {
	game := Game
	game.Predict = DecayingStick
	if own, usual := playOnline(t, game, nil), playOnline(t, Game, nil); own.Peer("0").Rollbacks == usual.Peer("0").Rollbacks {
		t.Errorf("both predictors roll back %d times", own.Peer("0").Rollbacks)
	}
}

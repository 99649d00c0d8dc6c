package skirmish

import (
	"flag"
	"testing"
	"time"

	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

var full = flag.Bool("full", false, "play the match with a late joiner for ten minutes")

func TestALateJoinerGetsAColonyAndStaysInSync(t *testing.T) {
	scenario := locksteptest.Scenario{
		Options: Game.Defaults,
		Link:    lag.Conditions{RTT: 80 * time.Millisecond},
		Faults:  []string{"35s,3,join"},
	}
	scenario.Options.Match.Ticks = 50 * second
	if *full {
		scenario.Options.Match.Ticks = 600 * second
	}
	match, err := locksteptest.NewMatch(Game, scenario)
	if err != nil {
		t.Fatal(err)
	}
	match.Advance(45 * time.Second)
	w := match.Peer("0").State()
	if fighters := w.count(3, Soldier) + w.count(3, Archer) + w.count(3, Tank); w.count(3, Base) != 1 || fighters == 0 {
		t.Errorf("the late player has %d bases and %d fighters", w.count(3, Base), fighters)
	}
	report := match.Finish()
	if !report.Consistent || *full && report.Stats["peak_units"] < 2000 {
		t.Error(report)
	}
}

func TestAPlayerWhoLeavesLosesTheRound(t *testing.T) {
	scenario := locksteptest.Scenario{Options: Game.Defaults, Faults: []string{"2s,2,quit", "3s,1,quit"}}
	scenario.Options.Match.Players, scenario.Options.Match.Ticks = 3, 6*second
	report, err := locksteptest.Play(Game, scenario)
	if err != nil || !report.Consistent || report.Stats["wins"] != 1 || report.Stats["buildings"] > 3 {
		t.Error(report, err)
	}
}

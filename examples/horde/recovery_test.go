package horde

import (
	"flag"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

var full = flag.Bool("full", false, "let the late player join at minute 30")

func TestTenThousandAgentsAreRepairedOrJoinedWithinTwoSeconds(t *testing.T) {
	lateBy := 8 * time.Second
	if *full {
		lateBy = 30 * time.Minute
	}
	s := scenario(lag.Conditions{RTT: roundTrip}, int(lateBy.Seconds())+6, 1, "prefill=true")
	s.Faults = []string{"0s,all,rate=1MB", "4s,0,corrupt", lateBy.String() + ",1,join"}
	var m *locksteptest.Match[World, Input]
	playing := map[string]time.Duration{} // when each peer last saw its own seat become present
	s.OnEvent = func(id string, e lockstep.Event) {
		if e.Kind == lockstep.EventSeat && e.Status == lockstep.StatusPresent && id == string(rune('0'+e.Seat)) {
			playing[id] = m.Elapsed()
		}
	}
	m = must(locksteptest.NewMatch(Game, s))
	report := requireConsistent(t, m.Finish())
	repair, join := playing["0"]-4*time.Second, playing["1"]-lateBy
	t.Logf("repaired in %v, joined in %v, with %v agents", repair, join, report.Stats["agents"])
	if repair <= 0 || repair > 2*time.Second || join <= 0 || join > 2*time.Second {
		t.Errorf("the repair took %v, and the join %v", repair, join)
	}
}

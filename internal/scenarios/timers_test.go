package scenarios

import (
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

// slowMatch has no input delay, so a barrier runs at a fraction of its tick rate.
func slowMatch(t *testing.T, mode lockstep.Mode, topology lockstep.Topology, players int) *show[tally.World, tally.Input] {
	s := scenario(mode, topology, players, 600)
	s.Link.RTT, s.Options.Delay, s.Options.Match.PauseBudget, s.Options.Match.AllowSpeed = 230*ms, 1, 20*time.Second, true
	return begin(t, tally.Game, s)
}

// lasted waits for an event, and holds the time since another to within 1.5 s of want.
func lasted[S, I any](v *show[S, I], peer string, from, to lockstep.EventKind, want time.Duration) {
	v.t.Helper()
	v.await(to.String(), 2*want, func() bool { return len(v.seen(peer, to)) > 0 })
	if got := v.first(peer, to).at - v.first(peer, from).at; (got - want).Abs() > 1500*ms {
		v.t.Errorf("from %v to %v took %v, not %v", from, to, got, want)
	}
}

func TestPausesAndVotesRunInRealTime(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, percent := range []int{100, 25, 200} {
			v := slowMatch(t, mode, topology, 3)
			v.send(2, lockstep.Pause{})
			v.send(1, lockstep.VoteKick{Seat: 0})
			v.Advance(3 * time.Second)
			v.send(2, lockstep.SetSpeed{Percent: percent})
			lasted(v, "1", lockstep.EventPaused, lockstep.EventResumed, 20*time.Second)
			lasted(v, "1", lockstep.EventVoteCast, lockstep.EventVoteFailed, 30*time.Second)
		}
	})
}

func TestShortPausesAddUpInRealTime(t *testing.T) {
	v := slowMatch(t, lockstep.ModeBarrier, lockstep.TopologyRelay, 2)
	for range 7 {
		v.send(1, lockstep.Pause{})
		v.Advance(3 * time.Second)
		v.send(0, lockstep.Resume{})
		v.Advance(time.Second)
	}
	if err := v.outcome("1", v.send(1, lockstep.Pause{})).Err; err == nil || !strings.Contains(err.Error(), "no pause time") {
		t.Errorf("after 21 s of a budget of 20, another pause gives %v", err)
	}
}

func TestAPauseKeepsItsTimeAcrossATakeover(t *testing.T) {
	v := slowMatch(t, lockstep.ModeBarrier, lockstep.TopologyListen, 3)
	v.send(2, lockstep.Pause{})
	v.Advance(10 * time.Second)
	v.inject("0,quit")
	lasted(v, "1", lockstep.EventPaused, lockstep.EventResumed, 21*time.Second)
}

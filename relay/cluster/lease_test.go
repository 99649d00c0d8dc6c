package cluster

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

func TestLeaseRunsOutOnlyWhileWeHearOurselves(t *testing.T) {
	r, now := liveness{self: "us", nodes: map[string]heardBeat{}}, time.Unix(0, 0)
	pass := func(duration time.Duration, heard ...string) {
		for end := now.Add(duration); now.Before(end); {
			now = now.Add(heartbeatInterval)
			for _, id := range heard {
				r.hear(heartbeat{Node: directory.Node{ID: id}}, now)
			}
		}
	}
	expect := func(when string, want directory.Health) {
		t.Helper()
		if got := r.health("them", now); got != want {
			t.Errorf("%s: health is %d, want %d", when, got, want)
		}
	}
	pass(time.Second, "us")
	expect("before we have had time to hear of them", directory.Overdue)
	pass(5*time.Second, "us", "them")
	expect("while they beat", directory.Alive)
	pass(10 * time.Minute)
	expect("during an outage of NATS", directory.Overdue)
	pass(leaseTime+time.Second, "us")
	expect("soon after it", directory.Overdue)
	pass(5*time.Second, "us", "them")
	expect("once they are back", directory.Alive)
	pass(leaseTime, "us")
	expect("at the end of the lease", directory.Overdue)
	pass(heartbeatInterval, "us")
	expect("past it", directory.Dead)

	r.hear(heartbeat{Node: directory.Node{ID: "them"}, Gone: true}, now)
	expect("after their goodbye", directory.Dead)
}

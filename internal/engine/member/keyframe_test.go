package member_test

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/enginetest"
	"github.com/lockstep/lockstep/internal/engine/member"
)

func TestAForgedKeyframeCostsNobodyItsStateOrItsSeat(t *testing.T) {
	for name, forge := range member.Forgeries {
		for _, players := range []int{2, 3} {
			for _, lostAt := range []time.Duration{10 * time.Second, 70 * time.Second, 130 * time.Second} {
				m := enginetest.RelayMatch(players)
				forger, needy, relay := m.Nodes[0], m.Nodes[1], m.Nodes[players]
				forger.Config().Background = func(work func()) {
					work()
					forger.Forge(forge)
				}
				m.Run(lostAt)
				needy.LoseState()
				m.Run(15 * time.Second)
				stats := needy.Stats()
				if needy.Err() != nil || stats.Recoveries != 1 || stats.Mismatches != 0 || uint32(stats.CheckedTick)+60 < relay.Head().Tick || stats.KeyframeBytes > 100<<10 {
					t.Errorf("%s, %d players, at %v: %v, with %+v", name, players, lostAt, needy.Err(), stats)
				}
			}
		}
	}
}

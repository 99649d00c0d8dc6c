package pacing

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A RateGovernor lowers the tick rate of a barrier whose peers cannot keep up, and
// tries a higher one again once they do.
type RateGovernor struct {
	since       time.Duration
	from        ledger.Index
	period      time.Duration
	slow, fast  int    // windows in a row
	wanted, set uint16 // the rate before it stepped in, and the one that it chose
}

// Rate returns a new tick rate, if one is due.
func (g *RateGovernor) Rate(head *ledger.Ledger, now time.Duration) (rate uint32, change bool) {
	const window, slowWindows, fastWindows = 2 * time.Second, 3, 15
	setup := head.Setup
	if !setup.Barrier || setup.MinTickRate == setup.MaxTickRate {
		return 0, false
	}
	if !head.Running() || head.Period() != g.period {
		g.since, g.from, g.period, g.slow, g.fast = now, head.Index, head.Period(), 0, 0
	}
	if now-g.since < window {
		return 0, false
	}
	percent := 100 * time.Duration(head.Index-g.from) * g.period / (now - g.since)
	g.since, g.from = now, head.Index
	if head.Rate != g.set {
		g.wanted = head.Rate
	}
	g.slow, g.fast = g.slow+1, g.fast+1
	if percent >= 90 {
		g.slow = 0
	}
	if percent < 97 {
		g.fast = 0
	}
	switch {
	case g.slow >= slowWindows:
		g.set = max(setup.MinTickRate, uint16(time.Duration(head.Rate)*max(percent-5, 50)/100))
	case g.fast >= fastWindows:
		g.set = min(g.wanted, head.Rate+1+head.Rate/5)
	default:
		return 0, false
	}
	return uint32(g.set), g.set != head.Rate
}

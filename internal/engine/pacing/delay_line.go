package pacing

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A DelayLine finds the latest frame that is older than the spectator delay. It goes by the clock,
// since a player who lowers the tick rate or the speed would shorten a delay counted in frames.
type DelayLine struct {
	seals   []sealTime
	next    int // the first of seals that is not released
	release ledger.Index
}

type sealTime struct {
	index ledger.Index
	at    time.Duration
}

// Sealed takes note of the frame that led to head.
func (d *DelayLine) Sealed(head *ledger.Ledger, now time.Duration) {
	delay := head.Setup.SpectatorDelay
	if delay <= 0 {
		return
	}
	if d.seals == nil {
		// A successor takes the earlier frames to have come at least at the setup's rate.
		period := min(head.Period(), time.Second/time.Duration(head.Setup.TickRate))
		for i := ledger.Back(head.Index, ledger.Index(delay/period)+1); i < head.Index; i++ {
			d.seals = append(d.seals, sealTime{i, now - time.Duration(head.Index-i)*period})
		}
	}
	for len(d.seals) > d.next && d.seals[len(d.seals)-1].index >= head.Index {
		d.seals = d.seals[:len(d.seals)-1] // an election withdrew it
	}
	d.release = min(d.release, ledger.Back(head.Index, 1))
	d.Released(now - delay)
	if d.next > len(d.seals)/2 {
		d.seals, d.next = slices.Delete(d.seals, 0, d.next), 0
	}
	d.seals = append(d.seals, sealTime{head.Index, now})
}

// Released returns the latest frame that was sealed by a time, which never goes back.
func (d *DelayLine) Released(by time.Duration) ledger.Index {
	for ; d.next < len(d.seals) && d.seals[d.next].at <= by; d.next++ {
		d.release = d.seals[d.next].index
	}
	return d.release
}

// Pending returns how many frames are not released.
func (d *DelayLine) Pending() int { return len(d.seals) - d.next }

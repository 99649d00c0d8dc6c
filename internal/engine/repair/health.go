package repair

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// Repairs of one peer are spaced out from firstBackoff, doubling to
	// maxBackoff, until it has stayed in sync for StrikeMemory.
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 30 * time.Second
	StrikeMemory = 2 * maxBackoff

	divergingStrikes = 3
)

// A Condition is what is known of a peer's state.
type Condition uint8

const (
	InSync     Condition = iota
	FoundWrong           // it is quarantined, and waits for a repair
	Unverified           // it has been repaired, and stays quarantined until a digest agrees
)

// Health is how a peer's state has compared with the others.
type Health struct {
	Reported ledger.Index // its latest checkpoint
	Agreed   ledger.Index // its latest that is known to be right
	Differed ledger.Index // its latest that is known to be wrong
	Judged   ledger.Index // an audit has ruled on all up to here
	Excused  ledger.Index // digests up to here include a fault that is known
	Checked  ledger.Index // it has run the log again up to here, or cannot

	ContestedAt time.Duration // when its digest last differed from another that counts
	Milestone   protocol.Mark

	Condition Condition
	Overruled bool // it lost a dispute, and takes the winner's state
	Strikes   int
	StruckAt  time.Duration
	RepairAt  time.Duration
}

// Quarantined reports whether the peer has been found wrong, and not verified since.
func (h *Health) Quarantined() bool { return h.Condition != InSync }

// Wrong reports whether it still holds the state that was found wrong.
func (h *Health) Wrong() bool { return h.Condition == FoundWrong }

// Repaired reports whether it has replaced that state, and waits to be verified.
func (h *Health) Repaired() bool { return h.Condition == Unverified }

// Reloaded notes that the peer has taken a keyframe of frame i.
func (h *Health) Reloaded(i ledger.Index) {
	if h.Quarantined() {
		h.Condition = Unverified
	}
	h.Judged, h.Excused, h.Checked, h.Differed = i, i, 0, min(h.Differed, i)
}

// Strike counts a mismatch, and sets the time of its repair.
func (h *Health) Strike(now time.Duration) {
	if now-h.StruckAt > StrikeMemory {
		h.Strikes = 0
	}
	h.RepairAt = now
	if h.Strikes > 0 {
		h.RepairAt += min(firstBackoff<<min(h.Strikes-1, 8), maxBackoff)
	}
	h.Strikes, h.StruckAt = h.Strikes+1, now
}

// Diverging reports whether repairs do not last.
func (h *Health) Diverging() bool { return h.Strikes >= divergingStrikes }

// StruckLately reports whether the peer has had a mismatch that is not yet forgotten.
func (h *Health) StruckLately(now time.Duration) bool {
	return h.Strikes > 0 && now-h.StruckAt <= StrikeMemory
}

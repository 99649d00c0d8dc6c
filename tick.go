package lockstep

import "github.com/lockstep/lockstep/internal/core"

// A ConfirmedTick is a tick that no rollback will change, as [Peer.OnTick] shows
// it. It is valid during one call only.
type ConfirmedTick[S any] struct {
	// State is that after the tick. It must not be changed.
	State *S
	Tick  Tick

	// Effects are all that the tick emitted, also while the peer catches up. Their Ordinal is not set.
	Effects []Effect

	// Skipped says that this tick does not follow from the last one shown, since the
	// peer has loaded a state: after a late join, a repair or a server's restart.
	// Tick may then have gone forward or back.
	Skipped bool
}

// OnTick has Update call see after each confirmed tick, in order, also where one
// Update runs many. It is for statistics and achievements, and never sees a guess.
// see must not call the peer. Pass nil to stop.
func (p *Peer[S, I]) OnTick(see func(*ConfirmedTick[S])) {
	if see == nil {
		p.core().OnTick(nil)
		return
	}
	typed := new(ConfirmedTick[S])
	p.core().OnTick(func(t *core.ConfirmedTick) {
		*typed = ConfirmedTick[S]{t.State.(*S), t.Tick, t.Effects, t.Skipped}
		see(typed)
	})
}

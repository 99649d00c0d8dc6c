package engine

import (
	"slices"

	"github.com/lockstep/lockstep/internal/ledger"
)

// effects sees to it that each effect is presented once, however often its tick runs.
type effects struct {
	shown   []shownEffect // from ticks that are not confirmed yet
	muted   uint32        // ticks up to here were presented before a reload
	hurried bool
}

type shownEffect struct {
	Effect
	doubted   bool // its tick is being run again, and has not emitted it yet
	presented bool
}

func (x *effects) mute(tick uint32) { x.muted, x.shown = max(x.muted, tick), x.shown[:0] }

func (x *effects) present(n *Node, e Effect) bool {
	if x.hurried || e.Tick <= x.muted {
		return false
	}
	n.emit(Event{Kind: EffectEmitted, Tick: e.Tick, Seat: ledger.NoSeat, Effect: e})
	return true
}

// find returns the effect with e's identity. Those of one tick lie together,
// unless a rollback added to them, so the search runs from the end.
func (x *effects) find(e Effect) *shownEffect {
	for i := len(x.shown) - 1; i >= 0; i-- {
		if s := &x.shown[i]; s.Tick == e.Tick && s.Key == e.Key && s.Kind == e.Kind {
			return s
		}
	}
	return nil
}

func (x *effects) once(n *Node, emitted []Effect) {
	for _, e := range emitted {
		if s := x.find(e); s != nil {
			s.doubted = false
		} else {
			x.shown = append(x.shown, shownEffect{Effect: e, presented: x.present(n, e)})
		}
	}
}

// guessed takes the effects of a predicted tick.
func (x *effects) guessed(n *Node, emitted []Effect) {
	if !n.ConfirmedEffects {
		x.once(n, emitted)
	}
}

// confirmed takes the effects of a tick that was predicted before.
func (x *effects) confirmed(n *Node, emitted []Effect) {
	if n.ConfirmedEffects {
		x.once(n, emitted)
	}
}

// doubt marks the effects after a tick, to which the timeline returns.
func (x *effects) doubt(tick uint32) {
	for i := range x.shown {
		x.shown[i].doubted = x.shown[i].Tick > tick
	}
}

func (x *effects) cancelDoubted(n *Node) {
	x.shown = slices.DeleteFunc(x.shown, func(s shownEffect) bool {
		if s.doubted && s.presented {
			n.emit(Event{Kind: EffectCancelled, Tick: s.Tick, Seat: ledger.NoSeat, Effect: s.Effect})
		}
		return s.doubted
	})
}

// forget drops the effects of ticks that can never run again.
func (x *effects) forget(confirmed uint32) {
	if len(x.shown) > 0 {
		x.shown = slices.DeleteFunc(x.shown, func(s shownEffect) bool { return s.Tick <= confirmed })
	}
}

package member

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
)

// effects presents each effect once, however often its tick runs, and tells the
// game how a later run of the tick differs.
type effects struct {
	ticks   []tickEffects // that may run again
	spare   [][]shownEffect
	muted   uint32 // ticks up to here were confirmed before a reload
	hurried bool

	// The rest is scratch for revise.
	next     []shownEffect
	chain    []int
	first    map[model.Effect]int
	ordinals map[model.Effect]int
}

// tickEffects are the effects of a tick's latest run.
type tickEffects struct {
	tick    uint32
	shown   []shownEffect
	doubted bool // the timeline has gone back, and not reached the tick again
}

type shownEffect struct {
	model.Effect
	presented bool
	paired    bool // with one of the other run, during revise
}

// content is what two runs must agree on for an effect to stand as it is.
func content(e model.Effect) model.Effect {
	e.Ordinal = 0
	return e
}

// subject is what they must agree on for one to be the other's correction.
func subject(e model.Effect) model.Effect { return model.Effect{Kind: e.Kind, Key: e.Key} }

// ran takes the effects of a tick. Until it is confirmed, those that wait for that are left out.
func (x *effects) ran(n *node.Env, tick uint32, emitted []model.Effect, confirmed bool) {
	if tick <= x.muted {
		return
	}
	x.next = x.next[:0]
	for _, e := range emitted {
		if confirmed || !e.Confirmed && !n.ConfirmedEffects {
			x.next = append(x.next, shownEffect{Effect: e})
		}
	}
	i := slices.IndexFunc(x.ticks, func(t tickEffects) bool { return t.tick == tick })
	if i < 0 {
		if len(x.next) == 0 {
			return
		}
		i = x.add(tick)
	}
	t := &x.ticks[i]
	t.doubted = false
	if !slices.EqualFunc(t.shown, x.next, func(a, b shownEffect) bool { return content(a.Effect) == content(b.Effect) }) {
		x.revise(n, t.shown)
		t.shown = append(t.shown[:0], x.next...)
	}
}

func (x *effects) add(tick uint32) (index int) {
	t := tickEffects{tick: tick}
	if k := len(x.spare) - 1; k >= 0 {
		t.shown, x.spare = x.spare[k], x.spare[:k]
	}
	x.ticks = append(x.ticks, t)
	return len(x.ticks) - 1
}

// revise tells the game how x.next differs from an earlier run's effects.
func (x *effects) revise(n *node.Env, earlier []shownEffect) {
	if x.first == nil {
		x.first, x.ordinals = map[model.Effect]int{}, map[model.Effect]int{}
	}
	clear(x.ordinals)
	for i := range earlier {
		s := &earlier[i]
		s.paired = false
		x.ordinals[subject(s.Effect)] = max(x.ordinals[subject(s.Effect)], s.Ordinal+1)
	}
	if len(earlier) > 0 {
		x.pair(earlier, content, func(_, _ *shownEffect) {})
		x.pair(earlier, subject, func(wrong, right *shownEffect) { right.correct(n, wrong.Effect) })
	}
	for i := range earlier {
		if s := &earlier[i]; !s.paired {
			s.tell(n, model.EventEffectCancelled, node.EffectCancelled)
		}
	}
	for i := range x.next {
		if s := &x.next[i]; !s.paired {
			s.Ordinal, s.presented = x.ordinals[subject(s.Effect)], !x.hurried
			x.ordinals[subject(s.Effect)]++
			s.tell(n, model.EventEffect, node.EffectEmitted)
		}
	}
}

// pair lets each unpaired effect of x.next succeed the first unpaired earlier one with the same key.
func (x *effects) pair(earlier []shownEffect, key func(model.Effect) model.Effect, found func(earlier, later *shownEffect)) {
	// first and chain hold one list for each key, as indices plus one.
	clear(x.first)
	x.chain = slices.Grow(x.chain[:0], len(earlier))[:len(earlier)]
	for i, s := range slices.Backward(earlier) {
		if !s.paired {
			x.chain[i] = x.first[key(s.Effect)]
			x.first[key(s.Effect)] = i + 1
		}
	}
	for k := range x.next {
		s := &x.next[k]
		i := x.first[key(s.Effect)] - 1
		if s.paired || i < 0 {
			continue
		}
		x.first[key(s.Effect)] = x.chain[i]
		s.Ordinal, s.presented = earlier[i].Ordinal, earlier[i].presented
		s.paired, earlier[i].paired = true, true
		found(&earlier[i], s)
	}
}

// tell reports on an effect, unless a catch-up passed over it.
func (s *shownEffect) tell(n *node.Env, kind model.EventKind, news node.EffectNews) {
	if !s.presented {
		return
	}
	n.Emit(model.Event{Kind: kind, Tick: s.Tick, Seat: model.NoSeat, Effect: s.Effect})
	if n.OnEffect != nil {
		n.OnEffect(news, s.Effect)
	}
}

// correct cancels wrong and presents s, so that a game which knows only those two events ends up right.
func (s *shownEffect) correct(n *node.Env, wrong model.Effect) {
	if !s.presented {
		return
	}
	n.Emit(model.Event{Kind: model.EventEffectCancelled, Tick: s.Tick, Seat: model.NoSeat, Effect: wrong, Correction: true})
	n.Emit(model.Event{Kind: model.EventEffect, Tick: s.Tick, Seat: model.NoSeat, Effect: s.Effect, Correction: true})
	if n.OnEffect != nil {
		n.OnEffect(node.EffectCorrected, s.Effect)
	}
}

// doubt marks the effects after a tick, to which the timeline returns.
func (x *effects) doubt(tick uint32) {
	for i := range x.ticks {
		x.ticks[i].doubted = x.ticks[i].tick > tick
	}
}

// cancelDoubted cancels the effects of ticks that the corrected timeline does not reach.
func (x *effects) cancelDoubted(n *node.Env) {
	for _, t := range x.ticks {
		if t.doubted {
			x.ran(n, t.tick, nil, false)
		}
	}
}

// reloaded notes that the state of one confirmed tick has been replaced by that
// of another. The guessed ticks after both keep their effects, to be revised.
func (x *effects) reloaded(from, to uint32) {
	x.muted = max(x.muted, from)
	x.forget(to)
}

// forget drops the effects of ticks that can never run again.
func (x *effects) forget(confirmed uint32) {
	x.ticks = slices.DeleteFunc(x.ticks, func(t tickEffects) bool {
		if t.tick <= confirmed {
			x.spare = append(x.spare, t.shown[:0])
		}
		return t.tick <= confirmed
	})
}

package core

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine"
)

// effectsOf returns the effects of one run of a tick, with their ordinals.
func effectsOf(emitted []Effect) (effects []Effect) {
	counts := map[Effect]int{}
	for _, e := range emitted {
		subject := Effect{Kind: e.Kind, Key: e.Key}
		e.Ordinal = counts[subject]
		counts[subject]++
		effects = append(effects, e)
	}
	return effects
}

// maxUndrawn bounds each list of a peer that has stopped drawing.
const maxUndrawn = 1 << 14

// undrawn is the news of effects since the last Draw.
type undrawn struct{ emitted, corrected, cancelled []Effect }

// note keeps only the last word on each effect.
func (u *undrawn) note(kind engine.EffectNews, e Effect) {
	if kind == engine.EffectEmitted {
		u.emitted = appendBounded(u.emitted, e)
		return
	}
	i := slices.IndexFunc(u.emitted, e.Same)
	u.corrected = slices.DeleteFunc(u.corrected, e.Same)
	switch {
	case kind == engine.EffectCorrected && i >= 0:
		u.emitted[i] = e
	case kind == engine.EffectCorrected:
		u.corrected = appendBounded(u.corrected, e)
	case i >= 0:
		u.emitted = slices.Delete(u.emitted, i, i+1)
	default:
		u.cancelled = appendBounded(u.cancelled, e)
	}
}

func appendBounded(list []Effect, e Effect) []Effect {
	if len(list) == maxUndrawn {
		list = slices.Delete(list, 0, maxUndrawn/4)
	}
	return append(list, e)
}

func (u *undrawn) clear() {
	u.emitted, u.corrected, u.cancelled = u.emitted[:0], u.corrected[:0], u.cancelled[:0]
}

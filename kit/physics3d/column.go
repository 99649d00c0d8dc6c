package physics3d

import "github.com/lockstep/lockstep/kit/internal/rigid"

// A column is bodies that stand one on another, and bear on nothing else. On soft
// contacts it would buckle under its own weight long before any of them is strained.

const swayingSpeed = metre / 8 // the foot of a column that stands moves more slowly

// columnSag returns how far the contacts of a column of so many bodies may give.
func columnSag(thickness, bodies int64) int64 {
	return rigid.ColumnSag(thickness, 2*thickness*bodies, bodies)
}

// mayBearColumn reports whether a touch with the ground bears enough to buckle a column of bodies like its B.
func mayBearColumn(w *World, t touch) bool {
	a, b := &w.form.Bodies.Items[t.a], &w.form.Bodies.Items[t.b]
	weight, pressure := w.solver.movers[t.b].gain().bound(), t.pressure()
	if t.Count < 3 || weight == 0 || b.Velocity.vec().sub(a.Velocity.vec()).bound()+b.Swirl.vec().bound() > swayingSpeed {
		return false
	}
	// Between two bodies the reduced mass is half of what it is on the ground.
	bodies := min(max(pressure/weight, 1), maxGroupBodies)
	return 2*contactSag(pressure, w.form.SubstepRate) > columnSag(int64(b.Thickness), bodies)
}

// addColumn makes a group for the column that stands on a contact, if one does.
func (k *linkage) addColumn(w *World, foot rigid.Link) {
	if !k.climb(w, foot) || isTangled(w, k.found) {
		return
	}
	for i, l := range k.found {
		k.taken[l], k.reached[k.queue[i]] = true, true
	}
	_, lowest := bodiesOfLink(w, foot)
	k.addFound(w, group{sag: columnSag(int64(lowest.Thickness), int64(len(k.found)))})
}

// climb lists the bodies of a column and the contact under each. It reports
// whether they are a column of like masses, which the other groups don't see to.
func (k *linkage) climb(w *World, foot rigid.Link) bool {
	f := &w.form
	k.queue, k.found = append(k.queue[:0], w.narrow.holds[foot].b), append(k.found[:0], foot)
	for at := 0; at < len(k.queue); at++ {
		slot := k.queue[at]
		for l := range w.narrow.linksOf(f, slot) {
			if l == k.found[at] || f.jointOf(l) == nil && w.narrow.holds[l].held == 0 {
				continue
			}
			a, b := bodiesOfLink(w, l)
			forks := len(k.queue) > at+1
			if forks || f.jointOf(l) != nil || a.Kind != b.Kind || areUnequal(a, b) || len(k.queue) == maxGroupBodies {
				return false
			}
			h := &w.narrow.holds[l]
			k.queue, k.found = append(k.queue, h.a+h.b-slot), append(k.found, l)
		}
	}
	return len(k.found) >= rigid.LeastColumn
}

package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

// A shape that rests on a floor is sunk in it a little. Where the floor is made
// of several shapes, it would meet the side or the edge of the next one, which
// is not on the floor's surface at all. Such a contact is hidden: it doesn't push.

const (
	// flush is how far a shape may stand out of a surface and still be part of it.
	flush = metre / 5000
	// Normals with a smaller angle between them face the same way.
	parallelSine = unitOne >> 14
)

// seam is a touch as seen from one of its shapes.
type seam struct {
	touch
	own, other int32
}

func (t touch) from(own int32) seam { return seam{t, own, t.A + t.B - own} }

// toward returns the normal that leads from the own shape to the other.
func (s seam) toward() vec {
	if s.own == s.A {
		return s.frame.z
	}
	return s.frame.z.neg()
}

// onOther returns a point on the other shape's surface, from the own body's centre.
func (s seam) onOther(point int) vec {
	at := vec{int64(s.Points[point].U), int64(s.Points[point].V), int64(s.Depth) + s.nearest/2}
	if s.own == s.B {
		at = at.sub(s.apart)
		at.z -= s.nearest
	}
	return s.frame.rotate(at)
}

// mayBeFloor reports whether a shape can be one of several that make a surface.
func mayBeFloor(f *worldForm, slot int32) bool {
	b := f.owner(slot)
	return b.Kind != Dynamic || b.FirstShape != slot || f.shapes()[slot].Next != noShape
}

// mayBeSeam reports whether a touch is worth comparing with the own shape's others.
func (s seam) mayBeSeam(f *worldForm) bool { return s.pressure() == 0 || mayBeFloor(f, s.other) }

// isHidden reports whether a listed contact lies under the surface that another of either shape rests on.
func isHidden(w *World, t touch) bool {
	f := &w.form
	for _, s := range [...]seam{t.from(t.A), t.from(t.B)} {
		own := f.shapes()[s.own].Body
		if f.Bodies.Items[own].Kind != Dynamic || !s.mayBeSeam(f) {
			continue
		}
		for l := range w.narrow.linksOf(f, own) {
			if f.jointOf(l) != nil {
				break
			}
			if c := &f.Contacts[l]; (c.A == s.own || c.B == s.own) && !c.Hidden {
				if step := s.step(f, c.A+c.B-s.own); step > 0 && s.liesUnder(w, w.narrow.touchAt(w, int(l)).from(s.own), step, 0) {
					return true
				}
			}
		}
	}
	return false
}

// step returns how far the other shape may stand out of a floor and be part of
// it, or zero if the two make no surface.
func (s seam) step(f *worldForm, floor int32) int64 {
	other, below := f.owner(s.other), f.owner(floor)
	switch {
	case floor == s.other:
		return 0
	case other == below || max(other.Kind, below.Kind) != Dynamic:
		return flush
	case s.pressure() == 0: // loose bodies, of which the one that bears the load has sunk a little
		return max(flush, smallShift(f.owner(s.own), other)/4)
	}
	return 0
}

// liesUnder compares two touches of one shape, at a time of the substep.
func (s seam) liesUnder(w *World, floor seam, step, time int64) bool {
	down, normal := floor.toward(), s.toward()
	cosine := normal.dot(down)
	aside := normal.sub(down.times(cosine))
	if cosine < -sameFaceCosine || aside.largest() <= parallelSine || s.nearest < floor.nearest-step/2 {
		return false
	}
	surface := down.dot(floor.onOther(0))
	// Where a capsule lies across an edge, only its deepest point is on that edge.
	grazing := cosine > sameFaceCosine && isRound(&w.form.shapes()[s.own])
	for point := range s.Points[:s.Count] {
		if (!grazing || s.gaps[point] == s.nearest) && down.dot(s.onOther(point)) < surface-step {
			return false
		}
	}
	// A shape that rises out of the floor has real faces, which a short ray finds.
	var middle vec
	for point := range s.Points[:s.Count] {
		middle = middle.add(s.onOther(point).times(unitOne / int64(s.Count)))
	}
	heading, alike := normal, int64(parallelSine/2)
	if cosine < sameFaceCosine {
		heading, alike = narrowUnit(aside.wideUnit().Normalize()), unitOne/3
		middle = middle.add(down.times(surface - 2*step - down.dot(middle)))
	}
	other := &w.form.shapes()[s.other]
	own, at := w.solver.posed(w.form.shapes()[s.own].Body, time), w.solver.posed(other.Body, time)
	along := func(distance int64) fixed.Vec3 { return own.center.Add(middle.add(heading.times(distance)).wide()) }
	hit, found := geom3d.Ray{From: along(-margin), To: along(margin)}.Cast(other.Outline, at.transform(other))
	return !found || hit.Distance > 0 && narrowUnit(hit.Normal).add(normal).largest() > alike
}

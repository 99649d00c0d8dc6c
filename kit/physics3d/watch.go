package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

// watch is a pair of shapes that may meet.
type watch struct {
	a, b           int32 // shapes, in a contact's order
	bodyA, bodyB   int32
	era            int32 // it lapses if either body has a later course
	convex         bool
	leverA, leverB int64
	thickness      int64 // of the thinner

	// They can't meet until they have closed along the axis by room, so they aren't measured before then.
	axis vec
	room int64 // in metres per substep
}

// separation is how two shapes lie at some time.
type separation struct {
	time   int64
	gap    int64 // at their nearest points, or the horizon if that is less
	normal vec   // zero if they may close in any direction
}

// timingGap is how closely an impact is located.
const timingGap = metre / 50_000

func (p *watch) senses(f *worldForm) bool {
	return (f.shapes()[p.a].Flags|f.shapes()[p.b].Flags)&sensor != 0
}

func (p *watch) separationAt(w *World, time, horizon int64) separation {
	first, second := &w.form.shapes()[p.a], &w.form.shapes()[p.b]
	a, b := w.solver.posed(p.bodyA, time), w.solver.posed(p.bodyB, time)
	atA, atB := a.locate(first), b.locate(second)
	gap, found := geom3d.PosedDistance(&first.Outline, &atA, &second.Outline, &atB, widen(horizon))
	switch {
	case !found:
		return separation{time: time, gap: horizon}
	case !p.convex:
		return separation{time: time, gap: narrow(gap.Distance)}
	}
	return separation{time, narrow(gap.Distance), narrowUnit(gap.Normal)}
}

// timeOfImpact returns when the shapes meet in the rest of the substep. It
// advances by times in which they can't get too deep into each other, or in
// which they shift by a fraction of their thickness.
func (p *watch) timeOfImpact(w *World, now int64) (time int64, meets bool) {
	s, rate := &w.solver, w.form.SubstepRate
	va, vb := s.pace(p.bodyA), s.pace(p.bodyB)
	a, b := s.pose(p.bodyA), s.pose(p.bodyB)
	relative := vb.linear.vec().sub(va.linear.vec())
	turning := a.outlineSpeed(&w.form.shapes()[p.a], va.swirl, p.leverA) + b.outlineSpeed(&w.form.shapes()[p.b], vb.swirl, p.leverB)
	speed := relative.bound() + turning
	if speed == 0 || (s.halted(p.bodyA) || s.halted(p.bodyB)) && min(a.Kind, b.Kind) != Dynamic {
		return 0, false
	}
	closing := func(normal vec) int64 {
		if normal == (vec{}) {
			return speed
		}
		return turning - normal.dot(relative)
	}
	// An impact nearby may still nudge either body without changing its course.
	nearing := func() int64 { return max(closing(p.axis), 0) + 8*minBounceSpeed }
	p.room -= nearing()
	if p.room > 0 {
		return 0, false
	}
	horizon := s.travel(speed) + margin
	if !p.convex { // each triangle within the horizon costs time
		horizon = min(horizon, 4*p.thickness+turning/rate+margin)
	}
	at := p.separationAt(w, now, horizon)
	limit, sweeps := p.depthLimit(w, at.gap)
	if !sweeps || at.gap <= limit {
		return now, sweeps
	}
	p.axis = at.normal
	p.room = (at.gap-limit)*rate - nearing()
	timeFor := func(distance, speed int64) int64 { return min(distance*rate, speed) << 20 / speed << (unitBits - 20) }
	start, outside, shortest := at, at, max(timeFor(p.thickness/4, speed), unitOne>>10)
	for at.time < unitOne {
		nearing, room, left := closing(at.normal), at.gap-limit, unitOne-at.time
		if nearing <= 0 || timeFor(room, nearing) >= left {
			break
		}
		step := max(shortest, timeFor(room+timingGap, nearing))
		if !p.convex && w.form.shapes()[p.b].Outline.Convex() && 3*step < left && 3*turning < 2*speed {
			step = max(step, min(p.straightRun(w, at.time, relative), timeFor(max(room, p.thickness/4), turning+1)))
		}
		before := at
		at = p.separationAt(w, min(at.time+step, unitOne), horizon)
		switch {
		case at.gap > 0:
			outside = at
		case at.gap > limit:
		case start.gap > touchGap:
			return p.timeOfGap(w, outside, at, 0), true
		case start.gap < -p.thickness/2:
			return now, true
		default:
			return p.timeOfGap(w, before, at, limit), true
		}
	}
	return 0, false
}

// straightRun returns for how much of a substep from a time the second shape
// would meet no more of the first, which is a mesh, if neither turned.
func (p *watch) straightRun(w *World, time int64, relative vec) int64 {
	mesh, mover := &w.form.shapes()[p.a], &w.form.shapes()[p.b]
	a, b := w.solver.posed(p.bodyA, time), w.solver.posed(p.bodyB, time)
	motion := relative.scale(w.solver.substep, secondBits).wide()
	hit, found := geom3d.CastAhead(mover.Outline, b.transform(mover), motion, mesh.Outline, a.transform(mesh))
	if !found {
		return unitOne
	}
	return int64(hit.Fraction >> (32 - unitBits))
}

// depthLimit returns the gap below which the shapes have had an impact. A body may
// graze what is flush with the floor that it is sunk in. Only a static shape
// stops one that is already deep inside, since a crushed body must go somewhere.
func (p *watch) depthLimit(w *World, gap int64) (limit int64, sweeps bool) {
	f := &w.form
	if p.senses(f) {
		return 0, true
	}
	a, b := &f.Bodies.Items[p.bodyA], &f.Bodies.Items[p.bodyB]
	if gap < -p.thickness/2 {
		return gap - 2, a.Kind == Static
	}
	slack := touchGap + 3*max(w.sweeper.sink(w, p.bodyA), w.sweeper.sink(w, p.bodyB))
	if !mayBeFloor(f, p.a) && !mayBeFloor(f, p.b) {
		slack = min(slack, touchGap+p.thickness/64)
	}
	if gap <= touchGap {
		slack += metre / 2000
		if f.shapes()[p.a].Restitution|f.shapes()[p.b].Restitution == 0 && !areUnlike(a, b) {
			slack += min(p.thickness/16, reuseDistance)
		}
	}
	// Each substep allows the slack anew, so it shrinks with depth. Undoing a deep overlap would lift bodies for nothing.
	return min(gap, 0) - min(slack, max(p.thickness/8+min(gap, p.thickness/8), p.thickness/64)), true
}

// timeOfGap finds when the gap has a value that lies between those at two times.
func (p *watch) timeOfGap(w *World, early, late separation, gap int64) int64 {
	for try := 0; try < 24 && late.gap < gap-timingGap; try++ {
		share := fixed.Half
		if try%3 != 2 {
			share = fixed.Num(early.gap - gap).Div(fixed.Num(early.gap - late.gap))
		}
		at := p.separationAt(w, early.time+int64(share.Mul(fixed.Num(late.time-early.time))), max(early.gap, 0)+margin)
		if at.gap > gap+timingGap {
			early = at
		} else {
			late = at
		}
	}
	return late.time
}

package physics3d

import "github.com/lockstep/lockstep/kit/internal/rigid"

const (
	// touchGap is the gap within which two shapes can push each other, however they move.
	touchGap = metre / 10_000
	unsolved = -1
)

// hold is how a contact lies and is solved in this round.
type hold struct {
	placement
	handling
}

type handling struct {
	place         int32    // its batch×lanes + lane
	held          pointSet // that may push
	solid, bouncy bool
	composite     bool // either shape may be part of a larger surface
	placed        bool // the placement is whole, and not only the bodies and the nearest gap
	strained      bool // the linkage solves it, and not the kernels
}

// chooseHolds decides which points of the contacts may push. A point pushes as if
// both surfaces were flat and endless, so its contact must touch already.
// Other shapes are left to the sweeps or the next round.
func chooseHolds(w *World) {
	f, s, bodies := &w.form, &w.solver, w.form.Bodies.Items
	w.linkage.strained, s.kernels.overlaps = w.linkage.strained[:0], s.kernels.overlaps[:0]
	sagPerImpulse := contactSag(factorOne, f.SubstepRate)
	w.linkage.columns = w.linkage.columns[:0]
	leastWeight := rigid.LeastColumn * narrowVec(f.Config.Gravity).bound() / f.SubstepRate
	for i := range w.narrow.holds {
		h := &w.narrow.holds[i]
		a, b := &bodies[h.a], &bodies[h.b]
		if !h.solid || (a.Flags|b.Flags)&awake == 0 {
			continue
		}
		t := w.narrow.touchAt(w, i)
		pressure := t.pressure()
		apart := t.nearest > smallShift(a, b) || t.nearest > timingGap && pressure == 0 && !s.mayClose(t)
		t.Hidden = !apart && (pressure == 0 || h.composite) && isHidden(w, t)
		if apart || t.Hidden {
			t.release(allPoints)
			continue
		}
		h.held = t.points()
		if h.bouncy {
			h.held &^= bouncingPoints(w, t, &t.gaps)
			t.release(^h.held)
		}
		thickness, sag := int64(min(a.Thickness, b.Thickness)), pressure*sagPerImpulse>>factorBits
		mayStrain := sag > min(thickness/thicknessPerSag, maxSag)/2 || areUnequal(a, b)
		if mayStrain && h.held != 0 && isStrained(w, rigid.Link(i)) {
			w.linkage.strained = append(w.linkage.strained, rigid.Link(i))
		}
		if a.Kind != b.Kind && pressure > leastWeight && mayBearColumn(w, t) {
			w.linkage.columns = append(w.linkage.columns, rigid.Link(i))
		}
		if -t.nearest > max(thickness/32, 4*sag) {
			s.kernels.overlaps = append(s.kernels.overlaps, overlap{contact: int32(i)})
		}
		if t.nearest < -thickness/4 && a.Kind != b.Kind {
			w.sweeper.squeeze(w, t)
		}
	}
}

// mayClose reports whether two bodies as good as touch, and shift enough in this round to close the gap.
func (s *solver) mayClose(t touch) bool {
	if t.nearest > touchGap {
		return false
	}
	a, b, va, vb := s.pose(t.a), s.pose(t.b), s.bodies[t.a].velocity, s.bodies[t.b].velocity
	speed := vb.linear.vec().sub(va.linear.vec()).bound() + a.rimSpeed(va.swirl, int64(a.Reach)) + b.rimSpeed(vb.swirl, int64(b.Reach))
	return t.nearest <= 2*s.travel(speed)
}

// partingSpeeds returns how fast a touch's gaps are growing, by the solver's velocities.
func (s *solver) partingSpeeds(t touch) [maxPoints]int64 {
	return t.speeds(s.pose(t.a), s.pose(t.b), s.bodies[t.a].velocity, s.bodies[t.b].velocity)
}

// bouncingPoints returns those that have just bounced or are about to. Holding
// one of them would stop its next impact dead.
func bouncingPoints(w *World, t touch, gaps *[maxPoints]int64) (points pointSet) {
	speeds := w.solver.partingSpeeds(t)
	fastest := max(abs(speeds[0]), abs(speeds[1]), abs(speeds[2]), abs(speeds[3]))
	if fastest <= minBounceSpeed {
		return 0
	}
	threshold := bounceSpeed(w, t)
	for point, speed := range speeds[:t.Count] {
		leaving := speed > threshold && w.solver.travel(speed) > -gaps[point]
		if leaving || gaps[point] > touchGap && fastest > threshold {
			points |= 1 << point
		}
	}
	return points
}

// releaseParted stops holding the points of a body that don't touch, now that it
// has changed course.
func releaseParted(w *World, slot int32) {
	for l := range w.narrow.linksOf(&w.form, slot) {
		if w.form.jointOf(l) != nil || w.narrow.holds[l].place == unsolved {
			continue
		}
		h := &w.narrow.holds[l]
		in, i := w.solver.kernels.lane(h.place)
		gaps, row := [maxPoints]int64{farApart, farApart, farApart, farApart}, 0
		for point := range maxPoints {
			if h.held.has(point) {
				if in.rows[row].state[i].a != 0 {
					gaps[point] = int64(in.gaps[row][i].b) / w.form.SubstepRate
				}
				row++
			}
		}
		var parted pointSet
		if min(gaps[0], gaps[1], gaps[2], gaps[3]) > touchGap && in.pressure(i) == 0 {
			parted = allPoints
		} else if h.bouncy {
			parted = bouncingPoints(w, w.narrow.touchAt(w, int(l)), &gaps)
		}
		row = 0
		for point := range maxPoints {
			if h.held.has(point) {
				if parted.has(point) {
					in.rows[row].state[i] = cell{}
				}
				row++
			}
		}
	}
}

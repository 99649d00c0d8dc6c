package physics

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

// sinkDepth is how far a fast shape may enter an obstacle before it is stopped.
// The slack lets it slide along a wall at speed.
const sinkDepth = 2 * margin

// stopFastBodies takes each body that moved far for its size back to the first
// obstacle on its way. It keeps its velocity, so the next step solves the impact.
func (w *World) stopFastBodies() {
	for _, slot := range w.solver.fast {
		// Being carried along by a moving obstacle makes a new path, which may meet a wall.
		if carried := w.stopAtObstacles(slot, false); carried {
			w.stopAtObstacles(slot, true)
		}
	}
}

// flight is one shape's straight path through a step.
type flight struct {
	part
	from, motion fixed.Vec2 // of its middle
	rotation     fixed.Rot  // at the start
}

func (w *World) stopAtObstacles(slot int32, onlyStatic bool) (wasCarried bool) {
	b, m, shapes := &w.form.Bodies.Items[slot], &w.solver.movers[slot], w.shapes()
	first, carried := fixed.One, fixed.Vec2{}
	for own := b.FirstShape; own != noShape; own = shapes[own].Next {
		if shapes[own].is(sensor) {
			continue
		}
		// The shape was never farther from where it ended than it could sweep.
		path := w.broad.proxies[own].tight.Sweep(m.moved.Neg()).Grow(min(m.turned.Abs(), 2*fixed.One).Mul(widen(int64(b.Reach))))
		w.found = w.broad.index.InBox(w.found[:0], path)
		for _, other := range w.found {
			target := &shapes[other]
			if p := &w.broad.proxies[other]; onlyStatic && !p.static || !path.Overlaps(p.tight) || !w.obstructs(target, &shapes[own]) {
				continue
			}
			// Seen from the obstacle, where it now is.
			f, drift := w.flightOf(&shapes[own]), w.solver.movers[target.Body].moved
			f.from, f.motion = f.from.Add(drift), f.motion.Sub(drift)
			if fraction := w.impact(&f, target); fraction < first {
				first, carried = fraction, drift
			}
		}
	}
	if first == fixed.One {
		return false
	}
	back, turnBack := m.moved.Sub(carried).Scale(fixed.One-first), m.turned.Mul(fixed.One-first)
	m.moved, m.turned = m.moved.Sub(back), m.turned-turnBack
	w.setCenter(b, b.Center.Sub(back))
	b.setAngle(b.Angle - turnBack)
	w.refit(b)
	return carried != fixed.Vec2{}
}

func (w *World) obstructs(target, own *shape) bool {
	obstacle, mover := &w.form.Bodies.Items[target.Body], &w.form.Bodies.Items[own.Body]
	if target.is(sensor) || obstacle.Kind == Dynamic && (!mover.is(bullet) || obstacle.is(bullet)) {
		return false
	}
	return w.interact(own, target) && (!target.is(chained) || w.endsBehind(own, target))
}

// endsBehind reports whether any of a shape has sunk behind a chain's segment.
// It spares most casts for a car that runs beside a wall.
func (w *World) endsBehind(own, segment *shape) bool {
	b, wall, start := &w.form.Bodies.Items[own.Body], &w.form.Bodies.Items[segment.Body], w.part(segment).vertices[0]
	normal := start.Normal.vec().rotate(wall.Rotation.vec())
	height := normal.dot(narrowVec(b.Center.Sub(wall.Center))) - start.Normal.vec().dot(start.Point.vec())
	w.hulls[0].set(w.part(own))
	height += w.hulls[0].heightAbove(b.LocalCenter.vec(), normal.unrotate(b.Rotation.vec())) - int64(own.Radius)
	return height < -min(sinkDepth, int64(b.Thickness)/4)
}

func (w *World) flightOf(s *shape) flight {
	b, m := &w.form.Bodies.Items[s.Body], &w.solver.movers[s.Body]
	f := flight{part: w.part(s), rotation: fixed.RotFromAngle(b.Angle - m.turned)}
	lever := f.middle().sub(b.LocalCenter.vec()).wide()
	f.from = b.Center.Sub(m.moved).Add(f.rotation.Rotate(lever))
	f.motion = b.Center.Add(b.rot().Rotate(lever)).Sub(f.from)
	return f
}

// impact returns the share of a flight that is free of target. It casts the
// shape slightly shrunk, or, if that overlaps from the start, a disc at its
// middle. That disc is as wide as any move too slow to be cast, so the middle
// never gets through.
func (w *World) impact(f *flight, target *shape) fixed.Num {
	obstacle := w.outline(target)
	if target.is(chained) {
		front := w.frontOf(target)
		if f.from.Sub(obstacle.Point(0)).Dot(front) < 0 || f.motion.Dot(front) >= 0 {
			return fixed.One
		}
	}
	thickness := max(f.thickness(), 1)
	shrunk := f.outline(f.middle(), unitOne-min(sinkDepth, thickness/4)<<unitBits/thickness)
	hit, ok := geom.Cast(shrunk.Transform(f.from, f.rotation), f.motion, obstacle)
	if ok && hit.Distance <= widen(1) {
		hit, ok = geom.Cast(geom.Circle(f.from, widen(thickness)/2), f.motion, obstacle)
	}
	if !ok || f.motion.Dot(hit.Normal) >= 0 {
		return fixed.One
	}
	return hit.Fraction
}

// frontOf returns the direction that a chain's segment faces.
func (w *World) frontOf(s *shape) fixed.Vec2 {
	return w.part(s).vertices[0].Normal.vec().rotate(w.form.Bodies.Items[s.Body].Rotation.vec()).wideUnit()
}

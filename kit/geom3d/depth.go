package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// parallelSine is the sine of the angle under which two edges span no plane.
const parallelSine = fixed.One >> 14

// gapBetween returns the gap between two convex shapes, unless it exceeds limit.
// If their cores overlap, its points are right only along its normal.
func gapBetween(a, b *convex, limit fixed.Num) (gap Gap, relation coreRelation) {
	gap, relation = coreGap(a, b, limit+a.radius+b.radius)
	switch relation {
	case coresBeyondLimit:
		return gap, relation
	case coresOverlap:
		gap = coreDepth(a, b)
	}
	gap.Distance -= a.radius + b.radius
	gap.OnA = fast.AddScaled(gap.OnA, gap.Normal, a.radius)
	gap.OnB = fast.AddScaled(gap.OnB, gap.Normal, -b.radius)
	return gap, relation
}

// coreDepth returns the shortest way to part two cores that overlap. That is
// along the normal of a face, or across an edge of each.
func coreDepth(a, b *convex) Gap {
	if a.kind <= KindCapsule && b.kind <= KindCapsule {
		return crossedSegments(a, b)
	}
	best := shallowestFace(a, b)
	if other := shallowestFace(b, a); other.Distance > best.Distance {
		best = other.reversed()
	}
	if a.kind == KindSphere || b.kind == KindSphere {
		return best
	}
	return shallowestEdges(a, b, best)
}

// crossedSegments returns the gap between two points or segments that meet.
func crossedSegments(a, b *convex) Gap {
	axis := b.pose.Basis.Y
	gap := Gap{Normal: unit(fast.Cross(up, axis))}
	switch {
	case b.kind == KindSphere:
		gap.OnA, gap.Normal = b.pose.Position, fixed.Vec3{X: fixed.One}
	case a.kind == KindSphere:
		gap.Normal = b.pose.Basis.X
	case abs(axis.X)+abs(axis.Z) < parallelSine:
		gap.OnA.Y, gap.Normal = fixed.Clamp(b.pose.Position.Y, -a.half.Y, a.half.Y), fixed.Vec3{X: fixed.One}
	default:
		gap.OnA.Y = fixed.Clamp(nearestOnLine(fixed.Vec3{}, up, b.pose.Position, axis), -a.half.Y, a.half.Y)
	}
	gap.OnB = gap.OnA
	return gap
}

// shallowestFace returns the face of a that b is least far behind.
func shallowestFace(a, b *convex) Gap {
	best := Gap{Distance: fixed.Min}
	try := func(normal fixed.Vec3, offset fixed.Num) {
		tip := b.support(normal.Neg())
		if distance := fast.Dot(tip.Sub(a.pose.Position), normal) - offset; distance > best.Distance {
			best = Gap{Distance: distance, OnB: tip, Normal: normal}
		}
	}
	switch a.kind {
	case KindSphere, KindCapsule:
		return best
	case kindTriangle:
		offset := fast.Dot(a.triangle.normal, a.triangle.corners[0])
		try(a.triangle.normal, offset)
		try(a.triangle.normal.Neg(), -offset)
	default:
		for i := range a.polytope.faces {
			f := &a.polytope.faces[i]
			try(a.fromLocal(f.normal), a.offset(f))
		}
	}
	best.OnA = fast.AddScaled(best.OnB, best.Normal, -best.Distance)
	return best
}

// shallowestEdges returns a gap across two edges if that is shallower than
// best, and otherwise best. The points of such a gap are nearer to each other
// than best is deep, which rules out most edges at once.
func shallowestEdges(a, b *convex, best Gap) Gap {
	var roomA, roomB [3]edge
	var nearA [3 * MaxHullPoints]uint16
	edgesA, count := a.edges(&roomA), 0
	normal, slack := best.Normal, abs(best.Distance)+fixed.One>>16
	floor := fast.Dot(best.OnB, normal) - slack
	for i := range edgesA {
		e := &edgesA[i]
		if fast.Dot(a.localVertex(e.from), normal) >= floor || fast.Dot(a.localVertex(e.to), normal) >= floor {
			nearA[count] = uint16(i)
			count++
		}
	}
	ceiling, normalB := fast.Dot(best.OnA.Sub(b.pose.Position), normal)+slack, b.toLocal(normal)
	for _, eb := range b.edges(&roomB) {
		if fast.Dot(b.localVertex(eb.from), normalB) > ceiling && fast.Dot(b.localVertex(eb.to), normalB) > ceiling {
			continue
		}
		eb.direction, eb.wings = b.fromLocal(eb.direction), [2]fixed.Vec3{b.fromLocal(eb.wings[0]), b.fromLocal(eb.wings[1])}
		fromB := b.vertex(eb.from)
		for _, i := range nearA[:count] {
			ea := &edgesA[i]
			axis, ok := partingAxis(ea, &eb)
			if !ok || fast.Dot(fromB.Sub(a.localVertex(ea.from)), axis) <= best.Distance {
				continue
			}
			// Faces that were joined are not quite flat, so the vertices have the last word.
			distance := fast.Dot(b.support(axis.Neg()).Sub(a.support(axis)), axis)
			if distance > best.Distance {
				from, to := a.vertex(ea.from), a.vertex(ea.to)
				along := nearestOnLine(from, ea.direction, fromB, eb.direction)
				onA := fast.AddScaled(from, ea.direction, fixed.Clamp(along, 0, fast.Dot(to.Sub(from), ea.direction)))
				best = Gap{distance, onA, fast.AddScaled(onA, axis, distance), axis}
			}
		}
	}
	return best
}

// partingAxis returns the direction across two edges along which they are the
// foremost parts of their shapes, if there is one.
func partingAxis(a, b *edge) (fixed.Vec3, bool) {
	axis := fast.Cross(a.direction, b.direction)
	if fast.Magnitude(axis) < uint64(parallelSine) {
		return axis, false
	}
	a0, a1 := fast.Dot(axis, a.wings[0]), fast.Dot(axis, a.wings[1])
	if min(a0, a1) < 0 && max(a0, a1) > 0 {
		return axis, false
	}
	b0, b1 := -fast.Dot(axis, b.wings[0]), -fast.Dot(axis, b.wings[1])
	switch {
	case max(a0, a1, b0, b1) <= 0:
		return unit(axis), true
	case min(a0, a1, b0, b1) >= 0:
		return unit(axis.Neg()), true
	default:
		return axis, false
	}
}

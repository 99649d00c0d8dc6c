package geom

import "github.com/lockstep/lockstep/kit/fixed"

// Gap describes the space between two shapes, a and b.
type Gap struct {
	// Distance is negative if the shapes overlap, and is then minus the
	// shortest move that parts them.
	Distance fixed.Num
	// Normal has length 1 and points from a to b. Moving a by
	// Normal×Distance makes the two just touch.
	Normal fixed.Vec2
	// OnA and OnB are the nearest points of the two boundaries, or the deepest.
	OnA, OnB fixed.Vec2
}

// Overlap reports whether a and b share a point.
func Overlap(a, b Shape) bool {
	if a.last == 0 && b.last == 0 {
		return a.points[0].Within(b.points[0], a.radius+b.radius)
	}
	return a.Bounds().Overlaps(b.Bounds()) && Distance(a, b).Distance <= 0
}

// Distance measures the gap between a and b. Concentric circles get the normal +X.
func Distance(a, b Shape) Gap {
	var d difference
	d.build(&a, &b)
	gap := d.coreGap()
	gap.Distance -= d.radius
	gap.OnB = gap.OnB.Sub(gap.Normal.Scale(b.radius))
	gap.OnA = gap.OnB.Sub(gap.Normal.Scale(gap.Distance))
	return gap
}

// coreGap measures the gap as if neither shape had a radius, and omits OnA.
func (d *difference) coreGap() Gap {
	inside := d.count > 2 && strictlyInside(d.corners[:d.count], fixed.Vec2{})
	nearest := Gap{Distance: fixed.Max}
	for i := range d.count {
		// From outside, the nearest point is on an edge that faces the origin.
		if !inside && turn(d.corners[i], d.corners[following(i, d.count)]) > 0 {
			continue
		}
		if gap := d.edgeGap(i, inside); gap.Distance < nearest.Distance {
			nearest = gap
		}
	}
	if inside {
		nearest.Distance = -nearest.Distance
	}
	return nearest
}

// edgeGap returns the unsigned distance from the origin to one edge.
func (d *difference) edgeGap(index int, inside bool) Gap {
	e := d.edge(index)
	gap := Gap{Normal: e.outward().Neg()}
	along := -e.from.Dot(e.direction)
	var corner fixed.Vec2
	switch {
	case along <= 0:
		corner, gap.OnB = e.from, d.onB[index]
	case e.to.Dot(e.direction) <= 0:
		corner, gap.OnB = e.to, d.onB[following(index, d.count)]
	default:
		gap.OnB = d.sourceOnB(&e, along)
		if turn(e.from, e.to) != 0 {
			gap.Distance = e.from.Dot(gap.Normal).Abs()
		}
		return gap
	}
	gap.Distance = corner.Len()
	if gap.Distance > 0 && !inside {
		gap.Normal = corner.Normalize()
	} else if e.from == e.to {
		gap.Normal = fixed.Vec2{X: fixed.One}
	}
	return gap
}

package geom

import "github.com/lockstep/lockstep/kit/fixed"

// Ray is the path from one point to another.
type Ray struct{ From, To fixed.Vec2 }

// Hit is where a cast first meets its target.
type Hit struct {
	Distance fixed.Num  // how far the cast went
	Fraction fixed.Num  // the same as a share of the whole way, from 0 to 1
	Point    fixed.Vec2 // on the target's boundary
	Normal   fixed.Vec2 // of length 1, pointing out of the target
}

// Motion returns To-From, saturated.
func (r Ray) Motion() fixed.Vec2 {
	return fixed.Vec2{X: r.To.X.SubSat(r.From.X), Y: r.To.Y.SubSat(r.From.Y)}
}

// Cast returns where r first meets target. It follows the rules of [Cast].
func (r Ray) Cast(target Shape) (Hit, bool) {
	return Cast(Circle(r.From, 0), r.Motion(), target)
}

// Cast moves shape along motion and returns where it first meets target. A
// shape that starts out overlapping hits at distance 0, with the normal that
// leads out soonest. One that only touches hits if it moves inward. The motion
// may have any length.
func Cast(shape Shape, motion fixed.Vec2, target Shape) (Hit, bool) {
	whole := motion
	motion = clampMotion(motion)
	if !shape.Bounds().Sweep(motion).Overlaps(target.Bounds()) {
		return Hit{}, false
	}
	var d difference
	d.build(&shape, &target)
	gap := d.coreGap()
	clearance, length := gap.Distance-d.radius, motion.Len()
	hit := Hit{Point: gap.OnB, Normal: gap.Normal.Neg()}
	if clearance >= 0 {
		// The nearest points' normal separates the shapes for as long as the
		// motion doesn't close along it.
		if clearance > length || motion.Dot(gap.Normal) <= 0 {
			return Hit{}, false
		}
		if clearance > 0 {
			hit = d.trace(motion)
			if hit.Distance > length {
				return Hit{}, false
			}
			if whole != motion {
				length = whole.Len()
			}
			hit.Fraction = hit.Distance.Div(length)
		}
	}
	hit.Point = hit.Point.Add(hit.Normal.Scale(target.radius))
	return hit, true
}

// trace follows a line from the origin, which is outside d, and returns its
// first hit with Point on b's core. A miss has the distance fixed.Max.
func (d *difference) trace(motion fixed.Vec2) Hit {
	direction := motion.Normalize()
	first := Hit{Distance: fixed.Max}
	for i := range d.count {
		if hit, ok := d.traceEdge(i, motion, direction); ok && hit.Distance < first.Distance {
			first = hit
		}
	}
	for i := range d.count {
		if hit, ok := d.traceCorner(i, motion, direction); ok && hit.Distance < first.Distance {
			first = hit
		}
	}
	return first
}

// traceEdge decides by exact signs whether the line passes between the edge's
// ends, so no ray slips through where two edges or two shapes meet.
func (d *difference) traceEdge(index int, motion, direction fixed.Vec2) (Hit, bool) {
	if turn(motion, d.corners[following(index, d.count)].Sub(d.corners[index])) >= 0 {
		return Hit{}, false
	}
	e := d.edge(index)
	normal := e.outward()
	offset := normal.Scale(d.radius)
	from, to := e.from.Add(offset), e.to.Add(offset)
	if turn(motion, from) < 0 || turn(motion, to) > 0 || turn(from, to) > 0 {
		return Hit{}, false
	}
	// Interpolating between the ends keeps even a grazing hit on the edge.
	left, right := direction.Cross(from).Abs(), direction.Cross(to).Abs()
	along := fixed.MulDiv(from.Dist(to), left, left+right)
	distance := from.Add(e.direction.Scale(along)).Dot(direction)
	return Hit{Distance: max(distance, 0), Point: d.sourceOnB(&e, along), Normal: normal}, true
}

func (d *difference) traceCorner(index int, motion, direction fixed.Vec2) (Hit, bool) {
	corner := d.corners[index]
	ahead, aside := direction.Dot(corner), direction.Cross(corner)
	if d.radius == 0 {
		// Only a point, or a segment seen end on, has no edge to hit.
		return Hit{Distance: ahead, Point: d.onB[index], Normal: direction.Neg()},
			ahead >= 0 && turn(motion, corner) == 0 && d.inLineWith(motion)
	}
	if ahead < 0 || aside.Abs() > d.radius {
		return Hit{}, false
	}
	sin := aside.Div(d.radius)
	cos := fixed.Sqrt((fixed.One - sin).Mul(fixed.One + sin))
	return Hit{
		Distance: max(ahead-d.radius.Mul(cos), 0),
		Point:    d.onB[index],
		Normal:   fixed.Rot{Cos: -cos, Sin: -sin}.Rotate(direction).Normalize(),
	}, true
}

func (d *difference) inLineWith(motion fixed.Vec2) bool {
	for _, corner := range d.corners[:d.count] {
		if turn(motion, corner) != 0 {
			return false
		}
	}
	return true
}

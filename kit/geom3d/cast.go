package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// castSlack is how near a cast must come to have hit.
const castSlack = fixed.One >> 18

// Hit is where a cast first meets its target.
type Hit struct {
	Distance fixed.Num  // how far the cast went
	Fraction fixed.Num  // the same as a share of the whole way, from 0 to 1
	Point    fixed.Vec3 // on the target's boundary
	Normal   fixed.Vec3 // of length 1, pointing out of the target
	Triangle int32      // of a target that is a mesh or a height field; otherwise -1
}

// Cast moves shape along motion, without turning it, and returns where it first
// comes within a few millionths of target. A shape that starts out overlapping
// hits at distance 0, with the normal that leads out soonest. One that only
// touches hits if it moves inward. The motion may have any length.
func Cast(shape Shape, from Transform, motion fixed.Vec3, target Shape, at Transform) (Hit, bool) {
	return cast(&shape, from, motion, &target, at, false)
}

// CastAhead is [Cast], but ignores a target, or a triangle of one, that the
// shape starts in and is not moving deeper into. So a shape can always leave
// what it rests on.
func CastAhead(shape Shape, from Transform, motion fixed.Vec3, target Shape, at Transform) (Hit, bool) {
	return cast(&shape, from, motion, &target, at, true)
}

// path is a straight way in the frame of a target, and the first hit on it so far.
type path struct {
	direction fixed.Vec3
	length    fixed.Num // shortened by each hit
	leaving   bool      // whether to ignore what the mover is leaving
	hit       Hit
	found     bool
}

func newPath(motion fixed.Vec3, target *Pose) path {
	if fast.Magnitude(motion) > uint64(maxMotion) {
		motion = motion.ClampLen(maxMotion)
	}
	direction, length := fast.Unit(motion)
	return path{direction: fast.Unrotate(&target.Basis, direction), length: length}
}

func (p *path) record(distance fixed.Num, point, normal fixed.Vec3, triangle int32) {
	if distance < p.length || distance == p.length && !p.found {
		p.hit, p.found, p.length = Hit{Distance: distance, Point: point, Normal: normal, Triangle: triangle}, true, distance
	}
}

func (p *path) result(motion fixed.Vec3, target *Pose) (Hit, bool) {
	if !p.found {
		return Hit{}, false
	}
	hit := p.hit
	hit.Fraction = min(hit.Distance.Div(motion.Len()), fixed.One)
	hit.Point, hit.Normal = target.apply(hit.Point), fast.Rotate(&target.Basis, hit.Normal)
	return hit, true
}

func cast(shape *Shape, from Transform, motion fixed.Vec3, target *Shape, at Transform, leaving bool) (Hit, bool) {
	start, pose := from.Pose(), at.Pose()
	start = pose.relative(&start)
	p := newPath(motion, &pose)
	p.leaving = leaving
	if shape.Convex() {
		var mover convex
		mover.place(shape, start)
		p.sweep(&mover, shape.PosedBounds(&start), target)
		return p.result(motion, &pose)
	}
	// A surface moves as each of its triangles that the target could meet.
	inverse := start.relative(&Pose{Basis: fixed.IdentityMat3()})
	reach := movingRegion(target.PosedBounds(&inverse), fast.Rotate(&inverse.Basis, p.direction.Neg()), p.length)
	mover := convex{kind: kindTriangle}
	shape.surface.Get().walk(&reach, func(_ int32, corners [3]fixed.Vec3) {
		if mover.triangle.setPosed(&corners, &start) {
			p.sweep(&mover, boundsOf(mover.triangle.corners[:]), target)
			reach.length = p.length
		}
	})
	return p.result(motion, &pose)
}

func (p *path) sweep(mover *convex, bounds Bounds, target *Shape) {
	var obstacle convex
	if target.Convex() {
		obstacle.set(target)
		p.advance(mover, &obstacle, -1)
		return
	}
	obstacle.kind = kindTriangle
	reach := movingRegion(bounds, p.direction, p.length)
	target.surface.Get().walk(&reach, func(index int32, corners [3]fixed.Vec3) {
		if obstacle.triangle.set(&corners) {
			p.advance(mover, &obstacle, index)
			reach.length = p.length
		}
	})
}

// advance moves up to the plane between the nearest points, again and again.
// The distance is a convex function of the way gone, so this never overshoots.
func (p *path) advance(mover, obstacle *convex, triangle int32) {
	gap, relation := gapBetween(obstacle, mover, p.length+castSlack)
	if relation == coresBeyondLimit {
		return
	}
	if gap.Distance <= castSlack {
		inward := fast.Dot(gap.Normal, p.direction) < -fixed.One>>20
		if inward || gap.Distance < -castSlack && !p.leaving {
			if relation == coresOverlap {
				gap = deepestPoints(obstacle, mover, gap)
			}
			p.record(0, gap.OnA, gap.Normal, triangle)
		}
		return
	}
	start, gone := mover.pose.Position, fixed.Num(0)
	defer func() { mover.pose.Position = start }()
	for range maxSteps {
		closing := -fast.Dot(gap.Normal, p.direction)
		step := gap.Distance.Div(closing)
		if closing <= 0 || step > p.length-gone {
			return
		}
		// Stopping short keeps the cores apart, so that the next gap has a normal.
		gone += (gap.Distance - castSlack/2 - gap.Distance>>26).Div(closing)
		mover.pose.Position = fast.AddScaled(start, p.direction, gone)
		next, relation := gapBetween(obstacle, mover, p.length-gone+castSlack)
		if relation == coresBeyondLimit {
			return
		}
		if relation == coresOverlap {
			next = deepestPoints(obstacle, mover, next)
		}
		gap = next
		if gap.Distance <= castSlack {
			break
		}
	}
	p.record(gone, gap.OnA, gap.Normal, triangle)
}

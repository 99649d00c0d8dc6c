package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Ray is the path from one point to another.
type Ray struct{ From, To fixed.Vec3 }

// Motion returns To-From, saturated.
func (r Ray) Motion() fixed.Vec3 {
	return fixed.Vec3{X: r.To.X.SubSat(r.From.X), Y: r.To.Y.SubSat(r.From.Y), Z: r.To.Z.SubSat(r.From.Z)}
}

// Cast returns where r first meets target. It follows the rules of [Cast]. A
// mesh or a height field is hit from either side, with a normal toward that
// side, and no ray slips between two triangles that share an edge.
func (r Ray) Cast(target Shape, at Transform) (Hit, bool) {
	pose, motion := at.Pose(), r.Motion()
	origin := pose.unapply(clampVec(r.From, MaxCoordinate))
	p := newPath(motion, &pose)
	switch target.kind {
	case KindMesh, KindHeightField:
		p.pierceSurface(origin, target.surface.Get())
	default:
		var solid convex
		solid.set(&target)
		if solid.polytope == nil || !p.piercePolytope(origin, &solid) {
			point := convex{pose: Pose{Position: origin}}
			p.advance(&point, &solid, -1)
		}
	}
	return p.result(motion, &pose)
}

// piercePolytope cuts the path to each face's plane. It returns false, having
// done nothing, if the origin is not clearly outside.
func (p *path) piercePolytope(origin fixed.Vec3, solid *convex) bool {
	enter, leave, outside := fixed.Num(0), p.length, false
	var normal fixed.Vec3
	for i := range solid.polytope.faces {
		f := &solid.polytope.faces[i]
		height, closing := fast.Dot(f.normal, origin)-solid.offset(f), -fast.Dot(f.normal, p.direction)
		outside = outside || height > castSlack
		switch {
		case height > 0 && closing <= 0:
			leave = -1
		case height > 0:
			if reached := height.Div(closing); reached > enter {
				enter, normal = reached, f.normal
			}
		case closing < 0:
			leave = min(leave, height.Div(closing))
		}
	}
	if outside && enter <= leave {
		p.record(enter, fast.AddScaled(origin, p.direction, enter), normal, -1)
	}
	return outside
}

// pierceSurface looks at each triangle along the path. A vertex is seen in the
// same place from every triangle that has it, so there are no cracks.
func (p *path) pierceSurface(origin fixed.Vec3, s *surface) {
	if p.length == 0 {
		return
	}
	across := unit(fixed.Vec3{X: -p.direction.Y, Y: p.direction.X})
	if longestAxis(p.direction) == 2 {
		across = unit(fixed.Vec3{Y: -p.direction.Z, Z: p.direction.Y})
	}
	sight := fixed.Mat3{X: across, Y: fast.Cross(p.direction, across), Z: p.direction}
	reach := movingRegion(Bounds{origin, origin}, p.direction, p.length)
	s.walk(&reach, func(index int32, corners [3]fixed.Vec3) {
		a, b, c := fast.Unrotate(&sight, corners[0].Sub(origin)), fast.Unrotate(&sight, corners[1].Sub(origin)), fast.Unrotate(&sight, corners[2].Sub(origin))
		if min(a.X, b.X, c.X) > 0 || max(a.X, b.X, c.X) < 0 || min(a.Y, b.Y, c.Y) > 0 || max(a.Y, b.Y, c.Y) < 0 {
			return
		}
		// Scaling up loses nothing, and gives a small triangle's areas their bits.
		shift := max(shiftTo(uint64(abs(a.X)|abs(a.Y)|abs(b.X)|abs(b.Y)|abs(c.X)|abs(c.Y)), 13), 0)
		area := func(u, v fixed.Vec3) fixed.Num { return fast.Det(u.X<<shift, v.Y<<shift, u.Y<<shift, v.X<<shift) }
		areaA, areaB, areaC := area(b, c), area(c, a), area(a, b)
		whole := areaA + areaB + areaC
		if whole == 0 || min(areaA, areaB, areaC) < 0 && max(areaA, areaB, areaC) > 0 {
			return
		}
		distance := a.Z + fixed.MulDiv(b.Z-a.Z, areaB, whole) + fixed.MulDiv(c.Z-a.Z, areaC, whole)
		if distance < -touchNoise || distance > p.length {
			return
		}
		normal := normalOf(corners[0], corners[1], corners[2])
		if fromBehind := whole > 0; fromBehind {
			if distance <= castSlack {
				return // it starts on the front, and leaves
			}
			normal = normal.Neg()
		}
		distance = max(distance, 0)
		p.record(distance, fast.AddScaled(origin, p.direction, distance), normal, index)
		reach.length = p.length
	})
}

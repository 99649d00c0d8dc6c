package navmesh

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// A Hit says how far a ray got.
type Hit struct {
	// Point is where it ended: at its target, on the storey that it walked to, or at a wall.
	Point Point
	// Blocked is true if it ended short of its target. A ray that starts far from the mesh is blocked at once.
	Blocked bool
	// Normal has length 1 and points away from the wall, as X and Z.
	Normal fixed.Vec2
	// Fraction is the part of the way that it covered, from 0 to 1.
	Fraction fixed.Num
}

// Raycast walks over the mesh in a straight line, seen from above, until it
// meets a wall. To graze a corner or to run along a wall is not to meet it. The
// target's Y is ignored, so compare it with the result's to tell storeys apart.
func (m *Mesh) Raycast(from Point, to fixed.Vec3, filter Filter) Hit {
	s, barred := m.surface(), exclusion(filter.Exclude)
	start, from := m.locate(from, barred)
	if start.Polygon == 0 {
		return Hit{Point: from, Blocked: true}
	}
	origin := flatten(from.Position)
	way := fixed.Vec2{X: to.X.SubSat(origin.X), Y: to.Z.SubSat(origin.Y)}
	end, wall := s.cast(start, s.aim(origin, way), barred)
	if wall == nil {
		return Hit{Point: s.exportAs(end, to.X, to.Z), Fraction: fixed.One}
	}
	along := wall.End.Sub(wall.Start)
	return Hit{
		Point: s.export(end), Blocked: true,
		Normal:   fixed.Vec2{X: plane.Raw(int64(-along.Z)), Y: plane.Raw(int64(along.X))}.Normalize(),
		Fraction: min(s.length(plane.Distance(start.At, end.At)).Div(way.Len()), fixed.One),
	}
}

func flatten(v fixed.Vec3) fixed.Vec2 { return fixed.Vec2{X: v.X, Y: v.Z} }

// aim returns the end of a way in units. One that leaves the level is shortened, but still leaves it.
func (l *level) aim(origin, way fixed.Vec2) plane.Point {
	const farthest = plane.Limit/2 + plane.Cell
	if longer, limit := max(way.X.Abs(), way.Y.Abs()), l.length(farthest); longer > limit {
		way = fixed.Vec2{X: fixed.MulDiv(way.X, limit, longer), Y: fixed.MulDiv(way.Y, limit, longer)}
	}
	return l.point(origin.X+way.X, origin.Y+way.Y)
}

// cast returns where a ray ends, and the side that stopped it if one did.
func (s surface) cast(from spot, target plane.Point, barred exclusion) (spot, *side) {
	at, way := from.Polygon, target.Sub(from.At)
	var exit *side
	// A sound mesh ends the walk long before this bound.
	for range 16 * MaxSide {
		exit = s.exit(at, from.At, target)
		if exit == nil {
			return spot{target, at}, nil
		}
		right, left := way.Cross(exit.Start.Sub(from.At)), way.Cross(exit.End.Sub(from.At))
		if right != 0 && left != 0 {
			if !s.passes(at, exit, barred) {
				return spot{s.settle(at, exit.Start.Add(exit.End.Sub(exit.Start).Scale(-right, left-right))), at}, exit
			}
			at = exit.Beyond
			continue
		}
		corner := exit.End
		if right == 0 {
			corner = exit.Start
		}
		onward, wall := s.round(spot{corner, at}, way, barred)
		if wall != nil {
			return spot{corner, at}, wall
		}
		at = onward
	}
	return from, exit
}

// exit returns the side by which a ray leaves a polygon, or nil if it ends there.
func (s surface) exit(r ref, from, target plane.Point) *side {
	sides, way := s.sides(r), target.Sub(from)
	var last *side
	for i := range sides {
		side := &sides[i]
		if plane.Turn(side.Start, side.End, target) >= 0 {
			continue
		}
		if way.Cross(side.Start.Sub(from)) <= 0 && way.Cross(side.End.Sub(from)) >= 0 {
			return side
		}
		last = side
	}
	return last
}

// round looks, both ways around a corner, for the polygon in which a ray goes on from it.
// Failing that, it returns the wall that faces the ray most squarely.
func (s surface) round(corner spot, way plane.Point, barred exclusion) (onward ref, wall *side) {
	const mostAround = 256
	for _, leftward := range [...]bool{true, false} {
		at := corner.Polygon
		for turns := 0; ; turns++ {
			arriving, leaving := s.sidesAt(at, corner.At)
			if arriving.End.Sub(arriving.Start).Cross(way) >= 0 && leaving.End.Sub(leaving.Start).Cross(way) >= 0 {
				return at, nil
			}
			next := leaving
			if leftward {
				next = arriving
			}
			if !s.passes(at, next, barred) || turns == mostAround {
				if wall == nil || facing(next, way) < facing(wall, way) {
					wall = next
				}
				break
			}
			at = next.Beyond
		}
	}
	return 0, wall
}

// facing is lowest for a side that a way meets head on.
func facing(s *side, way plane.Point) int64 {
	return s.End.Sub(s.Start).Cross(way) / plane.Distance(s.Start, s.End)
}

// sidesAt returns the sides of a polygon that meet at a corner.
func (s surface) sidesAt(r ref, corner plane.Point) (arriving, leaving *side) {
	sides := s.sides(r)
	arriving = &sides[len(sides)-1]
	for i := range sides {
		leaving = &sides[i]
		if leaving.Start == corner {
			break
		}
		arriving = leaving
	}
	return arriving, leaving
}

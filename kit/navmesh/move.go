package navmesh

import (
	"math"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// Move takes a step over the mesh, given as X and Z, and slides along any wall
// that is in the way. The result is on the mesh, at the height of the ground.
//
// An agent on which an obstacle was placed is first moved to the nearest ground
// that no wall parts it from. One that is far from the mesh stays where it is, with no polygon.
func (m *Mesh) Move(from Point, step fixed.Vec2, filter Filter) Point {
	s, barred := m.surface(), exclusion(filter.Exclude)
	start, from := m.locate(from, barred)
	if start.Polygon == 0 {
		return from
	}
	target := s.aim(flatten(from.Position), step)
	at := s.slide(start, target, barred)
	if at.At == target {
		return s.exportAs(at, from.Position.X+step.X, from.Position.Z+step.Y)
	}
	return s.export(at)
}

func (s surface) slide(start spot, target plane.Point, barred exclusion) spot {
	at, wall := s.cast(start, target, barred)
	if wall == nil {
		return at
	}
	// The rest is taken in pieces too short to reach around a pillar.
	rest := target.Sub(at.At)
	pieces := plane.Distance(at.At, target)/plane.Cell + 1
	piece := rest.Scale(1, pieces)
	for range pieces {
		next := s.approach(at, at.At.Add(piece), barred)
		if next.At == at.At {
			break
		}
		at = next
	}
	return at
}

// approach returns the spot nearest to a target among the polygons on the way to it.
func (s surface) approach(from spot, target plane.Point, barred exclusion) spot {
	best, least := from, int64(math.MaxInt64)
	half := target.Sub(from.At).Scale(1, 2)
	radius := plane.Distance(plane.Point{}, half) + 2
	var memory [fewPolygons]ref
	for _, r := range s.around(memory[:0], from.Polygon, from.At.Add(half), radius, barred) {
		at := s.closest(r, target)
		if distance := plane.DistanceSquared(at, target); distance < least && plane.Distance(from.At, at) <= 2*radius {
			best, least = spot{at, r}, distance
		}
	}
	return best
}

// fewPolygons is how many polygons a local query lists without allocating.
const fewPolygons = 128

// around appends the polygons that can be reached from one without leaving a circle.
func (s surface) around(found []ref, start ref, centre plane.Point, radius int64, barred exclusion) []ref {
	var many map[ref]bool
	found = append(found, start)
	for next := 0; next < len(found); next++ {
		sides := s.sides(found[next])
		for i := range sides {
			side := &sides[i]
			if !s.passes(found[next], side, barred) || !side.within(centre, radius) {
				continue
			}
			if many[side.Beyond] || slices.Contains(found[:min(len(found), fewPolygons)], side.Beyond) {
				continue
			}
			if len(found) == fewPolygons {
				many = map[ref]bool{}
			}
			if many != nil {
				many[side.Beyond] = true
			}
			found = append(found, side.Beyond)
		}
	}
	return found
}

// within reports whether any of the side is at most a distance from p.
func (s *side) within(p plane.Point, distance int64) bool {
	along, offset := s.End.Sub(s.Start), p.Sub(s.Start)
	reached, length := along.Dot(offset), along.Dot(along)
	switch {
	case reached <= 0:
		return offset.Dot(offset) <= distance*distance
	case reached >= length:
		return plane.DistanceSquared(s.End, p) <= distance*distance
	}
	across := along.Cross(offset)
	return max(across, -across) <= distance*(plane.Sqrt(length)+1)
}

// A Wall is a piece of the mesh's edge, as X and Z. The mesh lies on its left: B.Sub(A).Perp() points into it.
type Wall struct{ A, B fixed.Vec2 }

// AppendWalls appends the walls within a radius of a point, on its own storey.
// The edge of an excluded area counts as a wall.
func (m *Mesh) AppendWalls(walls []Wall, at Point, radius fixed.Num, filter Filter) []Wall {
	s, barred := m.surface(), exclusion(filter.Exclude)
	centre, _ := m.locate(at, barred)
	if centre.Polygon == 0 {
		return walls
	}
	reach := int64(s.units(max(radius, 0)))
	var memory [fewPolygons]ref
	for _, r := range s.around(memory[:0], centre.Polygon, centre.At, reach, barred) {
		sides := s.sides(r)
		for i := range sides {
			if side := &sides[i]; !s.passes(r, side, barred) && side.within(centre.At, reach) {
				walls = append(walls, Wall{s.flat(side.Start), s.flat(side.End)})
			}
		}
	}
	return walls
}

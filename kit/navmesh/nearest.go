package navmesh

import (
	"cmp"
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// Nearest returns the point of the mesh that is nearest to a position, if any
// is within reach. A reach of zero means twice the agent's height and radius together.
//
// The first Climb of a difference in height is not counted, so a position just
// above a slope gives the point straight below it.
func (m *Mesh) Nearest(position fixed.Vec3, reach fixed.Num, filter Filter) (Point, bool) {
	s := m.surface()
	if s.level == nil {
		return Point{Position: position}, false
	}
	_, point := s.snapped(position, s.nearest(position, s.reach(reach), exclusion(filter.Exclude)))
	return point, point.Polygon != 0
}

// Height returns the height of the mesh straight above or below a position,
// on the storey that is nearest to it.
func (m *Mesh) Height(position fixed.Vec3) (fixed.Num, bool) {
	s := m.surface()
	if s.level == nil {
		return 0, false
	}
	at, y := s.point(position.X, position.Z), s.height(position.Y)
	best, least := spot{}, int32(math.MaxInt32)
	var memory [4]int32
	for _, index := range s.appendTiles(memory[:0], s.tilesAround(at, 0)) {
		polygons := s.tiles[index].Get().Polygons
		for i := range polygons {
			here := spot{at, makeRef(index, i)}
			if at.Max(polygons[i].Low).Min(polygons[i].High) != at || !s.contains(here.Polygon, at) {
				continue
			}
			if gap := s.rise(here, y); gap < least {
				best, least = here, gap
			}
		}
	}
	if best.Polygon == 0 {
		return 0, false
	}
	return s.export(best).Position.Y, true
}

// locate returns where a Point is on the present mesh, with no polygon if it is nowhere near.
func (m *Mesh) locate(p Point, barred exclusion) (spot, Point) {
	s := m.surface()
	if s.level == nil {
		return spot{}, Point{Position: p.Position}
	}
	at := s.point(p.Position.X, p.Position.Z)
	if s.current(p.Polygon) && s.contains(p.Polygon.ref(), at) {
		return spot{at, p.Polygon.ref()}, p
	}
	look := s.lookFrom(p.Position, int64(s.reach(0)))
	if p.Polygon != 0 {
		// It was on the mesh, so it leaves even a large obstacle, and by its own storey if it can.
		look = s.lookFrom(p.Position, min(16*int64(s.reach(0)), plane.Limit))
		look.steepness = 8
	}
	// An agent in an excluded area is left where it stands.
	found := look.search(s, 0)
	if found.Polygon != 0 && found.At != at && barred.bars(s.polygon(found.Polygon).Area) {
		found = look.search(s, barred)
	}
	if p.Polygon != 0 && found.Polygon != 0 && look.measure(found.At, s.rise(found, look.y)) > plane.Cell*plane.Cell {
		found = cmp.Or(s.wayOut(look, m.form.Edits.Read().Obstacles, barred), found)
	}
	return s.snapped(p.Position, found)
}

// rise returns how far a spot is above or below a height.
func (s surface) rise(at spot, y int32) int32 {
	gap := s.heightAt(at) - y
	return max(gap, -gap)
}

// snapped returns the result of looking for the mesh near a position.
func (s surface) snapped(position fixed.Vec3, found spot) (spot, Point) {
	switch at := s.point(position.X, position.Z); {
	case found.Polygon == 0:
		return spot{At: at}, Point{Position: position}
	case found.At == at:
		return found, s.exportAs(found, position.X, position.Z)
	default:
		return found, s.export(found)
	}
}

// A spotSearch keeps the nearest spot that it has been shown.
type spotSearch struct {
	at        plane.Point
	y, climb  int32
	steepness int64 // how many times a difference in height counts
	best      spot
	distance  int64 // squared, of the best
	gap       int32 // in height, which breaks ties
}

func (s surface) lookFrom(position fixed.Vec3, reach int64) spotSearch {
	return spotSearch{
		at: s.point(position.X, position.Z), y: s.height(position.Y), climb: s.Agent.Climb, steepness: 1,
		distance: reach * reach, gap: math.MaxInt32,
	}
}

func (p *spotSearch) measure(at plane.Point, gap int32) int64 {
	rise := min(p.steepness*int64(max(gap-p.climb, 0)), 2*plane.Limit)
	return plane.DistanceSquared(p.at, at) + rise*rise
}

// try reports whether a polygon has a nearer spot than any before.
func (p *spotSearch) try(s surface, r ref, shape *polygon) bool {
	if p.measure(p.at.Max(shape.Low).Min(shape.High), max(shape.Bottom-p.y, p.y-shape.Top)) > p.distance {
		return false
	}
	here := spot{s.closest(r, p.at), r}
	gap := s.rise(here, p.y)
	distance := p.measure(here.At, gap)
	nearer := distance < p.distance || distance == p.distance && gap < p.gap
	if nearer {
		p.best, p.distance, p.gap = here, distance, gap
	}
	return nearer
}

func (p *spotSearch) tryTile(s surface, index int32, barred exclusion) {
	polygons := s.tiles[index].Get().Polygons
	for i := range polygons {
		if !barred.bars(polygons[i].Area) {
			p.try(s, makeRef(index, i), &polygons[i])
		}
	}
}

func (s surface) nearest(position fixed.Vec3, reach int32, barred exclusion) spot {
	return s.lookFrom(position, int64(reach)).search(s, barred)
}

func (p spotSearch) search(s surface, barred exclusion) spot {
	// The position's own tile usually leaves nothing to look for in the others.
	home := int32(-1)
	if r := s.tilesAround(p.at, 0); r.Last.X >= 0 {
		home = r.Last.Z*s.Columns + r.Last.X
		p.tryTile(s, home, barred)
	}
	r := s.tilesAround(p.at, int32(plane.Sqrt(p.distance)))
	for z := r.First.Z; z <= r.Last.Z; z++ {
		for x := r.First.X; x <= r.Last.X; x++ {
			if index := z*s.Columns + x; index != home {
				p.tryTile(s, index, barred)
			}
		}
	}
	return p.best
}

// closest returns the point of a polygon that is nearest to p, seen from above.
func (s surface) closest(r ref, p plane.Point) plane.Point {
	best, least := p, int64(math.MaxInt64)
	for _, side := range s.sides(r) {
		if plane.Turn(side.Start, side.End, p) >= 0 {
			continue
		}
		if at := plane.Closest(side.Start, side.End, p); plane.DistanceSquared(at, p) < least {
			best, least = at, plane.DistanceSquared(at, p)
		}
	}
	if least == math.MaxInt64 {
		return p
	}
	return s.settle(r, best)
}

var nudges = [...]plane.Point{{}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {X: 1, Z: 1}, {X: -1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: -1}}

// settle moves a point that rounding may have left just outside a polygon into it.
func (s surface) settle(r ref, p plane.Point) plane.Point {
	for _, nudge := range nudges {
		if s.contains(r, p.Add(nudge)) {
			return p.Add(nudge)
		}
	}
	// The polygon is thinner than a unit here, so its tip is near.
	sides := s.sides(r)
	best := sides[0].Start
	for _, side := range sides {
		if plane.DistanceSquared(side.Start, p) < plane.DistanceSquared(best, p) {
			best = side.Start
		}
	}
	return best
}

package navmesh

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/rng"
)

// RandomPoint draws a point evenly from all the ground that the filter allows,
// roofs and other islands included. It looks at every polygon.
func (m *Mesh) RandomPoint(stream *rng.Stream, filter Filter) (Point, bool) {
	s, barred := m.surface(), exclusion(filter.Exclude)
	var chosen ref
	var total uint64
	for index, t := range s.tiles {
		for i, p := range t.Get().Polygons {
			if r := makeRef(int32(index), i); !barred.bars(p.Area) {
				size := s.size(r)
				total += size
				if size != 0 && stream.Uint64N(total) < size {
					chosen = r
				}
			}
		}
	}
	if chosen == 0 {
		return Point{}, false
	}
	return s.export(s.randomSpot(stream, chosen)), true
}

// RandomPointNear draws a point evenly from the ground within a radius of a
// centre, seen from above, that can be walked to from there. It is false if the
// centre is not near the mesh, or if very little of the circle is such ground.
func (m *Mesh) RandomPointNear(stream *rng.Stream, centre Point, radius fixed.Num, filter Filter) (Point, bool) {
	s, barred := m.surface(), exclusion(filter.Exclude)
	start, centre := m.locate(centre, barred)
	if start.Polygon == 0 {
		return centre, false
	}
	reach := s.units(max(radius, 0))
	var memory [fewPolygons]ref
	found := s.around(memory[:0], start.Polygon, start.At, int64(reach), barred)
	// A draw from the polygons' boxes, cut to the circle's, counts if it is inside both shapes.
	box := func(r ref) (low, size plane.Point, weight uint64) {
		p, half := s.polygon(r), plane.Point{X: reach, Z: reach}
		low = p.Low.Max(start.At.Sub(half))
		size = p.High.Min(start.At.Add(half)).Sub(low).Add(plane.Point{X: 1, Z: 1})
		if barred.bars(p.Area) || min(size.X, size.Z) <= 0 {
			return low, size, 0
		}
		return low, size, uint64(size.X) * uint64(size.Z)
	}
	var total uint64
	for _, r := range found {
		_, _, weight := box(r)
		total += weight
	}
	const attempts = 256
	for attempt := 0; attempt < attempts && total != 0; attempt++ {
		draw := stream.Uint64N(total)
		for _, r := range found {
			low, size, weight := box(r)
			if draw >= weight {
				draw -= weight
				continue
			}
			at := low.Add(plane.Point{X: int32(draw % uint64(size.X)), Z: int32(draw / uint64(size.X))})
			if plane.DistanceSquared(at, start.At) <= int64(reach)*int64(reach) && s.contains(r, at) {
				return s.export(spot{at, r}), true
			}
			break
		}
	}
	return centre, false
}

// size returns twice a polygon's area in cells, seen from above.
func (s surface) size(r ref) (size uint64) {
	sides := s.sides(r)
	for i := range sides {
		size += fanSize(sides, i)
	}
	return size
}

func fanSize(sides []side, i int) uint64 {
	return uint64(max(plane.Turn(sides[0].Start, sides[i].Start, sides[i].End), 0)) >> (2 * plane.CellBits)
}

func (s surface) randomSpot(stream *rng.Stream, r ref) spot {
	sides, draw, i := s.sides(r), stream.Uint64N(s.size(r)), 0
	for ; draw >= fanSize(sides, i); i++ {
		draw -= fanSize(sides, i)
	}
	const whole = 1 << 24
	u, v := int64(stream.IntN(whole)), int64(stream.IntN(whole))
	if u+v > whole {
		u, v = whole-u, whole-v
	}
	apex := sides[0].Start
	return spot{s.settle(r, apex.Add(sides[i].Start.Sub(apex).Scale(u, whole)).Add(sides[i].End.Sub(apex).Scale(v, whole))), r}
}

package sheet

import (
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// A Volume is a convex, rounded prism that blocks ground or changes its area.
type Volume struct {
	Points      [geom.MaxPoints]plane.Point // the inside is on the left
	Count       uint8
	Area        uint8 // 0 blocks
	Radius      int32
	Bottom, Top int32 // it acts on ground from Bottom to Top
}

// Valid reports whether a loaded volume is safe to use.
func (v *Volume) Valid() bool {
	for _, point := range v.Points {
		if !point.InRange() {
			return false
		}
	}
	return v.Count >= 1 && int(v.Count) <= len(v.Points) && v.Area < Areas && v.Radius >= 0 && v.Radius <= plane.Limit
}

// Hash folds the volume into a hash.
func (v *Volume) Hash(hash uint64) uint64 {
	for _, point := range v.Points[:v.Count] {
		hash = plane.Mix(hash, plane.Pair(point.X, point.Z))
	}
	return plane.Mix(plane.Mix(hash, plane.Pair(v.Radius, int32(v.Area))), plane.Pair(v.Bottom, v.Top))
}

// reach is the distance within which a cell's centre is affected. It is large
// enough that even a line leaves no gap.
func (v *Volume) reach(agentRadius int32) int32 {
	if v.Area != 0 {
		return max(v.Radius, plane.Cell/2+1)
	}
	return v.Radius + max(agentRadius, plane.HalfDiagonal)
}

// Cells returns the first and last cell that the volume can affect.
func (v *Volume) Cells(agentRadius int32) (first, last plane.Point) {
	low, high := v.Points[0], v.Points[0]
	for _, point := range v.Points[:v.Count] {
		low, high = low.Min(point), high.Max(point)
	}
	reach := v.reach(agentRadius)
	first = plane.Point{X: (low.X - reach) >> plane.CellBits, Z: (low.Z - reach) >> plane.CellBits}
	last = plane.Point{X: (high.X + reach) >> plane.CellBits, Z: (high.Z + reach) >> plane.CellBits}
	return first, last
}

// Touches reports whether the volume's box holds any of a sheet's ground or margin.
func (v *Volume) Touches(s *Sheet, agentRadius int32) bool {
	first, last := v.Cells(agentRadius)
	for z := max(first.Z, s.Z); z <= min(last.Z, s.Z+s.Depth-1); z++ {
		for x := max(first.X, s.X); x <= min(last.X, s.X+s.Width-1); x++ {
			if height := s.CellHeight(x, z); s.Cells[(z-s.Z)*s.Width+x-s.X] != Solid && height >= v.Bottom && height <= v.Top {
				return true
			}
		}
	}
	return false
}

// Paint applies the volume to cells, which are those of s or a copy of them.
func (v *Volume) Paint(s *Sheet, cells []uint8, agentRadius int32) {
	first, last := v.Cells(agentRadius)
	outline := measure(v)
	reach := int64(v.reach(agentRadius))
	// A margin keeps as far from the volume as the corner of a ground cell must. Its
	// corners keep a little more, since a tip of the volume may lie between two.
	clearance := int64(v.Radius + max(agentRadius-plane.HalfDiagonal, 0))
	cornerClearance := plane.Sqrt(clearance*clearance + plane.Cell*plane.Cell/4)
	for z := max(first.Z, s.Z); z <= min(last.Z, s.Z+s.Depth-1); z++ {
		for x := max(first.X, s.X); x <= min(last.X, s.X+s.Width-1); x++ {
			cell := &cells[(z-s.Z)*s.Width+x-s.X]
			height := s.CellHeight(x, z)
			centre := plane.Point{X: x*plane.Cell + plane.Cell/2, Z: z*plane.Cell + plane.Cell/2}
			if *cell == Solid || height < v.Bottom || height > v.Top || !outline.within(centre, reach) {
				continue
			}
			switch {
			case v.Area != 0:
				if *cell >= Ground {
					*cell = Ground + v.Area
				}
			case outline.within(centre, int64(v.Radius)+plane.HalfDiagonal) || outline.cornerWithin(centre, cornerClearance):
				*cell = Solid
			default:
				*cell = Margin
			}
		}
	}
}

// Covers reports whether a point of the ground lies in the volume. Even a line covers cells that leave no gap.
func (v *Volume) Covers(at plane.Point, height int32) bool {
	if height < v.Bottom || height > v.Top {
		return false
	}
	first, last := v.Cells(0)
	if cell := (plane.Point{X: at.X >> plane.CellBits, Z: at.Z >> plane.CellBits}); cell.Max(first).Min(last) != cell {
		return false
	}
	outline := measure(v)
	return outline.within(at, int64(v.reach(0)))
}

// An outline is a volume's polygon, with the lengths of its edges.
type outline struct {
	points  []plane.Point
	lengths [geom.MaxPoints]int64
}

func measure(v *Volume) outline {
	o := outline{points: v.Points[:v.Count]}
	from := o.points[len(o.points)-1]
	for i, to := range o.points {
		o.lengths[i] = plane.Distance(from, to)
		from = to
	}
	return o
}

// within reports whether p is inside the polygon, or nearer to it than a distance.
func (o *outline) within(p plane.Point, distance int64) bool {
	inside := len(o.points) >= 3
	from := o.points[len(o.points)-1]
	for i, to := range o.points {
		along, offset := to.Sub(from), p.Sub(from)
		outward, reached := -along.Cross(offset), along.Dot(offset)
		beside := reached > 0 && reached < along.Dot(along) && max(outward, -outward) < distance*o.lengths[i]
		if beside || offset.Dot(offset) < distance*distance {
			return true
		}
		inside = inside && outward < 0
		from = to
	}
	return inside
}

func (o *outline) cornerWithin(centre plane.Point, distance int64) bool {
	const half = plane.Cell / 2
	for _, corner := range [...]plane.Point{{X: -half, Z: -half}, {X: half, Z: -half}, {X: -half, Z: half}, {X: half, Z: half}} {
		if o.within(centre.Add(corner), distance) {
			return true
		}
	}
	return false
}

package voxel

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// slopeBits is the number of fraction bits in a slope or a cosine.
const slopeBits = 30

// A Vertex is a position in units, from 0 to plane.Limit/2.
type Vertex struct{ X, Y, Z int32 }

// A Triangle is a face of the level, ready to be added to fields.
type Triangle struct {
	Corners        [3]Vertex // in order of Z
	Walkable       bool
	Area           uint8
	slopeX, slopeZ int64
}

// NewTriangle prepares a face. It is walkable if the cosine of its slope is at
// least minCosine, which has 30 fraction bits, and it faces up or may face
// either way. The result is false for a face with no area.
func NewTriangle(a, b, c Vertex, minCosine int64, eitherWay bool) (Triangle, bool) {
	facing := int64(1)
	order := func(p, q *Vertex) {
		if p.Z > q.Z || p.Z == q.Z && p.X > q.X {
			*p, *q, facing = *q, *p, -facing
		}
	}
	order(&a, &b)
	order(&b, &c)
	order(&a, &b)
	ux, uy, uz := int64(b.X-a.X), int64(b.Y-a.Y), int64(b.Z-a.Z)
	vx, vy, vz := int64(c.X-a.X), int64(c.Y-a.Y), int64(c.Z-a.Z)
	nx, ny, nz := uy*vz-uz*vy, uz*vx-ux*vz, ux*vy-uy*vx
	size := bits.Len64(uint64(max(nx, -nx, ny, -ny, nz, -nz)))
	if size == 0 {
		return Triangle{}, false
	}
	if size > slopeBits {
		nx, ny, nz = nx>>(size-slopeBits), ny>>(size-slopeBits), nz>>(size-slopeBits)
	} else {
		nx, ny, nz = nx<<(slopeBits-size), ny<<(slopeBits-size), nz<<(slopeBits-size)
	}
	up := ny * facing
	if eitherWay {
		up = max(up, -up)
	}
	t := Triangle{Corners: [3]Vertex{a, b, c}}
	if up<<slopeBits >= minCosine*plane.Sqrt(nx*nx+ny*ny+nz*nz) {
		t.Walkable, t.slopeX, t.slopeZ = true, -nx<<slopeBits/ny, -nz<<slopeBits/ny
	}
	return t, true
}

// Cells returns the first and last cell of the triangle's bounding box.
func (t *Triangle) Cells() (first, last plane.Point) {
	a, b, c := t.Corners[0], t.Corners[1], t.Corners[2]
	first.X, last.X = cellRange(min(a.X, b.X, c.X), max(a.X, b.X, c.X))
	first.Z, last.Z = cellRange(a.Z, c.Z)
	return first, last
}

// cellRange leaves out a last cell that the range only touches.
func cellRange(low, high int32) (first, last int32) {
	return low >> plane.CellBits, max(low, high-1) >> plane.CellBits
}

// A cut is a point of a triangle within one row of cells.
type cut struct{ x, y int32 }

// An edge gives the points of a side of a triangle by their Z.
type edge struct {
	from, to       Vertex
	slopeX, slopeY int64
}

func newEdge(from, to Vertex) edge {
	run := int64(max(to.Z-from.Z, 1))
	return edge{from, to, int64(to.X-from.X) << slopeBits / run, int64(to.Y-from.Y) << slopeBits / run}
}

func (e *edge) at(z int32) cut {
	if z == e.to.Z {
		return cut{e.to.X, e.to.Y}
	}
	run := int64(z - e.from.Z)
	return cut{e.from.X + times(e.slopeX, run), e.from.Y + times(e.slopeY, run)}
}

func times(slope, run int64) int32 { return int32((slope*run + 1<<(slopeBits-1)) >> slopeBits) }

// Add cuts a triangle into solids.
func (f *Field) Add(t *Triangle) {
	a, b, c := t.Corners[0], t.Corners[1], t.Corners[2]
	first, last := cellRange(a.Z, c.Z)
	if first == last {
		if first >= f.z && first < f.z+f.depth {
			f.addRow(t, first, []cut{{a.X, a.Y}, {b.X, b.Y}, {c.X, c.Y}})
		}
		return
	}
	first, last = max(first, f.z), min(last, f.z+f.depth-1)
	long, early, late := newEdge(a, c), newEdge(a, b), newEdge(b, c)
	short := func(z int32) cut {
		if z <= b.Z {
			return early.at(z)
		}
		return late.at(z)
	}
	near := max(first<<plane.CellBits, a.Z)
	outline := [5]cut{2: long.at(near), 3: short(near), 4: {b.X, b.Y}}
	for z := first; z <= last; z++ {
		far := min((z+1)<<plane.CellBits, c.Z)
		outline[0], outline[1], outline[2], outline[3] = outline[3], outline[2], long.at(far), short(far)
		if near < b.Z && b.Z < far {
			f.addRow(t, z, outline[:])
		} else {
			f.addRow(t, z, outline[:4])
		}
		near = far
	}
}

// addRow adds the part of a triangle that lies in one row, given its outline.
func (f *Field) addRow(t *Triangle, z int32, outline []cut) {
	left, right, low, top := outline[0].x, outline[0].x, outline[0].y, outline[0].y
	for _, p := range outline[1:] {
		left, right, low, top = min(left, p.x), max(right, p.x), min(low, p.y), max(top, p.y)
	}
	first, last := cellRange(left, right)
	uniform := first == last || low == top
	first, last = max(first, f.x), min(last, f.x+f.width-1)
	if first > last {
		return
	}
	if !uniform {
		f.row.measure(outline, first, last)
	}
	s := solid{low: low, top: top, surface: surface{floor: noFloor}}
	var centre int64
	if t.Walkable {
		origin := t.Corners[0]
		centre = int64(origin.Y)<<slopeBits + 1<<(slopeBits-1) +
			t.slopeX*int64(first*plane.Cell+plane.Cell/2-origin.X) + t.slopeZ*int64(z*plane.Cell+plane.Cell/2-origin.Z)
		s.area = t.Area
		s.rise = times(max(t.slopeX, -t.slopeX, t.slopeZ, -t.slopeZ), plane.Cell)
	}
	for x := first; x <= last; x++ {
		if !uniform {
			s.low, s.top = f.row.lows[x-first+1], f.row.tops[x-first+1]
		}
		if t.Walkable {
			s.floor, s.centre = s.top, min(int32(centre>>slopeBits), s.top)
			centre += t.slopeX * plane.Cell
		}
		f.add((z-f.z)*f.width+x-f.x, s)
	}
}

// A row holds the range of a triangle's heights in each of a row's cells, with
// a spare element at each end for what lies beyond them.
type row struct{ lows, tops []int32 }

// measure uses that the extremes lie at the outline's corners, or where it crosses from cell to cell.
func (r *row) measure(outline []cut, first, last int32) {
	count := last - first + 3
	lows, tops := r.lows[:count], r.tops[:count]
	for i := range lows {
		lows[i], tops[i] = plane.Limit, -plane.Limit
	}
	previous := outline[len(outline)-1]
	for _, p := range outline {
		i := min(max(p.x>>plane.CellBits-first+1, 0), count-1)
		lows[i], tops[i] = min(lows[i], p.y), max(tops[i], p.y)
		from, to := previous, p
		previous = p
		if from.x > to.x {
			from, to = to, from
		}
		start, end := max(from.x>>plane.CellBits+1, first), min(to.x>>plane.CellBits, last+1)
		if start > end {
			continue
		}
		slope := int64(to.y-from.y) << slopeBits / int64(to.x-from.x)
		for x := start; x <= end; x++ {
			y, i := from.y+times(slope, int64(x<<plane.CellBits-from.x)), x-first
			lows[i], tops[i] = min(lows[i], y), max(tops[i], y)
			lows[i+1], tops[i+1] = min(lows[i+1], y), max(tops[i+1], y)
		}
	}
}

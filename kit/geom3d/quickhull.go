package geom3d

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// A hull is found among points snapped to a grid of 2²⁰ cells a side, where
// every test of orientation is exact in 64 bits. Tolerances are in cells.
const (
	gridBits       = 19
	insideCells    = 8   // a point no farther outside than this adds nothing
	coplanarCells  = 32  // triangles this near to one plane make one face
	thicknessCells = 128 // a thinner set of points is flat
)

var errFlat = errors.New("geom3d: a hull needs four points that are not in one plane; give flat ones a thickness, or use a mesh")

// cell is a point of the grid, or a product of two.
type cell [3]int64

func (a cell) sub(b cell) cell { return cell{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func (a cell) dot(b cell) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a cell) cross(b cell) cell {
	return cell{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func (a cell) raw() fixed.Vec3 {
	return fixed.Vec3{X: fixed.Num(a[0]), Y: fixed.Num(a[1]), Z: fixed.Num(a[2])}
}

func (a cell) length() int64 { return int64(a.raw().Len()) }

// facet is a triangle of the hull so far.
type facet struct {
	corners [3]int32 // counterclockwise from outside
	normal  cell
	area    int64   // the normal's length
	outside []int32 // points that it is the first to see
	far     int32   // the farthest of them
	height  int64   // and how far that is
}

// wrapping grows a hull by always taking in the farthest point.
type wrapping struct {
	cells  []cell
	facets []facet
}

// wrap returns the hull of points, or of the MaxHullPoints that matter most.
func wrap(points []fixed.Vec3) (*wrapping, error) {
	if len(points) < 4 {
		return nil, errFlat
	}
	bounds := boundsOf(points)
	center, shift := bounds.Center(), gridBits-bits.Len64(fast.Magnitude(bounds.half())+1)
	w := &wrapping{cells: make([]cell, len(points))}
	all := make([]int32, len(points))
	for i, p := range points {
		p = fast.Shift(p.Sub(center), shift)
		w.cells[i], all[i] = cell{int64(p.X), int64(p.Y), int64(p.Z)}, int32(i)
	}
	if !w.start() {
		return nil, errFlat
	}
	w.share(all, w.facets)
	for range MaxHullPoints - 4 {
		next := slices.MaxFunc(w.facets, func(a, b facet) int { return cmp.Compare(a.height, b.height) })
		if next.height <= insideCells {
			break
		}
		w.takeIn(next.far)
	}
	return w, nil
}

// start makes a large tetrahedron, and reports whether there is one.
func (w *wrapping) start() bool {
	farthest := func(measure func(cell) int64) (at int32, most int64) {
		for i, c := range w.cells {
			if m := measure(c); m > most {
				at, most = int32(i), m
			}
		}
		return at, most
	}
	a, _ := farthest(func(p cell) int64 { return p.dot(p) })
	origin := w.cells[a]
	b, _ := farthest(func(p cell) int64 { return p.sub(origin).dot(p.sub(origin)) })
	c, _ := farthest(func(p cell) int64 { return p.sub(origin).cross(w.cells[b].sub(origin)).length() })
	base := w.facet(a, b, c)
	d, volume := farthest(func(p cell) int64 { return max(w.above(&base, p), -w.above(&base, p)) })
	if volume <= thicknessCells*base.area {
		return false
	}
	if w.above(&base, w.cells[d]) > 0 {
		b, c = c, b
	}
	w.facets = []facet{w.facet(a, b, c), w.facet(b, a, d), w.facet(c, b, d), w.facet(a, c, d)}
	return true
}

func (w *wrapping) facet(a, b, c int32) facet {
	normal := w.cells[b].sub(w.cells[a]).cross(w.cells[c].sub(w.cells[a]))
	return facet{corners: [3]int32{a, b, c}, normal: normal, area: normal.length()}
}

// above returns the height of p over f, times f's area.
func (w *wrapping) above(f *facet, p cell) int64 { return f.normal.dot(p.sub(w.cells[f.corners[0]])) }

// share gives each point to the facet that it is farthest above, if any.
func (w *wrapping) share(points []int32, facets []facet) {
	for _, p := range points {
		var owner *facet
		height := int64(-1)
		for i := range facets {
			f := &facets[i]
			if above := w.above(f, w.cells[p]); above > 0 && above/f.area > height {
				owner, height = f, above/f.area
			}
		}
		if owner == nil {
			continue
		}
		owner.outside = append(owner.outside, p)
		if height > owner.height {
			owner.far, owner.height = p, height
		}
	}
}

// takeIn replaces the facets that see a point with a cone from their rim to it.
func (w *wrapping) takeIn(point int32) {
	var edges [][2]int32
	var orphans []int32
	w.facets = slices.DeleteFunc(w.facets, func(f facet) bool {
		if w.above(&f, w.cells[point]) <= 0 {
			return false
		}
		for i, corner := range f.corners {
			edges = append(edges, [2]int32{corner, f.corners[(i+1)%3]})
		}
		orphans = append(orphans, f.outside...)
		return true
	})
	kept := len(w.facets)
	for _, e := range edges {
		if !slices.Contains(edges, [2]int32{e[1], e[0]}) {
			w.facets = append(w.facets, w.facet(e[0], e[1], point))
		}
	}
	w.share(orphans, w.facets[kept:])
}

// corners returns the points that some facets use, in ascending order.
func corners(facets []facet) []int32 {
	var used []int32
	for _, f := range facets {
		used = append(used, f.corners[:]...)
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// coplanar reports whether f is part of the face whose largest facet is seed.
func (w *wrapping) coplanar(seed, f *facet) bool {
	for _, corner := range f.corners {
		if w.above(seed, w.cells[corner]) < -coplanarCells*seed.area {
			return false
		}
	}
	return fast.Dot(unit(seed.normal.raw()), unit(f.normal.raw())) > 0
}

// outline returns the corners of the convex polygon around points,
// counterclockwise about normal.
func (w *wrapping) outline(points []int32, normal cell) []int32 {
	axis := longestAxis(normal.raw())
	u, v := (axis+1)%3, (axis+2)%3
	slices.SortFunc(points, func(a, b int32) int {
		return cmp.Or(cmp.Compare(w.cells[a][u], w.cells[b][u]), cmp.Compare(w.cells[a][v], w.cells[b][v]), cmp.Compare(a, b))
	})
	var loop []int32
	for range 2 { // the lower chain, and then the upper
		floor := len(loop)
		for _, p := range points {
			for len(loop) >= floor+2 {
				a, b := w.cells[loop[len(loop)-2]], w.cells[loop[len(loop)-1]]
				if b.sub(a).cross(w.cells[p].sub(a))[axis] > 0 {
					break
				}
				loop = loop[:len(loop)-1]
			}
			loop = append(loop, p)
		}
		loop = loop[:len(loop)-1]
		slices.Reverse(points)
	}
	if normal[axis] < 0 {
		slices.Reverse(loop)
	}
	return loop
}

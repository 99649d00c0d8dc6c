package polygon

import (
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// A strictness says how far a straightened chain may stray from the cells' edges.
type strictness uint8

const (
	loose strictness = iota
	tight
	exact
)

// The squares of those distances, in sixteenths of a square cell. Outward it is
// at most one cell, so that a chord cannot pass a solid cell without touching it.
var (
	outwardLimit = [...]int64{loose: 16, tight: 8}
	inwardLimit  = [...]int64{loose: 27, tight: 8}
)

// straighten appends the corners that a chain needs, by Douglas and Peucker's method.
func (o *outlines) straighten(corners []plane.Point, c *chain) []plane.Point {
	points := o.points[c.from:c.to]
	if c.strictness == exact || len(points) == 2 {
		return append(corners, points...)
	}
	last, fewest := int32(len(points)-1), 2
	o.kept = append(o.kept[:0], 0)
	if points[0] == points[last] {
		far := int32(1)
		for i := range last {
			if plane.DistanceSquared(points[0], points[i]) > plane.DistanceSquared(points[0], points[far]) {
				far = i
			}
		}
		o.divide(c, 0, far, true)
		o.divide(c, far, last, true)
		fewest = 5
	} else {
		o.divide(c, 0, last, false)
	}
	o.prune(c, fewest)
	if c.right == outside && c.strictness == loose {
		o.tighten(c)
	}
	for _, i := range o.kept {
		corners = append(corners, points[i])
	}
	return corners
}

// prune drops the kept points that later divisions have made needless.
func (o *outlines) prune(c *chain, fewest int) {
	for i := len(o.kept) - 2; i > 0 && len(o.kept) > fewest; i-- {
		if o.fits(c, o.kept[i-1], o.kept[i+1]) {
			o.kept = slices.Delete(o.kept, i, i+1)
		}
	}
}

// tighten moves each corner that paths bend around to a neighbouring point,
// if that is a shorter way round. The tips of the cells' staircase, which
// dividing chooses, stand farther from a wall than the agent's radius.
func (o *outlines) tighten(c *chain) {
	points := o.points[c.from:c.to]
	for i := 1; i < len(o.kept)-1; i++ {
		before, tip, after := o.kept[i-1], o.kept[i], o.kept[i+1]
		bulge := func(at int32) int64 { return plane.Turn(points[before], points[after], points[at]) }
		for _, other := range [...]int32{tip - 1, tip + 1} {
			shorter := bulge(other) > 0 && bulge(other) < bulge(o.kept[i]) && plane.DistanceSquared(points[tip], points[other]) == 1
			if shorter && o.fits(c, before, other) && o.fits(c, other, after) {
				o.kept[i] = other
			}
		}
	}
}

func (o *outlines) fits(c *chain, from, to int32) bool {
	if o.points[c.from+from] == o.points[c.from+to] {
		return false
	}
	_, fits := o.chord(c, from, to)
	return fits
}

// divide keeps the points after from, up to and including to, that are needed.
func (o *outlines) divide(c *chain, from, to int32, force bool) {
	if to > from+1 {
		if worst, fits := o.chord(c, from, to); force || !fits {
			o.divide(c, from, worst, false)
			o.divide(c, worst, to, false)
			return
		}
	}
	o.kept = append(o.kept, to)
}

// chord reports whether a straight line can replace the chain between two of
// its points, and else at which point to divide it.
func (o *outlines) chord(c *chain, from, to int32) (worst int32, fits bool) {
	points := o.points[c.from:c.to]
	a, b := points[from], points[to]
	along := b.Sub(a)
	length := along.Dot(along)
	var outward, inward int64
	outwardAt, inwardAt := from+1, from+1
	for i := from + 1; i < to; i++ {
		offset := points[i].Sub(a)
		left, reached := along.Cross(offset), along.Dot(offset)
		if left > outward {
			outward, outwardAt = left, i
		}
		if stray := max(-left, -reached, reached-length); stray > inward {
			inward, inwardAt = stray, i
		}
	}
	worst = outwardAt
	if inward > outward {
		worst = inwardAt
	}
	limit := inwardLimit[c.strictness]
	if c.right != outside {
		limit = outwardLimit[c.strictness]
	}
	if 16*outward*outward > outwardLimit[c.strictness]*length || 16*inward*inward > limit*length {
		return worst, false
	}
	if outward > 0 {
		worst = outwardAt
	}
	return worst, !o.crossesSolid(a, b) && (c.right == outside || !o.crossesSolid(b, a))
}

// crossesSolid reports whether the segment enters a solid cell, or runs along one on its left.
func (o *outlines) crossesSolid(a, b plane.Point) bool {
	switch {
	case a.Z == b.Z && a.X < b.X:
		return o.anySolid(a.X, b.X, a.Z)
	case a.Z == b.Z:
		return o.anySolid(b.X, a.X, a.Z-1)
	case a.X == b.X && a.Z < b.Z:
		a.X, b.X = a.X-1, b.X-1
	case a.Z > b.Z:
		a, b = b, a
	}
	rows := b.Z - a.Z
	for row := range rows {
		near, far := a.X*rows+(b.X-a.X)*row, a.X*rows+(b.X-a.X)*(row+1)
		first := min(near, far) / rows
		if o.anySolid(first, max((max(near, far)+rows-1)/rows, first+1), a.Z+row) {
			return true
		}
	}
	return false
}

func (o *outlines) anySolid(first, end, z int32) bool {
	for _, cell := range o.cells[z*o.width+first : z*o.width+end] {
		if cell == sheet.Solid {
			return true
		}
	}
	return false
}

package crowd

import (
	"iter"
	"math"
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// An index finds the sorted rows by place. It is derived from them alone, so
// one rebuilt after a rollback equals one that Step kept up.
//
// The world is cut into unit squares, numbered line by line, with an empty
// border so that every square has eight neighbours. Rows are sorted by that
// number, which puts the agents of three adjoining squares in one run of rows.
type index struct {
	valid  bool
	area   area
	rows   int
	stride int // squares in a line, border included
	lines  int

	starts []uint32 // square s holds rows starts[s] up to starts[s+1]
	square []uint32 // of each row

	// nearX and nearY are positions with nearBits fraction bits. They wrap
	// every 8 units, which leaves the difference between neighbours exact.
	nearX, nearY []int16
}

// noSquare stands for the square of a removed row.
const noSquare = math.MaxUint32

func (x *index) setArea(a area) {
	x.area = a
	x.stride = int(a.Width)<<a.CellShift + 2
	x.lines = int(a.Height)<<a.CellShift + 2
	if size := x.stride*x.lines + 1; len(x.starts) != size {
		x.starts = make([]uint32, size)
	}
}

func (x *index) setRows(rows int) {
	x.rows = rows
	x.square = resized(x.square, rows)
	// The vector kernel loads a whole window, even at the last row.
	x.nearX = resized(x.nearX, rows+window)
	x.nearY = resized(x.nearY, rows+window)
}

// resized returns a buffer of n elements whose contents are unspecified.
func resized[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n, withHeadroom(n))
	}
	return buffer[:n]
}

// indexed returns the workspace, with an index that matches the rows.
func (c *Crowd[C]) indexed() *workspace {
	w := c.workspace()
	x := &w.index
	area, sorted := c.form.Area.clamped(), max(0, min(c.form.Sorted, c.Len()))
	if x.valid && x.area == area && x.rows == sorted {
		return w
	}
	x.setArea(area)
	x.setRows(sorted)
	w.setArea(area)
	w.locate(c.form.X[:sorted], c.form.Y[:sorted], 0)
	clear(x.starts)
	for _, square := range x.square {
		x.starts[square]++
	}
	sumCounts(x.starts, 0)
	x.valid = true
	return w
}

// Within yields, in rising order, the rows of the agents whose centres are at
// most radius from center. The loop's body may change, remove and add agents,
// and start other queries; it must not call Step. Agents that it adds are not
// yielded.
//
// It reads the agents in the circle's bounding box, and those added since the
// last Step.
func (c *Crowd[C]) Within(center fixed.Vec2, radius fixed.Num) iter.Seq[int] {
	return func(yield func(int) bool) { c.within(center, radius, yield) }
}

func (c *Crowd[C]) within(center fixed.Vec2, radius fixed.Num, yield func(int) bool) {
	if radius < 0 {
		return
	}
	x := &c.indexed().index
	shape := newCircle(center, radius)
	visit := func(from, to int) bool {
		for row := from; row < to; row++ {
			if shape.holds(c.form.X[row], c.form.Y[row]) && c.form.ID[row] != 0 && !yield(row) {
				return false
			}
		}
		return true
	}
	rows := c.Len()
	left, right := shape.span(shape.x, x.stride)
	top, bottom := shape.span(shape.y, x.lines)
	for line := top; line < bottom; line++ {
		if !visit(int(x.starts[line*x.stride+left]), int(x.starts[line*x.stride+right])) {
			return
		}
	}
	visit(x.rows, rows)
}

// A circle has 16 fraction bits, as positions do.
type circle struct{ x, y, radius int64 }

func newCircle(center fixed.Vec2, radius fixed.Num) circle {
	return circle{int64(center.X >> 16), int64(center.Y >> 16), int64(radius >> 16)}
}

// span returns the squares that the circle covers along one axis, to excluded.
func (c circle) span(center int64, squares int) (from, to int) {
	limit := int64(squares)
	return int(max(0, min((center-c.radius)>>16+1, limit))), int(max(0, min((center+c.radius)>>16+2, limit)))
}

func (c circle) holds(x, y fixed.Num32) bool {
	dx, dy := int64(x)-c.x, int64(y)-c.y
	dx, dy = max(dx, -dx), max(dy, -dy)
	if dx|dy|c.radius >= 1<<31 {
		return holdsWide(uint64(dx), uint64(dy), uint64(c.radius))
	}
	return dx*dx+dy*dy <= c.radius*c.radius
}

// holdsWide compares squares that overflow 64 bits.
func holdsWide(dx, dy, radius uint64) bool {
	xHigh, xLow := bits.Mul64(dx, dx)
	yHigh, yLow := bits.Mul64(dy, dy)
	limitHigh, limitLow := bits.Mul64(radius, radius)
	low, carry := bits.Add64(xLow, yLow, 0)
	high := xHigh + yHigh + carry
	return high < limitHigh || high == limitHigh && low <= limitLow
}

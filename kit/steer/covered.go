package steer

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// mostCovered bounds the cells that are searched for a way out from under a new wall.
const mostCovered = 1 << 14

// openCells has a bit for each cell that a grid had open. With it, a unit that
// has been built over tells the new walls, which it must leave, from the old.
type openCells struct {
	Width, Height int32
	Bits          []uint8
}

func (o *openCells) copyOf(grid *nav.Grid) {
	costs := grid.Costs()
	o.Width, o.Height, o.Bits = int32(grid.Width()), int32(grid.Height()), resized(o.Bits, (len(costs)+7)/8)
	for i := range o.Bits {
		var bits uint8
		for bit, cost := range costs[8*i : min(8*i+8, len(costs))] {
			bits |= uint8((uint(cost)+255)>>8) << (bit & 7)
		}
		o.Bits[i] = bits
	}
}

func (o *openCells) valid() bool {
	return min(o.Width, o.Height) >= 0 && max(o.Width, o.Height) <= nav.MaxSide && len(o.Bits) == int(o.Width*o.Height+7)/8
}

func (o *openCells) has(c nav.Cell) bool {
	if uint(c.X) >= uint(o.Width) || uint(c.Y) >= uint(o.Height) {
		return false
	}
	index := c.Y*int(o.Width) + c.X
	return o.Bits[index/8]>>(index%8)&1 != 0
}

// joins reports whether all the cells were open in the rectangle between two points.
func (o *openCells) joins(from, to fixed.Vec2) bool {
	a, b := nav.CellAt(from), nav.CellAt(to)
	for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y++ {
		for x := min(a.X, b.X); x <= max(a.X, b.X); x++ {
			if !o.has(nav.Cell{X: x, Y: y}) {
				return false
			}
		}
	}
	return true
}

// wayOut spreads from a point over the cells that were open, to the first place where a unit now fits.
func (o *openCells) wayOut(grid *nav.Grid, from fixed.Vec2, radius fixed.Num) (fixed.Vec2, bool) {
	queue := []nav.Cell{nav.CellAt(from)}
	seen := map[nav.Cell]bool{queue[0]: true}
	for next := 0; next < min(len(queue), mostCovered); next++ {
		cell := queue[next]
		// A unit that needs an even number of cells abreast fits best on a corner.
		for _, at := range [...]fixed.Vec2{cell.Center(), fixed.V2(cell.X, cell.Y)} {
			if grid.Fits(at, radius) {
				return at, true
			}
		}
		for _, direction := range [...]nav.Direction{nav.East, nav.South, nav.West, nav.North} {
			if beside := cell.Step(direction); o.has(beside) && !seen[beside] {
				seen[beside] = true
				queue = append(queue, beside)
			}
		}
	}
	return from, false
}

package sight

import "slices"

// A caster finds what one viewer sees, by casting shadows through each eighth of
// the circle. In an eighth, a cell is (depth, side) with side from 0 to depth.
type caster struct {
	terrain []tile
	eye     tile
	origin  int
	reach   int   // the square of the radius, rounded down
	widths  []int // for each depth, the last side within the radius
	seen    []int32

	// The eighth in hand:
	forward, sideways int // the change of index with depth and with side
	depths, sides     int // the last of each that is on the grid
	diagonal          int // the last depth that is seen along the diagonal

	// marks has a cell for each within the radius. One that equals stamp is in seen.
	marks                   []uint32
	stamp                   uint32
	middle, markOn, markOff int
}

// A slope is side over depth.
type slope struct{ side, depth int }

func (a slope) below(b slope) bool { return a.side*b.depth < b.side*a.depth }

// appendSeen appends the index of each cell that a viewer sees, once.
func (c *caster) appendSeen(cells []int32, terrain []tile, width, height int, v Viewer) []int32 {
	x, y := v.Cell.X, v.Cell.Y
	if uint(x) >= uint(width) || uint(y) >= uint(height) {
		return cells
	}
	c.terrain, c.origin = terrain, y*width+x
	c.eye = min(terrain[c.origin].level()+tile(v.Lift), wallBit-1)
	if v.Flying {
		c.eye = flyingEye
	}
	c.setReach(v.Radius.Mul(v.Radius).Int())
	c.seen = append(cells, int32(c.origin))

	across := 2*len(c.widths) - 1
	type axis struct{ step, markStep, last int }
	for _, h := range [...]axis{{1, 1, width - 1 - x}, {-1, -1, x}} {
		for _, v := range [...]axis{{width, across, height - 1 - y}, {-width, -across, y}} {
			for _, eighth := range [...][2]axis{{h, v}, {v, h}} {
				c.forward, c.markOn, c.depths = eighth[0].step, eighth[0].markStep, min(eighth[0].last, len(c.widths)-1)
				c.sideways, c.markOff, c.sides = eighth[1].step, eighth[1].markStep, eighth[1].last
				c.followDiagonal()
				c.seeWallsBeyond(0, 0)
				c.scan(1, slope{-1, 1}, slope{2, 1})
			}
		}
	}
	return c.seen
}

func (c *caster) setReach(reach int) {
	if c.widths == nil || reach != c.reach {
		c.reach, c.widths = reach, c.widths[:0]
		radius := 0
		for (radius+1)*(radius+1) <= reach {
			radius++
		}
		for depth, side := 0, radius; depth <= radius; depth++ {
			for depth*depth+side*side > reach {
				side--
			}
			c.widths = append(c.widths, side)
		}
		across := 2*radius + 1
		c.marks, c.middle = slices.Grow(c.marks[:0], across*across)[:across*across], radius*across+radius
	}
	c.stamp++
	if c.stamp == 0 {
		clear(c.marks[:cap(c.marks)])
		c.stamp = 1
	}
}

func (c *caster) blocks(depth, side int) bool {
	return c.terrain[c.origin+depth*c.forward+side*c.sideways] > c.eye
}

// followDiagonal is a case of its own: that line touches the corners of cells in two eighths.
func (c *caster) followDiagonal() {
	d := 0
	for d < min(c.depths, c.sides) && !c.blocks(d+1, d) && !c.blocks(d, d+1) && !c.blocks(d+1, d+1) {
		d++
	}
	c.diagonal = d
}

// scan sees the cells from a depth on whose centres lie strictly between two slopes.
func (c *caster) scan(depth int, low, high slope) {
	for ; depth <= c.depths && low.below(high); depth++ {
		// A cell's shadow runs from its far corner on one side to its near corner on the other.
		side, last := max(low.side*depth/low.depth-1, 0), min(depth, c.widths[depth], c.sides)
		for ; side <= last && (slope{2*side - 1, 2*depth + 1}).below(high); side++ {
			centre := slope{side, depth}
			if !c.blocks(depth, side) {
				if low.below(centre) && centre.below(high) && (side < depth || depth <= c.diagonal) {
					c.seeGround(depth, side)
				}
				continue
			}
			if start := (slope{2*side - 1, 2*depth + 1}); low.below(start) {
				c.scan(depth+1, low, start)
			}
			if end := (slope{2*side + 1, 2*depth - 1}); low.below(end) {
				low = end
			}
		}
	}
}

func (c *caster) see(depth, side int) {
	if mark := &c.marks[c.middle+depth*c.markOn+side*c.markOff]; *mark != c.stamp {
		*mark = c.stamp
		c.seen = append(c.seen, int32(c.origin+depth*c.forward+side*c.sideways))
	}
}

func (c *caster) seeGround(depth, side int) {
	c.see(depth, side)
	c.seeWallsBeyond(depth, side)
}

// seeWallsBeyond sees the walls that lie one step farther out from a cell.
func (c *caster) seeWallsBeyond(depth, side int) {
	c.seeWall(depth+1, side)
	c.seeWall(depth, side+1)
	c.seeWall(depth+1, side+1)
}

func (c *caster) seeWall(depth, side int) {
	if depth > c.depths || side > c.sides || side > c.widths[depth] {
		return
	}
	if t := c.terrain[c.origin+depth*c.forward+side*c.sideways]; t > c.eye && t.level() <= c.eye {
		c.see(depth, side)
	}
}

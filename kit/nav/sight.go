package nav

import (
	"cmp"
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
)

// LineOfSight reports whether the segment between the centres of two cells
// touches no wall, not even at a corner. It is the same in both directions.
func (g *Grid) LineOfSight(a, b Cell) bool { return g.clearLine(a, b, math.MaxUint8) }

// clearLine reports whether the segment touches no wall, and enters no cell
// that costs more than limit.
func (g *Grid) clearLine(from, to Cell, limit uint8) bool {
	if !g.Passable(from) || !g.Passable(to) {
		return false
	}
	costs, index, end := g.Costs(), g.index(from), g.index(to)
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	stepX, stepY := cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y)*g.Width()
	// lead is positive when the segment leaves the cell by its side, negative
	// when by its top or bottom, and zero when exactly by a corner.
	for lead := dx - dy; index != end; {
		switch {
		case lead > 0:
			index, lead = index+stepX, lead-2*dy
		case lead < 0:
			index, lead = index+stepY, lead+2*dx
		case costs[index+stepX] == Wall || costs[index+stepY] == Wall:
			return false
		default:
			index, lead = index+stepX+stepY, lead+2*(dx-dy)
		}
		if costs[index] == Wall || costs[index] > limit {
			return false
		}
	}
	return true
}

// Smooth drops the cells of a path that a straight line can skip, and returns
// the waypoints that remain, in the path's own memory. Both ends stay. A
// shortcut has line of sight, and enters no terrain harder than the easiest on
// the stretch that it replaces, so a path keeps to its road.
func (g *Grid) Smooth(path []Cell) []Cell {
	if len(path) < 3 {
		return path
	}
	waypoints := path[:1]
	easiest := g.Cost(path[1])
	for next := 2; next < len(path); next++ {
		cost := g.Cost(path[next])
		easiest = min(easiest, cost)
		if !g.clearLine(waypoints[len(waypoints)-1], path[next], easiest) {
			waypoints, easiest = append(waypoints, path[next-1]), cost
		}
	}
	return append(waypoints, path[len(path)-1])
}

// Length returns the distance along a path of cells or waypoints on a grid,
// whatever the terrain costs.
func Length(path []Cell) fixed.Num {
	var length fixed.Num
	for i := 1; i < len(path); i++ {
		dx, dy := int64(path[i].X-path[i-1].X), int64(path[i].Y-path[i-1].Y)
		length += fixed.Sqrt(fixed.Num((dx*dx + dy*dy) * int64(fixed.One)))
	}
	return length
}

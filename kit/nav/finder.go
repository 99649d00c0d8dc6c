package nav

import (
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/profile"
)

// A Finder searches for cheapest paths with A*. It holds only working memory,
// about nine bytes for each cell of the grid: a result depends on the arguments
// alone, never on earlier searches, and equal paths are chosen between by
// position. The zero value is ready for use. It may be a field of a game's
// state, where it is neither saved nor hashed. Give each goroutine its own.
type Finder struct {
	search search       `lockstep:"-"`
	room   clearance    `lockstep:"-"`
	cells  []Cell       `lockstep:"-"`
	points []fixed.Vec2 `lockstep:"-"`
}

// AppendPath appends to path a cheapest route between two cells, with every cell
// of the way, both ends included. If there is none, or either end is a wall, it
// returns path and false.
func (f *Finder) AppendPath(path []Cell, grid *Grid, from, to Cell) ([]Cell, bool) {
	if !grid.Passable(from) || !grid.Passable(to) || f.search.run(grid, nil, from, to, Unlimited) != to {
		return path, false
	}
	return f.search.appendTrail(path, to), true
}

// AppendPathToward is like AppendPath, but examines at most budget cells. If it
// does not arrive, it reports false and appends the route to the examined cell
// that lies nearest the destination, which may be a wall or off the grid. It
// appends nothing only if from is a wall.
func (f *Finder) AppendPathToward(path []Cell, grid *Grid, from, to Cell, budget int) (_ []Cell, arrived bool) {
	if !grid.Passable(from) {
		return path, false
	}
	onGrid := Cell{min(max(to.X, 0), grid.Width()-1), min(max(to.Y, 0), grid.Height()-1)}
	end := f.search.run(grid, nil, from, onGrid, budget)
	return f.search.appendTrail(path, end), end == to
}

// A node is a cell's record in a search; zero means not seen. From the top, it
// holds the cheapest known cost, a flag set once that is final, and the
// direction of the step that arrived (Goal for the start).
const (
	nodeWayMask   = 0x0f
	nodeClosed    = 0x10
	nodeCostShift = 5
)

// A key of the open list holds, from the top: the estimated total cost, whose
// low bits suffice because open cells differ by at most one step; the distance
// left, so that the search runs straight across open ground; and the cell.
const (
	coordinateBits = 12
	remainingBits  = 11
	totalShift     = 2*coordinateBits + remainingBits
)

type search struct {
	nodes []uint64
	seen  []int32 // the nodes to zero before the next search
	open  heap
	width int
	to    Cell
	// remainingShift scales a distance down to about remainingBits.
	remainingShift int
}

// run returns to if it gets there, or else the closed cell nearest to it. With
// room, it searches for a wide agent.
func (s *search) run(grid *Grid, room *clearance, from, to Cell, budget int) Cell {
	defer profile.Begin("nav path").End()
	s.reset(grid, from, to)
	s.offer(from, 0, Goal)
	costs := grid.Costs()
	if room != nil {
		costs = room.costs
	}
	nearest, nearestDistance := from, octile(from, to)
	for len(s.open) > 0 && budget > 0 {
		key := s.open.pop()
		at := Cell{int(key % MaxSide), int(key >> coordinateBits % MaxSide)}
		node := &s.nodes[grid.index(at)]
		if *node&nodeClosed != 0 {
			continue
		}
		if at == to {
			return to
		}
		if distance := octile(at, to); distance < nearestDistance {
			nearest, nearestDistance = at, distance
		}
		*node |= nodeClosed
		budget--
		if room != nil {
			room.measureAround(grid, at)
		}
		s.expand(costs, at, *node>>nodeCostShift)
	}
	return nearest
}

func (s *search) reset(grid *Grid, from, to Cell) {
	for _, index := range s.seen {
		s.nodes[index] = 0
	}
	if cells := len(grid.Costs()); len(s.nodes) < cells {
		s.nodes = make([]uint64, cells)
	}
	s.seen, s.open = s.seen[:0], s.open[:0]
	s.width, s.to = grid.Width(), to
	s.remainingShift = max(bits.Len64(octile(from, to))+1-remainingBits, 0)
}

func (s *search) expand(costs []uint8, at Cell, spent uint64) {
	index := at.Y*s.width + at.X
	step := func(way Direction, offset int, length uint64) (passable bool) {
		cost := costs[index+offset]
		if cost == Wall {
			return false
		}
		total := spent + length*uint64(cost)
		if node := s.nodes[index+offset]; node == 0 || total < node>>nodeCostShift {
			s.offer(at.Step(way), total, way)
		}
		return true
	}
	west := at.X > 0 && step(West, -1, straightStep)
	east := at.X+1 < s.width && step(East, 1, straightStep)
	north := at.Y > 0 && step(North, -s.width, straightStep)
	south := index+s.width < len(costs) && step(South, s.width, straightStep)
	if north && west {
		step(NorthWest, -s.width-1, diagonalStep)
	}
	if north && east {
		step(NorthEast, -s.width+1, diagonalStep)
	}
	if south && west {
		step(SouthWest, s.width-1, diagonalStep)
	}
	if south && east {
		step(SouthEast, s.width+1, diagonalStep)
	}
}

// offer records the cheapest way yet to a cell, and opens it.
func (s *search) offer(at Cell, spent uint64, way Direction) {
	index := at.Y*s.width + at.X
	if s.nodes[index] == 0 {
		s.seen = append(s.seen, int32(index))
	}
	s.nodes[index] = spent<<nodeCostShift | uint64(way)
	remaining := octile(at, s.to)
	rank := min(remaining>>s.remainingShift, 1<<remainingBits-1)
	s.open.push((spent+remaining)<<totalShift | rank<<(2*coordinateBits) | uint64(at.Y)<<coordinateBits | uint64(at.X))
}

// appendTrail appends the route that the last search found to end.
func (s *search) appendTrail(path []Cell, end Cell) []Cell {
	start := len(path)
	for at := end; ; {
		path = append(path, at)
		way := Direction(s.nodes[at.Y*s.width+at.X] & nodeWayMask)
		if way == Goal {
			break
		}
		dx, dy := way.Delta()
		at = Cell{at.X - dx, at.Y - dy}
	}
	slices.Reverse(path[start:])
	return path
}

// octile is the cost of the way between two cells if all the ground is Open.
func octile(a, b Cell) uint64 {
	dx, dy := abs(a.X-b.X), abs(a.Y-b.Y)
	return uint64(max(dx, dy))*straightStep + uint64(min(dx, dy))*(diagonalStep-straightStep)
}

func abs(n int) int { return max(n, -n) }

package nav

import (
	"cmp"

	"github.com/lockstep/lockstep/kit/fixed"
)

// RouteOptions describe a search by [Finder.AppendRoute].
type RouteOptions struct {
	// Radius is half of the agent's width, in cells.
	Radius fixed.Num
	// Budget is the most cells to examine. Zero means no limit.
	Budget int
}

// AppendRoute appends the waypoints of a smoothed route for a round agent, both
// ends included. An agent that walks straight from each to the next overlaps no
// wall. If the agent does not fit at from, the route starts at [Grid.NearestFit].
//
// If to cannot be reached, or not within the budget, AppendRoute reports false
// and the route ends as near as the search came. It appends nothing only if the
// agent fits nowhere.
//
// A gap along a row or a column is used whenever it is as wide as the agent. A
// slanting gap may need up to a cell and a half more.
func (f *Finder) AppendRoute(route []fixed.Vec2, grid *Grid, from, to fixed.Vec2, options RouteOptions) (_ []fixed.Vec2, arrived bool) {
	radius := options.Radius
	from, fits := grid.NearestFit(from, radius)
	if !fits {
		return route, false
	}
	end, _ := grid.NearestFit(to, radius)
	if grid.CostAlong(from, end, radius) == Open {
		return append(route, from, end), end == to
	}

	places := latticeFor(radius)
	nodeBy := func(point fixed.Vec2) (Cell, bool) {
		return places.nearest(point, 2, func(node Cell) bool { return grid.CanWalk(point, places.point(node), radius) })
	}
	first, linked := nodeBy(from)
	if !linked {
		return append(route, from), false
	}
	last, linked := nodeBy(end)
	if !linked {
		last = places.node(end)
	}
	var room *clearance
	if radius > fixed.Half { // a narrower agent fits wherever a point does
		room = &f.room
		room.reset(grid, radius)
	}
	reached := f.search.run(grid, room, first, last, cmp.Or(options.Budget, Unlimited))
	arrived = linked && reached == last

	f.cells = f.search.appendTrail(f.cells[:0], reached)
	f.points = append(f.points[:0], from)
	for _, node := range f.cells {
		f.points = append(f.points, places.point(node))
	}
	if arrived {
		f.points = append(f.points, end)
	}
	return append(route, grid.SmoothRoute(f.points, radius)...), arrived && end == to
}

// SmoothRoute is [Grid.Smooth] for a round agent. It drops the points of a route
// that the agent can skip by walking straight, and returns those that remain, in
// the route's own memory.
func (g *Grid) SmoothRoute(route []fixed.Vec2, radius fixed.Num) []fixed.Vec2 {
	// The second pass drops corners that only a later shortcut made needless.
	return g.skipPoints(g.skipPoints(route, radius), radius)
}

func (g *Grid) skipPoints(route []fixed.Vec2, radius fixed.Num) []fixed.Vec2 {
	if len(route) < 3 {
		return route
	}
	kept := 1
	for at := 0; at < len(route)-1; kept++ {
		// Doubling the stride and then halving it finds a far point in few tests.
		from, reached := route[at], at+1
		easiest := g.Cost(CellAt(route[reached]))
		for stride, growing := 1, true; stride > 0; {
			next := min(reached+stride, len(route)-1)
			limit := easiest
			for _, point := range route[reached : next+1] {
				limit = min(limit, g.Cost(CellAt(point)))
			}
			if next > reached && g.walkableWithin(from, route[next], radius, limit) {
				reached, easiest = next, limit
			} else {
				growing = false
			}
			if growing {
				stride *= 2
			} else {
				stride /= 2
			}
		}
		route[kept], at = route[reached], reached
	}
	return route[:kept]
}

func (g *Grid) walkableWithin(from, to fixed.Vec2, radius fixed.Num, limit uint8) bool {
	cost := g.CostAlong(from, to, radius)
	return cost != Wall && cost <= limit
}

// A clearance is a grid as a wide agent finds it: each node of its lattice has
// the cost of the ground there, or Wall if the agent does not fit. Nodes are
// measured as a search comes to them, and kept while grid and radius stay the same.
type clearance struct {
	costs    []uint8
	measured bitset
	checksum uint64
	radius   fixed.Num
}

func (c *clearance) reset(grid *Grid, radius fixed.Num) {
	cells := len(grid.Costs())
	if c.checksum == grid.Checksum() && c.radius == radius && len(c.costs) == cells {
		return
	}
	if len(c.costs) != cells {
		c.costs = zeroed(c.costs, cells)
	}
	c.measured, c.checksum, c.radius = c.measured.cleared(cells), grid.Checksum(), radius
}

// measureAround fills in a node's neighbours. The distance to a wall has no
// minimum between adjacent nodes, so a step between nodes that fit is clear.
func (c *clearance) measureAround(grid *Grid, at Cell) {
	places := latticeFor(c.radius)
	for way := East; way <= NorthEast; way++ {
		node := at.Step(way)
		index := grid.index(node)
		if !grid.Contains(node) || c.measured.has(index) {
			continue
		}
		c.measured.add(index)
		c.costs[index] = Wall
		if !grid.Fits(places.point(node), c.radius) {
			continue
		}
		c.costs[index] = grid.Cost(node)
		if places.offset == 0 { // a corner costs as the hardest of its four cells
			c.costs[index] = max(c.costs[index], grid.Cost(node.Step(West)), grid.Cost(node.Step(North)), grid.Cost(node.Step(NorthWest)))
		}
	}
}

package nav

import (
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
)

// MaxRadius is the radius of the widest agent, in cells. A wider one fits nowhere.
const MaxRadius = 64 * fixed.One

// Clearance is measured with 16 fraction bits, so that a product of two
// distances on the largest grid fits 64 bits.
const (
	fineBits = 16
	fineCell = 1 << fineBits
)

type finePoint struct{ x, y int64 }

func toFine(p fixed.Vec2) finePoint { return finePoint{int64(p.X >> fineBits), int64(p.Y >> fineBits)} }

// fineRadius gives even a point some width, so that it cannot slip between two
// walls that touch at a corner.
func fineRadius(radius fixed.Num) int64 { return max(int64(radius>>fineBits), 2) }

// CellAt returns the cell that holds a point. Cell (X, Y) covers the square from
// (X, Y) to (X+1, Y+1).
func CellAt(point fixed.Vec2) Cell { return Cell{point.X.Int(), point.Y.Int()} }

// Center returns the point in the middle of c.
func (c Cell) Center() fixed.Vec2 {
	return fixed.V2(c.X, c.Y).Add(fixed.Vec2{X: fixed.Half, Y: fixed.Half})
}

// Fits reports whether a round agent can stand at a point. It may touch a wall.
func (g *Grid) Fits(at fixed.Vec2, radius fixed.Num) bool {
	if radius > MaxRadius || !g.Passable(CellAt(at)) {
		return false
	}
	p, r := toFine(at), fineRadius(radius)
	for y := (p.y - r) >> fineBits; y <= (p.y+r-1)>>fineBits; y++ {
		for x := (p.x - r) >> fineBits; x <= (p.x+r-1)>>fineBits; x++ {
			if !g.Passable(Cell{int(x), int(y)}) && p.fromCell(x, y).lengthSquared() < r*r {
				return false
			}
		}
	}
	return true
}

// fromCell returns the way to p from the nearest point of a cell.
func (p finePoint) fromCell(x, y int64) finePoint {
	return finePoint{p.x - min(max(p.x, x*fineCell), (x+1)*fineCell), p.y - min(max(p.y, y*fineCell), (y+1)*fineCell)}
}

func (p finePoint) lengthSquared() int64 { return p.x*p.x + p.y*p.y }

func (p finePoint) length() int64 { return int64(fixed.Sqrt(fixed.Num(p.lengthSquared())) >> fineBits) }

// CanWalk reports whether a round agent can go straight between two points
// without overlapping a wall.
func (g *Grid) CanWalk(from, to fixed.Vec2, radius fixed.Num) bool {
	return g.CostAlong(from, to, radius) != Wall
}

// CostAlong returns the cost of the hardest terrain that a round agent's centre
// crosses on a straight walk, or Wall if its body would overlap a wall.
func (g *Grid) CostAlong(from, to fixed.Vec2, radius fixed.Num) uint8 {
	if !g.Fits(from, radius) || !g.Fits(to, radius) {
		return Wall
	}
	a, b, r := toFine(from), toFine(to), fineRadius(radius)
	walk := segment{from: a, way: finePoint{b.x - a.x, b.y - a.y}}
	// A walk along the border between cells counts as in those that CellAt gives.
	if walk.way.x == 0 {
		walk.from.x |= 1
	}
	if walk.way.y == 0 {
		walk.from.y |= 1
	}
	walk.reach = (r - 1) * walk.way.length()
	hardest := max(g.Cost(CellAt(from)), g.Cost(CellAt(to)))

	// Both ends fit, so all of the walk lies on the grid.
	top, bottom := min(a.y, b.y), max(a.y, b.y)
	left, right := min(a.x, b.x), max(a.x, b.x)
	row, last, step := (top-r)>>fineBits, (bottom+r-1)>>fineBits, int64(1)
	if a.y > b.y {
		row, last, step = last, row, -1 // a wall near the start ends the search soonest
	}
	costs := g.Costs()
	for ; row != last+step; row += step {
		west, east := left, right
		if walk.way.y != 0 {
			enters := a.x + (max(row*fineCell-r, top)-a.y)*walk.way.x/walk.way.y
			leaves := a.x + (min((row+1)*fineCell+r, bottom)-a.y)*walk.way.x/walk.way.y
			west, east = max(min(enters, leaves)-1, left), min(max(enters, leaves)+1, right)
		}
		first := (west - r) >> fineBits
		for i, cost := range costs[row*int64(g.Width()):][first : (east+r-1)>>fineBits+1] {
			switch column := first + int64(i); {
			case cost == Wall && (walk.crosses(column, row) || walk.grazes(column, row)):
				return Wall
			case cost > hardest && walk.crosses(column, row):
				hardest = cost
			}
		}
	}
	return hardest
}

// A segment is a straight walk. Its reach is the agent's radius times its length.
type segment struct {
	from, way finePoint
	reach     int64
}

// crosses reports whether the segment passes through the inside of a cell.
func (s *segment) crosses(column, row int64) bool {
	x, y := column*fineCell+fineCell/2-s.from.x, row*fineCell+fineCell/2-s.from.y
	wide, tall := abs64(s.way.x), abs64(s.way.y)
	return abs64(2*x-s.way.x) < wide+fineCell && abs64(2*y-s.way.y) < tall+fineCell &&
		abs64(s.way.x*y-s.way.y*x) < (wide+tall)*(fineCell/2)
}

// grazes reports whether a corner of a cell lies beside the segment, within the radius.
func (s *segment) grazes(column, row int64) bool {
	for corner := range int64(4) {
		x, y := (column+corner&1)*fineCell-s.from.x, (row+corner>>1)*fineCell-s.from.y
		along := s.way.x*x + s.way.y*y
		if along > 0 && along < s.way.lengthSquared() && abs64(s.way.x*y-s.way.y*x) < s.reach {
			return true
		}
	}
	return false
}

func abs64(n int64) int64 { return max(n, -n) }

// NearestFit returns a point near at where a round agent can stand: at itself,
// or at moved clear of the walls that it overlaps, or else the nearest place
// that a route could pass through. It reports false if the agent fits nowhere.
// The time that it takes grows with the square of the distance.
func (g *Grid) NearestFit(at fixed.Vec2, radius fixed.Num) (fixed.Vec2, bool) {
	if g.Fits(at, radius) {
		return at, true
	}
	if radius > MaxRadius || 2*radius > fixed.FromInt(min(g.Width(), g.Height())) {
		return at, false
	}
	inside := fixed.Vec2{
		X: fixed.Clamp(at.X, 0, fixed.FromInt(g.Width())-fixed.Epsilon),
		Y: fixed.Clamp(at.Y, 0, fixed.FromInt(g.Height())-fixed.Epsilon),
	}
	if moved := g.pushOut(inside, radius); g.Fits(moved, radius) {
		return moved, true
	}
	places := latticeFor(radius)
	node, found := places.nearest(inside, max(g.Width(), g.Height()), func(node Cell) bool {
		return g.Fits(places.point(node), radius)
	})
	if !found {
		return at, false
	}
	return places.point(node), true
}

// pushOut moves an agent away from the nearest wall that it overlaps, a few times over.
func (g *Grid) pushOut(at fixed.Vec2, radius fixed.Num) fixed.Vec2 {
	r := fineRadius(radius)
	for range 4 {
		p, away := toFine(at), finePoint{r, 0}
		for y := (p.y - r) >> fineBits; y <= (p.y+r)>>fineBits; y++ {
			for x := (p.x - r) >> fineBits; x <= (p.x+r)>>fineBits; x++ {
				if way := p.fromCell(x, y); way.lengthSquared() < away.lengthSquared() && !g.Passable(Cell{int(x), int(y)}) {
					away = way
				}
			}
		}
		distance := away.length()
		if distance == 0 || distance >= r {
			break
		}
		depth := r - distance
		if away.x != 0 && away.y != 0 {
			depth += 2 // for the rounding of a slanted push
		}
		at = fixed.Vec2{X: fixed.Num(p.x+away.x*depth/distance) << fineBits, Y: fixed.Num(p.y+away.y*depth/distance) << fineBits}
	}
	return at
}

// A lattice holds the places that a route may pass through, one for each cell.
// An agent that needs an odd number of cells abreast goes by their centres, and
// one that needs an even number by their north-west corners. So each finds the
// middle of the narrowest corridor that it fits.
type lattice struct{ offset fixed.Num }

func latticeFor(radius fixed.Num) lattice {
	abreast := (2*fineRadius(radius) + fineCell - 1) >> fineBits
	return lattice{fixed.Num(abreast%2) * fixed.Half}
}

func (l lattice) point(node Cell) fixed.Vec2 {
	return fixed.V2(node.X, node.Y).Add(fixed.Vec2{X: l.offset, Y: l.offset})
}

// node returns the node nearest to a point on the grid.
func (l lattice) node(point fixed.Vec2) Cell {
	return CellAt(point.Add(fixed.Vec2{X: fixed.Half - l.offset, Y: fixed.Half - l.offset}))
}

// nearest returns the accepted node nearest to a point, within some rings of nodes.
func (l lattice) nearest(point fixed.Vec2, rings int, accept func(Cell) bool) (best Cell, found bool) {
	middle, least := l.node(point), fixed.Num(math.MaxInt64)
	for ring := 0; ring <= rings; ring++ {
		if inner := fixed.FromInt(ring) - fixed.Half; found && inner.Mul(inner) > least {
			break
		}
		for dy := -ring; dy <= ring; dy++ {
			stride := 2 * ring
			if abs(dy) == ring {
				stride = 1
			}
			for dx := -ring; dx <= ring; dx += stride {
				node := Cell{middle.X + dx, middle.Y + dy}
				if distance := l.point(node).Sub(point).LenSq(); distance < least && accept(node) {
					best, least, found = node, distance, true
				}
			}
		}
	}
	return best, found
}

package steer

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// wallPlay is the fine distance by which a unit may overlap a wall. It lets a
// unit into a corridor of exactly its own width, in spite of rounding.
const wallPlay = 16

// Step runs one tick, of tickRate to the second, on a grid whose cells are one
// unit of length wide. A nil grid means open ground. The grid may change between
// steps: units find new routes, and one that a wall has covered is put beside it.
func (s *Units) Step(grid *nav.Grid, tickRate int) {
	if grid == nil {
		s.work.tick(&s.form, openGround{}, tickRate)
		return
	}
	s.work.onGrid.grid, s.work.onGrid.before = grid, s.form.Open.Read()
	changed := s.form.Ground != grid.Checksum()
	s.work.tick(&s.form, &s.work.onGrid, tickRate)
	s.work.onGrid.grid, s.work.onGrid.before = nil, nil
	if changed {
		s.form.Open.Write().copyOf(grid)
	}
}

type gridGround struct {
	openGround
	grid   *nav.Grid
	before *openCells
	finder nav.Finder
	points []fixed.Vec2
}

// slim is the radius at which a unit that leans on a wall is still clear of it.
func slim(u *unit) fixed.Num { return u.Radius - 2*wallPlay<<fineBits }

func (g *gridGround) checksum() uint64 { return g.grid.Checksum() }

func (g *gridGround) settle(u *unit, p place) (_ place, fits bool) {
	if g.grid.Fits(p.At, slim(u)) {
		return p, true
	}
	p.At, fits = g.grid.NearestFit(p.At, u.Radius)
	return p, fits
}

func (g *gridGround) regain(u *unit) (place, bool) {
	nearest, fits := g.settle(u, u.Place)
	if fits && nearest != u.Place && !g.before.joins(u.Place.At, nearest.At) {
		if at, found := g.before.wayOut(g.grid, u.Place.At, u.Radius); found {
			nearest.At = at
		}
	}
	return nearest, fits
}

// gauge is the number of cells abreast that a unit needs.
func (g *gridGround) gauge(u *unit) int { return (2*slim(u) + fixed.One - fixed.Epsilon).Int() }

func (g *gridGround) clear(u *unit, from, to place) bool {
	return g.grid.CanWalk(from.At, to.At, slim(u))
}

func (g *gridGround) sees(u *unit, to place) bool {
	return g.grid.CanWalk(u.Place.At, to.At, u.Radius/2)
}

func (g *gridGround) direct(u *unit, from, to place) bool {
	return g.grid.CostAlong(from.At, to.At, slim(u)) == nav.Open
}

func (g *gridGround) shortcut(u *unit, corner, to place) bool {
	cost := g.grid.CostAlong(u.Place.At, to.At, slim(u))
	return cost == nav.Open || cost != nav.Wall && cost <= g.grid.CostAlong(corner.At, to.At, slim(u))
}

func (g *gridGround) appendRoute(route []waypoint, u *unit, to place) (_ []waypoint, complete bool) {
	g.points, complete = g.finder.AppendRoute(g.points[:0], g.grid, u.Place.At, to.At, nav.RouteOptions{Radius: slim(u)})
	for _, point := range g.points {
		route = append(route, waypoint{Place: place{At: point, Height: to.Height}})
	}
	return route, complete
}

// appendWalls bounds a unit by the tangent at the nearest point of each wall
// cell, which keeps it out of that cell however long its step.
func (g *gridGround) appendWalls(bounds []bound, u *unit, step int64, _ bool) []bound {
	at, radius := fineVec(u.Place.At), fine(u.Radius)-wallPlay
	reach, home := radius+step, nav.CellAt(u.Place.At)
	left, right := max(int((at.X-reach)>>fineBits), -1), min(int((at.X+reach)>>fineBits), g.grid.Width())
	top, bottom := max(int((at.Y-reach)>>fineBits), -1), min(int((at.Y+reach)>>fineBits), g.grid.Height())
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if g.grid.Passable(nav.Cell{X: x, Y: y}) || g.screened(nav.Cell{X: x, Y: y}, home) {
				continue
			}
			corner := vec{int64(x) << fineBits, int64(y) << fineBits}
			way := vec{min(max(at.X, corner.X), corner.X+fineOne), min(max(at.Y, corner.Y), corner.Y+fineOne)}.sub(at)
			if distance := way.length(); distance > 0 && distance <= reach {
				bounds = append(bounds, bound{way.scaled(fineOne, distance), distance - radius})
			}
		}
	}
	return bounds
}

func (g *gridGround) roomy(u *unit, distance int64) bool {
	reach := u.Radius + fixed.Num(distance<<fineBits)
	low, high := nav.CellAt(u.Place.At.Sub(fixed.Vec2{X: reach, Y: reach})), nav.CellAt(u.Place.At.Add(fixed.Vec2{X: reach, Y: reach}))
	if !g.grid.Contains(low) || !g.grid.Contains(high) {
		return false
	}
	for y := low.Y; y <= high.Y; y++ {
		if slices.Contains(g.grid.Costs()[y*g.grid.Width():][low.X:high.X+1], nav.Wall) {
			return false
		}
	}
	return true
}

// screened reports whether a wall lies behind its neighbour, as seen from home.
// The neighbour's bound covers both, and its own would catch a unit that slides by.
func (g *gridGround) screened(wall, home nav.Cell) bool {
	dx, dy := min(max(home.X-wall.X, -1), 1), min(max(home.Y-wall.Y, -1), 1)
	return dx != 0 && !g.grid.Passable(nav.Cell{X: wall.X + dx, Y: wall.Y}) ||
		dy != 0 && !g.grid.Passable(nav.Cell{X: wall.X, Y: wall.Y + dy})
}

package steer

import (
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
	s.work.onGrid.grid = grid
	s.work.tick(&s.form, &s.work.onGrid, tickRate)
	s.work.onGrid.grid = nil
}

type gridGround struct {
	openGround
	grid   *nav.Grid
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

// screened reports whether a wall lies behind its neighbour, as seen from home.
// The neighbour's bound covers both, and its own would catch a unit that slides by.
func (g *gridGround) screened(wall, home nav.Cell) bool {
	dx, dy := min(max(home.X-wall.X, -1), 1), min(max(home.Y-wall.Y, -1), 1)
	return dx != 0 && !g.grid.Passable(nav.Cell{X: wall.X + dx, Y: wall.Y}) ||
		dy != 0 && !g.grid.Passable(nav.Cell{X: wall.X, Y: wall.Y + dy})
}

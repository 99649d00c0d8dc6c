package navmesh

import (
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// mostCovered bounds the cells that are searched for a way out from under an obstacle.
const mostCovered = 1 << 16

// A bakedCell is a cell of ground as the bake left it, without obstacles.
type bakedCell struct {
	at          plane.Point
	tile, sheet int32
}

func (c bakedCell) centre() plane.Point {
	return plane.Point{X: c.at.X*plane.Cell + plane.Cell/2, Z: c.at.Z*plane.Cell + plane.Cell/2}
}

// An escape finds the way out for an agent on which obstacles were placed. It spreads
// over the baked ground, so the agent passes through no wall, floor or other obstacle.
type escape struct {
	surface
	others []*sheet.Volume // the obstacles that do not cover the agent
	queue  []bakedCell
	seen   map[bakedCell]bool
}

// wayOut returns the nearest spot that could be walked to from p, if p were not covered. It has no polygon if there is none.
func (s surface) wayOut(p spotSearch, obstacles []obstacle, barred exclusion) spot {
	e := escape{surface: s, seen: map[bakedCell]bool{}}
	first, found := e.cellUnder(p.at, p.y)
	if !found {
		return spot{}
	}
	for i := range obstacles {
		if v := &obstacles[i].Volume; v.Area == 0 && !v.Covers(first.centre(), p.y) && !v.Covers(p.at, p.y) {
			e.others = append(e.others, v)
		}
	}
	e.visit(first)
	p.steepness = 0
	for next := 0; next < min(len(e.queue), mostCovered); next++ {
		cell := e.queue[next]
		if r := e.polygonOver(cell); r != 0 && !barred.bars(s.polygon(r).Area) {
			p.try(s, r, s.polygon(r))
		} else if plane.DistanceSquared(p.at, cell.centre()) < p.distance {
			e.spread(cell)
		}
	}
	return p.best
}

// cellUnder returns the nearest cell of ground on an agent's storey. A polygon may reach a little past its cells.
func (e *escape) cellUnder(at plane.Point, y int32) (best bakedCell, found bool) {
	const around = 2
	least := int64(0)
	for z := int32(-around); z <= around; z++ {
		for x := int32(-around); x <= around; x++ {
			e.eachStorey(plane.Point{X: at.X>>plane.CellBits + x, Z: at.Z>>plane.CellBits + z}, func(cell bakedCell, height int32) {
				rise := int64(height - y)
				distance := plane.DistanceSquared(at, cell.centre()) + rise*rise
				if max(rise, -rise) < int64(e.Agent.Height) && (!found || distance < least) {
					best, least, found = cell, distance, true
				}
			})
		}
	}
	return best, found
}

// eachStorey visits all the ground in one column of cells.
func (e *escape) eachStorey(at plane.Point, visit func(cell bakedCell, height int32)) {
	tiles := e.tilesOver(at, at)
	if tiles.Last.X < 0 {
		return
	}
	tile := tiles.Last.Z*e.Columns + tiles.Last.X
	for i := range e.Sheets[tile] {
		if s := &e.Sheets[tile][i]; s.IsGround(at) {
			visit(bakedCell{at, tile, int32(i)}, s.CellHeight(at.X, at.Z))
		}
	}
}

func (e *escape) spread(from bakedCell) {
	own := &e.Sheets[from.tile][from.sheet]
	for direction, step := range steps {
		e.eachStorey(from.at.Add(step), func(cell bakedCell, height int32) {
			joined := cell.tile == from.tile && cell.sheet == from.sheet || own.Leads(from.at, direction, height)
			blocks := func(v *sheet.Volume) bool { return v.Covers(cell.centre(), height) }
			if joined && !e.seen[cell] && !slices.ContainsFunc(e.others, blocks) {
				e.visit(cell)
			}
		})
	}
}

func (e *escape) visit(cell bakedCell) {
	e.seen[cell] = true
	e.queue = append(e.queue, cell)
}

// polygonOver returns the present polygon that holds a cell's centre, or zero.
func (e *escape) polygonOver(cell bakedCell) ref {
	at, polygons := cell.centre(), e.tiles[cell.tile].Get().Polygons
	for i := range polygons {
		p, r := &polygons[i], makeRef(cell.tile, i)
		if p.Sheet == cell.sheet && at.Max(p.Low).Min(p.High) == at && e.contains(r, at) {
			return r
		}
	}
	return 0
}

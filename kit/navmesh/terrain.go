package navmesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/state"
)

// A Terrain is one storey of a mesh as a grid with heights, for flow fields and
// crowds. The grid's X and Y are the mesh's X and Z. The zero value has no cells.
//
// Keep it by value in the game's state. Like a slice, an assigned Terrain
// shares memory with the original, so use only one of the two, or [Terrain.Clone].
type Terrain struct {
	form terrainForm `lockstep:"inline"`
}

type terrainForm struct {
	Grid     nav.Grid
	Origin   fixed.Vec3
	CellSize fixed.Num
	Heights  state.Tracked[[]fixed.Num32] // above the origin
}

// Grid returns the terrain's own grid. Its costs may be changed, but not its size.
func (t *Terrain) Grid() *nav.Grid { return &t.form.Grid }

// Origin returns the X and Z at which cell (0, 0) starts.
func (t *Terrain) Origin() fixed.Vec2 { return flatten(t.form.Origin) }

// CellSize returns the side of a cell.
func (t *Terrain) CellSize() fixed.Num { return t.form.CellSize }

// Cell returns the cell that holds a point, given as X and Z. It may lie outside the grid.
func (t *Terrain) Cell(at fixed.Vec2) nav.Cell {
	cells := at.Sub(t.Origin()).Div(t.form.CellSize)
	return nav.Cell{X: cells.X.Int(), Y: cells.Y.Int()}
}

// Center returns the middle of a cell, on the ground. A wall has no meaningful height.
func (t *Terrain) Center(c nav.Cell) fixed.Vec3 {
	offset := fixed.V2(c.X, c.Y).Add(fixed.Vec2{X: fixed.Half, Y: fixed.Half}).Scale(t.form.CellSize)
	return t.form.Origin.Add(fixed.Vec3{X: offset.X, Y: t.cellHeight(c), Z: offset.Y})
}

func (t *Terrain) cellHeight(c nav.Cell) fixed.Num {
	heights, index := *t.form.Heights.Read(), c.Y*t.Grid().Width()+c.X
	if !t.Grid().Contains(c) || index >= len(heights) {
		return 0
	}
	return heights[index].Num()
}

// Height returns the height of the ground at a point, given as X and Z. It is
// interpolated between the centres of the passable cells around. In a wall it is false.
func (t *Terrain) Height(at fixed.Vec2) (fixed.Num, bool) {
	grid, home := t.Grid(), t.Cell(at)
	if !grid.Passable(home) {
		return 0, false
	}
	offset := at.Sub(flatten(t.Center(home))).Div(t.form.CellSize)
	alongX, alongZ := nav.Cell{X: home.X + offset.X.Sign(), Y: home.Y}, nav.Cell{X: home.X, Y: home.Y + offset.Y.Sign()}
	u, v := offset.X.Abs(), offset.Y.Abs()
	var sum, total fixed.Num
	add := func(c nav.Cell, share fixed.Num) {
		if grid.Passable(c) {
			sum, total = sum+share.Mul(t.cellHeight(c)), total+share
		}
	}
	add(home, (fixed.One - u).Mul(fixed.One-v))
	add(alongX, u.Mul(fixed.One-v))
	add(alongZ, (fixed.One - u).Mul(v))
	// A cell that touches this one only at a corner may be on another storey.
	if grid.Passable(alongX) || grid.Passable(alongZ) {
		add(nav.Cell{X: alongX.X, Y: alongZ.Y}, u.Mul(v))
	}
	return t.form.Origin.Y + sum.Div(total), true
}

// Clone returns a terrain that can be changed without affecting t.
func (t *Terrain) Clone() Terrain {
	clone := Terrain{terrainForm{Grid: t.Grid().Clone(), Origin: t.form.Origin, CellSize: t.form.CellSize}}
	*clone.form.Heights.Write() = slices.Clone(*t.form.Heights.Read())
	return clone
}

// A TerrainChange turns one terrain into another. It is plain data, so it can
// be a command: the authority makes it with [Terrain.Diff], and the command's
// handler calls [Terrain.Apply] on every peer.
type TerrainChange struct {
	Origin   fixed.Vec3
	CellSize fixed.Num
	// Grid has the cells whose cost or height changes, or all of them.
	Grid nav.Change
	// Heights has one for each of its costs.
	Heights []fixed.Num32
}

// Diff returns the change that makes t equal to next, or false if it already is
// or if next has no cells. A change of bounds or of cell size is always whole.
func (t *Terrain) Diff(next *Terrain, encoding nav.Encoding) (change TerrainChange, differs bool) {
	costs, heights := next.Grid().Costs(), *next.form.Heights.Read()
	if len(costs) == 0 || len(costs) != len(heights) {
		return change, false
	}
	change = TerrainChange{
		Origin: next.form.Origin, CellSize: next.form.CellSize,
		Grid: nav.Change{Width: uint16(next.Grid().Width()), Height: uint16(next.Grid().Height())},
	}
	if t.matches(&change) {
		change.addSpans(t, costs, heights)
		if len(change.Grid.Spans) == 0 {
			return TerrainChange{}, false
		}
		const spanBytes, cellBytes = 8, 5
		smaller := spanBytes*len(change.Grid.Spans)+cellBytes*len(change.Heights) < cellBytes*len(costs)
		if encoding == nav.Delta || encoding == nav.Smallest && smaller {
			return change, true
		}
	}
	change.Grid.Spans, change.Grid.Costs, change.Heights = nil, slices.Clone(costs), slices.Clone(heights)
	return change, true
}

// matches reports whether a change is about the same cells as the terrain has.
func (t *Terrain) matches(c *TerrainChange) bool {
	sameSize := t.Grid().Width() == int(c.Grid.Width) && t.Grid().Height() == int(c.Grid.Height)
	return sameSize && t.form.Origin == c.Origin && t.form.CellSize == c.CellSize && len(*t.form.Heights.Read()) == len(t.Grid().Costs())
}

func (c *TerrainChange) addSpans(before *Terrain, costs []uint8, heights []fixed.Num32) {
	oldCosts, oldHeights, end := before.Grid().Costs(), *before.form.Heights.Read(), -1
	for i := range costs {
		if costs[i] == oldCosts[i] && heights[i] == oldHeights[i] {
			continue
		}
		if i != end {
			c.Grid.Spans = append(c.Grid.Spans, nav.Span{Start: uint32(i)})
		}
		c.Grid.Spans[len(c.Grid.Spans)-1].Length++
		c.Grid.Costs, c.Heights, end = append(c.Grid.Costs, costs[i]), append(c.Heights, heights[i]), i+1
	}
}

// Apply makes a change to the terrain. If the change is malformed, or is a
// delta for other cells, it returns an error and leaves the terrain as it was.
func (t *Terrain) Apply(change TerrainChange) error {
	whole := len(change.Grid.Spans) == 0
	switch {
	case len(change.Heights) != len(change.Grid.Costs):
		return fmt.Errorf("navmesh: the change has %d heights for %d cells", len(change.Heights), len(change.Grid.Costs))
	case change.CellSize <= 0:
		return fmt.Errorf("navmesh: the change's cell size is %s", short(change.CellSize))
	case !whole && !t.matches(&change):
		return errors.New("navmesh: the delta is for a terrain with other bounds or another cell size")
	}
	if err := t.Grid().Apply(change.Grid); err != nil {
		return fmt.Errorf("navmesh: %w", err)
	}
	heights := t.form.Heights.Write()
	if whole {
		t.form.Origin, t.form.CellSize, *heights = change.Origin, change.CellSize, slices.Clone(change.Heights)
	}
	for _, span := range change.Grid.Spans {
		copy((*heights)[span.Start:], change.Heights[:span.Length])
		change.Heights = change.Heights[span.Length:]
	}
	return nil
}

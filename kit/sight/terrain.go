package sight

import (
	"fmt"
	"iter"

	"github.com/lockstep/lockstep/kit/nav"
)

// Terrain is what one cell does to sight.
type Terrain struct {
	// Level is the height of the ground. A viewer sees neither onto nor past a
	// level above its eye.
	Level uint8
	// Wall blocks sight from any level. The wall itself is seen if the ground
	// before it is.
	Wall bool
}

// A tile is a Terrain as one number, which blocks an eye that is lower than it.
type tile uint16

const (
	wallBit   tile = 1 << 8
	flyingEye      = 2*wallBit - 1
)

func (t Terrain) tile() tile {
	if t.Wall {
		return tile(t.Level) | wallBit
	}
	return tile(t.Level)
}

func (t tile) level() tile { return t &^ wallBit }

// Terrain returns the terrain of a cell. Off the grid it is a wall.
func (f *Fog) Terrain(cell nav.Cell) Terrain {
	if !f.form.contains(cell) {
		return Terrain{Wall: true}
	}
	t := (*f.form.Terrain.Read())[cell.Y*f.form.Width+cell.X]
	return Terrain{uint8(t), t >= wallBit}
}

// Fill sets the terrain of the rectangle from corner a to corner b, both
// included, from the next Update on. Any part outside the grid is ignored.
func (f *Fog) Fill(a, b nav.Cell, terrain Terrain) {
	for index := range f.form.rectangle(a, b) {
		f.setTile(index, terrain.tile())
	}
}

// SetWalls makes the fog's walls those of a grid of the same size. Levels stay as they are.
func (f *Fog) SetWalls(grid *nav.Grid) error {
	if grid.Width() != f.form.Width || grid.Height() != f.form.Height {
		return fmt.Errorf("sight: the grid has %d × %d cells, but the fog has %d × %d", grid.Width(), grid.Height(), f.form.Width, f.form.Height)
	}
	for index, cost := range grid.Costs() {
		f.setTile(index, Terrain{uint8((*f.form.Terrain.Read())[index]), cost == nav.Wall}.tile())
	}
	return nil
}

// SetLevels gives every cell its level, row by row. Walls stay as they are.
func (f *Fog) SetLevels(levels []uint8) error {
	if cells := f.form.Width * f.form.Height; len(levels) != cells {
		return fmt.Errorf("sight: %d × %d cells need %d levels, not %d", f.form.Width, f.form.Height, cells, len(levels))
	}
	for index, level := range levels {
		f.setTile(index, (*f.form.Terrain.Read())[index]&wallBit|tile(level))
	}
	return nil
}

func (f *Fog) setTile(index int, t tile) {
	if (*f.form.Terrain.Read())[index] != t {
		(*f.form.Terrain.Write())[index] = t
		f.cache.terrainCurrent = false
	}
}

// rectangle yields the index of each cell that lies on the grid between two corners.
func (f *fogForm) rectangle(a, b nav.Cell) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := max(min(a.Y, b.Y), 0); y <= min(max(a.Y, b.Y), f.Height-1); y++ {
			for x := max(min(a.X, b.X), 0); x <= min(max(a.X, b.X), f.Width-1); x++ {
				if !yield(y*f.Width + x) {
					return
				}
			}
		}
	}
}

package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/state"
)

// MaxSide is the largest width and the largest height of a grid, in cells.
const MaxSide = 4096

// A cell's cost multiplies the length of a step into it. Values above Open are
// harder terrain.
const (
	Wall uint8 = 0 // cannot be entered
	Open uint8 = 1 // the cheapest ground
)

// A Grid holds the cost of each cell of a level. Everything outside it is wall,
// and the zero value has no cells.
//
// Keep it by value in the game's state: it is saved and hashed only on ticks
// that change it. Like a slice, an assigned Grid shares its cells with the
// original, so use only one of the two, or [Grid.Clone].
type Grid struct {
	form gridForm
}

type gridForm struct {
	Width, Height int
	Checksum      uint64
	Costs         state.Tracked[[]uint8]
}

// NewGrid returns a grid of Open cells. Each side must be from 1 to MaxSide.
func NewGrid(width, height int) (Grid, error) {
	if err := checkSize(width, height); err != nil {
		return Grid{}, err
	}
	return adoptCosts(width, height, slices.Repeat([]uint8{Open}, width*height)), nil
}

// FromCosts returns a grid with a copy of costs, which lists the cells row by row.
func FromCosts(width, height int, costs []uint8) (Grid, error) {
	if err := checkCosts(width, height, costs); err != nil {
		return Grid{}, err
	}
	return adoptCosts(width, height, slices.Clone(costs)), nil
}

func adoptCosts(width, height int, costs []uint8) Grid {
	g := Grid{gridForm{Width: width, Height: height, Checksum: checksum(width, height, costs)}}
	*g.form.Costs.Write() = costs
	return g
}

func checkSize(width, height int) error {
	if width < 1 || width > MaxSide || height < 1 || height > MaxSide {
		return fmt.Errorf("a grid of %d × %d cells is not allowed: each side must be from 1 to %d", width, height, MaxSide)
	}
	return nil
}

func checkCosts(width, height int, costs []uint8) error {
	if err := checkSize(width, height); err != nil {
		return err
	}
	if len(costs) != width*height {
		return fmt.Errorf("a grid of %d × %d cells needs %d costs, not %d", width, height, width*height, len(costs))
	}
	return nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.form.Width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.form.Height }

// Costs returns every cell's cost, at index Y*Width+X. The slice belongs to the
// grid: do not modify it, or keep it beyond the tick.
func (g *Grid) Costs() []uint8 { return *g.form.Costs.Read() }

// Checksum identifies the grid's size and contents, in constant time. Store it
// beside a path, and plan again when the two differ.
func (g *Grid) Checksum() uint64 { return g.form.Checksum }

// Contains reports whether c lies on the grid.
func (g *Grid) Contains(c Cell) bool {
	return uint(c.X) < uint(g.form.Width) && uint(c.Y) < uint(g.form.Height)
}

// Cost returns the cost of entering c.
func (g *Grid) Cost(c Cell) uint8 {
	if !g.Contains(c) {
		return Wall
	}
	return g.Costs()[g.index(c)]
}

// Passable reports whether c is on the grid and not a wall.
func (g *Grid) Passable(c Cell) bool { return g.Cost(c) != Wall }

// Set changes the cost of c. A cell outside the grid is ignored.
func (g *Grid) Set(c Cell, cost uint8) {
	if g.Contains(c) {
		g.setIndex(g.index(c), cost)
	}
}

// Fill sets the cost of the rectangle from corner a to corner b, both included.
// Any part outside the grid is ignored.
func (g *Grid) Fill(a, b Cell, cost uint8) {
	left, right := max(min(a.X, b.X), 0), min(max(a.X, b.X), g.Width()-1)
	top, bottom := max(min(a.Y, b.Y), 0), min(max(a.Y, b.Y), g.Height()-1)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			g.setIndex(g.index(Cell{x, y}), cost)
		}
	}
}

// Clone returns a grid that can be edited without affecting g.
func (g *Grid) Clone() Grid {
	var clone Grid
	clone.copyFrom(g)
	return clone
}

// copyFrom makes g equal to other, in its own memory if that fits.
func (g *Grid) copyFrom(other *Grid) {
	g.form.Width, g.form.Height, g.form.Checksum = other.Width(), other.Height(), other.Checksum()
	*g.form.Costs.Write() = append(g.Costs()[:0], other.Costs()...)
}

func (g *Grid) index(c Cell) int { return c.Y*g.form.Width + c.X }

func (g *Grid) setIndex(index int, cost uint8) {
	if old := g.Costs()[index]; old != cost {
		(*g.form.Costs.Write())[index] = cost
		g.form.Checksum += checksumTerm(index, cost) - checksumTerm(index, old)
	}
}

// checksum is a sum of one term per cell, so that an edit updates it in
// constant time, and the order of edits leaves no trace.
func checksum(width, height int, costs []uint8) uint64 {
	sum := uint64(width)<<32 | uint64(height)
	for index, cost := range costs {
		sum += checksumTerm(index, cost)
	}
	return sum
}

// checksumTerm scrambles a cell with SplitMix64's finaliser.
func checksumTerm(index int, cost uint8) uint64 {
	z := uint64(index)<<8 | uint64(cost)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// StateForm implements [state.Former].
func (g *Grid) StateForm() (form any, version int) { return &g.form, 1 }

// StateRestored implements [state.Former].
func (g *Grid) StateRestored() {}

// StateLoaded implements [state.Former].
func (g *Grid) StateLoaded() error {
	if g.Width() != 0 || g.Height() != 0 || len(g.Costs()) != 0 {
		if err := checkCosts(g.Width(), g.Height(), g.Costs()); err != nil {
			return err
		}
	}
	if g.Checksum() != checksum(g.Width(), g.Height(), g.Costs()) {
		return errors.New("the grid's cells do not match its checksum")
	}
	return nil
}

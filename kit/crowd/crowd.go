package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// MaxSide is the largest width and the largest height of a crowd's world, in units.
const MaxSide = 4096

// maxCellShift makes the largest cell 8 units wide.
const maxCellShift = 3

// An ID names one agent for as long as it lives. No agent has the ID 0, and an
// ID is not given out again until 2³² agents have been added.
type ID uint32

// A Crowd is a table of agents, one to a row. C is a struct of slices: the
// game's own columns, which the crowd lengthens and reorders with its own. Their
// elements may hold no pointer, slice, map or string. Use struct{} for none.
//
// Rows are renumbered by [Crowd.Step] and by nothing else. To remember an agent
// for longer, keep its [ID].
//
// Keep a Crowd by value in the game's state. The zero Crowd is empty and ready,
// with the zero [Config], and takes its size from its first Step. Its methods,
// queries included, are not safe for concurrent use.
type Crowd[C any] struct {
	form form[C]
	work *workspace
}

type form[C any] struct {
	ID       []ID `lockstep:"id"` // 0 in a removed row
	X, Y     []fixed.Num32
	Velocity []velocity
	Speed    []int16 // in the unit of velocity
	Data     C       `lockstep:"inline"`

	Area    area
	LastID  ID  `lockstep:"bookkeeping"`
	Sorted  int `lockstep:"bookkeeping"` // rows before this one are in order of square; the rest were added since
	Removed int `lockstep:"bookkeeping"`
}

// A velocity counts 256ths of a unit per second.
type velocity struct{ X, Y int16 }

// An area is the size of the grid that a crowd walks on, or zero until that is known.
type area struct {
	Width, Height int32 // in cells
	CellShift     uint8 // a cell is 1<<CellShift units wide
}

// Config is what holds throughout a crowd.
type Config struct {
	// CellSize is the width of the grid's cells, in units: 1, 2, 4 or 8. Zero
	// means 1. Agents keep about 0.7 of a unit apart, so larger cells give wider
	// corridors, and a smaller flow field for the same crowd.
	CellSize int
}

// New returns an empty crowd that will walk on grid. It refuses a world beyond
// [MaxSide], and a C that is not allowed, on which a zero Crowd would panic.
func New[C any](grid *nav.Grid, config Config) (Crowd[C], error) {
	cellSize := cmp.Or(config.CellSize, 1)
	if cellSize < 1 || cellSize > 1<<maxCellShift || cellSize&(cellSize-1) != 0 {
		return Crowd[C]{}, fmt.Errorf("crowd: cell size %d is not 1, 2, 4 or 8", cellSize)
	}
	c := Crowd[C]{form: form[C]{Area: area{
		Width:     int32(grid.Width()),
		Height:    int32(grid.Height()),
		CellShift: uint8(bits.TrailingZeros(uint(cellSize))),
	}}}
	if err := c.form.Area.check(); err != nil {
		return Crowd[C]{}, err
	}
	if _, err := columnsOf[C](); err != nil {
		return Crowd[C]{}, err
	}
	return c, nil
}

func (a area) check() error {
	if a != a.clamped() {
		return fmt.Errorf("crowd: %d × %d cells of %d units are not allowed: each side must be from 1 to %d units",
			a.Width, a.Height, 1<<a.CellShift, MaxSide)
	}
	return nil
}

// clamped returns the nearest allowed area. Sizing everything by it keeps the
// kernels within their buffers even in a state that a desync has damaged.
func (a area) clamped() area {
	shift := min(a.CellShift, maxCellShift)
	limit := int32(MaxSide) >> shift
	return area{max(1, min(a.Width, limit)), max(1, min(a.Height, limit)), shift}
}

// last returns the largest coordinates inside the area.
func (a area) last() (x, y fixed.Num32) {
	return fixed.Num32(a.Width)<<(16+a.CellShift) - 1, fixed.Num32(a.Height)<<(16+a.CellShift) - 1
}

// known returns the area, or the largest one for a crowd that has seen no grid.
func (a area) known() area {
	if a == (area{}) {
		return area{Width: MaxSide, Height: MaxSide}
	}
	return a
}

// Len returns the number of rows, those removed since the last Step included.
func (c *Crowd[C]) Len() int { return len(c.form.ID) }

// Alive returns the number of agents.
func (c *Crowd[C]) Alive() int { return len(c.form.ID) - c.form.Removed }

// Columns returns the game's columns, each [Crowd.Len] long. Change their elements
// freely, but not their lengths, and keep no slice across an Add or a Step.
func (c *Crowd[C]) Columns() *C { return &c.form.Data }

// Add appends an agent at rest and returns its row, in which the game's columns
// are zero. A position outside the world is moved to its edge. The speed is as
// in [Crowd.SetSpeed].
//
// Queries find the agent at once. The next Step files it among the others, and
// it walks from then on. If that puts more than eight agents in one square unit,
// Step moves the new ones to the nearest free ground that they could walk to.
func (c *Crowd[C]) Add(position fixed.Vec2, speed fixed.Num) (row int) {
	f := &c.form
	row = c.Len()
	c.workspace().table.appendRow()
	f.LastID = f.LastID%math.MaxUint32 + 1
	f.ID[row] = f.LastID
	lastX, lastY := f.Area.known().clamped().last()
	f.X[row] = fixed.Num32(max(0, min(position.X>>16, fixed.Num(lastX))))
	f.Y[row] = fixed.Num32(max(0, min(position.Y>>16, fixed.Num(lastY))))
	c.SetSpeed(row, speed)
	return row
}

// Remove takes an agent out of all queries, and is safe during one. Its row
// stays, with the ID 0, and pushes its neighbours once more in the next Step,
// which drops it. If the row has no agent, Remove does nothing.
func (c *Crowd[C]) Remove(row int) {
	if c.ID(row) != 0 {
		c.form.ID[row] = 0
		c.form.Removed++
	}
}

// ID returns the ID of the agent in a row, or 0 if there is none.
func (c *Crowd[C]) ID(row int) ID {
	if uint(row) >= uint(len(c.form.ID)) {
		return 0
	}
	return c.form.ID[row]
}

// Find returns the row of an agent, or -1 and false if it is gone. It reads the
// whole ID column; where the agent's place is roughly known, [Crowd.Within] is quicker.
func (c *Crowd[C]) Find(id ID) (row int, ok bool) {
	row = slices.Index(c.form.ID, id)
	if id == 0 || row < 0 {
		return -1, false
	}
	return row, true
}

// Position returns the centre of an agent. It is stored with 16 fraction bits.
func (c *Crowd[C]) Position(row int) fixed.Vec2 {
	return fixed.Vec2{X: fixed.Num(c.form.X[row]) << 16, Y: fixed.Num(c.form.Y[row]) << 16}
}

// Velocity returns how an agent is trying to move, in units per second. Walls
// and neighbours may hold it back.
func (c *Crowd[C]) Velocity(row int) fixed.Vec2 {
	v := c.form.Velocity[row]
	return fixed.Vec2{X: fixed.Num(v.X) << speedShift, Y: fixed.Num(v.Y) << speedShift}
}

// SetVelocity steers one agent, or knocks it back. Each part is rounded to a
// 256th and limited to ±63. An agent whose |X| + |Y| is over twice its speed
// counts as thrown, and a press of neighbours does not slow it.
func (c *Crowd[C]) SetVelocity(row int, v fixed.Vec2) {
	c.form.Velocity[row] = velocity{packSpeed(v.X), packSpeed(v.Y)}
}

// Speed returns the speed at which an agent follows a flow field.
func (c *Crowd[C]) Speed(row int) fixed.Num { return fixed.Num(c.form.Speed[row]) << speedShift }

// SetSpeed sets that speed, in units per second. It is rounded to a 256th and
// kept between 0 and 63.
func (c *Crowd[C]) SetSpeed(row int, speed fixed.Num) { c.form.Speed[row] = max(0, packSpeed(speed)) }

const (
	speedShift = 24 // from a velocity's 8 fraction bits to a Num's 32
	maxSpeed   = 63 * fixed.One
)

func packSpeed(speed fixed.Num) int16 {
	const half = 1 << (speedShift - 1)
	if speed < 0 {
		return -packSpeed(-max(speed, -maxSpeed))
	}
	return int16((min(speed, maxSpeed) + half) >> speedShift)
}

// Cell returns the cell of the grid that holds a position.
func (c *Crowd[C]) Cell(position fixed.Vec2) nav.Cell {
	shift := 32 + c.form.Area.CellShift
	return nav.Cell{X: int(position.X >> shift), Y: int(position.Y >> shift)}
}

// Center returns the position in the middle of a cell of the grid.
func (c *Crowd[C]) Center(cell nav.Cell) fixed.Vec2 {
	shift := 31 + c.form.Area.CellShift
	return fixed.Vec2{X: (2*fixed.Num(cell.X) + 1) << shift, Y: (2*fixed.Num(cell.Y) + 1) << shift}
}

// StateForm implements [state.Former].
func (c *Crowd[C]) StateForm() (form any, version int) { return &c.form, 1 }

// StateRestored implements [state.Former].
func (c *Crowd[C]) StateRestored() {
	if c.work != nil {
		c.work.index.valid = false
	}
}

// StateLoaded implements [state.Former]. A column of the game's that the saved
// state lacks is filled with zeros.
func (c *Crowd[C]) StateLoaded() error {
	c.StateRestored()
	f := &c.form
	if err := f.Area.known().check(); err != nil {
		return err
	}
	if _, err := columnsOf[C](); err != nil {
		return err
	}
	table := &c.workspace().table
	table.fillMissing()
	if err := table.checkLengths(); err != nil {
		return err
	}
	return f.checkRows()
}

func (f *form[C]) checkRows() error {
	if f.Sorted < 0 || f.Sorted > len(f.ID) || f.Sorted > 0 && f.Area == (area{}) {
		return fmt.Errorf("crowd: %d of %d rows are said to be sorted", f.Sorted, len(f.ID))
	}
	lastX, lastY := f.Area.known().last()
	removed, previous := 0, int32(0)
	for row, id := range f.ID {
		x, y := f.X[row], f.Y[row]
		if x < 0 || x > lastX || y < 0 || y > lastY {
			return fmt.Errorf("crowd: agent %d stands outside the world", id)
		}
		square := int32(y>>16)*MaxSide + int32(x>>16)
		if row < f.Sorted && square < previous {
			return fmt.Errorf("crowd: agent %d is out of order", id)
		}
		previous = square
		if id == 0 {
			removed++
		}
	}
	if removed != f.Removed {
		return errors.New("crowd: the count of removed agents does not match the rows")
	}
	return nil
}

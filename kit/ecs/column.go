package ecs

import (
	"fmt"

	"github.com/lockstep/lockstep/state"
)

// Column holds one component for the entities that have it. It works only as a
// field of a [World]'s columns. T may be any type that can be in a state, and
// struct{} makes a tag.
//
// A column has room for a T in every row of its world. Keep a component that is
// both large and rare behind a pointer.
//
// Pointers and slices from a column are good until the step ends or the world
// grows. It grows in a Spawn outside any loop, and at the end of an outermost
// loop that spawned, but never during a loop.
type Column[T any] struct {
	cells state.Tracked[cells[T]]

	// overflow holds the components of rows that a running loop spawned past
	// the end of Values, which must not move under it. It is empty between loops.
	overflow []*T
}

type cells[T any] struct {
	Present bitset `lockstep:"used-bits"`
	Values  []T    `lockstep:"inline"`
}

// AnyColumn is a pointer to a [Column] of any type.
type AnyColumn interface {
	// Has reports whether the entity in a row has the component.
	Has(row Row) bool

	present() bitset
	remove(row Row)
	grow(rows int)
}

// Has reports whether the entity in a row has the component.
func (c *Column[T]) Has(row Row) bool { return c.present().has(row) || c.overflowed(row) != nil }

// Get returns a row's component, or the zero T if it has none. Slices and maps
// inside it still belong to the column: change them through [Column.Edit].
func (c *Column[T]) Get(row Row) (value T) {
	if values := c.Read(); uint(row) < uint(len(values)) {
		return values[row]
	}
	if late := c.overflowed(row); late != nil {
		return *late
	}
	return value
}

// Edit returns a row's component for changing, or nil if it has none.
func (c *Column[T]) Edit(row Row) *T {
	if c.present().has(row) {
		return &c.Write()[row]
	}
	return c.overflowed(row)
}

// Set gives the entity in a row the component, or replaces it. The column takes
// ownership of any slices, maps and pointers in value. The row must be a live
// entity's, or the -1 of a failed [World.Find], for which Set does nothing.
func (c *Column[T]) Set(row Row, value T) {
	if row < 0 {
		return
	}
	beyond := int(row) - len(c.Read())
	if beyond < 0 {
		cells := c.cells.Write()
		cells.Values[row] = value
		cells.Present.add(row)
		return
	}
	for len(c.overflow) <= beyond {
		c.overflow = append(c.overflow, nil)
	}
	if c.overflow[beyond] == nil {
		c.overflow[beyond] = new(T)
	}
	*c.overflow[beyond] = value
}

// Read returns the whole column for reading, to be indexed by the rows that a
// query yields. Call it just before the loop. Reach an entity that the loop
// itself spawned through [Column.Get], since the slice may end before its row.
func (c *Column[T]) Read() []T { return c.cells.Read().Values }

// Write is [Column.Read] for changing the components that rows already have.
func (c *Column[T]) Write() []T { return c.cells.Write().Values }

func (c *Column[T]) present() bitset { return c.cells.Read().Present }

func (c *Column[T]) overflowed(row Row) *T {
	if beyond := uint(int(row) - len(c.Read())); beyond < uint(len(c.overflow)) {
		return c.overflow[beyond]
	}
	return nil
}

// remove leaves a column unwritten if the row is not in it.
func (c *Column[T]) remove(row Row) {
	if c.present().has(row) {
		cells := c.cells.Write()
		cells.Present.remove(row)
		clear(cells.Values[row : row+1])
	} else if c.overflowed(row) != nil {
		c.overflow[int(row)-len(c.Read())] = nil
	}
}

func (c *Column[T]) grow(rows int) {
	old := len(c.Read())
	if old == rows {
		return
	}
	cells := c.cells.Write()
	cells.Present, cells.Values = grown(cells.Present, rows/wordBits), grown(cells.Values, rows)
	for i, late := range c.overflow {
		if late != nil {
			c.Set(Row(old+i), *late)
		}
	}
	c.overflow = nil
}

// StateForm implements [state.Former].
func (c *Column[T]) StateForm() (form any, version int) { return &c.cells, 1 }

// StateRestored implements [state.Former].
func (c *Column[T]) StateRestored() { c.overflow = nil }

// StateLoaded implements [state.Former].
func (c *Column[T]) StateLoaded() error {
	if marks, values := len(c.present())*wordBits, len(c.Read()); marks != values {
		return fmt.Errorf("ecs: a column has %d values but marks %d rows", values, marks)
	}
	return nil
}

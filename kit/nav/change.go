package nav

import (
	"errors"
	"fmt"
)

// A Change turns one grid into another. It is plain data, so it can be a
// command, or part of one: a director makes it with [Grid.Diff], and the
// command's handler calls [Grid.Apply] on every peer.
type Change struct {
	// Width and Height are the size of the grid after the change.
	Width, Height uint16
	// Spans lists the cells that a delta sets. A whole grid has none.
	Spans []Span
	// Costs holds the new costs: of each span in turn, or of the whole grid.
	Costs []uint8
}

// A Span is a run of cells, starting at index Y*Width+X.
type Span struct{ Start, Length uint32 }

const spanBytes = 8

// An Encoding chooses the form of a [Change].
type Encoding uint8

const (
	// Smallest is whichever of Whole and Delta takes fewer bytes.
	Smallest Encoding = iota
	// Whole lists every cell, and replaces whatever grid it is applied to.
	Whole
	// Delta lists the cells that differ, and leaves the rest as it finds them.
	// A change of size is always sent whole.
	Delta
)

// Diff returns the change that makes g equal to edited, or false if it already
// is. The change shares no memory with either grid.
func (g *Grid) Diff(edited *Grid, encoding Encoding) (change Change, differs bool) {
	if g.sameSize(edited) && string(g.Costs()) == string(edited.Costs()) {
		return Change{}, false
	}
	change.set(g, edited, encoding)
	return change, true
}

func (g *Grid) sameSize(other *Grid) bool {
	return g.Width() == other.Width() && g.Height() == other.Height()
}

// set makes c the change between two grids that differ, in its own memory if that fits.
func (c *Change) set(before, after *Grid, encoding Encoding) {
	*c = Change{uint16(after.Width()), uint16(after.Height()), c.Spans[:0], c.Costs[:0]}
	if !before.sameSize(after) || encoding == Whole || !c.addSpans(before.Costs(), after.Costs(), encoding == Smallest) {
		c.Spans, c.Costs = nil, append(c.Costs[:0], after.Costs()...)
	}
}

// addSpans lists the differing cells. With onlyIfSmaller, it gives up and
// returns false as soon as they outweigh the whole grid.
func (c *Change) addSpans(before, after []uint8, onlyIfSmaller bool) bool {
	for index := 0; index < len(after); index++ {
		start := index
		for index < len(after) && before[index] != after[index] {
			index++
		}
		if index == start {
			continue
		}
		c.Spans = append(c.Spans, Span{uint32(start), uint32(index - start)})
		c.Costs = append(c.Costs, after[start:index]...)
		if onlyIfSmaller && spanBytes*len(c.Spans)+len(c.Costs) >= len(after) {
			return false
		}
	}
	return true
}

// Apply makes a change to the grid. Applying it again changes nothing more, and
// deltas that touch different cells can be applied in any order. If the change
// is malformed, or is a delta for a grid of another size, Apply returns an error
// and leaves the grid as it was.
func (g *Grid) Apply(change Change) error {
	width, height := int(change.Width), int(change.Height)
	if len(change.Spans) == 0 {
		whole, err := FromCosts(width, height, change.Costs)
		if err != nil {
			return err
		}
		g.form.Width, g.form.Height, g.form.Checksum = width, height, whole.Checksum()
		*g.form.Costs.Write() = whole.Costs()
		return nil
	}
	if width != g.Width() || height != g.Height() {
		return fmt.Errorf("the delta is for a grid of %d × %d cells, but this one has %d × %d", width, height, g.Width(), g.Height())
	}
	if err := change.checkSpans(); err != nil {
		return err
	}
	costs := change.Costs
	for _, span := range change.Spans {
		for offset, cost := range costs[:span.Length] {
			g.setIndex(int(span.Start)+offset, cost)
		}
		costs = costs[span.Length:]
	}
	return nil
}

func (c *Change) checkSpans() error {
	var covered uint64
	for _, span := range c.Spans {
		if uint64(span.Start)+uint64(span.Length) > uint64(c.Width)*uint64(c.Height) {
			return errors.New("the delta sets cells beyond the end of the grid")
		}
		covered += uint64(span.Length)
	}
	if covered != uint64(len(c.Costs)) {
		return fmt.Errorf("the delta sets %d cells, but holds %d costs", covered, len(c.Costs))
	}
	return nil
}

package nav

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/profile"
	"github.com/lockstep/lockstep/state"
)

// Unlimited is a budget with which [FlowField.Update] finishes in one call.
const Unlimited = 4 * MaxSide * MaxSide

const (
	// nearShare is the part of a budget, as a divisor, that follows moving goals.
	nearShare = 4
	// sweepCost is the budget charged for clearing one word of 64 cells.
	sweepCost = 2
)

// A FlowField gives every cell the first step of its cheapest route to any of
// several goals, so that any number of agents can steer by one look-up each.
//
// The zero value is ready for use. Keep it by value in the game's state: a
// rebuild in progress is saved with it, and a field at rest costs nothing to
// save or hash.
type FlowField struct {
	form state.Tracked[flowForm]
	// near is the short wave round goals that have moved. It starts afresh
	// at each use, so it is not state.
	near wave
}

type flowForm struct {
	Width, Height int
	Directions    []Direction
	// Goals and GridChecksum are what the last Update was given.
	Goals        []Cell
	GridChecksum uint64
	// Outdated is set if either has changed since the last rebuild began.
	Outdated bool

	// A rebuild runs Far over the whole grid, then sweeps the cells that it did
	// not reach, from word Swept of its bitset.
	Rebuilding bool
	Far        wave
	Swept      int
	// Fresh marks what near waves have written since Far began. Far leaves those
	// cells alone. So a cell always leads to one of the same wave that is nearer
	// its goal, or to one of a newer wave, and no route can loop.
	Fresh bitset
}

// Update moves the field toward the given grid and goals, doing the work of at
// most about budget cells, and reports whether it has caught up. Call it once a
// tick. Goals in walls or off the grid are ignored, and goals is not retained.
//
// A rebuild spreads outward from the goals and overwrites directions in place,
// so distant cells keep their older directions until it arrives. It takes about
// (passable cells ÷ budget) calls. While goals move, a quarter of the budget
// goes to the cells nearest them, which therefore never wait for a rebuild.
func (f *FlowField) Update(grid *Grid, goals []Cell, budget int) (current bool) {
	old := f.form.Read()
	resized := old.Width != grid.Width() || old.Height != grid.Height()
	changed := resized || old.GridChecksum != grid.Checksum() || !slices.Equal(old.Goals, goals)
	if !changed && f.Current() {
		return true
	}
	defer profile.Begin("nav flow").End()

	form := f.form.Write()
	if resized {
		form.resize(grid.Width(), grid.Height())
	}
	if changed {
		form.Goals = append(form.Goals[:0], goals...)
		form.GridChecksum, form.Outdated = grid.Checksum(), true
	}
	on := canvas{width: form.Width, height: form.Height, costs: grid.Costs(), directions: form.Directions}
	budget = min(max(budget, 0), Unlimited)
	switch {
	case !form.Rebuilding, form.Outdated && budget >= 2*len(on.costs):
		form.beginRebuild(&on)
	case changed && budget >= nearShare:
		share := budget / nearShare
		budget -= share - f.refreshNear(form, &on, share)
	}
	on.keep = form.Fresh
	form.sweep(form.Far.advance(&on, budget))
	return f.Current()
}

// Current reports whether every direction is the best one for the grid and
// goals of the last Update.
func (f *FlowField) Current() bool {
	form := f.form.Read()
	return !form.Rebuilding && !form.Outdated
}

// At returns the way to go from c. It is None for a wall, a cell off the grid,
// a cell with no route, and one that the first rebuild has yet to reach.
func (f *FlowField) At(c Cell) Direction {
	form := f.form.Read()
	if uint(c.X) >= uint(form.Width) || uint(c.Y) >= uint(form.Height) {
		return None
	}
	return form.Directions[c.Y*form.Width+c.X]
}

// Directions returns At for every cell, at index Y*Width+X of the grid last
// given to Update. The slice belongs to the field: do not modify it, or keep it
// beyond the tick. Any number of goroutines may read it between updates.
func (f *FlowField) Directions() []Direction { return f.form.Read().Directions }

// AppendPath follows the field from a cell, and appends each cell of the way to
// path, both ends included. If that leads to no goal, it returns path and false.
func (f *FlowField) AppendPath(path []Cell, from Cell) ([]Cell, bool) {
	start := len(path)
	for range f.Directions() {
		way := f.At(from)
		if way == None {
			break
		}
		path = append(path, from)
		if way == Goal {
			return path, true
		}
		from = from.Step(way)
	}
	return path[:start], false
}

// refreshNear points the cells round the goals at them, and returns the budget left.
func (f *FlowField) refreshNear(form *flowForm, on *canvas, budget int) int {
	f.near.start(on, form.Goals)
	budget = f.near.advance(on, budget)
	for word, reached := range f.near.Reached {
		form.Fresh[word] |= reached
	}
	return budget
}

func (form *flowForm) resize(width, height int) {
	form.Width, form.Height = width, height
	form.Directions = zeroed(form.Directions, width*height)
	form.Rebuilding = false
}

func (form *flowForm) beginRebuild(on *canvas) {
	form.Rebuilding, form.Outdated, form.Swept = true, false, 0
	form.Fresh = form.Fresh.cleared(len(on.costs))
	form.Far.start(on, form.Goals)
}

// sweep ends a rebuild whose wave is done, by clearing the directions of cells
// that have become walls or lost their route.
func (form *flowForm) sweep(budget int) {
	if !form.Far.done() {
		return
	}
	for ; form.Swept < len(form.Fresh) && budget > 0; form.Swept, budget = form.Swept+1, budget-sweepCost {
		missed := ^(form.Far.Reached[form.Swept] | form.Fresh[form.Swept])
		for ; missed != 0; missed &= missed - 1 {
			if index := 64*form.Swept + bits.TrailingZeros64(missed); index < len(form.Directions) {
				form.Directions[index] = None
			}
		}
	}
	if form.Swept == len(form.Fresh) {
		form.Rebuilding, form.Swept = false, 0
		form.Far.Reached, form.Fresh = form.Far.Reached[:0], form.Fresh[:0]
	}
}

// StateForm implements [state.Former].
func (f *FlowField) StateForm() (form any, version int) { return &f.form, 1 }

// StateRestored implements [state.Former].
func (f *FlowField) StateRestored() {}

// StateLoaded implements [state.Former].
func (f *FlowField) StateLoaded() error {
	form := f.form.Read()
	cells := len(form.Directions)
	if uint(form.Width) > MaxSide || uint(form.Height) > MaxSide || cells != form.Width*form.Height {
		return errors.New("the flow field's directions do not match its size")
	}
	if cells > 0 && slices.Max(form.Directions) > Goal {
		return errors.New("the flow field holds an unknown direction")
	}
	if form.Rebuilding && (!form.Far.fits(form.Width, form.Height) ||
		len(form.Fresh) != bitsetWords(cells) || form.Swept < 0 || form.Swept > len(form.Fresh)) {
		return errors.New("the flow field's rebuild does not match its size")
	}
	return nil
}

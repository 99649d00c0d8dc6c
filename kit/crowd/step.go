package crowd

import (
	"sync/atomic"
	"unsafe"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/profile"
)

// A workspace is everything of a crowd that is not state: the index, buffers,
// and the arguments of the call under way, which its threads share.
type workspace struct {
	table table
	index index
	team  team

	rows
	rules
	directions []nav.Direction
	costs      []uint8

	next  []uint32 // the square of each row after moving, or noSquare
	order []uint32 // the old row of each new row
	bands []band

	ranFar atomic.Bool // an agent has taken more than one step in this round
	piles  piles
}

// rows are the crowd's own columns.
type rows struct {
	id       []ID
	x, y     []fixed.Num32
	velocity []velocity
	speed    []int16
}

// workspace ties the workspace to the form as it is now, since the Crowd may
// have been moved, decoded or rolled back since the last call.
func (c *Crowd[C]) workspace() *workspace {
	if c.work == nil {
		columns, err := columnsOf[C]()
		if err != nil {
			panic(err)
		}
		c.work = &workspace{table: table{columns: columns}}
		c.work.team.init(c.work.runPart)
	}
	c.work.table.form = unsafe.Pointer(&c.form)
	return c.work
}

// bind hands the columns to the kernels.
func (c *Crowd[C]) bind(w *workspace) {
	if err := w.table.checkLengths(); err != nil {
		panic(err)
	}
	f := &c.form
	w.rows = rows{f.ID, f.X, f.Y, f.Velocity, f.Speed}
}

// Follow turns every agent toward the direction that field gives for its cell,
// at its own speed. Velocity changes over about a fifth of a second, which
// rounds off the field's corners and lets a knock-back fade. Where the field has
// no direction, the agent slows to a stop, as all do in a field of another size.
//
// Call it before Step, with the ticks per second. To steer some agents another
// way, call [Crowd.SetVelocity] between the two.
func (c *Crowd[C]) Follow(field *nav.FlowField, tickRate int) {
	w := c.workspace()
	c.bind(w)
	w.setArea(c.form.Area.clamped())
	w.setRate(tickRate)
	w.directions = field.Directions()
	if len(w.directions) != int(w.width*w.height) {
		w.directions = nowhere
	}
	w.team.run(following, partsOf(len(w.id)), threadsFor(len(w.id)))
	w.directions = nil
}

// nowhere and solid stand in for a field and a grid that don't fit the crowd.
var (
	nowhere = []nav.Direction{nav.None}
	solid   = []uint8{nav.Wall}
)

// Step moves the crowd by one tick of tickRate to the second. Each agent walks
// by its velocity, less the more tightly it is packed, and is pushed away from
// the agents within one unit. It slides along the walls of grid, and passes
// through none at any speed. Below 20 ticks to the second, Step works in several
// rounds, and takes that much longer.
//
// If the grid has changed its size, the crowd takes the new one: agents beyond it
// move to its edge, and none walks in that round. A grid with no cells, or wider
// than [MaxSide] units, counts as all wall.
//
// Step then drops removed rows and renumbers the rest, by place. It panics if
// the game has changed the length of a column.
func (c *Crowd[C]) Step(grid *nav.Grid, tickRate int) {
	defer profile.Begin("crowd").End()
	costs := c.form.fit(grid)
	w := c.indexed()
	c.bind(w)
	rate := max(1, tickRate)
	rounds := (leastRate-1)/rate + 1
	w.setRate(rate * rounds)
	w.costs = costs
	for range rounds {
		c.round(w)
	}
	c.form.Sorted, c.form.Removed = c.Len(), 0
	w.costs = nil
}

func (c *Crowd[C]) round(w *workspace) {
	threads, firstAdded := threadsFor(len(w.id)), w.index.rows
	w.next = resized(w.next, len(w.id))
	w.ranFar.Store(false)
	section := profile.Begin("move")
	w.team.run(moving, partsOf(firstAdded), threads)
	defer section.Next("sort").End()
	w.noteSquares(firstAdded)
	lines := 1
	if w.ranFar.Load() {
		lines = farLines
	}
	w.sort(threads, lines)
	c.bind(w)
	if w.spreadPiles(firstAdded) {
		w.next = w.next[:len(w.id)]
		copy(w.next, w.index.square)
		for _, row := range w.piles.moved {
			w.next[row] = w.nextSquare(w.id[row], w.x[row], w.y[row])
		}
		w.sort(threads, w.piles.lines)
		c.bind(w)
	}
}

// noteSquares fills next for the rows from first on.
func (w *workspace) noteSquares(first int) {
	for row := first; row < len(w.id); row++ {
		w.next[row] = w.nextSquare(w.id[row], w.x[row], w.y[row])
	}
}

// fit gives the crowd the size of grid, if that is allowed, and returns the cells to walk on.
func (f *form[C]) fit(grid *nav.Grid) (costs []uint8) {
	size, costs := area{int32(grid.Width()), int32(grid.Height()), f.Area.CellShift}, grid.Costs()
	if size != size.clamped() {
		if len(f.ID) == 0 {
			return solid
		}
		size, costs = f.Area.clamped(), solid
	}
	if size != f.Area {
		f.Area, f.Sorted = size, 0
		lastX, lastY := size.last()
		for row := range f.ID {
			f.X[row], f.Y[row] = min(f.X[row], lastX), min(f.Y[row], lastY)
		}
	}
	return costs
}

// A phase is one pass over the crowd. Its parts write to different memory and
// read nothing that another part writes, so they may run in any order.
type phase uint8

const (
	following phase = iota
	moving
	counting
	placing
)

const (
	partRows  = 4096 // rows in one part of following and moving
	batchRows = 256  // rows whose pushes stay in the first-level cache
)

func partsOf(rows int) int { return (rows + partRows - 1) / partRows }

func (w *workspace) runPart(p phase, part int) {
	first := part * partRows
	switch p {
	case following:
		w.follow(first, min(first+partRows, len(w.id)))
	case moving:
		var buffer [batchRows]push
		for end := min(first+partRows, w.index.rows); first < end; first += batchRows {
			pushes := buffer[:min(batchRows, end-first)]
			w.separate(first, pushes)
			w.move(first, pushes)
		}
	case counting:
		w.count(&w.bands[part])
	case placing:
		w.place(&w.bands[part])
	}
}

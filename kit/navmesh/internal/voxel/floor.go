package voxel

import (
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// tolerance absorbs the rounding of heights, so that a step of exactly the agent's climb is climbed.
const tolerance = 8

// A footing says what the top of a solid is good for.
type footing uint8

const (
	steep footing = iota // nothing walkable is within a climb of it
	brink                // walkable, but the cell may reach over a drop
	bump                 // too steep itself, but low enough to step over
	firm
)

// A floor is the top of a solid, with room for the agent above it.
type floor struct {
	top, ceiling int32
	height       int32 // at the cell's centre
	step         int32 // the most that a neighbour may differ
	column       int32
	links        [4]int32 // the floor that the agent steps to in each direction, or 0
	footing      footing
	area         uint8
	run          uint8 // cells along X to the nearest blocked one
	tight        uint8 // 0 if the agent fits at the cell's centre
	close        uint8 // 0 if all of the cell is the agent's radius, less the leeway, from anything blocked
	taken        bool  // it belongs to a sheet
}

func (f *floor) fits() bool { return f.tight == 0 }

// floors lists a field's floors by column, from the bottom up. The first stands for none.
type floors struct {
	all    []floor
	starts []int32 // of each column, and the end of the last
	bases  []int32 // the underside of each column's lowest solid
}

func (fs *floors) collect(f *Field) {
	fs.all = append(fs.all[:0], floor{})
	fs.starts, fs.bases = zeroed(fs.starts, int32(len(f.heads)+1)), zeroed(fs.bases, int32(len(f.heads)))
	for column, at := range f.heads {
		fs.starts[column], fs.bases[column] = int32(len(fs.all)), 2*plane.Limit
		if at != 0 {
			fs.bases[column] = f.solids[at].low
		}
		for ; at != 0; at = f.solids[at].next {
			s := &f.solids[at]
			fs.all = append(fs.all, floor{})
			added := &fs.all[len(fs.all)-1]
			added.top, added.ceiling, added.height, added.column, added.area = s.top, 2*plane.Limit, s.top, int32(column), s.area
			// A slope that the agent may walk is never a step too high, however little it can climb.
			added.step = min(max(f.agent.Climb, s.rise)+tolerance, f.agent.Height-1)
			if s.next != 0 {
				added.ceiling = f.solids[s.next].low
			}
			if s.top-s.floor <= tolerance {
				added.footing, added.height = firm, s.centre
			} else if s.top-s.floor <= f.agent.Climb+tolerance {
				added.footing = bump
			}
		}
	}
	fs.starts[len(f.heads)] = int32(len(fs.all))
}

// link joins each floor to those beside it, in both directions at once.
func (fs *floors) link(f *Field) {
	for z := range f.depth {
		for x := range f.width {
			column := z*f.width + x
			for i := fs.starts[column]; i < fs.starts[column+1]; i++ {
				if x+1 < f.width {
					fs.join(i, column+1, sheet.East, f.agent.Height)
				}
				if z+1 < f.depth {
					fs.join(i, column+f.width, sheet.South, f.agent.Height)
				}
			}
		}
	}
}

func (fs *floors) join(index, column int32, direction int, height int32) {
	from := &fs.all[index]
	for i := fs.starts[column]; i < fs.starts[column+1]; i++ {
		to := &fs.all[i]
		high := max(from.top, to.top)
		if high-min(from.top, to.top) <= max(from.step, to.step) && min(from.ceiling, to.ceiling)-high >= height {
			from.links[direction], to.links[direction^1] = i, index
			return
		}
	}
}

// markBrinks takes away floors beside a drop, since a face fills each cell that
// it touches. It also takes bumps by which the agent would scale a wall in two steps.
func (fs *floors) markBrinks(f *Field) {
	offsets := [4]int32{sheet.West: -1, sheet.East: 1, sheet.North: -f.width, sheet.South: f.width}
	for i := range fs.all {
		at := &fs.all[i]
		if at.footing == steep {
			continue
		}
		if at.footing == bump && fs.spread(at) > at.step {
			at.footing = brink
		}
		if f.agent.Exact || min(at.links[0], at.links[1], at.links[2], at.links[3]) != 0 {
			continue
		}
		for direction, link := range at.links {
			if link == 0 && fs.drops(at, at.column+offsets[direction], f.agent.Height) {
				at.footing = brink
			}
		}
	}
}

// spread returns the range of the heights to which the agent can step.
func (fs *floors) spread(at *floor) int32 {
	low, high := at.top, at.top
	for _, link := range at.links {
		if link != 0 {
			low, high = min(low, fs.all[link].top), max(high, fs.all[link].top)
		}
	}
	return high - low
}

// drops reports whether the agent could leave a floor for a column, and would fall there.
func (fs *floors) drops(from *floor, column, height int32) bool {
	if column < 0 || int(column) >= len(fs.bases) || fs.bases[column]-from.top >= height {
		return true
	}
	for i := fs.starts[column]; i < fs.starts[column+1]; i++ {
		if to := &fs.all[i]; to.top < from.top && to.ceiling-from.top >= height {
			return true
		}
	}
	return false
}

// erode marks the floors that are within the agent's radius of a blocked cell.
// It finds the nearest such cell in each row, and then spreads its effect along the columns.
func (fs *floors) erode(agent Agent) {
	all, far := fs.all, uint8(agent.reach()+1)
	for i := range all {
		if at := &all[i]; at.footing >= bump {
			at.run = min(all[at.links[sheet.West]].run+1, far)
		}
	}
	var tight, near [256]uint8
	for run := range far {
		tight[run] = rowsWithin(int32(run), agent.Radius, plane.Cell/2)
		near[run] = rowsWithin(int32(run), agent.Radius-agent.leeway(), plane.Cell)
	}
	all[0].tight, all[0].close = tight[0], near[0]
	for i := len(all) - 1; i > 0; i-- {
		at := &all[i]
		at.run = min(at.run, all[at.links[sheet.East]].run+1)
		south := &all[at.links[sheet.South]]
		at.tight, at.close = max(tight[at.run]+1, south.tight)-1, max(near[at.run]+1, south.close)-1
	}
	for i := range all {
		at := &all[i]
		north := &all[at.links[sheet.North]]
		at.tight, at.close = max(at.tight+1, north.tight)-1, max(at.close+1, north.close)-1
	}
}

// rowsWithin counts the rows, from a blocked cell's own onward, in which the
// cell a run along X from it is within a distance. The slack comes off each axis.
func rowsWithin(run, distance, slack int32) (rows uint8) {
	if run == 0 {
		rows = 1
	}
	for {
		gap := plane.Point{X: max(run*plane.Cell-slack, 0), Z: max(int32(rows)*plane.Cell-slack, 0)}
		if plane.Distance(plane.Point{}, gap) >= int64(distance) {
			return rows
		}
		rows++
	}
}

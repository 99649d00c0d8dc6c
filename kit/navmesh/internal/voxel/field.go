// Package voxel finds where an agent fits in one tile of a level. It cuts
// triangles into columns of solid matter, links the floors on top of them, takes
// the agent's radius off their edges, and splits what is left into sheets.
//
// The method is that of Mikko Mononen's Recast. Here heights are not rounded to
// layers, and the radius is taken off by the true distance.
package voxel

import (
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// MaxStoreys is the most floors that may lie above each other.
const MaxStoreys = 256

// noFloor is the floor of a solid that has no walkable face.
const noFloor = -2 * plane.Limit

// An Agent is the size of whoever walks, in units.
type Agent struct {
	Radius, Height, Climb int32
	// Exact says that the faces end where the ground does, so that a cell
	// which one only touches is not taken for a ledge.
	Exact bool
}

// reach is the farthest that a blocked cell can be, in cells, and still be in the agent's way.
func (a Agent) reach() int32 { return (a.Radius + plane.Cell/2 - 1) >> plane.CellBits }

// leeway is how much nearer than its radius an outline may bring the agent to a
// blocked cell. A face seldom fills the cell that it blocks, so that gives more.
func (a Agent) leeway() int32 {
	if a.Exact {
		return plane.HalfDiagonal
	}
	return plane.Cell
}

// Padding is how many cells around a tile decide what is walkable in it.
func (a Agent) Padding() int32 { return a.reach() + 2 }

// A surface is a walkable face within one cell.
type surface struct {
	floor  int32 // its highest point
	centre int32 // its height at the cell's centre
	rise   int32 // how far its slope rises across a cell
	area   uint8
}

// above orders surfaces fully, so that the order of triangles leaves no trace.
func (s *surface) above(other *surface) bool {
	switch {
	case s.floor != other.floor:
		return s.floor > other.floor
	case s.area != other.area:
		return s.area > other.area
	case s.centre != other.centre:
		return s.centre > other.centre
	}
	return s.rise > other.rise
}

// A solid is a stretch of a column in which the agent has no room.
type solid struct {
	low, top int32
	next     int32 // the solid above, or 0
	surface        // the highest that it contains
}

// A Field holds the solids of one tile and its padding. It is reused from tile to tile.
type Field struct {
	agent        Agent
	x, z         int32 // the first cell
	width, depth int32
	heads        []int32 // each column's lowest solid
	solids       []solid
	free         int32
	crowded      bool // a column has too many storeys

	row    row
	floors floors
	split  splitter
}

// Reset empties the field, and places it over a tile.
func (f *Field) Reset(agent Agent, x, z, width, depth int32) {
	padding := agent.Padding()
	f.agent = agent
	f.x, f.z, f.width, f.depth = x-padding, z-padding, width+2*padding, depth+2*padding
	f.heads = zeroed(f.heads, f.width*f.depth)
	f.solids = append(f.solids[:0], solid{})
	f.free, f.crowded = 0, false
	f.row.lows, f.row.tops = zeroed(f.row.lows, f.width+2), zeroed(f.row.tops, f.width+2)
}

// Crowded reports whether more than MaxStoreys floors lay above each other.
func (f *Field) Crowded() bool { return f.crowded }

// AddLevel puts ground at height 0 in each cell for which areaAt gives an area and true.
func (f *Field) AddLevel(areaAt func(x, z int32) (uint8, bool)) {
	for z := range f.depth {
		for x := range f.width {
			if area, open := areaAt(f.x+x, f.z+z); open {
				f.add(z*f.width+x, solid{surface: surface{area: area}})
			}
		}
	}
}

// add puts a solid in a column, and joins it to any that are too near for the agent to fit between.
func (f *Field) add(column int32, s solid) {
	below, at := int32(0), f.heads[column]
	for storeys := 1; at != 0 && f.solids[at].top+f.agent.Height <= s.low; storeys++ {
		if storeys == MaxStoreys {
			f.crowded = true
			return
		}
		below, at = at, f.solids[at].next
	}
	if at != 0 && f.solids[at].low < s.top+f.agent.Height {
		joined := &f.solids[at]
		joined.absorb(&s)
		for joined.next != 0 && f.solids[joined.next].low < joined.top+f.agent.Height {
			index, above := joined.next, &f.solids[joined.next]
			joined.absorb(above)
			joined.next, above.next = above.next, f.free
			f.free = index
		}
		return
	}
	s.next = at
	index := f.free
	if index != 0 {
		f.free = f.solids[index].next
		f.solids[index] = s
	} else {
		index = int32(len(f.solids))
		f.solids = append(f.solids, s)
	}
	if below == 0 {
		f.heads[column] = index
	} else {
		f.solids[below].next = index
	}
}

func (s *solid) absorb(other *solid) {
	s.low, s.top = min(s.low, other.low), max(s.top, other.top)
	if other.above(&s.surface) {
		s.surface = other.surface
	}
}

func zeroed[T any](memory []T, count int32) []T {
	memory = slices.Grow(memory[:0], int(count))[:count]
	clear(memory)
	return memory
}

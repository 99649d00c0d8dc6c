package voxel

import (
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// spill is how many steps past the ground a sheet's heights go on: across a
// margin's corner, and across the cell that interpolation reads beyond that.
const spill = 4

// Sheets returns the ground of the tile on which the agent fits.
func (f *Field) Sheets() (sheets []sheet.Sheet) {
	if len(f.solids) == 1 {
		return nil
	}
	f.floors.collect(f)
	f.floors.link(f)
	f.floors.markBrinks(f)
	f.floors.erode(f.agent)
	s := &f.split
	s.reset(f)
	for i := range s.floors {
		if s.available(int32(i)) {
			s.grow(int32(i))
			sheets = append(sheets, s.draw(f))
		}
	}
	return sheets
}

// A splitter gathers floors into sheets, a whole run along X at a time, so that
// sheets meet along straight lines.
type splitter struct {
	floors  []floor
	offsets [4]int32 // from a column to its neighbours
	inside  []bool   // by column: it is part of the tile
	owners  []int32  // by column: the growing sheet's floor
	members []int32
	queue   []int32

	heights []int32 // by cell of the sheet
	reached []bool
	fringe  []fringeCell
}

// A fringeCell is a cell of a sheet from which its heights spread.
type fringeCell struct{ x, z, floor, steps int32 }

func (s *splitter) reset(f *Field) {
	s.floors = f.floors.all
	s.offsets = [4]int32{sheet.West: -1, sheet.East: 1, sheet.North: -f.width, sheet.South: f.width}
	s.inside, s.owners = zeroed(s.inside, f.width*f.depth), zeroed(s.owners, f.width*f.depth)
	padding := f.agent.Padding()
	for z := padding; z < f.depth-padding; z++ {
		for x := padding; x < f.width-padding; x++ {
			s.inside[z*f.width+x] = true
		}
	}
}

func (s *splitter) available(index int32) bool {
	at := &s.floors[index]
	return at.fits() && !at.taken && s.inside[at.column]
}

func (s *splitter) grow(seed int32) {
	s.members, s.queue = s.members[:0], append(s.queue[:0], seed)
	for next := 0; next < len(s.queue); next++ {
		first := s.queue[next]
		for s.available(s.floors[first].links[sheet.West]) {
			first = s.floors[first].links[sheet.West]
		}
		if s.compatible(first) {
			s.take(first)
		}
	}
}

// compatible reports whether a run neither lies over the sheet nor beside it at another level.
func (s *splitter) compatible(first int32) bool {
	for i := first; s.available(i); i = s.floors[i].links[sheet.East] {
		at := &s.floors[i]
		if s.owners[at.column] != 0 {
			return false
		}
		for direction, offset := range &s.offsets {
			if owner := s.owners[at.column+offset]; owner != 0 && owner != at.links[direction] {
				return false
			}
		}
	}
	return true
}

func (s *splitter) take(first int32) {
	var queued [4]int32 // the floor that continues the run last queued on each side
	for i := first; s.available(i); i = s.floors[i].links[sheet.East] {
		at := &s.floors[i]
		at.taken, s.owners[at.column] = true, i
		s.members = append(s.members, i)
		for direction := sheet.North; direction <= sheet.South; direction++ {
			link := at.links[direction]
			if !s.available(link) {
				queued[direction] = 0
				continue
			}
			if link != queued[direction] {
				s.queue = append(s.queue, link)
			}
			queued[direction] = s.floors[link].links[sheet.East]
		}
	}
}

var (
	stepX = [4]int32{sheet.West: -1, sheet.East: 1}
	stepZ = [4]int32{sheet.North: -1, sheet.South: 1}
)

// draw turns the members into a sheet, and frees their columns.
func (s *splitter) draw(f *Field) sheet.Sheet {
	left, right, near, far := f.width, int32(0), f.depth, int32(0)
	for _, member := range s.members {
		column := s.floors[member].column
		x, z := column%f.width, column/f.width
		left, right, near, far = min(left, x-1), max(right, x+1), min(near, z-1), max(far, z+1)
	}
	out := sheet.Sheet{X: f.x + left, Z: f.z + near, Width: right - left + 1, Depth: far - near + 1}
	count := out.Width * out.Depth
	out.Cells = make([]uint8, count)
	s.heights, s.reached, s.fringe = zeroed(s.heights, count), zeroed(s.reached, count), s.fringe[:0]
	base, level := s.floors[s.members[0]].height, true
	for _, member := range s.members {
		at := &s.floors[member]
		x, z := at.column%f.width-left, at.column/f.width-near
		cell := z*out.Width + x
		out.Cells[cell], s.heights[cell], s.reached[cell] = sheet.Ground+at.area, at.height, true
		level = level && at.height == base
		border := false
		for direction, link := range &at.links {
			if s.owners[at.column+s.offsets[direction]] != 0 {
				continue
			}
			border = true
			if beyond := &s.floors[link]; beyond.fits() {
				across := cell + stepZ[direction]*out.Width + stepX[direction]
				s.heights[across], s.reached[across] = beyond.height, true
				level = level && beyond.height == base
				out.Gates = append(out.Gates, sheet.Gate{Cell: uint16(cell), Direction: uint8(direction), Height: beyond.height})
				s.fringe = append(s.fringe, fringeCell{x + stepX[direction], z + stepZ[direction], link, 1})
			}
		}
		if border {
			s.fringe = append(s.fringe, fringeCell{x, z, member, 0})
		}
	}
	for _, member := range s.members {
		s.owners[s.floors[member].column] = 0
	}
	s.spread(&out)
	out.Heights = []int32{base}
	if !level {
		out.Heights = s.allHeights(base)
	}
	return out
}

// spread continues the heights past the ground, and marks the margins on the way.
func (s *splitter) spread(out *sheet.Sheet) {
	for next := 0; next < len(s.fringe); next++ {
		from := s.fringe[next]
		for direction, link := range &s.floors[from.floor].links {
			x, z := from.x+stepX[direction], from.z+stepZ[direction]
			cell := z*out.Width + x
			if x < 0 || z < 0 || x >= out.Width || z >= out.Depth || s.reached[cell] {
				continue
			}
			to := &s.floors[link]
			s.heights[cell], s.reached[cell] = s.heights[from.z*out.Width+from.x], true
			if to.footing == firm {
				s.heights[cell] = to.height
			}
			if to.close == 0 && !to.fits() {
				out.Cells[cell] = sheet.Margin
			}
			if from.steps+1 < spill {
				s.fringe = append(s.fringe, fringeCell{x, z, link, from.steps + 1})
			}
		}
	}
}

// allHeights gives each cell that was not reached the height of the one before it.
func (s *splitter) allHeights(previous int32) []int32 {
	heights := slices.Clone(s.heights)
	for cell, reached := range s.reached {
		if !reached {
			heights[cell] = previous
		}
		previous = heights[cell]
	}
	return heights
}

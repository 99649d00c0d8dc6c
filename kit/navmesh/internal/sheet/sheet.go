// Package sheet holds what a bake keeps of a level's triangles: for each tile,
// pictures of the ground on which an agent fits. Polygons are made from them,
// again whenever an obstacle changes, and heights are read from them.
package sheet

import (
	"errors"
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// The values of a cell.
const (
	Solid  uint8 = iota // no polygon may reach into it
	Margin              // near a wall, but a straightened outline may cut across it
	Ground              // walkable; Ground+n has area n
)

// Areas is the number of kinds of ground.
const Areas = 32

// The directions from a cell to its neighbours.
const (
	West  = iota // -X
	East         // +X
	North        // -Z
	South        // +Z
)

// A Sheet is a connected piece of ground within one tile that nowhere lies
// above itself. Its rectangle includes a border of one cell that is not ground.
type Sheet struct {
	X, Z         int32 // the first cell, counted from the mesh's origin
	Width, Depth int32
	Cells        []uint8
	// Heights are those of the cells' centres, continued a little past the
	// ground. A level sheet has only one.
	Heights []int32
	Gates   []Gate
}

// A Gate is a side of a cell at which the ground goes on in another sheet.
type Gate struct {
	Cell      uint16
	Direction uint8
	Height    int32 // of the cell beyond, which tells that sheet from those above and below it
}

// Leads reports whether there is a gate from a cell, in a direction, to ground of a height.
func (s *Sheet) Leads(from plane.Point, direction int, height int32) bool {
	return slices.Contains(s.Gates, Gate{uint16((from.Z-s.Z)*s.Width + from.X - s.X), uint8(direction), height})
}

// IsGround reports whether a cell is in the sheet, and walkable.
func (s *Sheet) IsGround(cell plane.Point) bool {
	x, z := cell.X-s.X, cell.Z-s.Z
	return x >= 0 && z >= 0 && x < s.Width && z < s.Depth && s.Cells[z*s.Width+x] >= Ground
}

// CellHeight returns the height of a cell, or of the nearest in the rectangle.
func (s *Sheet) CellHeight(x, z int32) int32 {
	if len(s.Heights) == 1 {
		return s.Heights[0]
	}
	return s.Heights[min(max(z-s.Z, 0), s.Depth-1)*s.Width+min(max(x-s.X, 0), s.Width-1)]
}

// Height interpolates between the centres of the four cells around p.
func (s *Sheet) Height(p plane.Point) int32 {
	if len(s.Heights) == 1 {
		return s.Heights[0]
	}
	x := min(max(p.X-s.X*plane.Cell-plane.Cell/2, 0), (s.Width-1)*plane.Cell-1)
	z := min(max(p.Z-s.Z*plane.Cell-plane.Cell/2, 0), (s.Depth-1)*plane.Cell-1)
	near := s.Heights[(z>>plane.CellBits)*s.Width+x>>plane.CellBits:]
	far := near[s.Width:]
	return blend(blend(near[0], near[1], x), blend(far[0], far[1], x), z)
}

func blend(a, b, at int32) int32 {
	return a + int32((int64(b-a)*int64(at&(plane.Cell-1)))>>plane.CellBits)
}

// HeightRange bounds the heights within a box whose corners are corners of cells.
func (s *Sheet) HeightRange(low, high plane.Point) (bottom, top int32) {
	if len(s.Heights) == 1 {
		return s.Heights[0], s.Heights[0]
	}
	bottom, top = plane.Limit, -plane.Limit
	first, last := low.X>>plane.CellBits-s.X-1, high.X>>plane.CellBits-s.X
	for z := low.Z>>plane.CellBits - s.Z - 1; z <= high.Z>>plane.CellBits-s.Z; z++ {
		for _, height := range s.Heights[z*s.Width+first : z*s.Width+last+1] {
			bottom, top = min(bottom, height), max(top, height)
		}
	}
	return bottom, top
}

// Hash folds the sheet into a hash.
func (s *Sheet) Hash(hash uint64) uint64 {
	const prime = 0x100000001b3
	hash = plane.Mix(plane.Mix(hash, plane.Pair(s.X, s.Z)), plane.Pair(s.Width, s.Depth))
	for _, cell := range s.Cells {
		hash = (hash ^ uint64(cell)) * prime
	}
	for _, height := range s.Heights {
		hash = (hash ^ uint64(uint32(height))) * prime
	}
	for _, gate := range s.Gates {
		hash = (hash ^ plane.Pair(4*int32(gate.Cell)+int32(gate.Direction), gate.Height)) * prime
	}
	return hash
}

// Check reports whether a loaded sheet is safe to use in the tile of the given first cell and side.
func (s *Sheet) Check(x, z, side int32) error {
	sized := min(s.Width, s.Depth) >= 3 && max(s.Width, s.Depth) <= side+2
	if !sized || s.X < x-1 || s.Z < z-1 || s.X > x+side+1-s.Width || s.Z > z+side+1-s.Depth {
		return errors.New("a piece of ground lies outside its tile")
	}
	count := int(s.Width * s.Depth)
	if len(s.Cells) != count || len(s.Heights) != count && len(s.Heights) != 1 {
		return errors.New("a piece of ground has the wrong number of cells")
	}
	if slices.Min(s.Heights) < -plane.Limit || slices.Max(s.Heights) > plane.Limit {
		return errors.New("a height is out of range")
	}
	for i, cell := range s.Cells {
		if cell >= Ground+Areas || cell >= Ground && !s.inner(int32(i)) {
			return errors.New("a cell of ground is invalid")
		}
	}
	for _, gate := range s.Gates {
		if !s.inner(int32(gate.Cell)) || gate.Direction > South {
			return errors.New("a piece of ground continues from outside itself")
		}
	}
	return nil
}

func (s *Sheet) inner(cell int32) bool {
	x, z := cell%s.Width, cell/s.Width
	return x > 0 && z > 0 && x < s.Width-1 && z < s.Depth-1
}

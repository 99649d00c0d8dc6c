package polygon

import (
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// noise has holes, cells that touch at a corner, and areas mixed cell by cell or in blots.
func noise(dice *rand.Rand) *sheet.Sheet {
	s := &sheet.Sheet{Width: 3 + dice.Int32N(30), Depth: 3 + dice.Int32N(30)}
	s.Cells = make([]uint8, s.Width*s.Depth)
	kinds, blot := 3+dice.IntN(3), 1+dice.Int32N(6)
	for range dice.IntN(len(s.Cells)) {
		x, z, value := 1+dice.Int32N(s.Width-2), 1+dice.Int32N(s.Depth-2), uint8(dice.IntN(kinds))
		for i := range blot * blot {
			s.Cells[min(z+i/blot, s.Depth-2)*s.Width+min(x+i%blot, s.Width-2)] = value
		}
		if dice.IntN(8) == 0 {
			s.Gates = append(s.Gates, sheet.Gate{Cell: uint16(z*s.Width + x), Direction: uint8(dice.IntN(4))})
		}
	}
	return s
}

// covering returns the areas of the polygons that hold a point, given in 64ths of a cell.
func covering(b *Builder, p plane.Point) (areas []uint8) {
	for _, polygon := range b.Polygons {
		sides, inside := b.Sides[polygon.First:polygon.End], true
		for i, side := range sides {
			inside = inside && plane.Turn(side.Start.Scale(64, 1), sides[(i+1)%len(sides)].Start.Scale(64, 1), p) > 0
		}
		if inside {
			areas = append(areas, polygon.Area)
		}
	}
	return areas
}

func TestPolygonsAreConvexNeverOverlapAndKeepOffSolidCells(t *testing.T) {
	var b Builder
	for seed := range uint64(300) {
		s := noise(rand.New(rand.NewPCG(seed, 1)))
		b.Build(s, s.Cells)
		for _, polygon := range b.Polygons {
			sides := b.Sides[polygon.First:polygon.End]
			for i, side := range sides {
				if plane.Turn(side.Start, sides[(i+1)%len(sides)].Start, sides[(i+2)%len(sides)].Start) < 0 {
					t.Fatalf("seed %d: %v is not convex", seed, sides)
				}
			}
		}
		for i, cell := range s.Cells {
			x, z := int32(i)%s.Width, int32(i)/s.Width
			deep := cell >= sheet.Ground
			for j := range int32(25) {
				deep = deep && s.Cells[min(max(z+j/5-2, 0), s.Depth-1)*s.Width+min(max(x+j%5-2, 0), s.Width-1)] == cell
			}
			// No side runs through this point, since the slope of one that did would need 64 cells.
			areas := covering(&b, plane.Point{X: 64*x + 31, Z: 64*z + 32})
			if len(areas) > 1 || cell == sheet.Solid && len(areas) > 0 || deep && (len(areas) == 0 || areas[0] != cell-sheet.Ground) {
				t.Fatalf("seed %d: cell %d, %d is %d, and is covered by the areas %v", seed, x, z, cell, areas)
			}
		}
	}
}

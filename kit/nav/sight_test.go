package nav

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

// touches reports whether the segment between two centres meets the closed square of a cell.
func touches(a, b, cell Cell) bool {
	dx, dy := b.X-a.X, b.Y-a.Y
	return min(a.X, b.X) <= cell.X && cell.X <= max(a.X, b.X) &&
		min(a.Y, b.Y) <= cell.Y && cell.Y <= max(a.Y, b.Y) &&
		2*abs(dx*(cell.Y-a.Y)-dy*(cell.X-a.X)) <= abs(dx)+abs(dy)
}

func TestLineOfSightIsBlockedByExactlyTheWallsThatItTouches(t *testing.T) {
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		cells := cellsOf(grid)
		for range 50 {
			a, b := randomCell(dice, grid), randomCell(dice, grid)
			want := !slices.ContainsFunc(cells, func(c Cell) bool { return !grid.Passable(c) && touches(a, b, c) })
			if grid.LineOfSight(a, b) != want || grid.LineOfSight(b, a) != want {
				t.Fatalf("between %v and %v, want %v", a, b, want)
			}
		}
	})
}

func TestSmoothedPathsKeepTheirEndsAndSightAndAreNoLonger(t *testing.T) {
	var finder Finder
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		path, found := finder.AppendPath(nil, grid, randomCell(dice, grid), randomCell(dice, grid))
		if !found {
			return
		}
		smooth := grid.Smooth(slices.Clone(path))
		if smooth[0] != path[0] || smooth[len(smooth)-1] != path[len(path)-1] || Length(smooth) > Length(path)+fixed.One>>20 {
			t.Fatalf("%v became %v", path, smooth)
		}
		for i := 1; i < len(smooth); i++ {
			if !grid.LineOfSight(smooth[i-1], smooth[i]) {
				t.Fatalf("%v crosses a wall before waypoint %d", smooth, i)
			}
		}
	})
}

func TestSmoothingDoesNotCutAcrossASwamp(t *testing.T) {
	grid := drawn(t,
		".999.",
		".999.",
		".....")
	path, _ := new(Finder).AppendPath(nil, grid, Cell{0, 0}, Cell{4, 0})
	want := []Cell{{0, 0}, {0, 1}, {1, 2}, {3, 2}, {4, 1}, {4, 0}}
	if got := grid.Smooth(path); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

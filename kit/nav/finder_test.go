package nav

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFinderFindsTheCheapestPath(t *testing.T) {
	var finder Finder
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		to := randomCell(dice, grid)
		want := cheapestCosts(grid, to)
		for range 20 {
			from := randomCell(dice, grid)
			path, found := finder.AppendPath(nil, grid, from, to)
			requireCheapest(t, grid, from, path, found, want[grid.index(from)])
			if found && path[len(path)-1] != to {
				t.Fatalf("%v does not end at %v", path, to)
			}
		}
	})
}

// Old peers have searched many times, and for their own interface; a joiner never has.
func TestWarmAndColdFindersGiveTheSameRoutes(t *testing.T) {
	var warm Finder
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		warm.AppendPathToward(nil, grid, randomCell(dice, grid), randomCell(dice, grid), dice.IntN(50))
		from, to := randomCell(dice, grid), randomCell(dice, grid)
		got, _ := warm.AppendPath(nil, grid, from, to)
		if want, _ := new(Finder).AppendPath(nil, grid, from, to); !slices.Equal(got, want) {
			t.Fatalf("warm gives %v, cold gives %v", got, want)
		}
	})
}

func TestNothingSlipsBetweenWallsThatTouchAtACorner(t *testing.T) {
	grid := drawn(t,
		"..#.",
		"..#.",
		"##..")
	from, to := Cell{1, 1}, Cell{2, 2}
	if path, found := new(Finder).AppendPath(nil, grid, from, to); found {
		t.Errorf("A* slips through by %v", path)
	}
	var field FlowField
	field.Update(grid, []Cell{to}, Unlimited)
	if field.At(from) != None {
		t.Errorf("the flow field slips through to the %v", field.At(from))
	}
	if grid.LineOfSight(from, to) || grid.LineOfSight(Cell{0, 0}, to) {
		t.Error("a line of sight slips through")
	}
}

func TestPathTowardStopsAtTheNearestCellThatItCanReach(t *testing.T) {
	grid := drawn(t,
		"....#.",
		"....#.")
	for _, c := range []struct {
		to      Cell
		budget  int
		end     Cell
		arrived bool
	}{
		{Cell{3, 1}, Unlimited, Cell{3, 1}, true},
		{Cell{4, 1}, Unlimited, Cell{3, 1}, false},
		{Cell{5, 0}, Unlimited, Cell{3, 0}, false},
		{Cell{2, 1 << 30}, Unlimited, Cell{2, 1}, false},
		{Cell{3, 0}, 2, Cell{1, 0}, false},
		{Cell{3, 0}, 0, Cell{0, 0}, false},
	} {
		path, arrived := new(Finder).AppendPathToward(nil, grid, Cell{}, c.to, c.budget)
		if path[0] != (Cell{}) || path[len(path)-1] != c.end || arrived != c.arrived {
			t.Errorf("%+v: got %v, %v", c, path, arrived)
		}
	}
}

func TestSearchRunsStraightAcrossOpenGround(t *testing.T) {
	grid, _ := NewGrid(400, 400)
	if _, arrived := new(Finder).AppendPathToward(nil, &grid, Cell{390, 5}, Cell{10, 200}, 400); !arrived {
		t.Error("a path of 381 cells needed a search of more than 400")
	}
}

func TestBothSearchesSpanTheWidestGridAtTheHighestCost(t *testing.T) {
	grid, _ := NewGrid(MaxSide, 3)
	from, to := Cell{MaxSide - 1, 0}, Cell{0, 0}
	grid.Fill(from, Cell{0, 2}, 255)
	grid.Fill(Cell{1, 1}, Cell{MaxSide - 2, 1}, 254)
	var field FlowField
	field.Update(&grid, []Cell{to}, Unlimited)
	want := stepCost(&grid, from, Cell{MaxSide - 2, 1}) + 254*(MaxSide-3) + stepCost(&grid, Cell{1, 1}, to)
	path, found := field.AppendPath(nil, from)
	requireCheapest(t, &grid, from, path, found, want)
	path, found = new(Finder).AppendPath(nil, &grid, from, to)
	requireCheapest(t, &grid, from, path, found, want)
}

func TestRepeatedSearchesAllocateNothing(t *testing.T) {
	grid, _ := NewGrid(64, 64)
	grid.Fill(Cell{30, 0}, Cell{30, 60}, Wall)
	var finder Finder
	var path []Cell
	if allocations := testing.AllocsPerRun(3, func() {
		path, _ = finder.AppendPath(path[:0], &grid, Cell{0, 0}, Cell{63, 0})
		path = grid.Smooth(path)
	}); allocations != 0 {
		t.Errorf("a search allocated %v times", allocations)
	}
}

package nav

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func requireCheapestField(t *testing.T, field *FlowField, grid *Grid, goals []Cell) {
	t.Helper()
	want := cheapestCosts(grid, goals...)
	for index, from := range cellsOf(grid) {
		path, found := field.AppendPath(nil, from)
		requireCheapest(t, grid, from, path, found, want[index])
		if found && !slices.Contains(goals, path[len(path)-1]) || !found && field.At(from) != None {
			t.Fatalf("from %v the field leads %v, to none of %v", from, field.At(from), goals)
		}
	}
}

func TestFlowFieldGivesEveryCellItsCheapestRoute(t *testing.T) {
	var field FlowField
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		goals := []Cell{randomCell(dice, grid), randomCell(dice, grid), {-1, 0}, {0, grid.Height()}}
		if !field.Update(grid, goals, Unlimited) {
			t.Fatal("an unlimited update did not finish")
		}
		requireCheapestField(t, &field, grid, goals)
	})
}

func TestBudgetDoesNotChangeTheFinishedField(t *testing.T) {
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		goals := []Cell{randomCell(dice, grid), randomCell(dice, grid)}
		var atOnce, slowly FlowField
		atOnce.Update(grid, goals, Unlimited)
		for budget := 1 + dice.IntN(9); !slowly.Update(grid, goals, budget); {
		}
		if !slices.Equal(atOnce.Directions(), slowly.Directions()) {
			t.Fatal("the fields differ")
		}
	})
}

func TestFieldNeverLoopsWhileGoalsAndWallsMoveAndThenSettles(t *testing.T) {
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		var field FlowField
		goals := []Cell{randomCell(dice, grid), randomCell(dice, grid)}
		budget, cells := 4+dice.IntN(60), cellsOf(grid)
		for range 40 {
			goals[0] = goals[0].Step(Direction(dice.IntN(10)))
			if dice.IntN(8) == 0 {
				goals[1] = randomCell(dice, grid)
				grid.Set(randomCell(dice, grid), uint8(dice.IntN(3)))
			}
			field.Update(grid, goals, budget)
			for _, at := range cells {
				for steps := 0; at != at.Step(field.At(at)); steps++ {
					at = at.Step(field.At(at))
					if steps > len(cells) {
						t.Fatalf("the field loops through %v", at)
					}
				}
			}
		}
		for !field.Update(grid, goals, budget) {
		}
		requireCheapestField(t, &field, grid, goals)
	})
}

func TestCellsNearAMovingGoalFollowItDuringALongRebuild(t *testing.T) {
	grid, _ := NewGrid(300, 300)
	var field FlowField
	for x := 20; x < 80; x++ {
		goal := Cell{x, 50}
		if field.Update(&grid, []Cell{goal}, 1000) {
			t.Fatal("the rebuild is too short for this test")
		}
		if path, _ := field.AppendPath(nil, Cell{x - 5, 50}); len(path) != 6 || path[5] != goal {
			t.Fatalf("with the goal at %v, a chaser takes %v", goal, path)
		}
	}
}

func TestUpdateChangesOnlyAboutItsBudgetOfCells(t *testing.T) {
	const budget = 500
	grid, _ := NewGrid(200, 200)
	var field FlowField
	before := make([]Direction, len(grid.Costs()))
	for done := false; !done; copy(before, field.Directions()) {
		done = field.Update(&grid, []Cell{{100, 100}}, budget)
		changed := 0
		for index, way := range field.Directions() {
			if way != before[index] {
				changed++
			}
		}
		if changed > 2*budget {
			t.Fatalf("one update changed %d cells", changed)
		}
	}
}

// chase returns one tick of a field that follows four goals pacing to and fro.
func chase(field *FlowField, grid *Grid, budget int) (tick func()) {
	goals, ticks := make([]Cell, 4), 0
	return func() {
		ticks++
		for i := range goals {
			goals[i] = Cell{grid.Width()/4 + abs((ticks+i)/4%40-20), (i + 1) * grid.Height() / 5}
		}
		field.Update(grid, goals, budget)
	}
}

func TestSteadyUpdatesAllocateNothing(t *testing.T) {
	tick := chase(new(FlowField), randomGrid(rand.New(rand.NewPCG(1, 1)), 128, 128, false), 1000)
	if allocations := testing.AllocsPerRun(1, func() {
		for range 200 {
			tick()
		}
	}); allocations != 0 {
		t.Errorf("200 updates allocated %v times", allocations)
	}
}

func BenchmarkFlowField(b *testing.B) {
	const budget = 4096
	open, _ := NewGrid(1024, 1024)
	for _, level := range []struct {
		name string
		grid *Grid
	}{
		{"open", &open},
		{"rubble", randomGrid(rand.New(rand.NewPCG(1, 1)), 1024, 1024, false)},
		{"terrain", randomGrid(rand.New(rand.NewPCG(1, 1)), 1024, 1024, true)},
	} {
		b.Run(level.name, func(b *testing.B) {
			tick := chase(new(FlowField), level.grid, budget)
			for b.Loop() {
				tick()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/budget, "ns/cell")
		})
	}
}

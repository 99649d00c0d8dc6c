package nav

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// drawn builds a grid from rows in which # is a wall, . is open and a digit is a cost.
func drawn(t testing.TB, rows ...string) *Grid {
	t.Helper()
	costs := []byte(strings.NewReplacer("#", "0", ".", "1").Replace(strings.Join(rows, "")))
	for i := range costs {
		costs[i] -= '0'
	}
	grid, err := FromCosts(len(rows[0]), len(rows), costs)
	if err != nil {
		t.Fatal(err)
	}
	return &grid
}

// randomGrid has one wall in five, and with terrain, costs over the whole range.
func randomGrid(dice *rand.Rand, width, height int, terrain bool) *Grid {
	costs := make([]uint8, width*height)
	for i := range costs {
		switch roll := dice.Uint64() % 10; {
		case roll < 2:
			costs[i] = Wall
		case roll < 6 && terrain:
			costs[i] = []uint8{2, 3, 100, 255}[roll-2]
		default:
			costs[i] = Open
		}
	}
	grid := adoptCosts(width, height, costs)
	return &grid
}

func randomCell(dice *rand.Rand, grid *Grid) Cell {
	return Cell{int(dice.Uint64() % uint64(grid.Width())), int(dice.Uint64() % uint64(grid.Height()))}
}

func cellsOf(grid *Grid) (cells []Cell) {
	for index := range grid.Costs() {
		cells = append(cells, Cell{index % grid.Width(), index / grid.Width()})
	}
	return cells
}

// stepCost states the rules of movement; an illegal step costs infinity.
func stepCost(grid *Grid, from, to Cell) float64 {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	if max(dx, dy) != 1 {
		return math.Inf(1)
	}
	for _, touched := range []Cell{from, to, {from.X, to.Y}, {to.X, from.Y}} {
		if !grid.Passable(touched) {
			return math.Inf(1)
		}
	}
	return math.Sqrt(float64(dx+dy)) * float64(grid.Cost(to))
}

func pathCost(grid *Grid, path []Cell) (cost float64) {
	for i := 1; i < len(path); i++ {
		cost += stepCost(grid, path[i-1], path[i])
	}
	return cost
}

// cheapestCosts is the plain twin of both searches: it relaxes every step until
// nothing improves, and returns each cell's cost to the nearest goal.
func cheapestCosts(grid *Grid, goals ...Cell) []float64 {
	best := make([]float64, len(grid.Costs()))
	for i := range best {
		best[i] = math.Inf(1)
	}
	for _, goal := range goals {
		if grid.Passable(goal) {
			best[grid.index(goal)] = 0
		}
	}
	cells := cellsOf(grid)
	for improved := true; improved; {
		improved = false
		for index, from := range cells {
			for way := East; way <= NorthEast; way++ {
				to := from.Step(way)
				if !grid.Contains(to) {
					continue
				}
				if cost := best[grid.index(to)] + stepCost(grid, from, to); cost < best[index] {
					best[index], improved = cost, true
				}
			}
		}
	}
	return best
}

func requireCheapest(t *testing.T, grid *Grid, from Cell, path []Cell, found bool, want float64) {
	t.Helper()
	if found == math.IsInf(want, 1) {
		t.Fatalf("from %v: found is %v, but the cheapest cost is %v", from, found, want)
	}
	if found && (path[0] != from || math.Abs(pathCost(grid, path)-want) > 1e-6) {
		t.Fatalf("from %v: %v costs %v, want %v", from, path, pathCost(grid, path), want)
	}
}

// forRandomGrids runs check on small seeded grids of many shapes, half with terrain.
func forRandomGrids(check func(dice *rand.Rand, grid *Grid)) {
	for seed := range uint64(120) {
		dice := rand.New(rand.NewPCG(seed, 0))
		check(dice, randomGrid(dice, 1+dice.IntN(24), 1+dice.IntN(24), seed%2 == 0))
	}
}

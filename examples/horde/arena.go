package horde

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

// The arena is a town of square blocks, with a keep in the middle one.
const (
	arenaCellSize  = 2
	blockCells     = 15
	unitsPerZombie = 2 // of area
)

// blocks are what a block may hold: walls from corner to corner, in cells from
// its middle. None comes within a cell of the block's edge or shuts in any
// ground, so all of the arena is connected.
var blocks = [][][4]int{
	{{-4, -4, -3, -3}, {3, -4, 4, -3}, {-4, 3, -3, 4}, {3, 3, 4, 4}},  // pillars
	{{-4, -4, 2, -4}, {-4, -4, -4, 2}, {4, 0, 4, 4}, {0, 4, 4, 4}},    // ruined corners
	{{-2, -2, 2, 1}, {-2, 2, 0, 3}},                                   // a house
	{{-5, -2, 3, -2}, {-3, 2, 5, 2}},                                  // an alley
	{{-4, 0, 4, 0}, {0, -4, 0, 4}},                                    // a cross
	{{-4, -3, 4, -3}, {-4, -3, -4, 3}, {4, -3, 4, 3}, {-4, 3, -2, 3}}, // a yard
	{{0, 0, 0, 0}, {-4, 3, -4, 3}, {4, -3, 4, -3}, {-3, -4, -3, -4}},  // posts
}

// generateArena builds a town with room for the given number of zombies.
func generateArena(zombies int, seed uint64) (level, error) {
	units := fixed.Sqrt(fixed.FromInt(unitsPerZombie * zombies)).Int()
	across := max(3, (units/arenaCellSize+blockCells-1)/blockCells) | 1 // odd, to have a middle
	grid, err := nav.NewGrid(across*blockCells, across*blockCells)
	if err != nil {
		return level{}, err
	}
	l := level{grid: grid, cellSize: arenaCellSize, start: nav.Cell{X: grid.Width() / 2, Y: grid.Height() / 2}}
	dice := rng.New(seed, "arena")
	for y := blockCells / 2; y < grid.Height(); y += blockCells {
		for x := blockCells / 2; x < grid.Width(); x += blockCells {
			if middle := (nav.Cell{X: x, Y: y}); middle != l.start {
				walls, turns := blocks[dice.IntN(len(blocks))], dice.IntN(4)
				for _, wall := range walls {
					l.grid.Fill(turned(middle, wall[0], wall[1], turns), turned(middle, wall[2], wall[3], turns), nav.Wall)
				}
			}
		}
	}
	l.buildKeep()
	return l, nil
}

// buildKeep surrounds the start with four walls, each with an open gate. The
// corners have fallen, so the keep slows the horde and never stops it.
func (l *level) buildKeep() {
	const reach, wall, gap = blockCells / 2, 4, 2
	for turns := range 4 {
		l.grid.Fill(turned(l.start, -wall, reach, turns), turned(l.start, wall, reach, turns), nav.Wall)
		gate := Gate{turned(l.start, -gap, reach, turns), turned(l.start, gap, reach, turns)}
		l.grid.Fill(gate.From, gate.To, nav.Open)
		l.gates = append(l.gates, gate)
	}
}

// turned returns the cell at an offset from middle, after some quarter turns.
func turned(middle nav.Cell, dx, dy, turns int) nav.Cell {
	for range turns {
		dx, dy = -dy, dx
	}
	return nav.Cell{X: middle.X + dx, Y: middle.Y + dy}
}

package horde

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/crowd"
	"github.com/lockstep/lockstep/kit/nav"
)

// A level is the ground of a match. Each of its open cells can be reached from start.
type level struct {
	grid     nav.Grid
	cellSize int // in units; a zombie is about 0.7 wide
	start    nav.Cell
	gates    []Gate
	heights  []int16 // of a 3D level
}

func mapSetting() lockstep.Setting {
	setting := lockstep.FileSetting("map", "a Moving AI map, a PNG mask, a Tiled map, or an OBJ or glTF level, in place of the generated arena")
	setting.Load, setting.Convert = loadMap, convertMap
	return setting
}

// loadLevel reads what convertMap wrote, and enlarges its cells until the zombies have room.
func loadLevel(file []byte, zombies int) (level, error) {
	heights, text, err := splitRelief(file)
	if err != nil {
		return level{}, err
	}
	grid, err := nav.ParseMovingAI(text)
	if err != nil {
		return level{}, err
	}
	if heights != nil && len(heights) != len(grid.Costs()) {
		return level{}, fmt.Errorf("it has %d heights for %d cells", len(heights), len(grid.Costs()))
	}
	l := level{grid: grid, cellSize: 1, heights: heights}
	cells := l.keepLargestRegion()
	if cells == 0 {
		return level{}, errors.New("it has no open cell")
	}
	const largestCell, mostPerUnit = 8, 2
	area := func() int { return cells * l.cellSize * l.cellSize }
	for area() < 3*zombies/2 && l.cellSize < largestCell && 2*l.cellSize*max(grid.Width(), grid.Height()) <= crowd.MaxSide {
		l.cellSize *= 2
	}
	if room := mostPerUnit * area(); zombies > room {
		return level{}, fmt.Errorf("it has room for %d zombies, not %d; lower the setting agents, or use a larger map", room, zombies)
	}
	return l, nil
}

// keepLargestRegion walls in every cell outside the largest connected region,
// so that nothing spawns out of reach. It puts the start as near the middle as
// that region comes, and returns its number of cells.
func (l *level) keepLargestRegion() int {
	width, costs := l.grid.Width(), l.grid.Costs()
	unvisited := slices.Clone(costs)
	var largest, region []int32
	visit := func(index int) {
		if index >= 0 && index < len(unvisited) && unvisited[index] != nav.Wall {
			unvisited[index] = nav.Wall
			region = append(region, int32(index))
		}
	}
	for seed := range costs {
		region = region[:0]
		visit(seed)
		for i := 0; i < len(region); i++ {
			index := int(region[i])
			visit(index - width)
			visit(index + width)
			if index%width > 0 {
				visit(index - 1)
			}
			if index%width < width-1 {
				visit(index + 1)
			}
		}
		if len(region) > len(largest) {
			largest, region = region, largest
		}
	}

	kept, nearest := make([]bool, len(costs)), -1
	for _, index := range largest {
		kept[index] = true
		cell := cellAt(&l.grid, int(index))
		dx, dy := cell.X-width/2, cell.Y-l.grid.Height()/2
		if distance := dx*dx + dy*dy; nearest < 0 || distance < nearest {
			l.start, nearest = cell, distance
		}
	}
	for index, keep := range kept {
		if !keep {
			l.grid.Set(cellAt(&l.grid, index), nav.Wall)
		}
	}
	return len(largest)
}

func cellAt(grid *nav.Grid, index int) nav.Cell {
	width := max(1, grid.Width())
	return nav.Cell{X: index % width, Y: index / width}
}

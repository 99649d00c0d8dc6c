package tiled

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/outline"
	"github.com/lockstep/lockstep/kit/nav"
)

const (
	// maxSpans bounds the rows of cells that a map's shapes are cut into, and
	// maxStrokes the work of painting them wherever their tiles are placed.
	maxSpans   = 4_000_000
	maxStrokes = 2 * maxTiles
)

var errTooMuchToDraw = errors.New("the map's shapes cover too many cells, taken together; use fewer or smaller ones")

// A canvas gathers a map's walls and costs. Its coordinates are the grid's.
type canvas struct {
	width, height int
	costs         []uint8 // the grid's
	whole         []uint8 // zero where the whole cell is a wall
	hasWall       bool

	figures []outline.Figure // all other walls
	corners int
	// incomplete says why the figures are not all there. The grid does not depend on that.
	incomplete error

	spans, strokes int
}

func newCanvas(width, height int) *canvas {
	open := slices.Repeat([]uint8{nav.Open}, width*height)
	return &canvas{width: width, height: height, costs: open, whole: slices.Clone(open)}
}

// A stamp is what one tile or object does to a canvas, from the cell where it is placed.
type stamp struct {
	cost    uint8
	spans   []outline.Span // the cells that get the cost
	whole   []nav.Cell
	figures []outline.Figure
}

// cover adds the cells that a figure reaches into to a stamp.
func (c *canvas) cover(s *stamp, figure outline.Figure) error {
	if err := checkRange(figure); err != nil {
		return err
	}
	c.spans += figure.CoverSteps()
	if c.spans > maxSpans {
		return errTooMuchToDraw
	}
	s.spans = append(s.spans, figure.Cover()...)
	return nil
}

func checkRange(figure outline.Figure) error {
	const reach = outline.MaxCoordinate - nav.MaxSide*fixed.One
	if !(geom.Box{}).Grow(reach).Encloses(figure.Bounds()) {
		return fmt.Errorf("its shape reaches more than %d cells from the map's corner", reach.Int())
	}
	return nil
}

// addWall adds a figure to a stamp's walls, as a cell if it is just that.
func (s *stamp) addWall(figure outline.Figure) {
	box := figure.Bounds()
	if cell := (nav.Cell{X: box.Min.X.Int(), Y: box.Min.Y.Int()}); figure.IsBox() && box == boxOf(cell) {
		s.whole = append(s.whole, cell)
	} else {
		s.figures = append(s.figures, figure)
	}
}

func boxOf(cell nav.Cell) geom.Box {
	return geom.Box{Min: fixed.V2(cell.X, cell.Y), Max: fixed.V2(cell.X+1, cell.Y+1)}
}

func squareAt(corner fixed.Vec2) outline.Figure {
	return outline.Area(boxCorners(fixed.V2(1, 1))).Translate(corner)
}

func (c *canvas) apply(s *stamp, x, y int) error {
	for _, span := range s.spans {
		first, end := max(x+span.First, 0), min(x+span.End, c.width)
		c.strokes++
		if first < end && uint(y+span.Y) < uint(c.height) {
			c.paint(c.costs[(y+span.Y)*c.width:][first:end], s.cost)
		}
	}
	for _, cell := range s.whole {
		cell.X, cell.Y = cell.X+x, cell.Y+y
		if uint(cell.X) < uint(c.width) && uint(cell.Y) < uint(c.height) {
			c.whole[cell.Y*c.width+cell.X] = nav.Wall
		} else if c.incomplete == nil {
			c.keep(squareAt(fixed.V2(cell.X, cell.Y)))
		}
	}
	for i := 0; i < len(s.figures) && c.incomplete == nil; i++ {
		c.keep(s.figures[i].Translate(fixed.V2(x, y)))
	}
	c.hasWall = c.hasWall || len(s.whole)+len(s.figures) > 0
	if c.strokes > maxStrokes {
		return errTooMuchToDraw
	}
	return nil
}

func (c *canvas) paint(cells []uint8, cost uint8) {
	if cost == nav.Wall {
		clear(cells)
		c.strokes += len(cells) / 64
		return
	}
	c.strokes += len(cells) / 4
	for i, old := range cells {
		if old != nav.Wall {
			cells[i] = max(old, cost)
		}
	}
}

func (c *canvas) keep(figure outline.Figure) {
	c.corners += len(figure.Points)
	if c.corners > outline.MaxCorners {
		c.giveUp(outline.ErrTooManyCorners)
		return
	}
	c.figures = append(c.figures, figure)
}

// giveUp notes that the walls cannot be given as geometry.
func (c *canvas) giveUp(cause error) {
	if c.incomplete == nil {
		c.incomplete, c.figures = cause, nil
	}
}

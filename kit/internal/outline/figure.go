// Package outline turns what is drawn in a level into what the kit collides
// with: cells of a grid, convex shapes, and chains. One cell is one unit.
//
//lockstep:deterministic
package outline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

const (
	// MaxCorners bounds the walls of one level.
	MaxCorners = 500_000
	// MaxCoordinate keeps cross products within range.
	MaxCoordinate = 16384 * fixed.One

	// grain makes the corners of adjoining figures equal, and cross products exact.
	grain = fixed.One >> 16
	// shortestEdge is four times what physics accepts.
	shortestEdge = fixed.One / 256
	// maxSteps bounds the comparisons of corners and edges for one level.
	maxSteps = 50_000_000
)

// ErrTooManyCorners reports walls beyond [MaxCorners].
var ErrTooManyCorners = fmt.Errorf("the walls have more than the limit of %d corners", MaxCorners)

var errTooTangled = errors.New("the walls overlap too much to be outlined; use fewer or simpler shapes")

// A Figure is an area or a line.
type Figure struct {
	Points []fixed.Vec2 // of an area, counterclockwise
	IsLine bool
	// Round is the circle or capsule that Points approximate, if there is one.
	Round *geom.Shape
	// Source says where it was drawn, for errors.
	Source string
}

// Area returns the polygon with the given corners, in either order. One that
// has no inside becomes a line.
func Area(points []fixed.Vec2) Figure {
	line := Line(points)
	if len(line.Points) < 3 {
		return line
	}
	loop := simplify(append(line.Points[:len(line.Points):len(line.Points)], line.Points[0]))
	if len(loop) < 4 {
		return line
	}
	corners, flat := loop[:len(loop)-1], true
	var area fixed.Num
	for i, point := range corners {
		part := side(corners[0], point, loop[i+1])
		area, flat = area.AddSat(part), flat && part == 0
	}
	if flat {
		return line
	}
	if area < 0 {
		slices.Reverse(corners)
	}
	return Figure{Points: corners}
}

// Line returns the line through the given points.
func Line(points []fixed.Vec2) Figure {
	snapped := make([]fixed.Vec2, len(points))
	for i, point := range points {
		snapped[i] = snap(point)
	}
	return Figure{Points: simplify(snapped), IsLine: true}
}

// IsEmpty reports whether f is no more than a point.
func (f Figure) IsEmpty() bool { return len(f.Points) < 2 }

// Bounds returns the box around a figure that has a point.
func (f Figure) Bounds() geom.Box {
	bounds := geom.Box{Min: f.Points[0], Max: f.Points[0]}
	for _, point := range f.Points {
		bounds = bounds.Union(geom.Box{Min: point, Max: point})
	}
	return bounds
}

// IsBox reports whether f is a rectangle along the axes.
func (f Figure) IsBox() bool {
	if f.IsLine || len(f.Points) != 4 {
		return false
	}
	for _, e := range f.edges() {
		if e.from.X != e.to.X && e.from.Y != e.to.Y {
			return false
		}
	}
	return true
}

// Translate returns a copy of f, moved by offset.
func (f Figure) Translate(offset fixed.Vec2) Figure {
	f.Points = slices.Clone(f.Points)
	for i := range f.Points {
		f.Points[i] = f.Points[i].Add(offset)
	}
	if f.Round != nil {
		f.Round = new(f.Round.Translate(offset))
	}
	return f
}

// An edge has the wall on its left.
type edge struct{ from, to fixed.Vec2 }

func (e edge) direction() fixed.Vec2 { return e.to.Sub(e.from) }

func (f Figure) edges() []edge {
	edges := make([]edge, len(f.Points))
	for i, point := range f.Points {
		edges[i] = edge{point, f.Points[(i+1)%len(f.Points)]}
	}
	if f.IsLine && len(edges) > 0 {
		return edges[:len(edges)-1]
	}
	return edges
}

func snap(point fixed.Vec2) fixed.Vec2 {
	return fixed.Vec2{X: point.X.Snap(grain), Y: point.Y.Snap(grain)}
}

// side is positive if point lies left of the line from a to b.
func side(a, b, point fixed.Vec2) fixed.Num { return b.Sub(a).Cross(point.Sub(a)) }

// crosses reports whether each edge has the other's ends strictly on its two sides.
func (e edge) crosses(other edge) bool {
	return side(e.from, e.to, other.from).Sign()*side(e.from, e.to, other.to).Sign() < 0 &&
		side(other.from, other.to, e.from).Sign()*side(other.from, other.to, e.to).Sign() < 0
}

// simplify drops the points of a path that are too near the one before or on
// the way to the next. A path that ends where it starts stays closed.
func simplify(path []fixed.Vec2) []fixed.Vec2 {
	onTheWay := func(a, b, c fixed.Vec2) bool { return side(a, b, c) == 0 && b.Sub(a).Dot(c.Sub(b)) > 0 }
	closed := len(path) > 2 && path[0] == path[len(path)-1]
	var kept []fixed.Vec2
	for i, point := range path {
		for closed && i == len(path)-1 && len(kept) > 1 && kept[len(kept)-1].Within(point, shortestEdge) {
			kept = kept[:len(kept)-1]
		}
		switch n := len(kept); {
		case n > 0 && kept[n-1].Within(point, shortestEdge):
		case n > 1 && onTheWay(kept[n-2], kept[n-1], point):
			kept[n-1] = point
		default:
			kept = append(kept, point)
		}
	}
	if n := len(kept); closed && n > 4 && onTheWay(kept[n-2], kept[0], kept[1]) {
		kept[n-1] = kept[1]
		kept = kept[1:]
	}
	return kept
}

// steps counts work, so that a tangle is refused before it takes long.
type steps int

func (s *steps) spend(count int) error {
	*s += steps(count)
	if *s > maxSteps {
		return errTooTangled
	}
	return nil
}

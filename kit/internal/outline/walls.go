package outline

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

const (
	// onEdge is how near to an edge a corner counts as lying on it.
	onEdge = fixed.One / 4096
	// probe is how far outside an edge another wall is looked for.
	probe = fixed.One / 1024
)

// Walls returns the walls of cells together with figures, both as convex shapes
// and as chains. The chains run around the union of the areas with the wall on
// their left, and along both sides of each line.
func Walls(cells Cells, figures []Figure) (shapes []geom.Shape, chains [][]fixed.Vec2, err error) {
	u := union{cells: cells}
	u.edges, err = cells.edges()
	if err != nil {
		return nil, nil, err
	}
	count := len(u.edges)
	for _, f := range figures {
		count += len(f.Points)
	}
	if count > MaxCorners {
		return nil, nil, ErrTooManyCorners
	}
	shapes = cells.boxes()
	var lines [][]fixed.Vec2
	for _, f := range figures {
		if f.IsLine {
			for _, e := range f.edges() {
				shapes = append(shapes, geom.Segment(e.from, e.to))
			}
			back := slices.Clone(f.Points)
			slices.Reverse(back)
			lines = append(lines, slices.Clone(f.Points), back)
			continue
		}
		parts, err := convexParts(f, &u.work)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", f.Source, err)
		}
		u.add(f, parts)
		if f.Round != nil {
			parts = []geom.Shape{*f.Round}
		}
		shapes = append(shapes, parts...)
	}
	border, err := u.border()
	if err != nil {
		return nil, nil, err
	}
	return shapes, append(link(border), lines...), nil
}

// A union finds the border of areas that may touch and overlap. It cuts their
// edges wherever they meet, and keeps the pieces that have open ground outside.
type union struct {
	cells  Cells
	edges  []edge
	parts  []geom.Shape
	places geom.Index[int] // of parts
	work   steps
}

func (u *union) add(area Figure, parts []geom.Shape) {
	u.edges = append(u.edges, area.edges()...)
	for _, part := range parts {
		u.places.Set(len(u.parts), part.Bounds())
		u.parts = append(u.parts, part)
	}
}

func (u *union) border() ([]edge, error) {
	if len(u.parts) == 0 {
		return u.edges, nil
	}
	var places geom.Index[int]
	for i, e := range u.edges {
		places.Set(i, geom.BoxBetween(e.from, e.to).Grow(onEdge))
	}
	var border []edge
	var near []int
	var cuts []fixed.Vec2
	for _, e := range u.edges {
		near = places.Along(near[:0], geom.Box{Min: e.from, Max: e.from}, e.direction())
		cuts = append(cuts[:0], e.from, e.to)
		for _, other := range near {
			cuts = e.appendCuts(cuts, u.edges[other])
		}
		slices.SortStableFunc(cuts, func(a, b fixed.Vec2) int { return a.Sub(b).Dot(e.direction()).Sign() })
		cuts = slices.Compact(cuts)
		for i, to := range cuts[1:] {
			piece := edge{cuts[i], to}
			outside := piece.from.Lerp(to, fixed.Half).Sub(e.direction().Normalize().Perp().Scale(probe))
			if !u.contains(outside) {
				border = append(border, piece)
			}
		}
		if err := u.work.spend(4 * len(near)); err != nil {
			return nil, err
		}
		if len(border) > MaxCorners {
			return nil, ErrTooManyCorners
		}
	}
	return border, nil
}

func (u *union) contains(point fixed.Vec2) bool {
	if u.cells.isWall(point.X.Int(), point.Y.Int()) {
		return true
	}
	var buffer [8]int
	near := u.places.InBox(buffer[:0], geom.Box{Min: point, Max: point})
	u.work += steps(4 + 4*len(near))
	return slices.ContainsFunc(near, func(part int) bool { return u.parts[part].Contains(point) })
}

// appendCuts appends the points at which other meets e between its ends.
func (e edge) appendCuts(cuts []fixed.Vec2, other edge) []fixed.Vec2 {
	touches := other.holds(e.from) || other.holds(e.to)
	for _, end := range [...]fixed.Vec2{other.from, other.to} {
		if e.holds(end) {
			cuts, touches = append(cuts, end), true
		}
	}
	if touches || !e.crosses(other) {
		return cuts
	}
	// Both edges must be cut at the very same point.
	if compareEdges(e, other) > 0 {
		e, other = other, e
	}
	before, after := side(other.from, other.to, e.from).Abs(), side(other.from, other.to, e.to).Abs()
	return append(cuts, snap(e.from.Lerp(e.to, before.Div(before.AddSat(after)))))
}

// holds reports whether point lies on e, between its ends.
func (e edge) holds(point fixed.Vec2) bool {
	way := e.direction()
	return point.Sub(e.from).Dot(way) > 0 && point.Sub(e.to).Dot(way) < 0 &&
		side(e.from, e.to, point).Abs() <= onEdge.Mul(way.X.Abs()+way.Y.Abs())
}

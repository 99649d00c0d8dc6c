package outline

import (
	"errors"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

var errCrossesItself = errors.New("the polygon crosses itself")

// convexParts cuts an area into polygons. It clips one corner after another,
// and joins each triangle to the parts beside it while they stay convex.
func convexParts(area Figure, work *steps) ([]geom.Shape, error) {
	if err := checkSimple(area.edges(), work); err != nil {
		return nil, err
	}
	cut := partition{beside: map[edge]int{}}
	ring := slices.Clone(area.Points)
	for at, refused := 0, 0; len(ring) > 2; at %= len(ring) {
		if err := work.spend(len(ring)); err != nil {
			return nil, err
		}
		a, b, c := ring[(at+len(ring)-1)%len(ring)], ring[at], ring[(at+1)%len(ring)]
		turn := side(a, b, c)
		if turn < 0 || turn > 0 && holdsAny(a, b, c, ring) {
			at, refused = at+1, refused+1
			if refused > len(ring) {
				return nil, errCrossesItself
			}
			continue
		}
		if turn > 0 {
			cut.add(a, b, c)
		}
		ring, refused = slices.Delete(ring, at, at+1), 0
	}
	return cut.shapes(), nil
}

func checkSimple(edges []edge, work *steps) error {
	for i, e := range edges {
		if err := work.spend(i); err != nil {
			return err
		}
		if slices.ContainsFunc(edges[:i], e.crosses) {
			return errCrossesItself
		}
	}
	return nil
}

// holdsAny reports whether a triangle holds any point besides its corners.
func holdsAny(a, b, c fixed.Vec2, points []fixed.Vec2) bool {
	return slices.ContainsFunc(points, func(p fixed.Vec2) bool {
		return p != a && p != b && p != c && side(c, a, p) >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0
	})
}

// A partition is the convex parts that have been clipped so far.
type partition struct {
	parts  [][]fixed.Vec2 // nil once joined to a later one
	beside map[edge]int   // the part that lies beyond an edge of what remains
}

func (p *partition) add(a, b, c fixed.Vec2) {
	part := []fixed.Vec2{a, b, c}
	for _, shared := range []edge{{a, b}, {b, c}} {
		other, found := p.beside[shared]
		if !found {
			continue
		}
		if joined, err := geom.Polygon(slices.Concat(part, p.parts[other])...); err == nil {
			part, p.parts[other] = corners(joined), nil
		}
	}
	p.beside[edge{a, c}] = len(p.parts)
	p.parts = append(p.parts, part)
}

// shapes leaves out slivers with no side long enough for physics.
func (p *partition) shapes() (shapes []geom.Shape) {
	for _, part := range p.parts {
		if shape, err := geom.Polygon(Area(part).Points...); err == nil {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

func corners(shape geom.Shape) []fixed.Vec2 {
	points := make([]fixed.Vec2, shape.Len())
	for i := range points {
		points[i] = shape.Point(i)
	}
	return points
}

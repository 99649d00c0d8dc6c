package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// geometry is the part of a world that a step never writes, so snapshots and
// hashes skip it on most ticks.
type geometry struct {
	Shapes   rigid.Pool[shape]
	Vertices []vertex // runs that shapes point into, and may share
	Packed   int64    // how many vertices the last compaction left
}

// vertex is a corner in its body's coordinates, and the outward normal of the
// edge from there to the next corner.
type vertex struct{ Point, Normal packed }

// The two vertices that follow a chain segment's own hold only a normal.
const (
	neighbourBefore = 2
	neighbourAfter  = 3
	chainVertices   = 4
)

// sharingWindow is how far back store looks for an equal run.
const sharingWindow = 64

// store returns where a run of vertices is kept. Alike shapes tend to be made
// together, so looking at the latest runs shares most of them.
func (g *geometry) store(run []vertex) int32 {
	for at := len(g.Vertices) - len(run); at >= max(len(g.Vertices)-sharingWindow, 0); at-- {
		if slices.Equal(g.Vertices[at:at+len(run)], run) {
			return int32(at)
		}
	}
	if int64(len(g.Vertices)) > 2*g.Packed+1024 {
		g.compact()
	}
	g.Vertices = append(g.Vertices, run...)
	return int32(len(g.Vertices) - len(run))
}

// compact drops the vertices of removed shapes.
func (g *geometry) compact() {
	used := make([]bool, len(g.Vertices))
	for _, s := range g.Shapes.Items {
		for i := range s.stored() {
			used[s.First+i] = true
		}
	}
	moved := make([]int32, len(g.Vertices))
	kept := g.Vertices[:0]
	for at, v := range g.Vertices {
		moved[at] = int32(len(kept))
		if used[at] {
			kept = append(kept, v)
		}
	}
	for i := range g.Shapes.Items {
		g.Shapes.Items[i].First = moved[g.Shapes.Items[i].First]
	}
	g.Vertices, g.Packed = kept, int64(len(kept))
}

// stored returns the length of the shape's run of vertices.
func (s *shape) stored() int32 {
	if s.is(chained) {
		return chainVertices
	}
	return int32(s.Count)
}

// part is a shape together with its corners.
type part struct {
	*shape
	vertices []vertex
}

func (f *worldForm) part(s *shape) part {
	return part{s, f.Geometry.Read().Vertices[s.First : s.First+int32(s.Count)]}
}

// middle returns the mean of the corners, which is inside the shape.
func (p part) middle() vec {
	var sum vec
	for _, v := range p.vertices {
		sum = sum.add(v.Point.vec())
	}
	return vec{sum.x / int64(p.Count), sum.y / int64(p.Count)}
}

// thickness returns the distance from the middle to the nearest side.
func (p part) thickness() int64 {
	if p.Count < 3 {
		return int64(p.Radius)
	}
	middle, least := p.middle(), int64(1)<<40
	for _, v := range p.vertices {
		least = min(least, v.Normal.vec().dot(v.Point.vec().sub(middle)))
	}
	return least + int64(p.Radius)
}

// outline returns the shape with pivot moved to the origin, scaled by a
// fraction of unitOne.
func (p part) outline(pivot vec, scale int64) geom.Shape {
	var points [geom.MaxPoints]fixed.Vec2
	factor := fixed.Num(scale << (32 - unitBits))
	for i, v := range p.vertices {
		points[i] = v.Point.vec().sub(pivot).wide().Scale(factor)
	}
	radius := widen(int64(p.Radius)).Mul(factor)
	if p.Count > 2 {
		if polygon, err := geom.Polygon(points[:p.Count]...); err == nil {
			return polygon.Rounded(radius)
		}
	}
	return geom.Capsule(points[0], points[p.Count-1], radius)
}

// verticesOf appends an outline's corners, rounded to the format of the state.
func verticesOf(vertices []vertex, outline geom.Shape, limit fixed.Num) ([]vertex, error) {
	if err := checkRanges(rigid.Within("the shape's radius", limit, outline.Radius())); err != nil {
		return nil, err
	}
	count := outline.Len()
	for i := range count {
		if err := checkRanges(withinVec("a point of the shape", outline.Point(i), limit-outline.Radius())); err != nil {
			return nil, err
		}
	}
	if count == 1 {
		return append(vertices, vertex{Point: narrowVec(outline.Point(0)).pack()}), nil
	}
	for i := range count {
		v, ok := edgeFrom(outline.Point(i), outline.Point((i+1)%count))
		if !ok {
			return nil, errors.New("physics: the shape has an edge shorter than 0.001")
		}
		vertices = append(vertices, v)
	}
	if count == 2 {
		vertices[1].Normal = vertices[0].Normal.vec().neg().pack()
	}
	return vertices, nil
}

func edgeFrom(from, to fixed.Vec2) (v vertex, longEnough bool) {
	start := narrowVec(from)
	normal := narrowVec(to).sub(start).direction().perp().neg()
	return vertex{start.pack(), normal.pack()}, !from.Within(to, minEdge-1)
}

// chainSegments returns the run of vertices for each segment of a chain.
func chainSegments(points []fixed.Vec2, limit fixed.Num) ([][chainVertices]vertex, error) {
	for i, point := range points {
		if err := checkRanges(withinVec("a coordinate", point, limit)); err != nil {
			return nil, fmt.Errorf("%w, at point %d of the chain", err, i)
		}
	}
	segments := make([][chainVertices]vertex, len(points)-1)
	for i := range segments {
		start, ok := edgeFrom(points[i], points[i+1])
		if !ok {
			return nil, fmt.Errorf("physics: points %d and %d of the chain are less than 0.001 apart", i, i+1)
		}
		// An open end acts as a square corner.
		normal := start.Normal.vec()
		segments[i] = [...]vertex{
			start, {narrowVec(points[i+1]).pack(), normal.neg().pack()},
			neighbourBefore: {Normal: normal.perp().neg().pack()},
			neighbourAfter:  {Normal: normal.perp().pack()},
		}
	}
	for i := range segments {
		if next := (i + 1) % len(segments); next > 0 || points[0] == points[i+1] {
			segments[i][neighbourAfter].Normal = segments[next][0].Normal
			segments[next][neighbourBefore].Normal = segments[i][0].Normal
		}
	}
	return segments, nil
}

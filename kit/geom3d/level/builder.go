package level

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
)

var (
	errTooManyTriangles = fmt.Errorf("the level has more than %d triangles", MaxTriangles)
	errTooManyVertices  = fmt.Errorf("the level has more than %d vertices", MaxVertices)
	errTooFar           = fmt.Errorf("a point is more than %v from the origin", MaxCoordinate)
)

// A builder collects the triangles of any format, and merges equal vertices.
type builder struct {
	level   *Level
	options Options
	indices map[fixed.Vec3]int32
	next    Part // opened by its first triangle, so that no part is empty
	offered int  // triangles, including those that were dropped
}

func newBuilder(options Options) *builder {
	if options.Scale == 0 {
		options.Scale = fixed.One
	}
	return &builder{level: &Level{}, options: options, indices: map[fixed.Vec3]int32{}}
}

// begin starts a part with the names of another.
func (b *builder) begin(names Part) {
	names.First, names.Count = int32(len(b.level.Triangles)), 0
	b.next = names
}

// triangle adds a triangle that is in the file's space.
func (b *builder) triangle(corners [3]fixed.Vec3) error {
	b.offered++
	if b.offered > MaxTriangles {
		return errTooManyTriangles
	}
	for i, corner := range corners {
		corners[i] = b.upright(corner.Scale(b.options.Scale))
		if largest(corners[i]) > MaxCoordinate {
			return errTooFar
		}
	}
	b.add(corners[0], corners[1], corners[2])
	return nil
}

func (b *builder) marker(m Marker) error {
	m.Position = b.upright(m.Position.Scale(b.options.Scale))
	if largest(m.Position) > MaxCoordinate {
		return errTooFar
	}
	m.Forward, m.Up = b.upright(m.Forward), b.upright(m.Up)
	b.level.Markers = append(b.level.Markers, m)
	return nil
}

// add drops a triangle that has a corner twice.
func (b *builder) add(p, q, r fixed.Vec3) {
	if p == q || q == r || r == p {
		return
	}
	l := b.level
	if int(b.next.First) == len(l.Triangles) {
		l.Parts = append(l.Parts, b.next)
	}
	l.Parts[len(l.Parts)-1].Count++
	l.Triangles = append(l.Triangles, [3]int32{b.index(p), b.index(q), b.index(r)})
}

func (b *builder) index(v fixed.Vec3) int32 {
	index, known := b.indices[v]
	if !known {
		index = int32(len(b.level.Vertices))
		b.indices[v] = index
		b.level.Vertices = append(b.level.Vertices, v)
	}
	return index
}

func (b *builder) upright(v fixed.Vec3) fixed.Vec3 {
	if b.options.ZUp {
		return fixed.Vec3{X: v.X, Y: v.Z, Z: -v.Y}
	}
	return v
}

func largest(v fixed.Vec3) fixed.Num { return max(v.X.Abs(), v.Y.Abs(), v.Z.Abs()) }

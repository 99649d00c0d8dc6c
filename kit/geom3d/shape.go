package geom3d

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
	"github.com/lockstep/lockstep/state"
)

// Kind says what a [Shape] is.
type Kind uint8

// The kinds of shape. Those before KindMesh are convex.
const (
	KindSphere Kind = iota
	KindCapsule
	KindBox
	KindHull
	KindMesh
	KindHeightField
)

// String returns the kind's name, such as "height field".
func (k Kind) String() string {
	names := [...]string{"sphere", "capsule", "box", "hull", "mesh", "height field"}
	if int(k) >= len(names) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return names[k]
}

// Shape is a solid or a surface in a frame of its own. It never changes, and
// is cheap to copy: copies of a hull, mesh or height field share their data,
// which is hashed once and costs nothing in a snapshot. The zero value is a point.
type Shape struct {
	kind    Kind
	radius  fixed.Num
	half    fixed.Vec3
	hull    state.Immutable[polytope]
	surface state.Immutable[surface]
}

// minHalf keeps a box's faces from losing their edges.
const minHalf = fixed.One >> 16

// Sphere returns a ball about the origin.
func Sphere(radius fixed.Num) Shape { return Shape{radius: fixed.Clamp(radius, 0, MaxExtent)} }

// Capsule returns all points within radius of the Y axis between -halfHeight
// and halfHeight. So it is 2×(halfHeight+radius) tall.
func Capsule(halfHeight, radius fixed.Num) Shape {
	s := Sphere(radius)
	s.kind, s.half.Y = KindCapsule, fixed.Clamp(halfHeight, 0, MaxExtent-s.radius)
	return s
}

// Box returns the box that reaches half in each direction from the origin.
func Box(half fixed.Vec3) Shape {
	return Shape{kind: KindBox, half: clampVec(half.Abs(), MaxExtent).Max(splat(minHalf))}
}

// Cylinder returns a hull of 24 sides about the Y axis, 2×halfHeight tall.
// Neither measure can be less than a thousandth of the other.
func Cylinder(halfHeight, radius fixed.Num) Shape {
	const sides = 24
	halfHeight, radius = fixed.Clamp(halfHeight, minHalf, MaxExtent), fixed.Clamp(radius, minHalf, MaxExtent)
	halfHeight, radius = max(halfHeight, radius/1000), max(radius, halfHeight/1000)
	points := make([]fixed.Vec3, 0, 2*sides)
	for i := range fixed.Num(sides) {
		sin, cos := fixed.SinCos(fixed.TwoPi * i / sides)
		x, z := radius.Mul(cos), radius.Mul(sin)
		points = append(points, fixed.Vec3{X: x, Y: halfHeight, Z: z}, fixed.Vec3{X: x, Y: -halfHeight, Z: z})
	}
	s, err := Hull(points)
	if err != nil {
		panic(err) // the points are in range, and not flat
	}
	return s
}

// Kind returns what s is.
func (s Shape) Kind() Kind { return s.kind }

// Convex reports whether s is a solid, and not a mesh or a height field.
func (s Shape) Convex() bool { return s.kind < KindMesh }

// Radius returns the radius of a sphere or a capsule, and 0 for other shapes.
func (s Shape) Radius() fixed.Num { return s.radius }

// Half returns the half size of a box. For a capsule, Y is its halfHeight. For
// other shapes it is zero.
func (s Shape) Half() fixed.Vec3 { return s.half }

// Check returns an error if no function of this package could have made s.
// Only a shape that was loaded from a damaged or hostile file can fail.
func (s Shape) Check() error {
	var want Shape
	switch s.kind {
	case KindSphere:
		want = Sphere(s.radius)
	case KindCapsule:
		want = Capsule(s.half.Y, s.radius)
	case KindBox:
		want = Box(s.half)
	case KindHull:
		if hull := s.hull.Get(); hull != nil && len(hull.faces) > 0 {
			want = Shape{kind: KindHull, hull: s.hull}
		}
	case KindMesh, KindHeightField:
		if data := s.surface.Get(); data != nil && len(data.nodes) > 0 {
			want = Shape{kind: data.kind(), surface: s.surface}
		}
	}
	if s != want {
		return fmt.Errorf("geom3d: a %v has missing data or a size out of range", s.kind)
	}
	return nil
}

// Bounds returns a box around s. It is the smallest one, except for a mesh or
// height field that is turned.
func (s Shape) Bounds(at Transform) Bounds {
	pose := at.Pose()
	return s.PosedBounds(&pose)
}

// PosedBounds is [Shape.Bounds] for a pose.
func (s *Shape) PosedBounds(pose *Pose) Bounds {
	center, half := pose.Position, s.half
	switch s.kind {
	case KindHull:
		vertices := s.hull.Get().form.Vertices
		first := pose.apply(vertices[0])
		b := Bounds{first, first}
		for _, v := range vertices[1:] {
			v = pose.apply(v)
			b.Min, b.Max = b.Min.Min(v), b.Max.Max(v)
		}
		return b
	case KindMesh, KindHeightField:
		local := s.surface.Get().nodes[0].bounds
		center, half = pose.apply(local.Center()), local.half().Add(splat(4))
	}
	spread := fixed.Mat3{X: absVec(pose.Basis.X), Y: absVec(pose.Basis.Y), Z: absVec(pose.Basis.Z)}
	half = fast.Rotate(&spread, half).Add(splat(s.radius))
	return Bounds{center.Sub(half), center.Add(half)}
}

// InnerRadius returns the radius of the largest ball in s about its center of
// mass. It is 0 for a mesh or a height field.
func (s Shape) InnerRadius() fixed.Num {
	switch s.kind {
	case KindBox:
		return min(s.half.X, s.half.Y, s.half.Z)
	case KindHull:
		return s.hull.Get().innerRadius
	default:
		return s.radius
	}
}

// OuterRadius returns the radius of a ball about the origin that holds s.
func (s Shape) OuterRadius() fixed.Num { return s.Reach(fixed.Vec3{}) }

// Reach returns the distance from a point in the frame of s to the farthest
// point of s, or of the bounds of a mesh or height field.
func (s Shape) Reach(from fixed.Vec3) fixed.Num {
	from = clampVec(from, MaxCoordinate)
	switch s.kind {
	case KindHull:
		var reach fixed.Num
		for _, v := range s.hull.Get().form.Vertices {
			reach = max(reach, v.Dist(from))
		}
		return reach
	case KindMesh, KindHeightField:
		local := s.surface.Get().nodes[0].bounds
		return absVec(local.Min.Sub(from)).Max(absVec(local.Max.Sub(from))).Len()
	default:
		return absVec(from).Add(s.half).Len() + s.radius
	}
}

// center returns the center of mass of a convex shape.
func (s *Shape) center() fixed.Vec3 {
	if s.kind == KindHull {
		return s.hull.Get().mass.Center
	}
	return fixed.Vec3{}
}

package geom

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
)

// MaxPoints is the most corners that a polygon can have.
const MaxPoints = 8

// MaxCoordinate bounds the coordinates and radii that queries
// support: 2²⁶, about 67 million. It leaves room for sums of several. A larger
// radius counts as this, and an [Index] cuts its boxes off here.
const MaxCoordinate = fixed.One << 26

// Shape is a convex shape: all that lies within a radius of a point, a segment
// or a polygon. The zero value is the point at the origin.
type Shape struct {
	points [MaxPoints]fixed.Vec2 // counterclockwise
	radius fixed.Num
	last   uint64 // index of the last point, so that the zero value has one
}

// Circle returns a disc. A radius of zero or less gives a point.
func Circle(center fixed.Vec2, radius fixed.Num) Shape {
	return Capsule(center, center, radius)
}

// Segment returns the line from a to b, which has no thickness.
func Segment(a, b fixed.Vec2) Shape {
	return Capsule(a, b, 0)
}

// Capsule returns all that lies within radius of the segment from a to b.
func Capsule(a, b fixed.Vec2, radius fixed.Num) Shape {
	shape := Shape{points: [MaxPoints]fixed.Vec2{a}, radius: clampRadius(radius)}
	if a != b {
		shape.points[1], shape.last = b, 1
	}
	return shape
}

// OrientedBox returns the rectangle with the given half width and half height,
// turned by an angle in radians about its center.
func OrientedBox(center, half fixed.Vec2, angle fixed.Num) Shape {
	return BoxAround(fixed.Vec2{}, half).Shape().Transform(center, fixed.RotFromAngle(angle))
}

// Polygon returns the convex polygon with the given corners, in any order.
// Repeated points and points along an edge are dropped. A point strictly inside
// the others is an error, since the outline was probably meant to be concave.
// Corners given counterclockwise keep their order and cost no allocation.
func Polygon(points ...fixed.Vec2) (Shape, error) {
	supported := Box{}.Grow(MaxCoordinate)
	for _, point := range points {
		if !supported.Contains(point) {
			return Shape{}, fmt.Errorf("geom: polygon point %v is beyond ±%v", point, MaxCoordinate)
		}
	}
	if isOutline(points) {
		return outline(points), nil
	}
	hull := convexHull(points)
	if len(hull) < 3 {
		return Shape{}, errors.New("geom: a polygon needs three points that are not in line")
	}
	if len(hull) > MaxPoints {
		return Shape{}, fmt.Errorf("geom: polygon has %d corners and the limit is %d; split it", len(hull), MaxPoints)
	}
	for _, point := range points {
		if strictlyInside(hull, point) {
			return Shape{}, fmt.Errorf("geom: polygon is concave at %v; split it into convex parts", point)
		}
	}
	return outline(hull), nil
}

func outline(corners []fixed.Vec2) Shape {
	shape := Shape{last: uint64(len(corners) - 1)}
	copy(shape.points[:], corners)
	return shape
}

// isOutline reports whether points are just the corners of a polygon, counterclockwise.
func isOutline(points []fixed.Vec2) bool {
	if len(points) < 3 || len(points) > MaxPoints {
		return false
	}
	for i, from := range points {
		next := following(i, len(points))
		for j, point := range points {
			if j != i && j != next && turn(points[next].Sub(from), point.Sub(from)) <= 0 {
				return false
			}
		}
	}
	return true
}

// Rounded returns s with its radius replaced. A negative radius counts as 0.
func (s Shape) Rounded(radius fixed.Num) Shape {
	s.radius = clampRadius(radius)
	return s
}

// Radius returns how far s reaches beyond its points.
func (s Shape) Radius() fixed.Num { return s.radius }

// Len returns the number of points: 1 for a circle, 2 for a capsule or a
// segment, and more for a polygon.
func (s Shape) Len() int { return len(s.core()) }

// Point returns point i, counting counterclockwise from 0 to Len()-1.
func (s Shape) Point(i int) fixed.Vec2 { return s.core()[i] }

// Translate returns s moved by offset.
func (s Shape) Translate(offset fixed.Vec2) Shape {
	for i, point := range s.core() {
		s.points[i] = point.Add(offset)
	}
	return s
}

// Transform returns s rotated about the origin and then moved by offset.
// Rounding builds up, so transform the original each tick and not the result.
func (s Shape) Transform(offset fixed.Vec2, rotation fixed.Rot) Shape {
	for i, point := range s.core() {
		s.points[i] = rotation.Rotate(point).Add(offset)
	}
	return s
}

// Bounds returns the smallest box that encloses s.
func (s Shape) Bounds() Box {
	bounds := Box{s.points[0], s.points[0]}
	for _, point := range s.core()[1:] {
		bounds = bounds.Union(Box{point, point})
	}
	return bounds.Grow(s.radius)
}

// Contains reports whether point is inside s or on its boundary.
func (s Shape) Contains(point fixed.Vec2) bool {
	return Overlap(s, Circle(point, 0))
}

// core returns the points in use. The modulus keeps a shape from a damaged
// keyframe in bounds.
func (s *Shape) core() []fixed.Vec2 { return s.points[:s.last%MaxPoints+1] }

// convexHull returns the corners of the hull, counterclockwise, by Andrew's
// monotone chain.
func convexHull(points []fixed.Vec2) []fixed.Vec2 {
	if len(points) < 3 {
		return nil
	}
	sorted := slices.Clone(points)
	slices.SortFunc(sorted, func(a, b fixed.Vec2) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	var hull []fixed.Vec2
	for range 2 {
		start := len(hull)
		for _, point := range sorted {
			for n := len(hull); n >= start+2 && turn(hull[n-1].Sub(hull[n-2]), point.Sub(hull[n-1])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, point)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(sorted)
	}
	return hull
}

func strictlyInside(corners []fixed.Vec2, point fixed.Vec2) bool {
	from := corners[len(corners)-1]
	for _, to := range corners {
		if turn(to.Sub(from), point.Sub(from)) <= 0 {
			return false
		}
		from = to
	}
	return true
}

// turn returns the exact sign of the cross product: 1 if b lies
// counterclockwise of a. Vec2.Cross would round a sliver to zero.
func turn(a, b fixed.Vec2) int {
	leftHigh, leftLow := product(a.X, b.Y)
	rightHigh, rightLow := product(a.Y, b.X)
	if leftHigh != rightHigh {
		return cmp.Compare(leftHigh, rightHigh)
	}
	return cmp.Compare(leftLow, rightLow)
}

func product(a, b fixed.Num) (high int64, low uint64) {
	unsignedHigh, low := bits.Mul64(uint64(a), uint64(b))
	return int64(unsignedHigh) - int64(a>>63&b) - int64(b>>63&a), low
}

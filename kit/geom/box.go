package geom

import "github.com/lockstep/lockstep/kit/fixed"

// Box is a rectangle aligned with the axes. Min must not exceed Max.
type Box struct{ Min, Max fixed.Vec2 }

// BoxAround returns the box that reaches half in each direction from center.
func BoxAround(center, half fixed.Vec2) Box {
	return BoxBetween(center.Sub(half), center.Add(half))
}

// BoxBetween returns the box with a and b as opposite corners, in any order.
func BoxBetween(a, b fixed.Vec2) Box {
	return Box{a, a}.Union(Box{b, b})
}

// Center returns the middle of b.
func (b Box) Center() fixed.Vec2 {
	return fixed.Vec2{X: (b.Min.X + b.Max.X) / 2, Y: (b.Min.Y + b.Max.Y) / 2}
}

// Contains reports whether point is inside b or on its edge.
func (b Box) Contains(point fixed.Vec2) bool {
	return b.Encloses(Box{point, point})
}

// Encloses reports whether all of other lies in b.
func (b Box) Encloses(other Box) bool {
	return b.Min.X <= other.Min.X && b.Min.Y <= other.Min.Y && other.Max.X <= b.Max.X && other.Max.Y <= b.Max.Y
}

// Overlaps reports whether the two boxes share a point.
func (b Box) Overlaps(other Box) bool {
	return b.Min.X <= other.Max.X && other.Min.X <= b.Max.X && b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y
}

// Union returns the smallest box that encloses both.
func (b Box) Union(other Box) Box {
	return Box{
		fixed.Vec2{X: min(b.Min.X, other.Min.X), Y: min(b.Min.Y, other.Min.Y)},
		fixed.Vec2{X: max(b.Max.X, other.Max.X), Y: max(b.Max.Y, other.Max.Y)},
	}
}

// Grow returns b with each side moved outward by margin.
func (b Box) Grow(margin fixed.Num) Box {
	by := fixed.Vec2{X: margin, Y: margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

// supported returns the part of b within MaxCoordinate, with its corners in order.
func (b Box) supported() Box { return BoxBetween(clampPoint(b.Min), clampPoint(b.Max)) }

func clampPoint(p fixed.Vec2) fixed.Vec2 {
	return fixed.Vec2{X: fixed.Clamp(p.X, -MaxCoordinate, MaxCoordinate), Y: fixed.Clamp(p.Y, -MaxCoordinate, MaxCoordinate)}
}

// clampMotion shortens a motion that would cross all supported space to one that still does.
func clampMotion(motion fixed.Vec2) fixed.Vec2 { return motion.ClampLen(8 * MaxCoordinate) }

func clampRadius(radius fixed.Num) fixed.Num { return fixed.Clamp(radius, 0, MaxCoordinate) }

// Sweep returns the box that encloses b all along a motion.
func (b Box) Sweep(motion fixed.Vec2) Box {
	return b.Union(Box{b.Min.Add(motion), b.Max.Add(motion)})
}

// Shape returns b for use in distance queries and casts.
func (b Box) Shape() Shape {
	b = BoxBetween(b.Min, b.Max)
	if b.Min.X == b.Max.X || b.Min.Y == b.Max.Y {
		return Segment(b.Min, b.Max)
	}
	return Shape{last: 3, points: [MaxPoints]fixed.Vec2{
		b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y},
	}}
}

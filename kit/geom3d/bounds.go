package geom3d

import "github.com/lockstep/lockstep/kit/fixed"

// The ranges within which results are right.
const (
	MaxCoordinate = fixed.One << 26  // of a position in the world
	MaxExtent     = 8192 * fixed.One // of a coordinate in a shape's own frame
)

// Bounds is a box aligned with the axes. Min must not exceed Max.
type Bounds struct{ Min, Max fixed.Vec3 }

// BoundsAround returns the bounds that reach half in each direction from center.
func BoundsAround(center, half fixed.Vec3) Bounds {
	center, half = clampVec(center, MaxCoordinate), clampVec(half, 2*MaxCoordinate)
	return BoundsBetween(center.Sub(half), center.Add(half))
}

// BoundsBetween returns the bounds with a and b as opposite corners, in any order.
func BoundsBetween(a, b fixed.Vec3) Bounds { return Bounds{a.Min(b), a.Max(b)} }

// Center returns the middle of b.
func (b Bounds) Center() fixed.Vec3 { return halve(b.Min).Add(halve(b.Max)) }

// Contains reports whether point is inside b or on its boundary.
func (b Bounds) Contains(point fixed.Vec3) bool { return b.Encloses(Bounds{point, point}) }

// Encloses reports whether all of other lies in b.
func (b Bounds) Encloses(other Bounds) bool { return b.Union(other) == b }

// Overlaps reports whether the two share a point.
func (b Bounds) Overlaps(other Bounds) bool { return b.meets(&other) }

func (b *Bounds) meets(other *Bounds) bool {
	return b.Min.X <= other.Max.X && other.Min.X <= b.Max.X &&
		b.Min.Z <= other.Max.Z && other.Min.Z <= b.Max.Z &&
		b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y
}

// Union returns the smallest bounds that enclose both.
func (b Bounds) Union(other Bounds) Bounds { return Bounds{b.Min.Min(other.Min), b.Max.Max(other.Max)} }

// Grow returns b with each side moved outward by margin.
func (b Bounds) Grow(margin fixed.Num) Bounds {
	by := splat(fixed.Clamp(margin, -maxMotion, maxMotion))
	return Bounds{b.Min.Sub(by), b.Max.Add(by)}
}

// Sweep returns the bounds that enclose b all along a motion.
func (b Bounds) Sweep(motion fixed.Vec3) Bounds {
	motion = clampVec(motion, maxMotion)
	return b.Union(Bounds{b.Min.Add(motion), b.Max.Add(motion)})
}

func (b Bounds) half() fixed.Vec3 { return halve(b.Max.Sub(b.Min)) }

func boundsOf(points []fixed.Vec3) Bounds {
	b := Bounds{points[0], points[0]}
	for _, p := range points[1:] {
		b.Min, b.Max = b.Min.Min(p), b.Max.Max(p)
	}
	return b
}

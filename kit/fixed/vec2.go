package fixed

import "math/bits"

// Vec2 is a point or a direction in the plane. Add, Sub and Neg wrap as Go's
// operators do. Products and lengths use 128-bit intermediates, round once and
// saturate.
type Vec2 struct{ X, Y Num }

// V2 returns the vector with the given whole coordinates.
func V2(x, y int) Vec2 { return Vec2{FromInt(x), FromInt(y)} }

// Add returns v+w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Neg returns -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Scale returns v×s.
func (v Vec2) Scale(s Num) Vec2 { return Vec2{v.X.Mul(s), v.Y.Mul(s)} }

// Div returns v/s, each coordinate as by [Num.Div].
func (v Vec2) Div(s Num) Vec2 { return Vec2{v.X.Div(s), v.Y.Div(s)} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) Num { return dot2(v.X, w.X, v.Y, w.Y) }

// Cross returns v.X×w.Y - v.Y×w.X, which is positive if w lies counterclockwise of v.
func (v Vec2) Cross(w Vec2) Num { return cross2(v.X, w.Y, v.Y, w.X) }

// Perp returns v turned a quarter counterclockwise, from +X toward +Y.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// Len returns the length, rounded to nearest.
func (v Vec2) Len() Num { return Hypot(v.X, v.Y) }

// LenSq returns the squared length, which saturates from a length of 46,341.
// To compare distances at any scale, use [Vec2.Within].
func (v Vec2) LenSq() Num { return v.Dot(v) }

// Dist returns the distance to w, rounded to nearest.
func (v Vec2) Dist(w Vec2) Num { return Hypot(v.X.SubSat(w.X), v.Y.SubSat(w.Y)) }

// Within reports whether w is at most radius from v. It is exact at any scale,
// and takes no root.
func (v Vec2) Within(w Vec2, radius Num) bool {
	dx, dy := gap(v.X, w.X), gap(v.Y, w.Y)
	if radius < 0 || max(dx, dy) > uint64(radius) {
		return false
	}
	return product(Num(dx), Num(dx)).add(product(Num(dy), Num(dy))).compare(product(radius, radius)) <= 0
}

// Normalize returns v with length 1, each coordinate within 0.51 ulp however
// long or short v is. The zero vector stays zero.
func (v Vec2) Normalize() Vec2 {
	all := magnitude(v.X) | magnitude(v.Y)
	x, y := rescale(v.X, all), rescale(v.Y, all)
	length := Hypot(x, y)
	return Vec2{x.Div(length), y.Div(length)}
}

// ClampLen returns v, shortened to the length limit if it is longer.
// A negative limit counts as 0.
func (v Vec2) ClampLen(limit Num) Vec2 {
	limit = max(limit, 0)
	if v.Within(Vec2{}, limit) {
		return v
	}
	all := magnitude(v.X) | magnitude(v.Y)
	x, y := rescale(v.X, all), rescale(v.Y, all)
	length := Hypot(x, y)
	return Vec2{MulDiv(x, limit, length), MulDiv(y, limit, length)}
}

// Lerp interpolates each coordinate as [Lerp] does.
func (v Vec2) Lerp(w Vec2, t Num) Vec2 { return Vec2{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t)} }

// MoveToward returns v, moved by step toward target, or target once that is in reach.
func (v Vec2) MoveToward(target Vec2, step Num) Vec2 {
	return v.Add(Vec2{target.X.SubSat(v.X), target.Y.SubSat(v.Y)}.ClampLen(step))
}

// Angle returns Atan2(v.Y, v.X).
func (v Vec2) Angle() Num { return Atan2(v.Y, v.X) }

// String returns the vector as "(x, y)".
func (v Vec2) String() string { return "(" + v.X.String() + ", " + v.Y.String() + ")" }

// rescale multiplies a by the power of two that gives all, the OR of the sizes
// of a vector's coordinates, 47 bits. That keeps the direction, and makes the
// length precise while its root is still cheap.
func rescale(a Num, all uint64) Num {
	return withSign(Num(magnitude(a)<<bits.LeadingZeros64(all)>>17), a>>63)
}

package fixed

// Vec3 is a point or a direction in space. It follows the rules of [Vec2].
type Vec3 struct{ X, Y, Z Num }

// V3 returns the vector with the given whole coordinates.
func V3(x, y, z int) Vec3 { return Vec3{FromInt(x), FromInt(y), FromInt(z)} }

// Add returns v+w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v-w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Scale returns v×s.
func (v Vec3) Scale(s Num) Vec3 { return Vec3{v.X.Mul(s), v.Y.Mul(s), v.Z.Mul(s)} }

// Div returns v/s, each coordinate as by [Num.Div].
func (v Vec3) Div(s Num) Vec3 { return Vec3{v.X.Div(s), v.Y.Div(s), v.Z.Div(s)} }

// Mul returns the product of v and w, coordinate by coordinate.
func (v Vec3) Mul(w Vec3) Vec3 { return Vec3{v.X.Mul(w.X), v.Y.Mul(w.Y), v.Z.Mul(w.Z)} }

// Min returns the lesser of each coordinate.
func (v Vec3) Min(w Vec3) Vec3 { return Vec3{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the greater of each coordinate.
func (v Vec3) Max(w Vec3) Vec3 { return Vec3{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// Abs returns the absolute value of each coordinate.
func (v Vec3) Abs() Vec3 { return Vec3{v.X.Abs(), v.Y.Abs(), v.Z.Abs()} }

// Perp returns a vector of length 1 at a right angle to v. The zero vector gives +X.
func (v Vec3) Perp() Vec3 {
	switch {
	case v == Vec3{}:
		return Vec3{X: One}
	case v.X.Abs() > v.Z.Abs():
		return Vec3{X: -v.Y, Y: v.X}.Normalize()
	default:
		return Vec3{Y: -v.Z, Z: v.Y}.Normalize()
	}
}

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) Num {
	return sum{}.plus(v.X, w.X).plus(v.Y, w.Y).plus(v.Z, w.Z).round()
}

// Cross returns the right-handed cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{cross2(v.Y, w.Z, v.Z, w.Y), cross2(v.Z, w.X, v.X, w.Z), cross2(v.X, w.Y, v.Y, w.X)}
}

// Len returns the length, rounded to nearest.
func (v Vec3) Len() Num { return saturate(v.squares().sqrt(), 0) }

// LenSq returns the squared length, which saturates from a length of 46,341.
// To compare distances at any scale, use [Vec3.Within].
func (v Vec3) LenSq() Num { return v.Dot(v) }

// Dist returns the distance to w, rounded to nearest.
func (v Vec3) Dist(w Vec3) Num { return v.offsetTo(w).Len() }

// Within reports whether w is at most radius from v. It is exact at any scale.
func (v Vec3) Within(w Vec3, radius Num) bool {
	if radius < 0 || max(gap(v.X, w.X), gap(v.Y, w.Y), gap(v.Z, w.Z)) > uint64(radius) {
		return false
	}
	return v.Sub(w).squares().compare(product(radius, radius)) <= 0
}

// Normalize returns v with length 1, each coordinate within 0.51 ulp however
// long or short v is. The zero vector stays zero.
func (v Vec3) Normalize() Vec3 { return v.withLen(One) }

// ClampLen returns v, shortened to the length limit if it is longer.
// A negative limit counts as 0.
func (v Vec3) ClampLen(limit Num) Vec3 {
	if v.Within(Vec3{}, limit) {
		return v
	}
	return v.withLen(max(limit, 0))
}

// Lerp interpolates each coordinate as [Lerp] does.
func (v Vec3) Lerp(w Vec3, t Num) Vec3 {
	return Vec3{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t), Lerp(v.Z, w.Z, t)}
}

// MoveToward returns v, moved by step toward target, or target once that is in reach.
func (v Vec3) MoveToward(target Vec3, step Num) Vec3 { return v.Add(v.offsetTo(target).ClampLen(step)) }

// String returns the vector as "(x, y, z)".
func (v Vec3) String() string {
	return "(" + v.X.String() + ", " + v.Y.String() + ", " + v.Z.String() + ")"
}

func (v Vec3) offsetTo(w Vec3) Vec3 { return Vec3{w.X.SubSat(v.X), w.Y.SubSat(v.Y), w.Z.SubSat(v.Z)} }

func (v Vec3) largest() Num { return max(v.X.Abs(), v.Y.Abs(), v.Z.Abs()) }

func (v Vec3) squares() wide {
	return product(v.X, v.X).add(product(v.Y, v.Y)).add(product(v.Z, v.Z))
}

func (v Vec3) withLen(length Num) Vec3 {
	all := magnitude(v.X) | magnitude(v.Y) | magnitude(v.Z)
	v = Vec3{rescale(v.X, all), rescale(v.Y, all), rescale(v.Z, all)}
	old := v.Len()
	return Vec3{MulDiv(v.X, length, old), MulDiv(v.Y, length, old), MulDiv(v.Z, length, old)}
}

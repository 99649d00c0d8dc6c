package view

import "math"

// A Vec3 is a point or an offset in space. Space is right-handed, with +Y up.
type Vec3 struct{ X, Y, Z float64 }

// V3 returns the Vec3 (x, y, z).
func V3(x, y, z float64) Vec3 { return Vec3{x, y, z} }

// A Number is a game's own kind of number, such as fixed.Num.
type Number interface{ Float() float64 }

// Vec3Of converts a vector of the simulation, such as a fixed.Vec3.
func Vec3Of[N Number](v struct{ X, Y, Z N }) Vec3 { return Vec3{v.X.Float(), v.Y.Float(), v.Z.Float()} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec3) Scale(k float64) Vec3 { return Vec3{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Len returns the length of v.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Normalize returns v with length 1. The zero vector stays zero.
func (v Vec3) Normalize() Vec3 {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return Vec3{}
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

// A Quat is a rotation, as a quaternion of length 1. The zero Quat turns nothing.
type Quat struct{ X, Y, Z, W float64 }

// QuatOf converts a rotation of the simulation, such as a fixed.Quat.
func QuatOf[N Number](q struct{ X, Y, Z, W N }) Quat {
	return Quat{q.X.Float(), q.Y.Float(), q.Z.Float(), q.W.Float()}
}

// Turn returns the rotation by an angle in radians about an axis of any length.
// It is counterclockwise when the axis points at the viewer.
func Turn(axis Vec3, angle float64) Quat {
	sin, cos := math.Sincos(angle / 2)
	v := axis.Normalize().Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}.normalize()
}

// Mul returns the rotation by r and then by q.
func (q Quat) Mul(r Quat) Quat {
	q, r = q.normalize(), r.normalize()
	a, b := q.vector(), r.vector()
	v := b.Scale(q.W).Add(a.Scale(r.W)).Add(a.Cross(b))
	return Quat{v.X, v.Y, v.Z, q.W*r.W - a.Dot(b)}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	twice := q.vector().Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(q.vector().Cross(twice))
}

// Slerp turns a fraction t of the way from q to r, the short way round and at an even speed.
func (q Quat) Slerp(r Quat, t float64) Quat {
	between := r.Mul(Quat{-q.X, -q.Y, -q.Z, q.W})
	angle := math.Remainder(2*math.Atan2(between.vector().Len(), between.W), 2*math.Pi)
	return Turn(between.vector(), angle*t).Mul(q)
}

func (q Quat) vector() Vec3 { return Vec3{q.X, q.Y, q.Z} }

func (q Quat) normalize() Quat {
	length := math.Sqrt(q.vector().Dot(q.vector()) + q.W*q.W)
	if length == 0 {
		return Quat{W: 1}
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// A Ray is a half-line: the points of a [Space] that lie under one point of the screen.
type Ray struct {
	// From is the camera's eye. Direction has length 1, or is zero in a 2D scene.
	From, Direction Vec3
}

// At returns the point at a distance along the ray.
func (r Ray) At(distance float64) Vec3 { return r.From.Add(r.Direction.Scale(distance)) }

// AtHeight returns where the ray meets the level plane at height y, if it does.
func (r Ray) AtHeight(y float64) (point Vec3, hit bool) {
	distance := (y - r.From.Y) / r.Direction.Y
	if r.Direction.Y == 0 || distance < 0 {
		return Vec3{}, false
	}
	return r.At(distance), true
}

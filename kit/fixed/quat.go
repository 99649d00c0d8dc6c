package fixed

// Quat is a rotation in space, held as a quaternion of length 1. Rotations are
// right-handed. The zero value turns nothing, as [IdentityQuat] does.
type Quat struct{ X, Y, Z, W Num }

// IdentityQuat returns the rotation that changes nothing.
func IdentityQuat() Quat { return Quat{W: One} }

// QuatFromAxisAngle returns the rotation by an angle in radians about an axis
// of any length. A zero axis gives the identity.
func QuatFromAxisAngle(axis Vec3, angle Num) Quat {
	if axis == (Vec3{}) {
		return IdentityQuat()
	}
	sin, cos := SinCos(angle.Mul(Half))
	v := axis.withLen(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// QuatBetween returns the shortest rotation that turns the direction from into
// the direction to. Opposite directions give a half turn about a perpendicular
// axis, and a zero vector gives the identity.
func QuatBetween(from, to Vec3) Quat {
	if from == (Vec3{}) || to == (Vec3{}) {
		return IdentityQuat()
	}
	const length = One << 14 // the longest whose products fit
	from, to = from.withLen(length), to.withLen(length)
	angle := Atan2(from.Cross(to).Len(), from.Dot(to))
	// Crossing with the bisector keeps the axis precise when they are nearly opposite.
	axis := from.Cross(from.Add(to).withLen(length))
	if angle == Pi {
		axis = (Vec3{X: -from.Y, Y: from.X})
		if from.Z.Abs() > from.X.Abs() {
			axis = Vec3{Y: -from.Z, Z: from.Y}
		}
	}
	return QuatFromAxisAngle(axis, angle)
}

// AxisAngle returns a unit axis and an angle in [0, Pi] that give the same
// rotation. The identity has the axis +X.
func (q Quat) AxisAngle() (axis Vec3, angle Num) {
	axis = Vec3{q.X, q.Y, q.Z}
	if axis == (Vec3{}) {
		return Vec3{X: One}, 0
	}
	if q.W < 0 {
		axis = axis.Neg()
	}
	return axis.Normalize(), min(2*Atan2(axis.Len(), q.W.Abs()), Pi)
}

// Mul returns the rotation by r and then by q. Each product may change the
// length by an ulp, so call [Quat.Normalize] on a rotation that accumulates.
func (q Quat) Mul(r Quat) Quat { return q.orIdentity().times(r.orIdentity()) }

func (q Quat) orIdentity() Quat {
	if q == (Quat{}) {
		return IdentityQuat()
	}
	return q
}

// times is the product of any two quaternions.
func (q Quat) times(r Quat) Quat {
	return Quat{
		X: sum{}.plus(q.W, r.X).plus(q.X, r.W).plus(q.Y, r.Z).minus(q.Z, r.Y).round(),
		Y: sum{}.plus(q.W, r.Y).plus(q.Y, r.W).plus(q.Z, r.X).minus(q.X, r.Z).round(),
		Z: sum{}.plus(q.W, r.Z).plus(q.Z, r.W).plus(q.X, r.Y).minus(q.Y, r.X).round(),
		W: sum{}.plus(q.W, r.W).minus(q.X, r.X).minus(q.Y, r.Y).minus(q.Z, r.Z).round(),
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	q = q.orIdentity()
	turned := q.times(Quat{X: v.X, Y: v.Y, Z: v.Z}).times(q.Inverse())
	return Vec3{turned.X, turned.Y, turned.Z}
}

// Unrotate returns v turned by the inverse of q.
func (q Quat) Unrotate(v Vec3) Vec3 { return q.Inverse().Rotate(v) }

// QuatFromRotationVector returns the rotation about v by its length in radians.
func QuatFromRotationVector(v Vec3) Quat { return QuatFromAxisAngle(v, v.Len()) }

// RotationVector returns the axis of q, as long as its angle in [0, Pi].
func (q Quat) RotationVector() Vec3 {
	axis, angle := q.AxisAngle()
	return axis.Scale(angle)
}

// Integrate returns q turned further by a rotation vector in world space, such
// as an angular velocity times a time step. The result has length 1.
func (q Quat) Integrate(turn Vec3) Quat { return QuatFromRotationVector(turn).Mul(q).Normalize() }

// Dot returns the dot product: the cosine of half the angle between q and r, up to sign.
func (q Quat) Dot(r Quat) Num {
	q, r = q.orIdentity(), r.orIdentity()
	return sum{}.plus(q.X, r.X).plus(q.Y, r.Y).plus(q.Z, r.Z).plus(q.W, r.W).round()
}

// Normalize returns q with length 1. The zero value gives the identity.
func (q Quat) Normalize() Quat {
	all := magnitude(q.X) | magnitude(q.Y) | magnitude(q.Z) | magnitude(q.W)
	if all == 0 {
		return IdentityQuat()
	}
	v, w := Vec3{rescale(q.X, all), rescale(q.Y, all), rescale(q.Z, all)}, rescale(q.W, all)
	length := Num(v.squares().add(product(w, w)).sqrt())
	v = v.Div(length)
	return Quat{v.X, v.Y, v.Z, w.Div(length)}
}

// Slerp turns from q to r the short way at constant speed, giving exactly q at
// t = 0 and r at t = 1.
func (q Quat) Slerp(r Quat, t Num) Quat {
	switch t {
	case 0:
		return q
	case One:
		return r
	}
	axis, angle := q.Inverse().Mul(r).AxisAngle()
	return q.Mul(QuatFromAxisAngle(axis, angle.Mul(t)))
}

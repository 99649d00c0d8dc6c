package fixed

// Rot is a rotation in the plane, held as the cosine and sine of its angle.
// Positive angles turn +X toward +Y. The zero value turns nothing, as
// [IdentityRot] does.
type Rot struct{ Cos, Sin Num }

// IdentityRot returns the rotation that changes nothing.
func IdentityRot() Rot { return Rot{Cos: One} }

// RotFromAngle returns the rotation by an angle in radians.
func RotFromAngle(angle Num) Rot {
	sin, cos := SinCos(angle)
	return Rot{cos, sin}
}

// RotToward returns the rotation that points +X along direction. The zero
// vector gives the identity.
func RotToward(direction Vec2) Rot {
	if direction == (Vec2{}) {
		return IdentityRot()
	}
	unit := direction.Normalize()
	return Rot{unit.X, unit.Y}
}

// Angle returns the angle in [-Pi, Pi].
func (r Rot) Angle() Num { return Atan2(r.Sin, r.Cos) }

// Rotate returns v turned by r.
func (r Rot) Rotate(v Vec2) Vec2 {
	if r == (Rot{}) {
		return v
	}
	return Vec2{cross2(r.Cos, v.X, r.Sin, v.Y), dot2(r.Sin, v.X, r.Cos, v.Y)}
}

// Unrotate returns v turned by the inverse of r.
func (r Rot) Unrotate(v Vec2) Vec2 { return r.Inverse().Rotate(v) }

// Mul returns the rotation by both r and s. Each product may change the length
// by an ulp, so call [Rot.Normalize] on a rotation that accumulates.
func (r Rot) Mul(s Rot) Rot {
	if s == (Rot{}) {
		s = IdentityRot()
	}
	v := r.Rotate(Vec2{s.Cos, s.Sin})
	return Rot{v.X, v.Y}
}

// Inverse returns the rotation that undoes r.
func (r Rot) Inverse() Rot { return Rot{r.Cos, -r.Sin} }

// Normalize returns r with length 1. The zero value gives the identity.
func (r Rot) Normalize() Rot { return RotToward(Vec2{r.Cos, r.Sin}) }

// Slerp turns from r to s the short way at constant speed, giving exactly r at
// t = 0 and s at t = 1. Opposite rotations turn counterclockwise.
func (r Rot) Slerp(s Rot, t Num) Rot {
	switch t {
	case 0:
		return r
	case One:
		return s
	}
	return r.Mul(RotFromAngle(r.Inverse().Mul(s).Angle().Mul(t)))
}

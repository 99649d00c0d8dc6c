package physics3d

import "github.com/lockstep/lockstep/kit/fixed"

// quat is a rotation, of length unitOne.
type quat struct{ X, Y, Z, W int32 }

func noRotation() quat { return quat{W: unitOne} }

func narrowQuat(q fixed.Quat) quat {
	q = q.Normalize()
	v := narrowUnit(fixed.Vec3{X: q.X, Y: q.Y, Z: q.Z})
	return quatOf(v, shift(int64(q.W), 32-unitBits))
}

func quatOf(v vec, w int64) quat { return quat{int32(v.x), int32(v.y), int32(v.z), int32(w)} }

func (q quat) vec() vec { return vec{int64(q.X), int64(q.Y), int64(q.Z)} }

func (q quat) wide() fixed.Quat {
	v := q.vec().wideUnit()
	return fixed.Quat{X: v.X, Y: v.Y, Z: v.Z, W: fixed.Num(q.W) << (32 - unitBits)}
}

func (q quat) inverse() quat { return quat{-q.X, -q.Y, -q.Z, q.W} }

// mul returns the rotation by r and then by q.
func (q quat) mul(r quat) quat {
	x, y, z, w := int64(q.X), int64(q.Y), int64(q.Z), int64(q.W)
	rx, ry, rz, rw := int64(r.X), int64(r.Y), int64(r.Z), int64(r.W)
	return quat{
		int32(shift(w*rx+x*rw+y*rz-z*ry, unitBits)),
		int32(shift(w*ry+y*rw+z*rx-x*rz, unitBits)),
		int32(shift(w*rz+z*rw+x*ry-y*rx, unitBits)),
		int32(shift(w*rw-x*rx-y*ry-z*rz, unitBits)),
	}
}

// excess returns by how much the squared length exceeds 1.
func (q quat) excess() int64 {
	return q.vec().dot(q.vec()) + shift(int64(q.W)*int64(q.W), unitBits) - unitOne
}

// normalized corrects a length that is nearly 1.
func (q quat) normalized() quat {
	by := unitOne - q.excess()/2
	return quatOf(q.vec().times(by), shift(int64(q.W)*by, unitBits))
}

// turn returns the axis times the angle, for a small angle.
func (q quat) turn() vec {
	if q.W < 0 {
		return vec{-2 * int64(q.X), -2 * int64(q.Y), -2 * int64(q.Z)}
	}
	return vec{2 * int64(q.X), 2 * int64(q.Y), 2 * int64(q.Z)}
}

// rotationBy returns the rotation about a vector by its length, which is up to a radian.
func rotationBy(turn vec) quat {
	square := turn.dot(turn)
	less := func(first, rest int64) int64 { return first - shift(square*rest, unitBits) }
	sine := less(unitOne/2, less(unitOne/48, less(unitOne/3840, unitOne/645120)))
	return quatOf(turn.times(sine), less(unitOne, less(unitOne/8, less(unitOne/384, unitOne/46080))))
}

// mat is a matrix of three columns.
type mat struct{ x, y, z vec }

func (m *mat) setRotation(q quat) {
	x, y, z, w := int64(q.X), int64(q.Y), int64(q.Z), int64(q.W)
	const by = unitBits - 1
	m.x = vec{unitOne - shift(y*y+z*z, by), shift(x*y+z*w, by), shift(x*z-y*w, by)}
	m.y = vec{shift(x*y-z*w, by), unitOne - shift(x*x+z*z, by), shift(y*z+x*w, by)}
	m.z = vec{shift(x*z+y*w, by), shift(y*z-x*w, by), unitOne - shift(x*x+y*y, by)}
}

func (m *mat) rotate(v vec) vec {
	return vec{
		(m.x.x*v.x + m.y.x*v.y + m.z.x*v.z + unitHalf) >> unitBits,
		(m.x.y*v.x + m.y.y*v.y + m.z.y*v.z + unitHalf) >> unitBits,
		(m.x.z*v.x + m.y.z*v.y + m.z.z*v.z + unitHalf) >> unitBits,
	}
}

func (m *mat) unrotate(v vec) vec { return vec{m.x.dot(v), m.y.dot(v), m.z.dot(v)} }

// from returns a matrix that has so many fraction bits in the API's format.
func (m *mat) from(bits uint) fixed.Mat3 {
	return fixed.Mat3{X: m.x.from(bits), Y: m.y.from(bits), Z: m.z.from(bits)}
}

// setAround makes the right-handed frame whose z is a normal.
func (m *mat) setAround(normal vec) {
	// This is the rotation that takes the nearer of ±Y to the normal.
	sign := normal.y>>63 | 1
	over := (unitOne << unitBits) / (unitOne + abs(normal.y))
	xOver := shift(normal.x*over, unitBits)
	m.y = vec{unitOne - shift(normal.x*xOver, unitBits), -sign * normal.x, -shift(normal.z*xOver, unitBits)}
	m.x, m.z = m.y.cross(normal), normal
}

package fixed

// Mat3 is a 3×3 matrix, held as its columns: the images of the three axes.
// Unlike a [Quat], its zero value is the zero matrix.
type Mat3 struct{ X, Y, Z Vec3 }

// IdentityMat3 returns the matrix that changes nothing.
func IdentityMat3() Mat3 { return DiagonalMat3(Vec3{One, One, One}) }

// DiagonalMat3 returns the matrix that scales each axis by a coordinate of d.
func DiagonalMat3(d Vec3) Mat3 { return Mat3{Vec3{X: d.X}, Vec3{Y: d.Y}, Vec3{Z: d.Z}} }

// Add returns m+n.
func (m Mat3) Add(n Mat3) Mat3 { return Mat3{m.X.Add(n.X), m.Y.Add(n.Y), m.Z.Add(n.Z)} }

// Sub returns m-n.
func (m Mat3) Sub(n Mat3) Mat3 { return Mat3{m.X.Sub(n.X), m.Y.Sub(n.Y), m.Z.Sub(n.Z)} }

// Scale returns m×s.
func (m Mat3) Scale(s Num) Mat3 { return Mat3{m.X.Scale(s), m.Y.Scale(s), m.Z.Scale(s)} }

// Transpose returns m with rows and columns swapped, which undoes a rotation.
func (m Mat3) Transpose() Mat3 {
	return Mat3{Vec3{m.X.X, m.Y.X, m.Z.X}, Vec3{m.X.Y, m.Y.Y, m.Z.Y}, Vec3{m.X.Z, m.Y.Z, m.Z.Z}}
}

// MulVec returns m×v, each coordinate with one rounding.
func (m Mat3) MulVec(v Vec3) Vec3 { return m.Transpose().TransposeMulVec(v) }

// TransposeMulVec returns the transpose of m, times v.
func (m Mat3) TransposeMulVec(v Vec3) Vec3 { return Vec3{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Mul returns m×n, which applies n and then m.
func (m Mat3) Mul(n Mat3) Mat3 { return Mat3{m.MulVec(n.X), m.MulVec(n.Y), m.MulVec(n.Z)} }

// Det returns the determinant. It is right while products of two entries fit a Num.
func (m Mat3) Det() Num { return m.X.Dot(m.Y.Cross(m.Z)) }

// Inverse returns the matrix that undoes m, saturated, however large or small
// each column is. If the columns lie in one plane it returns zero and false.
func (m Mat3) Inverse() (Mat3, bool) {
	// With columns near this length, the determinant fills a Num.
	const length = 1024 * One
	x, y, z := m.X.withLen(length), m.Y.withLen(length), m.Z.withLen(length)
	det := Mat3{x, y, z}.Det()
	if det.Abs() < One/16 { // what the rounding of the columns can leave
		return Mat3{}, false
	}
	row := func(cofactors, column, scaled Vec3) Vec3 {
		// The largest coordinates give the column's scale most precisely.
		was, is := column.largest(), scaled.largest()
		entry := func(c Num) Num { return MulDiv(MulDiv(c, is, det), One, was) }
		return Vec3{entry(cofactors.X), entry(cofactors.Y), entry(cofactors.Z)}
	}
	return Mat3{row(y.Cross(z), m.X, x), row(z.Cross(x), m.Y, y), row(x.Cross(y), m.Z, z)}.Transpose(), true
}

// Mat3 returns the same rotation as a matrix, which turns many vectors faster.
func (q Quat) Mat3() Mat3 {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	return Mat3{
		Vec3{One - dot2(y, q.Y, z, q.Z), dot2(x, q.Y, z, q.W), cross2(x, q.Z, y, q.W)},
		Vec3{cross2(x, q.Y, z, q.W), One - dot2(x, q.X, z, q.Z), dot2(y, q.Z, x, q.W)},
		Vec3{dot2(x, q.Z, y, q.W), cross2(y, q.Z, x, q.W), One - dot2(x, q.X, y, q.Y)},
	}
}

// QuatFromMat3 returns the rotation whose axes are the columns of m, which must
// have length 1, be perpendicular and be right-handed.
func QuatFromMat3(m Mat3) Quat {
	// Each case is the quaternion times its own largest coordinate.
	var q Quat
	switch trace := m.X.X + m.Y.Y + m.Z.Z; max(trace, m.X.X, m.Y.Y, m.Z.Z) {
	case trace:
		q = Quat{m.Y.Z - m.Z.Y, m.Z.X - m.X.Z, m.X.Y - m.Y.X, One + trace}
	case m.X.X:
		q = Quat{One + 2*m.X.X - trace, m.X.Y + m.Y.X, m.Z.X + m.X.Z, m.Y.Z - m.Z.Y}
	case m.Y.Y:
		q = Quat{m.X.Y + m.Y.X, One + 2*m.Y.Y - trace, m.Y.Z + m.Z.Y, m.Z.X - m.X.Z}
	default:
		q = Quat{m.Z.X + m.X.Z, m.Y.Z + m.Z.Y, One + 2*m.Z.Z - trace, m.X.Y - m.Y.X}
	}
	return q.Normalize()
}

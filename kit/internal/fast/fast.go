// Package fast is the arithmetic of package fixed without saturation, for inner
// loops whose callers have bounded their numbers. A result that does not fit
// wraps. Each result is rounded once, to nearest with ties upward.
//
//lockstep:deterministic
package fast

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Mul returns a×b.
//
//lockstep:allow it multiplies the halves of the numbers, and puts the scale back
func Mul(a, b fixed.Num) fixed.Num {
	// With a = ah×2³² + al and b likewise, only al×bl has bits to round away.
	al := uint64(uint32(a))
	return a>>32*b + fixed.Num(al)*(b>>32) + fixed.Num((al*uint64(uint32(b))+1<<31)>>32)
}

// Dot returns the dot product.
func Dot(v, w fixed.Vec3) fixed.Num {
	xh, xl := bits.Mul64(uint64(v.X), uint64(w.X))
	yh, yl := bits.Mul64(uint64(v.Y), uint64(w.Y))
	zh, zl := bits.Mul64(uint64(v.Z), uint64(w.Z))
	lo, carry := bits.Add64(xl, yl, 0)
	hi, _ := bits.Add64(xh, yh, carry)
	lo, carry = bits.Add64(lo, zl, 0)
	hi, _ = bits.Add64(hi, zh, carry)
	hi -= excess(v.X, w.X) + excess(v.Y, w.Y) + excess(v.Z, w.Z)
	return fixed.Num(hi<<32 | lo>>32 + lo>>31&1)
}

// excess is what an unsigned product's high word has over the signed one's.
func excess(a, b fixed.Num) uint64 { return uint64(a>>63&b + b>>63&a) }

// Det returns a×b - c×d.
func Det(a, b, c, d fixed.Num) fixed.Num {
	ph, pl := bits.Mul64(uint64(a), uint64(b))
	qh, ql := bits.Mul64(uint64(c), uint64(d))
	lo, borrow := bits.Sub64(pl, ql, 0)
	hi, _ := bits.Sub64(ph, qh, borrow)
	hi += excess(c, d) - excess(a, b)
	return fixed.Num(hi<<32 | lo>>32 + lo>>31&1)
}

// Cross returns the right-handed cross product.
func Cross(v, w fixed.Vec3) fixed.Vec3 {
	return fixed.Vec3{X: Det(v.Y, w.Z, v.Z, w.Y), Y: Det(v.Z, w.X, v.X, w.Z), Z: Det(v.X, w.Y, v.Y, w.X)}
}

// Scale returns v×s.
func Scale(v fixed.Vec3, s fixed.Num) fixed.Vec3 {
	return fixed.Vec3{X: Mul(v.X, s), Y: Mul(v.Y, s), Z: Mul(v.Z, s)}
}

// AddScaled returns v + w×s.
func AddScaled(v, w fixed.Vec3, s fixed.Num) fixed.Vec3 {
	return fixed.Vec3{X: v.X + Mul(w.X, s), Y: v.Y + Mul(w.Y, s), Z: v.Z + Mul(w.Z, s)}
}

// Rotate returns m×v.
func Rotate(m *fixed.Mat3, v fixed.Vec3) fixed.Vec3 {
	return fixed.Vec3{
		X: Dot(fixed.Vec3{X: m.X.X, Y: m.Y.X, Z: m.Z.X}, v),
		Y: Dot(fixed.Vec3{X: m.X.Y, Y: m.Y.Y, Z: m.Z.Y}, v),
		Z: Dot(fixed.Vec3{X: m.X.Z, Y: m.Y.Z, Z: m.Z.Z}, v),
	}
}

// Unrotate returns the transpose of m, times v.
func Unrotate(m *fixed.Mat3, v fixed.Vec3) fixed.Vec3 {
	return fixed.Vec3{X: Dot(m.X, v), Y: Dot(m.Y, v), Z: Dot(m.Z, v)}
}

// Basis returns the matrix of a rotation. The zero Quat gives the identity.
func Basis(q fixed.Quat) fixed.Mat3 {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	xx, yy, zz := Mul(x, q.X), Mul(y, q.Y), Mul(z, q.Z)
	xy, xz, yz := Mul(x, q.Y), Mul(x, q.Z), Mul(y, q.Z)
	xw, yw, zw := Mul(x, q.W), Mul(y, q.W), Mul(z, q.W)
	return fixed.Mat3{
		X: fixed.Vec3{X: fixed.One - yy - zz, Y: xy + zw, Z: xz - yw},
		Y: fixed.Vec3{X: xy - zw, Y: fixed.One - xx - zz, Z: yz + xw},
		Z: fixed.Vec3{X: xz + yw, Y: yz - xw, Z: fixed.One - xx - yy},
	}
}

// Magnitude returns a number whose highest bit is that of v's largest coordinate.
func Magnitude(v fixed.Vec3) uint64 {
	return uint64(max(v.X, -v.X) | max(v.Y, -v.Y) | max(v.Z, -v.Z))
}

// Shift returns v×2ⁿ, rounded down. n may be negative.
func Shift(v fixed.Vec3, n int) fixed.Vec3 {
	if n < 0 {
		n = -n & 63
		return fixed.Vec3{X: v.X >> n, Y: v.Y >> n, Z: v.Z >> n}
	}
	n &= 63
	return fixed.Vec3{X: v.X << n, Y: v.Y << n, Z: v.Z << n}
}

// Unit returns the direction of v, within 2 ulp however short v is, and its
// length, within one part in 2³². The zero vector gives zeros.
func Unit(v fixed.Vec3) (direction fixed.Vec3, length fixed.Num) {
	size := bits.Len64(Magnitude(v))
	if size == 0 {
		return v, 0
	}
	v = Shift(v, 36-size) // the largest coordinate is now from 8 to 16
	length = fixed.Sqrt(Dot(v, v))
	inverse, _ := bits.Div64(1<<8, 0, uint64(length)) // 256/length
	direction = Shift(Scale(v, fixed.Num(inverse)).Add(fixed.Vec3{X: 128, Y: 128, Z: 128}), -8)
	if size > 36 {
		return direction, length << (size - 36)
	}
	return direction, (length<<1>>(36-size) + 1) >> 1
}

package fixed

import (
	"math/rand/v2"
	"testing"
)

func TestMatricesTurnAsQuaternionsDoAndInvertAtAnyScale(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	vec := func() Vec3 {
		return Vec3{Num(r.Int64N(1<<34)) - 2*One, Num(r.Int64N(1<<34)) - 2*One, Num(r.Int64N(1<<34)) - 2*One}
	}
	for range 2000 {
		q, v := QuatFromRotationVector(vec()), vec()
		m := q.Mat3()
		if !m.MulVec(v).Within(q.Rotate(v), 64) || !m.TransposeMulVec(v).Within(q.Unrotate(v), 64) {
			t.Fatalf("%v turns %v to %v, and its matrix to %v", q, v, q.Rotate(v), m.MulVec(v))
		}
		if back := QuatFromMat3(m); back.Dot(q).Abs() < One-8 {
			t.Fatalf("%v came back as %v", q, back)
		}
		if back := (Quat{}).Integrate(q.RotationVector()); back.Dot(q).Abs() < One-8 {
			t.Fatalf("%v came back from its rotation vector as %v", q, back)
		}
		if p := v.Perp(); p.Dot(v).Abs() > 8 || (p.Len()-One).Abs() > 2 {
			t.Fatalf("%v is not a unit perpendicular of %v", p, v)
		}
		size := One >> 16 << r.IntN(30)
		tensor := m.Mul(DiagonalMat3(Vec3{size, 2 * size, 5 * size})).Mul(m.Transpose())
		inverse, ok := tensor.Inverse()
		if back := tensor.Mul(inverse).MulVec(v); !ok || !back.Within(v, One/10000) {
			t.Fatalf("%v times its inverse takes %v to %v", tensor, v, back)
		}
		w := vec()
		if _, ok := (Mat3{v, w, v.Add(w)}).Inverse(); ok {
			t.Fatalf("inverted a flat matrix of %v and %v", v, w)
		}
	}
}

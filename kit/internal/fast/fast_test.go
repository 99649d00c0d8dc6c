package fast

import (
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

func TestResultsAreThoseOfPackageFixedButForTies(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	vec := func() fixed.Vec3 {
		shift := 18 + r.IntN(44)
		return fixed.Vec3{X: fixed.Num(r.Uint64()) >> shift, Y: fixed.Num(r.Uint64()) >> shift, Z: fixed.Num(r.Uint64()) >> shift}
	}
	for range 20000 {
		v, w := vec(), vec()
		q := fixed.QuatFromRotationVector(w)
		m := Basis(q)
		unit, length := Unit(v)
		for name, right := range map[string]bool{
			"Dot":      (Dot(v, w) - v.Dot(w)).Abs() <= 1,
			"Cross":    Cross(v, w).Within(v.Cross(w), 2),
			"Scale":    AddScaled(w, v, w.X).Within(w.Add(v.Scale(w.X)), 2),
			"Rotate":   Rotate(&m, v).Within(m.MulVec(v), 2),
			"Unrotate": Unrotate(&m, v).Within(m.TransposeMulVec(v), 2),
			"Basis":    Rotate(&m, unit).Within(q.Rotate(unit), 16),
			"Unit":     unit.Within(v.Normalize(), 3) && (length-v.Len()).Abs() <= 1+length>>32,
		} {
			if !right {
				t.Fatalf("%s is wrong for %v and %v", name, v, w)
			}
		}
	}
}

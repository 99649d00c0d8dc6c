package fixed

import (
	"math/big"
	"testing"
)

func (r arguments) vec3() Vec3 { return Vec3{r.num(), r.num(), r.num()} }

func (r arguments) direction() Vec3 {
	return Vec3{Num(r.Int64()) - Max/2, Num(r.Int64()) - Max/2, Num(r.Int64()) - Max/2}.Normalize()
}

func (r arguments) angle() Num { return Num(r.Int64N(int64(TwoPi))) - Pi }

func closeBy(t *testing.T, name string, got, want Vec3, ulps Num) {
	t.Helper()
	if !got.Within(want, ulps) {
		t.Fatalf("%s = %v, want %v within %d ulp", name, got, want, int64(ulps))
	}
}

func TestVectorProductsAndLengthsRoundOnce(t *testing.T) {
	rounded := func(n *big.Int) Num { return nearest(n, integer(One)) }
	check := func(v, w Vec3) {
		a, b := Vec2{v.X, v.Y}, Vec2{w.X, w.Y}
		same(t, "Dot", a.Dot(b), rounded(products(v.X, w.X, v.Y, w.Y)), a, b)
		same(t, "Cross", a.Cross(b), rounded(new(big.Int).Sub(products(v.X, w.Y), products(v.Y, w.X))), a, b)
		same(t, "Cross", v.Cross(w).Z, a.Cross(b), v, w)
		same(t, "Dot", v.Dot(w), rounded(products(v.X, w.X, v.Y, w.Y, v.Z, w.Z)), v, w)
		same(t, "Len", v.Len(), nearestRoot(products(v.X, v.X, v.Y, v.Y, v.Z, v.Z)), v)
	}
	for _, x := range edges {
		check(Vec3{x, x, x}, Vec3{x, x, x})
	}
	try(20_000, func(r arguments) { check(r.vec3(), r.vec3()) })
}

func TestDistancesAreExactFarFromTheOrigin(t *testing.T) {
	a, b := V2(100_000, 100_000), V2(-200_000, -300_000)
	same(t, "Dist", a.Dist(b), 500_000*One)
	same(t, "Within", a.Within(b, 500_000*One), true)
	same(t, "Within", a.Within(b, 500_000*One-1), false)
	same(t, "Within", a.Within(a, -1), false)
	same(t, "Within", Vec2{X: Min}.Within(Vec2{X: Max}, Max), false)
	same(t, "Dist", Vec2{X: Min}.Dist(Vec2{X: Max}), Max)

	c := V3(200_000, 300_000, 600_000)
	same(t, "Dist", c.Dist(Vec3{}), 700_000*One)
	same(t, "Within", c.Within(Vec3{}, 700_000*One), true)
	same(t, "Within", c.Within(Vec3{}, 700_000*One-1), false)
}

func TestNormalizeIsPreciseAtEveryLength(t *testing.T) {
	bound := measure(t, "Normalize")
	try(3000, func(r arguments) {
		v := r.vec3()
		if v.X == 0 {
			return
		}
		flat := blank().SetInt(products(v.X, v.X, v.Y, v.Y))
		solid := plus(flat, blank().SetInt(products(v.Z, v.Z)))
		bound.check(Vec2{v.X, v.Y}.Normalize().X, over(whole(int64(v.X)), blank().Sqrt(flat)), 0.51, 0, v.X, v.Y)
		bound.check(v.Normalize().Z, over(whole(int64(v.Z)), blank().Sqrt(solid)), 0.51, 0, v.X, v.Y, v.Z)
	})
	same(t, "Vec2", Vec2{}.Normalize(), Vec2{})
	same(t, "Vec3", Vec3{}.Normalize(), Vec3{})
	same(t, "Rot", Rot{}.Normalize(), IdentityRot())
	same(t, "Quat", Quat{}.Normalize(), IdentityQuat())
}

func TestVectorsStopAtTheirTarget(t *testing.T) {
	same(t, "on the way", V2(1, 1).MoveToward(V2(31, 41), 5*One), V2(4, 5))
	same(t, "in reach", V2(1, 1).MoveToward(V2(4, 5), 6*One), V2(4, 5))
	same(t, "backward", V2(1, 1).MoveToward(V2(4, 5), -One), V2(1, 1))
	same(t, "in space", Vec3{}.MoveToward(V3(20, 30, 60), 7*One), V3(2, 3, 6))
	same(t, "halfway", V3(2, 4, 6).Lerp(V3(4, 8, 0), Half), V3(3, 6, 3))
}

func TestPlaneRotationsAddTheirAngles(t *testing.T) {
	same(t, "quarter turn", RotFromAngle(HalfPi).Rotate(V2(1, 0)), V2(1, 0).Perp())
	flat := func(v Vec2) Vec3 { return Vec3{X: v.X, Y: v.Y} }
	try(3000, func(r arguments) {
		a, b, v := r.angle(), r.angle(), V2(1, 0)
		first, second := RotFromAngle(a), RotFromAngle(b)
		closeBy(t, "Mul", flat(first.Mul(second).Rotate(v)), flat(RotFromAngle(a+b).Rotate(v)), 4)
		closeBy(t, "Unrotate", flat(first.Unrotate(first.Rotate(v))), flat(v), 4)
		closeBy(t, "Slerp", flat(first.Slerp(second, Half).Rotate(v)), flat(RotFromAngle(a+WrapAngle(b-a)/2).Rotate(v)), 6)
		same(t, "Slerp at 0", first.Slerp(second, 0), first)
	})
}

func TestQuaternionsComposeAndInvert(t *testing.T) {
	closeBy(t, "right hand", QuatFromAxisAngle(V3(0, 0, 5), HalfPi).Rotate(V3(1, 0, 0)), V3(0, 1, 0), 3)
	try(3000, func(r arguments) {
		axis, angle, v := r.direction(), r.angle(), r.direction()
		q, p := QuatFromAxisAngle(axis, angle), QuatFromAxisAngle(r.direction(), r.angle())
		sin, cos := SinCos(angle)
		rodrigues := v.Scale(cos).Add(axis.Cross(v).Scale(sin)).Add(axis.Scale(axis.Dot(v).Mul(One - cos)))
		closeBy(t, "Rotate", q.Rotate(v), rodrigues, 12)
		closeBy(t, "Mul", q.Mul(p).Normalize().Rotate(v), q.Rotate(p.Rotate(v)), 12)
		closeBy(t, "Inverse", q.Inverse().Rotate(q.Rotate(v)), v, 12)
		closeBy(t, "AxisAngle", QuatFromAxisAngle(q.Mul(p).AxisAngle()).Rotate(v), q.Mul(p).Rotate(v), 16)
		closeBy(t, "Slerp", p.Slerp(p.Mul(q), One/4).Rotate(v), p.Mul(QuatFromAxisAngle(axis, angle/4)).Rotate(v), 16)
		same(t, "Slerp at 0", p.Slerp(q, 0), p)
	})
}

func TestQuatBetweenHandlesOppositeDirections(t *testing.T) {
	try(3000, func(r arguments) {
		from := r.direction()
		nearlyOpposite := from.Neg().Add(r.direction().Scale(One >> r.IntN(33))).Normalize()
		for _, to := range []Vec3{r.direction(), from, from.Neg(), nearlyOpposite} {
			closeBy(t, "QuatBetween", QuatBetween(from, to).Rotate(from), to, 16)
		}
	})
	for _, axis := range []Vec3{V3(1, 0, 0), V3(0, 1, 0), V3(0, 0, 1)} {
		closeBy(t, "half turn", QuatBetween(axis, axis.Neg()).Rotate(axis), axis.Neg(), 2)
	}
}

func TestZeroRotationsTurnNothing(t *testing.T) {
	r, q := RotFromAngle(One), QuatFromAxisAngle(V3(1, 2, 3), One)
	plane := func(none Rot) [6]any {
		return [...]any{none.Rotate(V2(3, 4)), none.Unrotate(V2(3, 4)), none.Mul(r), r.Mul(none), none.Mul(none), none.Slerp(r, Half)}
	}
	space := func(none Quat) [6]any {
		return [...]any{none.Rotate(V3(3, 4, 5)), none.Dot(q), none.Mul(q), q.Mul(none), none.Mul(none), none.Slerp(q, Half)}
	}
	if got, want := plane(Rot{}), plane(IdentityRot()); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := space(Quat{}), space(IdentityQuat()); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	closeBy(t, "the origin, turned", q.Rotate(Vec3{}), Vec3{}, 0)
}

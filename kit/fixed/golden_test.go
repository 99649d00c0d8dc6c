package fixed

import (
	"fmt"
	"hash/fnv"
	"math"
	"testing"
)

// A change to any of these hashes breaks every replay that users have stored.
func TestGoldenResults(t *testing.T) {
	for _, group := range []struct {
		name    string
		want    uint64
		results func(a, b, c Num) []any
	}{
		{"arithmetic", 0x3c7a86009bcf8033, func(a, b, c Num) []any {
			return []any{a.Mul(b), a.Div(b), MulDiv(a, b, c), Sqrt(a), Hypot(a, b), a.Mod(b), a.Snap(b), a.Round(), Lerp(a, b, c), SmoothStep(a, b, c)}
		}},
		{"compact", 0x21368b8369d8c25f, func(a, b, _ Num) []any {
			return []any{a.Num32().Mul(b.Num32()), a.Num32().Div(b.Num32()), Sqrt32(a.Num32())}
		}},
		{"floats", 0x988b583522dfb9fb, func(a, b, _ Num) []any {
			return []any{FromFloat(a.Float() / 3), FromFloat(math.Float64frombits(uint64(a))), Quantize(a.Float(), b)}
		}},
		{"trigonometry", 0x38cf5dec5747fa43, func(a, b, _ Num) []any {
			return []any{Sin(a), Cos(a), Tan(a), Asin(a), Acos(a), Atan2(a, b), WrapAngle(a)}
		}},
		{"powers", 0x9691bf8e4f82d09f, func(a, b, _ Num) []any {
			return []any{Exp(a % (32 * One)), Log(a), Log2(a), Pow(a, b%(4*One))}
		}},
		{"plane", 0x7b7fcc37171e6f01, func(a, b, c Num) []any {
			v, r := Vec2{a, b}, RotFromAngle(c)
			return []any{v.Normalize(), v.ClampLen(c), v.MoveToward(Vec2{c, a}, b), r.Rotate(v), r.Slerp(RotToward(v), c.Frac())}
		}},
		{"space", 0xe044f10a7f67f674, func(a, b, c Num) []any {
			v, w := Vec3{a, b, c}, Vec3{c, a, b}
			q := QuatFromAxisAngle(v, a)
			return []any{v.Normalize(), v.MoveToward(w, c), v.Cross(w), q.Rotate(w), q.Slerp(QuatBetween(v, w), c.Frac()).Normalize()}
		}},
	} {
		hash, seed := fnv.New64a(), uint64(1)
		next := func() Num {
			seed = seed*6364136223846793005 + 1442695040888963407
			return Num(seed<<6^seed>>29) >> (seed >> 58)
		}
		for range 3000 {
			_, _ = fmt.Fprintln(hash, group.results(next(), next(), next())...)
		}
		if got := hash.Sum64(); got != group.want {
			t.Errorf("%s: hash %#x, want %#x", group.name, got, group.want)
		}
	}
}

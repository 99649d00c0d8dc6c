package fixed

import (
	"math/rand/v2"
	"testing"
	"time"
)

type operands struct{ a, b, out [1024]Num }

// BenchmarkRelativeToMul times each function in turn with Mul over the same
// arguments, and reports the ratio of their fastest passes as "x-Mul".
func BenchmarkRelativeToMul(b *testing.B) {
	var v operands
	r := rand.New(rand.NewPCG(1, 2))
	for i := range v.a {
		v.a[i], v.b[i] = Num(r.Int64N(int64(1000*One))), Num(r.Int64N(int64(20*One)))-10*One
	}
	timed := func(pass func(*operands)) time.Duration {
		start := time.Now()
		for range 16 {
			pass(&v)
		}
		return time.Since(start)
	}
	for _, function := range []struct {
		name string
		pass func(*operands)
	}{
		{"Mul", mulAll}, {"Div", divAll}, {"Sqrt", sqrtAll},
		{"Sin", applyAll(func(a, _ Num) Num { return Sin(a) })},
		{"Atan2", applyAll(Atan2)},
		{"Log", applyAll(func(a, _ Num) Num { return Log(a) })},
		{"Exp", applyAll(func(_, b Num) Num { return Exp(b) })},
		{"Hypot", applyAll(Hypot)},
	} {
		b.Run(function.name, func(b *testing.B) {
			base, own := time.Hour, time.Hour
			for b.Loop() {
				base, own = min(base, timed(mulAll)), min(own, timed(function.pass))
			}
			b.ReportMetric(float64(own)/float64(16*len(v.a)), "ns/op")
			b.ReportMetric(float64(own)/float64(base), "x-Mul")
		})
	}
}

func mulAll(v *operands) {
	for i := range v.out {
		v.out[i] = v.a[i].Mul(v.b[i])
	}
}

func divAll(v *operands) {
	for i := range v.out {
		v.out[i] = v.a[i].Div(v.b[i])
	}
}

func sqrtAll(v *operands) {
	for i := range v.out {
		v.out[i] = Sqrt(v.a[i])
	}
}

func applyAll(function func(a, b Num) Num) func(*operands) {
	return func(v *operands) {
		for i := range v.out {
			v.out[i] = function(v.a[i], v.b[i])
		}
	}
}

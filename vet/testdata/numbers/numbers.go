//lockstep:deterministic
package numbers

import (
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
)

type vec struct{ X, Y float64 }

func square(x float64) float64 { return x * x }

func (v vec) scale(t float64) vec {
	return vec{X: v.X * t, Y: float64(v.Y * t)} // want `write float64\(v.X \* t\)`
}

func lerp[T ~float32 | ~float64](a, b, t T) T {
	return a + b*t // want `write T\(b \* t\)`
}

func floats(x, y, z float64, small float32, v *vec, c complex128) {
	_ = x*y + z         // want `fuse this float product.*write float64\(x \* y\)`
	_ = z - -(x * y)    // want `fuse`
	_ = small*small - 1 // want `write float32`
	_ = square(x) + z   // want `write float64\(square\(x\)\)`
	_ = c * c           // want `complex arithmetic`
	v.X += x * y        // want `fuse`
	product := x * y    // want `fuse`
	_ = product + z
	v.Y *= x // want `fuse`
	v.Y += z

	_ = float64(x*y) + z
	_ = x*y/z + 2*math.Pi
	_ = (x + y) * z
	_ = math.FMA(x, y, z) + math.Sqrt(x*y) + math.Floor(x) + math.Abs(x)
	alone := x * y
	_ = alone > z

	_ = math.Sin(x)      // want `math.Sin gives different bits`
	_ = math.Exp(x)      // want `math.Exp`
	_ = math.Pow(x, y)   // want `math.Pow`
	_ = math.Log(x)      // want `math.Log`
	_ = math.Hypot(x, y) // want `math.Hypot`
	_ = math.Atan2(x, y) // want `math.Atan2`

	_ = int32(x)         // want `converting a float to an integer`
	_ = fixed.Num(small) // want `converting a float`
	_, _, _ = int(2.0), float32(x), fixed.FromFloat(x)
}

const (
	three    = 3
	friction = fixed.One * 9 / 10
)

func fixedPoint(a, b fixed.Num, small fixed.Num32, count int) {
	_ = a * b          // want `\* between two fixed-point values.*use Mul`
	_ = a / b          // want `/ between two fixed-point values.*use Div`
	_ = a * fixed.Half // want `use Mul`
	_ = small * small  // want `use Mul`
	_ = 1 / a          // want `use Div`
	a *= friction      // want `use Mul`

	strides := a/b + 1 // want `use Div`
	_, _ = a/strides, int(a/b)

	for row := range fixed.Num(count) {
		_ = row * a
	}
	n := fixed.Num(count)
	_, _, _, _, _ = a*2, three*a, a/(three+1), a*fixed.Num(count), a/n
	_ = a.Mul(b) + fixed.One/4*n
}

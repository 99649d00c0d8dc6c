package fixed

import (
	"math"
	"math/bits"
)

// Num is a number with 32 integer and 32 fraction bits: its value is the int64
// divided by 2³². Add, subtract, negate and compare with Go's operators, which
// wrap as they do for any integer. Multiply two Nums with [Num.Mul] and divide
// them with [Num.Div]; the operators * and / are only for scaling by a whole
// number, as in 3*One/2.
type Num int64

// Constants of type Num, each the nearest to its true value.
const (
	Epsilon Num = 1 // one unit in the last place (ulp): 2⁻³²
	One     Num = 1 << fractionBits
	Half    Num = One / 2

	// Results saturate at Max and Min. Min is -Max, so negating a result is
	// always safe. The one int64 below Min is accepted as an argument.
	Max Num = math.MaxInt64
	Min Num = -Max

	Pi     Num = 13493037705
	TwoPi  Num = 26986075409
	HalfPi Num = 6746518852
	E      Num = 11674931555
)

const (
	fractionBits = 32
	fractionMask = 1<<fractionBits - 1
)

// FromInt returns n, saturated.
func FromInt(n int) Num {
	switch wide := int64(n); {
	case wide > math.MaxInt32:
		return Max
	case wide <= math.MinInt32:
		return Min
	default:
		return Num(wide << fractionBits)
	}
}

// Ratio returns numerator/denominator, rounded and saturated as by [Num.Div].
func Ratio(numerator, denominator int) Num {
	return Num(numerator).Div(Num(denominator))
}

// Mul returns a×b, rounded to nearest with ties away from zero, and saturated.
func (a Num) Mul(b Num) Num {
	// This is product(a, b).round(), spelled out to fit the inliner's budget.
	sign := (a ^ b) >> 63
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	lo, carry := bits.Add64(lo, uint64(Half+sign), 0)
	top := Num(hi+carry) - a>>63&b - b>>63&a
	if top != Num(int32(top)) {
		return Max ^ sign - sign
	}
	return max(top<<fractionBits|Num(lo>>fractionBits), Min)
}

// Div returns a/b, rounded to nearest with ties away from zero, and saturated.
// Dividing by zero gives [Max] or [Min] by the sign of a, and 0/0 is 0.
func (a Num) Div(b Num) Num {
	n := magnitude(a)
	return quotient(n>>fractionBits, n<<fractionBits, magnitude(b), (a^b)>>63)
}

// MulDiv returns a×b/c with one rounding, even where a×b alone would saturate.
// It rounds, saturates and treats a zero divisor as [Num.Div] does.
func MulDiv(a, b, c Num) Num {
	hi, lo := bits.Mul64(magnitude(a), magnitude(b))
	return quotient(hi, lo, magnitude(c), (a^b^c)>>63)
}

// AddSat returns a+b, saturated where the + operator would wrap.
func (a Num) AddSat(b Num) Num {
	sum := a + b
	if (sum^a)&(sum^b) < 0 {
		return withSign(Max, a>>63)
	}
	return max(sum, Min)
}

// SubSat returns a-b, saturated where the - operator would wrap.
func (a Num) SubSat(b Num) Num {
	difference := a - b
	if (a^b)&(difference^a) < 0 {
		return withSign(Max, a>>63)
	}
	return max(difference, Min)
}

// Abs returns the absolute value of a, saturated.
func (a Num) Abs() Num { return Num(min(magnitude(a), uint64(Max))) }

// Sign returns -1, 0 or 1.
func (a Num) Sign() int { return int(a>>63) | int(uint64(-a)>>63) }

// Floor returns the greatest whole number that is at most a, saturated.
func (a Num) Floor() Num { return max(a&^fractionMask, Min) }

// Ceil returns the least whole number that is at least a, saturated.
func (a Num) Ceil() Num {
	if a > Max-fractionMask {
		return Max
	}
	return (a + fractionMask).Floor()
}

// Trunc returns a without its fraction, so rounded toward zero.
func (a Num) Trunc() Num { return max(a-a%One, Min) }

// Round returns the nearest whole number, with ties away from zero, saturated.
func (a Num) Round() Num {
	return saturate((magnitude(a)+uint64(Half))&^fractionMask, a>>63)
}

// Frac returns how far a lies above the whole number below it, in [0, 1).
func (a Num) Frac() Num { return a & fractionMask }

// Int returns a rounded down, so that -0.5 lies in grid cell -1. Go's own
// conversion from a float is a.Trunc().Int().
func (a Num) Int() int { return int(a >> fractionBits) }

// Mod returns the remainder of a/b with the sign of b, so that
// angle.Mod(TwoPi) is never negative. It is exact. A zero b gives 0.
func (a Num) Mod(b Num) Num {
	if b == 0 {
		return 0
	}
	remainder := a % b
	if remainder != 0 && remainder^b < 0 {
		remainder += b
	}
	return remainder
}

// Clamp limits x to [low, high]. If low is above high it returns high.
func Clamp(x, low, high Num) Num { return min(max(x, low), high) }

// Lerp returns a + (b-a)×t with one rounding, saturated. It gives exactly a at
// t = 0 and b at t = 1, and extrapolates outside them.
func Lerp(a, b, t Num) Num {
	return product(b, t).sub(product(a, t)).add(product(a, One)).round()
}

// InverseLerp returns the t at which [Lerp] gives x: (x-a)/(b-a), rounded as by
// [Num.Div]. It returns 0 if a equals b.
func InverseLerp(a, b, x Num) Num {
	if a == b {
		return 0
	}
	var sign Num
	if (x < a) != (b < a) {
		sign = -1
	}
	n := gap(x, a)
	return quotient(n>>fractionBits, n<<fractionBits, gap(b, a), sign)
}

// SmoothStep rises from 0 at x = a to 1 at x = b along 3t² - 2t³, within 3 ulp,
// and is flat outside them. It returns 0 if a equals b.
func SmoothStep(a, b, x Num) Num {
	t := Clamp(InverseLerp(a, b, x), 0, One)
	return min(t.Mul(t.Mul(3*One-2*t)), One)
}

// MoveToward returns from, moved by at most step toward to without passing it.
// A negative step counts as 0.
func MoveToward(from, to, step Num) Num {
	step = max(step, 0)
	switch {
	case gap(from, to) <= uint64(step):
		return to
	case from < to:
		return from + step
	default:
		return from - step
	}
}

// Sqrt returns the square root of x, rounded to nearest. A negative x gives 0.
func Sqrt(x Num) Num {
	x = max(x, 0)
	// The estimate is within 1/8 of the true root, so the nearest integer is
	// its floor or the next one. The integer remainder decides which, and so
	// no bit of the result depends on how the CPU rounds floats.
	//lockstep:allow the estimate is in range, and is corrected in integers
	root := int64(math.Sqrt(float64(x)) * (1 << (fractionBits / 2)))
	remainder := int64(x)<<fractionBits - root*root
	return Num(root - (root-remainder)>>63)
}

// Hypot returns √(x² + y²), rounded to nearest and saturated. The squares
// can't overflow.
func Hypot(x, y Num) Num { return saturate(product(x, x).add(product(y, y)).sqrt(), 0) }

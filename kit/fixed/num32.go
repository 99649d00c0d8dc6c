package fixed

import "math"

// Num32 is a compact number with 16 integer and 16 fraction bits, for large
// columns and for inputs. It follows the rules of [Num]. For other functions,
// widen it with [Num32.Num] and narrow the result with [Num.Num32].
type Num32 int32

// Constants of type Num32. Results saturate at Max32 and Min32.
const (
	One32 Num32 = 1 << fractionBits32
	Max32 Num32 = math.MaxInt32
	Min32 Num32 = -Max32
)

const fractionBits32 = 16

// Num returns a exactly.
func (a Num32) Num() Num { return Num(a) << (fractionBits - fractionBits32) }

// Num32 returns a rounded to nearest with ties away from zero, and saturated.
func (a Num) Num32() Num32 {
	return saturate32(int64(withSign(Num(shiftRound(magnitude(a), fractionBits-fractionBits32)), a>>63)))
}

// Mul returns a×b, rounded to nearest with ties away from zero, and saturated.
func (a Num32) Mul(b Num32) Num32 {
	exact := int64(a) * int64(b)
	return saturate32((exact + int64(One32/2) + exact>>63) >> fractionBits32)
}

// Div returns a/b, rounded to nearest with ties away from zero, and saturated.
// Dividing by zero gives [Max32] or [Min32] by the sign of a, and 0/0 is 0.
func (a Num32) Div(b Num32) Num32 {
	if b == 0 {
		return Max32 * Num32(Num(a).Sign())
	}
	divisor := magnitude(Num(b))
	size := (magnitude(Num(a))<<fractionBits32 + divisor/2) / divisor
	return saturate32(int64(withSign(Num(size), Num(a^b)>>63)))
}

// Abs returns the absolute value of a, saturated.
func (a Num32) Abs() Num32 { return saturate32(int64(magnitude(Num(a)))) }

// Int returns a rounded down.
func (a Num32) Int() int { return int(a >> fractionBits32) }

// Sqrt32 returns the square root of x, rounded to nearest. A negative x gives 0.
func Sqrt32(x Num32) Num32 {
	return Num32(wide{lo: uint64(max(x, 0)) << fractionBits32}.sqrt())
}

func saturate32(a int64) Num32 { return Num32(min(max(a, int64(Min32)), int64(Max32))) }

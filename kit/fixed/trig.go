package fixed

import "math/bits"

// Sin returns the sine of an angle in radians, within 0.51 ulp for every angle.
func Sin(angle Num) Num {
	return withSign(sinOfTurn(turnOf(angle)), angle>>63)
}

// Cos returns the cosine of an angle in radians, within 0.51 ulp for every angle.
func Cos(angle Num) Num { return sinOfTurn(turnOf(angle) + quarterTurn) }

// SinCos returns Sin(angle) and Cos(angle).
func SinCos(angle Num) (sin, cos Num) {
	turn := turnOf(angle)
	return withSign(sinOfTurn(turn), angle>>63), sinOfTurn(turn + quarterTurn)
}

// Tan returns the tangent of an angle in radians, saturated. It is within 1 ulp
// for results up to 8192 in size, and within 2⁻²⁹ of the result nearer a pole.
func Tan(angle Num) Num {
	turn := turnOf(angle)
	sin, sinSign := sinQ63(turn)
	cos, cosSign := sinQ63(turn + quarterTurn)
	return quotient(sin>>fractionBits, sin<<fractionBits, cos, sinSign^cosSign^angle>>63)
}

// Atan2 returns the angle from the positive x axis to (x, y), in [-Pi, Pi],
// within 0.51 ulp. The negative x axis gives Pi, and the origin gives 0.
func Atan2(y, x Num) Num {
	rise, run := magnitude(y), magnitude(x)
	if rise|run == 0 {
		return 0
	}
	angle := atanOfRatio(min(rise, run), max(rise, run))
	if rise > run {
		angle = piQ62/2 - angle
	}
	if x < 0 {
		angle = piQ62 - angle
	}
	return withSign(Num(shiftRound(angle, 62-fractionBits)), y>>63)
}

// Atan returns the arctangent of x, within 0.51 ulp.
func Atan(x Num) Num { return Atan2(x, One) }

// Asin returns the arcsine of x, within 0.51 ulp. It first clamps x to [-1, 1].
func Asin(x Num) Num { return Atan2(legsQ62(x)) }

// Acos returns the arccosine of x, within 0.51 ulp. It first clamps x to [-1, 1].
func Acos(x Num) Num {
	leg, other := legsQ62(x)
	return Atan2(other, leg)
}

// WrapAngle returns the same direction as an angle in [-Pi, Pi], within
// 0.51 ulp. It reduces by the true 2π, so no error grows with the angle.
func WrapAngle(angle Num) Num {
	if -Pi <= angle && angle <= Pi {
		return angle
	}
	turn := Num(turnOf(angle))
	radiansQ61 := mulHigh(magnitude(turn), piQ62)
	return withSign(Num(shiftRound(radiansQ61, 61-fractionBits)), (turn^angle)>>63)
}

// A turn is a fraction of the circle with 64 bits, so it wraps by itself.
const (
	quarterTurn = 1 << 62
	eighthTurn  = 1 << 61
)

// turnOf reduces |angle|. The 128 bits of 1/2π keep all 64 bits of the turn
// good for the largest angle.
func turnOf(angle Num) uint64 {
	size := magnitude(angle)
	hi, lo := bits.Mul64(size, turnsPerRadianQ128>>64)
	turns := wide{hi, lo}.add(wide{lo: mulHigh(size, turnsPerRadianQ128&(1<<64-1))})
	return turns.hi<<fractionBits | turns.lo>>fractionBits
}

func sinOfTurn(turn uint64) Num {
	size, sign := sinQ63(turn)
	return withSign(Num(shiftRound(size, 63-fractionBits)), sign)
}

// sinQ63 folds a turn into the first octant, where Taylor's series to the
// 14th power errs by less than 2⁻⁴⁵.
func sinQ63(turn uint64) (size uint64, sign Num) {
	sign = Num(turn) >> 63
	fromZero := magnitude(Num(turn<<1)) >> 1 // distance to the nearest zero of the sine
	if fromZero < eighthTurn {
		x := mulHigh(fromZero<<3, piQ62)
		square := mulHigh(x, x)
		series := 1<<64/39916800 - mulHigh(square, 1<<64/6227020800)
		series = 1<<64/362880 - mulHigh(square, series)
		series = 1<<64/5040 - mulHigh(square, series)
		series = 1<<64/120 - mulHigh(square, series)
		series = 1<<64/6 - mulHigh(square, series)
		return (x - mulHigh(mulHigh(x, square), series)) >> 1, sign
	}
	x := mulHigh((quarterTurn-fromZero)<<2, piQ62) << 1
	square := mulHigh(x, x)
	series := 1<<64/479001600 - mulHigh(square, 1<<64/87178291200)
	series = 1<<64/3628800 - mulHigh(square, series)
	series = 1<<64/40320 - mulHigh(square, series)
	series = 1<<64/720 - mulHigh(square, series)
	series = 1<<64/24 - mulHigh(square, series)
	series = 1<<64/2 - mulHigh(square, series)
	return 1<<63 - mulHigh(square, series)>>1, sign
}

// atanOfRatio returns atan(small/large) with 62 fraction bits. It turns the
// vector back by a tabled angle, which leaves a tangent below 1/16.
func atanOfRatio(small, large uint64) uint64 {
	shift := bits.LeadingZeros64(large)
	small, large = small<<shift>>6, large<<shift>>6 // room for the factors of 16 below
	k := 16 * small / large
	x, _ := bits.Div64(16*small-k*large, 0, 16*large+k*small)
	square := mulHigh(x, x)
	series := 1<<64/7 - mulHigh(square, 1<<64/9)
	series = 1<<64/5 - mulHigh(square, series)
	series = 1<<64/3 - mulHigh(square, series)
	return atanQ62[k] + (x-mulHigh(mulHigh(x, square), series))>>2
}

// legsQ62 returns x and √(1 - x²) with 62 fraction bits, which keeps the
// inverse functions accurate next to ±1.
func legsQ62(x Num) (leg, other Num) {
	leg = Clamp(x, -One, One) << (62 - fractionBits)
	return leg, Num(product(1<<62, 1<<62).sub(product(leg, leg)).sqrt())
}

package fixed

import "math/bits"

// Log returns the natural logarithm of x, within 0.51 ulp. Zero and negative
// numbers give [Min].
func Log(x Num) Num {
	if x <= 0 {
		return Min
	}
	exponent, logOfMantissa := splitLog(x)
	sign := exponent >> 63
	hi, lo := bits.Mul64(magnitude(exponent), ln2Q64)
	if sign < 0 {
		return wide{lo: logOfMantissa}.sub(wide{hi, lo}).round()
	}
	return wide{lo: logOfMantissa}.add(wide{hi, lo}).round()
}

// Log2 returns the binary logarithm of x, within 0.51 ulp and exact for a power
// of two. Zero and negative numbers give [Min].
func Log2(x Num) Num {
	if x <= 0 {
		return Min
	}
	return log2Q64(x).round()
}

// Exp returns eˣ, saturated. The error is at most 0.51 ulp plus 2⁻⁶⁰ of the
// result, so within 1 ulp for results up to 10⁸.
func Exp(x Num) Num {
	// The 126 bits of log₂e are split so that no bit of the product is lost.
	size := magnitude(Clamp(x, -64*One, 64*One))
	hi, lo := bits.Mul64(size, log2EQ126>>64)
	power := wide{hi, lo}.add(wide{lo: mulHigh(size, log2EQ126&(1<<64-1))})
	return exp2(wide{power.hi >> 30, power.hi<<34 | power.lo>>30}, x>>63)
}

// Pow returns xʸ, saturated. The error is at most 0.51 ulp plus (1+|y|)×2⁻⁶⁰ of
// the result. A whole number to a whole, positive power is exact.
//
// Pow(x, 0) is 1 for every x. Zero to a negative power is [Max]. A negative x
// needs a whole y, and gives 0 otherwise.
func Pow(x, y Num) Num {
	switch {
	case y == 0:
		return One
	case y == One:
		return max(x, Min)
	case x == 0 && y < 0:
		return Max
	case x == 0, x < 0 && y.Frac() != 0:
		return 0
	case y > 0 && x.Frac() == 0 && y.Frac() == 0:
		return wholePower(x, y.Int())
	case x < 0:
		return withSign(Pow(x.Abs(), y), -(y >> fractionBits & 1))
	}
	log := log2Q64(x)
	logSign := Num(log.hi) >> 63
	if logSign < 0 {
		log = wide{}.sub(log)
	}
	// The product has 96 fraction bits, in three words.
	top, middle := bits.Mul64(log.hi, magnitude(y))
	carried, low := bits.Mul64(log.lo, magnitude(y))
	upper := wide{top, middle}.add(wide{lo: carried})
	return exp2(wide{upper.hi<<32 | upper.lo>>32, upper.lo<<32 | low>>32}, logSign^y>>63)
}

func wholePower(base Num, exponent int) Num {
	result := One
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = result.Mul(base)
		}
		base = base.Mul(base)
	}
	return result
}

// splitLog writes a positive x as m×2^exponent with m in [1, 2), and returns
// ln m with 64 fraction bits. The exponent is a plain integer.
func splitLog(x Num) (exponent Num, logOfMantissa uint64) {
	zeros := bits.LeadingZeros64(uint64(x))
	mantissa := uint64(x) << (zeros - 1) // 62 fraction bits
	// With c the tabled value below m, ln(m/c) = 2 atanh((m-c)/(m+c)).
	tabled := mantissa >> 58 << 58
	s, _ := bits.Div64(2*(mantissa-tabled), 0, mantissa+tabled) // twice the argument, below 1/16
	square := mulHigh(s, s)
	series := 1<<64/(9*256) + mulHigh(square, 1<<64/(11*1024))
	series = 1<<64/(7*64) + mulHigh(square, series)
	series = 1<<64/(5*16) + mulHigh(square, series)
	series = 1<<64/(3*4) + mulHigh(square, series)
	return Num(63 - fractionBits - zeros), logQ64[mantissa>>58&15] + s + mulHigh(s, mulHigh(square, series))
}

// log2Q64 returns the signed binary logarithm of a positive x.
func log2Q64(x Num) wide {
	exponent, log := splitLog(x)
	const log2EMinusOneQ64 = log2EQ126>>62 - 1<<64
	return wide{uint64(exponent), log}.add(wide{lo: mulHigh(log, log2EMinusOneQ64)})
}

// exp2 returns 2 to an unsigned power with 64 fraction bits, or to its negation
// if sign is -1.
func exp2(power wide, sign Num) Num {
	if sign < 0 {
		power = wide{}.sub(power)
	}
	whole := int64(power.hi)
	if whole >= 63-fractionBits {
		return Max
	}
	if whole < -fractionBits-1 {
		return 0
	}
	// Taylor's series for eʳ - 1, where r is below ln 2.
	r := mulHigh(power.lo, ln2Q64)
	var series uint64
	for _, coefficient := range inverseFactorialsQ64 {
		series = coefficient + mulHigh(r, series)
	}
	mantissa := 1<<63 + (r+mulHigh(r, mulHigh(r, series)))>>1
	return saturate(shiftRound(mantissa, uint(63-fractionBits-whole)), 0)
}

// inverseFactorialsQ64 runs from 1/18! to 1/2!.
var inverseFactorialsQ64 = [...]uint64{
	1 << 64 / 6402373705728000, 1 << 64 / 355687428096000, 1 << 64 / 20922789888000,
	1 << 64 / 1307674368000, 1 << 64 / 87178291200, 1 << 64 / 6227020800,
	1 << 64 / 479001600, 1 << 64 / 39916800, 1 << 64 / 3628800, 1 << 64 / 362880,
	1 << 64 / 40320, 1 << 64 / 5040, 1 << 64 / 720, 1 << 64 / 120, 1 << 64 / 24,
	1 << 64 / 6, 1 << 64 / 2,
}

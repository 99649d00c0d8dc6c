package fixed

import (
	"cmp"
	"math"
	"math/bits"
)

// wide is a 128-bit integer. It holds products of Nums exactly, with 64
// fraction bits. Each method says whether it reads the top bit as a sign.
type wide struct{ hi, lo uint64 }

// product returns a×b in two's complement.
func product(a, b Num) wide {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return wide{hi - uint64(a>>63&b+b>>63&a), lo}
}

func (w wide) add(v wide) wide {
	lo, carry := bits.Add64(w.lo, v.lo, 0)
	return wide{w.hi + v.hi + carry, lo}
}

func (w wide) sub(v wide) wide {
	lo, borrow := bits.Sub64(w.lo, v.lo, 0)
	return wide{w.hi - v.hi - borrow, lo}
}

// compare orders unsigned values.
func (w wide) compare(v wide) int {
	if w.hi != v.hi {
		return cmp.Compare(w.hi, v.hi)
	}
	return cmp.Compare(w.lo, v.lo)
}

// round returns the Num nearest to a signed w, with ties away from zero, saturated.
func (w wide) round() Num {
	sign := Num(w.hi) >> 63
	lo, carry := bits.Add64(w.lo, uint64(Half+sign), 0)
	hi := Num(w.hi + carry)
	if hi != Num(int32(hi)) {
		return Max ^ sign - sign
	}
	return max(hi<<fractionBits|Num(lo>>fractionBits), Min)
}

// sqrt returns the integer nearest to the root of an unsigned w of at most 3×2¹²⁶.
func (w wide) sqrt() uint64 {
	// As in Sqrt, a float only proposes the root, and integers decide.
	//lockstep:allow the estimate is in range, and is corrected in integers
	root := uint64(math.Sqrt(float64(float64(w.hi)*0x1p64) + float64(w.lo)))
	if root >= 1<<48 {
		// Too large for a float to come within 1/8. One Newton step gives the
		// floor of the root or the integer above it.
		other, _ := bits.Div64(w.hi, w.lo, root)
		root = root&other + (root^other)>>1
	}
	// The root rounds up if w > root² + root.
	hi, lo := bits.Mul64(root, root+1)
	if w.compare(wide{hi, lo}) > 0 {
		root++
	}
	return root
}

// sum adds signed products without overflow, however large they are.
type sum struct {
	low wide
	top int64 // bits 128 and up
}

func (s sum) plus(a, b Num) sum { return s.add(product(a, b)) }

func (s sum) minus(a, b Num) sum { return s.add(wide{}.sub(product(a, b))) }

func (s sum) add(w wide) sum {
	lo, carry := bits.Add64(s.low.lo, w.lo, 0)
	hi, carry := bits.Add64(s.low.hi, w.hi, carry)
	return sum{wide{hi, lo}, s.top + int64(w.hi)>>63 + int64(carry)}
}

func (s sum) round() Num {
	if s.top != int64(s.low.hi)>>63 {
		return withSign(Max, Num(s.top>>63))
	}
	return s.low.round()
}

// dot2 returns a×b + c×d with one rounding.
func dot2(a, b, c, d Num) Num {
	w := product(a, b).add(product(c, d))
	if w.hi == 1<<63 && w.lo == 0 {
		return Max // 2¹²⁷, the only sum of two products that overflows
	}
	return w.round()
}

// cross2 returns a×b - c×d with one rounding.
func cross2(a, b, c, d Num) Num { return product(a, b).sub(product(c, d)).round() }

// quotient returns the 128-bit hi:lo over divisor, rounded to nearest with ties
// away from zero, and saturated. A sign is 0, or -1 for a negative result.
func quotient(hi, lo, divisor uint64, sign Num) Num {
	lo, carry := bits.Add64(lo, divisor/2, 0)
	hi += carry
	if hi >= divisor {
		if hi|lo == 0 {
			return 0
		}
		return withSign(Max, sign)
	}
	q, _ := bits.Div64(hi, lo, divisor)
	return saturate(q, sign)
}

func magnitude(a Num) uint64 { return uint64(withSign(a, a>>63)) }

// gap returns |a-b|, which may exceed Max.
func gap(a, b Num) uint64 { return uint64(max(a, b) - min(a, b)) }

// withSign negates a if sign is -1, and keeps it if sign is 0.
func withSign(a, sign Num) Num { return a ^ sign - sign }

func saturate(size uint64, sign Num) Num { return withSign(Num(min(size, uint64(Max))), sign) }

// mulHigh multiplies by a fraction of 64 bits, rounding down.
func mulHigh(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}

// shiftRound returns a/2ⁿ rounded to nearest with ties up, for n of at least 1.
func shiftRound(a uint64, n uint) uint64 { return a>>n + a>>(n-1)&1 }

package rng

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Uint64N returns a number in [0, n), each equally likely. If n is 0 it
// returns 0 and draws nothing.
func (s *Stream) Uint64N(n uint64) uint64 {
	if n == 0 {
		return 0
	}
	// Lemire's method: scale a draw to the range, and reject the 2⁶⁴ mod n
	// draws that would make some results likelier than others.
	for {
		result, position := bits.Mul64(s.Uint64(), n)
		if position >= n || position >= -n%n {
			return result
		}
	}
}

// IntN returns a number in [0, n), each equally likely, and the same on 32-bit
// and 64-bit CPUs. If n is not positive it returns 0 and draws nothing.
func (s *Stream) IntN(n int) int { return int(s.Uint64N(uint64(max(n, 0)))) }

// IntRange returns a number in [low, high), each equally likely. If that range
// is empty it returns low and draws nothing.
func (s *Stream) IntRange(low, high int) int { return int(s.NumRange(fixed.Num(low), fixed.Num(high))) }

// Num returns a number in [0, 1).
func (s *Stream) Num() fixed.Num { return fixed.Num(s.Uint64() >> 32) }

// NumRange returns a number in [low, high), each equally likely. If that range
// is empty it returns low and draws nothing.
func (s *Stream) NumRange(low, high fixed.Num) fixed.Num {
	return low + fixed.Num(s.Uint64N(uint64(max(high, low)-low)))
}

// Bool returns true half of the time.
func (s *Stream) Bool() bool { return s.Uint64()>>63 == 1 }

// Chance returns true with the given probability: never at 0 or below, always
// at 1 or above. It draws once in every case.
func (s *Stream) Chance(probability fixed.Num) bool { return s.Num() < probability }

// Direction returns a vector of length 1, with every angle equally likely.
func (s *Stream) Direction() fixed.Vec2 {
	sin, cos := fixed.SinCos(s.NumRange(0, fixed.TwoPi))
	return fixed.Vec2{X: cos, Y: sin}
}

// InDisc returns a point spread evenly over the disc of that radius about the origin.
func (s *Stream) InDisc(radius fixed.Num) fixed.Vec2 {
	for {
		point := fixed.Vec2{X: s.NumRange(-fixed.One, fixed.One), Y: s.NumRange(-fixed.One, fixed.One)}
		if point.Within(fixed.Vec2{}, fixed.One) {
			return point.Scale(radius)
		}
	}
}

// Shuffle puts items in a random order, with every order equally likely.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Pick returns one of the items, each equally likely. If there are none it
// returns false and draws nothing.
func Pick[T any](s *Stream, items []T) (item T, ok bool) {
	if len(items) == 0 {
		return item, false
	}
	return items[s.IntN(len(items))], true
}

// Weight is any integer type, which includes [fixed.Num].
type Weight interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Weighted returns an index with a probability in proportion to its weight.
// A negative weight counts as 0. If no weight is positive, or they add up to
// 2⁶⁴ or more, it returns -1 and draws nothing.
func Weighted[W Weight](s *Stream, weights []W) int {
	var total, overflow uint64
	for _, weight := range weights {
		total, overflow = bits.Add64(total, uint64(max(weight, 0)), 0)
		if overflow != 0 {
			return -1
		}
	}
	rest := s.Uint64N(total)
	for i, weight := range weights {
		share := uint64(max(weight, 0))
		if rest < share {
			return i
		}
		rest -= share
	}
	return -1
}

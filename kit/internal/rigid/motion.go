package rigid

import "github.com/lockstep/lockstep/kit/fixed"

// DitherStep is 2³² divided by the golden ratio. Its multiples fill the range
// most evenly, so rounding by adding them is right on average.
const DitherStep = 2654435769

// Kept returns the share of a speed that damping leaves after one substep.
func Kept(damping fixed.Num32, substepRate int64) fixed.Num {
	if damping == 0 {
		return fixed.One
	}
	// The inverse of the series for eˣ never overshoots.
	x := damping.Num() / fixed.Num(substepRate)
	grown := fixed.One + x.Mul(fixed.One+x.Mul(fixed.Half+x.Mul(fixed.One/6+x/24)))
	return fixed.One.Div(grown)
}

// Share returns the part of an exchange of momentum that shows in the first
// body's velocity. A mass of zero is immovable.
func Share(mass, other fixed.Num) fixed.Num {
	switch {
	case mass == 0:
		return 0
	case other == 0:
		return fixed.One
	case mass == other:
		return fixed.Half
	}
	return other.Div(mass + other)
}

// ReducedMass returns the mass that two bodies have against each other.
func ReducedMass(a, b fixed.Num) fixed.Num {
	share := Share(a, b)
	return max(a.Mul(share), b.Mul(fixed.One-share))
}

// MixFriction returns the geometric mean of two shapes' coefficients.
func MixFriction(a, b fixed.Num32) fixed.Num32 {
	if a == b {
		return a
	}
	return fixed.Sqrt(a.Num().Mul(b.Num())).Num32()
}

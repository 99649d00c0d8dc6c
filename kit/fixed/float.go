package fixed

import "math"

// FromFloat returns the Num nearest to f, with ties away from zero. Infinities
// and values out of range saturate, and NaN gives 0, on every CPU.
//
// The conversion is deterministic; whether f is depends on where it came from.
// A constant is safe. For a value from a float engine, see [Quantize].
func FromFloat(f float64) Num {
	switch scaled := math.Round(f * 0x1p32); {
	case math.IsNaN(scaled):
		return 0
	case scaled >= 0x1p63:
		return Max
	case scaled <= -0x1p63:
		return Min
	default:
		//lockstep:allow NaN and values out of range are handled above
		return Num(scaled)
	}
}

// Float returns the float64 nearest to a, for drawing.
func (a Num) Float() float64 { return float64(a) / 0x1p32 }

// Float returns a exactly, for drawing.
func (a Num32) Float() float64 { return float64(a) / 0x1p16 }

// Snap returns the multiple of step nearest to a, with ties away from zero,
// saturated. The sign of step is ignored, and a zero step returns a.
func (a Num) Snap(step Num) Num {
	size := magnitude(step)
	if size == 0 {
		return a
	}
	return saturate((magnitude(a)+size/2)/size*size, a>>63)
}

// Quantize returns FromFloat(f).Snap(step), for a value from a float engine.
//
// Quantizing narrows drift and can't guarantee agreement. Two machines whose
// floats differ by d still land on different multiples about d/step of the
// time, and once is a desync. To be certain, let one peer quantize the value
// and send it as an input or a command.
func Quantize(f float64, step Num) Num { return FromFloat(f).Snap(step) }

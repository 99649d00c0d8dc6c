// Package fixed is arithmetic that gives the same bits on every CPU.
//
// Every type is plain data, so it can sit in a game's state, an input or a
// command. Results are a promise: replays depend on each bit of them.
//
// # By task
//
//   - Make a number: [One], [FromInt], [Ratio], [Parse], [MustParse], [FromFloat], [Quantize].
//   - Calculate: Go's + - and comparisons, [Num.Mul], [Num.Div], [MulDiv], [Num.Mod], [Sqrt], [Hypot].
//   - Round and limit: [Num.Floor], [Num.Ceil], [Num.Round], [Num.Trunc], [Num.Snap], [Num.Int], [Clamp].
//   - Interpolate: [Lerp], [InverseLerp], [SmoothStep], [MoveToward].
//   - Angles: [Sin], [Cos], [SinCos], [Tan], [Asin], [Acos], [Atan], [Atan2], [WrapAngle].
//   - Growth: [Exp], [Log], [Log2], [Pow].
//   - Geometry: [Vec2] and [Rot] in the plane, [Vec3], [Quat] and [Mat3] in space.
//   - Save memory: [Num32].
//   - Show a number: [Num.String], [Num.Text], [Num.Float]. JSON and text marshalling are exact.
//
// # Rules
//
// An ulp is one unit in the last place, 2⁻³² for a [Num]. Multiplication,
// division and roots are correctly rounded, with ties away from zero, so
// negating an argument negates the result. Other functions state their bounds.
// A result that doesn't fit saturates at [Max] or [Min]. Only + and - wrap.
//
// No calculation panics, and there is no NaN. Each domain error has one result:
//
//	x/0                     Max or Min, by the sign of x
//	0/0, x.Mod(0)           0
//	Sqrt(x), x < 0          0
//	Log(x), x ≤ 0           Min
//	Asin, Acos, |x| > 1     as for ±1
//	Atan2(0, 0)             0
//	Pow(0, y), y < 0        Max
//	Pow(x, y), x < 0        0, unless y is whole
//	FromFloat(NaN)          0
//	Normalize of zero       the zero vector, or the identity rotation
//
// An untyped constant converts to the raw integer: Num(2) is two ulp, and the
// number two is 2*One.
//
//lockstep:deterministic
package fixed

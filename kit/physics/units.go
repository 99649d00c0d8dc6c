package physics

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// The supported ranges, in metres, kilograms, seconds and radians. A definition
// outside them is an error. Motion that reaches one is held there and counted
// by [World.Saturations].
const (
	MinSize     = fixed.One / 100       // from a dynamic shape's middle to its nearest side
	MaxSize     = 64 * fixed.One        // from a moving body's origin to its shapes, along each axis
	MaxScenery  = 1000 * fixed.One      // the same for a static body
	MaxPosition = 1_000_000 * fixed.One // from the world's origin, along each axis
	MinMass     = fixed.One / 10_000
	MaxMass     = 1_000_000 * fixed.One
	MaxSpeed    = 256 * fixed.One // along each axis
	MaxSpin     = 128 * fixed.One // or less, where that would move a body's mass faster than MaxSpeed
)

// The API speaks fixed.Num. Inside, numbers are narrower, so that a product
// fits one 64-bit multiply, and four fit one vector instruction. Every product
// is rounded: truncating makes stacks creep.
const (
	lengthBits = 20 // fraction bits of lengths, velocities and impulses
	unitBits   = 30 // of directions and rotations
	factorBits = 25 // of the solver's coefficients, which stay within ±32

	metre     = 1 << lengthBits
	unitOne   = 1 << unitBits
	factorOne = 1 << factorBits

	speedLimit = int64(MaxSpeed >> (32 - lengthBits))

	// margin is the gap at which two shapes get a contact, which the game sees as a touch.
	margin = metre / 50
)

// vec is a length or a velocity, or else a direction or a rotation, which have
// length unitOne.
type vec struct{ x, y int64 }

// packed is a vec as the state stores it.
type packed struct{ X, Y int32 }

func (p packed) vec() vec  { return vec{int64(p.X), int64(p.Y)} }
func (v vec) pack() packed { return packed{int32(v.x), int32(v.y)} }

// shift divides by a power of two, rounding to nearest.
func shift(x int64, bits uint) int64 { return (x + 1<<(bits-1)) >> bits }

func clamp(x, limit int64) int64 { return min(max(x, -limit), limit) }

func abs(x int64) int64 { return max(x, -x) }

func narrow(n fixed.Num) int64 { return (int64(n)>>(31-lengthBits) + 1) >> 1 }
func widen(x int64) fixed.Num  { return fixed.Num(x << (32 - lengthBits)) }

func narrowVec(v fixed.Vec2) vec { return vec{narrow(v.X), narrow(v.Y)} }
func (v vec) wide() fixed.Vec2   { return fixed.Vec2{X: widen(v.x), Y: widen(v.y)} }

func narrowUnit(v fixed.Vec2) vec {
	return vec{shift(int64(v.X), 32-unitBits), shift(int64(v.Y), 32-unitBits)}
}

func (v vec) wideUnit() fixed.Vec2 {
	return fixed.Vec2{X: fixed.Num(v.x << (32 - unitBits)), Y: fixed.Num(v.y << (32 - unitBits))}
}

func (v vec) add(w vec) vec { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec { return vec{v.x - w.x, v.y - w.y} }
func (v vec) neg() vec      { return vec{-v.x, -v.y} }
func (v vec) perp() vec     { return vec{-v.y, v.x} }

// In dot, cross, times and the rotations, one operand is a unit and the result
// has the format of the other, which may be up to 8 km long.

func (v vec) dot(w vec) int64   { return shift(v.x*w.x+v.y*w.y, unitBits) }
func (v vec) cross(w vec) int64 { return shift(v.x*w.y-v.y*w.x, unitBits) }
func (v vec) times(s int64) vec { return vec{shift(v.x*s, unitBits), shift(v.y*s, unitBits)} }
func (v vec) rotate(by vec) vec {
	return vec{shift(by.x*v.x-by.y*v.y, unitBits), shift(by.y*v.x+by.x*v.y, unitBits)}
}
func (v vec) unrotate(by vec) vec { return vec{by.dot(v), by.cross(v)} }
func (v vec) length() int64       { return int64(fixed.Hypot(fixed.Num(v.x), fixed.Num(v.y))) }
func (v vec) direction() vec      { return narrowUnit(v.wide().Normalize()) }

// rotationOf returns an angle's cosine and sine to within 2⁻²⁸, by their series
// about the nearest quarter turn.
func rotationOf(angle fixed.Num) vec {
	const quartersPerRadian, halfPi = 0xA2F9836E4E44152A, 1686629713 // 2/π×2⁶⁴ and π/2×unitOne
	quarters, _ := bits.Mul64(uint64(angle.Abs()), quartersPerRadian)
	x := shift(int64(int32(quarters))*halfPi, 32)
	square := shift(x*x, unitBits)
	// The terms are summed in pairs, so that few products wait for each other.
	fourth := shift(square*square, unitBits)
	two := func(first, second int64) int64 { return first - shift(square*second, unitBits) }
	cos := unitOne - shift(square*(unitOne/2)-fourth*(two(unitOne/24, unitOne/720)+shift(fourth*two(unitOne/40320, unitOne/3628800), unitBits)), unitBits)
	sin := shift(x*(two(unitOne, unitOne/6)+shift(fourth*(two(unitOne/120, unitOne/5040)+shift(fourth*(unitOne/362880), unitBits)), unitBits)), unitBits)
	quarter := int64((quarters + 1<<31) >> 32)
	if quarter&1 != 0 {
		cos, sin = -sin, cos
	}
	return vec{cos * (1 - quarter&2), sin * (1 - (quarter^int64(angle>>63))&2)}
}

// manhattan is a cheap upper bound on the length.
func (v vec) manhattan() int64 { return abs(v.x) + abs(v.y) }

func withinVec(name string, v fixed.Vec2, limit fixed.Num) rigid.Range {
	return rigid.Within(name, limit, v.X, v.Y)
}

func checkRanges(ranges ...rigid.Range) error { return rigid.Check("physics", ranges...) }

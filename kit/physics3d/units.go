package physics3d

import (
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
	MaxMass     = 10_000_000 * fixed.One
	MaxSpeed    = 256 * fixed.One // along each axis
	MaxSpin     = 128 * fixed.One // or less, where that would move a body's mass faster than MaxSpeed
)

// The API speaks fixed.Num. Inside, numbers are narrower, so that a product
// fits one 64-bit multiply, and four fit one vector instruction. Every product
// is rounded: truncating makes stacks creep.
const (
	lengthBits  = 20 // fraction bits of lengths, velocities and impulses
	unitBits    = 30 // of directions, rotations and shares of a substep
	factorBits  = 24 // of the solver's coefficients
	agilityBits = 22 // of inverse radii of gyration
	spinBits    = 24 // of radians a second
	secondBits  = 34 // of times shorter than a round

	metre     = 1 << lengthBits
	unitOne   = 1 << unitBits
	factorOne = 1 << factorBits

	speedLimit = int64(MaxSpeed >> (32 - lengthBits))
	spinLimit  = int64(MaxSpin >> (32 - spinBits))

	// margin is the gap at which two shapes get a contact, which the game sees as a touch.
	margin = metre / 50
)

// shift divides by a power of two, rounding to nearest.
func shift(x int64, bits uint) int64 { return (x + 1<<(bits-1)) >> bits }

func clamp(x, limit int64) int64 { return min(max(x, -limit), limit) }

func abs(x int64) int64 { return max(x, -x) }

// root returns the square root, rounded down.
func root(x int64) int64 {
	r := int64(fixed.Sqrt(fixed.Num(x))) >> 16
	return r + (x-r*r)>>63
}

func narrow(n fixed.Num) int64 { return (int64(n)>>(31-lengthBits) + 1) >> 1 }
func widen(x int64) fixed.Num  { return fixed.Num(x << (32 - lengthBits)) }

// vec is a length or a velocity, or else a direction, which has length unitOne.
type vec struct{ x, y, z int64 }

// packed is a vec as the state stores it.
type packed struct{ X, Y, Z int32 }

func (p packed) vec() vec  { return vec{int64(p.X), int64(p.Y), int64(p.Z)} }
func (v vec) pack() packed { return packed{int32(v.x), int32(v.y), int32(v.z)} }

func narrowVec(v fixed.Vec3) vec { return vec{narrow(v.X), narrow(v.Y), narrow(v.Z)} }

func narrowUnit(v fixed.Vec3) vec {
	return vec{int64(v.X+2) >> (32 - unitBits), int64(v.Y+2) >> (32 - unitBits), int64(v.Z+2) >> (32 - unitBits)}
}

// from returns a vector that has so many fraction bits in the API's format.
func (v vec) from(bits uint) fixed.Vec3 {
	return fixed.Vec3{X: fixed.Num(v.x << (32 - bits)), Y: fixed.Num(v.y << (32 - bits)), Z: fixed.Num(v.z << (32 - bits))}
}

func (v vec) wide() fixed.Vec3     { return v.from(lengthBits) }
func (v vec) wideUnit() fixed.Vec3 { return v.from(unitBits) }

func (v vec) add(w vec) vec { return vec{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vec) sub(w vec) vec { return vec{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vec) neg() vec      { return vec{-v.x, -v.y, -v.z} }

// scale multiplies by a number that has so many fraction bits.
func (v vec) scale(s int64, bits uint) vec {
	half := int64(1) << (bits - 1)
	return vec{(v.x*s + half) >> bits, (v.y*s + half) >> bits, (v.z*s + half) >> bits}
}

// scaleEach is scale with a number for each axis.
func (v vec) scaleEach(w vec, bits uint) vec {
	half := int64(1) << (bits - 1)
	return vec{(v.x*w.x + half) >> bits, (v.y*w.y + half) >> bits, (v.z*w.z + half) >> bits}
}

// In dot, cross, times and the rotations, one operand is a unit and the result
// has the format of the other, which may be up to 4 km long.

const unitHalf = unitOne / 2

func (v vec) dot(w vec) int64   { return (v.x*w.x + v.y*w.y + v.z*w.z + unitHalf) >> unitBits }
func (v vec) times(s int64) vec { return v.scale(s, unitBits) }
func (v vec) cross(w vec) vec {
	return vec{(v.y*w.z - v.z*w.y + unitHalf) >> unitBits, (v.z*w.x - v.x*w.z + unitHalf) >> unitBits, (v.x*w.y - v.y*w.x + unitHalf) >> unitBits}
}

// length needs coordinates within ±2³⁰.
func (v vec) length() int64 { return root(v.x*v.x + v.y*v.y + v.z*v.z) }

// manhattan is a cheap upper bound on the length.
func (v vec) manhattan() int64 { return max(v.x, -v.x) + max(v.y, -v.y) + max(v.z, -v.z) }

func (v vec) largest() int64 { return max(v.x, -v.x, v.y, -v.y, v.z, -v.z) }

// bound is a closer upper bound on the length than manhattan: at most 23% above it.
func (v vec) bound() int64 { return (v.manhattan() + v.largest() + 1) / 2 }

func (v vec) clamp(limit int64) vec {
	return vec{min(max(v.x, -limit), limit), min(max(v.y, -limit), limit), min(max(v.z, -limit), limit)}
}

func within(name string, v fixed.Vec3, limit fixed.Num) rigid.Range {
	return rigid.Within(name, limit, v.X, v.Y, v.Z)
}

func checkRanges(ranges ...rigid.Range) error { return rigid.Check("physics3d", ranges...) }

// Package plane is the integer geometry of a navigation mesh, seen from above.
//
// A unit is 2⁻¹⁴ of a cell. Coordinates stay within ±Limit, so that the product
// of two differences fits in an int64. Left is the side toward which +X turns
// to become +Z.
package plane

import (
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
)

// The size of a cell, and the largest coordinate, in units.
const (
	CellBits = 14
	Cell     = 1 << CellBits
	Limit    = 1 << 29
)

// HalfDiagonal is the distance from a cell's centre to its corners, rounded up.
const HalfDiagonal = Cell*707/1000 + 4

// A Point is a position or a difference of two.
type Point struct{ X, Z int32 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Z + q.Z} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Z - q.Z} }

// Min returns the lesser of each coordinate.
func (p Point) Min(q Point) Point { return Point{min(p.X, q.X), min(p.Z, q.Z)} }

// Max returns the greater of each coordinate.
func (p Point) Max(q Point) Point { return Point{max(p.X, q.X), max(p.Z, q.Z)} }

// Dot returns the dot product.
func (p Point) Dot(q Point) int64 { return int64(p.X)*int64(q.X) + int64(p.Z)*int64(q.Z) }

// Cross is positive if q points to the left of p.
func (p Point) Cross(q Point) int64 { return int64(p.X)*int64(q.Z) - int64(p.Z)*int64(q.X) }

// Scale returns p×numerator/denominator, rounded to nearest.
func (p Point) Scale(numerator, denominator int64) Point {
	return Point{int32(MulDiv(int64(p.X), numerator, denominator)), int32(MulDiv(int64(p.Z), numerator, denominator))}
}

// InRange reports whether both coordinates are within ±Limit.
func (p Point) InRange() bool { return min(p.X, p.Z) >= -Limit && max(p.X, p.Z) <= Limit }

// Turn is positive if p lies to the left of the line from a to b, and zero on it.
func Turn(a, b, p Point) int64 { return b.Sub(a).Cross(p.Sub(a)) }

// DistanceSquared returns the square of the distance between two points.
func DistanceSquared(a, b Point) int64 {
	d := b.Sub(a)
	return d.Dot(d)
}

// Distance returns the distance between two points, rounded down.
func Distance(a, b Point) int64 { return Sqrt(DistanceSquared(a, b)) }

// Sqrt returns the root of n, rounded down. N must not be negative.
func Sqrt(n int64) int64 {
	//lockstep:allow the estimate is in range, and is corrected in integers
	root := int64(math.Sqrt(float64(n)))
	if root*root > n {
		root--
	}
	return root
}

// MulDiv returns a×b/c rounded to nearest, even where a×b would overflow.
func MulDiv(a, b, c int64) int64 {
	return int64(fixed.MulDiv(Raw(a), Raw(b), Raw(c)))
}

// Raw returns the number whose bits are n.
//
//lockstep:allow the bits are meant
func Raw(n int64) fixed.Num { return fixed.Num(n) }

// Closest returns the point of the segment from a to b that is nearest to p.
// Rounding may leave it a unit to either side.
func Closest(a, b, p Point) Point {
	along := b.Sub(a)
	reached, length := along.Dot(p.Sub(a)), along.Dot(along)
	switch {
	case reached <= 0:
		return a
	case reached >= length:
		return b
	}
	return a.Add(along.Scale(reached, length))
}

// Mix folds a value into a hash, with SplitMix64's finaliser.
func Mix(hash, value uint64) uint64 {
	z := hash + value + 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Pair packs two numbers for Mix.
func Pair(a, b int32) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }

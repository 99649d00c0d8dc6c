package geom3d

import (
	"fmt"
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// maxMotion is long enough to cross all supported space.
const maxMotion = 4 * MaxCoordinate

var up = fixed.Vec3{Y: fixed.One}

func splat(a fixed.Num) fixed.Vec3 { return fixed.Vec3{X: a, Y: a, Z: a} }

func halve(v fixed.Vec3) fixed.Vec3 { return fixed.Vec3{X: v.X >> 1, Y: v.Y >> 1, Z: v.Z >> 1} }

// abs does not saturate, as every number here is far from the ends of the range.
func abs(a fixed.Num) fixed.Num { return max(a, -a) }

func absVec(v fixed.Vec3) fixed.Vec3 { return fixed.Vec3{X: abs(v.X), Y: abs(v.Y), Z: abs(v.Z)} }

func clampVec(v fixed.Vec3, limit fixed.Num) fixed.Vec3 {
	return fixed.Vec3{X: min(max(v.X, -limit), limit), Y: min(max(v.Y, -limit), limit), Z: min(max(v.Z, -limit), limit)}
}

func coordinates(v fixed.Vec3) [3]fixed.Num { return [3]fixed.Num{v.X, v.Y, v.Z} }

func vector(c [3]fixed.Num) fixed.Vec3 { return fixed.Vec3{X: c[0], Y: c[1], Z: c[2]} }

// longestAxis returns 0, 1 or 2 for the coordinate of v that is farthest from zero.
func longestAxis(v fixed.Vec3) int {
	v = absVec(v)
	switch max(v.X, v.Y, v.Z) {
	case v.X:
		return 0
	case v.Y:
		return 1
	default:
		return 2
	}
}

// shiftTo returns the shift that brings a magnitude just under 2^exponent.
func shiftTo(magnitude uint64, exponent int) int { return 32 + exponent - bits.Len64(magnitude) }

// resize scales v by a power of two, to just under 2^exponent. Products of
// resized vectors neither overflow nor lose their bits, whatever a shape's size.
func resize(v fixed.Vec3, exponent int) fixed.Vec3 {
	return fast.Shift(v, shiftTo(fast.Magnitude(v), exponent))
}

func unit(v fixed.Vec3) fixed.Vec3 {
	direction, _ := fast.Unit(v)
	return direction
}

// normalOf returns the unit normal of a counterclockwise triangle, or zero if it has no area.
func normalOf(a, b, c fixed.Vec3) fixed.Vec3 {
	return unit(fast.Cross(resize(b.Sub(a), 14), resize(c.Sub(a), 14)))
}

// crossing returns the point between p and q at which a value that is atP and atQ at them is zero.
func crossing(p, q fixed.Vec3, atP, atQ fixed.Num) fixed.Vec3 {
	return fast.AddScaled(p, q.Sub(p), atP.Div(atP-atQ))
}

// nearestOnLine returns how far from p, along the unit vector u, that line
// comes nearest to the line through q along the unit vector v.
func nearestOnLine(p, u, q, v fixed.Vec3) fixed.Num {
	across := resize(fast.Cross(fast.Cross(u, v), v), 1)
	return fast.Dot(q.Sub(p), across).Div(fast.Dot(u, across))
}

func checkPoints(what string, points []fixed.Vec3) error {
	for i, p := range points {
		if p != clampVec(p, MaxExtent) {
			return fmt.Errorf("geom3d: point %d of a %s is at %v, more than %v from its origin along an axis; center it, scale it or split it", i, what, p, MaxExtent)
		}
	}
	return nil
}

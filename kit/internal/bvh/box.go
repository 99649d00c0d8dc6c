// Package bvh is the bounding volume hierarchy behind the kit's spatial indexes
// and broad phases, in two or three dimensions.
//
//lockstep:deterministic
package bvh

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Point is a place in the plane or in space.
type Point interface{ [2]fixed.Num | [3]fixed.Num }

// Box is aligned with the axes. Its coordinates are within ±2²⁷.
//
// Its methods name the axes 0, 1 and the last, which costs less than a loop.
type Box[P Point] struct{ Min, Max P }

// Overlaps reports whether the two boxes share a point.
func (b *Box[P]) Overlaps(other *Box[P]) bool {
	z := len(b.Min) - 1
	return (other.Max[0]-b.Min[0])|(b.Max[0]-other.Min[0])|(other.Max[1]-b.Min[1])|(b.Max[1]-other.Min[1])|
		(other.Max[z]-b.Min[z])|(b.Max[z]-other.Min[z]) >= 0
}

// Encloses reports whether all of other lies in b.
func (b *Box[P]) Encloses(other *Box[P]) bool {
	z := len(b.Min) - 1
	return (other.Min[0]-b.Min[0])|(b.Max[0]-other.Max[0])|(other.Min[1]-b.Min[1])|(b.Max[1]-other.Max[1])|
		(other.Min[z]-b.Min[z])|(b.Max[z]-other.Max[z]) >= 0
}

func (b *Box[P]) setUnion(first, second *Box[P]) {
	for axis := range len(b.Min) {
		b.Min[axis], b.Max[axis] = min(first.Min[axis], second.Min[axis]), max(first.Max[axis], second.Max[axis])
	}
}

func (b Box[P]) grown(by fixed.Num) Box[P] {
	for axis := range len(b.Min) {
		b.Min[axis] -= by
		b.Max[axis] += by
	}
	return b
}

// girth is the sum of the lengths along the axes.
func (b *Box[P]) girth() (sum fixed.Num) {
	for axis := range len(b.Min) {
		sum += b.Max[axis] - b.Min[axis]
	}
	return sum
}

// Region is what a query looks for: boxes that overlap Bounds and pass Keep, if
// that is set. Whatever encloses a box that passes must pass too.
type Region[P Point] struct {
	Bounds Box[P]
	Keep   func(Box[P]) bool
}

func (r *Region[P]) admits(box *Box[P]) bool {
	return r.Bounds.Overlaps(box) && (r.Keep == nil || r.Keep(*box))
}

// Path is a box that moves along a straight line.
type Path[P Point] struct {
	start   Box[P]
	heading P // the motion, shortened so that products with it fit
	Bounds  Box[P]
}

// PathOf returns the path of a box along a motion of up to 2²⁹.
func PathOf[P Point](start Box[P], motion P) Path[P] {
	p := Path[P]{start: start, Bounds: start}
	var longest fixed.Num
	for axis := range len(motion) {
		p.Bounds.Min[axis] += min(motion[axis], 0)
		p.Bounds.Max[axis] += max(motion[axis], 0)
		longest |= motion[axis].Abs()
	}
	for axis := range len(motion) {
		p.heading[axis] = motion[axis] >> max(bits.Len64(uint64(longest))-31, 0)
	}
	return p
}

// MayMeet reports whether a box that overlaps the path's bounds lies on the
// path. It errs toward true, by about 10⁻⁹ of the distance.
func (p *Path[P]) MayMeet(box Box[P]) bool {
	var apart, size P // both doubled
	for axis := range len(apart) {
		low, high := box.Min[axis]-p.start.Max[axis], box.Max[axis]-p.start.Min[axis]
		apart[axis], size[axis] = low+high, high-low
	}
	for i := range len(apart) {
		for j := range i {
			aside := p.heading[i].Mul(apart[j]) - p.heading[j].Mul(apart[i])
			room := p.heading[i].Abs().Mul(size[j]) + p.heading[j].Abs().Mul(size[i])
			rounding := (apart[i].Abs()|apart[j].Abs()|size[i]|size[j])>>30 + 4
			if aside.Abs() > room+rounding {
				return false
			}
		}
	}
	return true
}

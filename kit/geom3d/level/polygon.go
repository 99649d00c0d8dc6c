package level

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
)

const (
	// A face is scaled to this many bits, so that the area of one with
	// MaxCorners corners fits an int64.
	faceBits = 24
	// maxSplitSteps bounds the time that all of a file's faces may take.
	maxSplitSteps = 1 << 29
)

// A splitter cuts faces into triangles by clipping ears. Blender exports
// concave faces, such as the side of a staircase, which a fan would overfill.
type splitter struct {
	ring  []corner
	steps int
}

// A corner is a vertex of a face, and its place in the face's plane.
type corner struct {
	at   fixed.Vec3
	x, y int64
}

func (s *splitter) split(face []fixed.Vec3, emit func([3]fixed.Vec3) error) error {
	if len(face) == 3 {
		return emit([3]fixed.Vec3(face))
	}
	s.flatten(face)
	// Starting at 1 splits a convex face as a fan from its first corner, as modelling tools do.
	for at := 1; len(s.ring) >= 3; {
		at = s.findEar(at)
		if s.steps > maxSplitSteps {
			return errors.New("the faces have too many corners to split; export the level as triangles")
		}
		a, b, c := s.around(at)
		if err := emit([3]fixed.Vec3{a.at, b.at, c.at}); err != nil {
			return err
		}
		s.ring = slices.Delete(s.ring, at, at+1)
		at %= len(s.ring)
	}
	return nil
}

// flatten fills the ring with the face as seen along the axis nearest to its
// normal, from the side on which it runs counterclockwise.
func (s *splitter) flatten(face []fixed.Vec3) {
	offset := func(v fixed.Vec3) fixed.Vec3 {
		return fixed.Vec3{X: v.X.SubSat(face[0].X), Y: v.Y.SubSat(face[0].Y), Z: v.Z.SubSat(face[0].Z)}
	}
	var extent fixed.Num
	for _, v := range face {
		extent = max(extent, largest(offset(v)))
	}
	shift := max(bits.Len64(uint64(extent))-faceBits, 0)
	scaled := func(v fixed.Vec3) [3]int64 {
		d := offset(v)
		return [3]int64{int64(d.X) >> shift, int64(d.Y) >> shift, int64(d.Z) >> shift}
	}
	var normal [3]int64
	for i, v := range face {
		p, q := scaled(v), scaled(face[(i+1)%len(face)])
		for axis := range normal {
			x, y := (axis+1)%3, (axis+2)%3
			normal[axis] += p[x]*q[y] - p[y]*q[x]
		}
	}
	best := 0
	for axis, area := range normal {
		if max(area, -area) > max(normal[best], -normal[best]) {
			best = axis
		}
	}
	x, y := (best+1)%3, (best+2)%3
	if normal[best] < 0 {
		x, y = y, x
	}
	s.ring = s.ring[:0]
	for _, v := range face {
		p := scaled(v)
		s.ring = append(s.ring, corner{v, p[x], p[y]})
	}
}

func (s *splitter) around(at int) (before, self, after corner) {
	n := len(s.ring)
	return s.ring[(at+n-1)%n], s.ring[at], s.ring[(at+1)%n]
}

// findEar returns the first corner from start on that can be cut off. A face that
// crosses itself or has no area may have none, and then loses its most convex corner.
func (s *splitter) findEar(start int) int {
	best := start
	for i := range s.ring {
		at := (start + i) % len(s.ring)
		if s.isEar(at) {
			return at
		}
		if turn(s.around(at)) > turn(s.around(best)) {
			best = at
		}
	}
	return best
}

func (s *splitter) isEar(at int) bool {
	s.steps++
	a, b, c := s.around(at)
	if a.at == b.at || b.at == c.at {
		return true
	}
	if turn(a, b, c) <= slack(a, c) {
		return false
	}
	for _, p := range s.ring {
		s.steps++
		isCorner := p.at == a.at || p.at == b.at || p.at == c.at
		if !isCorner && turn(c, a, p) >= -slack(a, c) && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 {
			return false
		}
	}
	return true
}

// turn is twice the area of a triangle, and negative if it runs clockwise.
func turn(a, b, c corner) int64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// slack is the turn that rounding can give to a point on the line from a to c.
func slack(a, c corner) int64 { return 4 * max(a.x-c.x, c.x-a.x, a.y-c.y, c.y-a.y) }

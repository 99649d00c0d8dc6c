package geom3d

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// The distance between two cores is that from the origin to the set of their
// differences. Gilbert, Johnson and Keerthi's algorithm closes in on it with a
// simplex of such differences. Here each simplex is scaled to fill a Num before
// it is solved, and directions come from its edges and not from its nearest
// point, so they stay precise however near the cores are.

// maxSteps bounds every search that converges.
const maxSteps = 40

// difference is a point of B minus a point of A.
type difference struct{ point, onA fixed.Vec3 }

// nearest is the point of a simplex that is nearest to the origin.
type nearest struct {
	weights  [4]fixed.Num // of the simplex's corners
	normal   fixed.Vec3   // from the origin toward it
	distance fixed.Num
}

type simplex struct {
	corners [4]difference
	count   int
	scaled  [4]fixed.Vec3
}

// coreRelation says what the search for the gap between two cores found.
type coreRelation uint8

const (
	coresApart coreRelation = iota
	coresOverlap
	coresBeyondLimit
)

// coreGap returns the gap between the cores, if they are apart by at most limit.
func coreGap(a, b *convex, limit fixed.Num) (Gap, coreRelation) {
	var s simplex
	best := nearest{normal: a.triangle.normal, distance: fixed.Max / 2}
	if a.kind != kindTriangle {
		best.normal = unit(b.pose.Position)
	}
	if best.normal == (fixed.Vec3{}) {
		best.normal = up
	}
	var noise fixed.Num
	for range maxSteps {
		onA := a.support(best.normal)
		next := difference{b.support(best.normal.Neg()).Sub(onA), onA}
		atLeast := fast.Dot(next.point, best.normal)
		if atLeast > limit {
			return Gap{}, coresBeyondLimit
		}
		noise = max(noise, fixed.Num(fast.Magnitude(next.point)>>29)+16)
		if best.distance-atLeast <= noise || slices.Contains(s.corners[:s.count], next) {
			break
		}
		s.corners[s.count] = next
		found := s.solve(s.count + 1)
		if found.distance <= 2*noise {
			return Gap{}, coresOverlap
		}
		if found.distance > best.distance+noise {
			break // rounding has the last word
		}
		best = s.keep(found)
	}
	if best.distance > limit {
		return Gap{}, coresBeyondLimit
	}
	onA := s.corners[0].onA
	for i := 1; i < s.count; i++ {
		onA = fast.AddScaled(onA, s.corners[i].onA.Sub(s.corners[0].onA), best.weights[i])
	}
	return Gap{best.distance, onA, fast.AddScaled(onA, best.normal, best.distance), best.normal}, coresApart
}

// keep drops the corners that have no weight in n.
func (s *simplex) keep(n nearest) nearest {
	s.count = 0
	for i, weight := range n.weights {
		if weight > 0 {
			s.corners[s.count], n.weights[s.count] = s.corners[i], weight
			s.count++
		}
	}
	return n
}

// solve finds the nearest point among the first count corners, of which the last is new.
func (s *simplex) solve(count int) nearest {
	if count == 1 {
		return s.corner(0)
	}
	var magnitude uint64
	for i := range count {
		magnitude |= fast.Magnitude(s.corners[i].point)
	}
	shift := shiftTo(magnitude, 13)
	for i := range count {
		s.scaled[i] = fast.Shift(s.corners[i].point, shift)
	}
	switch count {
	case 2:
		return s.segment(0, 1)
	case 3:
		return s.triangle(0, 1, 2, s.normal(0, 1, 2))
	}
	best := nearest{distance: fixed.Max}
	for i := range 3 {
		j, opposite := (i+1)%3, (i+2)%3
		normal := s.normal(i, j, 3)
		origin, inside := -fast.Dot(normal, s.scaled[3]), fast.Dot(normal, s.scaled[opposite].Sub(s.scaled[3]))
		if inside == 0 || origin^inside < 0 {
			best = nearer(best, s.triangle(i, j, 3, normal))
		}
	}
	if best.distance == fixed.Max {
		return nearest{} // the origin is inside
	}
	return best
}

func nearer(a, b nearest) nearest {
	if b.distance < a.distance {
		return b
	}
	return a
}

func (s *simplex) normal(i, j, k int) fixed.Vec3 {
	return unit(fast.Cross(s.scaled[j].Sub(s.scaled[i]), s.scaled[k].Sub(s.scaled[i])))
}

func (s *simplex) corner(i int) (n nearest) {
	n.weights[i] = fixed.One
	n.normal, n.distance = fast.Unit(s.corners[i].point)
	return n
}

func (s *simplex) segment(i, j int) (n nearest) {
	a, b := s.scaled[i], s.scaled[j]
	along := resize(b.Sub(a), 13)
	before, after := -fast.Dot(a, along), fast.Dot(b, along)
	switch {
	case after <= 0:
		return s.corner(j)
	case before <= 0:
		return s.corner(i)
	}
	n.weights[j] = fixed.Clamp(before.Div(before+after), 1, fixed.One-1)
	n.weights[i] = fixed.One - n.weights[j]
	n.normal = unit(fast.Cross(along, resize(fast.Cross(a, along), 13)))
	n.distance = fast.Dot(n.normal, s.corners[i].point)
	return n
}

// triangle solves a triangle whose new corner is k. The nearest point cannot be
// on the old edge alone, so that is not tried.
func (s *simplex) triangle(i, j, k int, normal fixed.Vec3) (n nearest) {
	a, b, c := s.scaled[i], s.scaled[j], s.scaled[k]
	areaA, areaB, areaC := fast.Dot(normal, fast.Cross(b, c)), fast.Dot(normal, fast.Cross(c, a)), fast.Dot(normal, fast.Cross(a, b))
	switch {
	case areaA <= 0 && areaB > 0:
		return s.segment(j, k)
	case areaB <= 0 && areaA > 0:
		return s.segment(i, k)
	case areaA <= 0 || areaC < 0:
		return nearer(s.segment(i, k), s.segment(j, k))
	}
	whole := areaA + areaB + areaC
	n.weights[i], n.weights[j], n.weights[k] = max(areaA.Div(whole), 1), max(areaB.Div(whole), 1), max(areaC.Div(whole), 1)
	n.normal, n.distance = normal, fast.Dot(normal, s.corners[k].point)
	if n.distance < 0 {
		n.normal, n.distance = normal.Neg(), -n.distance
	}
	return n
}

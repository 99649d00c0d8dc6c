package bvh

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// A squared is the exact square of a distance.
type squared struct{ high, low uint64 }

func (s squared) plusSquare(length fixed.Num) squared {
	high, low := bits.Mul64(uint64(length), uint64(length))
	low, carry := bits.Add64(s.low, low, 0)
	return squared{s.high + high + carry, low}
}

func (s squared) less(other squared) bool {
	return s.high < other.high || s.high == other.high && s.low < other.low
}

// A Candidate is a box that a search has found.
type Candidate[ID Key] struct {
	ID       ID
	distance squared
}

func (c Candidate[ID]) before(other Candidate[ID]) bool {
	return c.distance.less(other.distance) || c.distance == other.distance && c.ID < other.ID
}

// A Search keeps a list of the boxes nearest to a point, by distance and then by id.
type Search[P Point, ID Key] struct {
	point P
	count int
	limit squared // nothing farther can join the list
	keep  func(ID) bool
}

// NewSearch starts a search for count boxes within a distance. Keep may be nil.
func NewSearch[P Point, ID Key](point P, count int, within fixed.Num, keep func(ID) bool) Search[P, ID] {
	return Search[P, ID]{point, count, squared{}.plusSquare(within), keep}
}

func (s *Search[P, ID]) distanceTo(box *Box[P]) (distance squared) {
	for axis := range len(s.point) {
		distance = distance.plusSquare(max(box.Min[axis]-s.point[axis], s.point[axis]-box.Max[axis], 0))
	}
	return distance
}

// Offer puts a box in its place among the best, if it has one.
func (s *Search[P, ID]) Offer(best []Candidate[ID], id ID, box *Box[P]) []Candidate[ID] {
	c := Candidate[ID]{id, s.distanceTo(box)}
	if s.limit.less(c.distance) {
		return best
	}
	at := len(best)
	for at > 0 && c.before(best[at-1]) {
		at--
	}
	repeated := at > 0 && best[at-1] == c
	if at == s.count || repeated || s.keep != nil && !s.keep(id) {
		return best
	}
	if len(best) < s.count {
		best = append(best, c)
	}
	copy(best[at+1:], best[at:])
	best[at] = c
	if len(best) == s.count {
		s.limit = best[len(best)-1].distance
	}
	return best
}

// Nearest offers a search every box that could be among the best. The cache must not be empty.
func (c *Cache[P, ID]) Nearest(best []Candidate[ID], s *Search[P, ID]) []Candidate[ID] {
	return s.visit(best, c.tree.nodes, c.tree.root)
}

// visit searches the nearer child first, which often rules out the other.
func (s *Search[P, ID]) visit(best []Candidate[ID], nodes []node[P, ID], at int32) []Candidate[ID] {
	n := &nodes[at]
	if n.height == 0 {
		return s.Offer(best, n.id, &n.box)
	}
	first, second := n.children[0], n.children[1]
	near, far := s.distanceTo(&nodes[first].bounds), s.distanceTo(&nodes[second].bounds)
	if far.less(near) {
		first, second, near, far = second, first, far, near
	}
	if !s.limit.less(near) {
		best = s.visit(best, nodes, first)
	}
	if !s.limit.less(far) {
		best = s.visit(best, nodes, second)
	}
	return best
}

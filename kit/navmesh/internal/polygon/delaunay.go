package polygon

import "github.com/lockstep/lockstep/kit/navmesh/internal/plane"

// none stands for no half-edge or no chain.
const none = -1

// A halfEdge is a side of a triangle, which lies on its left. Triangle t has
// the half-edges 3t to 3t+2.
type halfEdge struct {
	vertex, twin   int32
	chain          int32 // that it is part of, or none
	label          uint8 // of its triangle, or 0 if that is not known
	next, previous int32 // around its polygon, once triangles are merged
}

func next(e int32) int32 {
	if e%3 == 2 {
		return e - 2
	}
	return e + 1
}

func previous(e int32) int32 { return next(next(e)) }

// A triangulation is a constrained Delaunay triangulation of a rectangle.
type triangulation struct {
	points  []plane.Point // the first four are the rectangle's corners
	leaving []int32       // by vertex: a half-edge that starts there
	edges   []halfEdge
	stack   []int32
	pending [][2]int32 // edges, as vertices, that cross a constraint
	created [][2]int32
}

func (t *triangulation) reset(width, depth int32) {
	t.points = append(t.points[:0], plane.Point{}, plane.Point{X: width}, plane.Point{X: width, Z: depth}, plane.Point{Z: depth})
	t.leaving = append(t.leaving[:0], 0, 1, 2, 5)
	t.edges = t.edges[:0]
	for _, e := range [...][2]int32{{0, none}, {1, none}, {2, 3}, {0, 2}, {2, none}, {3, none}} {
		t.edges = append(t.edges, halfEdge{vertex: e[0], twin: e[1], chain: none})
	}
}

func (t *triangulation) start(e int32) plane.Point { return t.points[t.edges[e].vertex] }

// place stores a half-edge at an index, and tells its twin and its vertex.
func (t *triangulation) place(index int32, e halfEdge) {
	t.edges[index], t.leaving[e.vertex] = e, index
	if e.twin != none {
		t.edges[e.twin].twin = index
	}
}

// insert returns the vertex at a point strictly inside the rectangle, adding it if it is new.
func (t *triangulation) insert(p plane.Point) int32 {
	e := t.leaving[len(t.leaving)-1]
	for inside := 0; inside < 3; {
		if plane.Turn(t.start(e), t.start(next(e)), p) < 0 {
			e, inside = t.edges[e].twin, 0
		}
		e = next(e)
		inside++
	}
	ab, bc, ca := t.edges[e], t.edges[next(e)], t.edges[previous(e)]
	for _, vertex := range [...]int32{ab.vertex, bc.vertex, ca.vertex} {
		if t.points[vertex] == p {
			return vertex
		}
	}
	vertex, second := int32(len(t.points)), int32(len(t.edges))
	third := second + 3
	t.points, t.leaving = append(t.points, p), append(t.leaving, none)
	t.edges = append(t.edges, make([]halfEdge, 6)...)
	t.place(second, bc)
	t.place(third, ca)
	for _, spoke := range [...][3]int32{{next(e), second + 2, bc.vertex}, {second + 1, third + 2, ca.vertex}, {third + 1, previous(e), ab.vertex}} {
		t.place(spoke[0], halfEdge{vertex: spoke[2], twin: spoke[1], chain: none})
		t.place(spoke[1], halfEdge{vertex: vertex, twin: spoke[0], chain: none})
	}
	// A point on an edge leaves a triangle with no area, which the first flip removes.
	t.stack = append(t.stack[:0], e, second, third)
	for len(t.stack) > 0 {
		facing := t.pop()
		if twin := t.edges[facing].twin; t.illegal(facing) {
			t.flip(facing)
			t.stack = append(t.stack, previous(facing), next(twin))
		}
	}
	return vertex
}

func (t *triangulation) pop() int32 {
	e := t.stack[len(t.stack)-1]
	t.stack = t.stack[:len(t.stack)-1]
	return e
}

// illegal reports whether e's triangle has a corner inside the circle through its neighbour's.
func (t *triangulation) illegal(e int32) bool {
	twin := t.edges[e].twin
	if twin == none || t.edges[e].chain != none {
		return false
	}
	p := t.start(previous(e))
	a, b, c := t.start(twin).Sub(p), t.start(e).Sub(p), t.start(previous(twin)).Sub(p)
	return a.Dot(a)*b.Cross(c)+b.Dot(b)*c.Cross(a)+c.Dot(c)*a.Cross(b) > 0
}

// flip replaces the edge ab, between the triangles abc and bad, with dc. Its
// half-edges keep their indices: e's triangle becomes dca, and its twin's cdb.
func (t *triangulation) flip(e int32) {
	twin := t.edges[e].twin
	bc, ca, ad, db := t.edges[next(e)], t.edges[previous(e)], t.edges[next(twin)], t.edges[previous(twin)]
	t.edges[e].vertex, t.edges[twin].vertex = db.vertex, ca.vertex
	t.place(next(e), ca)
	t.place(previous(e), ad)
	t.place(next(twin), db)
	t.place(previous(twin), bc)
}

// find returns a half-edge between two vertices, or none. It starts at the later, which is no corner of the rectangle.
func (t *triangulation) find(a, b int32) int32 {
	first := t.leaving[max(a, b)]
	for e := first; ; {
		if t.edges[next(e)].vertex == min(a, b) {
			return e
		}
		e = t.edges[previous(e)].twin
		if e == first {
			return none
		}
	}
}

// constrain makes the segment between two vertices an edge of a chain, with
// the given labels on its sides. It returns none, or else the chain that is in
// the way: the same chain if that is a vertex.
func (t *triangulation) constrain(a, b, chain int32, left, right uint8) (blocker int32) {
	e := t.find(a, b)
	t.created = t.created[:0]
	if e == none {
		if blocker := t.listCrossings(a, b, chain); blocker != none {
			return blocker
		}
		t.clearWay(t.points[a], t.points[b])
		e = t.find(a, b)
	}
	if t.edges[e].chain != none {
		return t.edges[e].chain
	}
	if t.edges[e].vertex != a {
		left, right = right, left
	}
	edge, twin := &t.edges[e], &t.edges[t.edges[e].twin]
	edge.chain, edge.label, twin.chain, twin.label = chain, left, chain, right
	t.relax()
	return none
}

func (t *triangulation) listCrossings(a, b, chain int32) (blocker int32) {
	from, to := t.points[a], t.points[b]
	e := t.leaving[a]
	for plane.Turn(from, to, t.start(next(e))) > 0 || plane.Turn(from, to, t.start(previous(e))) <= 0 {
		e = t.edges[previous(e)].twin
	}
	t.pending = t.pending[:0]
	// Each crossing edge runs from the right of the segment to its left.
	for e = next(e); ; {
		if t.edges[e].chain != none {
			return t.edges[e].chain
		}
		if plane.Turn(from, to, t.start(e)) == 0 {
			return chain
		}
		twin := t.edges[e].twin
		t.pending = append(t.pending, [2]int32{t.edges[e].vertex, t.edges[twin].vertex})
		apex := t.edges[previous(twin)].vertex
		switch {
		case apex == b:
			return none
		case plane.Turn(from, to, t.points[apex]) > 0:
			e = next(twin)
		default:
			e = previous(twin)
		}
	}
}

// clearWay flips the pending edges until none crosses the segment, by Sloan's method.
func (t *triangulation) clearWay(from, to plane.Point) {
	for i := 0; i < len(t.pending); i++ {
		ends := t.pending[i]
		e := t.find(ends[0], ends[1])
		twin := t.edges[e].twin
		c, d := t.start(previous(e)), t.start(previous(twin))
		if plane.Turn(d, c, t.start(e)) > 0 && plane.Turn(c, d, t.start(twin)) > 0 {
			t.flip(e)
			ends = [2]int32{t.edges[e].vertex, t.edges[twin].vertex}
			if plane.Turn(from, to, c)*plane.Turn(from, to, d) >= 0 {
				t.created = append(t.created, ends)
				continue
			}
		}
		t.pending = append(t.pending, ends)
	}
}

// relax makes the edges that a constraint created Delaunay again.
func (t *triangulation) relax() {
	for flipped := true; flipped; {
		flipped = false
		for i, ends := range t.created {
			if e := t.find(ends[0], ends[1]); t.illegal(e) {
				t.flip(e)
				t.created[i], flipped = [2]int32{t.edges[e].vertex, t.edges[t.edges[e].twin].vertex}, true
			}
		}
	}
}

// fill spreads the labels from the chains over the triangles, and reports whether they agree.
func (t *triangulation) fill() bool {
	t.stack = t.stack[:0]
	for i := range t.edges {
		e := &t.edges[i]
		if e.twin == none {
			e.label = outside
		}
		if e.label != 0 {
			t.stack = append(t.stack, int32(i))
		}
	}
	for len(t.stack) > 0 {
		from := t.pop()
		e := t.edges[from]
		if !t.spread(next(from), e.label) || e.chain == none && e.twin != none && !t.spread(e.twin, e.label) {
			return false
		}
	}
	return true
}

func (t *triangulation) spread(e int32, label uint8) bool {
	if t.edges[e].label == 0 {
		t.edges[e].label = label
		t.stack = append(t.stack, e)
	}
	return t.edges[e].label == label
}

// convex reports whether a polygon that arrives by one half-edge and leaves by another does not turn right.
func (t *triangulation) convex(arriving, leaving int32) bool {
	return plane.Turn(t.start(arriving), t.start(leaving), t.start(t.edges[leaving].twin)) >= 0
}

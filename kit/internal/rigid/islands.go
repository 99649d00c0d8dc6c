package rigid

// Islands groups the dynamic bodies that links connect, and marks each group
// that holds a marked body or touches one.
type Islands struct {
	parents []int32 // a union-find forest over body slots
	marked  []bool  // by root
}

// Reset makes each of so many bodies an island, and asks which are marked.
func (s *Islands) Reset(bodies int, marked func(body int) bool) {
	s.parents, s.marked = Resize(s.parents, bodies), Resize(s.marked, bodies)
	for body := range bodies {
		s.parents[body], s.marked[body] = int32(body), marked(body)
	}
}

// Connect notes a link from a dynamic body to another. One that is not dynamic
// passes on its own mark, but joins no island.
func (s *Islands) Connect(dynamic, other int32, otherIsDynamic bool) {
	rootA, rootB := s.root(dynamic), s.root(other)
	s.marked[rootA] = s.marked[rootA] || s.marked[rootB]
	if otherIsDynamic {
		s.parents[rootB] = rootA
	}
}

// Marked reports whether a body's island is marked.
func (s *Islands) Marked(body int32) bool { return s.marked[s.root(body)] }

func (s *Islands) root(body int32) int32 {
	for s.parents[body] != body {
		s.parents[body] = s.parents[s.parents[body]]
		body = s.parents[body]
	}
	return body
}

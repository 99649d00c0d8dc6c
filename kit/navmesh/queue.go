package navmesh

// An entry is a node that waits to be expanded.
type entry struct {
	Priority int64
	Node     int32
}

// A queue is a binary heap. A node whose score falls is pushed again.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, at := *q, len(*q)-1
	for at > 0 && e.Priority <= heap[(at-1)/2].Priority {
		heap[at] = heap[(at-1)/2]
		at = (at - 1) / 2
	}
	heap[at] = e
}

func (q *queue) pop() int32 {
	heap := *q
	first, last, size := heap[0], heap[len(heap)-1], len(heap)-1
	at := 0
	for child := 1; child < size; child = 2*at + 1 {
		if heap[child+1].Priority < heap[child].Priority {
			child++
		}
		if last.Priority <= heap[child].Priority {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	heap[at] = last
	*q = heap[:size]
	return first.Node
}

// A nodeIndex finds a search's nodes by key. It is a hash table that empties in constant time.
type nodeIndex struct {
	slots []slot
	used  int
	era   uint32
}

type slot struct {
	key  uint64
	node int32
	era  uint32 // a slot of another era is empty
}

func (x *nodeIndex) reset() {
	x.used = 0
	x.era++
	if x.era == 0 {
		clear(x.slots)
		x.era = 1
	}
}

// find returns a key's slot, which is good until the next call. A new one has the node -1.
func (x *nodeIndex) find(key uint64) *slot {
	if 2*x.used >= len(x.slots) {
		x.grow()
	}
	for at := scatter(key); ; at++ {
		s := &x.slots[at&uint32(len(x.slots)-1)]
		if s.era != x.era {
			*s = slot{key, -1, x.era}
			x.used++
			return s
		}
		if s.key == key {
			return s
		}
	}
}

// lookUp returns a key's node, or -1.
func (x *nodeIndex) lookUp(key uint64) int32 {
	for at := scatter(key); x.used > 0; at++ {
		s := &x.slots[at&uint32(len(x.slots)-1)]
		if s.era != x.era {
			break
		}
		if s.key == key {
			return s.node
		}
	}
	return -1
}

func scatter(key uint64) uint32 { return uint32((key ^ key>>29) * 0x9e3779b97f4a7c15 >> 40) }

func (x *nodeIndex) grow() {
	old := x.slots
	x.slots, x.used = make([]slot, max(2*len(old), 1024)), 0
	for _, s := range old {
		if s.era == x.era {
			x.find(s.key).node = s.node
		}
	}
}

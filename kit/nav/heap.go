package nav

// A heap is a binary min-heap of keys that wrap around: all must lie within
// 2^63 of each other. Its users pack a time or a cost into a key's high bits and
// a cell into its low bits, so no two keys tie.
type heap []uint64

func keyBefore(a, b uint64) bool { return int64(a-b) < 0 }

func (h *heap) push(key uint64) {
	*h = append(*h, key)
	h.raise(len(*h)-1, key)
}

// pop removes the first key. It sinks the hole to a leaf before placing the
// last key, which needs half the comparisons of the usual way.
func (h *heap) pop() uint64 {
	keys := *h
	first, last, hole := keys[0], len(keys)-1, 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += int((keys[child+1] - keys[child]) >> 63)
		keys[hole], hole = keys[child], child
	}
	h.raise(hole, keys[last])
	*h = keys[:last]
	return first
}

// raise puts key in the hole, or as far above it as the order requires.
func (h *heap) raise(hole int, key uint64) {
	keys := *h
	for hole > 0 && keyBefore(key, keys[(hole-1)/2]) {
		keys[hole] = keys[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	keys[hole] = key
}

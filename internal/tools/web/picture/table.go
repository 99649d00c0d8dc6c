package picture

// A table maps non-zero ids to trails. It is rebuilt for every picture, and
// keeps the trails in the order of their shapes: games mostly draw in the same
// order each time, so most lookups hit the next entry and hash nothing.
type table struct {
	ids    []uint64
	trails []trail

	// slots holds 1 + the position of each id, by open addressing. It is built
	// at the first lookup that is out of order.
	slots []int32
	next  int
}

func (t *table) reset() { *t = table{ids: t.ids[:0], trails: t.trails[:0], slots: t.slots[:0]} }

// put must not follow a get, until the next reset.
func (t *table) put(id uint64, value trail) {
	t.ids, t.trails = append(t.ids, id), append(t.trails, value)
}

func (t *table) get(id uint64) (trail, bool) {
	if t.next >= len(t.ids) || t.ids[t.next] != id {
		if len(t.slots) == 0 {
			t.index()
		}
		position := *t.slot(id)
		if position == 0 {
			return trail{}, false
		}
		t.next = int(position) - 1
	}
	t.next++
	return t.trails[t.next-1], true
}

// position returns how many ids were put before this one, or -1 if it is absent or 0.
func (t *table) position(id uint64) int32 {
	if id == 0 {
		return -1
	}
	if _, found := t.get(id); !found {
		return -1
	}
	return int32(t.next - 1)
}

func (t *table) index() {
	size := 2
	for size < 2*len(t.ids) {
		size *= 2
	}
	t.slots = append(t.slots, make([]int32, size)...)
	for position, id := range t.ids {
		*t.slot(id) = int32(position + 1)
	}
}

// slot returns the slot that holds id, or the empty one where it would go.
func (t *table) slot(id uint64) *int32 {
	mask := uint32(len(t.slots) - 1)
	for i := scatter(id) & mask; ; i = (i + 1) & mask {
		if position := t.slots[i]; position == 0 || t.ids[position-1] == id {
			return &t.slots[i]
		}
	}
}

package nav

// A wave is Dijkstra's algorithm, run outward from the goals, in a form that
// can stop after any step and needs no table of distances.
//
// When the wave reaches a cell, that cell sends out two ripples: one to its
// four straight neighbours and one to its four diagonal ones, each arriving
// after the time that a step into the cell takes. The first ripple to arrive
// at a cell settles its direction. Cells are reached in order of time, so the
// ripples of Open cells are already sorted, and wait in a plain queue. Only
// harder terrain pays for a heap.
type wave struct {
	Reached bitset
	// Queue lists Open cells with the time at which each was reached. Those
	// before Straight and before Diagonal have sent that ripple.
	Queue              []visit
	Straight, Diagonal int
	// Heap holds the ripples of the other cells, by time of arrival.
	Heap heap
}

// A visit is a cell at a time. Times wrap around, which is safe because all
// that are pending lie within one step of each other.
type visit struct {
	Time uint32
	X, Y uint16
}

// ripple packs a cell, the time at which its ripple arrives, and 1 for a
// diagonal one, into a heap key.
func ripple(from visit, diagonal uint64) uint64 {
	return uint64(from.Time)<<32 | diagonal<<31 | uint64(from.Y)<<16 | uint64(from.X)
}

func unpackRipple(key uint64) (from visit, diagonal bool) {
	return visit{uint32(key >> 32), uint16(key), uint16(key>>16) & 0x7fff}, key>>31&1 != 0
}

func earlier(a, b uint32) bool { return int32(a-b) < 0 }

// A canvas is what a wave reads and writes. The wave passes through the cells
// in keep, if there is one, without changing their directions.
type canvas struct {
	width, height int
	costs         []uint8
	directions    []Direction
	keep          bitset
}

// start discards any work in progress, and reaches the passable goals.
func (w *wave) start(on *canvas, goals []Cell) {
	w.Reached = w.Reached.cleared(len(on.costs))
	w.Queue, w.Straight, w.Diagonal, w.Heap = w.Queue[:0], 0, 0, w.Heap[:0]
	// Room for several fronts that span the grid spares later ticks from growing the queue.
	if room := 16 * (on.width + on.height); cap(w.Queue) < room {
		w.Queue = make([]visit, 0, room)
	}
	for _, goal := range goals {
		if uint(goal.X) >= uint(on.width) || uint(goal.Y) >= uint(on.height) {
			continue
		}
		if index := goal.Y*on.width + goal.X; on.costs[index] != Wall && !w.Reached.has(index) {
			w.reach(on, index, visit{0, uint16(goal.X), uint16(goal.Y)}, Goal)
		}
	}
}

func (w *wave) done() bool {
	return min(w.Straight, w.Diagonal) == len(w.Queue) && len(w.Heap) == 0
}

// advance delivers the ripples of up to budget cells, and returns the budget left.
func (w *wave) advance(on *canvas, budget int) int {
	ripples := 2 * budget
	for ; ripples > 0; ripples-- {
		from, diagonal, ok := w.next()
		if !ok {
			break
		}
		if diagonal {
			w.spreadDiagonally(on, from)
		} else {
			w.spreadStraight(on, from)
		}
	}
	w.compact()
	return ripples / 2
}

// next removes the earliest ripple. A tie goes to a straight ripple of the
// queue, then to a diagonal one, then to the heap.
func (w *wave) next() (from visit, diagonal, ok bool) {
	if w.Straight < len(w.Queue) {
		from, ok = w.Queue[w.Straight], true
		from.Time += straightStep
	}
	if w.Diagonal < len(w.Queue) {
		other := w.Queue[w.Diagonal]
		other.Time += diagonalStep
		if !ok || earlier(other.Time, from.Time) {
			from, diagonal, ok = other, true, true
		}
	}
	switch {
	case len(w.Heap) > 0 && (!ok || earlier(uint32(w.Heap[0]>>32), from.Time)):
		from, diagonal = unpackRipple(w.Heap.pop())
		ok = true
	case diagonal:
		w.Diagonal++
	case ok:
		w.Straight++
	}
	return from, diagonal, ok
}

func (w *wave) spreadStraight(on *canvas, from visit) {
	time, x, y := from.Time, from.X, from.Y
	costs, reached, width := on.costs, w.Reached, on.width
	index := int(y)*width + int(x)
	if to := index - 1; x > 0 && !reached.has(to) && costs[to] != Wall {
		w.reach(on, to, visit{time, x - 1, y}, East)
	}
	if to := index + 1; int(x)+1 < width && !reached.has(to) && costs[to] != Wall {
		w.reach(on, to, visit{time, x + 1, y}, West)
	}
	if to := index - width; to >= 0 && !reached.has(to) && costs[to] != Wall {
		w.reach(on, to, visit{time, x, y - 1}, South)
	}
	if to := index + width; to < len(costs) && !reached.has(to) && costs[to] != Wall {
		w.reach(on, to, visit{time, x, y + 1}, North)
	}
}

func (w *wave) spreadDiagonally(on *canvas, from visit) {
	time, x, y := from.Time, from.X, from.Y
	costs, reached, width := on.costs, w.Reached, on.width
	index := int(y)*width + int(x)
	west := x > 0 && costs[index-1] != Wall
	east := int(x)+1 < width && costs[index+1] != Wall
	if north := index - width; north >= 0 && costs[north] != Wall {
		if to := north - 1; west && !reached.has(to) && costs[to] != Wall {
			w.reach(on, to, visit{time, x - 1, y - 1}, SouthEast)
		}
		if to := north + 1; east && !reached.has(to) && costs[to] != Wall {
			w.reach(on, to, visit{time, x + 1, y - 1}, SouthWest)
		}
	}
	if south := index + width; south < len(costs) && costs[south] != Wall {
		if to := south - 1; west && !reached.has(to) && costs[to] != Wall {
			w.reach(on, to, visit{time, x - 1, y + 1}, NorthEast)
		}
		if to := south + 1; east && !reached.has(to) && costs[to] != Wall {
			w.reach(on, to, visit{time, x + 1, y + 1}, NorthWest)
		}
	}
}

func (w *wave) reach(on *canvas, index int, at visit, way Direction) {
	w.Reached.add(index)
	if on.keep == nil || !on.keep.has(index) {
		on.directions[index] = way
	}
	if cost := uint32(on.costs[index]); cost != uint32(Open) {
		w.Heap.push(ripple(visit{at.Time + cost*straightStep, at.X, at.Y}, 0))
		w.Heap.push(ripple(visit{at.Time + cost*diagonalStep, at.X, at.Y}, 1))
		return
	}
	if len(w.Queue) == cap(w.Queue) && w.Diagonal > len(w.Queue)/4 {
		w.compact()
	}
	w.Queue = append(w.Queue, at)
}

// compact drops the cells that have sent both ripples. advance always ends with
// it, so the queue's capacity, which differs between peers, never shows.
func (w *wave) compact() {
	spent := min(w.Straight, w.Diagonal)
	w.Queue = w.Queue[:copy(w.Queue, w.Queue[spent:])]
	w.Straight -= spent
	w.Diagonal -= spent
}

// fits reports whether the wave can continue on a grid of the given size.
func (w *wave) fits(width, height int) bool {
	inside := func(v visit) bool { return int(v.X) < width && int(v.Y) < height }
	for _, cell := range w.Queue {
		if !inside(cell) {
			return false
		}
	}
	for _, pending := range w.Heap {
		if from, _ := unpackRipple(pending); !inside(from) {
			return false
		}
	}
	return len(w.Reached) == bitsetWords(width*height) &&
		min(w.Straight, w.Diagonal) >= 0 && max(w.Straight, w.Diagonal) <= len(w.Queue)
}

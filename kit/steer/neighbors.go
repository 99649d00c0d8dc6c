package steer

import (
	"math/bits"
	"slices"
)

// A body is what a unit's neighbours read of it. Bodies are sorted by place on
// each beat, and kept up to date as the units move one after another.
type body struct {
	at           vec
	height       int64
	claim        rank
	step, intent stride
	flow         stride
	radius       int32
	limit        int32 // its longest step
	slot         int32
	state        State
	forward      bool // it is moving toward the bodies that are sorted after it
}

// extent is how far from its sorted place a body can matter during a beat.
func (b *body) extent() int64 { return int64(b.radius) + int64(b.limit) }

// within returns a bit for each of up to 64 other bodies whose extent comes within
// reach. It has no branch, as no processor could predict one.
func (b *body) within(others []body, reach int64) (near uint64) {
	for i := range others {
		other := &others[i]
		way, limit := other.at.sub(b.at), reach+other.extent()
		// The square may overflow, but only for a body that the first test rules out.
		inside := (max(abs(way.X), abs(way.Y)) - limit) & (way.dot(way) - limit*limit) & -int64(other.slot^b.slot)
		near |= uint64(inside) >> 63 << (i & 63)
	}
	return near
}

// A neighborhood finds bodies by place. Large ones have a layer to themselves,
// so that one giant does not widen the search among a thousand small units.
type neighborhood struct {
	bodies   []body
	layers   [2]layer
	unsorted []body
	buckets  []int32 // of the unsorted bodies; turns reuses the memory
	starts   []int32 // of each bucket's bodies
	spans    []span
}

// A layer is a grid of buckets that wraps round, so it serves a level of any size.
type layer struct {
	count         int
	low, high     vec
	extent        int64 // the greatest of its bodies
	shift         uint  // a bucket is 2^shift fine units wide
	columns, rows int64 // powers of two
	first         int64 // its first bucket
}

// A span is a range of bodies.
type span struct{ from, to int32 }

// sort arranges the unsorted bodies by bucket, keeping their order within each.
func (n *neighborhood) sort() {
	var total int64
	for i := range n.unsorted {
		total += n.unsorted[i].extent()
	}
	large := 2 * total / int64(max(len(n.unsorted), 1))
	layerOf := func(b *body) *layer {
		if b.extent() > large {
			return &n.layers[1]
		}
		return &n.layers[0]
	}
	n.layers = [2]layer{}
	for i := range n.unsorted {
		layerOf(&n.unsorted[i]).include(&n.unsorted[i])
	}
	buckets := n.layers[1].arrange(n.layers[0].arrange(0))

	n.starts = resized(n.starts, int(buckets)+2)
	clear(n.starts)
	n.buckets, n.bodies = resized(n.buckets, len(n.unsorted)), resized(n.bodies, len(n.unsorted))
	for i := range n.unsorted {
		b := &n.unsorted[i]
		l := layerOf(b)
		n.buckets[i] = int32(l.row(b.at.Y>>l.shift) + b.at.X>>l.shift&(l.columns-1))
		n.starts[n.buckets[i]+2]++
	}
	for i := 2; i < len(n.starts); i++ {
		n.starts[i] += n.starts[i-1]
	}
	for i, bucket := range n.buckets {
		n.bodies[n.starts[bucket+1]] = n.unsorted[i]
		n.starts[bucket+1]++
	}
}

// turns lists the bodies in the order in which they move. A unit steps only into room that
// is free, so those in front go first: those that move forward from the last, and then the others.
func (n *neighborhood) turns() []int32 {
	order, forward, others := n.buckets, 0, len(n.bodies)
	for i := len(n.bodies) - 1; i >= 0; i-- {
		order[forward], order[others-1] = int32(i), int32(i)
		var step int
		if n.bodies[i].forward {
			step = 1
		}
		forward, others = forward+step, others+step-1
	}
	return order
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func (l *layer) include(b *body) {
	if l.count == 0 {
		l.low, l.high = b.at, b.at
	}
	l.count++
	l.low, l.high = vec{min(l.low.X, b.at.X), min(l.low.Y, b.at.Y)}, vec{max(l.high.X, b.at.X), max(l.high.Y, b.at.Y)}
	l.extent = max(l.extent, b.extent())
}

// arrange sizes the layer's buckets, numbers them from first, and returns the next number.
func (l *layer) arrange(first int64) int64 {
	l.shift = uint(bits.Len64(uint64(l.extent + l.extent/2)))
	cover := func(length int64) int64 { return 1 << bits.Len64(uint64(length>>l.shift+1)) }
	l.columns, l.rows, l.first = cover(l.high.X-l.low.X), cover(l.high.Y-l.low.Y), first
	for l.columns*l.rows > 8*int64(l.count)+64 {
		if l.columns > l.rows {
			l.columns /= 2
		} else {
			l.rows /= 2
		}
	}
	return first + l.columns*l.rows
}

func (l *layer) row(y int64) int64 { return l.first + y&(l.rows-1)*l.columns }

// around returns spans that hold, once each, all the bodies whose extent comes
// within reach of a point. They last until the next call.
func (n *neighborhood) around(at vec, reach int64) []span {
	spans := n.spans[:0]
	for i := range n.layers {
		l := &n.layers[i]
		if l.count == 0 {
			continue
		}
		wide := reach + l.extent
		left, top := (at.X-wide)>>l.shift, (at.Y-wide)>>l.shift
		columns, rows := min((at.X+wide)>>l.shift-left+1, l.columns), min((at.Y+wide)>>l.shift-top+1, l.rows)
		left &= l.columns - 1
		for y := top; y < top+rows; y++ {
			starts := n.starts[l.row(y):]
			spans = append(spans, span{starts[left], starts[min(left+columns, l.columns)]})
			if wrapped := left + columns - l.columns; wrapped > 0 {
				spans = append(spans, span{starts[0], starts[wrapped]})
			}
		}
	}
	n.spans = spans
	return spans
}

package rigid

import (
	"math"
	"slices"

	"github.com/lockstep/lockstep/kit/internal/bvh"
)

// PairKey names two slots, the lower in the upper half, and orders pairs.
type PairKey uint64

// NoPair comes after every pair.
const NoPair PairKey = math.MaxUint64

// KeyOf returns the key of two slots, given in any order.
func KeyOf(a, b int32) PairKey { return PairKey(min(a, b))<<32 | PairKey(max(a, b)) }

// Slots returns the lower slot and the higher.
func (k PairKey) Slots() (a, b int32) { return int32(k >> 32), int32(k & math.MaxUint32) }

// Pairs lists the pairs of shapes whose loose boxes overlap.
//
// How loose each box is depends on history, which differs between peers. So
// whoever reads pairs or searches here tests the tight boxes, which depend on
// the state alone. In return none of this is saved, and nearly all of it
// outlives a rollback.
type Pairs[P bvh.Point] struct {
	keys    []PairKey // ascending
	tree    bvh.Tree[P, int32]
	proxies []proxy[P] // by shape
	moved   []int32    // the shapes whose pairs are out of date
	queued  []bool     // by shape: whether it is in moved

	fresh, merged []PairKey
	found         []int32
}

// Owner is the body that a shape belongs to. Shapes of one body make no pair,
// nor do two static ones.
type Owner struct {
	Body   int32
	Static bool
}

type proxy[P bvh.Point] struct {
	loose bvh.Box[P]
	owner Owner
	leaf  int32 // bvh.None for a shape that is not listed
}

// Reserve makes room for so many pairs.
func (p *Pairs[P]) Reserve(pairs int) {
	p.keys, p.fresh, p.merged = Reserve(p.keys, pairs), Reserve(p.fresh, pairs), Reserve(p.merged, pairs)
}

// Covers reports whether a shape is listed with this owner, and anywhere in a box.
func (p *Pairs[P]) Covers(shape int32, owner Owner, box *bvh.Box[P]) bool {
	if int(shape) >= len(p.proxies) {
		return false
	}
	listed := &p.proxies[shape]
	return listed.leaf != bvh.None && listed.owner == owner && listed.loose.Encloses(box)
}

// Place lists a shape with a loose box.
func (p *Pairs[P]) Place(shape int32, owner Owner, loose bvh.Box[P]) {
	for len(p.proxies) <= int(shape) {
		p.proxies, p.queued = append(p.proxies, proxy[P]{}), append(p.queued, false)
	}
	p.proxies[shape] = proxy[P]{loose, owner, p.tree.Place(p.proxies[shape].leaf, shape, loose, 0)}
	p.queue(shape)
}

// Forget stops listing a shape.
func (p *Pairs[P]) Forget(shape int32) {
	if int(shape) < len(p.proxies) && p.proxies[shape].leaf != bvh.None {
		p.tree.Remove(p.proxies[shape].leaf)
		p.proxies[shape].leaf = bvh.None
		p.queue(shape)
	}
}

// KeepOnly forgets each shape for which exists returns false.
func (p *Pairs[P]) KeepOnly(exists func(shape int32) bool) {
	for shape := range int32(len(p.proxies)) {
		if !exists(shape) {
			p.Forget(shape)
		}
	}
}

func (p *Pairs[P]) queue(shape int32) {
	if !p.queued[shape] {
		p.queued[shape], p.moved = true, append(p.moved, shape)
	}
}

// InBox appends the shapes whose loose boxes overlap a box, in ascending order.
func (p *Pairs[P]) InBox(found []int32, box bvh.Box[P]) []int32 {
	return p.search(found, &bvh.Region[P]{Bounds: box})
}

// Along is InBox for a box that moves.
func (p *Pairs[P]) Along(found []int32, box bvh.Box[P], motion P) []int32 {
	path := bvh.PathOf(box, motion)
	return p.search(found, &bvh.Region[P]{Bounds: path.Bounds, Keep: func(box bvh.Box[P]) bool { return path.MayMeet(box) }})
}

func (p *Pairs[P]) search(found []int32, r *bvh.Region[P]) []int32 {
	start := len(found)
	found = p.tree.Collect(found, r)
	slices.Sort(found[start:])
	return found
}

// Keys returns the pairs in ascending order. They are valid until the next call.
func (p *Pairs[P]) Keys() []PairKey {
	if len(p.moved) == 0 {
		return p.keys
	}
	p.findFresh()
	merged, fresh, queued := p.merged[:0], p.fresh, p.queued
	for _, key := range p.keys {
		if first, second := key.Slots(); queued[first] || queued[second] {
			continue
		}
		for ; len(fresh) > 0 && fresh[0] < key; fresh = fresh[1:] {
			merged = append(merged, fresh[0])
		}
		merged = append(merged, key)
	}
	p.keys, p.merged = append(merged, fresh...), p.keys
	for _, shape := range p.moved {
		p.queued[shape] = false
	}
	p.moved = p.moved[:0]
	return p.keys
}

// findFresh lists the pairs of every shape that has been placed anew.
func (p *Pairs[P]) findFresh() {
	p.fresh = p.fresh[:0]
	for _, shape := range p.moved {
		own := &p.proxies[shape]
		if own.leaf == bvh.None {
			continue
		}
		p.found = p.tree.Collect(p.found[:0], &bvh.Region[P]{Bounds: own.loose})
		for _, other := range p.found {
			owner := p.proxies[other].owner
			foundTwice := p.queued[other] && other < shape
			if !foundTwice && own.owner.Body != owner.Body && (!own.owner.Static || !owner.Static) {
				p.fresh = append(p.fresh, KeyOf(shape, other))
			}
		}
	}
	slices.Sort(p.fresh)
}

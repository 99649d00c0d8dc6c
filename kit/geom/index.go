package geom

import (
	"fmt"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Key is the type of the ids in an [Index]: any integer.
type Key interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Index finds boxes by place. Queries append ids in ascending order, so their
// results depend on the contents alone, and not on how those came about.
//
// The zero value is empty and ready. In a game's state only the ids and boxes
// are saved and hashed. Queries may run concurrently with each other. Don't
// copy an Index by assignment once it is in use.
type Index[ID Key] struct {
	form  indexForm[ID]
	cache *indexCache[ID]
}

type indexForm[ID Key] struct {
	IDs   []ID `lockstep:"id"` // ascending
	Boxes []Box
}

type indexCache[ID Key] struct {
	tree   tree[ID]
	leaves []int32 // parallel to the form's columns

	// A restore only marks the tree stale, as most snapshots are never queried.
	stale      atomic.Bool
	refreshing sync.Mutex
}

// Len returns the number of boxes.
func (x *Index[ID]) Len() int { return len(x.form.IDs) }

// Get returns the box of id, if it has one.
func (x *Index[ID]) Get(id ID) (Box, bool) {
	at, found := slices.BinarySearch(x.form.IDs, id)
	if !found {
		return Box{}, false
	}
	return x.form.Boxes[at], true
}

// All yields every id and its box, in ascending order of ids. The loop may set
// and remove boxes.
func (x *Index[ID]) All() iter.Seq2[ID, Box] {
	return func(yield func(ID, Box) bool) {
		for at := 0; at < x.Len(); {
			id := x.form.IDs[at]
			if !yield(id, x.form.Boxes[at]) {
				return
			}
			var kept bool
			at, kept = slices.BinarySearch(x.form.IDs, id)
			if kept {
				at++
			}
		}
	}
}

// Set adds or moves the box of id, cut off at [MaxCoordinate]. A small move
// leaves the tree as it is.
func (x *Index[ID]) Set(id ID, box Box) {
	if x.cache == nil {
		x.StateRestored()
	}
	x.refresh()
	cache := x.cache
	at, found := slices.BinarySearch(x.form.IDs, id)
	if !found {
		x.form.IDs = slices.Insert(x.form.IDs, at, id)
		x.form.Boxes = slices.Insert(x.form.Boxes, at, box)
		cache.leaves = slices.Insert(cache.leaves, at, none)
	}
	box = box.supported()
	x.form.Boxes[at] = box
	cache.leaves[at] = cache.tree.place(cache.leaves[at], id, box)
}

// Remove deletes the box of id, if it has one.
func (x *Index[ID]) Remove(id ID) {
	at, found := slices.BinarySearch(x.form.IDs, id)
	if !found {
		return
	}
	x.refresh()
	x.cache.tree.remove(x.cache.leaves[at])
	x.cache.leaves = slices.Delete(x.cache.leaves, at, at+1)
	x.form.IDs = slices.Delete(x.form.IDs, at, at+1)
	x.form.Boxes = slices.Delete(x.form.Boxes, at, at+1)
}

// InBox appends to found the ids of the boxes that overlap area.
func (x *Index[ID]) InBox(found []ID, area Box) []ID {
	return x.query(found, &region{bounds: area.supported()})
}

// InCircle appends to found the ids of the boxes within radius of center.
func (x *Index[ID]) InCircle(found []ID, center fixed.Vec2, radius fixed.Num) []ID {
	bounds := Box{
		fixed.Vec2{X: center.X.SubSat(radius), Y: center.Y.SubSat(radius)},
		fixed.Vec2{X: center.X.AddSat(radius), Y: center.Y.AddSat(radius)},
	}
	return x.query(found, &region{bounds, func(box Box) bool {
		return center.Within(fixed.Vec2{
			X: fixed.Clamp(center.X, box.Min.X, box.Max.X),
			Y: fixed.Clamp(center.Y, box.Min.Y, box.Max.Y),
		}, radius)
	}})
}

// Along appends to found the ids of the boxes that moving meets on its way
// along motion. For a ray, moving is a box with no size.
func (x *Index[ID]) Along(found []ID, moving Box, motion fixed.Vec2) []ID {
	moving, motion = moving.supported(), clampMotion(motion)
	return x.query(found, &region{moving.Sweep(motion), func(box Box) bool {
		// The line of motion must pass between two corners of the difference.
		left, right := box.Min.Sub(moving.Max), box.Max.Sub(moving.Min)
		if motion.Y < 0 {
			left.X, right.X = right.X, left.X
		}
		if motion.X > 0 {
			left.Y, right.Y = right.Y, left.Y
		}
		return turn(motion, left) >= 0 && turn(motion, right) <= 0
	}})
}

func (x *Index[ID]) query(found []ID, r *region) []ID {
	if x.Len() == 0 {
		return found
	}
	x.refresh()
	start := len(found)
	found = x.cache.tree.collect(found, x.cache.tree.root, r)
	slices.Sort(found[start:])
	return found
}

// refresh makes the tree match the form. After a rollback most boxes are still
// within their leaves, so that is far cheaper than building it anew.
func (x *Index[ID]) refresh() {
	cache := x.cache
	if !cache.stale.Load() {
		return
	}
	cache.refreshing.Lock()
	defer cache.refreshing.Unlock()
	if !cache.stale.Load() {
		return
	}
	// The old leaves are in id order too. Walk both lists, building the new
	// one behind the old.
	old := len(cache.leaves)
	next := 0
	for at, id := range x.form.IDs {
		for ; next < old && cache.tree.nodes[cache.leaves[next]].id < id; next++ {
			cache.tree.remove(cache.leaves[next])
		}
		leaf := int32(none)
		if next < old && cache.tree.nodes[cache.leaves[next]].id == id {
			leaf = cache.leaves[next]
			next++
		}
		cache.leaves = append(cache.leaves, cache.tree.place(leaf, id, x.form.Boxes[at]))
	}
	for _, leaf := range cache.leaves[next:old] {
		cache.tree.remove(leaf)
	}
	cache.leaves = slices.Delete(cache.leaves, 0, old)
	cache.stale.Store(false)
}

// StateForm implements [state.Former].
func (x *Index[ID]) StateForm() (form any, version int) { return &x.form, 1 }

// StateRestored implements [state.Former].
func (x *Index[ID]) StateRestored() {
	if x.cache == nil {
		x.cache = new(indexCache[ID])
	}
	x.cache.stale.Store(true)
}

// StateLoaded implements [state.Former].
func (x *Index[ID]) StateLoaded() error {
	ids, boxes := x.form.IDs, x.form.Boxes
	if len(ids) != len(boxes) {
		return fmt.Errorf("geom: index has %d ids for %d boxes", len(ids), len(boxes))
	}
	for at, id := range ids {
		if at > 0 && id <= ids[at-1] {
			return fmt.Errorf("geom: index has id %d out of order", id)
		}
		if boxes[at] != boxes[at].supported() {
			return fmt.Errorf("geom: index has an inverted or oversized box for id %d", id)
		}
	}
	x.StateRestored()
	return nil
}

package geom

import (
	"fmt"
	"iter"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/bvh"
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
	cache *bvh.Cache[plane, ID]
}

type indexForm[ID Key] struct {
	IDs   []ID `lockstep:"id"` // ascending
	Boxes []Box
}

type plane = [2]fixed.Num

func (b Box) inTree() bvh.Box[plane] {
	return bvh.Box[plane]{Min: plane{b.Min.X, b.Min.Y}, Max: plane{b.Max.X, b.Max.Y}}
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
	at, found := slices.BinarySearch(x.form.IDs, id)
	if !found {
		x.form.IDs = slices.Insert(x.form.IDs, at, id)
		x.form.Boxes = slices.Insert(x.form.Boxes, at, box)
		x.cache.Insert(at)
	}
	box = box.supported()
	x.form.Boxes[at] = box
	x.cache.Set(at, id, box.inTree())
}

// Remove deletes the box of id, if it has one.
func (x *Index[ID]) Remove(id ID) {
	at, found := slices.BinarySearch(x.form.IDs, id)
	if !found {
		return
	}
	x.refresh()
	x.cache.Delete(at)
	x.form.IDs = slices.Delete(x.form.IDs, at, at+1)
	x.form.Boxes = slices.Delete(x.form.Boxes, at, at+1)
}

// InBox appends to found the ids of the boxes that overlap area.
func (x *Index[ID]) InBox(found []ID, area Box) []ID {
	return x.query(found, area.supported(), nil)
}

// InCircle appends to found the ids of the boxes within radius of center.
func (x *Index[ID]) InCircle(found []ID, center fixed.Vec2, radius fixed.Num) []ID {
	bounds := Box{
		fixed.Vec2{X: center.X.SubSat(radius), Y: center.Y.SubSat(radius)},
		fixed.Vec2{X: center.X.AddSat(radius), Y: center.Y.AddSat(radius)},
	}
	return x.query(found, bounds.supported(), func(box bvh.Box[plane]) bool {
		return center.Within(fixed.Vec2{
			X: fixed.Clamp(center.X, box.Min[0], box.Max[0]),
			Y: fixed.Clamp(center.Y, box.Min[1], box.Max[1]),
		}, radius)
	})
}

// Along appends to found the ids of the boxes that moving meets on its way
// along motion. For a ray, moving is a box with no size.
func (x *Index[ID]) Along(found []ID, moving Box, motion fixed.Vec2) []ID {
	moving, motion = moving.supported(), clampMotion(motion)
	return x.query(found, moving.Sweep(motion), func(box bvh.Box[plane]) bool {
		// The line of motion must pass between two corners of the difference.
		left := fixed.Vec2{X: box.Min[0], Y: box.Min[1]}.Sub(moving.Max)
		right := fixed.Vec2{X: box.Max[0], Y: box.Max[1]}.Sub(moving.Min)
		if motion.Y < 0 {
			left.X, right.X = right.X, left.X
		}
		if motion.X > 0 {
			left.Y, right.Y = right.Y, left.Y
		}
		return turn(motion, left) >= 0 && turn(motion, right) <= 0
	})
}

func (x *Index[ID]) query(found []ID, bounds Box, keep func(bvh.Box[plane]) bool) []ID {
	if x.Len() == 0 {
		return found
	}
	x.refresh()
	return x.cache.Collect(found, &bvh.Region[plane]{Bounds: bounds.inTree(), Keep: keep})
}

func (x *Index[ID]) refresh() {
	x.cache.Refresh(x.form.IDs, func(at int) bvh.Box[plane] { return x.form.Boxes[at].inTree() })
}

// StateForm implements [state.Former].
func (x *Index[ID]) StateForm() (form any, version int) { return &x.form, 1 }

// StateRestored implements [state.Former].
func (x *Index[ID]) StateRestored() {
	if x.cache == nil {
		x.cache = new(bvh.Cache[plane, ID])
	}
	x.cache.Invalidate()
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

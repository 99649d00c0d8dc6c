package geom3d

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/bvh"
)

// Key is the type of the ids in an [Index]: any integer.
type Key interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Index finds bounds by place. Queries append ids in ascending order, so their
// results depend on the contents alone, and not on how those came about.
//
// The zero value is empty and ready. In a game's state only the ids and bounds
// are saved and hashed. Queries may run concurrently with each other. Don't
// copy an Index by assignment once it is in use.
type Index[ID Key] struct {
	form  indexForm[ID]
	cache *bvh.Cache[space, ID]
}

type indexForm[ID Key] struct {
	IDs    []ID `lockstep:"id"` // ascending
	Bounds []Bounds
}

type space = [3]fixed.Num

// supported returns the part of b within MaxCoordinate, with its corners in order.
func (b Bounds) supported() Bounds {
	return BoundsBetween(clampVec(b.Min, MaxCoordinate), clampVec(b.Max, MaxCoordinate))
}

func (b Bounds) inTree() bvh.Box[space] {
	return bvh.Box[space]{Min: coordinates(b.Min), Max: coordinates(b.Max)}
}

// Len returns the number of ids.
func (x *Index[ID]) Len() int { return len(x.form.IDs) }

// Get returns the bounds of id, if it has any.
func (x *Index[ID]) Get(id ID) (Bounds, bool) {
	if row, found := slices.BinarySearch(x.form.IDs, id); found {
		return x.form.Bounds[row], true
	}
	return Bounds{}, false
}

// AppendIDs appends every id to found, in ascending order.
func (x *Index[ID]) AppendIDs(found []ID) []ID { return append(found, x.form.IDs...) }

// Set adds or moves the bounds of id, cut off at [MaxCoordinate].
func (x *Index[ID]) Set(id ID, bounds Bounds) {
	if x.cache == nil {
		x.StateRestored()
	}
	tree, form := x.tree(), &x.form
	row, found := slices.BinarySearch(form.IDs, id)
	if !found {
		form.IDs, form.Bounds = slices.Insert(form.IDs, row, id), slices.Insert(form.Bounds, row, Bounds{})
		tree.Insert(row)
	}
	form.Bounds[row] = bounds.supported()
	tree.Set(row, id, form.Bounds[row].inTree())
}

// Remove deletes id, if it is there.
func (x *Index[ID]) Remove(id ID) {
	form := &x.form
	if row, found := slices.BinarySearch(form.IDs, id); found {
		x.tree().Delete(row)
		form.IDs, form.Bounds = slices.Delete(form.IDs, row, row+1), slices.Delete(form.Bounds, row, row+1)
	}
}

// InBounds appends to found the ids whose bounds overlap area.
func (x *Index[ID]) InBounds(found []ID, area Bounds) []ID { return x.query(found, area, nil) }

// InSphere appends to found the ids whose bounds are within radius of center.
func (x *Index[ID]) InSphere(found []ID, center fixed.Vec3, radius fixed.Num) []ID {
	return x.query(found, BoundsAround(center, splat(radius)), func(box bvh.Box[space]) bool {
		return center.Within(center.Max(vector(box.Min)).Min(vector(box.Max)), radius)
	})
}

// Along appends to found the ids whose bounds moving meets on its way along
// motion, or misses by less than 10⁻⁹ of that way. For a ray, moving has no size.
func (x *Index[ID]) Along(found []ID, moving Bounds, motion fixed.Vec3) []ID {
	moving, motion = moving.supported(), motion.ClampLen(maxMotion)
	way := bvh.PathOf(moving.inTree(), coordinates(motion))
	return x.query(found, moving.Sweep(motion), way.MayMeet)
}

func (x *Index[ID]) query(found []ID, area Bounds, keep func(bvh.Box[space]) bool) []ID {
	if x.Len() == 0 {
		return found
	}
	return x.tree().Collect(found, &bvh.Region[space]{Bounds: area.supported().inTree(), Keep: keep})
}

// tree returns the cache, brought up to date.
func (x *Index[ID]) tree() *bvh.Cache[space, ID] {
	x.cache.Refresh(x.form.IDs, func(row int) bvh.Box[space] { return x.form.Bounds[row].inTree() })
	return x.cache
}

// StateForm implements [state.Former].
func (x *Index[ID]) StateForm() (form any, version int) { return &x.form, 1 }

// StateRestored implements [state.Former].
func (x *Index[ID]) StateRestored() {
	if x.cache == nil {
		x.cache = new(bvh.Cache[space, ID])
	}
	x.cache.Invalidate()
}

// StateLoaded implements [state.Former].
func (x *Index[ID]) StateLoaded() error {
	form := &x.form
	if len(form.IDs) != len(form.Bounds) {
		return fmt.Errorf("geom3d: an index has %d ids for %d bounds", len(form.IDs), len(form.Bounds))
	}
	for row, b := range form.Bounds {
		if b != b.supported() || row > 0 && form.IDs[row] <= form.IDs[row-1] {
			return fmt.Errorf("geom3d: an index has id %d out of order, or with inverted or oversized bounds", form.IDs[row])
		}
	}
	x.StateRestored()
	return nil
}

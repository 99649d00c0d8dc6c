package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/bvh"
)

// QueryFilter says what a query passes through. The zero value finds every solid shape.
type QueryFilter struct {
	Ignores uint32 // categories
	Skip    BodyID // such as the one who is looking
	Sensors bool   // find sensors too
}

func (q QueryFilter) admits(f *worldForm, s *shape) bool {
	return s.Filter.Category&q.Ignores == 0 && (q.Sensors || !s.is(sensor)) && f.bodyID(s.Body) != q.Skip
}

// Hit is the first shape that a cast meets.
type Hit struct {
	geom3d.Hit
	Shape ShapeID
	Body  BodyID
}

// CastRay returns the first shape along a ray, by the rules of [World.CastShape].
func (w *World) CastRay(ray geom3d.Ray, filter QueryFilter) (Hit, bool) {
	start := geom3d.Bounds{Min: ray.From, Max: ray.From}
	return w.cast(start, addSat(ray.To, ray.From.Neg()), filter, ray.Cast)
}

// CastShape returns the first shape that a convex outline meets along motion. One
// that it overlaps from the start is hit at distance 0. A tie goes the same way
// on every peer.
func (w *World) CastShape(outline geom3d.Shape, from geom3d.Transform, motion fixed.Vec3, filter QueryFilter) (Hit, bool) {
	return w.cast(outline.Bounds(from), motion, filter, func(target geom3d.Shape, at geom3d.Transform) (geom3d.Hit, bool) {
		return geom3d.Cast(outline, from, motion, target, at)
	})
}

func (w *World) cast(start geom3d.Bounds, motion fixed.Vec3, filter QueryFilter,
	against func(geom3d.Shape, geom3d.Transform) (geom3d.Hit, bool),
) (first Hit, found bool) {
	f, broad := &w.form, &w.broad
	broad.refresh(f)
	from, along := searchBox(start), pointOf(motion.ClampLen(8*geom3d.MaxCoordinate))
	path := bvh.PathOf(from, along)
	broad.found = broad.pairs.Along(broad.found[:0], from, along)
	for _, slot := range broad.found {
		s, tight := &f.shapes()[slot], &broad.tight[slot]
		if !filter.admits(f, s) || !path.Bounds.Overlaps(tight) || !path.MayMeet(*tight) {
			continue
		}
		at := poseOf(f.owner(slot))
		if hit, ok := against(s.Outline, at.transform(s)); ok && (!found || hit.Distance < first.Distance) {
			first, found = Hit{hit, f.shapeID(slot), f.bodyID(s.Body)}, true
		}
	}
	return first, found
}

// searchBox returns the part of some bounds that lies in supported space.
func searchBox(bounds geom3d.Bounds) box {
	b := boxOf(bounds)
	for axis := range b.Min {
		b.Min[axis] = fixed.Clamp(b.Min[axis], -geom3d.MaxCoordinate, geom3d.MaxCoordinate)
		b.Max[axis] = fixed.Clamp(b.Max[axis], -geom3d.MaxCoordinate, geom3d.MaxCoordinate)
	}
	return b
}

// Overlapping appends to found the shapes that overlap outline, in an order that
// depends on the state alone. To test a point, give a sphere of radius 0.
func (w *World) Overlapping(found []ShapeID, outline geom3d.Shape, at geom3d.Transform, filter QueryFilter) []ShapeID {
	kept := len(found)
	found = w.InBounds(found, outline.Bounds(at), filter)
	for _, id := range found[kept:] {
		if s := w.Shape(id); geom3d.Overlap(outline, at, s.Outline, s.Transform) {
			found[kept] = id
			kept++
		}
	}
	return found[:kept]
}

// InBounds appends to found the shapes whose own bounds come within 1 cm of the
// given ones, in an order that depends on the state alone.
func (w *World) InBounds(found []ShapeID, bounds geom3d.Bounds, filter QueryFilter) []ShapeID {
	f, broad, area := &w.form, &w.broad, searchBox(bounds)
	broad.refresh(f)
	broad.found = broad.pairs.InBox(broad.found[:0], area)
	for _, slot := range broad.found {
		if filter.admits(f, &f.shapes()[slot]) && area.Overlaps(&broad.tight[slot]) {
			found = append(found, f.shapeID(slot))
		}
	}
	return found
}

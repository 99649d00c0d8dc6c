package physics

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

// QueryFilter says what a query passes through. The zero value finds every solid shape.
type QueryFilter struct {
	Ignores uint32 // categories
	Skip    BodyID // such as the one who is looking
	Sensors bool   // find sensors too
}

// Hit is the first shape that a cast meets.
type Hit struct {
	geom.Hit
	Shape ShapeID
	Body  BodyID
}

// CastRay returns the first shape along a ray, by the rules of [World.CastShape].
func (w *World) CastRay(ray geom.Ray, filter QueryFilter) (Hit, bool) {
	return w.CastShape(geom.Circle(ray.From, 0), ray.Motion(), filter)
}

// CastShape returns the first shape that outline meets along motion. One that it
// overlaps from the start is hit at distance 0. Chains are hit only from their
// solid side. A tie goes the same way on every peer.
func (w *World) CastShape(outline geom.Shape, motion fixed.Vec2, filter QueryFilter) (first Hit, found bool) {
	w.broad.refresh(&w.form)
	along := motion.ClampLen(8 * geom.MaxCoordinate)
	w.broad.found = w.broad.pairs.Along(w.broad.found[:0], searchBox(outline.Bounds()), plane{along.X, along.Y})
	for _, slot := range w.broad.found {
		s := &w.form.shapes()[slot]
		if !admits(&w.form, filter, s) || s.is(chained) && motion.Dot(frontOf(&w.form, s)) > 0 {
			continue
		}
		if hit, ok := geom.Cast(outline, motion, w.form.outline(s)); ok && (!found || hit.Distance < first.Distance) {
			first, found = Hit{hit, w.form.shapeID(slot), w.form.bodyID(s.Body)}, true
		}
	}
	return first, found
}

// Overlapping appends to found the shapes that overlap outline, in an order that
// depends on the state alone. To test a point, give a circle of radius 0.
func (w *World) Overlapping(found []ShapeID, outline geom.Shape, filter QueryFilter) []ShapeID {
	w.broad.refresh(&w.form)
	w.broad.found = w.broad.pairs.InBox(w.broad.found[:0], searchBox(outline.Bounds()))
	for _, slot := range w.broad.found {
		if s := &w.form.shapes()[slot]; admits(&w.form, filter, s) && geom.Overlap(outline, w.form.outline(s)) {
			found = append(found, w.form.shapeID(slot))
		}
	}
	return found
}

func admits(f *worldForm, filter QueryFilter, s *shape) bool {
	return s.Filter.Category&filter.Ignores == 0 && (filter.Sensors || !s.is(sensor)) && f.bodyID(s.Body) != filter.Skip
}

// frontOf returns the direction that a chain's segment faces.
func frontOf(f *worldForm, s *shape) fixed.Vec2 {
	return f.part(s).vertices[0].Normal.vec().rotate(f.Bodies.Items[s.Body].Rotation.vec()).wideUnit()
}

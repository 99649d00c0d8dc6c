package physics

import (
	"errors"
	"fmt"
	"iter"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// Filter decides which shapes collide. With zero values, all do.
type Filter struct {
	Category uint32 // a set of bits that says what the shape is; zero means 1
	Ignores  uint32 // the categories that it passes through
	// Group overrides the bits between shapes that share it: they always
	// collide if it is positive, and never if it is negative.
	Group int32
}

func (f Filter) collides(other Filter) bool {
	if f.Group != 0 && f.Group == other.Group {
		return f.Group > 0
	}
	return f.Category&other.Ignores == 0 && other.Category&f.Ignores == 0
}

// ShapeDef describes what a shape is made of.
type ShapeDef struct {
	Density     fixed.Num // in kg/m², from 0.001 to 30,000; zero means 1
	Friction    fixed.Num // up to 4; a pair uses the geometric mean
	Restitution fixed.Num // up to 1; a pair uses the larger
	Filter      Filter

	// Sensor shapes have no mass and stop nothing. They report the solid
	// shapes that enter and leave them, however fast those pass.
	Sensor bool
	// ReportContacts asks for an event when the shape begins or ends a touch.
	ReportContacts bool
}

const (
	minDensity  = fixed.One / 1000
	maxDensity  = 30_000 * fixed.One
	maxFriction = 4 * fixed.One
	minEdge     = fixed.One / 1000
)

type shapeFlags uint16

const (
	sensor shapeFlags = 1 << iota
	reporting
	chained // a one-sided segment, followed in the pool by its two neighbours' normals
)

type shape struct {
	Body, Next                     int32
	First                          int32 // in geometry.Vertices
	Radius                         int32
	Density, Friction, Restitution fixed.Num32
	Filter                         Filter
	Count                          uint16 // of vertices; zero in a free slot
	Flags                          shapeFlags
}

func (s *shape) is(flag shapeFlags) bool { return s.Flags&flag != 0 }

func (def ShapeDef) shape(body int32) (shape, error) {
	if def.Density == 0 {
		def.Density = fixed.One
	}
	def.Filter.Category = max(def.Filter.Category, 1)
	return shape{
			Body: body, Filter: def.Filter,
			Density: def.Density.Num32(), Friction: def.Friction.Num32(), Restitution: def.Restitution.Num32(),
			Flags: rigid.FlagIf(def.Sensor, sensor) | rigid.FlagIf(def.ReportContacts, reporting),
		}, checkRanges(
			rigid.Between("Density", def.Density, minDensity, maxDensity),
			rigid.Between("Friction", def.Friction, 0, maxFriction),
			rigid.Between("Restitution", def.Restitution, 0, fixed.One),
		)
}

// AddShape gives a body a shape, in the body's own coordinates, and updates its
// mass. An error leaves the world as it was.
func (w *World) AddShape(id BodyID, outline geom.Shape, def ShapeDef) (ShapeID, error) {
	b := w.form.body(id)
	if b == nil {
		return 0, errMissing(id)
	}
	s, err := def.shape(id.slot())
	if err != nil {
		return 0, err
	}
	var buffer [geom.MaxPoints]vertex
	vertices, err := verticesOf(buffer[:0], outline, b.sizeLimit())
	if err != nil {
		return 0, err
	}
	s.Count, s.Radius = uint16(len(vertices)), int32(narrow(outline.Radius()))
	added := part{&s, vertices}
	if b.Kind == Dynamic && !def.Sensor {
		// Sizes are rounded to a micrometre, which must not disqualify MinSize itself.
		thickness := widen(added.thickness() + 2)
		if err := checkRanges(rigid.Between("a dynamic shape's half thickness", thickness, MinSize, 2*MaxSize)); err != nil {
			return 0, err
		}
	}
	mass := measureMass(&w.form, b, added)
	if b.Kind == Dynamic {
		if err := checkRanges(rigid.Between("the body's mass", mass.mass, MinMass, MaxMass)); err != nil {
			return 0, err
		}
	}
	shapeID := linkShape(&w.form, b, s, vertices)
	setMass(&w.form, b, mass)
	w.broad.refit(&w.form, b)
	return shapeID, nil
}

// Add creates a body with one shape. An error leaves no body behind.
func (w *World) Add(body BodyDef, outline geom.Shape, def ShapeDef) (BodyID, error) {
	id, err := w.AddBody(body)
	if err != nil {
		return 0, err
	}
	if _, err := w.AddShape(id, outline, def); err != nil {
		w.RemoveBody(id)
		return 0, err
	}
	return id, nil
}

// AddChain gives a static or kinematic body a line of segments, along which
// shapes slide without catching on the joins. If the last point repeats the
// first, the chain is a loop.
//
// A chain stops only what comes from its right, as seen along it with +Y up. So
// a counterclockwise loop is an island, a clockwise loop is an arena, and
// ground runs from right to left. Each segment is a shape of its own.
func (w *World) AddChain(id BodyID, points []fixed.Vec2, def ShapeDef) error {
	b := w.form.body(id)
	switch {
	case b == nil:
		return errMissing(id)
	case b.Kind == Dynamic:
		return errors.New("physics: a chain has no mass, so its body can't be dynamic; use capsules or polygons")
	case def.Sensor:
		return errors.New("physics: a chain has no inside, so it can't be a sensor; use a segment or a polygon")
	case len(points) < 2:
		return fmt.Errorf("physics: a chain needs at least 2 points, not %d", len(points))
	}
	s, err := def.shape(id.slot())
	if err != nil {
		return err
	}
	segments, err := chainSegments(points, b.sizeLimit())
	if err != nil {
		return err
	}
	s.Count, s.Flags = 2, s.Flags|chained
	for _, vertices := range segments {
		linkShape(&w.form, b, s, vertices[:])
	}
	setMass(&w.form, b, measureMass(&w.form, b))
	w.broad.refit(&w.form, b)
	return nil
}

// RemoveShape deletes a shape and updates its body's mass.
func (w *World) RemoveShape(id ShapeID) {
	s := w.form.shape(id)
	if s == nil {
		return
	}
	b := &w.form.Bodies.Items[s.Body]
	dropContacts(&w.form, func(shape int32) bool { return shape == id.slot() })
	w.unlinkShape(b, id.slot())
	setMass(&w.form, b, measureMass(&w.form, b))
	w.broad.refit(&w.form, b)
}

// SetFilter changes what a shape collides with.
func (w *World) SetFilter(id ShapeID, filter Filter) {
	if s := w.form.shape(id); s != nil {
		filter.Category = max(filter.Category, 1)
		w.form.Geometry.Write().Shapes.Items[id.slot()].Filter = filter
		w.form.Bodies.Items[s.Body].disturb()
	}
}

// Shapes yields a body's shapes, newest first. The loop may remove the shape
// that it was just given.
func (w *World) Shapes(id BodyID) iter.Seq[ShapeID] {
	return func(yield func(ShapeID) bool) {
		b := w.form.body(id)
		if b == nil {
			return
		}
		for slot := b.FirstShape; w.form.Geometry.Read().Shapes.Used(slot); {
			next := w.form.shapes()[slot].Next
			if !yield(w.form.shapeID(slot)) {
				return
			}
			slot = next
		}
	}
}

// BodyOf returns the body that a shape belongs to.
func (w *World) BodyOf(id ShapeID) BodyID {
	if s := w.form.shape(id); s != nil {
		return w.form.bodyID(s.Body)
	}
	return 0
}

// Outline returns a shape where it now lies in the world.
func (w *World) Outline(id ShapeID) geom.Shape {
	if s := w.form.shape(id); s != nil {
		return w.form.outline(s)
	}
	return geom.Shape{}
}

func (f *worldForm) outline(s *shape) geom.Shape {
	b := &f.Bodies.Items[s.Body]
	return f.part(s).outline(vec{}, unitOne).Transform(b.origin(), b.rot())
}

func (f *worldForm) shapes() []shape { return f.Geometry.Read().Shapes.Items }

func (f *worldForm) shape(id ShapeID) *shape { return f.Geometry.Read().Shapes.Get(rigid.Handle(id)) }
func (f *worldForm) shapeID(slot int32) ShapeID {
	return ShapeID(f.Geometry.Read().Shapes.Handle(slot))
}

func (b *body) sizeLimit() fixed.Num {
	if b.Kind == Static {
		return MaxScenery
	}
	return MaxSize
}

func linkShape(f *worldForm, b *body, s shape, vertices []vertex) ShapeID {
	g := f.Geometry.Write()
	s.First, s.Next = g.store(vertices), b.FirstShape
	id := ShapeID(g.Shapes.Add(s))
	b.FirstShape = id.slot()
	return id
}

func (w *World) unlinkShape(b *body, slot int32) {
	shapes := &w.form.Geometry.Write().Shapes
	link := &b.FirstShape
	for *link != slot {
		link = &shapes.Items[*link].Next
	}
	*link = shapes.Items[slot].Next
	shapes.Remove(slot)
	w.broad.pairs.Forget(slot)
}

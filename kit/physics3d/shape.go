package physics3d

import (
	"errors"
	"fmt"
	"iter"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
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

// Collides reports whether shapes with the two filters collide.
func (f Filter) Collides(other Filter) bool {
	if f.Group != 0 && f.Group == other.Group {
		return f.Group > 0
	}
	return max(f.Category, 1)&other.Ignores == 0 && max(other.Category, 1)&f.Ignores == 0
}

// ShapeDef describes where a shape is on its body, and what it is made of.
type ShapeDef struct {
	Offset      geom3d.Transform // from the shape's coordinates to the body's
	Density     fixed.Num        // in kg/m³, from 0.01 to 30,000; zero means 1,000
	Friction    fixed.Num        // up to 4; a pair uses the geometric mean
	Restitution fixed.Num        // up to 1; a pair uses the larger
	// RollingResistance is the steepest slope, as rise over run, on which a ball
	// stays at rest. It is up to 1, and a pair uses the larger.
	RollingResistance fixed.Num
	Filter            Filter

	// Sensor shapes have no mass and stop nothing. They report the solid
	// shapes that enter and leave them, however fast those pass.
	Sensor bool
	// ReportContacts asks for an event when the shape begins or ends a touch.
	ReportContacts bool
}

// Shape is a reading of a shape.
type Shape struct {
	Body      BodyID
	Outline   geom3d.Shape
	Transform geom3d.Transform // where it now lies in the world

	Friction, Restitution, RollingResistance fixed.Num
	Filter                                   Filter
	Sensor                                   bool
}

const (
	minDensity     = fixed.One / 100
	defaultDensity = 1000 * fixed.One
	maxDensity     = 30_000 * fixed.One
	maxFriction    = 4 * fixed.One
)

type shapeFlags uint16

const (
	sensor shapeFlags = 1 << iota
	reporting
)

type shape struct {
	Outline                                 geom3d.Shape
	Offset                                  packed
	Rotation                                quat
	Body, Next                              int32
	Density, Friction, Restitution, Rolling fixed.Num32
	Filter                                  Filter
	Flags                                   shapeFlags
}

func (s *shape) is(flag shapeFlags) bool { return s.Flags&flag != 0 }

func (s *shape) offset() geom3d.Transform {
	return geom3d.Transform{Position: s.Offset.vec().wide(), Rotation: s.Rotation.wide()}
}

// lever bounds the distance from a body's centre of mass to the points whose
// turning can bring the shape nearer to another.
func (s *shape) lever(b *body) int64 {
	if s.Outline.Kind() == geom3d.KindSphere {
		return s.Offset.vec().sub(b.LocalCenter.vec()).bound()
	}
	return int64(b.Reach)
}

// check reports what is wrong with a shape on a body.
func (s *shape) check(b *body) error {
	if err := s.Outline.Check(); err != nil {
		return fmt.Errorf("physics3d: %w", err)
	}
	switch {
	case s.Outline.Convex():
	case s.is(sensor):
		return errors.New("physics3d: a mesh or a height field has no inside, so it can't be a sensor; use a box or a hull")
	case b.Kind == Dynamic:
		return errors.New("physics3d: a mesh or a height field has no mass, so its body can't be dynamic; use one or more hulls")
	}
	bounds, thickness := s.Outline.Bounds(s.offset()), MinSize
	if b.Kind == Dynamic && !s.is(sensor) {
		thickness = s.Outline.InnerRadius() + widen(2) // rounding must not disqualify MinSize itself
	}
	return checkRanges(
		within("the shape's extent from its body's origin", bounds.Min, b.sizeLimit()),
		within("the shape's extent from its body's origin", bounds.Max, b.sizeLimit()),
		rigid.Between("a dynamic shape's half thickness", thickness, MinSize, 2*MaxSize),
	)
}

func (def ShapeDef) check(b *body) error {
	return checkRanges(
		within("Offset.Position", def.Offset.Position, b.sizeLimit()),
		rigid.Between("Density", def.Density, minDensity.Num32().Num(), maxDensity),
		rigid.Between("Friction", def.Friction, 0, maxFriction),
		rigid.Between("Restitution", def.Restitution, 0, fixed.One),
		rigid.Between("RollingResistance", def.RollingResistance, 0, fixed.One),
	)
}

// AddShape gives a body a shape, and updates its mass. Meshes and height fields
// need a body that is not dynamic. An error leaves the world as it was.
func (w *World) AddShape(id BodyID, outline geom3d.Shape, def ShapeDef) (ShapeID, error) {
	f := &w.form
	b := f.body(id)
	if b == nil {
		return 0, errMissing(id)
	}
	if def.Density == 0 {
		def.Density = defaultDensity
	}
	if err := def.check(b); err != nil {
		return 0, err
	}
	def.Filter.Category = max(def.Filter.Category, 1)
	s := shape{
		Outline: outline, Offset: narrowVec(def.Offset.Position).pack(), Rotation: narrowQuat(def.Offset.Rotation),
		Body: id.slot(), Next: b.FirstShape, Filter: def.Filter,
		Density: def.Density.Num32(), Friction: def.Friction.Num32(), Restitution: def.Restitution.Num32(), Rolling: def.RollingResistance.Num32(),
		Flags: rigid.FlagIf(def.Sensor, sensor) | rigid.FlagIf(def.ReportContacts, reporting),
	}
	if err := s.check(b); err != nil {
		return 0, err
	}
	mass := measureMass(f, b, &s)
	if b.Kind == Dynamic {
		if err := checkRanges(rigid.Between("the body's mass", mass.mass, MinMass, MaxMass)); err != nil {
			return 0, err
		}
	}
	added := ShapeID(f.Shapes.Write().Add(s))
	b.FirstShape = added.slot()
	setMass(f, b, mass)
	w.broad.refit(f, b)
	return added, nil
}

// Add creates a body with one shape. An error leaves no body behind.
func (w *World) Add(body BodyDef, outline geom3d.Shape, def ShapeDef) (BodyID, error) {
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

// RemoveShape deletes a shape and updates its body's mass.
func (w *World) RemoveShape(id ShapeID) {
	f := &w.form
	if f.shape(id) == nil {
		return
	}
	b := f.owner(id.slot())
	dropContacts(f, func(shape int32) bool { return shape == id.slot() })
	w.unlinkShape(b, id.slot())
	setMass(f, b, measureMass(f, b, nil))
	w.broad.refit(f, b)
}

func (w *World) unlinkShape(b *body, slot int32) {
	shapes := w.form.Shapes.Write()
	link := &b.FirstShape
	for *link != slot {
		link = &shapes.Items[*link].Next
	}
	*link = shapes.Items[slot].Next
	shapes.Remove(slot)
	w.broad.pairs.Forget(slot)
}

// SetFilter changes what a shape collides with.
func (w *World) SetFilter(id ShapeID, filter Filter) {
	if w.form.shape(id) != nil {
		filter.Category = max(filter.Category, 1)
		w.form.Shapes.Write().Items[id.slot()].Filter = filter
		w.form.owner(id.slot()).disturb()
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
		for slot := b.FirstShape; w.form.Shapes.Read().Used(slot); {
			next := w.form.shapes()[slot].Next
			if !yield(w.form.shapeID(slot)) {
				return
			}
			slot = next
		}
	}
}

// AppendShapes appends what [World.Shapes] yields.
func (w *World) AppendShapes(found []ShapeID, id BodyID) []ShapeID {
	for shape := range w.Shapes(id) {
		found = append(found, shape)
	}
	return found
}

// BodyOf returns the body that a shape belongs to.
func (w *World) BodyOf(id ShapeID) BodyID {
	if s := w.form.shape(id); s != nil {
		return w.form.bodyID(s.Body)
	}
	return 0
}

// Shape reads a shape.
func (w *World) Shape(id ShapeID) Shape {
	s := w.form.shape(id)
	if s == nil {
		return Shape{}
	}
	p := poseOf(w.form.owner(id.slot()))
	return Shape{
		Body: w.form.bodyID(s.Body), Outline: s.Outline, Transform: p.transform(s),
		Friction: s.Friction.Num(), Restitution: s.Restitution.Num(), RollingResistance: s.Rolling.Num(),
		Filter: s.Filter, Sensor: s.is(sensor),
	}
}

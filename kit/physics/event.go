package physics

import (
	"iter"

	"github.com/lockstep/lockstep/kit/fixed"
)

// EventKind says what happened to a pair of shapes.
type EventKind uint64

// The kinds of event. Solid shapes touch from 2 cm apart.
const (
	TouchBegan EventKind = iota + 1
	TouchEnded
	SensorEntered // ShapeA is the sensor
	SensorLeft    // ShapeA is the sensor
)

// Contact describes two shapes that touch.
type Contact struct {
	ShapeA, ShapeB ShapeID
	BodyA, BodyB   BodyID
	Point          fixed.Vec2
	Normal         fixed.Vec2 // from A to B
	Speed          fixed.Num  // at which they close along the normal
}

// Event is a change in what touches. One that ends a touch has only ids, which
// may name what has since been removed.
type Event struct {
	Kind EventKind
	Contact
}

// Events returns what the last step found: first the touches that removals
// ended, then the rest in an order that depends on the state alone. The slice is
// valid until the next step, whatever is added or removed, and is read-only.
func (w *World) Events() []Event { return w.form.Events }

// Contacts yields what a body was touching at the start of the last step, with
// that body as A. Sensors are left out. The loop must not remove anything.
func (w *World) Contacts(id BodyID) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		if !w.Exists(id) {
			return
		}
		for i := range w.form.Contacts {
			c := &w.form.Contacts[i]
			a, b := w.bodiesOf(c)
			if slot := id.slot(); c.solid() && (a == slot || b == slot) && !yield(w.describe(c, b == slot)) {
				return
			}
		}
	}
}

// report appends the event for a contact's beginning or end, if one is wanted.
func (w *World) report(events []Event, c *contact, began bool) []Event {
	if c.Flags&(sensor|reporting) == 0 {
		return events
	}
	event := Event{TouchBegan, w.describe(c, w.shapes()[c.B].is(sensor))}
	if !c.solid() {
		event.Kind = SensorEntered
	}
	if !began {
		event.Kind++
		event.Point, event.Normal, event.Speed = fixed.Vec2{}, fixed.Vec2{}, 0
	}
	return append(events, event)
}

func (w *World) describe(c *contact, swap bool) Contact {
	slotA, slotB := w.bodiesOf(c)
	d := Contact{ShapeA: w.shapeID(c.A), ShapeB: w.shapeID(c.B), BodyA: w.bodyID(slotA), BodyB: w.bodyID(slotB)}
	a, b, normal := w.Body(d.BodyA), w.Body(d.BodyB), c.Normal.vec()
	lever := (int64(c.Points[0].Lever) + int64(c.Points[c.Count-1].Lever)) / 2
	d.Point = a.Center.Add(normal.times(int64(c.Depth)).sub(normal.perp().times(lever)).wide())
	d.Normal = normal.wideUnit()
	d.Speed = a.VelocityAt(d.Point).Sub(b.VelocityAt(d.Point)).Dot(d.Normal)
	if swap {
		d.ShapeA, d.ShapeB, d.BodyA, d.BodyB, d.Normal = d.ShapeB, d.ShapeA, d.BodyB, d.BodyA, d.Normal.Neg()
	}
	return d
}

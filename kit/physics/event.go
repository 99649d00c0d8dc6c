package physics

import (
	"cmp"
	"iter"
	"slices"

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

// Contacts yields what a body touched or struck in the last step, with that
// body as A. Sensors are left out. The loop must not remove anything.
func (w *World) Contacts(id BodyID) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		if !w.Exists(id) {
			return
		}
		for i := range w.form.Contacts {
			c := &w.form.Contacts[i]
			a, b := w.form.bodiesOf(c)
			if slot := id.slot(); c.solid() && (a == slot || b == slot) && !yield(describe(&w.form, c, &w.form.Bodies.Items[a], &w.form.Bodies.Items[b], b == slot)) {
				return
			}
		}
	}
}

// report appends the event for a contact's beginning or end, if one is wanted.
func report(f *worldForm, events []Event, c *contact, began bool) []Event {
	if c.Flags&(sensor|reporting) == 0 {
		return events
	}
	a, b := f.bodiesOf(c)
	event := beginning(f, c, &f.Bodies.Items[a], &f.Bodies.Items[b])
	if !began {
		event.Kind++
		event.Point, event.Normal, event.Speed = fixed.Vec2{}, fixed.Vec2{}, 0
	}
	return append(events, event)
}

func beginning(f *worldForm, c *contact, a, b *body) Event {
	event := Event{TouchBegan, describe(f, c, a, b, f.shapes()[c.B].is(sensor))}
	if !c.solid() {
		event.Kind = SensorEntered
	}
	return event
}

// hit is a contact that began in the middle of a round.
type hit struct {
	contact
	event Event
	order int
}

// noteHit takes a contact that is not in the list, and its bodies as they met.
func noteHit(w *World, c *contact, a, b *body) {
	h := hit{contact: *c, order: len(w.narrow.hits)}
	if c.Flags&(sensor|reporting) != 0 {
		h.event = beginning(&w.form, c, a, b)
	}
	w.narrow.hits = append(w.narrow.hits, h)
}

// keepHits adds the round's hits to the contacts, so the next round ends those that have parted.
func keepHits(w *World) {
	if len(w.narrow.hits) == 0 {
		return
	}
	slices.SortStableFunc(w.narrow.hits, func(a, b hit) int { return cmp.Compare(a.key(), b.key()) })
	w.narrow.hits = slices.CompactFunc(w.narrow.hits, func(a, b hit) bool { return a.key() == b.key() })
	old, next := w.form.Contacts, w.narrow.spare[:0]
	for i := range w.narrow.hits {
		before := 0
		for before < len(old) && old[before].key() < w.narrow.hits[i].key() {
			before++
		}
		next, old = append(append(next, old[:before]...), w.narrow.hits[i].contact), old[before:]
	}
	w.form.Contacts, w.narrow.spare, w.graph.current = append(next, old...), w.form.Contacts, false

	slices.SortStableFunc(w.narrow.hits, func(a, b hit) int { return a.order - b.order })
	for i := range w.narrow.hits {
		if event := &w.narrow.hits[i].event; event.Kind != 0 {
			w.form.Events = append(w.form.Events, *event)
		}
	}
	w.narrow.hits = w.narrow.hits[:0]
}

func describe(f *worldForm, c *contact, a, b *body, swap bool) Contact {
	slotA, slotB := f.bodiesOf(c)
	d := Contact{ShapeA: f.shapeID(c.A), ShapeB: f.shapeID(c.B), BodyA: f.bodyID(slotA), BodyB: f.bodyID(slotB)}
	d.Point = a.Center.Add(c.place((int64(c.Points[0].Lever) + int64(c.Points[c.Count-1].Lever)) / 2).wide())
	d.Normal = c.Normal.vec().wideUnit()
	velocity := func(b *body) fixed.Vec2 {
		return Body{Center: b.Center, Velocity: b.Velocity.vec().wide(), Spin: b.spin()}.VelocityAt(d.Point)
	}
	d.Speed = velocity(a).Sub(velocity(b)).Dot(d.Normal)
	if swap {
		d.ShapeA, d.ShapeB, d.BodyA, d.BodyB, d.Normal = d.ShapeB, d.ShapeA, d.BodyB, d.BodyA, d.Normal.Neg()
	}
	return d
}

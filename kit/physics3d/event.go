package physics3d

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
	Point          fixed.Vec3
	Normal         fixed.Vec3 // from A to B
	Speed          fixed.Num  // at which they close along the normal
}

func (c Contact) swapped() Contact {
	c.ShapeA, c.ShapeB, c.BodyA, c.BodyB, c.Normal = c.ShapeB, c.ShapeA, c.BodyB, c.BodyA, c.Normal.Neg()
	return c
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

// AppendEvents appends what [World.Events] returns.
func (w *World) AppendEvents(found []Event) []Event { return append(found, w.form.Events...) }

// Contacts yields what a body touched or struck in the last step, with that
// body as A. A mesh gives one for each way in which it faces the body. Sensors
// are left out. The loop must not remove anything.
func (w *World) Contacts(id BodyID) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		f := &w.form
		if !w.Exists(id) {
			return
		}
		for i := range f.Contacts {
			var p placement
			t := touch{&f.Contacts[i], &p}
			p.a, p.b = f.bodiesOf(t.contact)
			if !t.solid() || p.a != id.slot() && p.b != id.slot() {
				continue
			}
			a, b := poseOf(&f.Bodies.Items[p.a]), poseOf(&f.Bodies.Items[p.b])
			t.place(&a, vec{}, vec{})
			described := describe(f, t, &a, &b, a.motion(), b.motion())
			if p.b == id.slot() {
				described = described.swapped()
			}
			if !yield(described) {
				return
			}
		}
	}
}

// AppendContacts appends what [World.Contacts] yields.
func (w *World) AppendContacts(found []Contact, id BodyID) []Contact {
	for c := range w.Contacts(id) {
		found = append(found, c)
	}
	return found
}

func idsOf(f *worldForm, c *contact) Contact {
	a, b := f.bodiesOf(c)
	return Contact{ShapeA: f.shapeID(c.A), ShapeB: f.shapeID(c.B), BodyA: f.bodyID(a), BodyB: f.bodyID(b)}
}

func describe(f *worldForm, t touch, a, b *pose, va, vb motion) Contact {
	d := idsOf(f, t.contact)
	middle, _ := t.patch(t.within(reuseDistance))
	d.Point, d.Normal = a.center.Add(t.frame.rotate(middle).wide()), t.frame.z.wideUnit()
	velocity := func(p *pose, v motion) fixed.Vec3 {
		return Body{Center: p.center, Velocity: v.linear.vec().wide(), Spin: p.spin(v.swirl.vec()).from(spinBits)}.VelocityAt(d.Point)
	}
	d.Speed = velocity(a, va).Sub(velocity(b, vb)).Dot(d.Normal)
	return d
}

// eventOf puts a sensor first, or else the shape in the lower slot. It takes the kind for solid shapes.
func eventOf(f *worldForm, c *contact, kind EventKind, described Contact) Event {
	if f.shapes()[c.B].is(sensor) || c.solid() && c.B < c.A {
		described = described.swapped()
	}
	if !c.solid() {
		kind += SensorEntered - TouchBegan
	}
	return Event{kind, described}
}

func beginning(f *worldForm, t touch, a, b *pose, va, vb motion) Event {
	return eventOf(f, t.contact, TouchBegan, describe(f, t, a, b, va, vb))
}

// appendEnding appends the event for a contact's end, if one is wanted.
func appendEnding(events []Event, f *worldForm, c *contact) []Event {
	if c.Flags == 0 {
		return events
	}
	return append(events, eventOf(f, c, TouchEnded, idsOf(f, c)))
}

// hit is a contact that began in the middle of a round.
type hit struct {
	contact
	event Event
	order int
}

// noteHit takes a touch that was measured at a time of this substep, unless its pair is listed.
func (n *narrowPhase) noteHit(w *World, t touch, time int64) {
	if w.form.findContact(t.key()) != nil {
		return
	}
	h := hit{contact: *t.contact, order: len(n.hits)}
	if s := &w.solver; t.Flags != 0 {
		a, b := s.posed(t.a, time), s.posed(t.b, time)
		h.event = beginning(&w.form, t, &a, &b, s.bodies[t.a].velocity, s.bodies[t.b].velocity)
	}
	n.hits = append(n.hits, h)
}

// keepHits adds the round's hits to the contacts, so the next round ends those that have parted.
func (n *narrowPhase) keepHits(f *worldForm) {
	if len(n.hits) == 0 {
		return
	}
	//lockstep:allow no two hits have the same order
	slices.SortFunc(n.hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.key(), b.key()), a.order-b.order) })
	n.hits = slices.CompactFunc(n.hits, func(a, b hit) bool { return a.key() == b.key() })
	old, next := f.Contacts, n.spare[:0]
	for i := range n.hits {
		before, _ := slices.BinarySearchFunc(old, &n.hits[i], func(c contact, h *hit) int { return cmp.Compare(c.key(), h.key()) })
		next, old = append(append(next, old[:before]...), n.hits[i].contact), old[before:]
	}
	f.Contacts, n.spare, n.graphCurrent = append(next, old...), f.Contacts, false

	//lockstep:allow no two hits have the same order
	slices.SortFunc(n.hits, func(a, b hit) int { return a.order - b.order })
	for i := range n.hits {
		if event := &n.hits[i].event; event.Kind != 0 {
			f.Events = append(f.Events, *event)
		}
	}
	n.hits = n.hits[:0]
}

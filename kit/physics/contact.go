package physics

import (
	"math"
	"slices"
)

// contact is two shapes within margin of each other, or a shape inside a sensor.
// It is a large part of a snapshot, so it holds only what the solver needs:
// each point's place is given by its lever about A's centre of mass.
type contact struct {
	A, B     int32  // shapes, A < B
	Normal   packed // from A to B
	Depth    int32  // from A's centre to the points, along the normal
	Points   [2]contactPoint
	Friction int32 // the impulse along the surface

	// The poses at which the points were measured.
	Offset         packed // from A's centre to B's
	AngleA, AngleB int32  // these wrap, as only their changes matter

	Count uint16
	Flags shapeFlags // of either shape
}

type contactPoint struct {
	Lever, Gap int32
	// Impulse is what the last substep applied, divided by the pair's reduced
	// mass. That makes it a speed, whatever the bodies weigh.
	Impulse int32
}

// reuseDistance is how far two shapes may shift before their contact is
// measured again. Until then the solver extrapolates its gaps.
const reuseDistance = margin / 4

// sameFaceCosine is how alike two normals must be for impulses to carry over.
const sameFaceCosine = unitOne * 9 / 10

func (c *contact) key() pairKey { return pairKey(c.A)<<32 | pairKey(c.B) }

func (c *contact) solid() bool { return c.Flags&sensor == 0 }

func (w *World) bodiesOf(c *contact) (a, b int32) {
	shapes := w.shapes()
	return shapes[c.A].Body, shapes[c.B].Body
}

// drift returns how the bodies have moved since c was measured.
func (c *contact) drift(a, b *body) (moved vec, turnA, turnB int64) {
	return narrowVec(b.Center.Sub(a.Center)).sub(c.Offset.vec()),
		int64(int32(narrow(a.Angle)) - c.AngleA), int64(int32(narrow(b.Angle)) - c.AngleB)
}

func (c *contact) reusable(a, b *body) bool {
	moved, turnA, turnB := c.drift(a, b)
	swept := (abs(turnA)*int64(a.Reach) + abs(turnB)*int64(b.Reach)) >> lengthBits
	return moved.manhattan()+swept < reuseDistance && (a.Flags|b.Flags)&disturbed == 0 && c.solid()
}

// updateContacts walks the old contacts and the broad phase's pairs together,
// both in key order, which is therefore the order of events too.
func (w *World) updateContacts() {
	old, pairs, next := w.form.Contacts, w.broad.pairs, w.spare[:0]
	shapes, bodies, proxies := w.shapes(), w.form.Bodies.Items, w.broad.proxies
	w.islands.woken = w.islands.woken[:0]
	for len(old) > 0 || len(pairs) > 0 {
		key := pairKey(math.MaxUint64)
		if len(pairs) > 0 {
			key = pairs[0]
		}
		var before *contact
		if len(old) > 0 && old[0].key() <= key {
			before, key, old = &old[0], old[0].key(), old[1:]
		}
		if len(pairs) > 0 && pairs[0] == key {
			pairs = pairs[1:]
		}

		first, second := key.slots()
		a, b := &bodies[shapes[first].Body], &bodies[shapes[second].Body]
		active := (a.Flags|b.Flags)&awake != 0
		if before != nil && (!active || before.reusable(a, b)) {
			next = append(next, *before)
			continue
		}
		if !active {
			continue
		}
		c := contact{A: first, B: second}
		if proxies[first].tight.Overlaps(proxies[second].tight) && w.interact(&shapes[first], &shapes[second]) {
			w.measureContact(&c, a, b)
		}
		switch {
		case c.Count > 0 && before != nil:
			c.inheritImpulses(before)
			next = append(next, c)
		case c.Count > 0:
			w.form.Events = w.report(w.form.Events, &c, true)
			next = append(next, c)
		case before != nil:
			w.form.Events = w.report(w.form.Events, before, false)
			if before.solid() {
				w.islands.woken = append(w.islands.woken, shapes[first].Body, shapes[second].Body)
			}
		}
	}
	w.form.Contacts, w.spare = next, w.form.Contacts
}

func (w *World) interact(a, b *shape) bool {
	if !a.Filter.collides(b.Filter) {
		return false
	}
	kind := max(w.form.Bodies.Items[a.Body].Kind, w.form.Bodies.Items[b.Body].Kind)
	if a.is(sensor) || b.is(sensor) {
		return kind != Static && a.is(sensor) != b.is(sensor)
	}
	_, jointed := slices.BinarySearch(w.broad.jointed, keyOf(a.Body, b.Body))
	return kind == Dynamic && !jointed
}

// measureContact fills c from the bodies' poses. It leaves Count at zero if the
// shapes are apart.
func (w *World) measureContact(c *contact, a, b *body) {
	first, second := w.part(&w.shapes()[c.A]), w.part(&w.shapes()[c.B])
	offset := narrowVec(b.Center.Sub(a.Center))
	var m manifold
	if second.is(chained) || first.Count == 1 {
		w.meet(&m, second, first, b, a, offset.neg())
		m.normal = m.normal.neg()
		m.points = [2]vec{m.points[0].add(offset), m.points[1].add(offset)}
	} else {
		w.meet(&m, first, second, a, b, offset)
	}
	c.Flags = first.Flags | second.Flags
	if m.count == 1 {
		m.points[1], m.gaps[1] = m.points[0], m.gaps[0]
	}
	if m.count == 0 || !c.solid() && min(m.gaps[0], m.gaps[1]) > 0 {
		return
	}
	c.Count, c.Normal, c.Offset = uint16(m.count), m.normal.pack(), offset.pack()
	c.AngleA, c.AngleB = int32(narrow(a.Angle)), int32(narrow(b.Angle))
	c.Depth = int32((m.normal.dot(m.points[0]) + m.normal.dot(m.points[1])) / 2)
	for i := range m.count {
		c.Points[i] = contactPoint{Lever: int32(m.points[i].cross(m.normal)), Gap: int32(m.gaps[i])}
	}
	if m.count == 2 && c.Points[0].Lever > c.Points[1].Lever {
		c.Points[0], c.Points[1] = c.Points[1], c.Points[0]
	}
}

// meet compares two shapes in the first one's coordinates, and gives the result
// along the world's axes, from a's centre of mass.
func (w *World) meet(m *manifold, first, second part, a, b *body, offset vec) {
	rotation, center := a.Rotation.vec(), a.LocalCenter.vec()
	relative := b.Rotation.vec().unrotate(rotation)
	hulls := &w.hulls
	hulls[0].set(first)
	hulls[1].setMoved(second, offset.unrotate(rotation).add(center).sub(b.LocalCenter.vec().rotate(relative)), relative)
	if first.is(chained) && !second.is(sensor) {
		run := first.vertices[:chainVertices]
		m.collideChain(&hulls[0], &hulls[1], run[neighbourBefore].Normal.vec(), run[neighbourAfter].Normal.vec())
	} else {
		m.collide(&hulls[0], &hulls[1])
	}
	m.normal = m.normal.rotate(rotation)
	for i := range m.count {
		m.points[i] = m.points[i].sub(center).rotate(rotation)
	}
}

// inheritImpulses starts the solver from where it ended. Points are kept in
// order of lever, so they match by position.
func (c *contact) inheritImpulses(old *contact) {
	if c.Normal.vec().dot(old.Normal.vec()) < sameFaceCosine {
		return
	}
	c.Friction = old.Friction
	switch c.Count {
	case old.Count:
		c.Points[0].Impulse, c.Points[1].Impulse = old.Points[0].Impulse, old.Points[1].Impulse
	case 1:
		c.Points[0].Impulse = old.nearest(c.Points[0].Lever).Impulse
	default:
		c.nearest(old.Points[0].Lever).Impulse = old.Points[0].Impulse
	}
}

// nearest chooses between a contact's two points.
func (c *contact) nearest(lever int32) *contactPoint {
	if 2*int64(lever) > int64(c.Points[0].Lever)+int64(c.Points[1].Lever) {
		return &c.Points[1]
	}
	return &c.Points[0]
}

// dropContacts ends the contacts of shapes that are about to be removed.
func (w *World) dropContacts(removed func(shape int32) bool) {
	kept := 0
	for i := range w.form.Contacts {
		c := &w.form.Contacts[i]
		if !removed(c.A) && !removed(c.B) {
			w.form.Contacts[kept] = *c
			kept++
			continue
		}
		w.form.Partings = w.report(w.form.Partings, c, false)
		if a, b := w.bodiesOf(c); c.solid() {
			w.wakeIfDynamic(a)
			w.wakeIfDynamic(b)
		}
	}
	w.form.Contacts = w.form.Contacts[:kept]
}

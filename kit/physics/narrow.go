package physics

import "github.com/lockstep/lockstep/kit/internal/rigid"

// narrowPhase keeps the list of contacts up to date.
type narrowPhase struct {
	spare []contact // the buffer in which the next list is built
	fresh []freshContact
	hits  []hit
	hulls [2]hull // the pair being compared
}

// update walks the old contacts and the broad phase's pairs together,
// both in key order, which is therefore the order of events too.
func (n *narrowPhase) update(w *World) {
	old, pairs, next := w.form.Contacts, w.broad.pairs.Keys(), n.spare[:0]
	shapes, bodies, tight := w.form.shapes(), w.form.Bodies.Items, w.broad.tight
	holds := rigid.Resize(w.solver.holds, len(old)+len(pairs))
	w.islands.woken, n.fresh = w.islands.woken[:0], n.fresh[:0]
	for len(old) > 0 || len(pairs) > 0 {
		key := rigid.NoPair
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

		first, second := key.Slots()
		a, b := &bodies[shapes[first].Body], &bodies[shapes[second].Body]
		active := (a.Flags|b.Flags)&awake != 0
		if before == nil && (!active || !tight[first].Overlaps(tight[second])) {
			continue
		}
		h := &holds[len(next)]
		*h = hold{}
		h.a, h.b, h.place, h.bouncy = shapes[first].Body, shapes[second].Body, unsolved, shapes[first].Restitution|shapes[second].Restitution != 0
		h.unlike = (before == nil || !before.loaded()) && active && areUnlike(a, b)
		if before != nil && (!active || before.reuse(a, b, h)) {
			h.solid, next = before.solid(), append(next, *before)
			continue
		}
		c, foresight := contact{A: first, B: second}, int64(0)
		if tight[first].Overlaps(tight[second]) && w.broad.interact(&w.form, &shapes[first], &shapes[second]) {
			if before != nil && before.pivots() {
				foresight = w.solver.foresight(a, b)
			}
			n.measureAhead(&w.form, &c, foresight)
		}
		switch {
		case c.Count > 0:
			if before != nil {
				c.inheritImpulses(before)
			}
			n.fresh, next = append(n.fresh, freshContact{int32(len(next)), int32(foresight), before == nil}), append(next, c)
			h.solid = c.solid()
		case before != nil:
			w.form.Events = report(&w.form, w.form.Events, before, false)
			if before.solid() {
				w.islands.woken = append(w.islands.woken, shapes[first].Body, shapes[second].Body)
			}
		}
	}
	w.form.Contacts, n.spare, w.graph.current = next, w.form.Contacts, false
	w.solver.holds = holds[:len(next)]
	for _, fresh := range n.fresh {
		c := &next[fresh.index]
		if c.solid() {
			smoothSeams(w, c, int64(fresh.foresight))
		}
		if fresh.began {
			w.form.Events = report(&w.form, w.form.Events, c, true)
		}
	}
}

// measureAhead fills c from where the bodies will be in a time. It leaves Count
// at zero if the shapes are apart.
func (n *narrowPhase) measureAhead(f *worldForm, c *contact, foresight int64) {
	slotA, slotB := f.bodiesOf(c)
	a, b := &f.Bodies.Items[slotA], &f.Bodies.Items[slotB]
	if foresight != 0 {
		laterA, laterB := a.ahead(foresight), b.ahead(foresight)
		a, b = &laterA, &laterB
	}
	reach := int64(margin)
	if f.shapes()[c.A].is(sensor) || f.shapes()[c.B].is(sensor) {
		reach = 0
	}
	n.measureWithin(f, c, a, b, reach)
}

// measureWithin fills c with the points whose gaps are at most reach, and reports whether it has any.
func (n *narrowPhase) measureWithin(f *worldForm, c *contact, a, b *body, reach int64) bool {
	m := manifold{reach: reach}
	offset := n.compare(f, &m, c.A, c.B, a, b)
	c.Flags = f.shapes()[c.A].Flags | f.shapes()[c.B].Flags
	if m.count == 0 {
		return false
	}
	if m.count == 1 {
		m.points[1] = m.points[0]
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
	return true
}

// compare fills m for two shapes, and returns the way from a's centre to b's.
func (n *narrowPhase) compare(f *worldForm, m *manifold, shapeA, shapeB int32, a, b *body) (offset vec) {
	first, second := f.part(&f.shapes()[shapeA]), f.part(&f.shapes()[shapeB])
	offset = narrowVec(b.Center.Sub(a.Center))
	if second.is(chained) || first.Count == 1 {
		n.meet(f, m, second, first, b, a, offset.neg())
		m.normal, m.axis = m.normal.neg(), m.axis.neg()
		m.points = [2]vec{m.points[0].add(offset), m.points[1].add(offset)}
	} else {
		n.meet(f, m, first, second, a, b, offset)
	}
	return offset
}

// meet compares two shapes in the first one's coordinates, and gives the result
// along the world's axes, from a's centre of mass.
func (n *narrowPhase) meet(f *worldForm, m *manifold, first, second part, a, b *body, offset vec) {
	rotation, center := a.Rotation.vec(), a.LocalCenter.vec()
	relative := b.Rotation.vec().unrotate(rotation)
	hulls := &n.hulls
	hulls[0].set(first)
	hulls[1].setMoved(second, offset.unrotate(rotation).add(center).sub(b.LocalCenter.vec().rotate(relative)), relative)
	if first.is(chained) && !second.is(sensor) {
		run := first.vertices[:chainVertices]
		m.collideChain(&hulls[0], &hulls[1], run[neighbourBefore].Normal.vec(), run[neighbourAfter].Normal.vec())
	} else {
		m.collide(&hulls[0], &hulls[1])
		m.measureClearance(&hulls[0], &hulls[1])
	}
	m.normal, m.axis = m.normal.rotate(rotation), m.axis.rotate(rotation)
	for i := range m.count {
		m.points[i] = m.points[i].sub(center).rotate(rotation)
	}
}

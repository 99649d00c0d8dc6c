package physics3d

import (
	"iter"
	"slices"

	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// narrowPhase keeps the list of contacts up to date, and knows how they join the bodies.
type narrowPhase struct {
	holds []hold    // by contact
	spare []contact // the buffer in which the next list is built
	woken []int32   // bodies that lost a contact in this round
	hits  []hit

	manifolds []geom3d.Manifold
	measured  []ownTouch // by the last call of measure

	graph        rigid.Graph // of solid contacts and joints
	graphCurrent bool
}

func (n *narrowPhase) reserve(bodies int) {
	n.woken, n.hits = rigid.Reserve(n.woken, 2*bodies), rigid.Reserve(n.hits, bodies/4)
	n.manifolds, n.measured = rigid.Reserve(n.manifolds, geom3d.MaxManifolds), rigid.Reserve(n.measured, geom3d.MaxManifolds)
}

// update walks the old contacts and the broad phase's pairs together, both in key
// order, which is therefore the order of events too.
func (n *narrowPhase) update(w *World) {
	f, tight := &w.form, w.broad.tight
	old, pairs, shapes, bodies := f.Contacts, w.broad.pairs.Keys(), f.shapes(), f.Bodies.Items
	n.spare, n.holds, n.woken = n.spare[:0], n.holds[:0], n.woken[:0]
	for len(old) > 0 || len(pairs) > 0 {
		key, run := rigid.NoPair, 0
		if len(pairs) > 0 {
			key = pairs[0]
		}
		if len(old) > 0 && old[0].key() <= key {
			key, run = old[0].key(), 1
			for run < len(old) && old[run].key() == key {
				run++
			}
		}
		if len(pairs) > 0 && pairs[0] == key {
			pairs = pairs[1:]
		}
		first, second := key.Slots()
		near := tight[first].Overlaps(&tight[second])
		if run == 0 && !near {
			continue
		}
		before := old[:run]
		old = old[run:]
		active := (bodies[shapes[first].Body].Flags|bodies[shapes[second].Body].Flags)&awake != 0
		if !active {
			n.keep(f, before)
			continue
		}
		if run > 0 && n.reuse(w, before) {
			continue
		}
		n.measured = n.measured[:0]
		if near && w.broad.interact(f, &shapes[first], &shapes[second]) {
			n.remeasure(w, first, second, before)
		}
		n.replace(w, before)
	}
	f.Contacts, n.spare, n.graphCurrent = n.spare, f.Contacts, false
}

// add lists a contact for the next round.
func (n *narrowPhase) add(f *worldForm, c *contact) touch {
	if len(n.holds) == cap(n.holds) {
		n.holds = append(n.holds, hold{})[:len(n.holds)]
	}
	n.spare, n.holds = append(n.spare, *c), n.holds[:len(n.holds)+1]
	h, a, b := &n.holds[len(n.holds)-1], &f.shapes()[c.A], &f.shapes()[c.B]
	h.a, h.b = a.Body, b.Body
	h.handling = handling{place: unsolved, solid: c.solid(), bouncy: a.Restitution|b.Restitution != 0, placed: true}
	h.composite = mayBeFloor(f, c.A) || mayBeFloor(f, c.B)
	return touch{&n.spare[len(n.spare)-1], &h.placement}
}

// keep lists contacts whose bodies don't move.
func (n *narrowPhase) keep(f *worldForm, contacts []contact) {
	for i := range contacts {
		t := n.add(f, &contacts[i])
		t.nearest, n.holds[len(n.holds)-1].placed = t.measuredGap(), false
	}
}

// touchAt returns a listed contact, placed as at the start of the round.
func (n *narrowPhase) touchAt(w *World, index int) touch {
	h := &n.holds[index]
	t := touch{&w.form.Contacts[index], &h.placement}
	if !h.placed {
		t.placeAt(w.solver.pose(h.a), w.solver.pose(h.b))
		h.placed = true
	}
	return t
}

// smallShift returns how far two bodies can shift while their surfaces stay as good as flat.
func smallShift(a, b *body) int64 { return min(reuseDistance, int64(min(a.Thickness, b.Thickness))/16) }

// pivots reports whether the bodies bear on each other where one of them is round.
// Where that is decides how they roll, and measuring it late would drive their rocking.
func pivots(f *worldForm, contacts []contact) bool {
	for i := range contacts {
		if c := &contacts[i]; c.Count <= 2 && c.pressure() != 0 {
			return isRound(&f.shapes()[c.A]) || isRound(&f.shapes()[c.B])
		}
	}
	return false
}

func isRound(s *shape) bool { return s.Outline.Kind() <= geom3d.KindCapsule }

// reuse lists a pair's contacts again if they still hold, and reports whether they do.
func (n *narrowPhase) reuse(w *World, contacts []contact) bool {
	f, first := &w.form, &contacts[0]
	slotA, slotB := f.bodiesOf(first)
	a, b := w.solver.pose(slotA), w.solver.pose(slotB)
	if (a.Flags|b.Flags)&disturbed != 0 || !first.solid() {
		return false
	}
	allowed := smallShift(a.body, b.body)
	if pivots(f, contacts) {
		allowed /= 512
	}
	moved, turned := first.drift(a, b)
	if moved.bound()+turned.bound()*int64(b.Reach)>>unitBits >= allowed {
		return false
	}
	listed := len(n.holds)
	for i := range contacts {
		t := n.add(f, &contacts[i])
		t.place(a, moved, turned)
		// Shapes come to touch only by a fresh measurement, as they may have slipped past each other.
		if t.Hidden || t.nearest <= touchGap && t.measuredGap() > touchGap {
			n.spare, n.holds = n.spare[:listed], n.holds[:listed]
			return false
		}
	}
	return true
}

// remeasure is measure for the start of a round.
func (n *narrowPhase) remeasure(w *World, first, second int32, before []contact) {
	f, s := &w.form, &w.solver
	first, second = inOrder(f, first, second)
	shapeA, shapeB := &f.shapes()[first], &f.shapes()[second]
	a, b := s.pose(shapeA.Body), s.pose(shapeB.Body)
	if (shapeA.Flags|shapeB.Flags)&sensor != 0 {
		n.measure(f, first, second, a, b, 0)
		n.measured = n.measured[:min(len(n.measured), 1)]
		return
	}
	if !slices.ContainsFunc(before, func(c contact) bool { return c.pressure() != 0 }) {
		n.measure(f, first, second, a, b, margin)
		return
	}
	// A body that tips over needs the corners that will land in this round.
	thickness := int64(min(a.Thickness, b.Thickness))
	turning := s.travel(a.rimSpeed(a.Swirl, shapeA.lever(a.body)) + b.rimSpeed(b.Swirl, shapeB.lever(b.body)))
	reach := margin + min(turning, thickness/guardedTurn)
	foreseeable := pivots(f, before) && turning <= thickness/2
	switch {
	case foreseeable && a.Kind != Dynamic && !isRound(shapeA):
		// The normal is left as it is, or it would tilt over each seam of a floor before its time.
		n.measure(f, first, second, a, b, reach)
		for i := range n.measured {
			n.measured[i].touch().lead(b, narrow(shapeB.Outline.Radius()), s.duration/2)
		}
	case foreseeable && s.travel(b.Velocity.vec().sub(a.Velocity.vec()).bound()) <= thickness/2:
		n.measureAhead(w, first, second, a, b, reach)
	default:
		n.measure(f, first, second, a, b, reach)
	}
	kept := n.measured[:0]
	for i := range n.measured {
		if n.measured[i].placement.nearest <= margin {
			kept = kept[:len(kept)+1]
			if last := len(kept) - 1; last != i {
				kept[last] = n.measured[i]
			}
		}
	}
	n.measured = kept
}

// inOrder puts first the shape with which the pair's contact best stays in place.
func inOrder(f *worldForm, first, second int32) (a, b int32) {
	steadiness := func(slot int32) int64 {
		b := f.owner(slot)
		steady := int64(Dynamic-b.Kind)<<33 + int64(b.Reach)
		if !isRound(&f.shapes()[slot]) {
			steady += 1 << 32
		}
		return steady
	}
	first, second = min(first, second), max(first, second)
	if steadiness(second) > steadiness(first) {
		return second, first
	}
	return first, second
}

// measure sets measured to the touches of two shapes in order, with the points whose gaps are at most reach.
func (n *narrowPhase) measure(f *worldForm, first, second int32, a, b *pose, reach int64) {
	n.collide(f, first, second, a, b, reach)
	n.convert(f, first, second, a, b)
}

func (n *narrowPhase) collide(f *worldForm, first, second int32, a, b *pose, reach int64) {
	shapeA, shapeB := &f.shapes()[first], &f.shapes()[second]
	atA, atB := a.locate(shapeA), b.locate(shapeB)
	n.manifolds = geom3d.Collide(n.manifolds[:0], &shapeA.Outline, &atA, &shapeB.Outline, &atB, widen(reach))
}

func (n *narrowPhase) convert(f *worldForm, first, second int32, a, b *pose) {
	shapeA, shapeB := &f.shapes()[first], &f.shapes()[second]
	n.measured = rigid.Resize(n.measured, len(n.manifolds))
	for i := range n.manifolds {
		t := &n.measured[i]
		t.contact = contact{A: first, B: second, Flags: shapeA.Flags | shapeB.Flags}
		t.placement.a, t.placement.b = shapeA.Body, shapeB.Body
		t.touch().set(&n.manifolds[i], a, b)
	}
}

// measureAhead finds the touches that two shapes will have in the middle of the
// round, and takes them back to the present.
func (n *narrowPhase) measureAhead(w *World, first, second int32, a, b *pose, reach int64) {
	seconds := w.solver.duration / 2
	ahead := func(p *pose) (later pose) {
		at, _ := p.coast(p.motion(), seconds, 0)
		later.set(p.body, at)
		return later
	}
	laterA, laterB := ahead(a), ahead(b)
	n.collide(&w.form, first, second, &laterA, &laterB, reach)
	for i := range n.manifolds {
		m := &n.manifolds[i]
		for k := range m.Points[:m.Count] {
			m.Points[k].Position = m.Points[k].Position.Add(b.center.Sub(laterB.center)) // it keeps its lever on B
		}
	}
	n.convert(&w.form, first, second, a, b)
	for i := range n.measured {
		t := n.measured[i].touch()
		speeds := t.speeds(a, b, a.motion(), b.motion())
		t.nearest = farApart
		for k := range t.Points[:t.Count] {
			t.gaps[k] = clamp(t.gaps[k]-shift(clamp(speeds[k], speedLimit)*seconds, secondBits), farApart)
			t.Points[k].Gap, t.nearest = int32(t.gaps[k]), min(t.nearest, t.gaps[k])
		}
	}
}

// replace lists the measured touches in place of a pair's old contacts.
func (n *narrowPhase) replace(w *World, before []contact) {
	f := &w.form
	if len(n.measured) == 0 {
		if len(before) > 0 {
			f.Events = appendEnding(f.Events, f, &before[0])
			if a, b := f.bodiesOf(&before[0]); before[0].solid() {
				n.woken = append(n.woken, a, b)
			}
		}
		return
	}
	for i := range before {
		if old := &before[i]; old.pressure() != 0 && old.A == n.measured[0].contact.A {
			if heir := n.facing(old.Normal.vec()); heir != nil {
				heir.inherit(old)
			}
		}
	}
	for i := range n.measured {
		t := n.add(f, &n.measured[i].contact)
		*t.placement = n.measured[i].placement
		if i == 0 && len(before) == 0 && t.Flags != 0 {
			a, b := w.solver.pose(t.a), w.solver.pose(t.b)
			f.Events = append(f.Events, beginning(f, t, a, b, a.motion(), b.motion()))
		}
	}
}

// facing returns the measured contact whose normal is most like the given one, if any is near.
func (n *narrowPhase) facing(normal vec) (best *contact) {
	cosine := int64(sameFaceCosine)
	for i := range n.measured {
		c := &n.measured[i].contact
		if alike := c.Normal.vec().dot(normal); alike > cosine {
			best, cosine = c, alike
		}
	}
	return best
}

// ends returns the bodies of a link.
func (n *narrowPhase) ends(f *worldForm, l rigid.Link) (a, b int32) {
	if j := f.jointOf(l); j != nil {
		return j.A, j.B
	}
	return n.holds[l].a, n.holds[l].b
}

func (n *narrowPhase) buildGraph(f *worldForm) {
	n.graphCurrent = true
	n.graph.Reset(len(f.Bodies.Items), f.jointLink(len(f.Joints.Items)))
	for slot := len(f.Joints.Items) - 1; slot >= 0; slot-- {
		if j := &f.Joints.Items[slot]; j.Kind != 0 {
			n.graph.Prepend(f.jointLink(slot), j.A, j.B)
		}
	}
	for i := len(n.holds) - 1; i >= 0; i-- {
		if h := &n.holds[i]; h.solid {
			n.graph.Prepend(rigid.Link(i), h.a, h.b)
		}
	}
}

// linksOf yields a dynamic body's solid contacts and then its joints, in ascending order.
func (n *narrowPhase) linksOf(f *worldForm, slot int32) iter.Seq[rigid.Link] {
	return func(yield func(rigid.Link) bool) {
		if f.Bodies.Items[slot].Kind != Dynamic {
			return
		}
		if !n.graphCurrent {
			n.buildGraph(f)
		}
		for at := n.graph.First(slot); at != 0 && yield(at.Link()); {
			at = n.graph.Next(at)
		}
	}
}

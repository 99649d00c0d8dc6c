package physics3d

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// sweeper finds the moments within a substep at which shapes meet, and has each
// impact solved then, in order of time. Times are fractions of unitOne.
//
// Each body has a course for the rest of the round, and pairs of shapes whose
// courses cross are watched. A body that leaves its course gets a new one.
type sweeper struct {
	courses []course // by body
	boxes   []box    // by shape: all that it covers on its body's course, if that is brisk
	watched []watch
	due     []meeting // the latest first
	changed []int32   // bodies that need a new course
	found   []int32
	brisk   int64 // the least shift in this round that is swept
	era     int32 // counts the times that courses were set
}

type course struct {
	velocity motion
	rim      int64 // how fast its spin moves its farthest point
	leeway   int64 // how far the velocity may stray
	sink     int64 // how deep the body lies in what it touches, if sinkKnown
	era      int32
	impacts  int8 // in this substep

	brisk, sinkKnown bool
	squeezed         bool // deep in a wall, where even a slow move might take it through
}

type meeting struct {
	time  int64
	watch int32
}

const (
	// Two shapes are worth sweeping if they shift by briskTravel in a round, or at briskSpeed.
	briskTravel = metre / 500
	briskSpeed  = 60 * briskTravel
	// A body this many times heavier drives another into what lies behind it. The
	// kernels would go on pushing after it had stopped, and throw it back.
	likeMasses = 4
	// A contact guards two convex shapes that turn by less than their thickness over this in a round.
	guardedTurn = 2
	// A body that has this many impacts in one substep waits out the rest of it.
	maxImpacts = 24
	fewImpacts = 3 // the same once the round's work is spent
)

func (s *sweeper) reserve(bodies int) {
	s.watched, s.due = rigid.Reserve(s.watched, 2*bodies), rigid.Reserve(s.due, bodies)
	s.changed, s.found = rigid.Reserve(s.changed, bodies), rigid.Reserve(s.found, bodies)
}

// begin sets every body's course, and chooses the pairs to watch.
func (s *sweeper) begin(w *World) {
	f, solver, shapes := &w.form, &w.solver, w.form.shapes()
	s.courses, s.boxes = rigid.Resize(s.courses, len(f.Bodies.Items)), rigid.Resize(s.boxes, len(shapes))
	s.watched, s.due, s.changed, s.era = s.watched[:0], s.due[:0], s.changed[:0], 0
	clear(s.courses)
	s.brisk = min(briskTravel, solver.travel(briskSpeed))
	anyBrisk := false
	for _, slot := range solver.moving {
		c, at := &s.courses[slot], solver.pose(slot)
		c.aim(solver, at, solver.bodies[slot].velocity)
		if solver.travel(c.velocity.linear.vec().bound()+c.rim) > s.brisk/2 {
			s.setCourse(w, slot, at, false)
			anyBrisk = true
		}
	}
	if !anyBrisk {
		return
	}
	for _, key := range w.broad.pairs.Keys() {
		a, b := key.Slots()
		first, second := &s.courses[shapes[a].Body], &s.courses[shapes[b].Body]
		if (first.brisk || second.brisk) && s.needsWatching(w, a, b, first, second) && !s.isGuarded(w, key) {
			s.watch(w, a, b)
		}
	}
}

// aim takes a body's velocity, and the change of it that would take the body noticeably off course.
func (c *course) aim(s *solver, at *pose, v motion) {
	c.velocity, c.rim = v, at.rimSpeed(v.swirl, int64(at.Reach))
	c.leeway = min(int64(at.Thickness)/8, margin) * s.roundRate
}

// strays reports whether a velocity is more than leeway from that of the course.
func (c *course) strays(v *motion, leeway int64) bool {
	// A difference below -leeway wraps to a large number.
	off := func(now, then packed, leeway int32) bool {
		return max(uint32(now.X-then.X+leeway), uint32(now.Y-then.Y+leeway), uint32(now.Z-then.Z+leeway)) > 2*uint32(leeway)
	}
	return off(v.linear, c.velocity.linear, int32(leeway)) || off(v.swirl, c.velocity.swirl, int32(leeway/2))
}

func (s *sweeper) box(w *World, shape int32) *box {
	if !s.courses[w.form.shapes()[shape].Body].brisk {
		return &w.broad.tight[shape]
	}
	return &s.boxes[shape]
}

// setCourse has a body go straight on from a pose, which it may have moved to in this round.
func (s *sweeper) setCourse(w *World, slot int32, at *pose, moved bool) {
	solver, shapes, c := &w.solver, w.form.shapes(), &s.courses[slot]
	c.era, c.brisk = s.era, true
	path := c.velocity.linear.vec().scale(solver.duration, secondBits)
	for own := at.FirstShape; own != noShape; own = shapes[own].Next {
		shape, start := &shapes[own], w.broad.tight[own]
		if moved {
			start = tightBox(shape, at)
		}
		lever := shape.lever(at.body)
		s.boxes[own] = swept(start, path, min(solver.travel(at.rimSpeed(c.velocity.swirl, lever)), 2*lever))
		w.broad.cover(own, shape, at.body, &s.boxes[own])
	}
}

// needsWatching reports whether two shapes' courses cross fast enough. Two
// bodies of like mass that don't bounce can be left to overlap a little.
func (s *sweeper) needsWatching(w *World, first, second int32, courseA, courseB *course) bool {
	if !s.box(w, first).Overlaps(s.box(w, second)) {
		return false
	}
	f := &w.form
	travel := w.solver.travel(courseB.velocity.linear.vec().sub(courseA.velocity.linear.vec()).bound() + courseA.rim + courseB.rim)
	shapeA, shapeB := &f.shapes()[first], &f.shapes()[second]
	a, b := f.owner(first), f.owner(second)
	least := s.brisk
	switch {
	case a.Kind != b.Kind && (courseA.squeezed || courseB.squeezed):
		least = -1
	case a.Kind == Dynamic && b.Kind == Dynamic && isDull(f, shapeA, shapeB):
		least = int64(min(a.Thickness, b.Thickness)) / 4
	}
	return travel > least && w.broad.interact(f, shapeA, shapeB)
}

func areUnlike(a, b *body) bool {
	return a.Kind == b.Kind && max(a.Mass, b.Mass) >= likeMasses*min(a.Mass, b.Mass)
}

// isDull reports whether the kernels can take a blow between two shapes without its exact moment.
func isDull(f *worldForm, first, second *shape) bool {
	a, b := &f.Bodies.Items[first.Body], &f.Bodies.Items[second.Body]
	return first.Restitution|second.Restitution == 0 && (first.Flags|second.Flags)&sensor == 0 && (a.Flags|b.Flags)&bullet == 0 && !areUnlike(a, b)
}

// isGuarded reports whether two convex shapes bear on each other and turn slowly,
// so that their contact holds every point that could meet in this round.
func (s *sweeper) isGuarded(w *World, key rigid.PairKey) bool {
	f := &w.form
	c := f.findContact(key)
	if c == nil || c.pressure() == 0 {
		return false
	}
	first, second := &f.shapes()[c.A], &f.shapes()[c.B]
	if !first.Outline.Convex() || !second.Outline.Convex() || !isDull(f, first, second) {
		return false
	}
	a, b := w.solver.pose(first.Body), w.solver.pose(second.Body)
	turning := a.rimSpeed(a.Swirl, first.lever(a.body)) + b.rimSpeed(b.Swirl, second.lever(b.body))
	return w.solver.travel(turning) < int64(min(a.Thickness, b.Thickness))/guardedTurn
}

func (s *sweeper) watch(w *World, first, second int32) {
	f := &w.form
	first, second = inOrder(f, first, second)
	shapeA, shapeB, a, b := &f.shapes()[first], &f.shapes()[second], f.owner(first), f.owner(second)
	thickness := int64(min(a.Thickness, b.Thickness))
	if shapeA.is(sensor) || shapeB.is(sensor) {
		if f.findContact(rigid.KeyOf(first, second)) != nil {
			return
		}
		thickness = narrow(min(shapeA.Outline.InnerRadius(), shapeB.Outline.InnerRadius()))
	}
	s.watched = append(s.watched, watch{
		a: first, b: second, bodyA: shapeA.Body, bodyB: shapeB.Body, era: s.era, convex: shapeA.Outline.Convex() && shapeB.Outline.Convex(),
		leverA: shapeA.lever(a), leverB: shapeB.lever(b), thickness: max(thickness, narrow(MinSize)),
	})
}

// squeeze watches the dynamic body of a touch however slowly it moves.
func (s *sweeper) squeeze(w *World, t touch) {
	s.courses[t.b].squeezed = true
	s.watch(w, t.A, t.B)
}

func (s *sweeper) lapsed(p *watch) bool {
	return p.era < max(s.courses[p.bodyA].era, s.courses[p.bodyB].era)
}

// reroute gives the changed bodies new courses, and watches what those cross.
func (s *sweeper) reroute(w *World, time int64) {
	if len(s.changed) == 0 {
		return
	}
	s.era++
	for _, slot := range s.changed {
		at := w.solver.posed(slot, time)
		s.courses[slot].aim(&w.solver, &at, w.solver.bodies[slot].velocity)
		s.setCourse(w, slot, &at, true)
		releaseParted(w, slot)
	}
	shapes := w.form.shapes()
	for _, slot := range s.changed {
		for own := w.form.Bodies.Items[slot].FirstShape; own != noShape; own = shapes[own].Next {
			s.found = w.broad.pairs.InBox(s.found[:0], s.boxes[own])
			for _, other := range s.found {
				body := shapes[other].Body
				if (s.courses[body].era < s.era || body > slot) && s.needsWatching(w, own, other, &s.courses[slot], &s.courses[body]) {
					s.watch(w, own, other)
				}
			}
		}
	}
	s.changed = s.changed[:0]
}

// run solves the impacts of one substep, whose velocities are otherwise final.
func (s *sweeper) run(w *World) {
	for _, slot := range w.solver.moving {
		c := &s.courses[slot]
		c.impacts = 0
		if c.strays(&w.solver.bodies[slot].velocity, c.leeway) {
			s.changed = append(s.changed, slot)
		}
	}
	s.reroute(w, 0)
	s.watched = slices.DeleteFunc(s.watched, func(p watch) bool { return s.lapsed(&p) })
	s.schedule(w, 0, 0)
	for len(s.due) > 0 {
		next := s.due[len(s.due)-1]
		s.due = s.due[:len(s.due)-1]
		if p := &s.watched[next.watch]; !s.lapsed(p) {
			known := len(s.watched)
			s.meet(w, p, next.time)
			s.schedule(w, known, next.time)
		}
	}
}

// schedule finds when the watched pairs from an index on will meet.
func (s *sweeper) schedule(w *World, from int, now int64) {
	for i := from; i < len(s.watched); i++ {
		if time, meets := s.watched[i].timeOfImpact(w, now); meets {
			at, _ := slices.BinarySearchFunc(s.due, time, func(m meeting, time int64) int { return cmp.Compare(time, m.time) })
			s.due = slices.Insert(s.due, at, meeting{time, int32(i)})
		}
	}
}

func (s *sweeper) meet(w *World, p *watch, time int64) {
	n := &w.narrow
	a, b := w.solver.posed(p.bodyA, time), w.solver.posed(p.bodyB, time)
	n.measure(&w.form, p.a, p.b, &a, &b, margin)
	if p.senses(&w.form) {
		if len(n.measured) > 0 {
			n.noteHit(w, n.measured[0].touch(), time)
		}
		p.era = -1
		return
	}
	if len(n.measured) > 0 {
		w.impact.solve(w, n.measured, time, time-unitOne/2)
	}
	for _, slot := range [...]int32{p.bodyA, p.bodyB} {
		if w.form.Bodies.Items[slot].Kind != Dynamic {
			continue
		}
		s.change(slot)
		if c := &s.courses[slot]; c.impacts < maxImpacts && (c.impacts < fewImpacts || !w.impact.spent()) {
			c.impacts++
		} else if !w.form.Bodies.Items[slot].asleep() {
			w.solver.halt(slot, time)
		}
	}
	s.reroute(w, time)
}

func (s *sweeper) change(slot int32) {
	if !slices.Contains(s.changed, slot) {
		s.changed = append(s.changed, slot)
	}
}

// sink returns how deep a body lies in what it touches.
func (s *sweeper) sink(w *World, slot int32) int64 {
	c := &s.courses[slot]
	if !c.sinkKnown {
		c.sinkKnown = true
		for l := range w.narrow.linksOf(&w.form, slot) {
			if w.form.jointOf(l) == nil {
				c.sink = max(c.sink, min(-w.narrow.holds[l].nearest, metre))
			}
		}
	}
	return c.sink
}

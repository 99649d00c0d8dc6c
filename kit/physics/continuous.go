package physics

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// sweeper finds the moments within a substep at which shapes meet, and has each
// impact solved then, in order of time. Times are fractions of unitOne.
//
// Each body has a course for the rest of the round, and pairs of shapes whose
// courses cross are watched. A body that leaves its course gets a new one.
type sweeper struct {
	courses []course   // by body
	boxes   []geom.Box // by shape: all that it covers on its body's course, if that is brisk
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
	leeway   int32 // how far the velocity may stray
	era      int32
	sink     int32 // how deep the body lies in what it touches, if sinkKnown
	impacts  int8  // in this substep

	brisk, sinkKnown bool
	squeezed         bool // deep in a wall, where even a slow move might take it through
}

// watch is a pair of shapes that may meet.
type watch struct {
	a, b           int32 // shapes, a < b
	era            int32 // it lapses if either body has a later course
	leverA, leverB int64 // from each centre of mass to the shape's farthest corner
	thickness      int64 // of the thinner

	// They can't meet until they have closed along the axis by room, so they aren't measured before then.
	axis vec
	room int64 // in metres per substep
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
	// A body that has this many impacts in one substep waits out the rest of it.
	maxImpacts = 24
	fewImpacts = 3 // the same once the round's work is spent
)

// begin sets every body's course, and chooses the pairs to watch.
func (s *sweeper) begin(w *World) {
	bodies, shapes := w.form.Bodies.Items, w.form.shapes()
	s.courses, s.boxes = rigid.Resize(s.courses, len(bodies)), rigid.Resize(s.boxes, len(shapes))
	s.watched, s.due, s.changed, s.era = s.watched[:0], s.due[:0], s.changed[:0], 0
	clear(s.courses)
	s.brisk = min(briskTravel, w.solver.travel(briskSpeed))
	anyBrisk := false
	for _, slot := range w.solver.moving {
		b := &bodies[slot]
		c := &s.courses[slot]
		c.aim(&w.solver, b)
		if w.solver.travel(b.Velocity.vec().manhattan()+c.rim) > s.brisk/2 {
			s.setCourse(w, slot, b, false)
			anyBrisk = true
		}
	}
	if !anyBrisk {
		return
	}
	for _, key := range w.broad.pairs.Keys() {
		a, b := key.Slots()
		first, second := &s.courses[shapes[a].Body], &s.courses[shapes[b].Body]
		if (first.brisk || second.brisk) && s.needsWatching(w, a, b, first, second) && !slidesFlat(w, key) {
			s.watch(w, a, b)
		}
	}
}

// aim takes a body's velocity, and the change of it that would take the body noticeably off course.
func (c *course) aim(s *solver, b *body) {
	c.velocity, c.rim = b.motion(), b.rimSpeed(b.Swirl, int64(b.Reach))
	c.leeway = int32(min(min(int64(b.Thickness)/8, margin)*s.roundRate, speedLimit))
}

func (s *sweeper) box(w *World, shape int32) *geom.Box {
	if !s.courses[w.form.shapes()[shape].Body].brisk {
		return &w.broad.tight[shape]
	}
	return &s.boxes[shape]
}

// setCourse has a body go straight on from a pose, which it may have moved to in this round.
func (s *sweeper) setCourse(w *World, slot int32, b *body, moved bool) {
	solver, shapes, c := &w.solver, w.form.shapes(), &s.courses[slot]
	c.era, c.brisk = s.era, true
	path := vec{solver.travel(int64(b.Velocity.X)), solver.travel(int64(b.Velocity.Y))}.wide()
	for own := b.FirstShape; own != noShape; own = shapes[own].Next {
		p, box := w.form.part(&shapes[own]), w.broad.tight[own]
		if moved {
			box = p.tightBox(b)
		}
		lever := p.lever(b)
		s.boxes[own] = box.Sweep(path).Grow(widen(min(solver.travel(b.rimSpeed(b.Swirl, lever)), 2*lever)))
		w.broad.cover(own, &shapes[own], b, s.boxes[own])
	}
}

// lever bounds the distance from a body's centre of mass to the shape's corners.
func (p part) lever(b *body) int64 {
	if p.Count == 1 {
		return p.vertices[0].Point.vec().sub(b.LocalCenter.vec()).manhattan()
	}
	return int64(b.Reach)
}

// needsWatching reports whether two shapes' courses cross fast enough. Two
// bodies of like mass that don't bounce can be left to overlap a little.
func (s *sweeper) needsWatching(w *World, first, second int32, courseA, courseB *course) bool {
	travel := w.solver.travel(courseB.velocity.vec().sub(courseA.velocity.vec()).manhattan() + courseA.rim + courseB.rim)
	squeezed := courseA.squeezed || courseB.squeezed
	if travel <= s.brisk && !squeezed {
		return false
	}
	shapeA, shapeB := &w.form.shapes()[first], &w.form.shapes()[second]
	a, b := &w.form.Bodies.Items[shapeA.Body], &w.form.Bodies.Items[shapeB.Body]
	least := s.brisk
	if a.Kind == Dynamic && b.Kind == Dynamic && shapeA.Restitution|shapeB.Restitution == 0 && (shapeA.Flags|shapeB.Flags)&sensor == 0 &&
		(a.Flags|b.Flags)&bullet == 0 && !areUnlike(a, b) {
		least = int64(min(a.Thickness, b.Thickness)) / 4
	}
	if a.Kind != b.Kind && squeezed {
		least = -1
	}
	return travel > least && s.box(w, first).Overlaps(*s.box(w, second)) && w.broad.interact(&w.form, shapeA, shapeB)
}

func areUnlike(a, b *body) bool {
	return a.Kind == b.Kind && max(a.Mass, b.Mass) >= likeMasses*min(a.Mass, b.Mass)
}

// slidesFlat reports whether two shapes lie face to face and hardly turn, so that their contact is enough.
func slidesFlat(w *World, key rigid.PairKey) bool {
	c := w.form.findContact(key)
	if c == nil || c.Points[0].Impulse == 0 || c.Points[1].Impulse == 0 || w.form.shapes()[c.A].Restitution|w.form.shapes()[c.B].Restitution != 0 {
		return false
	}
	slotA, slotB := w.form.bodiesOf(c)
	a, b := &w.form.Bodies.Items[slotA], &w.form.Bodies.Items[slotB]
	speeds := partingSpeeds(w, c)
	shift := a.rimSpeed(a.Swirl, int64(a.Reach)) + b.rimSpeed(b.Swirl, int64(b.Reach)) + max(abs(speeds[0]), abs(speeds[1]))
	return w.solver.travel(shift) < smallShift(a, b)
}

// relativeSpeed bounds how fast any part of one body moves against the other.
func relativeSpeed(a, b *body, va, vb motion) int64 {
	return vb.vec().sub(va.vec()).manhattan() + a.rimSpeed(va.swirl, int64(a.Reach)) + b.rimSpeed(vb.swirl, int64(b.Reach))
}

func (s *sweeper) watch(w *World, first, second int32) {
	partA, partB := w.form.part(&w.form.shapes()[first]), w.form.part(&w.form.shapes()[second])
	a, b := &w.form.Bodies.Items[partA.Body], &w.form.Bodies.Items[partB.Body]
	thickness := int64(min(a.Thickness, b.Thickness))
	if partA.is(sensor) || partB.is(sensor) {
		if w.form.findContact(rigid.KeyOf(first, second)) != nil {
			return
		}
		thickness = min(partA.thickness(), partB.thickness())
	}
	s.watched = append(s.watched, watch{
		a: first, b: second, era: s.era, leverA: partA.lever(a), leverB: partB.lever(b), thickness: max(thickness, narrow(MinSize)),
	})
}

// squeeze watches the dynamic body of a contact however slowly it moves.
func (s *sweeper) squeeze(w *World, c *contact) {
	a, b := w.form.bodiesOf(c)
	if w.form.Bodies.Items[a].Kind != Dynamic {
		a = b
	}
	s.courses[a].squeezed = true
	s.watch(w, c.A, c.B)
}

func (s *sweeper) lapsed(w *World, p *watch) bool {
	return p.era < max(s.courses[w.form.shapes()[p.a].Body].era, s.courses[w.form.shapes()[p.b].Body].era)
}

// reroute gives the changed bodies new courses, and watches what those cross.
func (s *sweeper) reroute(w *World, time int64) {
	if len(s.changed) == 0 {
		return
	}
	s.era++
	for _, slot := range s.changed {
		posed := w.solver.posed(&w.form, slot, time)
		s.courses[slot].aim(&w.solver, &posed)
		s.setCourse(w, slot, &posed, true)
		w.solver.releaseParted(w, slot)
	}
	shapes := w.form.shapes()
	for _, slot := range s.changed {
		for own := w.form.Bodies.Items[slot].FirstShape; own != noShape; own = shapes[own].Next {
			s.found = w.broad.pairs.InBox(s.found[:0], searchBox(s.boxes[own]))
			for _, other := range s.found {
				if body := shapes[other].Body; (s.courses[body].era < s.era || body > slot) && s.needsWatching(w, own, other, &s.courses[slot], &s.courses[body]) {
					s.watch(w, min(own, other), max(own, other))
				}
			}
		}
	}
	s.changed = s.changed[:0]
}

// strays reports whether a body's velocity is more than leeway from that of its course.
func (c *course) strays(v motion, leeway int32) bool {
	// A difference below -leeway wraps to a large number.
	x, y, swirl := v.x-c.velocity.x+leeway, v.y-c.velocity.y+leeway, 2*(v.swirl-c.velocity.swirl)+leeway
	return max(uint32(x), uint32(y), uint32(swirl)) > 2*uint32(leeway)
}

// run solves the impacts of one substep, whose velocities are otherwise final.
func (s *sweeper) run(w *World) {
	for _, slot := range w.solver.moving {
		c := &s.courses[slot]
		c.impacts = 0
		if c.strays(w.solver.bodies[slot].velocity, c.leeway) {
			s.changed = append(s.changed, slot)
		}
	}
	s.reroute(w, 0)
	s.watched = slices.DeleteFunc(s.watched, func(p watch) bool { return s.lapsed(w, &p) })
	s.schedule(w, 0, 0)
	for len(s.due) > 0 {
		next := s.due[len(s.due)-1]
		s.due = s.due[:len(s.due)-1]
		if p := &s.watched[next.watch]; !s.lapsed(w, p) {
			known := len(s.watched)
			s.meet(w, p, next.time)
			s.schedule(w, known, next.time)
		}
	}
}

// schedule finds when the watched pairs from an index on will meet.
func (s *sweeper) schedule(w *World, from int, now int64) {
	for i := from; i < len(s.watched); i++ {
		if time, meets := s.timeOfImpact(w, &s.watched[i], now); meets {
			at, _ := slices.BinarySearchFunc(s.due, time, func(m meeting, time int64) int { return cmp.Compare(time, m.time) })
			s.due = slices.Insert(s.due, at, meeting{time, int32(i)})
		}
	}
}

func (s *sweeper) meet(w *World, p *watch, time int64) {
	c := contact{A: p.a, B: p.b}
	slotA, slotB := w.form.bodiesOf(&c)
	a, b := w.solver.posed(&w.form, slotA, time), w.solver.posed(&w.form, slotB, time)
	w.narrow.measureWithin(&w.form, &c, &a, &b, margin)
	if c.Count > 0 && !c.solid() {
		noteHit(w, &c, &a, &b)
		p.era = -1
		return
	}
	if c.Count > 0 {
		w.impact.solve(w, &c, time, time-unitOne/2)
	}
	for _, slot := range [...]int32{slotA, slotB} {
		if w.form.Bodies.Items[slot].Kind != Dynamic {
			continue
		}
		s.change(slot)
		if c := &s.courses[slot]; c.impacts < maxImpacts && (c.impacts < fewImpacts || !w.impact.spent()) {
			c.impacts++
		} else {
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
		for l := range w.graph.linksOf(w, slot) {
			if w.form.jointOf(l) == nil {
				gaps := w.form.currentGaps(&w.form.Contacts[l])
				c.sink = max(c.sink, int32(min(-min(gaps[0], gaps[1]), metre)))
			}
		}
	}
	return int64(c.sink)
}

// separation is how two shapes lie at some time.
type separation struct {
	time      int64
	gap       int64 // at their nearest points, or farApart if they have none that could push
	normal    vec
	clearance int64 // along the normal, which is at most the gap
}

const farApart = 2000 * metre

func separationAt(w *World, p *watch, time int64) separation {
	a, b := w.solver.posed(&w.form, w.form.shapes()[p.a].Body, time), w.solver.posed(&w.form, w.form.shapes()[p.b].Body, time)
	m := manifold{reach: farApart}
	w.narrow.compare(&w.form, &m, p.a, p.b, &a, &b)
	at := separation{time, farApart, m.axis, m.clearance}
	if m.count > 0 {
		at.gap = min(m.gaps[0], m.gaps[m.count-1])
	}
	return at
}

// timeOfImpact returns when a pair of shapes meets in the rest of the substep.
// It advances by times in which they can't get too deep into each other, or in
// which they shift by a fraction of their thickness.
func (s *sweeper) timeOfImpact(w *World, p *watch, now int64) (time int64, meets bool) {
	solver, slotA, slotB := &w.solver, w.form.shapes()[p.a].Body, w.form.shapes()[p.b].Body
	a, b, va, vb := &w.form.Bodies.Items[slotA], &w.form.Bodies.Items[slotB], solver.pace(slotA), solver.pace(slotB)
	relative := vb.vec().sub(va.vec())
	turning := a.rimSpeed(va.swirl, p.leverA) + b.rimSpeed(vb.swirl, p.leverB)
	speed := relative.manhattan() + turning
	if speed == 0 || (solver.movers[slotA].halted || solver.movers[slotB].halted) && min(a.Kind, b.Kind) != Dynamic {
		return 0, false
	}
	// An impact nearby may still nudge either body without changing its course.
	nearing := func() int64 { return max(turning-p.axis.dot(relative), 0) + 8*minBounceSpeed }
	p.room -= nearing()
	if p.room > 0 {
		return 0, false
	}
	at := separationAt(w, p, now)
	limit, sweeps := s.depthLimit(w, p, at.gap)
	if !sweeps || at.gap <= limit {
		return now, sweeps
	}
	p.axis = at.normal
	p.room = (at.clearance-limit)*solver.substepRate - nearing()
	timeFor := func(distance, speed int64) int64 {
		return min(distance*solver.substepRate, speed) << 20 / speed << (unitBits - 20)
	}
	start, outside, shortest := at, at, max(timeFor(p.thickness/4, speed), unitOne>>10)
	for at.time < unitOne {
		closing, room, step := turning-at.normal.dot(relative), at.clearance-limit, shortest
		if room > 0 {
			if closing <= 0 || timeFor(room, closing) >= unitOne-at.time {
				break
			}
			step = max(step, timeFor(room+timingGap, closing))
		}
		before := at
		at = separationAt(w, p, min(at.time+step, unitOne))
		switch {
		case at.gap > 0:
			outside = at
		case at.gap > limit:
		case start.gap > touchGap:
			return timeOfGap(w, p, outside, at, 0), true
		case start.gap < -p.thickness/2:
			return now, true
		default:
			return timeOfGap(w, p, before, at, limit), true
		}
	}
	return 0, false
}

// timingGap is how closely an impact is located.
const timingGap = metre / 50_000

// depthLimit returns the gap below which a pair has had an impact. A body may
// graze what is flush with the floor that it is sunk in. Only a static shape
// stops one that is already deep inside, since a crushed body must go somewhere.
func (s *sweeper) depthLimit(w *World, p *watch, gap int64) (limit int64, sweeps bool) {
	a, b := &w.form.shapes()[p.a], &w.form.shapes()[p.b]
	if a.is(sensor) || b.is(sensor) {
		return 0, true
	}
	if gap < -p.thickness/2 {
		return gap - 2, min(w.form.Bodies.Items[a.Body].Kind, w.form.Bodies.Items[b.Body].Kind) == Static
	}
	slack := touchGap + 3*max(s.sink(w, a.Body), s.sink(w, b.Body))
	if !w.form.mayBeFloor(p.a) && !w.form.mayBeFloor(p.b) {
		slack = min(slack, touchGap+p.thickness/64)
	}
	if gap <= touchGap {
		slack += metre / 2000
		if a.Restitution|b.Restitution == 0 && !areUnlike(&w.form.Bodies.Items[a.Body], &w.form.Bodies.Items[b.Body]) {
			slack += min(p.thickness/16, reuseDistance)
		}
	}
	// Each substep allows the slack anew, so it shrinks with depth. Undoing a deep overlap would lift bodies for nothing.
	return min(gap, 0) - min(slack, max(p.thickness/8+min(gap, p.thickness/8), p.thickness/64)), true
}

// timeOfGap finds when the gap has a value that lies between those at two times.
func timeOfGap(w *World, p *watch, early, late separation, gap int64) int64 {
	for try := 0; try < 24 && late.gap < gap-timingGap; try++ {
		share := fixed.Half
		if try%3 != 2 && early.gap != farApart {
			share = fixed.Num(early.gap - gap).Div(fixed.Num(early.gap - late.gap))
		}
		at := separationAt(w, p, early.time+int64(share.Mul(fixed.Num(late.time-early.time))))
		if at.gap > gap+timingGap {
			early = at
		} else {
			late = at
		}
	}
	return late.time
}

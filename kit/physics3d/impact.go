package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// impact solves one collision, at an instant, together with the contacts and
// joints that it is felt through.
//
// It goes in waves. Each stops the bouncy points that are closing, all at once,
// while joints and other contacts hold. It then gives those points their impulses
// again, times their restitution. That may close other points, so a blow travels
// along a row of balls. A wave never returns more energy than it took.
type impact struct {
	jointSystem
	time, lead int64
	touches    []ownTouch
	points     []impactPoint
	bodies     []impactBody // by member
	found      []int32
	poses      [2]pose

	budget      int       // what is left of the round's work
	work        int       // equations times passes, so far
	closing     fixed.Num // the speed at which the first points closed
	restitution fixed.Num // of the first point
	intensity   fixed.Num // the same in the system's units
	dull        bool      // the kernels can carry on with it among like bodies
}

type impactPoint struct {
	equation    int
	restitution fixed.Num
	threshold   fixed.Num // the speed above which it bounces, in its equation's units
	rebound     fixed.Num
}

type impactBody struct {
	marked sixfold // its motion at the start of a wave's half
	opened bool    // whether what it touches has been added
}

const (
	// An impact bounces if its speed is more than pressing the bodies together
	// for a tenth of a second would give, within these bounds. So things come to
	// rest, though slow balls on a table still bounce off each other.
	minBounceSpeed = restSpeed
	maxBounceSpeed = metre

	maxWaves     = 256
	maxWork      = 100_000
	workPerBody  = 400 // a round has maxWork, and this much more for each body that moves
	impactPasses = 64
	fewEquations = 24 // so few are cheap to solve to the last bit
	// The kernels carry on with a blow that doesn't bounce, so it needs only the nearest bodies.
	maxStopped = 12
	maxBounced = 256
)

// bounceSpeed returns the speed above which a touch bounces.
func bounceSpeed(w *World, t touch) int64 {
	onA, onB := t.frame.z.dot(w.solver.movers[t.a].gain()), t.frame.z.dot(w.solver.movers[t.b].gain())
	pressing := abs(onA - onB)
	if pressing < max(abs(onA), abs(onB)) && max(w.sweeper.sink(w, t.a), w.sweeper.sink(w, t.b)) > 0 {
		pressing = max(abs(onA), abs(onB)) // they are not both falling
	}
	return min(max(max(pressing, t.pressure())*w.form.SubstepRate/10, minBounceSpeed), maxBounceSpeed)
}

func (m *impact) reserve(bodies int) {
	const members, touches = 2 * maxStopped, 4 * maxStopped
	m.Reserve(bodies, members, touches*maxPoints)
	m.started, m.bodies = rigid.Reserve(m.started, members), rigid.Reserve(m.bodies, members)
	m.touches, m.points, m.found = rigid.Reserve(m.touches, touches), rigid.Reserve(m.points, touches*maxPoints), rigid.Reserve(m.found, bodies)
}

// begin starts a round, and solves the impacts of shapes that already touch.
func (m *impact) begin(w *World) {
	f, n := &w.form, &w.narrow
	m.budget = maxWork + workPerBody*len(w.solver.moving)
	for index := range n.holds {
		h := &n.holds[index]
		if !h.solid || h.nearest > touchGap {
			continue
		}
		a, b := &f.Bodies.Items[h.a], &f.Bodies.Items[h.b]
		least := int64(minBounceSpeed)
		if !h.bouncy {
			least = briskSpeed
		}
		matters := h.bouncy || areUnlike(a, b) && f.Contacts[index].pressure() == 0
		if !matters || (a.Flags|b.Flags)&awake == 0 {
			continue
		}
		t := n.touchAt(w, index)
		var closing int64
		for point, speed := range w.solver.partingSpeeds(t) {
			if point < int(t.Count) && t.gaps[point] <= touchGap {
				closing = max(closing, -speed)
			}
		}
		if closing < least || closing <= bounceSpeed(w, t) {
			continue
		}
		n.measure(f, t.A, t.B, w.solver.pose(h.a), w.solver.pose(h.b), margin)
		if len(n.measured) > 0 {
			m.solve(w, n.measured, 0, unitOne/2)
			w.sweeper.reroute(w, 0)
		}
	}
}

// solve takes a pair's touches, measured at a time of the present substep. The
// solver's velocities are those of a moment lead earlier, so what gravity adds in
// between is added for the impact.
func (m *impact) solve(w *World, seeds []ownTouch, time, lead int64) {
	f, seed := &w.form, seeds[0].touch()
	m.reset(len(f.Bodies.Items))
	m.time, m.lead, m.work = time, lead, 0
	m.touches, m.points, m.bodies = m.touches[:0], m.points[:0], append(m.bodies[:0], impactBody{})
	m.dull = isDull(f, &f.shapes()[seed.A], &f.shapes()[seed.B]) && min(f.owner(seed.A).Kind, f.owner(seed.B).Kind) != Kinematic
	nearest := seed.nearest
	for i := range seeds {
		nearest = min(nearest, seeds[i].placement.nearest)
	}
	for i := range seeds {
		if seeds[i].placement.nearest <= max(nearest, 0)+2*touchGap {
			m.touches = append(m.touches, seeds[i])
		}
	}
	slots := [...]int32{seed.a, seed.b}
	members := [...]int32{m.admit(w, slots[0]), m.admit(w, slots[1])}
	if !m.spent() {
		m.open(w, members[0])
		m.open(w, members[1])
	}
	m.addTouches(w, 0)

	m.closing, m.intensity, m.restitution = 0, 0, max(f.shapes()[m.touches[0].contact.A].Restitution, f.shapes()[m.touches[0].contact.B].Restitution).Num()
	for _, point := range m.points {
		e := &m.Equations[point.equation]
		closing := -m.Speed(&e.Line)
		m.closing, m.intensity = max(m.closing, closing.Mul(e.Size)), max(m.intensity, closing)
	}
	for wave := 0; wave < maxWaves && m.work < maxWork && (m.chooseBounces(w) || wave == 0); wave++ {
		m.settle(w)
		m.rebound(w)
	}
	m.restart(w)
	m.settle(w)
	m.finish(w)
	m.budget -= m.work
}

// spent reports whether the round's impacts have had their share of time, as
// when many bodies are inside each other. Further ones involve only two bodies.
func (m *impact) spent() bool { return m.budget <= 0 }

// admit returns a body's index among the members, and adds it if it is new.
func (m *impact) admit(w *World, slot int32) int32 {
	member := m.Admit(slot, w.form.Bodies.Items[slot].Mass)
	if int(member) == len(m.bodies) {
		if w.form.Bodies.Items[slot].is(awake) {
			w.solver.move(slot, m.time) // a tumbling body's swirl changes on the way
		}
		m.setVelocity(int(member), w.solver.bodies[slot].velocity, w.solver.movers[slot].gain().times(m.lead))
		m.bodies = append(m.bodies, impactBody{marked: m.Members[member].Motion})
	}
	return member
}

// pairOf admits two bodies. The pair is valid until the next call.
func (m *impact) pairOf(w *World, slotA, slotB int32) pair {
	a, b := &m.poses[0], &m.poses[1]
	*a, *b = w.solver.posed(slotA, m.time), w.solver.posed(slotB, m.time)
	m.admit(w, slotA)
	m.admit(w, slotB)
	return m.pair(slotA, slotB, a, b)
}

func (m *impact) isOpened(slot int32) bool { return m.bodies[m.MemberOf[slot]].opened }

// open adds a member's joints, and lists what it touches.
func (m *impact) open(w *World, member int32) {
	if member == 0 {
		return
	}
	f, slot := &w.form, m.Members[member].Slot
	for l := range w.narrow.linksOf(f, slot) {
		if j := f.jointOf(l); j != nil && !m.isOpened(j.A) && !m.isOpened(j.B) {
			p := m.pairOf(w, j.A, j.B)
			added := m.addJoint(j, f.jointSlot(l), &p)
			m.place(added, &p)
			m.holdJoint(added, fixed.FromInt(int(f.SubstepRate)))
		}
	}
	m.bodies[member].opened = true
	at := w.solver.posed(slot, m.time)
	for own := at.FirstShape; own != noShape; own = f.shapes()[own].Next {
		if !f.shapes()[own].is(sensor) {
			m.findTouches(w, own, &at)
		}
	}
}

// findTouches lists what a shape touches, apart from bodies that have been opened.
func (m *impact) findTouches(w *World, own int32, at *pose) {
	f, shapes := &w.form, w.form.shapes()
	around := tightBox(&shapes[own], at)
	m.found = w.broad.pairs.InBox(m.found[:0], around)
	for _, other := range m.found {
		s := &shapes[other]
		if m.isOpened(s.Body) || s.is(sensor) || rigid.KeyOf(own, other) == m.touches[0].contact.key() || !around.Overlaps(w.sweeper.box(w, other)) {
			continue
		}
		leftToKernels := m.dull && f.owner(other).Kind == Dynamic && isDull(f, &shapes[own], s)
		if leftToKernels || !w.broad.interact(f, &shapes[own], s) {
			continue
		}
		otherAt := w.solver.posed(s.Body, m.time)
		first, second := inOrder(f, own, other)
		a, b := at, &otherAt
		if first == other {
			a, b = b, a
		}
		w.narrow.measure(f, first, second, a, b, 2*touchGap)
		m.touches = append(m.touches, w.narrow.measured...)
	}
}

// addTouches makes equations of the touches from an index on.
func (m *impact) addTouches(w *World, from int) {
	for i := from; i < len(m.touches); i++ {
		t := m.touches[i].touch()
		t.Hidden = m.hides(w, t)
		if t.Hidden {
			continue
		}
		p, shapeA, shapeB := m.pairOf(w, t.a, t.b), &w.form.shapes()[t.A], &w.form.shapes()[t.B]
		first, chosen := len(m.Equations), t.within(2*touchGap)
		m.addContact(&p, t, chosen, materialOf(shapeA, shapeB, p.a.body, p.b.body))
		restitution := max(shapeA.Restitution, shapeB.Restitution).Num()
		for at := first; at < first+chosen.count(); at++ {
			point := impactPoint{equation: at, restitution: restitution}
			if e := &m.Equations[at]; restitution > 0 {
				point.threshold, e.High = e.Scaled(widen(bounceSpeed(w, t))), 0
			}
			m.points = append(m.points, point)
		}
	}
}

// hides reports whether a touch lies under the surface of another.
func (m *impact) hides(w *World, t touch) bool {
	for _, s := range [...]seam{t.from(t.A), t.from(t.B)} {
		for i := range m.touches {
			if floor := m.touches[i].touch(); (floor.A == s.own || floor.B == s.own) && !floor.Hidden && w.form.owner(s.own).Kind == Dynamic {
				if step := s.step(&w.form, floor.A+floor.B-s.own); step > 0 && s.liesUnder(w, floor.from(s.own), step, m.time) {
					return true
				}
			}
		}
	}
	return false
}

// holdJoint sets a joint's equations for an instant, in which a spring does
// nothing. A motor that is up to speed resists with the force of one substep.
func (m *impact) holdJoint(j *jointSolver, rate fixed.Num) {
	const atStop, atSpeed = fixed.One / 1000, fixed.One / 10
	equations, rows := m.of(j)
	for i := range rows {
		e, r := &equations[i], &rows[i]
		e.Hold()
		idle := false
		switch {
		case r.part < maxLocks:
		case r.part < motorPart:
			idle = true
		case r.part < lowerPart:
			j.aimMotor(e, r, rate)
			idle = (m.Speed(&e.Line) + e.Bias).Abs().Mul(e.Size) > atSpeed
		default:
			e.Low, idle = 0, r.offset > atStop
		}
		if idle {
			e.Low, e.High = 0, 0
		}
	}
}

// finish reports the touches, and gives the bodies their new velocities.
func (m *impact) finish(w *World) {
	m.restart(w)
	for i := range m.touches {
		t := m.touches[i].touch()
		w.narrow.noteHit(w, t, m.time)
		for _, slot := range [...]int32{t.a, t.b} {
			if course := &w.sweeper.courses[slot]; m.MemberOf[slot] != 0 {
				course.sink = max(course.sink, min(-t.nearest, metre))
			}
		}
	}
	for i := 1; i < len(m.Members); i++ {
		linear, swirl := m.change(i)
		if linear == (vec{}) && swirl == (vec{}) {
			continue
		}
		slot := m.Members[i].Slot
		w.solver.kick(slot, linear, swirl, m.time)
		if w.sweeper.courses[slot].strays(&w.solver.bodies[slot].velocity, minBounceSpeed) {
			w.sweeper.change(slot)
		}
	}
}

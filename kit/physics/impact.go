package physics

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
	system
	time, lead int64
	touches    []contact
	points     []impactPoint
	joints     []jointSolver
	bodies     []impactBody // by member
	found      []int32

	budget      int       // what is left of the round's work
	work        int       // equations times passes, so far
	closing     fixed.Num // the speed at which the first points closed
	restitution fixed.Num // of the first point
	intensity   fixed.Num // the same in the system's units
}

type impactPoint struct {
	equation    int
	restitution fixed.Num
	threshold   fixed.Num // the speed above which it bounces, in its equation's units
	rebound     fixed.Num
}

type impactBody struct {
	start, marked fixed.Vec3 // its motion before the impact, and at the start of a wave's half
	opened        bool       // whether what it touches has been added
}

const (
	// An impact bounces if its speed is more than pressing the bodies together
	// for a tenth of a second would give, within these bounds. So things come to
	// rest, though slow balls on a table still bounce off each other.
	minBounceSpeed = restSpeed
	maxBounceSpeed = metre

	maxWaves     = 256
	maxWork      = 50_000
	workPerBody  = 400 // a round has maxWork, and this much more for each body that moves
	impactPasses = 64
	fewEquations = 12 // so few are cheap to solve to the last bit
	// The kernels carry on with a blow that doesn't bounce, so it needs only the nearest bodies.
	maxStopped = 12
	maxBounced = 256
)

// bounceSpeed returns the speed above which a contact bounces.
func bounceSpeed(w *World, c *contact) int64 {
	a, b := w.form.bodiesOf(c)
	onA, onB := c.Normal.vec().dot(w.solver.movers[a].gain()), c.Normal.vec().dot(w.solver.movers[b].gain())
	pressing := abs(onA - onB)
	if pressing < max(abs(onA), abs(onB)) && max(w.sweeper.sink(w, a), w.sweeper.sink(w, b)) > 0 {
		pressing = max(abs(onA), abs(onB)) // they are not both falling
	}
	pressing = max(pressing, int64(c.Points[0].Impulse)+int64(c.Points[1].Impulse))
	return min(max(pressing*w.solver.substepRate/10, minBounceSpeed), maxBounceSpeed)
}

// begin starts a round, and solves the impacts of shapes that already touch.
func (m *impact) begin(w *World) {
	m.budget = maxWork + workPerBody*len(w.solver.moving)
	shapes := w.form.shapes()
	for index := range w.solver.holds {
		h, least := &w.solver.holds[index], int64(briskSpeed)
		if !h.bouncy && !h.unlike || !h.solid {
			continue
		}
		if h.bouncy {
			least = minBounceSpeed
		}
		c := w.form.Contacts[index]
		gaps, speeds := w.form.currentGaps(&c), partingSpeeds(w, &c)
		if (gaps[0] > touchGap || speeds[0] > -least) && (gaps[1] > touchGap || speeds[1] > -least) ||
			-min(speeds[0], speeds[1]) <= bounceSpeed(w, &c) {
			continue
		}
		a, b := w.solver.posed(&w.form, shapes[c.A].Body, 0), w.solver.posed(&w.form, shapes[c.B].Body, 0)
		c = (contact{A: c.A, B: c.B})
		if w.narrow.measureWithin(&w.form, &c, &a, &b, margin) {
			m.solve(w, &c, 0, unitOne/2)
			w.sweeper.reroute(w, 0)
		}
	}
}

// solve takes a contact that was measured at a time of the present substep. The
// solver's velocities are those of a moment lead earlier, so what gravity adds in
// between is added for the impact, and then taken off.
func (m *impact) solve(w *World, seed *contact, time, lead int64) {
	m.Reset(len(w.form.Bodies.Items))
	m.time, m.lead, m.work = time, lead, 0
	m.touches, m.points, m.joints, m.bodies = append(m.touches[:0], *seed), m.points[:0], m.joints[:0], append(m.bodies[:0], impactBody{})
	slotA, slotB := w.form.bodiesOf(seed)
	p := m.pairOf(w, slotA, slotB)
	if !m.spent() {
		m.open(w, p.memberA)
		m.open(w, p.memberB)
	}
	m.addTouches(w, 0)

	m.closing, m.intensity, m.restitution = 0, 0, m.points[0].restitution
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

func (m *impact) leadOf(w *World, slot int32) vec {
	return w.solver.movers[slot].gain().times(m.lead)
}

// pairOf admits two bodies.
func (m *impact) pairOf(w *World, slotA, slotB int32) pair {
	p := m.pair(slotA, slotB, &w.form.Bodies.Items[slotA], &w.form.Bodies.Items[slotB])
	for len(m.bodies) < len(m.Members) {
		added := &m.Members[len(m.bodies)]
		v, lead := w.solver.bodies[added.Slot].velocity, m.leadOf(w, added.Slot)
		setMotion(added, limited(int64(v.x)+lead.x, int64(v.y)+lead.y, int64(v.swirl)))
		m.bodies = append(m.bodies, impactBody{start: added.Motion[0], marked: added.Motion[0]})
	}
	return p
}

func (m *impact) isOpened(slot int32) bool { return m.bodies[m.MemberOf[slot]].opened }

// open adds a member's joints, and lists what it touches.
func (m *impact) open(w *World, member int32) {
	if member == 0 {
		return
	}
	slot, shapes := m.Members[member].Slot, w.form.shapes()
	for l := range w.graph.linksOf(w, slot) {
		if j := w.form.jointOf(l); j != nil && !m.isOpened(j.A) && !m.isOpened(j.B) {
			m.joints = append(m.joints, m.addJoint(j, w.form.jointSlot(l), m.pairOf(w, j.A, j.B)))
			added, a, b := &m.joints[len(m.joints)-1], w.solver.posed(&w.form, j.A, m.time), w.solver.posed(&w.form, j.B, m.time)
			added.place(&m.system, &a, &b)
			added.setImpulses(&m.system, &[jointImpulses]fixed.Num{})
			m.holdJoint(w, added)
		}
	}
	m.bodies[member].opened = true
	posed := w.solver.posed(&w.form, slot, m.time)
	for own := posed.FirstShape; own != noShape; own = shapes[own].Next {
		if shapes[own].is(sensor) {
			continue
		}
		box := w.form.part(&shapes[own]).tightBox(&posed)
		m.found = w.broad.pairs.InBox(m.found[:0], searchBox(box))
		for _, other := range m.found {
			c := contact{A: min(own, other), B: max(own, other)}
			if s := &shapes[other]; m.isOpened(s.Body) || s.is(sensor) || c.key() == m.touches[0].key() ||
				!box.Overlaps(*w.sweeper.box(w, other)) || !w.broad.interact(&w.form, &shapes[own], s) {
				continue
			}
			a, b := posed, w.solver.posed(&w.form, shapes[other].Body, m.time)
			if own == c.B {
				a, b = b, a
			}
			if w.narrow.measureWithin(&w.form, &c, &a, &b, 2*touchGap) {
				m.touches = append(m.touches, c)
			}
		}
	}
}

// addTouches makes equations of the touches from an index on.
func (m *impact) addTouches(w *World, from int) {
	shapes := w.form.shapes()
	for i := from; i < len(m.touches); i++ {
		t := &m.touches[i]
		m.smooth(w, t)
		slotA, slotB := w.form.bodiesOf(t)
		var chosen pointSet
		for point := range t.Points[:t.Count] {
			if int64(t.Points[point].Gap) <= max(t.gap(), 0)+2*touchGap {
				chosen |= 1 << point
			}
		}
		first := len(m.Equations)
		m.addContact(m.pairOf(w, slotA, slotB), t, chosen, rigid.MixFriction(shapes[t.A].Friction, shapes[t.B].Friction))
		restitution := max(shapes[t.A].Restitution, shapes[t.B].Restitution).Num()
		for at := first; at < len(m.Equations)-1; at++ {
			point := impactPoint{equation: at, restitution: restitution}
			if e := &m.Equations[at]; restitution > 0 {
				point.threshold, e.High = e.Scaled(widen(bounceSpeed(w, t))), 0
			}
			m.points = append(m.points, point)
		}
	}
}

func (m *impact) smooth(w *World, c *contact) {
	for _, s := range [...]seam{c.from(c.A), c.from(c.B)} {
		if !w.form.mayBeSeam(s) {
			continue
		}
		for i := range m.touches {
			if floor := &m.touches[i]; (floor.A == s.own || floor.B == s.own) && w.form.sameFloor(s, floor.from(s.own)) {
				other := w.solver.posed(&w.form, w.form.shapes()[s.other].Body, m.time)
				smooth(w, s, floor.from(s.own), &other)
			}
		}
	}
}

// holdJoint sets a joint's equations for an instant, in which a spring does
// nothing. A motor that is up to speed resists with the force of one substep.
func (m *impact) holdJoint(w *World, j *jointSolver) {
	const atStop, atSpeed = fixed.One / 1000, fixed.One / 10
	for i, part := range j.parts[:j.count] {
		e := &m.Equations[j.first+i]
		e.Low, e.High, e.Firmness = -maxImpulse, maxImpulse, nearlyRigid
		switch part {
		case springImpulse:
			e.Low, e.High = 0, 0
		case motorImpulse:
			j.aimMotor(e, fixed.FromInt(int(w.solver.substepRate)))
			if (m.Speed(&e.Line) + e.Bias).Abs().Mul(e.Size) > atSpeed {
				e.Low, e.High = 0, 0
			}
		case lowerImpulse, upperImpulse:
			e.Low = 0
			if j.room(part) > atStop {
				e.High = 0
			}
		}
	}
}

// restart keeps the motion that the impulses have caused, and begins again with
// none, and with every point holding.
func (m *impact) restart(w *World) {
	for i := range m.joints {
		j := &m.joints[i]
		impulses, borne := j.impulses(&m.system), &w.solver.borne[j.slot]
		borne.load = borne.load.Add(j.load(&impulses))
	}
	for i := range m.Equations {
		m.Equations[i].Impulse = 0
	}
	for _, point := range m.points {
		m.Equations[point.equation].Low, m.Equations[point.equation].High = 0, maxImpulse
	}
	for i := range m.Members {
		m.bodies[i].marked = m.Members[i].Motion[0]
	}
}

// chooseBounces begins a wave, and reports whether any point bounces in it.
func (m *impact) chooseBounces(w *World) (bounces bool) {
	m.restart(w)
	for _, point := range m.points {
		switch e := &m.Equations[point.equation]; {
		case point.restitution == 0:
		case -m.Speed(&e.Line) > point.threshold:
			bounces = true
		default:
			e.High = 0
		}
	}
	return bounces
}

// settle solves the equations, adding those of each body that the blow reaches.
func (m *impact) settle(w *World) {
	most, tolerance := maxStopped, m.closing>>7
	if m.restitution > 0 {
		// What is left unsolved costs energy, which matters as far as none is meant to be lost.
		most, tolerance = maxBounced, m.closing>>14+tolerance.Mul(fixed.One-m.restitution)
	}
	for {
		allowed := tolerance
		if len(m.Equations) <= fewEquations {
			allowed = m.closing >> 18
		}
		m.work += len(m.Equations) * m.Solve(m.Equations, max(allowed, fixed.One>>18), impactPasses)
		touches, equations := len(m.touches), len(m.Equations)
		for i := int32(1); int(i) < min(len(m.Members), most) && m.work < maxWork && !m.spent(); i++ {
			if !m.bodies[i].opened && m.reached(i) {
				m.open(w, i)
			}
		}
		m.addTouches(w, touches)
		if len(m.Equations) == equations {
			return
		}
	}
}

// reached reports whether a member has taken a noticeable part of the blow's speed or energy.
func (m *impact) reached(member int32) bool {
	change := m.Members[member].Motion[0].Sub(m.bodies[member].start).Len()
	speed := change.Mul(m.Members[member].InvRoot)
	return speed > widen(minBounceSpeed) && (speed > m.closing/8 || change > m.intensity/64)
}

// change returns the root of twice the energy of the change since the last restart.
func (m *impact) change() (total fixed.Num) {
	for i := range m.Members {
		total = fixed.Hypot(total, m.Members[i].Motion[0].Sub(m.bodies[i].marked).Len())
	}
	return total
}

// rebound is the second half of a wave.
func (m *impact) rebound(w *World) {
	var liveliest fixed.Num
	for i := range m.points {
		point := &m.points[i]
		point.rebound = m.Equations[point.equation].Impulse.Mul(point.restitution)
		if point.rebound > 0 {
			liveliest = max(liveliest, point.restitution)
		}
	}
	if liveliest == 0 {
		return
	}
	allowed := m.change().Mul(liveliest)
	m.restart(w)
	for _, point := range m.points {
		if e := &m.Equations[point.equation]; point.restitution > 0 {
			e.Low, e.High, e.Impulse = point.rebound, point.rebound, point.rebound
			m.Apply(&e.Line, e.Impulse)
		}
	}
	m.settle(w)
	if returned := m.change(); returned > allowed {
		for i := range m.Members {
			marked := m.bodies[i].marked
			m.Members[i].Motion[0] = marked.Add(m.Members[i].Motion[0].Sub(marked).Scale(allowed.Div(returned)))
		}
	}
}

// finish reports the touches, and gives the bodies their new velocities.
func (m *impact) finish(w *World) {
	m.restart(w)
	for i := range m.touches {
		c := &m.touches[i]
		slotA, slotB := w.form.bodiesOf(c)
		if w.form.findContact(c.key()) == nil {
			a, b := w.solver.posed(&w.form, slotA, m.time), w.solver.posed(&w.form, slotB, m.time)
			noteHit(w, c, &a, &b)
		}
		for _, slot := range [...]int32{slotA, slotB} {
			if course := &w.sweeper.courses[slot]; m.MemberOf[slot] != 0 {
				course.sink = max(course.sink, int32(-c.gap()))
			}
		}
	}
	for i := 1; i < len(m.Members); i++ {
		member := &m.Members[i]
		if member.Motion[0] == m.bodies[i].start {
			continue
		}
		v, lead := velocityOf(member), m.leadOf(w, member.Slot)
		v = limited(int64(v.x)-lead.x, int64(v.y)-lead.y, int64(v.swirl))
		redirect(w, member.Slot, v, m.time)
		if w.sweeper.courses[member.Slot].strays(v, minBounceSpeed) {
			w.sweeper.change(member.Slot)
		}
	}
}

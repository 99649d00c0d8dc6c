package physics

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// linkage solves what the kernels don't: the joints, and the contacts that are
// strained.
//
// A soft constraint is as stiff as the lighter of its bodies is heavy, so a great
// load would crush or stretch it. A link that would sag too far is strained. It
// is solved to convergence in one group with the links that share its load, and
// they stiffen so that they sag no farther.
type linkage struct {
	system
	joints   []jointSolver
	contacts []strainedContact
	groups   []group // the last holds the joints that are not strained

	taken   []bool  // by link
	reached []bool  // by body
	queue   []int32 // bodies
	found   []link
}

// group is a run of equations that are solved together.
type group struct {
	equations, joints, contacts int       // where its part of each list ends
	sag                         int64     // the most that its links may
	weight                      fixed.Num // the least load that they are made stiff for
	utmost                      fixed.Num // the most that its contacts are
	hasColumn                   bool
}

type strainedContact struct {
	index       int32
	first       int // of its equations
	reducedMass fixed.Num
}

const (
	// unequalMasses is the ratio from which one body easily crushes another.
	unequalMasses   = 24
	thicknessPerSag = 16
	maxSag          = metre / 32
	unequalSag      = metre / 1000

	// A group that grows past this is a deep pile, which the kernels handle well
	// enough unless its masses are unequal.
	maxGroupBodies = 64
	// groupWork bounds the equations times the passes of all groups, in one solve.
	groupWork          = 10_000
	smallWork          = 200 // which any group may do
	minPasses          = 4
	maxPasses          = 96
	strainedSpeedError = fixed.One >> 12
	// A column bends so easily that any larger error would keep it swaying.
	columnSpeedError = fixed.One >> 16

	// Strained joints undo their errors up to this much more slowly, for the same
	// stiffness. Snatching a stretched chain straight would fling its load.
	strainedSlowing = 16

	contactGive = fixed.One * (factorOne - pushScale) / pushScale
)

func areUnequal(a, b *body) bool {
	return a.Kind == b.Kind && max(a.Mass, b.Mass) >= unequalMasses*min(a.Mass, b.Mass)
}

// allowedSag returns how far a link between two bodies may give before it is strained.
func allowedSag(a, b *body) int64 {
	if areUnequal(a, b) {
		return unequalSag
	}
	return min(max(int64(min(a.Thickness, b.Thickness))/thicknessPerSag, unequalSag), maxSag)
}

// sagOf returns how far a soft link gives under the load that it last bore.
func sagOf(w *World, l link) int64 {
	if j := w.form.jointOf(l); j != nil {
		return j.sag(&w.form.Bodies.Items[j.A], &w.form.Bodies.Items[j.B], w.solver.substepRate)
	}
	return w.form.Contacts[l].sag(w.solver.substepRate)
}

func (c *contact) sag(substepRate int64) int64 {
	return contactSag(int64(c.Points[0].Impulse)+int64(c.Points[1].Impulse), substepRate)
}

func contactSag(impulse, substepRate int64) int64 {
	return min(impulse, 1<<40) * (factorOne - pushScale) / (pushRate * substepRate)
}

func jointSag(impulse fixed.Num, substepRate int64) int64 {
	return narrow(fixed.MulDiv(impulse, jointGive, jointRate)) / substepRate
}

// weightOn returns the impulse, in N·s, that the heavier of two unequal bodies will
// put on a link in each substep if the lighter holds it. Waiting to measure that
// would let it sink first.
func weightOn(w *World, l link) fixed.Num {
	light, heavy := endsOf(w, l)
	bodies := w.form.Bodies.Items
	if !areUnequal(&bodies[light], &bodies[heavy]) {
		return 0
	}
	side := int64(-1)
	if bodies[light].Mass > bodies[heavy].Mass {
		heavy, side = light, 1
	}
	gain := w.solver.movers[heavy].gain()
	pressing := gain.manhattan()
	if w.form.jointOf(l) == nil {
		pressing = max(side*w.form.Contacts[l].Normal.vec().dot(gain), 0)
	}
	return widen(pressing).Mul(bodies[heavy].Mass)
}

// utmostFrom returns a generous bound on the impulse, in N·s a substep, that a
// link's bodies and its drive can put on other links.
func utmostFrom(w *World, l link) (impulse fixed.Num) {
	slotA, slotB := endsOf(w, l)
	a, b := &w.form.Bodies.Items[slotA], &w.form.Bodies.Items[slotB]
	for _, slot := range [...]int32{slotA, slotB} {
		m, v := &w.solver.movers[slot], w.solver.bodies[slot].velocity
		speed := m.gain().manhattan() + abs(m.fineSwirlGain>>unitBits) + v.vec().manhattan() + abs(int64(v.swirl))
		impulse += widen(speed).Mul(w.form.Bodies.Items[slot].Mass)
	}
	if j := w.form.jointOf(l); j != nil {
		drive := (j.Impulses[motorImpulse].Abs() + j.Impulses[springImpulse].Abs()).Mul(pair{a: a, b: b}.reducedMass())
		impulse = impulse.AddSat(drive.Mul(widen(int64(max(a.InvGyration, b.InvGyration, metre)))))
	}
	return impulse.AddSat(impulse)
}

// isStrained reports whether a link sags too far, or is about to.
func isStrained(w *World, l link) bool {
	slotA, slotB := endsOf(w, l)
	a, b := &w.form.Bodies.Items[slotA], &w.form.Bodies.Items[slotB]
	sag := sagOf(w, l)
	if weight := weightOn(w, l); weight > 0 {
		sag = max(sag, contactSag(narrow(weight.Div(min(a.Mass, b.Mass))), w.solver.substepRate))
	}
	allowed := allowedSag(a, b)
	// A contact that has been stiffened stays so until its load halves, or it would flicker.
	return sag > allowed || sag > allowed/2 && w.form.jointOf(l) == nil && -int64(min(w.solver.holds[l].gaps[0], w.solver.holds[l].gaps[1])) < allowed/3
}

// sag leaves out springs and motors, which are meant to give. A bend counts
// by how far it moves a point eight radii of gyration away, as along a beam.
func (j *joint) sag(a, b *body, substepRate int64) int64 {
	held := j.Impulses
	held[springImpulse], held[motorImpulse] = 0, 0
	load := j.load(&held)
	bend := load.Z.Abs().Mul(widen(8 * int64(max(a.InvGyration, b.InvGyration))))
	return jointSag(max(load.X.Abs(), load.Y.Abs(), bend), substepRate)
}

// prepare takes the strained contacts from the kernels, and sets up every equation.
func (k *linkage) prepare(w *World) {
	s, bodies, joints := &w.solver, w.form.Bodies.Items, w.form.Joints.Items
	k.Reset(len(bodies))
	k.joints, k.contacts, k.groups = k.joints[:0], k.contacts[:0], k.groups[:0]
	k.taken, k.reached = rigid.Resize(k.taken, len(w.form.Contacts)+len(joints)), rigid.Resize(k.reached, len(bodies))
	clear(k.taken)
	clear(k.reached)
	solved := func(j *joint) bool { return j.Kind != 0 && (bodies[j.A].Flags|bodies[j.B].Flags)&awake != 0 }
	for slot := range joints {
		if solved(&joints[slot]) && isStrained(w, w.form.jointLink(slot)) {
			s.strained = append(s.strained, w.form.jointLink(slot))
		}
	}
	columns := findColumns(w)
	for _, unequal := range [...]bool{true, false} {
		for _, seed := range s.strained {
			if a, b := endsOf(w, seed); !k.taken[seed] && areUnequal(&bodies[a], &bodies[b]) == unequal {
				k.addGroup(w, seed, unequal)
			}
		}
	}
	for _, column := range columns {
		k.addColumn(w, column)
	}
	for slot := range joints {
		if l := w.form.jointLink(slot); solved(&joints[slot]) && !k.taken[l] {
			k.add(w, l)
		}
	}
	k.endGroup(group{})
	k.placeJoints(w)
}

func (k *linkage) endGroup(g group) {
	g.equations, g.joints, g.contacts = len(k.Equations), len(k.joints), len(k.contacts)
	k.groups = append(k.groups, g)
}

// addGroup gathers the links of the bodies to which a strained link passes its load.
func (k *linkage) addGroup(w *World, seed link, unequal bool) {
	bodies := w.form.Bodies.Items
	k.queue, k.found = k.queue[:0], k.found[:0]
	reach := func(l link) {
		a, b := endsOf(w, l)
		for _, slot := range [...]int32{a, b} {
			if !k.reached[slot] && bodies[slot].Kind == Dynamic {
				k.reached[slot], k.queue = true, append(k.queue, slot)
			}
		}
	}
	reach(seed)
	a, b := endsOf(w, seed)
	sag := allowedSag(&bodies[a], &bodies[b])
	if !unequal && w.form.jointOf(seed) == nil {
		sag /= 16 // a tall stack on soft contacts buckles
	}
	for at := 0; at < len(k.queue); at++ {
		for l := range w.graph.linksOf(w, k.queue[at]) {
			isJoint := w.form.jointOf(l) != nil
			if k.taken[l] || !isJoint && w.solver.holds[l].points == 0 {
				continue
			}
			k.taken[l], k.found = true, append(k.found, l)
			if isJoint || w.solver.holds[l].columnSag > 0 || sagOf(w, l) > sag/8 || unequal && len(k.queue) < maxStopped {
				reach(l)
			}
		}
	}
	leftSoft := !unequal && (len(k.queue) > maxGroupBodies || w.form.jointOf(seed) == nil && isTangled(w, k.found))
	if leftSoft || len(k.found)*minPasses > groupWork {
		for _, l := range k.found {
			k.taken[l] = false
		}
		return
	}
	k.addFound(w, sag)
}

// addFound makes a group of the links that were found.
func (k *linkage) addFound(w *World, sag int64) {
	g := group{sag: sag}
	for _, l := range k.found {
		k.taken[l] = true
		g.weight, g.utmost = max(g.weight, weightOn(w, l)), g.utmost.AddSat(utmostFrom(w, l))
		k.add(w, l)
		if w.form.jointOf(l) != nil {
			k.joints[len(k.joints)-1].addDampers(&k.system)
		} else if allowed := w.solver.holds[l].columnSag; allowed > 0 {
			g.sag, g.hasColumn = min(g.sag, int64(allowed)), true
		}
	}
	if len(k.found) > 0 {
		k.endGroup(g)
	}
}

// isTangled reports whether any of the links is between bodies that lie inside
// each other. Their load comes from that, and stiffening would fling them apart.
func isTangled(w *World, links []link) bool {
	return slices.ContainsFunc(links, func(l link) bool {
		if w.form.jointOf(l) != nil {
			return false
		}
		h, bodies := &w.solver.holds[l], w.form.Bodies.Items
		return -min(h.gaps[0], h.gaps[1]) > min(bodies[h.a].Thickness, bodies[h.b].Thickness)/2
	})
}

func (k *linkage) add(w *World, l link) {
	a, b := endsOf(w, l)
	p := k.pair(a, b, &w.form.Bodies.Items[a], &w.form.Bodies.Items[b])
	if j := w.form.jointOf(l); j != nil {
		k.joints = append(k.joints, k.addJoint(j, w.form.jointSlot(l), p))
		return
	}
	c, held := &w.form.Contacts[l], &w.solver.holds[l]
	strained := strainedContact{int32(l), len(k.Equations), p.reducedMass()}
	held.strained = true
	k.addContact(p, c, held.points, rigid.MixFriction(w.form.shapes()[c.A].Friction, w.form.shapes()[c.B].Friction))
	k.contacts = append(k.contacts, strained)
	k.eachImpulse(w, strained, func(e *equation, stored *int32, _ int) {
		e.Impulse = fixed.Clamp(widen(int64(*stored)).Mul(e.Size).Mul(strained.reducedMass), -maxImpulse, maxImpulse)
	})
}

// eachImpulse visits a contact's equations with the impulses that they stand for.
func (k *linkage) eachImpulse(w *World, strained strainedContact, visit func(e *equation, stored *int32, row int)) {
	c, at := &w.form.Contacts[strained.index], strained.first
	for point := range c.Points[:c.Count] {
		if w.solver.holds[strained.index].points.has(point) {
			visit(&k.Equations[at], &c.Points[point].Impulse, point)
			at++
		}
	}
	visit(&k.Equations[at], &c.Friction, frictionRow)
}

// placeJoints rebuilds the joints' lines for where the substeps have taken the bodies.
func (k *linkage) placeJoints(w *World) {
	for i := range k.joints {
		j := &k.joints[i]
		a, b := w.solver.posed(&w.form, j.A, 0), w.solver.posed(&w.form, j.B, 0)
		j.place(&k.system, &a, &b)
		j.setImpulses(&k.system, &j.Impulses)
	}
}

// firmness returns that of a link which would sag by so much with its usual give.
func (g *group) firmness(give fixed.Num, sag int64) fixed.Num {
	if g.sag > 0 && sag > g.sag {
		give = fixed.MulDiv(give, fixed.Num(g.sag), fixed.Num(sag))
	}
	return min(fixed.One.Div(fixed.One+give), nearlyRigid)
}

// run makes a substep's push, which begins by applying the last impulses, or its relax.
func (k *linkage) run(w *World, p pass) {
	s := &w.solver
	if len(k.Equations) == 0 {
		return
	}
	members := k.Members[1:]
	for i := range members {
		setMotion(&members[i], s.bodies[members[i].Slot].velocity)
	}
	if p == push {
		for i := range k.Equations {
			k.Apply(&k.Equations[i].Line, k.Equations[i].Impulse)
		}
	} else {
		k.placeJoints(w)
	}
	var from group
	for _, g := range k.groups {
		var worst int64
		for i := from.joints; i < g.joints; i++ {
			j := &k.joints[i]
			sag := max(j.sag(j.a, j.b, s.substepRate), jointSag(g.weight.Div(j.reducedMass), s.substepRate))
			soft := constraint.Softness{Rate: jointRate, Firmness: g.firmness(jointGive, sag)}
			if g.sag > 0 && sag > g.sag {
				slowing := min(fixed.Num(sag).Div(fixed.Num(g.sag)), strainedSlowing*fixed.One)
				soft = constraint.Softness{Rate: jointRate.Div(slowing), Firmness: g.firmness(jointGive.Div(slowing), sag)}
			}
			j.aim(&k.system, p == push, soft, s.substepRate)
			j.aimDampers(&k.system, p == push, s.substepRate)
			worst = max(worst, sag)
		}
		for _, strained := range k.contacts[from.contacts:g.contacts] {
			sag := max(sagOf(w, link(strained.index)), contactSag(narrow(g.weight.Div(strained.reducedMass)), s.substepRate))
			k.aimContact(w, strained, p == push, &g, sag)
			worst = max(worst, sag)
		}
		passes, tolerance := 1, strainedSpeedError
		if g.sag > 0 {
			// Conjugate gradients converge as the root of the stiffness.
			needed := minPasses * fixed.Sqrt(fixed.Num(worst).Div(fixed.Num(g.sag))).Int()
			needed = max(needed, smallWork/(g.equations-from.equations+1))
			if g.hasColumn {
				needed, tolerance = max(needed, 2*(g.contacts-from.contacts)), columnSpeedError
			}
			passes = max(min(needed, groupWork/len(k.Equations), maxPasses), minPasses)
		}
		k.Solve(k.Equations[from.equations:g.equations], tolerance, passes)
		from = g
	}
	for i := range members {
		s.bodies[members[i].Slot].velocity = velocityOf(&members[i])
	}
	k.storeImpulses(w, p == relax)
}

// aimContact asks of a contact what the kernels would, apart from its firmness.
//
// A body that is wedged stays as deep however hard it is pushed. Stiffening for
// that load would raise the load without end, so it stops at the group's utmost.
func (k *linkage) aimContact(w *World, strained strainedContact, pushing bool, g *group, sag int64) {
	s, c := &w.solver, &w.form.Contacts[strained.index]
	slotA, slotB := w.form.bodiesOf(c)
	movedA, turnA := s.displacement(slotA, &w.form.Bodies.Items[slotA], 0)
	movedB, turnB := s.displacement(slotB, &w.form.Bodies.Items[slotB], 0)
	opened := c.opening(narrowVec(movedB.Sub(movedA)), narrow(turnA), narrow(turnB))
	k.eachImpulse(w, strained, func(e *equation, _ *int32, row int) {
		e.Bias, e.Rest, e.Firmness = 0, e.Impulse, nearlyRigid
		if row == frictionRow {
			return
		}
		switch gap := clamp((int64(s.holds[strained.index].gaps[row])+opened[row])*s.substepRate, speedLimit); {
		case gap > 0:
			e.Bias = e.Scaled(widen(gap))
		case pushing:
			utmost := contactSag(narrow(g.utmost.Div(strained.reducedMass)), s.substepRate)
			firmness := g.firmness(contactGive, min(sag, utmost*g.sag/max(-gap/s.substepRate, g.sag)))
			e.Bias, e.Rest, e.Firmness = e.Scaled(widen(max(scaled(gap*pushRate), -maxPushSpeed))), 0, firmness
		}
	})
}

func (k *linkage) storeImpulses(w *World, substepIsOver bool) {
	for i := range k.joints {
		j := &k.joints[i]
		j.Impulses = j.impulses(&k.system)
		if substepIsOver {
			borne := &w.solver.borne[j.slot]
			borne.load, borne.substeps = borne.load.Add(j.load(&j.Impulses)), borne.substeps+1
		}
	}
	for _, strained := range k.contacts {
		k.eachImpulse(w, strained, func(e *equation, stored *int32, _ int) {
			*stored = int32(clamp(narrow(e.Impulse.Div(strained.reducedMass).Div(e.Size)), maxContactImpulse))
		})
	}
}

// finish records the joints' mean loads, and counts the impulses that were too large to keep.
func (k *linkage) finish(w *World) {
	for i := range k.joints {
		j, borne := &k.joints[i], &w.solver.borne[k.joints[i].slot]
		surplus := borne.load.Div(fixed.FromInt(borne.substeps)).Sub(j.load(&j.Impulses))
		j.Surplus = fixed.Vec3{X: limitImpulse(surplus.X), Y: limitImpulse(surplus.Y), Z: limitImpulse(surplus.Z)}
		for _, impulse := range j.Impulses {
			if impulse.Abs() == maxJointImpulse {
				w.form.Saturations++
			}
		}
	}
	for _, strained := range k.contacts {
		if c := &w.form.Contacts[strained.index]; max(c.Points[0].Impulse, c.Points[1].Impulse) == maxContactImpulse {
			w.form.Saturations++
		}
	}
}

package physics3d

import (
	"iter"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// linkage solves what the kernels don't: the joints, and the contacts that are
// strained. A strained link is solved to convergence in one group with the links
// that share its load, and they stiffen so that they sag no farther.
type linkage struct {
	jointSystem
	strained []rigid.Link
	columns  []rigid.Link // the contacts that may be at the foot of one
	contacts []strainedContact
	groups   []group // the last holds the joints that are not strained
	borne    []borne // by joint, for the whole step

	taken   []bool  // by link
	reached []bool  // by body
	queue   []int32 // bodies
	found   []rigid.Link
}

// borne is the sum of a joint's loads over some substeps.
type borne struct {
	load     sixfold
	substeps int
}

func (b *borne) add(load sixfold) { b.load = sixfold{b.load[0].Add(load[0]), b.load[1].Add(load[1])} }

// group is a run of equations that are solved together.
type group struct {
	equations, joints, contacts int       // where its part of each list ends
	sag                         int64     // the most that its links may
	weight                      fixed.Num // the least load that they are made stiff for
	utmost                      fixed.Num // the most that its contacts are
}

type strainedContact struct {
	index       int
	first       int // of its equations
	rows        rowSet
	reducedMass fixed.Num
}

const (
	// A group that grows past this is a deep pile, which the kernels handle well
	// enough unless its masses are unequal.
	maxGroupBodies = 64
	// groupWork bounds the equations times the passes of all groups, in one solve.
	groupWork          = 20_000
	smallWork          = 600 // which any group may do
	minPasses          = 4
	maxPasses          = 96
	strainedSpeedError = fixed.One >> 12

	// Strained joints undo their errors up to this much more slowly, for the same
	// stiffness. Snatching a stretched chain straight would fling its load.
	strainedSlowing = 16
)

// prepare takes the strained contacts from the kernels, and sets up every equation.
func (k *linkage) prepare(w *World) {
	f := &w.form
	bodies, joints := f.Bodies.Items, f.Joints.Items
	k.reset(len(bodies))
	k.contacts, k.groups = k.contacts[:0], k.groups[:0]
	k.taken, k.reached = rigid.Resize(k.taken, len(f.Contacts)+len(joints)), rigid.Resize(k.reached, len(bodies))
	clear(k.taken)
	clear(k.reached)
	solved := func(j *joint) bool { return j.Kind != 0 && (bodies[j.A].Flags|bodies[j.B].Flags)&awake != 0 }
	for slot := range joints {
		if solved(&joints[slot]) && isStrained(w, f.jointLink(slot)) {
			k.strained = append(k.strained, f.jointLink(slot))
		}
	}
	for _, foot := range k.columns {
		k.addColumn(w, foot)
	}
	for _, unequal := range [...]bool{true, false} {
		for _, seed := range k.strained {
			if !k.taken[seed] && areUnequal(bodiesOfLink(w, seed)) == unequal {
				k.addGroup(w, seed, unequal)
			}
		}
	}
	for slot := range joints {
		if l := f.jointLink(slot); solved(&joints[slot]) && !k.taken[l] {
			k.add(w, l)
		}
	}
	k.endGroup(group{})
	k.placeJoints(&w.solver)
}

func (k *linkage) endGroup(g group) {
	g.equations, g.joints, g.contacts = len(k.Equations), len(k.joints), len(k.contacts)
	k.groups = append(k.groups, g)
}

// addGroup makes a group for a strained link, unless it is better left soft.
func (k *linkage) addGroup(w *World, seed rigid.Link, unequal bool) {
	g, ofContact := group{sag: allowedSag(bodiesOfLink(w, seed))}, w.form.jointOf(seed) == nil
	if !unequal && ofContact {
		g.sag /= 16 // a tall stack on soft contacts buckles
	}
	k.gather(w, seed, g.sag, unequal)
	leftSoft := !unequal && (len(k.queue) > maxGroupBodies || ofContact && isTangled(w, k.found))
	if leftSoft || len(k.found)*minPasses*maxPoints > groupWork {
		for _, l := range k.found {
			k.taken[l] = false
		}
		return
	}
	k.addFound(w, g)
}

// addFound makes a group of the links that were found.
func (k *linkage) addFound(w *World, g group) {
	for _, l := range k.found {
		g.weight, g.utmost = max(g.weight, weightOn(w, l)), g.utmost.AddSat(utmostFrom(w, l))
		k.add(w, l)
		if w.form.jointOf(l) != nil {
			k.addDampers(&k.joints[len(k.joints)-1])
		}
	}
	if len(k.found) > 0 {
		k.endGroup(g)
	}
}

// gather finds the bodies to which a strained link passes its load, and their links.
func (k *linkage) gather(w *World, seed rigid.Link, sag int64, unequal bool) {
	f := &w.form
	k.queue, k.found = k.queue[:0], k.found[:0]
	reach := func(l rigid.Link) {
		a, b := w.narrow.ends(f, l)
		for _, slot := range [...]int32{a, b} {
			if !k.reached[slot] && f.Bodies.Items[slot].Kind == Dynamic {
				k.reached[slot], k.queue = true, append(k.queue, slot)
			}
		}
	}
	reach(seed)
	for at := 0; at < len(k.queue); at++ {
		for l := range w.narrow.linksOf(f, k.queue[at]) {
			isJoint := f.jointOf(l) != nil
			if k.taken[l] || !isJoint && w.narrow.holds[l].held == 0 {
				continue
			}
			k.taken[l], k.found = true, append(k.found, l)
			if isJoint || sagOf(w, l) > sag/8 || unequal && len(k.queue) < maxStopped {
				reach(l)
			}
		}
	}
}

func (k *linkage) pairOf(s *solver, a, b int32) pair { return k.pair(a, b, s.pose(a), s.pose(b)) }

func (k *linkage) add(w *World, l rigid.Link) {
	f := &w.form
	a, b := w.narrow.ends(f, l)
	p := k.pairOf(&w.solver, a, b)
	if j := f.jointOf(l); j != nil {
		k.addJoint(j, f.jointSlot(l), &p)
		return
	}
	t, h := w.narrow.touchAt(w, int(l)), &w.narrow.holds[l]
	strained := strainedContact{index: int(l), first: len(k.Equations), reducedMass: p.reducedMass()}
	strained.rows = k.addContact(&p, t, h.held, materialOf(&f.shapes()[t.A], &f.shapes()[t.B], p.a.body, p.b.body))
	h.strained, k.contacts = true, append(k.contacts, strained)
	for row, e := range k.equationsOf(strained) {
		e.Impulse = fixed.Clamp(widen(int64(t.Impulses[row])).Mul(e.Size).Mul(strained.reducedMass), -maxImpulse, maxImpulse)
	}
}

// equationsOf yields a contact's equations, with the rows that they stand for.
func (k *linkage) equationsOf(strained strainedContact) iter.Seq2[int, *equation] {
	return func(yield func(int, *equation) bool) {
		at := strained.first
		for row := range contactRows {
			if strained.rows>>row&1 == 0 {
				continue
			}
			if !yield(row, &k.Equations[at]) {
				return
			}
			at++
		}
	}
}

// placeJoints rebuilds the joints' lines for where the substeps have taken the bodies.
func (k *linkage) placeJoints(s *solver) {
	for i := range k.joints {
		j := &k.joints[i]
		p := k.pairOf(s, j.A, j.B)
		k.place(j, &p)
		k.setImpulses(j, &j.Impulses)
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
	for i := 1; i < len(k.Members); i++ {
		k.setVelocity(i, s.bodies[k.Members[i].Slot].velocity, vec{})
	}
	if p == push {
		for i := range k.Equations {
			k.Apply(&k.Equations[i].Line, k.Equations[i].Impulse)
		}
	} else {
		k.placeJoints(s)
	}
	var from group
	for _, g := range k.groups {
		var worst int64
		for i := from.joints; i < g.joints; i++ {
			worst = max(worst, k.aimJoint(w, &k.joints[i], p == push, &g))
		}
		for _, strained := range k.contacts[from.contacts:g.contacts] {
			worst = max(worst, k.aimContact(w, strained, p == push, &g))
		}
		passes := 1
		if g.sag > 0 {
			// Conjugate gradients converge as the root of the stiffness.
			needed := minPasses * fixed.Sqrt(fixed.Num(worst).Div(fixed.Num(g.sag))).Int()
			needed = max(needed, smallWork/(g.equations-from.equations+1))
			passes = max(min(needed, groupWork/len(k.Equations), maxPasses), minPasses)
		}
		k.Solve(k.Equations[from.equations:g.equations], strainedSpeedError, passes)
		from = g
	}
	for i := 1; i < len(k.Members); i++ {
		s.bodies[k.Members[i].Slot].velocity.add(k.change(i))
	}
	k.storeImpulses(&w.form, p == relax)
}

// aimJoint returns how far the joint would sag if it were soft, in a strained group.
func (k *linkage) aimJoint(w *World, j *jointSolver, pushing bool, g *group) (sag int64) {
	rate, slowing := w.form.SubstepRate, fixed.One
	if g.sag > 0 {
		sag = max(sagOf(w, w.form.jointLink(int(j.slot))), jointSag(g.weight.Div(j.reducedMass), rate))
		slowing = fixed.Clamp(fixed.Num(sag).Div(fixed.Num(g.sag)), fixed.One, strainedSlowing*fixed.One)
	}
	soft := constraint.Softness{Rate: constraint.JointRate.Div(slowing), Firmness: g.firmness(constraint.JointGive.Div(slowing), sag)}
	k.aim(j, pushing, soft, fixed.FromInt(int(rate)))
	if j.damped {
		p := k.pairOf(&w.solver, j.A, j.B)
		k.aimDampers(j, &p, pushing, rate)
	}
	return sag
}

// aimContact asks of a contact what the kernels would, apart from its firmness,
// and returns how far it would sag with theirs.
//
// A body that is wedged stays as deep however hard it is pushed. Stiffening for
// that load would raise the load without end, so it stops at the group's utmost.
func (k *linkage) aimContact(w *World, strained strainedContact, pushing bool, g *group) (sag int64) {
	s, t, rate := &w.solver, w.narrow.touchAt(w, strained.index), w.form.SubstepRate
	sag = contactSag(max(t.pressure(), narrow(g.weight.Div(strained.reducedMass))), rate)
	utmost := contactSag(narrow(g.utmost.Div(strained.reducedMass)), rate)
	opened := t.speeds(s.pose(t.a), s.pose(t.b), s.bodies[t.a].travel, s.bodies[t.b].travel)
	for row, e := range k.equationsOf(strained) {
		e.Bias, e.Rest, e.Firmness = 0, e.Impulse, nearlyRigid
		if row >= maxPoints {
			continue
		}
		switch gap := clamp(t.gaps[row]*rate+opened[row]<<travelBits, speedLimit); {
		case gap > 0:
			e.Bias = e.Scaled(widen(gap))
		case pushing:
			e.Firmness = g.firmness(contactGive, min(sag, utmost*g.sag/max(-gap/rate, g.sag)))
			e.Bias, e.Rest = e.Scaled(widen(max(scaled(gap*pushRate), -maxPushSpeed))), 0
		}
	}
	return sag
}

func (k *linkage) storeImpulses(f *worldForm, substepIsOver bool) {
	for i := range k.joints {
		j := &k.joints[i]
		j.Impulses = k.impulses(j)
		if substepIsOver {
			k.borne[j.slot].add(k.load(j, &j.Impulses))
			k.borne[j.slot].substeps++
		}
	}
	for _, strained := range k.contacts {
		for row, e := range k.equationsOf(strained) {
			var impulse int64
			if e.Size != 0 {
				impulse = clamp(narrow(e.Impulse.Div(strained.reducedMass).Div(e.Size)), maxContactImpulse)
			}
			f.Contacts[strained.index].Impulses[row] = int32(impulse)
		}
	}
}

// finish records the joints' mean loads, and counts the impulses that were too large to keep.
func (k *linkage) finish(f *worldForm) {
	for i := range k.joints {
		j, borne := &k.joints[i], &k.borne[k.joints[i].slot]
		perSecond := fixed.Ratio(int(f.SubstepRate), borne.substeps)
		j.Force, j.Torque = borne.load[0].Len().Mul(perSecond).Mul(j.reducedMass), borne.load[1].Len().Mul(perSecond).Mul(j.reducedMass)
		for _, impulse := range j.Impulses {
			if impulse.Abs() == maxJointImpulse {
				f.Saturations++
			}
		}
	}
	for _, strained := range k.contacts {
		if own := &f.Contacts[strained.index].Impulses; max(own[0], own[1], own[2], own[3]) == maxContactImpulse {
			f.Saturations++
		}
	}
}

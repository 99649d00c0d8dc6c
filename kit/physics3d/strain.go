package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// A soft constraint is as stiff as the lighter of its bodies is heavy, so a great
// load would crush or stretch it. A link that would sag too far is strained.

const (
	// unequalMasses is the ratio from which one body easily crushes another.
	unequalMasses   = 24
	thicknessPerSag = 16
	maxSag          = metre / 32
	unequalSag      = metre / 1000

	contactGive = fixed.One * (factorOne - pushScale) / pushScale
)

func areUnequal(a, b *body) bool {
	return a.Kind == b.Kind && max(a.Mass, b.Mass) >= unequalMasses*min(a.Mass, b.Mass)
}

func bodiesOfLink(w *World, l rigid.Link) (a, b *body) {
	slotA, slotB := w.narrow.ends(&w.form, l)
	return &w.form.Bodies.Items[slotA], &w.form.Bodies.Items[slotB]
}

// allowedSag returns how far a link between two bodies may give before it is strained.
func allowedSag(a, b *body) int64 {
	if areUnequal(a, b) {
		return unequalSag
	}
	return min(max(int64(min(a.Thickness, b.Thickness))/thicknessPerSag, unequalSag), maxSag)
}

// sagOf returns how far a soft link gives under the load that it last bore.
func sagOf(w *World, l rigid.Link) int64 {
	j := w.form.jointOf(l)
	if j == nil {
		return contactSag(w.form.Contacts[l].pressure(), w.form.SubstepRate)
	}
	// Springs and motors are meant to give. A bend counts by how far it moves a
	// point eight radii of gyration away, as along a beam.
	var force, torque fixed.Num
	for which := range jointParts {
		switch impulse := j.Impulses[which].Abs(); {
		case which >= springPart && which < lowerPart:
		case j.turns(which):
			torque = max(torque, impulse)
		default:
			force = max(force, impulse)
		}
	}
	a, b := bodiesOfLink(w, l)
	slowest := func(b *body) int32 { return min(b.InvGyration.X, b.InvGyration.Y, b.InvGyration.Z) }
	bend := torque.Mul(fixed.Num(max(slowest(a), slowest(b))) * 8 << (32 - agilityBits))
	return jointSag(max(force, bend), w.form.SubstepRate)
}

func contactSag(impulse, substepRate int64) int64 {
	return min(impulse, 1<<40) * (factorOne - pushScale) / (pushRate * substepRate)
}

func jointSag(impulse fixed.Num, substepRate int64) int64 {
	const givePerRate = fixed.Num(int64(constraint.JointGive) << 32 / int64(constraint.JointRate))
	return narrow(impulse.Mul(givePerRate)) / substepRate
}

// weightOn returns the impulse, in N·s, that the heavier of two unequal bodies will
// put on a link in each substep if the lighter holds it. Waiting to measure that
// would let it sink first.
func weightOn(w *World, l rigid.Link) fixed.Num {
	light, heavy := w.narrow.ends(&w.form, l)
	bodies, side := w.form.Bodies.Items, int64(-1)
	if !areUnequal(&bodies[light], &bodies[heavy]) {
		return 0
	}
	if bodies[light].Mass > bodies[heavy].Mass {
		heavy, side = light, 1
	}
	gain := w.solver.movers[heavy].gain()
	pressing := gain.bound()
	if w.form.jointOf(l) == nil {
		pressing = max(side*w.narrow.holds[l].frame.z.dot(gain), 0)
	}
	return widen(pressing).Mul(bodies[heavy].Mass)
}

// utmostFrom returns a generous bound on the impulse, in N·s a substep, that a
// link's bodies and its drive can put on other links.
func utmostFrom(w *World, l rigid.Link) (impulse fixed.Num) {
	slotA, slotB := w.narrow.ends(&w.form, l)
	for _, slot := range [...]int32{slotA, slotB} {
		m, v := &w.solver.movers[slot], &w.solver.bodies[slot].velocity
		speed := m.gain().bound() + m.fineSwirlGain.bound()>>unitBits + v.linear.vec().bound() + v.swirl.vec().bound()
		impulse = impulse.AddSat(widen(speed).Mul(w.form.Bodies.Items[slot].Mass))
	}
	if j := w.form.jointOf(l); j != nil {
		var drive fixed.Num
		for _, own := range j.Impulses[springPart:lowerPart] {
			drive += own.Abs()
		}
		a, b := bodiesOfLink(w, l)
		leverage := fixed.Num(max(a.agility(), b.agility(), 1<<agilityBits) << (32 - agilityBits))
		impulse = impulse.AddSat(drive.Mul(rigid.ReducedMass(a.Mass, b.Mass)).Mul(leverage))
	}
	return impulse.AddSat(impulse)
}

// isStrained reports whether a link sags too far, or is about to.
func isStrained(w *World, l rigid.Link) bool {
	a, b := bodiesOfLink(w, l)
	sag, allowed := sagOf(w, l), allowedSag(a, b)
	if weight := weightOn(w, l); weight > 0 {
		sag = max(sag, contactSag(narrow(weight.Div(min(a.Mass, b.Mass))), w.form.SubstepRate))
	}
	// A contact that has been stiffened stays so until its load halves, or it would flicker.
	stiffened := w.form.jointOf(l) == nil && -w.narrow.holds[l].nearest < allowed/3
	return sag > allowed || stiffened && sag > allowed/2
}

// isTangled reports whether any of the links is between bodies that lie inside
// each other. Their load comes from that, and stiffening would fling them apart.
func isTangled(w *World, links []rigid.Link) bool {
	for _, l := range links {
		if a, b := bodiesOfLink(w, l); w.form.jointOf(l) == nil && -w.narrow.holds[l].nearest > int64(min(a.Thickness, b.Thickness))/2 {
			return true
		}
	}
	return false
}

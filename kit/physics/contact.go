package physics

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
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

func (c *contact) key() rigid.PairKey { return rigid.PairKey(c.A)<<32 | rigid.PairKey(c.B) }

func (c *contact) solid() bool { return c.Flags&sensor == 0 }

// loaded reports whether the contact pushed in the last substep.
func (c *contact) loaded() bool { return c.Points[0].Impulse|c.Points[1].Impulse != 0 }

// pivots reports whether the bodies bear on each other at just one point. Where
// that lies decides how they roll, and measuring it late would drive their rocking.
func (c *contact) pivots() bool { return (c.Points[0].Impulse == 0) != (c.Points[1].Impulse == 0) }

// foresight returns how far ahead to measure a contact that pivots, in seconds of
// unitOne: the middle of the round, unless that is too far to foresee.
func (s *solver) foresight(a, b *body) int64 {
	if s.travel(relativeSpeed(a, b, a.motion(), b.motion())) > int64(min(a.Thickness, b.Thickness))/2 {
		return 0
	}
	return s.duration / 2
}

// ahead returns a copy of a body that has coasted for a time, in seconds of unitOne.
func (b *body) ahead(time int64) body {
	later := *b
	if time != 0 && b.Kind != Static {
		later.Center = b.Center.Add(b.Velocity.vec().times(time).wide())
		later.turn(b.spin().Mul(fixed.Num(time << (32 - unitBits))))
	}
	return later
}

// gap returns the narrower of the gaps, as they were measured.
func (c *contact) gap() int64 { return int64(min(c.Points[0].Gap, c.Points[c.Count-1].Gap)) }

// place returns where the point with a lever is, from A's centre.
func (c *contact) place(lever int64) vec {
	normal := c.Normal.vec()
	return normal.times(int64(c.Depth)).sub(normal.perp().times(lever))
}

// opening returns how much each gap grows when B moves against A, and both turn.
// A contact with one point gives it twice.
func (c *contact) opening(moved vec, turnA, turnB int64) [2]int64 {
	normal := c.Normal.vec()
	opened, aside := normal.dot(moved), c.Offset.vec().cross(normal)
	first, last := int64(c.Points[0].Lever), int64(c.Points[(c.Count-1)&1].Lever)
	return [2]int64{
		opened + shift(turnB*(first-aside)-turnA*first, lengthBits),
		opened + shift(turnB*(last-aside)-turnA*last, lengthBits),
	}
}

// currentGaps returns the gaps at the start of the round.
func (f *worldForm) currentGaps(c *contact) [2]int64 {
	a, b := f.bodiesOf(c)
	return c.gapsAt(&f.Bodies.Items[a], &f.Bodies.Items[b])
}

func (c *contact) gapsAt(a, b *body) [2]int64 {
	opened := c.opening(c.drift(a, b))
	return [2]int64{int64(c.Points[0].Gap) + opened[0], int64(c.Points[(c.Count-1)&1].Gap) + opened[1]}
}

// partingSpeeds returns how fast the gaps are growing, by the solver's velocities.
func partingSpeeds(w *World, c *contact) [2]int64 {
	a, b := w.form.bodiesOf(c)
	va, vb := w.solver.bodies[a].velocity, w.solver.bodies[b].velocity
	spin := func(slot int32, v motion) int64 {
		return shift(int64(v.swirl)*int64(w.form.Bodies.Items[slot].InvGyration), lengthBits)
	}
	return c.opening(vb.vec().sub(va.vec()), spin(a, va), spin(b, vb))
}

func (f *worldForm) findContact(key rigid.PairKey) *contact {
	at, found := slices.BinarySearchFunc(f.Contacts, key, func(c contact, key rigid.PairKey) int { return cmp.Compare(c.key(), key) })
	if !found {
		return nil
	}
	return &f.Contacts[at]
}

func (f *worldForm) bodiesOf(c *contact) (a, b int32) {
	shapes := f.shapes()
	return shapes[c.A].Body, shapes[c.B].Body
}

// drift returns how the bodies have moved since c was measured.
func (c *contact) drift(a, b *body) (moved vec, turnA, turnB int64) {
	return narrowVec(b.Center.Sub(a.Center)).sub(c.Offset.vec()),
		int64(int32(narrow(a.Angle)) - c.AngleA), int64(int32(narrow(b.Angle)) - c.AngleB)
}

// smallShift returns how far two bodies can shift while their surfaces stay as good as flat.
func smallShift(a, b *body) int64 { return min(reuseDistance, int64(min(a.Thickness, b.Thickness))/16) }

// freshContact is one that has just been measured, and needs more work once the list is whole.
type freshContact struct {
	index, foresight int32
	began            bool
}

// reuse reports whether c still holds for two bodies, and if so gives h its gaps.
func (c *contact) reuse(a, b *body, h *hold) bool {
	moved, turnA, turnB := c.drift(a, b)
	swept := (abs(turnA)*int64(a.Reach) + abs(turnB)*int64(b.Reach)) >> lengthBits
	allowed := smallShift(a, b)
	if c.pivots() {
		allowed /= 512
	}
	if moved.manhattan()+swept >= allowed || (a.Flags|b.Flags)&disturbed != 0 || !c.solid() {
		return false
	}
	opened := c.opening(moved, turnA, turnB)
	h.gaps = [2]int32{c.Points[0].Gap + int32(opened[0]), c.Points[(c.Count-1)&1].Gap + int32(opened[1])}
	// Shapes come to touch only by a fresh measurement, as they may have slipped past each other.
	h.gapsKnown = min(h.gaps[0], h.gaps[1]) > touchGap || c.gap() <= touchGap
	return h.gapsKnown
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
func dropContacts(f *worldForm, removed func(shape int32) bool) {
	kept := 0
	for i := range f.Contacts {
		c := &f.Contacts[i]
		if !removed(c.A) && !removed(c.B) {
			f.Contacts[kept] = *c
			kept++
			continue
		}
		f.Partings = report(f, f.Partings, c, false)
		if a, b := f.bodiesOf(c); c.solid() {
			f.Bodies.Items[a].wakeIfAsleep()
			f.Bodies.Items[b].wakeIfAsleep()
		}
	}
	f.Contacts = f.Contacts[:kept]
}

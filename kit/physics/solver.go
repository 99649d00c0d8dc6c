package physics

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
	"github.com/lockstep/lockstep/profile"
)

// solver is the working memory of one round, which is the substeps that share
// one search for contacts. The method is Erin Catto's soft step: each substep
// makes one pass with soft constraints, moves the bodies, and makes one more to
// remove the energy that the first added.
type solver struct {
	substepRate int64
	substeps    int64 // in this round, unless it is interrupted
	roundRate   int64 // rounds a second, roughly
	duration    int64 // of this round, of unitOne
	interrupted bool  // by a body that woke

	bodies    []solverBody // by slot, then one that never moves
	movers    []mover      // by slot
	moving    []int32      // the slots of the awake bodies
	holds     []hold       // by contact
	strained  []link
	columns   rigid.Columns
	overlaps  []overlap
	batches   []batch
	colouring rigid.Colouring
	borne     []borne // by joint, for the whole step
}

// borne is the sum of a joint's loads over some substeps.
type borne struct {
	load     fixed.Vec3
	substeps int
}

// mover is what integration needs to know of an awake body.
type mover struct {
	// What each substep adds to the velocity, times unitOne. It is kept so
	// finely because weak gravity adds less than the velocity's last bit.
	fineGain        vec
	fineSwirlGain   int64
	keep, swirlKeep int64 // what damping leaves in each substep, of unitOne
	swirlLimit      int64
	travel          vec // the sum of the substeps' velocities
	swirlTravel     int64
	saturated       bool
	halted          bool // for the rest of this substep
}

func (m *mover) gain() vec { return vec{shift(m.fineGain.x, unitBits), shift(m.fineGain.y, unitBits)} }

// round simulates up to the given number of substeps, and returns how many it did.
func (w *World) round(substeps int64) (done int64) {
	s := &w.solver
	s.substepRate, s.substeps, s.interrupted = w.form.SubstepRate, substeps, false
	s.roundRate, s.duration = max(s.substepRate/substeps, 1), substeps<<unitBits/s.substepRate

	section := profile.Begin("contacts")
	w.narrow.update(w)
	section = section.Next("prepare")
	w.islands.spreadWaking(&w.form)
	w.solver.startBodies(&w.form)
	w.sweeper.begin(w)
	w.impact.begin(w)
	chooseHolds(w)
	w.linkage.prepare(w)
	prepareContacts(w)
	section = section.Next("solve")
	for ; done == 0 || done < substeps && !s.interrupted; done++ {
		if len(s.moving) > 0 {
			w.form.Dither += rigid.DitherStep
		}
		s.accelerate(int64(w.form.Dither >> (32 - unitBits)))
		sweep(warmStart, s.batches, s.bodies)
		w.linkage.run(w, push)
		s.noteOverlaps()
		sweep(push, s.batches, s.bodies)
		w.sweeper.run(w)
		s.advance()
		s.withdrawPushes()
		w.linkage.run(w, relax)
		sweep(relax, s.batches, s.bodies)
	}
	defer section.Next("finish").End()
	storeImpulses(w)
	w.linkage.finish(w)
	keepHits(w)
	w.solver.finish(w, done)
	w.islands.sleep(&w.form)
	return done
}

// setSubstepRate keeps the stored forces the same when the substep's length changes.
func (f *worldForm) setSubstepRate(rate int64) {
	old := f.SubstepRate
	f.SubstepRate = rate
	if old == rate {
		return
	}
	for i := range f.Contacts {
		c := &f.Contacts[i]
		for _, impulse := range [...]*int32{&c.Points[0].Impulse, &c.Points[1].Impulse, &c.Friction} {
			*impulse = int32(clamp(int64(*impulse)*old/rate, maxContactImpulse))
		}
	}
	rescale := func(impulse *fixed.Num) { *impulse = limitImpulse(impulse.Mul(fixed.Ratio(int(old), int(rate)))) }
	for i := range f.Joints.Items {
		j := &f.Joints.Items[i]
		for k := range j.Impulses {
			rescale(&j.Impulses[k])
		}
		rescale(&j.Surplus.X)
		rescale(&j.Surplus.Y)
		rescale(&j.Surplus.Z)
	}
}

// travel returns how far a speed goes in this round.
func (s *solver) travel(speed int64) int64 {
	return clamp(speed, 16*speedLimit) * s.duration >> unitBits
}

// perSubstep returns the speed that an acceleration adds in one substep, times unitOne.
func (s *solver) perSubstep(acceleration fixed.Num) int64 {
	const finer = 1 << (unitBits + lengthBits - 32)
	return clamp(int64(fixed.MulDiv(acceleration, finer, fixed.Num(s.substepRate))), 2*speedLimit<<unitBits)
}

// kept returns the share of a speed that damping leaves after one substep.
func (s *solver) kept(damping fixed.Num32) int64 {
	return int64(rigid.Kept(damping, s.substepRate)) >> (32 - unitBits)
}

func (s *solver) startBodies(f *worldForm) {
	bodies, gravity := f.Bodies.Items, f.Config.Gravity
	s.bodies, s.movers, s.moving = rigid.Resize(s.bodies, len(bodies)+1), rigid.Resize(s.movers, len(bodies)), s.moving[:0]
	clear(s.bodies)
	clear(s.movers)
	fall := vec{s.perSubstep(gravity.X), s.perSubstep(gravity.Y)}
	for slot := range bodies {
		b, m := &bodies[slot], &s.movers[slot]
		if !b.is(awake) || b.Kind == Static {
			continue
		}
		s.start(int32(slot), b)
		if b.Kind == Dynamic {
			m.fineGain, m.keep, m.swirlKeep = fall, s.kept(b.LinearDamping), s.kept(b.AngularDamping)
			if b.Buoyancy != 0 {
				felt := gravity.Scale(fixed.One - b.Buoyancy.Num())
				m.fineGain = vec{s.perSubstep(felt.X), s.perSubstep(felt.Y)}
			}
		}
	}
	for _, l := range f.Loads {
		m := &s.movers[l.Body]
		m.fineGain = m.fineGain.add(vec{s.perSubstep(l.Force.X), s.perSubstep(l.Force.Y)})
		m.fineSwirlGain = s.perSubstep(l.Torque.Mul(widen(int64(bodies[l.Body].InvGyration))))
	}
}

// start lists a body as moving.
func (s *solver) start(slot int32, b *body) {
	m := &s.movers[slot]
	s.moving, s.bodies[slot].velocity = append(s.moving, slot), b.motion()
	m.keep, m.swirlKeep, m.swirlLimit = unitOne, unitOne, b.swirlLimit()
}

// accelerate rounds by adding dither, a fraction that differs in each substep.
// That is right on average, where rounding to nearest would stall a slow decay.
func (s *solver) accelerate(dither int64) {
	for _, slot := range s.moving {
		m, v := &s.movers[slot], &s.bodies[slot].velocity
		*v = limited(
			(int64(v.x)*m.keep+m.fineGain.x+dither)>>unitBits,
			(int64(v.y)*m.keep+m.fineGain.y+dither)>>unitBits,
			(int64(v.swirl)*m.swirlKeep+m.fineSwirlGain+dither)>>unitBits)
	}
}

// advance moves the bodies through one substep.
func (s *solver) advance() {
	for _, slot := range s.moving {
		m, b := &s.movers[slot], &s.bodies[slot]
		m.limit(&b.velocity)
		if !m.halted {
			m.travel = m.travel.add(b.velocity.vec())
			m.swirlTravel += int64(b.velocity.swirl)
		}
		m.halted = false
		b.travel.x, b.travel.y = int32(shift(m.travel.x, travelBits)), int32(shift(m.travel.y, travelBits))
		b.travel.swirl = int32(shift(m.swirlTravel, travelBits))
	}
}

// limit holds the spin in range, and notes if anything is at its limit.
func (m *mover) limit(v *motion) {
	const most = int32(speedLimit)
	if v.x >= most || v.x <= -most || v.y >= most || v.y <= -most || abs(int64(v.swirl)) >= m.swirlLimit {
		v.swirl, m.saturated = int32(clamp(int64(v.swirl), m.swirlLimit)), true
	}
}

// pace returns the velocity at which a body moves through the rest of this substep.
func (s *solver) pace(slot int32) motion {
	if s.movers[slot].halted {
		return motion{}
	}
	return s.bodies[slot].velocity
}

// addTravel adds a fraction of one substep at a velocity.
func (m *mover) addTravel(v motion, time int64) {
	m.travel = m.travel.add(v.vec().times(time))
	m.swirlTravel += shift(int64(v.swirl)*time, unitBits)
}

// halt stops a body at a time of this substep. It keeps its velocity for the next.
func (s *solver) halt(slot int32, time int64) {
	s.movers[slot].addTravel(s.pace(slot), time)
	s.movers[slot].halted = true
}

// redirect changes a body's velocity at a time of this substep. If that wakes it,
// the round ends with the substep, since its contacts and joints are not being solved.
func redirect(w *World, slot int32, v motion, time int64) {
	s, b, m := &w.solver, &w.form.Bodies.Items[slot], &w.solver.movers[slot]
	if b.asleep() {
		b.wake()
		s.start(slot, b)
		s.interrupted = true
	}
	m.limit(&v)
	m.addTravel(s.pace(slot), time)
	s.bodies[slot].velocity = v
	m.addTravel(s.pace(slot), -time)
}

// displacement returns how far a body has moved and turned in this round, by a time of this substep.
func (s *solver) displacement(slot int32, b *body, time int64) (fixed.Vec2, fixed.Num) {
	m, rate := &s.movers[slot], fixed.Num(s.substepRate)
	travel, swirlTravel := m.travel, m.swirlTravel
	if time != 0 {
		v := s.pace(slot)
		travel, swirlTravel = travel.add(v.vec().times(time)), swirlTravel+shift(int64(v.swirl)*time, unitBits)
	}
	return fixed.Vec2{X: widen(travel.x) / rate, Y: widen(travel.y) / rate},
		fixed.Num(shift(swirlTravel*int64(b.InvGyration), 2*lengthBits-32)) / rate
}

// posed returns a copy of a body as it is at a time of this substep.
func (s *solver) posed(f *worldForm, slot int32, time int64) body {
	b := f.Bodies.Items[slot]
	if b.Kind == Static {
		return b
	}
	moved, turned := s.displacement(slot, &b, time)
	v := s.bodies[slot].velocity
	b.Center, b.Velocity, b.Swirl = b.Center.Add(moved), packed{v.x, v.y}, v.swirl
	if turned != 0 {
		b.turn(turned)
	}
	return b
}

func (s *solver) finish(w *World, substeps int64) {
	rest := newRestingRule(w, substeps)
	for _, slot := range s.moving {
		b, m, v := &w.form.Bodies.Items[slot], &s.movers[slot], &s.bodies[slot].velocity
		m.limit(v)
		if m.saturated {
			w.form.Saturations++
		}
		b.Velocity, b.Swirl = packed{v.x, v.y}, v.swirl
		moved, turned := s.displacement(slot, b, 0)
		w.form.setCenter(b, b.Center.Add(moved))
		if turned != 0 {
			b.turn(turned)
		}
		w.broad.refit(&w.form, b)
		if b.Kind == Dynamic && !w.form.Config.NoSleep {
			rest.watch(b, m)
		}
	}
}

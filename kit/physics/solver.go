package physics

import "github.com/lockstep/lockstep/kit/fixed"

// solver is the working memory of one step. The method is Erin Catto's soft
// step: contacts are found once, and then each substep makes one pass with soft
// constraints, moves the bodies, and makes one more to remove the energy that
// the first added.
type solver struct {
	tickRate, substeps, substepRate int64

	bodies  []solverBody // by slot, then one that never moves
	movers  []mover      // by slot
	moving  []int32      // the slots of the awake bodies
	fast    []int32      // those that might have passed through something
	batches []batch
	places  []int32  // for each contact, its batch×lanes + lane
	taken   []uint64 // for each body, the colours of its contacts
	bounces []bounce
	joints  []jointSolver
}

// mover is what integration needs to know of an awake body.
type mover struct {
	gain            vec // of velocity in each substep
	swirlGain       int64
	keep, swirlKeep int64 // what damping leaves in each substep, of unitOne
	swirlLimit      int64
	travel          vec // the sum of the substeps' velocities
	swirlTravel     int64
	moved           fixed.Vec2 // in the whole step, once it is over
	turned          fixed.Num
	saturated       bool
	squeezed        bool // deep in a wall, where even a slow move might take it through
}

func (w *World) solve(tickRate int64) {
	s := &w.solver
	s.tickRate, s.substeps = tickRate, int64(w.form.Config.Substeps)
	if s.substeps == 0 {
		s.substeps = min((defaultSubstepRate+tickRate-1)/tickRate, maxSubsteps)
	}
	s.substepRate = tickRate * s.substeps
	w.rescaleImpulses()
	w.prepareBodies()
	w.prepareContacts()
	w.prepareJoints()
	for range s.substeps {
		s.accelerate()
		s.sweepJoints(warmStart)
		sweep(warmStart, s.batches, s.bodies)
		s.sweepJoints(push)
		sweep(push, s.batches, s.bodies)
		s.advance()
		s.sweepJoints(relax)
		sweep(relax, s.batches, s.bodies)
	}
	// A bounce is over at once, so its impulse must not warm the next step.
	w.storeImpulses()
	s.applyBounces()
	w.finishJoints()
	w.finishBodies()
}

// rescaleImpulses keeps the stored forces the same when the substep's length changes.
func (w *World) rescaleImpulses() {
	old, rate := w.form.SubstepRate, w.solver.substepRate
	w.form.SubstepRate = rate
	if old == rate {
		return
	}
	for i := range w.form.Contacts {
		c := &w.form.Contacts[i]
		for _, impulse := range [...]*int32{&c.Points[0].Impulse, &c.Points[1].Impulse, &c.Friction} {
			*impulse = int32(clamp(int64(*impulse)*old/rate, speedLimit))
		}
	}
	for i := range w.form.Joints.Items {
		impulses := &w.form.Joints.Items[i].Impulses
		for k, impulse := range impulses {
			impulses[k] = limitImpulse(impulse.Mul(fixed.Ratio(int(old), int(rate))))
		}
	}
}

// perSubstep returns the speed that an acceleration adds in one substep.
func (s *solver) perSubstep(acceleration fixed.Num) int64 {
	return clamp(narrow(acceleration/fixed.Num(s.substepRate)), 2*speedLimit)
}

// kept returns the share of a speed that damping leaves after one substep.
func (s *solver) kept(damping fixed.Num32) int64 {
	if damping == 0 {
		return unitOne
	}
	// 1/(1 + x + x²/2) follows e⁻ˣ closely, and never overshoots.
	x := damping.Num() / fixed.Num(s.substepRate)
	return int64(fixed.One.Div(fixed.One+x+x.Mul(x)/2)) >> (32 - unitBits)
}

func (w *World) prepareBodies() {
	s, bodies, gravity := &w.solver, w.form.Bodies.Items, w.form.Config.Gravity
	s.bodies, s.movers, s.moving = resize(s.bodies, len(bodies)+1), resize(s.movers, len(bodies)), s.moving[:0]
	clear(s.bodies)
	clear(s.movers)
	fall := vec{s.perSubstep(gravity.X), s.perSubstep(gravity.Y)}
	for slot := range bodies {
		b, m := &bodies[slot], &s.movers[slot]
		if !b.is(awake) || b.Kind == Static {
			continue
		}
		s.moving = append(s.moving, int32(slot))
		s.bodies[slot].velocity = motion{x: b.Velocity.X, y: b.Velocity.Y, swirl: b.Swirl}
		m.keep, m.swirlKeep, m.swirlLimit = unitOne, unitOne, b.swirlLimit()
		if b.Kind == Dynamic {
			m.gain, m.keep, m.swirlKeep = fall, s.kept(b.LinearDamping), s.kept(b.AngularDamping)
			if b.Buoyancy != 0 {
				felt := gravity.Scale(fixed.One - b.Buoyancy.Num())
				m.gain = vec{s.perSubstep(felt.X), s.perSubstep(felt.Y)}
			}
		}
	}
	for _, l := range w.form.Loads {
		m := &s.movers[l.Body]
		m.gain = m.gain.add(vec{s.perSubstep(l.Force.X), s.perSubstep(l.Force.Y)})
		m.swirlGain = s.perSubstep(l.Torque.Mul(widen(int64(bodies[l.Body].InvGyration))))
	}
	w.form.Loads = w.form.Loads[:0]
}

func (s *solver) accelerate() {
	for _, slot := range s.moving {
		m, v := &s.movers[slot], &s.bodies[slot].velocity
		*v = limited(
			shift(int64(v.x)*m.keep, unitBits)+m.gain.x,
			shift(int64(v.y)*m.keep, unitBits)+m.gain.y,
			shift(int64(v.swirl)*m.swirlKeep, unitBits)+m.swirlGain)
	}
}

// advance moves the bodies through one substep.
func (s *solver) advance() {
	for _, slot := range s.moving {
		m, b := &s.movers[slot], &s.bodies[slot]
		m.limit(&b.velocity)
		m.travel = m.travel.add(vec{int64(b.velocity.x), int64(b.velocity.y)})
		m.swirlTravel += int64(b.velocity.swirl)
		b.travel.x, b.travel.y = int32(shift(m.travel.x, travelBits)), int32(shift(m.travel.y, travelBits))
		b.travel.swirl = int32(shift(m.swirlTravel, travelBits))
	}
	for i := range s.joints {
		s.joints[i].place(s)
	}
}

// limit holds the spin in range, and notes if anything is at its limit.
func (m *mover) limit(v *motion) {
	if max(v.x, -v.x, v.y, -v.y) >= int32(speedLimit) || abs(int64(v.swirl)) >= m.swirlLimit {
		v.swirl, m.saturated = int32(clamp(int64(v.swirl), m.swirlLimit)), true
	}
}

// displacement returns how far a body has moved and turned so far in this step.
func (s *solver) displacement(slot int32, b *body) (fixed.Vec2, fixed.Num) {
	m, rate := &s.movers[slot], fixed.Num(s.substepRate)
	return fixed.Vec2{X: widen(m.travel.x) / rate, Y: widen(m.travel.y) / rate},
		fixed.Num(shift(m.swirlTravel*int64(b.InvGyration), 2*lengthBits-32)) / rate
}

func (w *World) finishBodies() {
	s := &w.solver
	s.fast = s.fast[:0]
	tick := fixed.One32 / fixed.Num32(s.tickRate)
	for _, slot := range s.moving {
		b, m, v := &w.form.Bodies.Items[slot], &s.movers[slot], &s.bodies[slot].velocity
		if m.limit(v); m.saturated {
			w.form.Saturations++
		}
		b.Velocity, b.Swirl = packed{v.x, v.y}, v.swirl
		m.moved, m.turned = s.displacement(slot, b)
		w.setCenter(b, b.Center.Add(m.moved))
		if m.turned != 0 {
			b.setAngle(b.Angle + m.turned)
		}
		w.refit(b)
		if b.Kind != Dynamic {
			continue
		}
		swept := narrowVec(m.moved).manhattan() + abs(narrow(m.turned))*int64(b.Reach)>>lengthBits
		if swept > int64(b.Thickness)/2 || m.squeezed {
			s.fast = append(s.fast, slot)
		}
		b.RestTime = min(b.RestTime+tick, sleepTime)
		speed := max(swept*s.tickRate, b.Velocity.vec().manhattan()+abs(int64(b.Swirl)))
		if speed > restSpeed || b.is(sleepless) || w.form.Config.NoSleep {
			b.RestTime = 0
		}
	}
}

package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// solver moves the bodies through one round. Their stances change in the form
// as it goes, and their velocities are its own until the round ends.
type solver struct {
	substepRate int64
	substep     int64 // its length, with secondBits
	duration    int64 // of this round, with secondBits
	roundRate   int64 // rounds a second, roughly
	spinLimit   int64
	dither      uint32 // of this substep
	interrupted bool   // by a body that woke

	all     []body       // the form's
	bodies  []solverBody // by slot, then one that never moves
	movers  []mover      // by slot
	moving  []int32      // the slots of the awake bodies
	poses   []pose       // by slot
	known   []bool       // whether each pose is that of its body's stance
	kernels kernels

	moved func(slot int32, to fixed.Vec3) // set by tests, to follow a path between impacts
}

// mover is what integration needs to know of an awake body.
type mover struct {
	// What each substep adds to the velocity and the swirl, times unitOne. It is
	// kept so finely because weak gravity adds less than the velocity's last bit.
	fineGain, fineSwirlGain vec
	keep, swirlKeep         int64 // what damping leaves in each substep, of unitOne
	travel, swirlTravel     vec   // the sums of the substeps' velocities
	clock                   int64 // how much of this substep it has been moved through
	saturated               bool
}

func (m *mover) gain() vec { return m.fineGain.scale(1, unitBits) }

func (s *solver) begin(f *worldForm, substeps int64) {
	rate := f.SubstepRate
	s.substepRate, s.substep, s.duration = rate, (1<<secondBits+rate/2)/rate, substeps<<secondBits/rate
	s.roundRate, s.interrupted = max(rate/substeps, 1), false
	s.spinLimit = min(spinLimit, spinLimit*rate/defaultSubstepRate)
	s.all, s.dither = f.Bodies.Items, f.Dither
	s.poses, s.known = rigid.Resize(s.poses, len(s.all)), rigid.Resize(s.known, len(s.all))
	clear(s.known)
}

// pose returns where a body has been moved to.
func (s *solver) pose(slot int32) *pose {
	if !s.known[slot] {
		s.findPose(slot)
	}
	return &s.poses[slot]
}

func (s *solver) findPose(slot int32) {
	s.poses[slot].set(&s.all[slot], s.all[slot].stance())
	s.known[slot] = true
}

// posed returns where a body will be at a time of this substep.
func (s *solver) posed(slot int32, time int64) (p pose) {
	b, v := &s.all[slot], s.bodies[slot].velocity
	if time <= s.movers[slot].clock || v == (motion{}) {
		return *s.pose(slot)
	}
	at, _ := b.coast(v, shift(s.substep*(time-s.movers[slot].clock), unitBits), s.dither)
	p.set(b, at)
	return p
}

// travel returns how far a speed goes in this round.
func (s *solver) travel(speed int64) int64 {
	return clamp(speed, 16*speedLimit) * s.duration >> secondBits
}

// perSubstep returns the velocity that an acceleration adds in one substep, times unitOne.
func (s *solver) perSubstep(acceleration fixed.Vec3) vec {
	const finer = 1 << (unitBits + lengthBits - 32)
	each := func(a fixed.Num) int64 { return int64(fixed.MulDiv(a, finer, fixed.Num(s.substepRate))) }
	return vec{each(acceleration.X), each(acceleration.Y), each(acceleration.Z)}.clamp(2 * speedLimit << unitBits)
}

func (s *solver) startBodies(f *worldForm) {
	s.bodies, s.movers, s.moving = rigid.Resize(s.bodies, len(s.all)+1), rigid.Resize(s.movers, len(s.all)), s.moving[:0]
	clear(s.bodies)
	clear(s.movers)
	gravity := f.Config.Gravity
	fall := s.perSubstep(gravity)
	kept := func(damping fixed.Num32) int64 { return int64(rigid.Kept(damping, s.substepRate)) >> (32 - unitBits) }
	for slot := range s.all {
		b, m := &s.all[slot], &s.movers[slot]
		if !b.is(awake) || b.Kind == Static {
			continue
		}
		s.start(int32(slot))
		if b.Kind == Dynamic {
			m.fineGain, m.keep, m.swirlKeep = b.Locks.free(fall), kept(b.LinearDamping), kept(b.AngularDamping)
			if b.Buoyancy != 0 {
				m.fineGain = b.Locks.free(s.perSubstep(gravity.Scale(fixed.One - b.Buoyancy.Num())))
			}
		}
	}
	for _, l := range f.Loads {
		b, m := &s.all[l.Body], &s.movers[l.Body]
		m.fineGain = m.fineGain.add(b.Locks.free(s.perSubstep(l.Force)))
		m.fineSwirlGain = s.perSubstep(b.swirlFrom(l.Torque))
	}
}

// start lists a body as moving.
func (s *solver) start(slot int32) {
	s.moving, s.bodies[slot].velocity = append(s.moving, slot), s.all[slot].motion()
	s.movers[slot].keep, s.movers[slot].swirlKeep = unitOne, unitOne
}

// accelerate rounds by adding dither, a fraction that differs in each substep.
// That is right on average, where rounding to nearest would stall a slow decay.
func (s *solver) accelerate(f *worldForm) {
	if len(s.moving) > 0 {
		f.Dither += rigid.DitherStep
	}
	s.dither = f.Dither
	dither := int64(f.Dither >> (32 - unitBits))
	next := func(v packed, keep int64, gain *vec) packed {
		return packed{
			int32(clamp((int64(v.X)*keep+gain.x+dither)>>unitBits, speedLimit)),
			int32(clamp((int64(v.Y)*keep+gain.y+dither)>>unitBits, speedLimit)),
			int32(clamp((int64(v.Z)*keep+gain.z+dither)>>unitBits, speedLimit)),
		}
	}
	for _, slot := range s.moving {
		m, v := &s.movers[slot], &s.bodies[slot].velocity
		v.linear, v.swirl = next(v.linear, m.keep, &m.fineGain), next(v.swirl, m.swirlKeep, &m.fineSwirlGain)
	}
}

func (s *solver) limitSpeeds() {
	for _, slot := range s.moving {
		s.limit(slot)
	}
}

// limit holds a body's spin in range, and notes if anything is at its limit.
func (s *solver) limit(slot int32) {
	v := &s.bodies[slot].velocity
	swirl, held := s.all[slot].limitSwirl(v.swirl, s.spinLimit)
	if held || max(v.linear.vec().largest(), v.swirl.vec().largest()) >= speedLimit {
		v.swirl, s.movers[slot].saturated = swirl, true
	}
}

// move takes a body to a time of this substep, if it is not there yet.
func (s *solver) move(slot int32, time int64) {
	b, m, v := &s.all[slot], &s.movers[slot], &s.bodies[slot].velocity
	share := time - m.clock
	if share <= 0 {
		return
	}
	m.clock, s.known[slot] = time, false
	m.travel, m.swirlTravel = m.travel.add(v.linear.vec().times(share)), m.swirlTravel.add(v.swirl.vec().times(share))
	at, swirl := b.coast(*v, shift(s.substep*share, unitBits), s.dither)
	b.Center, b.Rotation, v.swirl = at.center, at.rotation, swirl
	if s.moved != nil {
		s.moved(slot, at.center)
	}
}

// advance moves the bodies to the end of the substep.
func (s *solver) advance() {
	for _, slot := range s.moving {
		s.move(slot, unitOne)
		m, travel := &s.movers[slot], &s.bodies[slot].travel
		m.clock = 0
		travel.linear, travel.swirl = m.travel.scale(1, travelBits).pack(), m.swirlTravel.scale(1, travelBits).pack()
	}
}

// halted reports whether a body waits out the rest of this substep.
func (s *solver) halted(slot int32) bool { return s.movers[slot].clock == unitOne }

// pace returns the velocity at which a body moves through the rest of this substep.
func (s *solver) pace(slot int32) motion {
	if s.halted(slot) {
		return motion{}
	}
	return s.bodies[slot].velocity
}

// halt stops a body at a time of this substep. It keeps its velocity for the next.
func (s *solver) halt(slot int32, time int64) {
	s.move(slot, time)
	s.movers[slot].clock = unitOne
}

// kick changes a body's velocity at a time of this substep. If that wakes it, the
// round ends with the substep, since its contacts and joints are not being solved.
func (s *solver) kick(slot int32, linear, swirl vec, time int64) {
	if b := &s.all[slot]; b.asleep() {
		b.wake()
		s.start(slot)
		s.interrupted = true
	}
	s.move(slot, time)
	s.bodies[slot].velocity.add(linear, swirl)
	s.limit(slot)
}

// finish returns the velocities to the form, after so many substeps.
func (s *solver) finish(w *World, substeps int64) {
	f := &w.form
	rest := newRestingRule(s.substepRate, substeps)
	for _, slot := range s.moving {
		s.limit(slot)
		b, m, v := &s.all[slot], &s.movers[slot], &s.bodies[slot].velocity
		if m.saturated {
			f.Saturations++
		}
		b.Velocity, b.Swirl = v.linear, v.swirl
		f.setCenter(b, b.Center)
		w.broad.refit(f, b)
		if b.Kind == Dynamic && !f.Config.NoSleep {
			rest.watch(b, m)
		}
	}
}

package physics

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// A group of bodies sleeps once each has been slow, and driven by nothing, for sleepTime.
const (
	restSpeed = metre / 100
	restSpin  = fixed.One / 30
	sleepTime = fixed.One32 / 2
)

// restingRule decides which bodies were at rest in a round.
type restingRule struct {
	substeps, substepRate int64
	elapsed               fixed.Num32
}

func newRestingRule(w *World, substeps int64) restingRule {
	rate := w.solver.substepRate
	return restingRule{substeps, rate, fixed.Num32((int64(fixed.One32)*substeps + rate - 1) / rate)}
}

// watch counts the time for which a body has been slow and as good as coasting.
// One that gathers speed, or keeps it against damping, is being driven.
func (r restingRule) watch(b *body, m *mover) {
	coasting, swirl := b.Coasting.vec(), int64(b.CoastingSwirl)
	for range r.substeps {
		coasting, swirl = coasting.times(m.keep), shift(swirl*m.swirlKeep, unitBits)
	}
	// The allowance is what gravity does on a slope of 1 in 1,000, but no finer
	// than the solver's noise unless gravity is weaker still.
	allowance := int64(metre / 2000)
	if pull := m.gain().manhattan() * r.substepRate; m.fineGain != (vec{}) {
		allowance = max(pull/2000, min(allowance, pull/100), 2)
	}
	driven := b.Velocity.vec().sub(coasting).manhattan()+abs(int64(b.Swirl)-swirl) > allowance
	moved := (m.travel.manhattan() + abs(m.swirlTravel)) / r.substeps
	slow := max(moved, b.Velocity.vec().manhattan()+abs(int64(b.Swirl))) <= restSpeed && b.spin().Abs() <= restSpin
	if driven || !slow || b.is(sleepless) {
		b.RestTime, b.Coasting, b.CoastingSwirl = 0, b.Velocity, b.Swirl
		return
	}
	b.RestTime, b.Coasting, b.CoastingSwirl = min(b.RestTime+r.elapsed, sleepTime), coasting.pack(), int32(swirl)
}

// keepDrivenAwake restarts the rest of bodies that a force or a running motor acts on.
func (f *worldForm) keepDrivenAwake() {
	bodies := f.Bodies.Items
	for _, l := range f.Loads {
		bodies[l.Body].RestTime = 0
	}
	for i := range f.Joints.Items {
		if j := &f.Joints.Items[i]; j.Drive.Motor.Speed != 0 && j.Drive.Motor.MaxForce > 0 {
			bodies[j.A].RestTime, bodies[j.B].RestTime = 0, 0
		}
	}
}

// islands groups the dynamic bodies that contacts and joints connect. They are
// worked out only on the steps when some body may wake or sleep.
type islands struct {
	rigid.Islands
	woken []int32 // bodies that lost a contact in this step
}

// links yields the pairs of bodies that push or pull on each other.
func (f *worldForm) links(yield func(a, b int32) bool) {
	for i := range f.Contacts {
		if c := &f.Contacts[i]; c.solid() && !yield(f.bodiesOf(c)) {
			return
		}
	}
	for i := range f.Joints.Items {
		if j := &f.Joints.Items[i]; j.Kind != 0 && !yield(j.A, j.B) {
			return
		}
	}
}

// mark marks each island that holds a restless body or touches one.
func (s *islands) mark(f *worldForm, restless func(*body) bool) {
	bodies := f.Bodies.Items
	s.Reset(len(bodies), func(slot int) bool { return restless(&bodies[slot]) })
	for a, b := range f.links {
		if bodies[a].Kind != Dynamic {
			a, b = b, a
		}
		s.Connect(a, b, bodies[b].Kind == Dynamic)
	}
}

func (b *body) asleep() bool { return b.Kind == Dynamic && !b.is(awake) }

func (b *body) wakeIfAsleep() {
	if b.asleep() {
		b.wake()
	}
}

// spreadWaking wakes every island that something awake is part of or touches.
func (s *islands) spreadWaking(f *worldForm) {
	if f.Config.NoSleep {
		return
	}
	for _, slot := range s.woken {
		f.Bodies.Items[slot].wakeIfAsleep()
	}
	bodies, needed := f.Bodies.Items, false
	for a, b := range f.links {
		needed = bodies[a].asleep() && bodies[b].is(awake) || bodies[b].asleep() && bodies[a].is(awake)
		if needed {
			break
		}
	}
	if !needed {
		return
	}
	s.mark(f, func(b *body) bool { return b.is(awake) })
	for slot := range int32(len(bodies)) {
		if s.Marked(slot) {
			f.Bodies.Items[slot].wakeIfAsleep()
		}
	}
}

// sleep stops the islands whose bodies have all been at rest for long enough.
func (s *islands) sleep(f *worldForm) {
	f.keepDrivenAwake()
	bodies, anyDrowsy := f.Bodies.Items, false
	for i := range bodies {
		b := &bodies[i]
		b.Flags &^= disturbed
		if b.Kind != Dynamic && b.Velocity == (packed{}) && b.Swirl == 0 {
			b.Flags &^= awake
		}
		anyDrowsy = anyDrowsy || b.is(awake) && b.RestTime >= sleepTime
	}
	if !anyDrowsy {
		return
	}
	s.mark(f, func(b *body) bool { return b.is(awake) && b.RestTime < sleepTime })
	for slot := range int32(len(bodies)) {
		if b := &bodies[slot]; b.Kind == Dynamic && !s.Marked(slot) {
			b.Flags, b.Velocity, b.Swirl = b.Flags&^awake, packed{}, 0
			b.Coasting, b.CoastingSwirl = packed{}, 0
		}
	}
}

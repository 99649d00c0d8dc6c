package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// A group of bodies sleeps once each has been slow, and driven by nothing, for sleepTime.
const (
	restSpeed = metre / 100
	restSpin  = 1 << spinBits / 30
	sleepTime = fixed.One32 / 2
)

// restingRule decides which bodies were at rest in a round.
type restingRule struct {
	substeps, substepRate int64
	elapsed               fixed.Num32
}

func newRestingRule(rate, substeps int64) restingRule {
	return restingRule{substeps, rate, fixed.Num32((int64(fixed.One32)*substeps + rate - 1) / rate)}
}

// watch counts the time for which a body has been slow and as good as coasting.
// One that gathers speed, or keeps it against damping, is being driven.
func (r restingRule) watch(b *body, m *mover) {
	coasting, swirl := b.Coasting.vec(), b.CoastingSwirl.vec()
	for range r.substeps {
		coasting, swirl = coasting.times(m.keep), swirl.times(m.swirlKeep)
	}
	// The allowance is what gravity does on a slope of 1 in 1,000, but no finer
	// than the solver's noise unless gravity is weaker still.
	allowance := int64(metre / 2000)
	if pull := m.gain().bound() * r.substepRate; m.fineGain != (vec{}) {
		allowance = max(pull/2000, min(allowance, pull/100), 2)
	}
	driven := b.Velocity.vec().sub(coasting).bound()+b.Swirl.vec().sub(swirl).bound() > allowance
	moved := (m.travel.bound() + m.swirlTravel.bound()) / r.substeps
	slow := max(moved, b.Velocity.vec().bound()+b.Swirl.vec().bound()) <= restSpeed
	if slow && !driven && !b.is(sleepless) {
		if _, spinning := b.limitSwirl(b.Swirl, restSpin); !spinning {
			b.RestTime, b.Coasting, b.CoastingSwirl = min(b.RestTime+r.elapsed, sleepTime), coasting.pack(), swirl.pack()
			return
		}
	}
	b.RestTime, b.Coasting, b.CoastingSwirl = 0, b.Velocity, b.Swirl
}

// islands wakes and stops groups of bodies. The groups are worked out only in
// the rounds when some body may wake or sleep.
type islands struct{ rigid.Islands }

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

// spreadWaking wakes every island that something awake is part of or touches.
func (s *islands) spreadWaking(f *worldForm, n *narrowPhase) {
	if f.Config.NoSleep {
		return
	}
	bodies := f.Bodies.Items
	for _, slot := range n.woken {
		bodies[slot].wakeIfAsleep()
	}
	for a, b := range f.links {
		if bodies[a].asleep() && bodies[b].is(awake) || bodies[b].asleep() && bodies[a].is(awake) {
			s.mark(f, func(b *body) bool { return b.is(awake) })
			for slot := range int32(len(bodies)) {
				if s.Marked(slot) {
					bodies[slot].wakeIfAsleep()
				}
			}
			return
		}
	}
}

// sleep stops the islands whose bodies have all been at rest for long enough.
// A body that a force or a running motor acts on is not at rest.
func (s *islands) sleep(f *worldForm) {
	bodies, anyDrowsy := f.Bodies.Items, false
	for i := range f.Loads {
		bodies[f.Loads[i].Body].RestTime = 0
	}
	for i := range f.Joints.Items {
		if j := &f.Joints.Items[i]; j.Drive.Motor.Speed != 0 && j.Drive.Motor.MaxForce > 0 {
			bodies[j.A].RestTime, bodies[j.B].RestTime = 0, 0
		}
	}
	for i := range bodies {
		b := &bodies[i]
		b.Flags &^= disturbed
		if b.Kind != Dynamic && b.motion() == (motion{}) {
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
			b.Flags &^= awake
			b.Velocity, b.Swirl, b.Coasting, b.CoastingSwirl = packed{}, packed{}, packed{}, packed{}
		}
	}
}

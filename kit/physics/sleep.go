package physics

import "github.com/lockstep/lockstep/kit/fixed"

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
	parents []int32 // a union-find forest over body slots
	marked  []bool  // by root
	woken   []int32 // bodies that lost a contact in this step
}

func (s *islands) root(slot int32) int32 {
	for s.parents[slot] != slot {
		s.parents[slot] = s.parents[s.parents[slot]]
		slot = s.parents[slot]
	}
	return slot
}

// links yields the pairs of bodies that push or pull on each other.
func (w *World) links(yield func(a, b int32) bool) {
	for i := range w.form.Contacts {
		if c := &w.form.Contacts[i]; c.solid() && !yield(w.form.bodiesOf(c)) {
			return
		}
	}
	for i := range w.form.Joints.Items {
		if j := &w.form.Joints.Items[i]; j.Kind != 0 && !yield(j.A, j.B) {
			return
		}
	}
}

// markIslands marks each island that holds a restless body or touches one.
func (w *World) markIslands(restless func(*body) bool) {
	s, bodies := &w.islands, w.form.Bodies.Items
	s.parents, s.marked = resize(s.parents, len(bodies)), resize(s.marked, len(bodies))
	for slot := range bodies {
		s.parents[slot], s.marked[slot] = int32(slot), restless(&bodies[slot])
	}
	for a, b := range w.links {
		if bodies[a].Kind != Dynamic {
			a, b = b, a
		}
		rootA, rootB := s.root(a), s.root(b)
		s.marked[rootA] = s.marked[rootA] || s.marked[rootB]
		if bodies[b].Kind == Dynamic {
			s.parents[rootB] = rootA
		}
	}
}

func (b *body) asleep() bool { return b.Kind == Dynamic && !b.is(awake) }

func (w *World) wakeIfDynamic(slot int32) {
	if b := &w.form.Bodies.Items[slot]; b.asleep() {
		b.wake()
	}
}

// spreadWaking wakes every island that something awake is part of or touches.
func (w *World) spreadWaking() {
	if w.form.Config.NoSleep {
		return
	}
	for _, slot := range w.islands.woken {
		w.wakeIfDynamic(slot)
	}
	bodies, needed := w.form.Bodies.Items, false
	for a, b := range w.links {
		needed = bodies[a].asleep() && bodies[b].is(awake) || bodies[b].asleep() && bodies[a].is(awake)
		if needed {
			break
		}
	}
	if !needed {
		return
	}
	w.markIslands(func(b *body) bool { return b.is(awake) })
	for slot := range int32(len(bodies)) {
		if w.islands.marked[w.islands.root(slot)] {
			w.wakeIfDynamic(slot)
		}
	}
}

// sleepIslands stops the islands whose bodies have all been at rest for long enough.
func (w *World) sleepIslands() {
	w.form.keepDrivenAwake()
	bodies, anyDrowsy := w.form.Bodies.Items, false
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
	w.markIslands(func(b *body) bool { return b.is(awake) && b.RestTime < sleepTime })
	for slot := range int32(len(bodies)) {
		if b := &bodies[slot]; b.Kind == Dynamic && !w.islands.marked[w.islands.root(slot)] {
			b.Flags, b.Velocity, b.Swirl = b.Flags&^awake, packed{}, 0
			b.Coasting, b.CoastingSwirl = packed{}, 0
		}
	}
}

// resize returns a slice of the given length, whose contents are unspecified.
func resize[T any](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}

package physics

import "github.com/lockstep/lockstep/kit/fixed"

// A group of bodies sleeps once no part of any has exceeded restSpeed for sleepTime.
const (
	restSpeed = metre / 20
	sleepTime = fixed.One32 / 2
)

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
		if c := &w.form.Contacts[i]; c.solid() && !yield(w.bodiesOf(c)) {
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
		if needed = bodies[a].asleep() && bodies[b].is(awake) || bodies[b].asleep() && bodies[a].is(awake); needed {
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

package physics

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

const (
	// Contacts of one colour share no dynamic body. Those of a body with too
	// many take the last colour, and get a batch each.
	colours    = 64
	lastColour = colours - 1
	unsolved   = -1
)

// placeContacts gives each contact that the kernels solve a lane in a batch. The
// order of solving follows from this, and so from the list of contacts alone.
func placeContacts(w *World) {
	s, bodies := &w.solver, w.form.Bodies.Items
	s.taken = resize(s.taken, len(bodies))
	clear(s.taken)
	var counts [colours]int32
	for i := range s.holds {
		h := &s.holds[i]
		if h.points == 0 || h.strained {
			continue
		}
		a, b := h.a, h.b
		colour := min(bits.TrailingZeros64(^(s.taken[a] | s.taken[b])), lastColour)
		if bodies[a].Kind == Dynamic {
			s.taken[a] |= 1 << colour
		}
		if bodies[b].Kind == Dynamic {
			s.taken[b] |= 1 << colour
		}
		h.place = int32(colour)
		counts[colour]++
	}

	counts[lastColour] *= lanes
	var next [colours]int32
	total := int32(0)
	for colour, count := range counts {
		next[colour] = total
		total += (count + lanes - 1) / lanes * lanes
	}
	s.batches = resize(s.batches, int(total/lanes))
	for i := range s.holds {
		colour := s.holds[i].place
		if colour == unsolved {
			continue
		}
		s.holds[i].place = next[colour]
		next[colour]++
		if colour == lastColour {
			next[colour] += lanes - 1
		}
	}
}

// prepareContacts fills the batches.
func prepareContacts(w *World) {
	s := &w.solver
	placeContacts(w)
	clear(s.batches)
	idle := int32(len(s.bodies) - 1)
	for i := range s.batches {
		s.batches[i].bodyA, s.batches[i].bodyB = column{idle, idle, idle, idle}, column{idle, idle, idle, idle}
	}
	for i := range s.holds {
		if h := &s.holds[i]; h.place != unsolved {
			prepareContact(w, &w.form.Contacts[i], h)
		}
	}
	sweep(derive, s.batches, s.bodies)
}

// shareOf returns the part of an exchange of momentum that shows in a's velocity.
func shareOf(a, b *body) fixed.Num {
	switch {
	case a.Mass == 0:
		return 0
	case b.Mass == 0:
		return fixed.One
	case a.Mass == b.Mass:
		return fixed.Half
	}
	return b.Mass.Div(a.Mass + b.Mass)
}

func frictionOf(a, b *shape) fixed.Num32 {
	if a.Friction == b.Friction {
		return a.Friction
	}
	return fixed.Sqrt(a.Friction.Num().Mul(b.Friction.Num())).Num32()
}

// prepareContact gives a lane what the derive pass needs.
func prepareContact(w *World, c *contact, h *hold) {
	s, shapes := &w.solver, w.shapes()
	a, b := &w.form.Bodies.Items[h.a], &w.form.Bodies.Items[h.b]
	to, i := &s.batches[uint32(h.place)/lanes], uint32(h.place)%lanes
	to.used++
	to.bodyA[i], to.bodyB[i], to.normalX[i], to.normalY[i] = h.a, h.b, c.Normal.X, c.Normal.Y
	to.pushAX[i], to.pushBX[i], to.pushBY[i] = int32(shift(int64(shareOf(a, b)), 32-factorBits)), a.InvGyration, b.InvGyration
	to.friction[i] = int32(frictionOf(&shapes[c.A], &shapes[c.B])) << (factorBits - 16)

	// Only a static body's lever can be too long for 32 bits, and it doesn't turn.
	normal, offset := c.Normal.vec(), c.Offset.vec()
	r := &to.rows[frictionRow]
	r.armA[i], r.armB[i], r.mass[i], r.impulse[i].value = c.Depth, c.Depth-int32(offset.dot(normal)), inUse, c.Friction
	aside := int32(offset.cross(normal))
	for point := range 2 {
		if h.points.has(point) {
			r, from := &to.rows[point], &c.Points[point]
			r.armA[i], r.armB[i], r.mass[i], r.impulse[i].value = from.Lever, from.Lever-aside, inUse, from.Impulse
			gap := int32(clamp(int64(h.gaps[point])*s.substepRate, speedLimit))
			to.startGaps[point][i], to.gaps[point][i].value = gap, gap
		}
	}
}

func storeImpulses(w *World) {
	for at := range w.solver.holds {
		place := w.solver.holds[at].place
		if place == unsolved {
			continue
		}
		c, from, i := &w.form.Contacts[at], &w.solver.batches[place/lanes], uint32(place)%lanes
		c.Points[0].Impulse, c.Points[1].Impulse = from.rows[0].impulse[i].value, from.rows[1].impulse[i].value
		c.Friction = from.rows[frictionRow].impulse[i].value
		if max(c.Points[0].Impulse, c.Points[1].Impulse, c.Friction, -c.Friction) == from.limit[i] {
			w.form.Saturations++
		}
	}
}

package physics

import "github.com/lockstep/lockstep/kit/internal/rigid"

const unsolved = -1

// placeContacts gives each contact that the kernels solve a lane in a batch. The
// order of solving follows from this, and so from the list of contacts alone.
func (s *solver) placeContacts(bodies []body) {
	holds := s.holds
	s.colouring.Reset(len(bodies))
	for i := range holds {
		if h := &holds[i]; h.points != 0 && !h.strained {
			h.place = s.colouring.Choose(h.a, h.b, bodies[h.a].Kind == Dynamic, bodies[h.b].Kind == Dynamic)
		}
	}
	s.batches = rigid.Resize(s.batches, s.colouring.Batches())
	for i := range holds {
		if h := &holds[i]; h.place != unsolved {
			h.place = s.colouring.Place(h.place)
		}
	}
}

// prepareContacts fills the batches.
func prepareContacts(w *World) {
	s := &w.solver
	s.placeContacts(w.form.Bodies.Items)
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

// prepareContact gives a lane what the derive pass needs.
func prepareContact(w *World, c *contact, h *hold) {
	s, shapes := &w.solver, w.form.shapes()
	a, b := &w.form.Bodies.Items[h.a], &w.form.Bodies.Items[h.b]
	to, i := &s.batches[uint32(h.place)/lanes], uint32(h.place)%lanes
	to.used++
	to.bodyA[i], to.bodyB[i], to.normalX[i], to.normalY[i] = h.a, h.b, c.Normal.X, c.Normal.Y
	to.pushAX[i], to.pushBX[i], to.pushBY[i] = int32(shift(int64(rigid.Share(a.Mass, b.Mass)), 32-factorBits)), a.InvGyration, b.InvGyration
	to.friction[i] = int32(rigid.MixFriction(shapes[c.A].Friction, shapes[c.B].Friction)) << (factorBits - 16)

	// Only a static body's lever can be too long for 32 bits, and it doesn't turn.
	normal, offset := c.Normal.vec(), c.Offset.vec()
	to.rows[frictionRow].fill(i, c.Depth, int32(offset.dot(normal)), c.Friction)
	aside := int32(offset.cross(normal))
	if h.points.has(0) {
		to.rows[0].fill(i, c.Points[0].Lever, aside, c.Points[0].Impulse)
		to.setGap(0, i, int64(h.gaps[0])*s.substepRate)
	}
	if h.points.has(1) {
		to.rows[1].fill(i, c.Points[1].Lever, aside, c.Points[1].Impulse)
		to.setGap(1, i, int64(h.gaps[1])*s.substepRate)
	}
}

// fill takes A's lever, and how much shorter B's is.
func (r *row) fill(lane uint32, lever, shorter, impulse int32) {
	r.armA[lane], r.armB[lane], r.mass[lane], r.impulse[lane].value = lever, lever-shorter, inUse, impulse
}

func (b *batch) setGap(point int, lane uint32, speed int64) {
	gap := int32(clamp(speed, speedLimit))
	b.startGaps[point][lane], b.gaps[point][lane].value = gap, gap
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

package physics

const (
	// touchGap is the gap within which two shapes can push each other, however they move.
	touchGap = metre / 10_000
	// maxContactImpulse is the most that a contact keeps. The kernels take an eighth of it.
	maxContactImpulse = 1<<31 - 1
)

// pointSet has a bit for each of a contact's points.
type pointSet uint8

const bothPoints pointSet = 3

func (s pointSet) has(point int) bool { return s>>point&1 != 0 }

// hold is how a contact is solved in this round.
type hold struct {
	gaps          [2]int32
	a, b          int32 // bodies
	place         int32 // its batch×lanes + lane
	columnSag     int32 // the most that it may give as part of a column, or zero
	points        pointSet
	solid, bouncy bool
	unlike        bool // in mass, and not yet pressed together
	gapsKnown     bool
	strained      bool // the linkage solves it, and not the kernels
}

func (h *hold) setGaps(gaps [2]int64) {
	h.gaps, h.gapsKnown = [2]int32{int32(clamp(gaps[0], farApart)), int32(clamp(gaps[1], farApart))}, true
}

// chooseHolds decides which points of the contacts may push. A point pushes as if
// both surfaces were flat and endless, so its contact must touch already.
// Other shapes are left to the sweeps or the next round.
func chooseHolds(w *World) {
	s, contacts, bodies := &w.solver, w.form.Contacts, w.form.Bodies.Items
	s.strained, s.overlaps, s.columns.Bearings = s.strained[:0], s.overlaps[:0], s.columns.Bearings[:0]
	strainPerImpulse := contactSag(factorOne, s.substepRate)
	for i := range contacts {
		c, h := &contacts[i], &s.holds[i]
		a, b := &bodies[h.a], &bodies[h.b]
		if !c.solid() || (a.Flags|b.Flags)&awake == 0 {
			continue
		}
		if !h.gapsKnown {
			h.setGaps(c.gapsAt(a, b))
		}
		gaps := [2]int64{int64(h.gaps[0]), int64(h.gaps[1])}
		nearest, impulse := min(gaps[0], gaps[1]), int64(c.Points[0].Impulse)+int64(c.Points[1].Impulse)
		if nearest > smallShift(a, b) || nearest > timingGap && impulse == 0 && !s.mayClose(a, b, h, nearest) {
			c.release(bothPoints)
			continue
		}
		h.points = 1<<c.Count - 1
		if h.bouncy {
			h.points &^= bouncingPoints(w, c, gaps)
		}
		if h.points != bothPoints {
			c.release(^h.points)
		}
		thickness, sag := int64(min(a.Thickness, b.Thickness)), impulse*strainPerImpulse>>factorBits
		if mayStrain := 2*thicknessPerSag*sag > min(thickness, thicknessPerSag*maxSag) || a.Mass != b.Mass && areUnequal(a, b); mayStrain && h.points != 0 && isStrained(w, link(i)) {
			s.strained = append(s.strained, link(i))
		}
		if impulse > 0 && h.points == bothPoints && c.isCentred() {
			noteBearing(w, link(i), sag)
		}
		if -nearest > 4*sag && -nearest > thickness/32 {
			s.overlaps = append(s.overlaps, overlap{contact: int32(i)})
		}
		if a.Kind != b.Kind && nearest < -thickness/4 {
			w.sweeper.squeeze(w, c)
		}
	}
}

// mayClose reports whether two bodies as good as touch, and shift enough in this round to close the gap.
func (s *solver) mayClose(a, b *body, h *hold, gap int64) bool {
	return gap <= touchGap && gap <= 2*s.travel(relativeSpeed(a, b, s.bodies[h.a].velocity, s.bodies[h.b].velocity))
}

// overlap is a contact that is far deeper than its load explains, as when bodies
// were put inside each other. What its push adds is taken back once it has moved
// them. One relaxing pass would leave much of that, and they would fly apart.
type overlap struct {
	contact  int32
	impulses [2]int32 // before the push
}

func (s *solver) noteOverlaps() {
	for i := range s.overlaps {
		if o := &s.overlaps[i]; s.holds[o.contact].place != unsolved {
			l := s.lane(s.holds[o.contact].place)
			o.impulses = [2]int32{l.rows[0].impulse[l.i].value, l.rows[1].impulse[l.i].value}
		}
	}
}

func (s *solver) withdrawPushes() {
	for _, o := range s.overlaps {
		if place := s.holds[o.contact].place; place != unsolved {
			l := s.lane(place)
			l.load(s.bodies)
			for point, impulse := range o.impulses {
				l.setNormalImpulse(&l.rows[point], int64(min(impulse, l.rows[point].impulse[l.i].value)))
			}
			l.store(s.bodies)
		}
	}
}

func (s *solver) lane(place int32) lane {
	return lane{batch: &s.batches[place/lanes], i: int(place % lanes)}
}

// bouncingPoints returns those that have just bounced or are about to. Holding
// one of them would stop its next impact dead.
func bouncingPoints(w *World, c *contact, gaps [2]int64) (points pointSet) {
	speeds := partingSpeeds(w, c)
	if max(abs(speeds[0]), abs(speeds[1])) <= minBounceSpeed {
		return 0
	}
	threshold := bounceSpeed(w, c)
	for point, speed := range speeds {
		leaving := speed*w.solver.duration>>unitBits > -gaps[point]
		if speed > threshold && leaving || gaps[point] > touchGap && (speed < -threshold || max(abs(speeds[0]), abs(speeds[1])) > threshold) {
			points |= 1 << point
		}
	}
	return points
}

// release forgets the impulses of some points.
func (c *contact) release(points pointSet) {
	for point := range c.Points {
		if points.has(point) {
			c.Points[point].Impulse = 0
		}
	}
	if !c.loaded() {
		c.Friction = 0
	}
}

// releaseParted stops holding the points of a body that don't touch, now that it
// has changed course.
func (s *solver) releaseParted(w *World, slot int32) {
	for l := range w.graph.linksOf(w, slot) {
		if int(l) >= len(s.holds) || s.holds[l].place == unsolved {
			continue
		}
		c, place := &w.form.Contacts[l], s.holds[l].place
		in, i := &s.batches[place/lanes], place%lanes
		gaps := [2]int64{int64(in.gaps[0][i].value) / s.substepRate, int64(in.gaps[c.Count-1][i].value) / s.substepRate}
		var parted pointSet
		for point := range c.Count {
			if in.rows[point].mass[i] == 0 {
				gaps[point] = farApart
			}
		}
		if c.Count == 1 {
			gaps[1] = gaps[0]
		}
		if min(gaps[0], gaps[1]) > touchGap && in.rows[0].impulse[i].value|in.rows[1].impulse[i].value == 0 {
			parted = bothPoints
		} else if s.holds[l].bouncy {
			parted = bouncingPoints(w, c, gaps)
		}
		for point := range 2 {
			if parted.has(point) {
				in.rows[point].mass[i], in.rows[point].impulse[i].value = 0, 0
			}
		}
	}
}

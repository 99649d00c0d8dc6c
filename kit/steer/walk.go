package steer

import (
	"math"
	"math/bits"
)

// A contact is a neighbour near enough to matter on this beat.
type contact struct {
	other  *body
	normal vec   // toward it
	gap    int64 // between the two bodies
}

// mostOverlaps bounds the work for units that were put on one spot.
const mostOverlaps = 16

// elbowRoom is the gap that a unit tries to leave for one with the right of way.
func (w *walker) elbowRoom() int64 { return w.radius / 4 }

func (s *stepper) findContacts(w *walker) {
	w.contacts = s.contacts[:0]
	reach, overlaps := w.radius+w.limit+w.elbowRoom(), 0
	for _, span := range s.near.around(w.body.at, reach) {
		for from := span.from; from < span.to; from += 64 {
			bodies := s.near.bodies[from:min(from+64, span.to)]
			for near := w.body.within(bodies, reach); near != 0; near &= near - 1 {
				other := &bodies[bits.TrailingZeros64(near)]
				if abs(other.height-w.body.height) >= s.headroom {
					continue
				}
				way := other.at.sub(w.body.at)
				distance := root(way.dot(way))
				gap := distance - w.radius - int64(other.radius)
				if gap < -w.radius/2 {
					overlaps++
					if overlaps > mostOverlaps {
						from = span.to
						break
					}
				}
				w.contacts = append(w.contacts, contact{})
				c := &w.contacts[len(w.contacts)-1]
				c.other, c.gap = other, gap
				if distance > slack {
					c.normal = way.scaled(fineOne, distance)
				} else {
					c.normal = partingWay(w.body.slot, other.slot)
				}
			}
		}
	}
	s.contacts = w.contacts
}

// partingWay gives two units on the same spot opposite directions.
func partingWay(own, other int32) vec {
	mix := uint32(min(own, other))*0x9e3779b1 + uint32(max(own, other))*0x85ebca6b
	way := vec{int64(int16(mix>>16) | 1), int64(int16(mix))}.scaled(16, 1)
	if own > other {
		way = vec{}.sub(way)
	}
	return way.scaled(fineOne, way.length())
}

// walk takes as much of a wanted step as walls and neighbours allow. Units move
// one at a time, each within the room that the others leave now, so no step
// makes an overlap.
func (s *stepper) walk(w *walker, wanted vec) {
	if w.Yield > 0 {
		w.Yield--
		w.waiting, wanted = true, vec{}
	}
	away, overlapping := w.separation()
	pusher, claim := w.strongestPusher(wanted), w.rank
	if pusher != nil {
		wanted, claim = s.makeWay(w, pusher), min(w.rank, pusher.other.claim.passedOn(w.radius))
	}
	if w.heaped {
		// The turn keeps a heap beside a wall from spreading in one line.
		wanted, w.waiting = swerved(away, int8(w.body.slot%2*4-2)).limited(w.limit), true
	} else if overlapping {
		wanted = wanted.add(away).limited(w.limit)
	}
	var intent, step vec
	if wanted != (vec{}) || pusher != nil {
		s.findWalls(w)
		if len(w.contacts)+len(s.hard) == 0 {
			intent, step = wanted, s.moveBy(w, wanted)
		} else {
			intent = s.giveWay(w, wanted, claim)
			step = s.takeStep(w, intent)
		}
	}
	if pusher == nil && !overlapping && w.remaining < 2*w.limit && w.State != Driven {
		intent = intent.limited(max(w.remaining-step.length(), 0)) // it asks for no room past its end
	}
	w.Step, w.Intent, w.Claim = step.stride(), intent.stride(), claim
	w.body.step, w.body.intent, w.body.claim = w.Step, w.Intent, claim
}

// findWalls lists the walls within a step. A unit that has seen open ground all round need not look again until it has crossed that.
func (s *stepper) findWalls(w *walker) {
	s.hard = s.hard[:0]
	if int64(w.Room) <= w.limit && w.thinking {
		if look := min(32*w.limit, 8*w.radius); look > 2*w.limit && s.ground.roomy(w.unit, look) {
			w.Room = int32(look)
		}
	}
	if int64(w.Room) <= w.limit {
		s.hard = s.ground.appendWalls(s.hard, w.unit, w.limit, len(w.contacts) > 0)
		w.Unsure = w.Unsure || len(s.hard) > 0
	}
}

// separation returns a step away from the units that this one overlaps, if there are any.
func (w *walker) separation() (away vec, overlapping bool) {
	for i := range w.contacts {
		c := &w.contacts[i]
		if c.gap >= -min(w.radius, int64(c.other.radius))/32 || w.State == Holding && c.other.state != Holding {
			continue
		}
		away, overlapping = away.add(c.normal.times(c.gap)), true
		w.heaped = w.heaped || c.gap < -w.radius/2
	}
	if !overlapping {
		return vec{}, false
	}
	w.rank = min(w.rank, makeRank(separating, 0, 0, w.body.slot)|insistent)
	w.Loose = true
	return away.limited(2 * w.limit), true
}

// roomLeftBy returns how far a unit may step toward a neighbour whose intent it
// respects. It is negative if the unit must retreat.
func (w *walker) roomLeftBy(c *contact) int64 {
	if c.other.state == Holding {
		return max(c.gap, 0)
	}
	gap := c.gap
	if c.other.claim.class() != homing {
		gap -= w.elbowRoom()
	}
	return max(gap, 0) + c.other.intent.vec().along(c.normal)
}

// strongestPusher returns the neighbour of best rank that needs the room where this unit stands.
func (w *walker) strongestPusher(wanted vec) (pusher *contact) {
	if w.State == Holding || w.heaped {
		return nil
	}
	best := w.rank
	for i := range w.contacts {
		c := &w.contacts[i]
		claim := c.other.claim
		if claim >= best || claim.passes() == mostPasses || claim.owner() == w.body.slot {
			continue
		}
		room := w.roomLeftBy(c) + w.limit/64 + slack
		leaving := max(wanted.along(c.normal), w.Step.vec().along(c.normal)) <= room/2
		if room < 0 && !leaving {
			pusher, best = c, claim
		}
	}
	return pusher
}

// makeWay returns the step that a pushed unit wants, before it retreats. At a
// narrow place that is next to nothing: a crowd in which all press on churns,
// and nobody gets through. In the open, a unit slips past and goes on its way.
func (s *stepper) makeWay(w *walker, pusher *contact) (wanted vec) {
	claim, push := pusher.other.claim, pusher.other.intent.vec()
	w.waiting = true
	inTheOpen := w.Beyond == 0 || w.ahead > 20*w.radius
	switch {
	case w.Homing && claim.class() == homing:
		inTheOpen = true
	case s.movesUp(w, claim, push):
		w.disturb(claim)
		return push.scaled(w.limit, max(push.length(), w.limit/2, 1)).limited(w.limit)
	case w.State.resting():
		w.disturb(claim)
		inTheOpen = false
	case !inTheOpen && w.heading.dot(push) < 0:
		w.Yield = s.tenths(1)
	}
	if pace := w.Pace.vec(); inTheOpen {
		wanted = pace.sub(pusher.normal.times(max(pace.along(pusher.normal), 0)))
	} else if claim.passes() > 0 {
		return vec{}
	}
	// It leaves the pusher's line, so as not to be swept along.
	aside := push.perp()
	if aside.dot(pusher.normal) > 0 {
		aside = vec{}.sub(aside)
	}
	wanted = wanted.add(aside.scaled(min(-w.roomLeftBy(pusher), w.limit), max(push.length(), 1))).limited(w.limit)
	// The borrowed rank is no licence to push others for its own sake.
	for i := range w.contacts {
		c := &w.contacts[i]
		if need, room := wanted.along(c.normal), max(c.gap, 0); c != pusher && need > room {
			wanted = wanted.scaled(room, need)
		}
	}
	return wanted
}

// disturb notes that a unit at rest had to make way.
func (w *walker) disturb(claim rank) {
	w.Homing, w.Stalled, w.Pace = false, 0, stride{}
	switch claim.class() {
	case travelling:
		w.Returns, w.Closest = maxReturns, math.MaxInt64
	case separating:
		w.Loose = true
	case homing:
		w.Stalled = w.tenths(beforeReturning - 2)
	}
}

// giveWay returns the step nearest to wanted that respects the walls, Holding
// units, and then every better claim, best first.
func (s *stepper) giveWay(w *walker, wanted vec, claim rank) vec {
	if w.heaped {
		claim = 1 // yields only to Holding units
	}
	contacts, better := w.contacts, 0
	order := func(c *contact) rank {
		if c.other.state == Holding {
			return 0
		}
		return c.other.claim
	}
	for i := range contacts {
		c := &contacts[i]
		if order(c) >= claim || order(c) != 0 && order(c).owner() == w.body.slot || w.roomLeftBy(c) >= w.limit {
			continue
		}
		contacts[i], contacts[better] = contacts[better], contacts[i]
		for j := better; j > 0 && order(&contacts[j]) < order(&contacts[j-1]); j-- {
			contacts[j], contacts[j-1] = contacts[j-1], contacts[j]
		}
		better++
	}
	s.bounds = append(s.bounds[:0], s.hard...)
	for i := range contacts[:better] {
		c := &contacts[i]
		room := w.roomLeftBy(c)
		s.bounds = append(s.bounds, bound{c.normal, room})
		w.waiting = w.waiting || c.other.state != Holding && wanted.along(c.normal) > room
	}
	return closestStep(s.bounds, wanted, w.limit+1)
}

// takeStep moves a unit as near to its intent as the walls and all its neighbours allow.
func (s *stepper) takeStep(w *walker, intent vec) vec {
	// Rounding can leave a unit a hair too near a wall, so each step first undoes that.
	var correction vec
	for i := range s.hard {
		if wall := &s.hard[i]; wall.room < 0 {
			correction, wall.room = correction.add(wall.normal.times(wall.room)), 0
		}
	}
	for i := range w.contacts {
		c := &w.contacts[i]
		if c.gap <= w.limit && (!w.heaped || c.other.state == Holding) {
			s.hard = append(s.hard, bound{c.normal, max(c.gap, 0)})
		}
	}
	step := closestStep(s.hard, intent, w.limit+1)
	if !allows(s.hard, step, 2*slack) || step != intent && max(abs(step.X), abs(step.Y)) <= 2*slack {
		return vec{}
	}
	return s.moveBy(w, step.add(correction))
}

// moveBy returns the part of a step that the ground let a unit take.
func (s *stepper) moveBy(w *walker, step vec) vec {
	to := s.ground.move(w.unit, step)
	taken := fineVec(to.At).sub(w.body.at)
	w.Unsure = w.Unsure || taken != step
	if taken != step && !allows(s.hard, taken, w.radius/64) {
		return vec{} // a mesh has turned the step into a neighbour
	}
	w.Room = int32(max(int64(w.Room)-abs(taken.X)-abs(taken.Y), 0))
	w.Place, w.body.at, w.body.height = to, fineVec(to.At), fine(to.Height)
	return taken
}

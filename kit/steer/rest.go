package steer

import "math"

const (
	// maxReturns keeps units that want each other's room from trading it for ever.
	maxReturns = 8
	// beforeReturning is the calm, in tenths of a second, that a pushed unit waits for.
	beforeReturning = 5
)

// crowds knows how much ground the units that rest at each goal cover. It counts
// them only on a beat that asks.
type crowds struct {
	counted bool
	areas   map[place]int64 // sums of squared radii, with 16 fraction bits
}

func (c *crowds) forget() { c.counted = false }

func (c *crowds) area(units []unit, goal place) int64 {
	if !c.counted {
		if c.areas == nil {
			c.areas = map[place]int64{}
		}
		clear(c.areas)
		for i := range units {
			if u := &units[i]; u.finished() {
				c.areas[u.Goal] += u.area()
			}
		}
		c.counted = true
	}
	return c.areas[goal]
}

func (u *unit) finished() bool { return u.State == Arrived || u.State == Blocked }

func (u *unit) area() int64 { return fine(u.Radius) * fine(u.Radius) >> fineBits }

// joinsCrowd reports whether a unit has come as near as it should to a goal that
// others have taken. A crowd grows as a disc: a unit outside it walks on.
func (s *stepper) joinsCrowd(w *walker) bool {
	stalled := w.Stalled > s.tenths(beforeJoining)
	for i := range s.contacts {
		c := &s.contacts[i]
		if state := c.other.state; c.gap > w.radius/2 || state != Arrived && state != Blocked && state != Holding {
			continue
		}
		other, apart := &s.form.Units[c.other.slot], w.radius+int64(c.other.radius)
		switch {
		case c.other.state == Holding:
			if w.Beyond == 0 && other.Place.distance(w.End) < apart {
				return true
			}
		case other.State == Blocked && !w.Partial:
		case other.Goal == w.Goal:
			spread := s.spread(w.Goal)
			if w.remaining <= spread+w.radius+fine(w.Within) || s.walledOut(w, c) && w.remaining <= 8*spread {
				return true
			}
		case other.Goal.distance(w.Goal) < apart:
			if stalled && w.remaining <= 8*apart || w.remaining <= other.Place.distance(other.Goal)+apart {
				return true
			}
		}
	}
	return false
}

// spread returns the radius of the crowd at a goal. It is roomy, so that a newcomer seldom has to push.
func (s *stepper) spread(goal place) int64 {
	return root(s.crowds.area(s.form.Units, goal)*9/4) << (fineBits / 2)
}

// movesUp reports whether a unit should walk on with a push from a newcomer to its
// crowd, toward the goal. Otherwise the crowd would plug the way in.
func (s *stepper) movesUp(w *walker, claim rank, push vec) bool {
	newcomer := int(claim.owner())
	if !w.finished() || claim.class() != travelling || newcomer >= len(s.form.Units) || s.form.Units[newcomer].Goal != w.Goal {
		return false
	}
	return fineVec(w.Goal.At).sub(w.body.at).dot(push) > 0
}

// walledOut reports whether a resting neighbour keeps a unit from getting any
// nearer, as where walls leave the crowd no room to be a disc.
func (s *stepper) walledOut(w *walker, c *contact) bool {
	stuck := w.Thwart > s.tenths(beforeDetour) || w.Stalled > s.tenths(beforeGivingUp)
	return stuck && w.Stalled > s.tenths(beforeJoining) && c.normal.dot(w.heading) > 0
}

// returnHome walks a unit that has made way back to where it stood, once all is calm.
func (s *stepper) returnHome(w *walker) {
	if w.Place.At == w.End.At {
		w.Homing, w.Pace = false, stride{}
		return
	}
	w.Stalled = min(w.Stalled, math.MaxUint16-1) + 1
	if !w.Homing && (w.Stalled <= s.tenths(beforeReturning) || w.Returns == 0) {
		return
	}
	if s.strayed(w) {
		s.aim(w, w.Goal.At, 0)
		return
	}
	s.aim(w, w.End.At, 0)
	switch {
	case w.ahead == 0:
		w.Place.At = w.End.At
	case s.homeTaken(w) || !w.Homing && !s.wantsHome(w):
		w.End, w.Loose = w.Place, true
	case !w.Homing:
		w.Homing, w.Mark, w.Stalled = true, w.remaining, 0
		w.Returns--
		fallthrough
	case w.Stalled <= s.tenths(beforeJoining):
		if w.remaining <= w.Mark-s.progress(w) {
			w.Mark, w.Stalled = w.remaining, 0
		}
		if w.remaining < w.Closest-s.progress(w) {
			w.Closest, w.Returns = w.remaining, maxReturns
		}
		// The one with farthest to go is first, as it must pass the others.
		w.rank = makeRank(homing, 0, -w.remaining, w.body.slot)
		return
	}
	w.Homing, w.Pace, w.Stalled, w.speed = false, stride{}, 0, 0
}

// strayed reports whether a unit has been pushed out of the crowd at its goal,
// and can walk back toward it without pushing anybody.
func (s *stepper) strayed(w *walker) bool {
	if w.State != Arrived || w.Homing || w.Stalled > s.tenths(beforeGivingUp) {
		return false
	}
	spread := s.spread(w.Goal)
	if spread <= 2*w.radius || w.Place.distance(w.Goal) <= spread+fine(w.Within) {
		return false
	}
	way := fineVec(w.Goal.At).sub(w.body.at)
	for i := range s.contacts {
		if c := &s.contacts[i]; c.gap < w.radius/16 && c.normal.dot(way) > 0 && w.Step.vec().length() < w.limit/8 {
			return false
		}
	}
	return s.ground.clear(w.unit, w.Place, w.Goal)
}

// wantsHome is false in a crowd that shares a goal, where one spot is as good as another.
func (s *stepper) wantsHome(w *walker) bool {
	if w.Loose || w.finished() && s.crowds.area(s.form.Units, w.Goal) > w.area() {
		return false
	}
	return s.ground.clear(w.unit, w.Place, w.End)
}

// homeTaken reports whether a neighbour has settled on a unit's spot.
func (s *stepper) homeTaken(w *walker) bool {
	for i := range s.contacts {
		b := s.contacts[i].other
		if !b.state.resting() && b.state != Holding {
			continue
		}
		other := &s.form.Units[b.slot]
		nearerHome := b.state == Holding || !other.Loose && other.Place.distance(other.End) <= w.remaining
		if nearerHome && other.End.distance(w.End) < (w.radius+int64(b.radius))*31/32 {
			return true
		}
	}
	return false
}

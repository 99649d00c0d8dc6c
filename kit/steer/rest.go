package steer

import "math"

const (
	// maxReturns keeps units that want each other's room from trading it for ever.
	maxReturns = 8
	// beforeReturning is the calm, in tenths of a second, that a pushed unit waits outside for.
	beforeReturning = 5
	// longestRejoin is the time after its last push at which a unit stops, wherever it is in its crowd.
	longestRejoin = 100
)

// crowds knows how much ground the units that rest at each goal cover. It counts
// them only on a beat that asks.
type crowds struct {
	counted bool
	at      map[place]crowd
}

// A crowd is the units that rest at one goal.
type crowd struct {
	area   int64 // the sum of their squared radii, with 16 fraction bits
	count  int64
	offset vec // the sum of their fine distances from the goal
}

func (c *crowds) forget() { c.counted = false }

func (c *crowds) find(units []unit, goal place) crowd {
	if !c.counted {
		if c.at == nil {
			c.at = map[place]crowd{}
		}
		clear(c.at)
		for i := range units {
			if u := &units[i]; u.finished() {
				old := c.at[u.Goal]
				c.at[u.Goal] = crowd{old.area + u.area(), old.count + 1, old.offset.add(fineVec(u.Place.At.Sub(u.Goal.At)))}
			}
		}
		c.counted = true
	}
	return c.at[goal]
}

func (u *unit) finished() bool { return u.State == Arrived || u.State == Blocked }

func (u *unit) area() int64 { return fine(u.Radius) * fine(u.Radius) >> fineBits }

// joinsCrowd reports whether a unit has come as near as it should to a goal that
// others have taken. A crowd grows as a disc: a unit outside it walks on.
func (s *stepper) joinsCrowd(w *walker) bool {
	stalled := w.Stalled > s.tenths(beforeJoining)
	for i := range w.contacts {
		c := &w.contacts[i]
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
			spread := s.crowds.find(s.form.Units, w.Goal).spread()
			if w.remaining <= spread+w.radius+fine(w.Within) || w.walledOut(c) && w.remaining <= 8*spread {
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
func (c crowd) spread() int64 { return root(c.area*9/4) << (fineBits / 2) }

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
func (w *walker) walledOut(c *contact) bool {
	stuck := w.Thwart > w.tenths(beforeDetour) || w.Stalled > w.tenths(beforeGivingUp)
	return stuck && w.Stalled > w.tenths(beforeJoining) && c.normal.dot(w.heading) > 0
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
	if s.rejoinCrowd(w) {
		return
	}
	w.aim(w.End.At, 0)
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
		if w.remaining <= w.Mark-w.progress() {
			w.Mark, w.Stalled = w.remaining, 0
		}
		if w.remaining < w.Closest-w.progress() {
			w.Closest, w.Returns = w.remaining, maxReturns
		}
		// The one with farthest to go is first, as it must pass the others.
		w.rank = makeRank(homing, 0, -w.remaining, w.body.slot)
		return
	}
	w.Homing, w.Pace, w.Stalled, w.speed = false, stride{}, 0, 0
}

// rejoinCrowd walks a unit that was pushed about in the crowd at its goal back toward that, as far
// as it can go without pushing anybody. It reports whether the unit has any farther to go.
func (s *stepper) rejoinCrowd(w *walker) bool {
	if w.State != Arrived || w.Homing || w.Stalled > s.tenths(longestRejoin) {
		return false
	}
	crowd := s.crowds.find(s.form.Units, w.Goal)
	spread, target := crowd.spread(), w.Goal
	if spread <= 2*w.radius {
		return false
	}
	// A crowd that was pushed to one side heads for the other, so that its front makes room for the rest.
	offset := crowd.offset.scaled(1, crowd.count)
	lopsided := w.Within == 0 && offset.length() > spread/4
	if lopsided {
		across := place{At: w.Goal.At.Sub(offset.scaled(2, 1).coarse()), Height: w.Goal.Height}.clamped()
		lopsided = s.ground.clear(w.unit, w.Goal, across)
		if lopsided {
			target = across
		}
	}
	way := fineVec(target.At).sub(w.body.at)
	left := way.length() - fine(w.Within)
	held := left <= 2*w.radius || s.heldBack(w, way.scaled(fineOne, way.length()))
	if !lopsided && left <= spread && (held || w.Stalled > s.tenths(beforeGivingUp)) || !s.ground.clear(w.unit, w.Place, target) {
		return false
	}
	if !held {
		w.aim(target.At, 0)
	}
	return true
}

// heldBack reports whether a unit's neighbours leave it no way to slide on in a direction.
func (s *stepper) heldBack(w *walker, heading vec) bool {
	s.bounds = s.bounds[:0]
	for i := range w.contacts {
		if c := &w.contacts[i]; c.gap < w.radius/16 {
			s.bounds = append(s.bounds, bound{normal: c.normal})
		}
	}
	return closestStep(s.bounds, heading, fineOne).along(heading) < fineOne/8
}

// wantsHome is false in a crowd that shares a goal, where one spot is as good as another.
func (s *stepper) wantsHome(w *walker) bool {
	if w.Loose || w.finished() && s.crowds.find(s.form.Units, w.Goal).area > w.area() {
		return false
	}
	return s.ground.clear(w.unit, w.Place, w.End)
}

// homeTaken reports whether a neighbour has settled on a unit's spot.
func (s *stepper) homeTaken(w *walker) bool {
	for i := range w.contacts {
		b := w.contacts[i].other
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

package steer

import "math"

// Times, in tenths of a second, for which a unit has made no progress.
const (
	beforeDetour    = 3 // round Holding units
	beforeInsisting = 10
	beforeJoining   = 10 // a crowd that rests at its goal
	beforeGivingUp  = 40
	longestDetour   = 120
	longestJam      = 300
)

const bothSides = 0b101 // of unit.Walled

// followRoute heads a Moving unit for the corner ahead, or a later one that it can see.
func (s *stepper) followRoute(w *walker) {
	slot := int(w.body.slot)
	if w.thinking && w.AtWall && (s.form.Beat+uint32(slot))&(s.think+1) == 0 {
		s.regainRoute(w)
	}
	s.aim(w, w.Corner, w.Beyond)
	if w.Corner != w.End.At || w.Beyond != 0 || int(w.Next) < len(s.form.route(slot)) {
		s.turnCorner(w)
	}
	// An old order gains on new ones, so that a stream of short errands cannot
	// keep a traveller waiting for ever.
	w.Age = min(w.Age, math.MaxInt32-1) + 1
	seniority := int64(w.Age) * s.near.layers[0].extent / s.rate
	w.rank = makeRank(travelling, w.Priority, w.remaining-seniority, w.body.slot)
	if w.Thwart > s.tenths(beforeInsisting) {
		w.rank |= insistent
	}
}

func (s *stepper) turnCorner(w *walker) {
	slot := int(w.body.slot)
	route := s.form.route(slot)
	if int(w.Next) >= len(route) {
		return
	}
	corner := route[w.Next]
	reached := w.ahead <= max(w.limit, w.radius/4) && abs(fine(corner.Place.Height)-w.body.height) < s.headroom
	// The nearer the corner, the more often it is worth looking past it.
	looking := w.ahead < 2*w.radius || w.thinking && (w.ahead < 24*w.radius || (s.form.Beat+uint32(slot))&(3*(s.think+1)) == 0)
	switch {
	case corner.Link && reached:
		w.State = Crossing
	case reached:
	case corner.Link || !looking || !s.ground.shortcut(w.unit, corner.Place, s.form.ahead(slot, w.Next+1)):
		return
	}
	s.form.headFor(slot, w.Next+1)
	s.aim(w, w.Corner, w.Beyond)
	if w.State == Crossing {
		w.speed, w.Pace = 0, stride{}
	}
}

// regainRoute helps a unit that the crowd has carried out of sight of its corner.
func (s *stepper) regainRoute(w *walker) {
	slot := int(w.body.slot)
	w.AtWall = false
	corner, stuck := s.form.ahead(slot, w.Next), w.Thwart >= s.tenths(beforeDetour) && w.Detour == 0
	if w.Need != needsNothing || !stuck && s.ground.sees(w.unit, corner) || stuck && s.ground.clear(w.unit, w.Place, corner) {
		return
	}
	if w.Next > 0 {
		last := s.form.route(slot)[w.Next-1]
		if !last.Link && w.Place.distance(last.Place) < 8*w.radius && s.ground.clear(w.unit, w.Place, last.Place) {
			s.form.headFor(slot, w.Next-1)
			return
		}
	}
	w.Need = needsRoute
}

// judgeProgress ends a Moving unit's order once it has arrived.
func (s *stepper) judgeProgress(w *walker) {
	outcome := Arrived
	if w.Partial {
		outcome = Blocked
	}
	level := abs(fine(w.End.Height)-w.body.height) < s.headroom
	switch {
	case w.Need != needsNothing || !level:
		s.judgeDelay(w)
	case w.Beyond == 0 && w.body.at == fineVec(w.End.At):
		w.Place.At = w.End.At
		w.rest(outcome)
	case w.remaining <= fine(w.Within), w.remaining <= w.radius/2 && w.Thwart > s.tenths(beforeJoining), s.joinsCrowd(w):
		w.rest(outcome)
		w.Loose = true
	default:
		s.judgeDelay(w)
	}
}

// judgeDelay keeps count of a unit's time without progress. Waiting for others
// who have the right of way is no reason to give up, however long the queue.
func (s *stepper) judgeDelay(w *walker) {
	if w.remaining <= w.Mark-s.progress(w) {
		w.Mark, w.Stalled, w.Thwart, w.Walled = w.remaining, 0, 0, 0
		return
	}
	w.Stalled = min(w.Stalled, math.MaxUint16-1) + 1
	if w.Stalled > s.tenths(beforeGivingUp) && (w.Walled == bothSides || s.followsBlocked(w)) {
		w.rest(Blocked)
		return
	}
	if w.waiting || w.Need != needsNothing {
		return
	}
	if catchingUp := w.Detour == 0 && w.Step.vec().along(w.heading) > w.limit/4; catchingUp {
		w.Thwart -= min(w.Thwart, 1)
		return
	}
	w.Thwart++
	if w.Thwart >= s.tenths(beforeDetour) && w.Detour == 0 {
		w.Detour = s.detourSide(w)
	}
	if w.Thwart > s.tenths(beforeGivingUp) && w.Thwart > s.patience(w) {
		w.rest(Blocked)
	}
}

// patience returns the beats for which a unit keeps trying.
func (s *stepper) patience(w *walker) uint16 {
	if w.Detour != 0 {
		return s.tenths(longestDetour)
	}
	for i := range s.contacts {
		if s.contacts[i].other.state.Underway() {
			return s.tenths(longestJam)
		}
	}
	return s.tenths(beforeGivingUp)
}

// followsBlocked reports whether a neighbour with the same goal has given up.
func (s *stepper) followsBlocked(w *walker) bool {
	for i := range s.contacts {
		if b := s.contacts[i].other; b.state == Blocked && int64(b.radius) <= w.radius && s.form.Units[b.slot].Goal == w.Goal {
			return true
		}
	}
	return false
}

// progress returns the least gain that counts as progress.
func (s *stepper) progress(w *walker) int64 { return max(min(w.radius/2, w.limit*s.rate/8), 1) }

// detourSide picks the way round the Holding units that stand before a unit, if any do.
func (s *stepper) detourSide(w *walker) int8 {
	var blockers vec
	for i := range s.contacts {
		if c := &s.contacts[i]; c.other.state == Holding && c.normal.dot(w.heading) > 0 {
			blockers = blockers.add(c.normal)
		}
	}
	switch {
	case blockers == vec{}:
		return 0
	case blockers.cross(w.heading) >= 0:
		return 1
	default:
		return -1
	}
}

// detour returns a heading along the outline of a group of Holding units. The
// unit follows it until it is nearer its goal than before, and free to go on.
// It turns back where the outline meets a wall.
func (s *stepper) detour(w *walker) vec {
	best := w.Pace.vec().scaled(fineOne, w.limit+1)
	var followed *contact
	touching, blocked, agreement := false, false, int64(math.MinInt64)
	for i := range s.contacts {
		c := &s.contacts[i]
		if c.other.state != Holding {
			continue
		}
		touching, blocked = true, blocked || c.normal.dot(w.heading) > 0
		// The tangent leans inward, or the unit would drift out of touch.
		tangent := c.normal.turned(vec{fineOne * 5 / 13, int64(w.Detour) * fineOne * 12 / 13})
		if score := tangent.dot(w.Pace.vec()); score > agreement && s.passesHolders(w, c) {
			best, followed, agreement = tangent, c, score
		}
	}
	if !touching || !blocked && w.remaining < w.Mark+s.progress(w) {
		w.Detour = 0
		return w.heading
	}
	if followed == nil || followed.gap > w.radius/16 {
		return best
	}
	s.bounds = s.ground.appendWalls(s.bounds[:0], w.unit, w.limit, true)
	for _, wall := range s.bounds {
		if wall.room <= w.radius/16 && followed.normal.cross(wall.normal)*int64(w.Detour) > fineOne*fineOne/4 {
			w.Walled |= 1 << (w.Detour + 1)
			w.Detour = -w.Detour
			break
		}
	}
	return best
}

// passesHolders reports whether the tangent of one contact leads into no other Holding unit.
func (s *stepper) passesHolders(w *walker, c *contact) bool {
	tangent := c.normal.perp().scaled(int64(w.Detour), 1)
	for i := range s.contacts {
		other := &s.contacts[i]
		if other != c && other.other.state == Holding && other.gap <= max(c.gap, 0)+w.radius/8 && tangent.dot(other.normal) > 0 {
			return false
		}
	}
	return true
}

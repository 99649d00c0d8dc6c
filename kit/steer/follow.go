package steer

import (
	"math"
	"math/bits"
)

// Times, in tenths of a second, for which a unit has made no progress.
const (
	beforeDetour    = 3 // round Holding units
	beforeInsisting = 10
	beforeJoining   = 10 // a crowd that rests at its goal
	beforeGivingUp  = 40
	longestDetour   = 120
	beforeRetreat   = 20
	retreatTime     = 15 // the first time; each is longer by as much
)

const (
	bothSides    = 0b101 // of unit.Walled
	mostRetreats = 5
)

// followRoute heads a Moving unit for the corner ahead, or a later one that it can see.
func (s *stepper) followRoute(w *walker) {
	slot := int(w.body.slot)
	if w.thinking || w.Unsure {
		s.checkRoute(w)
	}
	w.aim(w.Corner, w.Beyond)
	if w.Corner != w.End.At || w.Beyond != 0 || int(w.Next) < len(s.form.route(slot)) {
		s.turnCorner(w)
	}
	if w.Within > 0 && w.remaining <= fine(w.Within) && w.Need == needsNothing {
		w.speed = 0 // or a chaser that is sent again on every tick would creep on
	}
	if w.thinking {
		w.Wide = s.wideSwerve(w)
	}
	w.heading = swerved(w.heading, w.Wide)
	// An old order gains on new ones, so that a stream of short errands cannot
	// keep a traveller waiting for ever. All gain on the same beats, or each of two
	// equals would outrank the other's claim from the beat before.
	w.Age = min(w.Age, math.MaxInt32-1) + 1
	seniority := (int64(w.Age) - int64(s.form.Beat%64)) * s.near.layers[0].extent / s.rate
	w.rank = makeRank(travelling, w.Priority, w.remaining-seniority, w.body.slot)
	if w.Thwart > s.tenths(beforeInsisting) {
		w.rank |= insistent
	}
	if w.Retreat > 0 {
		w.retreat()
	}
}

func (s *stepper) turnCorner(w *walker) {
	slot := int(w.body.slot)
	route := s.form.route(slot)
	if int(w.Next) >= len(route) {
		return
	}
	corner := route[w.Next]
	level := abs(fine(corner.Place.Height)-w.body.height) < s.headroom
	// The nearer the corner, the more often it is worth looking past it.
	looking := w.ahead < 2*w.radius || w.thinking && (w.ahead < 24*w.radius || (s.form.Beat+uint32(slot))&(3*(s.think+1)) == 0)
	switch {
	case corner.Link && level && w.ahead <= w.limit+w.radius:
		w.State = Crossing
	case level && w.ahead <= max(w.limit, w.radius/4) && (!w.Cornering || w.ahead <= slack):
		w.Unsure = true // it has not seen that the way on is clear
	case corner.Link || !looking || !s.ground.shortcut(w.unit, corner.Place, s.form.ahead(slot, w.Next+1)):
		return
	}
	s.form.headFor(slot, w.Next+1)
	w.Cornering = false
	w.aim(w.Corner, w.Beyond)
	if w.State == Crossing {
		w.speed, w.Pace = 0, stride{}
	}
}

// wideSwerve turns a unit outward if it is queueing for a corner that has open
// ground beside it. Otherwise an army would round every corner in single file.
func (s *stepper) wideSwerve(w *walker) int8 {
	slot := int(w.body.slot)
	if w.Beyond == 0 || w.State != Moving || w.ahead < 2*w.radius || w.ahead > 40*w.radius || len(w.contacts) == 0 {
		return 0
	}
	route := s.form.route(slot)
	if int(w.Next) >= len(route) || route[w.Next].Link || w.Step.vec().along(w.heading) > w.limit*3/4 {
		return 0
	}
	corner, side := route[w.Next].Place, int64(1)
	if w.heading.cross(fineVec(s.form.ahead(slot, w.Next+1).At.Sub(corner.At))) > 0 {
		side = -1
	}
	swerve := int8(side * 4)
	beside := place{At: corner.At.Add(w.heading.perp().times(side * 10 * w.radius).coarse()), Height: corner.Height}
	ahead := place{At: w.Place.At.Add(swerved(w.heading, swerve).times(4 * w.radius).coarse()), Height: w.Place.Height}
	if !s.ground.clear(w.unit, w.Place, ahead) || !s.ground.clear(w.unit, corner, beside) {
		return 0
	}
	return swerve
}

// checkRoute looks now and then whether the way to a unit's corner is still clear. Where
// there are storeys, a unit can miss a ramp and walk on beneath it without meeting a wall.
func (s *stepper) checkRoute(w *walker) {
	thought := (s.form.Beat + uint32(w.body.slot)) >> bits.Len32(s.think)
	due := w.thinking && (w.Unsure && thought%2 == 0 || s.headroom != oneStorey && thought%8 == 0)
	step, pace := w.Step.vec(), w.Pace.vec()
	if caught := w.Unsure && len(w.contacts) == 0 && step.dot(step) < pace.dot(pace)/16; due || caught {
		s.regainRoute(w)
	}
}

// regainRoute helps a unit that the crowd has carried out of sight of its corner.
func (s *stepper) regainRoute(w *walker) {
	slot := int(w.body.slot)
	w.Unsure = false
	corner, stuck := s.form.ahead(slot, w.Next), w.Thwart >= s.tenths(beforeDetour) && w.Detour == 0
	if w.Need != needsNothing || !stuck && s.ground.sees(w.unit, corner) || stuck && s.ground.clear(w.unit, w.Place, corner) {
		return
	}
	w.Cornering = true
	if w.Next > 0 {
		last := s.form.route(slot)[w.Next-1]
		extra := w.Place.distance(last.Place) + last.Place.distance(corner) - w.Place.distance(corner)
		// On a mesh, a line can be hidden by a hair. Going back would then bring the unit to the same place again.
		passed := s.headroom != oneStorey && last.Place.distance(corner)-w.Place.distance(corner) > w.radius/4
		if !last.Link && !passed && extra < 4*w.radius && s.ground.clear(w.unit, w.Place, last.Place) {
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
	case w.remaining <= w.radius/2 && w.Thwart > s.tenths(beforeJoining):
		w.rest(outcome)
	case w.remaining <= fine(w.Within), s.joinsCrowd(w):
		w.rest(outcome)
		w.Loose = true
	default:
		s.judgeDelay(w)
	}
}

// judgeDelay keeps count of a unit's time without progress. Waiting for others
// who have the right of way is no reason to give up, however long the queue.
func (s *stepper) judgeDelay(w *walker) {
	if w.remaining <= w.Mark-w.progress() {
		w.Mark = w.remaining
		w.forgetDelay()
		return
	}
	w.Stalled = min(w.Stalled, math.MaxUint16-1) + 1
	if w.Stalled > s.tenths(beforeGivingUp) && (w.Walled == bothSides || s.followsBlocked(w)) {
		w.rest(Blocked)
		w.Walled = bothSides
		return
	}
	if w.waiting || w.Need != needsNothing {
		return
	}
	if catchingUp := w.Detour == 0 && w.Step.vec().along(w.heading) > w.limit/8; catchingUp {
		w.Thwart -= min(w.Thwart, 1)
		return
	}
	w.Thwart++
	if w.Thwart >= s.tenths(beforeDetour) && w.Detour == 0 {
		w.Detour = w.detourSide()
	}
	switch {
	case w.Detour != 0:
		if w.Thwart > s.tenths(longestDetour) {
			w.rest(Blocked)
		}
	case w.Thwart > s.tenths(beforeRetreat) && len(w.contacts) > 0 && w.Retreats < mostRetreats:
		w.Retreats++
		w.Retreat, w.Thwart = s.tenths(retreatTime*int64(w.Retreats)), 0
	case w.Thwart > s.tenths(beforeGivingUp):
		w.rest(Blocked)
	}
}

// retreat has a unit that cannot get on back off, and give up its right of way.
// Whoever it had cornered can then get out.
func (w *walker) retreat() {
	w.Retreat--
	w.waiting = true
	w.rank = makeRank(travelling, math.MinInt8, math.MaxInt64, w.body.slot)
	w.heading = swerved(vec{}.sub(w.heading), int8((w.body.slot+int32(w.Retreats))%2*6-3))
	if w.Retreat < w.tenths(retreatTime*int64(w.Retreats)*2/3) {
		w.speed = 0
	}
}

// followsBlocked reports whether a neighbour with the same goal has found the way held.
func (s *stepper) followsBlocked(w *walker) bool {
	for i := range w.contacts {
		other := &s.form.Units[w.contacts[i].other.slot]
		if other.State == Blocked && other.Walled == bothSides && other.Radius <= w.Radius && other.Goal == w.Goal {
			return true
		}
	}
	return false
}

// progress returns the least gain that counts as progress.
func (w *walker) progress() int64 { return max(min(w.radius/2, w.limit*w.rate/8), 1) }

// detourSide picks the way round the Holding units that stand before a unit, if any do.
func (w *walker) detourSide() int8 {
	var blockers vec
	for i := range w.contacts {
		if c := &w.contacts[i]; c.other.state == Holding && c.normal.dot(w.heading) > 0 {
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
	for i := range w.contacts {
		c := &w.contacts[i]
		if c.other.state != Holding {
			continue
		}
		touching, blocked = true, blocked || c.normal.dot(w.heading) > 0
		// The tangent leans inward, or the unit would drift out of touch.
		tangent := c.normal.turned(vec{fineOne * 5 / 13, int64(w.Detour) * fineOne * 12 / 13})
		if score := tangent.dot(w.Pace.vec()); score > agreement && w.passesHolders(c) {
			best, followed, agreement = tangent, c, score
		}
	}
	if !touching || !blocked && w.remaining < w.Mark+w.progress() {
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
func (w *walker) passesHolders(c *contact) bool {
	tangent := c.normal.perp().scaled(int64(w.Detour), 1)
	for i := range w.contacts {
		other := &w.contacts[i]
		if other != c && other.other.state == Holding && other.gap <= max(c.gap, 0)+w.radius/8 && tangent.dot(other.normal) > 0 {
			return false
		}
	}
	return true
}

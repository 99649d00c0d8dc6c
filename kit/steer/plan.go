package steer

import (
	"cmp"
	"slices"
)

// A need is the work that a unit's route is waiting for.
type need uint8

const (
	needsNothing need = iota
	needsEnd          // the goal has shifted a little
	needsRoute
)

// A planner gives units their routes at the start of a tick.
type planner struct {
	form   *unitsForm
	ground ground
	// found lists this tick's searches, whose routes other units may share.
	found   []search
	points  []waypoint
	corners []waypoint
}

type search struct {
	by       *unit
	goal     place
	from, to int // its route in points
	complete bool
}

func (p *planner) run(form *unitsForm, level ground) {
	p.form, p.ground, p.found, p.points = form, level, p.found[:0], p.points[:0]
	changed := form.Ground != level.checksum()
	form.Ground = level.checksum()
	searches, first := cmp.Or(form.Options.Searches, 8), int(form.Turn)
	for i := range form.Units {
		slot := first + i
		if slot >= len(form.Units) {
			slot -= len(form.Units)
		}
		u := &form.Units[slot]
		if u.State != Absent && (changed || u.Footing == unplaced) {
			p.review(slot)
		}
		if u.Need == needsNothing || u.State == Crossing {
			continue
		}
		goal, exists := level.settle(u, u.Goal)
		switch {
		case u.Footing == stranded || !exists:
			u.rest(Blocked)
		case p.planWithoutSearch(slot, goal):
		case len(p.found) < searches:
			p.search(slot, goal)
			form.Turn = int32((slot + 1) % len(form.Units))
		default:
			u.Need = needsRoute
		}
	}
	clear(p.found)
	p.form, p.ground = nil, nil
}

// review puts a unit on the level as it is now, and checks its route.
func (p *planner) review(slot int) {
	u := &p.form.Units[slot]
	u.Room = 0
	if u.State == Crossing {
		u.Footing, u.Need = placed, needsRoute
		return
	}
	at, fits := p.footing(u)
	if !fits {
		u.Footing, u.Step = stranded, stride{}
		return
	}
	if u.State.resting() && (at.At != u.Place.At || u.Footing != placed) {
		u.End = at
	}
	u.Place, u.Footing = at, placed
	if u.State == Moving && (u.Partial || !p.stillClear(slot)) {
		u.Need = needsRoute
	}
}

func (p *planner) footing(u *unit) (_ place, fits bool) {
	if u.Footing == placed {
		return p.ground.regain(u)
	}
	return p.ground.settle(u, u.Place)
}

func (p *planner) stillClear(slot int) bool {
	u := &p.form.Units[slot]
	from := u.Place
	for _, corner := range p.form.route(slot)[u.Next:] {
		if corner.Link || !p.ground.clear(u, from, corner.Place) {
			return false
		}
		from = corner.Place
	}
	return p.ground.clear(u, from, u.End)
}

// planWithoutSearch tries a straight walk, the unit's own route with a new end,
// and the routes that were found on this tick.
func (p *planner) planWithoutSearch(slot int, goal place) bool {
	u := &p.form.Units[slot]
	if p.ground.direct(u, u.Place, goal) {
		p.assign(slot, nil, goal, true)
		return true
	}
	if own := p.form.route(slot); u.Need == needsEnd && int(u.Next) < len(own) && !u.Partial {
		if last := own[len(own)-1]; !last.Link && p.ground.direct(u, last.Place, goal) {
			u.End, u.Need = goal, needsNothing
			p.form.headFor(slot, u.Next)
			return true
		}
	}
	for i := range p.found {
		if p.share(slot, goal, &p.found[i]) {
			return true
		}
	}
	return false
}

// share gives a unit the route of one that needs the same gaps, and that starts and
// ends nearby, if it can walk straight onto that route and off it.
func (p *planner) share(slot int, goal place, other *search) bool {
	u, route := &p.form.Units[slot], p.points[other.from:other.to]
	if len(route) < 2 || u.Exclude != other.by.Exclude || u.Radius > other.by.Radius || p.ground.gauge(u) != p.ground.gauge(other.by) {
		return false
	}
	nearby := u.Place.distance(goal)/6 + 6*fine(u.Radius)
	if u.Place.distance(route[0].Place) > nearby || goal.distance(other.goal) > nearby {
		return false
	}
	if !other.complete && (goal != other.goal || u.Radius != other.by.Radius) {
		return false
	}
	// A unit that the first corner takes farther out of its way may have a better one.
	outOfWay := func(from place) int64 {
		corner := route[1].Place
		return from.distance(corner) + corner.distance(goal) - from.distance(goal)
	}
	if outOfWay(u.Place) > outOfWay(route[0].Place)*9/8+2*fine(u.Radius) {
		return false
	}
	first, last := 1, len(route)-2
	if route[0].Link || !p.ground.direct(u, u.Place, route[1].Place) {
		first = 0
		if !p.ground.direct(u, u.Place, route[0].Place) {
			return false
		}
	}
	switch end := route[last+1].Place; {
	case !other.complete || goal == end:
		goal = end
	case last >= first && !route[last].Link && p.ground.direct(u, route[last].Place, goal):
	case p.ground.direct(u, end, goal):
		last++
	default:
		return false
	}
	p.assign(slot, route[first:last+1], goal, other.complete)
	return true
}

func (p *planner) search(slot int, goal place) {
	u := &p.form.Units[slot]
	found := search{by: u, goal: goal, from: len(p.points)}
	p.points, found.complete = p.ground.appendRoute(p.points, u, goal)
	found.to = len(p.points)
	p.found = append(p.found, found)
	route := p.points[found.from:]
	if len(route) == 0 {
		u.rest(Blocked)
		return
	}
	p.corners = append(p.corners[:0], route[:len(route)-1]...)
	if len(p.corners) > 0 && !p.corners[0].Link {
		p.corners = slices.Delete(p.corners, 0, 1)
	}
	p.assign(slot, p.corners, route[len(route)-1].Place, found.complete)
}

func (p *planner) assign(slot int, corners []waypoint, end place, complete bool) {
	u := &p.form.Units[slot]
	u.End, u.Partial, u.Need = end, !complete, needsNothing
	p.form.setRoute(slot, corners)
	p.form.headFor(slot, 0)
	if u.State == Planning {
		u.State, u.Mark = Moving, u.remaining()
	}
}

// ahead returns a corner of a unit's route, or past the last, its end.
func (f *unitsForm) ahead(slot int, index int32) place {
	if route := f.route(slot); int(index) < len(route) {
		return route[index].Place
	}
	return f.Units[slot].End
}

// headFor turns a unit toward a corner. A much longer way is a fresh start, but
// going to and fro between like ones must not pass for progress.
func (f *unitsForm) headFor(slot int, index int32) {
	u := &f.Units[slot]
	before := u.remaining()
	u.Next, u.Corner, u.Beyond = index, f.ahead(slot, index).At, 0
	for ; int(index) < len(f.route(slot)); index++ {
		u.Beyond += f.ahead(slot, index).distance(f.ahead(slot, index+1))
	}
	if now := u.remaining(); now > before+8*fine(u.Radius) {
		u.Mark = now
	}
}

func (u *unit) remaining() int64 { return u.Place.distance(place{At: u.Corner}) + u.Beyond }

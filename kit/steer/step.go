package steer

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/profile"
)

// A timing divides ticks into beats. Every unit takes one step in a beat, and a
// slow tick has several, so that a crowd behaves alike at any tick rate.
type timing struct {
	beats int    // in a tick
	rate  int64  // beats in a second
	think uint32 // a unit looks ahead on the beats that this mask leaves at zero
}

const leastBeatRate = 15

func newTiming(tickRate int) timing {
	ticks := min(max(tickRate, 1), maxTickRate)
	t := timing{beats: 1}
	if ticks < leastBeatRate {
		t.beats = (leastBeatRate + ticks - 1) / ticks
	}
	t.rate = int64(ticks * t.beats)
	for int64(t.think+1)*10 <= t.rate {
		t.think = 2*t.think + 1
	}
	return t
}

// tenths returns the beats in some tenths of a second.
func (t timing) tenths(count int64) uint16 { return uint16(count * t.rate / 10) }

// A stepper runs a tick. It keeps only working memory from one tick to the next.
type stepper struct {
	timing
	form     *unitsForm
	ground   ground
	headroom int64

	onGrid  gridGround
	onMesh  meshGround
	planner planner
	near    neighborhood
	crowds  crowds

	contacts []contact
	bounds   []bound
	hard     []bound
	fetched  int64 // keeps the compiler from dropping fetch
}

// A walker is the unit whose turn it is, with what the turn has found out.
type walker struct {
	*unit
	*timing
	contacts  []contact
	body      *body
	radius    int64
	limit     int64 // its longest step
	heading   vec   // of length one, or zero if it has nowhere to go
	speed     int64 // the length of step that it wants
	ahead     int64 // the distance to its corner
	remaining int64 // and to its end
	rank      rank
	thinking  bool // this is its beat to look ahead
	heaped    bool // it is deep in another, and may squeeze past its neighbours to get out
	waiting   bool // it is held up by a unit with the right of way
}

func (s *stepper) tick(form *unitsForm, level ground, tickRate int) {
	defer profile.Begin("steer").End()
	s.form, s.ground, s.timing, s.headroom = form, level, newTiming(tickRate), level.headroom()
	form.Rate = int32(s.rate)
	planning := profile.Begin("plan")
	s.planner.run(form, level)
	planning.End()
	for range s.beats {
		form.Beat++
		s.gatherBodies()
		s.crowds.forget()
		for batch := range slices.Chunk(s.near.turns(), 32) {
			s.fetch(batch)
			for _, index := range batch {
				s.takeTurn(&s.near.bodies[index])
			}
		}
	}
	s.form, s.ground = nil, nil
}

// fetch reads across some bodies' units, so that the processor loads them all at once instead of waiting for each in its turn.
func (s *stepper) fetch(batch []int32) {
	var sum int64
	routes := *s.form.Routes.Read()
	for _, index := range batch {
		slot := s.near.bodies[index].slot
		u := &s.form.Units[slot]
		sum += int64(u.State) + int64(u.Exclude) + int64(u.Claim) + int64(u.End.At.X) + u.Beyond + int64(u.Stalled) + int64(u.Returns) + int64(len(routes[slot]))
	}
	s.fetched = sum
}

// gatherBodies sorts the units that are on the ground, and moves those on links.
func (s *stepper) gatherBodies() {
	bodies, count := resized(s.near.unsorted, len(s.form.Units)), 0
	for slot := range s.form.Units {
		u := &s.form.Units[slot]
		if u.State == Absent || u.Footing != placed {
			continue
		}
		limit := (fine(u.Speed) + s.rate - 1) / s.rate
		if u.State == Crossing {
			s.cross(slot, limit)
			continue
		}
		b := &bodies[count]
		count++
		b.at, b.height, b.claim, b.step, b.intent, b.flow = fineVec(u.Place.At), fine(u.Place.Height), u.Claim, u.Step, u.Intent, u.Flow
		b.radius, b.limit, b.slot, b.state, b.forward = int32(fine(u.Radius)), int32(limit), int32(slot), u.State, u.Intent.X+u.Intent.Y > 0
		if limit == 0 {
			b.state = Holding
		}
	}
	s.near.unsorted = bodies[:count]
	s.near.sort()
}

// cross carries a unit along an off-mesh link, where it meets nobody.
func (s *stepper) cross(slot int, limit int64) {
	u := &s.form.Units[slot]
	to, before := s.form.ahead(slot, u.Next), u.Place.At
	from, reach := u.Place.point(), fixed.Num(limit<<fineBits)
	if from.Dist(to.point()) > reach {
		point := from.MoveToward(to.point(), reach)
		u.Place = place{At: fixed.Vec2{X: point.X, Y: point.Z}, Height: point.Y}
	} else {
		u.Place, _ = s.ground.settle(u, to)
		u.State, u.Stalled, u.Thwart, u.Room = Moving, 0, 0, 0
	}
	u.Step = fineVec(u.Place.At.Sub(before)).stride()
}

// takeTurn moves one unit by one step.
func (s *stepper) takeTurn(b *body) {
	var w walker
	w.timing = &s.timing
	w.unit, w.body, w.radius, w.limit, w.rank = &s.form.Units[b.slot], b, int64(b.radius), int64(b.limit), noClaim
	if w.limit == 0 {
		w.Step, w.Intent, w.Pace, w.Flow, w.Claim = stride{}, stride{}, stride{}, stride{}, noClaim
		return
	}
	w.thinking = (s.form.Beat+uint32(b.slot))&s.think == 0
	s.findContacts(&w)
	switch {
	case w.State == Moving:
		s.followRoute(&w)
	case w.State == Driven:
		w.followWish()
	case w.State.resting():
		s.returnHome(&w)
	}
	w.Flow = stride{}
	if w.rank.class() == travelling && (w.Stalled <= s.tenths(beforeDetour) || w.Age <= int32(s.tenths(10))) {
		w.Flow = w.heading.times(w.speed).stride()
	}
	s.walk(&w, s.pace(&w))
	if w.State == Moving {
		s.judgeProgress(&w)
	}
	if w.State != Crossing {
		b.state = w.State
	}
}

func (w *walker) followWish() {
	wish := fineVec(w.Wish)
	length := wish.length()
	if length == 0 {
		return
	}
	w.heading, w.speed = wish.scaled(fineOne, length), min(length/w.rate, w.limit)
	w.ahead, w.remaining = length, length
	w.rank = makeRank(travelling, w.Priority, 0, w.body.slot)
}

// acceleration returns the most by which a unit's step changes in a beat.
func (w *walker) acceleration() int64 {
	if w.Acceleration == 0 {
		return max(8*w.limit/w.rate, 2)
	}
	return min(max(fine(w.Acceleration)/(w.rate*w.rate), 2), 2*w.limit)
}

// pace returns the step that a unit would take if nothing touched it.
func (s *stepper) pace(w *walker) vec {
	if w.speed == 0 && w.Pace == (stride{}) {
		return vec{}
	}
	heading := w.heading
	if w.Detour != 0 {
		heading = s.detour(w)
	} else if w.rank.class() == travelling && !s.form.Options.NoForesight {
		if w.thinking {
			w.Swerve = s.foresee(w)
		}
		heading = swerved(heading, w.Swerve)
	}
	pace := w.Pace.vec()
	pace = pace.add(heading.times(w.speed).sub(pace).limited(w.acceleration())).limited(w.limit + 1)
	w.Pace = pace.stride()
	if lastStep := w.State != Driven && w.speed > 0 && w.remaining <= w.speed; lastStep {
		return fineVec(w.End.At).sub(w.body.at)
	}
	if w.Cornering && w.State == Moving && w.ahead <= w.speed && w.Retreat == 0 {
		return fineVec(w.Corner).sub(w.body.at)
	}
	return pace
}

// aim heads a unit for a point, beyond which some of its way is left. It slows
// in time to stop at the end.
func (w *walker) aim(point fixed.Vec2, beyond int64) {
	way := fineVec(point).sub(w.body.at)
	w.ahead = way.length()
	w.remaining, w.speed = w.ahead+beyond, w.limit
	w.heading = way.scaled(fineOne, max(w.ahead, 1))
	if braking := w.acceleration(); w.remaining < 1<<32 && braking*w.remaining < w.limit*w.limit {
		w.speed = root(braking * w.remaining)
	}
}

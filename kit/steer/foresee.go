package steer

import "math/bits"

// swerves holds the cosine and sine of each turn that a unit considers: 0°, 10°,
// 22°, 36°, 52° and 70°.
var swerves = [...]vec{{65536, 0}, {64540, 11380}, {60764, 24550}, {53020, 38521}, {40348, 51643}, {22415, 61584}}

func swerved(heading vec, swerve int8) vec {
	switch {
	case swerve > 0:
		return heading.turned(swerves[swerve])
	case swerve < 0:
		return heading.turned(vec{swerves[-swerve].X, -swerves[-swerve].Y})
	}
	return heading
}

// A threat is a neighbour that a unit may run into. Its lengths are scaled down
// to about 12 bits, so that products of four fit.
type threat struct {
	way    vec   // to it
	travel vec   // its own, in the time that the unit looks ahead
	apart  int64 // the square of the distance at which the two pass well
	weight int64
}

const (
	mostThreats = 8
	// lookRadii is the farthest that a unit looks ahead, in its own radii. It
	// also looks no more than a second ahead.
	lookRadii = 10
)

// The cost of a heading, of which a head-on collision with a unit that will not
// make way is 256 × firmWeight.
const (
	firmWeight     = 12
	yieldingWeight = 6
	turnCost       = 1500 // for a right angle
	wrongSideCost  = 30   // all units favour one side, which settles a meeting head-on
	changeCost     = 12   // for each notch away from the last choice
)

// foresee picks the turn that best trades progress against the collisions of the next second.
func (s *stepper) foresee(w *walker) int8 {
	look := min(w.speed*s.rate, lookRadii*w.radius, w.remaining)
	justOrdered := w.State == Moving && w.Age == 1 // its group has yet to show where it is going
	if look <= w.limit || justOrdered || w.Thwart > s.tenths(beforeDetour) {
		return 0
	}
	shift := uint(max(bits.Len64(uint64(look+2*w.radius))-11, 0))
	var room [mostThreats]threat
	threats := s.findThreats(w, room[:0], look, shift)
	straight := w.heading.times(look >> shift)
	least := danger(threats, straight)
	if least == 0 {
		return 0
	}
	best := int8(0)
	least += changeCost * abs(int64(w.Swerve))
	s.bounds = s.ground.appendWalls(s.bounds[:0], w.unit, w.radius, true)
	for notch := int8(1); int(notch) < len(swerves); notch++ {
		for _, swerve := range [...]int8{notch, -notch} {
			cost := turnCost*(fineOne-swerves[notch].X)>>fineBits + changeCost*abs(int64(swerve-w.Swerve))
			if swerve < 0 {
				cost += wrongSideCost
			}
			if cost >= least || !allows(s.bounds, swerved(w.heading, swerve).times(w.radius), w.radius/8) {
				continue
			}
			cost += danger(threats, swerved(straight, swerve))
			if cost < least {
				best, least = swerve, cost
			}
		}
	}
	return best
}

// findThreats appends the nearest units ahead that are not drawing away.
func (s *stepper) findThreats(w *walker, threats []threat, look int64, shift uint) []threat {
	var nearest [mostThreats]struct {
		other    *body
		distance int64
	}
	count, me, alike := 0, w.body, w.speed/6
	middle, reach, own := me.at.add(w.heading.times(look*5/8)), look*5/8+w.radius, w.heading.times(w.speed)
	for _, span := range s.near.around(middle, reach) {
		bodies := s.near.bodies[span.from:span.to]
		for i := range bodies {
			other := &bodies[i]
			// A unit that flows along with this one is no threat, and most of a crowd does.
			if drift := own.sub(other.flow.vec()); abs(drift.X)+abs(drift.Y) <= alike {
				continue
			}
			closing := own.sub(other.step.vec())
			off, way := other.at.sub(middle), other.at.sub(me.at)
			if max(abs(off.X), abs(off.Y)) > reach+int64(other.radius) || way.dot(closing) <= 0 || way.dot(own) <= 0 {
				continue
			}
			distance := way.dot(way) - int64(other.radius)*int64(other.radius)
			if count == mostThreats && distance >= nearest[count-1].distance || abs(other.height-me.height) >= s.headroom {
				continue
			}
			count = min(count+1, mostThreats)
			at := count - 1
			for ; at > 0 && distance < nearest[at-1].distance; at-- {
				nearest[at] = nearest[at-1]
			}
			nearest[at].other, nearest[at].distance = other, distance
		}
	}
	const most = 1 << 14
	shrink := func(v vec) vec { return vec{min(max(v.X>>shift, -most), most), min(max(v.Y>>shift, -most), most)} }
	for _, found := range nearest[:count] {
		other := found.other
		apart := min((w.radius+int64(other.radius)+w.elbowRoom())>>shift, most)
		t := threat{shrink(other.at.sub(me.at)), shrink(other.step.vec().scaled(look, w.speed)), apart * apart, firmWeight}
		if other.state != Holding && other.claim > w.rank {
			t.weight = yieldingWeight
		}
		threats = append(threats, t)
	}
	return threats
}

// danger returns the cost of the worst collision on a walk: the more squarely
// and the sooner two units meet, the higher.
func danger(threats []threat, travel vec) (worst int64) {
	for i := range threats {
		t := &threats[i]
		closing := travel.sub(t.travel)
		approach, speed := t.way.dot(closing), closing.dot(closing)
		miss, clearance := t.way.cross(closing), t.apart*speed
		if approach <= 0 || miss*miss >= clearance {
			continue
		}
		// They touch about this far into the walk, out of 256.
		when := (approach - root(clearance-miss*miss)) << 8 / speed
		if when < 256 {
			depth := 256 - min(miss*miss/(clearance>>8+1), 256)
			worst = max(worst, t.weight*(64+depth*3/4)*(256-max(when, 0))>>8)
		}
	}
	return worst
}

package physics

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// system finds the impulses that satisfy several constraints at once. It serves
// joints, impacts and heavily loaded contacts, which need more range and more
// accuracy than the kernels give.
//
// A body's velocity and swirl are multiplied by the root of its mass, and each
// constraint is scaled to length 1. Energy is then half a squared length, and no
// coefficient exceeds 1, whatever the masses.
type system struct {
	members   []member // the first stands for every body that impulses don't move
	memberOf  []int32  // by body slot
	equations []equation
	free      []search // for conjugate
}

type member struct {
	slot          int32
	root, invRoot fixed.Num // of its mass
	motion        fixed.Vec3
	trial         fixed.Vec3 // zero outside conjugate
}

// line is a direction in which two bodies can move against each other.
type line struct {
	a, b     int32 // members
	onA, onB fixed.Vec3
	// size is the length that onA and onB had before they were scaled, or zero if
	// nothing can move this way. A speed is divided by it, and an impulse multiplied.
	size  fixed.Num
	drift fixed.Num // the part of the speed that kinematic bodies supply
}

// equation asks for an impulse from low to high with which
//
//	speed + bias + give×(impulse - rest) = 0, where give is 1/firmness - 1.
type equation struct {
	line
	impulse, low, high   fixed.Num
	bias, rest, firmness fixed.Num
	// Friction follows the equations of its contact's points, and is limited to
	// the sum of their impulses, each times its grip.
	points int32
	grip   fixed.Num
}

const (
	// These bounds leave room for the sums of a system. Should a body have
	// hundreds of the largest impulses, its motion wraps, and is then limited.
	maxImpulse = fixed.One << 24
	maxMotion  = fixed.One << 26
	maxLever   = fixed.One << 10 // in radii of gyration

	// nearlyRigid leaves just enough give that constraints which contradict each other have a solution.
	nearlyRigid = fixed.One - fixed.One>>22
)

// reset empties the system, for a world with the given number of body slots.
func (s *system) reset(slots int) {
	for _, m := range s.members {
		s.memberOf[m.slot] = 0
	}
	for len(s.memberOf) <= slots {
		s.memberOf = append(s.memberOf, 0)
	}
	s.members, s.equations = append(s.members[:0], member{}), s.equations[:0]
}

// admit returns a body's index among the members, and adds it if it is new.
func (s *system) admit(slot int32, b *body) int32 {
	if b.Kind == Dynamic && s.memberOf[slot] == 0 {
		root := fixed.Sqrt(b.Mass)
		s.memberOf[slot] = int32(len(s.members))
		s.members = append(s.members, member{slot: slot, root: root, invRoot: fixed.One.Div(root)})
	}
	return s.memberOf[slot]
}

func (v motion) wide() fixed.Vec3 {
	return fixed.Vec3{X: widen(int64(v.x)), Y: widen(int64(v.y)), Z: widen(int64(v.swirl))}
}

func (m *member) setVelocity(v motion) { m.motion = v.wide().Scale(m.root) }

func (m *member) velocity() motion {
	v := m.motion.Scale(m.invRoot)
	return limited(narrow(v.X), narrow(v.Y), narrow(v.Z))
}

// mul is Num.Mul for the inner loops, whose products are known to be in range.
// It takes a third of the time.
func mul(a, b fixed.Num) fixed.Num {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return (fixed.Num(hi)-a>>63&b-b>>63&a)<<32 + fixed.Num(lo>>31+1)>>1
}

func dot(v, w *fixed.Vec3) fixed.Num { return mul(v.X, w.X) + mul(v.Y, w.Y) + mul(v.Z, w.Z) }

func addScaled(to, v *fixed.Vec3, factor fixed.Num) {
	to.X += mul(v.X, factor)
	to.Y += mul(v.Y, factor)
	to.Z += mul(v.Z, factor)
}

// pair is two bodies, and where a system has them.
type pair struct {
	a, b             *body
	memberA, memberB int32
}

func (s *system) pair(slotA, slotB int32, a, b *body) pair {
	return pair{a, b, s.admit(slotA, a), s.admit(slotB, b)}
}

func (p pair) reducedMass() fixed.Num {
	share := shareOf(p.a, p.b)
	return max(p.a.Mass.Mul(share), p.b.Mass.Mul(fixed.One-share))
}

// line returns the unscaled line of a force with the given levers. A zero
// direction with levers of 1 is a torque.
func (s *system) line(p pair, direction fixed.Vec2, leverA, leverB fixed.Num) line {
	l := line{a: p.memberA, b: p.memberB}
	side := func(b *body, member int32, lever fixed.Num) (fixed.Vec3, fixed.Num) {
		arm := fixed.Clamp(lever.Mul(widen(int64(b.InvGyration))), -maxLever, maxLever)
		on := fixed.Vec3{X: direction.X, Y: direction.Y, Z: arm}
		if member == 0 {
			return fixed.Vec3{}, on.Dot(b.motion().wide())
		}
		return on.Scale(s.members[member].invRoot), 0
	}
	onA, driftA := side(p.a, l.a, leverA)
	onB, driftB := side(p.b, l.b, leverB)
	l.onA, l.onB, l.drift = onA.Neg(), onB, driftB-driftA
	return l
}

// normalized scales a line to length 1.
func (l line) normalized() line {
	const shortest = fixed.One >> 22
	l.size = fixed.Hypot(l.onA.Len(), l.onB.Len())
	if l.size < shortest {
		return line{a: l.a, b: l.b}
	}
	inverse := fixed.One.Div(l.size)
	l.onA, l.onB, l.drift = l.onA.Scale(inverse), l.onB.Scale(inverse), fixed.Clamp(l.drift.Mul(inverse), -maxMotion, maxMotion)
	return l
}

func (l line) reversed() line {
	l.onA, l.onB, l.drift = l.onA.Neg(), l.onB.Neg(), -l.drift
	return l
}

// scaled converts a speed in m/s to the line's units.
func (l *line) scaled(speed fixed.Num) fixed.Num {
	if l.size == 0 || speed == 0 {
		return 0
	}
	return fixed.Clamp(speed.Div(l.size), -maxMotion, maxMotion)
}

// addContact appends equations for the chosen points of a contact, and then one for its friction.
func (s *system) addContact(p pair, c *contact, chosen pointSet, friction fixed.Num32) {
	normal, offset := c.Normal.vec(), c.Offset.vec()
	along := s.line(p, normal.perp().wideUnit(), widen(int64(c.Depth)), widen(int64(c.Depth)-offset.dot(normal))).normalized()
	count := int32(0)
	for point := range c.Points[:c.Count] {
		if chosen.has(point) {
			lever := int64(c.Points[point].Lever)
			l := s.line(p, normal.wideUnit(), widen(lever), widen(lever-offset.cross(normal))).normalized()
			s.equations = append(s.equations, equation{
				line: l, high: maxImpulse, firmness: nearlyRigid, grip: fixed.MulDiv(friction.Num(), along.size, l.size),
			})
			count++
		}
	}
	s.equations = append(s.equations, equation{line: along, firmness: nearlyRigid, points: count})
}

func (s *system) speed(l *line) fixed.Num {
	return dot(&l.onA, &s.members[l.a].motion) + dot(&l.onB, &s.members[l.b].motion) + l.drift
}

func (s *system) apply(l *line, impulse fixed.Num) {
	addScaled(&s.members[l.a].motion, &l.onA, impulse)
	addScaled(&s.members[l.b].motion, &l.onB, impulse)
}

// solveEach satisfies the equations one after the other, and returns the
// largest change that this made to a speed, in m/s.
func (s *system) solveEach(equations []equation) (largest fixed.Num) {
	for i := range equations {
		e := &equations[i]
		if e.points > 0 {
			e.high = 0
			for k := i - int(e.points); k < i; k++ {
				e.high += min(equations[k].impulse.Mul(equations[k].grip), maxImpulse/2)
			}
			e.low = -e.high
		}
		impulse := e.low
		if e.low < e.high {
			impulse = fixed.Clamp(e.rest+mul(e.impulse-e.rest-s.speed(&e.line)-e.bias, e.firmness), e.low, e.high)
		}
		if change := impulse - e.impulse; change != 0 && e.size != 0 {
			e.impulse = impulse
			s.apply(&e.line, change)
			largest = max(largest, change.Abs().Mul(e.size))
		}
	}
	return largest
}

// solve works until no speed is wrong by more than tolerance, for up to about
// the given number of passes, and returns how many it made.
func (s *system) solve(equations []equation, tolerance fixed.Num, passes int) int {
	made := 1
	for ; s.solveEach(equations) > tolerance && made < passes; made++ {
		if made > 1 {
			made += s.conjugate(equations, tolerance, passes-made)
		}
	}
	return made
}

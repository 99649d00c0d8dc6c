package physics3d

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
	"github.com/lockstep/lockstep/kit/internal/fast"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

type (
	// sixfold is a velocity and a swirl.
	sixfold  = [2]fixed.Vec3
	line     = constraint.Line[sixfold]
	equation = constraint.Equation[sixfold]
)

const (
	maxImpulse  = constraint.MaxImpulse
	nearlyRigid = constraint.NearlyRigid
)

// system solves what needs more range and more accuracy than the kernels give.
type system struct {
	constraint.System[sixfold]
	started []sixfold // by member: its motion before any impulse
}

func (s *system) reset(slots int) {
	s.Reset(slots)
	s.started = append(s.started[:0], sixfold{})
}

// setVelocity takes a member's velocity, with something added to its linear part.
func (s *system) setVelocity(member int, v motion, more vec) {
	m := &s.Members[member]
	m.Motion = sixfold{fast.Scale(v.linear.vec().add(more).wide(), m.Root), fast.Scale(v.swirl.vec().wide(), m.Root)}
	for len(s.started) <= member {
		s.started = append(s.started, sixfold{})
	}
	s.started[member] = m.Motion
}

// change returns what the impulses have done to a member's velocity and swirl.
func (s *system) change(member int) (linear, swirl vec) {
	m, started := &s.Members[member], &s.started[member]
	return narrowVec(m.Motion[0].Sub(started[0]).Scale(m.InvRoot)), narrowVec(m.Motion[1].Sub(started[1]).Scale(m.InvRoot))
}

// side is one body of a pair, and where a system has it.
type side struct {
	*pose
	member  int32
	invRoot fixed.Num
}

type pair struct{ a, b side }

func (s *system) pair(slotA, slotB int32, a, b *pose) pair {
	memberA, memberB := s.Admit(slotA, a.Mass), s.Admit(slotB, b.Mass)
	return pair{side{a, memberA, s.Members[memberA].InvRoot}, side{b, memberB, s.Members[memberB].InvRoot}}
}

// on returns how a force and a moment about its centre move a body. For one that
// they don't move, it returns instead the body's speed along them.
func (s *side) on(force vec, moment fixed.Vec3) (_ sixfold, drift fixed.Num) {
	if s.Kind == Static {
		return sixfold{}, 0
	}
	var swirl fixed.Vec3
	if s.even() {
		swirl = fast.Scale(moment, fixed.Num(s.InvGyration.X)<<(32-agilityBits))
	} else {
		agile := s.agile.from(agilityBits)
		swirl = fast.Unrotate(&agile, moment)
	}
	if s.member == 0 {
		return sixfold{}, force.wideUnit().Dot(s.Velocity.vec().wide()) + swirl.Dot(s.Swirl.vec().wide())
	}
	return sixfold{fast.Scale(s.Locks.free(force).wideUnit(), s.invRoot), fast.Scale(swirl, s.invRoot)}, 0
}

// line returns the unscaled line of a unit force on B, or none, with its moments about the two centres.
func (p *pair) line(force vec, momentA, momentB fixed.Vec3) line {
	onA, driftA := p.a.on(force.neg(), momentA.Neg())
	onB, driftB := p.b.on(force, momentB)
	return line{A: p.a.member, B: p.b.member, OnA: onA, OnB: onB, Drift: driftA + driftB}
}

// force is line for a force at the given levers.
func (p *pair) force(direction vec, leverA, leverB fixed.Vec3) line {
	return p.line(direction, fast.Cross(leverA, direction.wideUnit()), fast.Cross(leverB, direction.wideUnit()))
}

// torque is line for a moment alone.
func (p *pair) torque(moment fixed.Vec3) line { return p.line(vec{}, moment, moment) }

// magnitudeOf returns a number whose highest bit is that of a line's largest coefficient.
func magnitudeOf(l *line) uint64 {
	return fast.Magnitude(l.OnA[0]) | fast.Magnitude(l.OnA[1]) | fast.Magnitude(l.OnB[0]) | fast.Magnitude(l.OnB[1])
}

func lengthOf(l *line) fixed.Num {
	by, sum := bits.Len64(magnitudeOf(l))-29, int64(0)
	for _, part := range [...]*fixed.Vec3{&l.OnA[0], &l.OnA[1], &l.OnB[0], &l.OnB[1]} {
		v := fast.Shift(*part, -by)
		sum += int64(v.X*v.X + v.Y*v.Y + v.Z*v.Z)
	}
	return fast.Shift(fixed.Vec3{X: fixed.Sqrt(fixed.Num(sum))}, by-16).X
}

// shrink divides a line by a size that is at least its length.
func shrink(l *line, size fixed.Num) {
	const shortest = fixed.One >> 22
	if size < shortest {
		*l = line{A: l.A, B: l.B}
		return
	}
	by := bits.Len64(uint64(size)) - 31
	inverse := 1 << 61 / fast.Shift(fixed.Vec3{X: size}, -by).X
	for _, part := range [...]*fixed.Vec3{&l.OnA[0], &l.OnA[1], &l.OnB[0], &l.OnB[1]} {
		v := fast.Shift(*part, -by)
		*part = fixed.Vec3{X: (v.X*inverse + 1<<28) >> 29, Y: (v.Y*inverse + 1<<28) >> 29, Z: (v.Z*inverse + 1<<28) >> 29}
	}
	l.Size = size
	l.Drift = l.Scaled(l.Drift)
}

// normalized scales a line to length 1.
func normalized(l line) line {
	shrink(&l, lengthOf(&l))
	return l
}

// rowSet has a bit for each of a contact's rows.
type rowSet uint16

// addContact appends equations for some points of a touch and then for its
// friction, and returns the rows that they stand for.
func (s *system) addContact(p *pair, t touch, points pointSet, m material) rowSet {
	levers := func(at vec) (a, b fixed.Vec3) {
		return t.frame.rotate(at).wide(), t.frame.rotate(at.sub(t.apart)).wide()
	}
	first, rows := len(s.Equations), rowSet(points)
	for point, at := range t.Points[:t.Count] {
		if points.has(point) {
			leverA, leverB := levers(vec{int64(at.U), int64(at.V), int64(t.Depth)})
			s.Equations = append(s.Equations, equation{Line: normalized(p.force(t.frame.z, leverA, leverB)), High: maxImpulse, Firmness: nearlyRigid})
		}
	}
	count, unit := len(s.Equations)-first, s.Equations[first].Size
	for i := first; i < len(s.Equations); i++ {
		s.Equations[i].Grip = unit.Div(s.Equations[i].Size)
	}
	resist := func(row int, coefficient fixed.Num32, lines ...line) {
		var size fixed.Num
		for i := range lines {
			size = max(size, lengthOf(&lines[i]))
		}
		friction := equation{
			Firmness: nearlyRigid, Points: int16(count), Skip: int16(len(s.Equations) - first - count), Paired: len(lines) == 2,
			Grip: max(fixed.MulDiv(coefficient.Num(), size, unit), 1),
		}
		for i := range lines {
			shrink(&lines[i], size)
			friction.Line, rows = lines[i], rows|1<<(row+i)
			s.Equations = append(s.Equations, friction)
		}
	}
	if m.friction != 0 {
		middle, radius := t.patch(t.within(m.radius/256 + touchGap))
		leverA, leverB := levers(middle)
		resist(rubRow, m.friction, p.force(t.frame.x, leverA, leverB), p.force(t.frame.y, leverA, leverB))
		if radius = m.twistRadius(radius); radius > 0 {
			resist(twistRow, m.friction, p.torque(t.frame.z.times(radius).wide()))
		}
	}
	if m.rolling != 0 {
		resist(rollRow, m.rolling, p.torque(t.frame.x.times(m.radius).wide()), p.torque(t.frame.y.times(m.radius).wide()))
	}
	return rows
}

func (p *pair) reducedMass() fixed.Num { return rigid.ReducedMass(p.a.Mass, p.b.Mass) }

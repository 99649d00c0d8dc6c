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

// set gives a line how a force and a moment about its centre move a body. For one
// that they don't move, it returns instead the body's speed along them.
func (s *side) set(on *sixfold, force, moment vec) (drift fixed.Num) {
	if s.Kind == Static {
		*on = sixfold{}
		return 0
	}
	const by = lengthBits + agilityBits - 32
	m := &s.agile
	swirl := vec{m.x.product(moment), m.y.product(moment), m.z.product(moment)}.scale(1, by).from(32)
	if s.member == 0 {
		*on = sixfold{}
		return force.wideUnit().Dot(s.Velocity.vec().wide()) + swirl.Dot(s.Swirl.vec().wide())
	}
	on[0], on[1] = fixed.Vec3{}, fixed.Vec3{X: fast.Mul(swirl.X, s.invRoot), Y: fast.Mul(swirl.Y, s.invRoot), Z: fast.Mul(swirl.Z, s.invRoot)}
	if force != (vec{}) {
		// The inverse root is below 2⁷, and a direction's last bits matter less than its own.
		on[0] = s.Locks.free(force).scale(1, 7).scale(int64(s.invRoot), unitBits-7).from(32)
	}
	return 0
}

// setLine makes the unscaled line of a unit force on B, or none, with its moments about the two centres.
func (p *pair) setLine(l *line, force, momentA, momentB vec) {
	l.A, l.B, l.Size = p.a.member, p.b.member, 0
	l.Drift = p.a.set(&l.OnA, force.neg(), momentA.neg()) + p.b.set(&l.OnB, force, momentB)
}

// force returns the line of a force at the given levers.
func (p *pair) force(direction, leverA, leverB vec) (l line) {
	p.setLine(&l, direction, leverA.cross(direction), leverB.cross(direction))
	return l
}

// torque returns the line of moments alone.
func (p *pair) torque(onA, onB vec) (l line) {
	p.setLine(&l, vec{}, onA, onB)
	return l
}

// magnitudeOf returns a number whose highest bit is that of a line's largest coefficient.
func magnitudeOf(l *line) uint64 {
	return fast.Magnitude(l.OnA[0]) | fast.Magnitude(l.OnA[1]) | fast.Magnitude(l.OnB[0]) | fast.Magnitude(l.OnB[1])
}

// lengthOf returns the length of a line with a magnitude, rounded up by a few parts in 2²⁸.
func lengthOf(l *line, magnitude uint64) fixed.Num {
	by := bits.Len64(magnitude) - 29
	up, down := uint(max(-by, 0))&63, uint(max(by, 0))&63
	square := func(v *fixed.Vec3) fixed.Num {
		x, y, z := int64(v.X)<<up>>down, int64(v.Y)<<up>>down, int64(v.Z)<<up>>down
		return fixed.Num(x*x + y*y + z*z)
	}
	length := fixed.Sqrt(square(&l.OnA[0])+square(&l.OnA[1])+square(&l.OnB[0])+square(&l.OnB[1]))>>16 + 4
	return length<<down>>up + 1
}

// shrink divides a line by a size that is more than its length.
func shrink(l *line, size fixed.Num) {
	const shortest = fixed.One >> 22
	if size < shortest {
		*l = line{A: l.A, B: l.B}
		return
	}
	by := bits.Len64(uint64(size)) - 31
	up, down := uint(max(-by, 0))&63, uint(max(by, 0))&63
	inverse := fixed.Num(1 << 61 / (int64(size) << up >> down))
	divide := func(v *fixed.Vec3) {
		v.X, v.Y, v.Z = (v.X<<up>>down*inverse+1<<28)>>29, (v.Y<<up>>down*inverse+1<<28)>>29, (v.Z<<up>>down*inverse+1<<28)>>29
	}
	divide(&l.OnA[0])
	divide(&l.OnA[1])
	divide(&l.OnB[0])
	divide(&l.OnB[1])
	l.Size = size
	l.Drift = l.Scaled(l.Drift)
}

// normalized scales a line to length 1.
func normalized(l line) line {
	shrink(&l, lengthOf(&l, magnitudeOf(&l)))
	return l
}

// rowSet has a bit for each of a contact's rows.
type rowSet uint16

// addContact appends equations for some points of a touch and then for its
// friction, and returns the rows that they stand for.
func (s *system) addContact(p *pair, t touch, points pointSet, m material) rowSet {
	levers := func(at vec) (a, b vec) {
		return t.frame.rotate(at), t.frame.rotate(at.sub(t.apart))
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
			size = max(size, lengthOf(&lines[i], magnitudeOf(&lines[i])))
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
	about := func(axis vec, radius int64) line { return p.torque(axis.times(radius), axis.times(radius)) }
	if m.friction != 0 {
		middle, radius := t.patch(t.within(m.radius/256 + touchGap))
		leverA, leverB := levers(middle)
		resist(rubRow, m.friction, p.force(t.frame.x, leverA, leverB), p.force(t.frame.y, leverA, leverB))
		radius = m.twistRadius(radius)
		if radius > 0 {
			resist(twistRow, m.friction, about(t.frame.z, radius))
		}
	}
	if m.rolling != 0 {
		resist(rollRow, m.rolling, about(t.frame.x, m.radius), about(t.frame.y, m.radius))
	}
	return rows
}

func (p *pair) reducedMass() fixed.Num { return rigid.ReducedMass(p.a.Mass, p.b.Mass) }

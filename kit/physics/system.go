package physics

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

type (
	// threefold is a velocity and a swirl.
	threefold = [1]fixed.Vec3
	member    = constraint.Member[threefold]
	line      = constraint.Line[threefold]
	equation  = constraint.Equation[threefold]
)

// system solves what needs more range and more accuracy than the kernels give.
type system struct{ constraint.System[threefold] }

const (
	maxImpulse  = constraint.MaxImpulse
	maxMotion   = constraint.MaxMotion
	nearlyRigid = constraint.NearlyRigid
	maxLever    = fixed.One << 10 // in radii of gyration
)

func (v motion) wide() fixed.Vec3 {
	return fixed.Vec3{X: widen(int64(v.x)), Y: widen(int64(v.y)), Z: widen(int64(v.swirl))}
}

func setMotion(m *member, v motion) { m.Motion[0] = v.wide().Scale(m.Root) }

func velocityOf(m *member) motion {
	v := m.Motion[0].Scale(m.InvRoot)
	return limited(narrow(v.X), narrow(v.Y), narrow(v.Z))
}

// pair is two bodies, and where a system has them.
type pair struct {
	a, b             *body
	memberA, memberB int32
}

func (s *system) pair(slotA, slotB int32, a, b *body) pair {
	return pair{a, b, s.Admit(slotA, a.Mass), s.Admit(slotB, b.Mass)}
}

func (p pair) reducedMass() fixed.Num { return rigid.ReducedMass(p.a.Mass, p.b.Mass) }

// line returns the unscaled line of a force with the given levers. A zero
// direction with levers of 1 is a torque.
func (s *system) line(p pair, direction fixed.Vec2, leverA, leverB fixed.Num) line {
	l := line{A: p.memberA, B: p.memberB}
	side := func(b *body, member int32, lever fixed.Num) (fixed.Vec3, fixed.Num) {
		arm := fixed.Clamp(lever.Mul(widen(int64(b.InvGyration))), -maxLever, maxLever)
		on := fixed.Vec3{X: direction.X, Y: direction.Y, Z: arm}
		if member == 0 {
			return fixed.Vec3{}, on.Dot(b.motion().wide())
		}
		return on.Scale(s.Members[member].InvRoot), 0
	}
	onA, driftA := side(p.a, l.A, leverA)
	onB, driftB := side(p.b, l.B, leverB)
	l.OnA[0], l.OnB[0], l.Drift = onA.Neg(), onB, driftB-driftA
	return l
}

// normalized scales a line to length 1.
func normalized(l line) line {
	const shortest = fixed.One >> 22
	l.Size = fixed.Hypot(l.OnA[0].Len(), l.OnB[0].Len())
	if l.Size < shortest {
		return line{A: l.A, B: l.B}
	}
	inverse := fixed.One.Div(l.Size)
	l.OnA[0], l.OnB[0], l.Drift = l.OnA[0].Scale(inverse), l.OnB[0].Scale(inverse), fixed.Clamp(l.Drift.Mul(inverse), -maxMotion, maxMotion)
	return l
}

// addContact appends equations for the chosen points of a contact, and then one for its friction.
func (s *system) addContact(p pair, c *contact, chosen pointSet, friction fixed.Num32) {
	normal, offset := c.Normal.vec(), c.Offset.vec()
	along := normalized(s.line(p, normal.perp().wideUnit(), widen(int64(c.Depth)), widen(int64(c.Depth)-offset.dot(normal))))
	count := int16(0)
	for point := range c.Points[:c.Count] {
		if chosen.has(point) {
			lever := int64(c.Points[point].Lever)
			l := normalized(s.line(p, normal.wideUnit(), widen(lever), widen(lever-offset.cross(normal))))
			s.Equations = append(s.Equations, equation{
				Line: l, High: maxImpulse, Firmness: nearlyRigid, Grip: fixed.MulDiv(friction.Num(), along.Size, l.Size),
			})
			count++
		}
	}
	s.Equations = append(s.Equations, equation{Line: along, Firmness: nearlyRigid, Points: count})
}

// Package constraint finds the impulses that satisfy several constraints between
// rigid bodies at once. In 2D and 3D physics it serves joints, impacts and
// heavily loaded contacts, which need more range and more accuracy than the
// vector kernels give.
//
// A body's velocity and swirl are multiplied by the root of its mass, and each
// constraint is scaled to length 1. Energy is then half a squared length, and no
// coefficient exceeds 1, whatever the masses.
//
//lockstep:deterministic
package constraint

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// Motion is how a body moves: three numbers in the plane, and six in space.
type Motion interface{ [1]fixed.Vec3 | [2]fixed.Vec3 }

// System is some bodies and the equations between them.
type System[M Motion] struct {
	Members   []Member[M] // the first stands for every body that impulses don't move
	MemberOf  []int32     // by body slot
	Equations []Equation[M]
	free      []search[M] // for conjugate
}

// Member is a dynamic body.
type Member[M Motion] struct {
	Slot          int32
	Root, InvRoot fixed.Num // of its mass
	Motion        M
	trial         M // zero outside conjugate
}

// Line is a direction in which two bodies can move against each other.
type Line[M Motion] struct {
	A, B     int32 // members
	OnA, OnB M     // once scaled, each coordinate in space is less than 1 by at least 2⁻³⁰
	// Size is the length that OnA and OnB had before they were scaled, or zero if
	// nothing can move this way. A speed is divided by it, and an impulse multiplied.
	Size  fixed.Num
	Drift fixed.Num // the part of the speed that kinematic bodies supply
}

// Equation asks for an impulse from Low to High with which
//
//	speed + Bias + give×(Impulse - Rest) = 0, where give is 1/Firmness - 1.
type Equation[M Motion] struct {
	Line[M]
	Impulse, Low, High   fixed.Num
	Bias, Rest, Firmness fixed.Num
	// Friction comes after the equations of its contact's Points, with Skip others
	// between. It is limited to the sum of their impulses, each times its Grip,
	// and that times its own Grip if it has one.
	Points, Skip int16
	// Paired friction shares its limit with the next equation, as two coordinates
	// of one impulse. Both have the same Size, so one may be shorter than 1.
	Paired bool
	Grip   fixed.Num
}

const (
	// MaxImpulse and MaxMotion leave room for the sums of a system. Should a body
	// have hundreds of the largest impulses, its motion wraps, and is then limited.
	MaxImpulse = fixed.One << 24
	MaxMotion  = fixed.One << 26

	// NearlyRigid leaves just enough give that constraints which contradict each other have a solution.
	NearlyRigid = fixed.One - fixed.One>>22
)

// Reserve makes room for so many body slots, members and equations.
func (s *System[M]) Reserve(slots, members, equations int) {
	s.MemberOf, s.Members = rigid.Reserve(s.MemberOf, slots+1), rigid.Reserve(s.Members, members)
	s.Equations, s.free = rigid.Reserve(s.Equations, equations), rigid.Reserve(s.free, equations)
}

// Reset empties the system, for a world with the given number of body slots.
func (s *System[M]) Reset(slots int) {
	for i := range s.Members {
		s.MemberOf[s.Members[i].Slot] = 0
	}
	for len(s.MemberOf) <= slots {
		s.MemberOf = append(s.MemberOf, 0)
	}
	s.Members, s.Equations = append(s.Members[:0], Member[M]{}), s.Equations[:0]
}

// Admit returns a body's index among the members, and adds it if it is new and has a mass.
func (s *System[M]) Admit(slot int32, mass fixed.Num) int32 {
	if mass != 0 && s.MemberOf[slot] == 0 {
		root := fixed.Sqrt(mass)
		s.MemberOf[slot] = int32(len(s.Members))
		s.Members = append(s.Members, Member[M]{Slot: slot, Root: root, InvRoot: fixed.One.Div(root)})
	}
	return s.MemberOf[slot]
}

// Dot returns the dot product, where v is part of a scaled line. The result must be in range.
//
//lockstep:allow it multiplies by the halves of a number, and puts the scale back
func Dot[M Motion](v, w *M) fixed.Num {
	a, b := &(*v)[0], &(*w)[0]
	if len(*v) == 1 {
		return fast.Mul(a.X, b.X) + fast.Mul(a.Y, b.Y) + fast.Mul(a.Z, b.Z)
	}
	// In space each coordinate of v is below 1, so its product with half a Num fits.
	c, d := &(*v)[len(*v)-1], &(*w)[len(*v)-1]
	whole := a.X*nearest(b.X) + a.Y*nearest(b.Y) + a.Z*nearest(b.Z) + c.X*nearest(d.X) + c.Y*nearest(d.Y) + c.Z*nearest(d.Z)
	fine := a.X*rest(b.X)>>3 + a.Y*rest(b.Y)>>3 + a.Z*rest(b.Z)>>3 + c.X*rest(d.X)>>3 + c.Y*rest(d.Y)>>3 + c.Z*rest(d.Z)>>3
	return whole + (fine+1<<28)>>29
}

// nearest and rest split a number into an integer and at most half of one.
func nearest(x fixed.Num) fixed.Num { return (x + fixed.Half) >> 32 }
func rest(x fixed.Num) fixed.Num    { return fixed.Num(int32(x)) }

// AddScaled adds v×factor, where v is part of a scaled line. The result must be in range.
//
//lockstep:allow it multiplies by the halves of a number, and puts the scale back
func AddScaled[M Motion](to, v *M, factor fixed.Num) {
	sum, a := &(*to)[0], &(*v)[0]
	if len(*v) == 1 {
		*sum = fast.AddScaled(*sum, *a, factor)
		return
	}
	more, b, whole, fine := &(*to)[len(*v)-1], &(*v)[len(*v)-1], nearest(factor), rest(factor)
	sum.X += a.X*whole + nearest(a.X*fine)
	sum.Y += a.Y*whole + nearest(a.Y*fine)
	sum.Z += a.Z*whole + nearest(a.Z*fine)
	more.X += b.X*whole + nearest(b.X*fine)
	more.Y += b.Y*whole + nearest(b.Y*fine)
	more.Z += b.Z*whole + nearest(b.Z*fine)
}

// Reversed returns the line that points the other way.
func (l Line[M]) Reversed() Line[M] {
	for i := range len(l.OnA) {
		l.OnA[i], l.OnB[i] = l.OnA[i].Neg(), l.OnB[i].Neg()
	}
	l.Drift = -l.Drift
	return l
}

// Scaled converts a speed in m/s to the line's units.
func (l *Line[M]) Scaled(speed fixed.Num) fixed.Num {
	if l.Size == 0 || speed == 0 {
		return 0
	}
	return fixed.Clamp(speed.Div(l.Size), -MaxMotion, MaxMotion)
}

// along returns the part of a line's speed that its members supply.
func (l *Line[M]) along(a, b *M) (speed fixed.Num) {
	if l.A != 0 {
		speed = Dot(&l.OnA, a)
	}
	if l.B != 0 {
		speed += Dot(&l.OnB, b)
	}
	return speed
}

func (l *Line[M]) push(a, b *M, impulse fixed.Num) {
	if l.A != 0 {
		AddScaled(a, &l.OnA, impulse)
	}
	if l.B != 0 {
		AddScaled(b, &l.OnB, impulse)
	}
}

// Speed returns how fast the bodies move along a line, in its units.
func (s *System[M]) Speed(l *Line[M]) fixed.Num {
	return l.along(&s.Members[l.A].Motion, &s.Members[l.B].Motion) + l.Drift
}

// Apply gives the bodies an impulse along a line.
func (s *System[M]) Apply(l *Line[M], impulse fixed.Num) {
	if impulse != 0 {
		l.push(&s.Members[l.A].Motion, &s.Members[l.B].Motion, impulse)
	}
}

// Solve works until no speed is wrong by more than tolerance, for up to about
// the given number of passes, and returns how many it made.
func (s *System[M]) Solve(equations []Equation[M], tolerance fixed.Num, passes int) int {
	made := 1
	for ; s.solveEach(equations) > tolerance && made < passes; made++ {
		if made > 1 {
			made += s.conjugate(equations, tolerance, passes-made)
		}
	}
	return made
}

// solveEach satisfies the equations one after the other, and returns the
// largest change that this made to a speed, in m/s.
func (s *System[M]) solveEach(equations []Equation[M]) (largest fixed.Num) {
	for i := 0; i < len(equations); i++ {
		e := &equations[i]
		if e.Points > 0 {
			e.High = e.frictionLimit(equations[:i-int(e.Skip)])
			e.Low = -e.High
		}
		if e.Paired {
			i++
			largest = max(largest, s.solvePair(e, &equations[i]))
			continue
		}
		impulse := e.Low
		if e.Low < e.High {
			impulse = fixed.Clamp(s.wanted(e), e.Low, e.High)
		}
		largest = max(largest, s.setImpulse(e, impulse))
	}
	return largest
}

// frictionLimit takes the equations up to the last of the contact's points.
func (e *Equation[M]) frictionLimit(before []Equation[M]) (limit fixed.Num) {
	for k := len(before) - int(e.Points); k < len(before); k++ {
		limit += min(before[k].Impulse.Mul(before[k].Grip), MaxImpulse/2)
	}
	if e.Grip != 0 {
		return min(limit.Mul(e.Grip), MaxImpulse)
	}
	return limit
}

// wanted returns the impulse that would satisfy an equation, if it had no limits.
func (s *System[M]) wanted(e *Equation[M]) fixed.Num {
	return e.Rest + fast.Mul(e.Impulse-e.Rest-s.Speed(&e.Line)-e.Bias, e.Firmness)
}

// setImpulse returns how much that changed the equation's speed, in m/s.
func (s *System[M]) setImpulse(e *Equation[M], impulse fixed.Num) fixed.Num {
	change := impulse - e.Impulse
	if change == 0 || e.Size == 0 {
		return 0
	}
	e.Impulse = impulse
	s.Apply(&e.Line, change)
	return change.Abs().Mul(e.Size)
}

// solvePair keeps two impulses within a circle. On its rim they are not free for conjugate.
func (s *System[M]) solvePair(first, second *Equation[M]) fixed.Num {
	var wanted fixed.Vec2
	if first.High > 0 {
		wanted = fixed.Vec2{X: s.wanted(first), Y: s.wanted(second)}
	}
	second.Low, second.High = first.Low, first.High
	if !wanted.Within(fixed.Vec2{}, first.High) {
		wanted = wanted.ClampLen(first.High)
		first.Low, first.High, second.Low, second.High = wanted.X, wanted.X, wanted.Y, wanted.Y
	}
	return max(s.setImpulse(first, wanted.X), s.setImpulse(second, wanted.Y))
}

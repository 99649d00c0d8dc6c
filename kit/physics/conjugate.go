package physics

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
)

// search is the state of conjugate gradients for one equation. Its numbers are
// magnified so that the largest residual starts near 16, which keeps their bits.
type search struct {
	*equation
	give, residual, step, response fixed.Num
}

// maxStep bounds residuals and steps. They grow for a while when masses differ.
const maxStep = fixed.One << 26

// squares is a sum of products, in 128 bits.
type squares struct{ hi, lo uint64 }

func (s *squares) add(a, b fixed.Num) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	var carry uint64
	s.lo, carry = bits.Add64(s.lo, lo, 0)
	s.hi += hi - uint64(a>>63&b+b>>63&a) + carry
}

func (s squares) positive() bool { return int64(s.hi) >= 0 && s != squares{} }

// over divides two positive sums.
func (s squares) over(t squares) fixed.Num {
	excess := uint(bits.Len64(s.hi|t.hi)) + 1 // of their bits over the 63 of a Num
	top := func(s squares) fixed.Num { return fixed.Num(s.hi<<(64-excess) | s.lo>>excess) }
	return top(s).Div(top(t))
}

// conjugate runs conjugate gradients on the equations whose impulses are inside
// their ranges, until one reaches an end. Solving each in turn takes about as
// many passes as one body is times heavier than another; this takes a few.
func (s *system) conjugate(equations []equation, tolerance fixed.Num, passes int) (made int) {
	magnify, residuals := s.findResiduals(equations)
	shrink, tolerance := fixed.One.Div(magnify), tolerance.Mul(magnify)/2
	for made < passes && residuals.positive() {
		made++
		curvature := s.tryStep()
		length, blocked := fixed.Num(0), true
		if curvature.positive() {
			length, blocked = s.limitStep(residuals.over(curvature), shrink)
		}
		before := residuals
		var largest fixed.Num
		residuals, largest = s.takeStep(length, magnify)
		if blocked || largest <= tolerance {
			break
		}
		keep := residuals.over(before)
		for i := range s.free {
			e := &s.free[i]
			e.step = e.step.Mul(keep).AddSat(e.residual)
			if e.step.Abs() > maxStep {
				return made
			}
		}
	}
	return made
}

// findResiduals lists the free equations, and returns the sum of their residuals' squares.
func (s *system) findResiduals(equations []equation) (magnify fixed.Num, sum squares) {
	s.free = s.free[:0]
	var largest fixed.Num
	for i := range equations {
		if e := &equations[i]; e.low < e.impulse && e.impulse < e.high && e.size != 0 && e.firmness >= fixed.Half {
			give := (fixed.One - e.firmness).Div(e.firmness)
			residual := -s.speed(&e.line) - e.bias - mul(give, e.impulse-e.rest)
			largest |= residual.Abs()
			s.free = append(s.free, search{equation: e, give: give, residual: residual})
		}
	}
	magnify = fixed.One << 20 >> max(bits.Len64(uint64(largest))-16, 0)
	for i := range s.free {
		e := &s.free[i]
		e.residual = mul(e.residual, magnify)
		e.step = e.residual
		sum.add(e.residual, e.residual)
	}
	return magnify, sum
}

// tryStep finds what the steps would do to the speeds, and returns twice the energy of that.
func (s *system) tryStep() (curvature squares) {
	for i := range s.free {
		e := &s.free[i]
		addScaled(&s.members[e.a].trial, &e.onA, e.step)
		addScaled(&s.members[e.b].trial, &e.onB, e.step)
	}
	for i := range s.free {
		e := &s.free[i]
		e.response = dot(&e.onA, &s.members[e.a].trial) + dot(&e.onB, &s.members[e.b].trial) + mul(e.give, e.step)
		curvature.add(e.response, e.step)
	}
	return curvature
}

// limitStep shortens a step that would take an impulse out of its range.
func (s *system) limitStep(length, shrink fixed.Num) (_ fixed.Num, shortened bool) {
	for i := range s.free {
		e := &s.free[i]
		room, step := e.high-e.impulse, mul(e.step, shrink)
		if step < 0 {
			room, step = e.impulse-e.low, -step
		}
		if step.Mul(length) > room {
			length, shortened = room.Div(step), true
		}
	}
	return length, shortened
}

// takeStep returns the sum of the new residuals' squares, and the largest of them as a speed.
func (s *system) takeStep(length, magnify fixed.Num) (sum squares, largest fixed.Num) {
	for i := range s.free {
		e := &s.free[i]
		s.members[e.a].trial, s.members[e.b].trial = fixed.Vec3{}, fixed.Vec3{}
		impulse := min(max(e.impulse.AddSat(fixed.MulDiv(e.step, length, magnify)), e.low), e.high)
		s.apply(&e.line, impulse-e.impulse)
		e.impulse = impulse
		e.residual = min(max(e.residual.SubSat(e.response.Mul(length)), -maxStep), maxStep)
		sum.add(e.residual, e.residual)
		largest = max(largest, e.residual.Abs().Mul(e.size))
	}
	return sum, largest
}

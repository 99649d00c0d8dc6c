package constraint

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// search is the state of conjugate gradients for one equation. Its numbers are
// magnified so that the largest residual starts near 16, which keeps their bits.
type search[M Motion] struct {
	*Equation[M]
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
func (s *System[M]) conjugate(equations []Equation[M], tolerance fixed.Num, passes int) (made int) {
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
func (s *System[M]) findResiduals(equations []Equation[M]) (magnify fixed.Num, sum squares) {
	s.free = s.free[:0]
	var largest fixed.Num
	for i := range equations {
		if e := &equations[i]; e.Low < e.Impulse && e.Impulse < e.High && e.Size != 0 && e.Firmness >= fixed.Half {
			give := (fixed.One - e.Firmness).Div(e.Firmness)
			residual := -s.Speed(&e.Line) - e.Bias - fast.Mul(give, e.Impulse-e.Rest)
			largest |= residual.Abs()
			s.free = append(s.free, search[M]{Equation: e, give: give, residual: residual})
		}
	}
	magnify = fixed.One << 20 >> max(bits.Len64(uint64(largest))-16, 0)
	for i := range s.free {
		e := &s.free[i]
		e.residual = fast.Mul(e.residual, magnify)
		e.step = e.residual
		sum.add(e.residual, e.residual)
	}
	return magnify, sum
}

// tryStep finds what the steps would do to the speeds, and returns twice the energy of that.
func (s *System[M]) tryStep() (curvature squares) {
	for i := range s.free {
		e := &s.free[i]
		e.push(&s.Members[e.A].trial, &s.Members[e.B].trial, e.step)
	}
	for i := range s.free {
		e := &s.free[i]
		e.response = e.along(&s.Members[e.A].trial, &s.Members[e.B].trial) + fast.Mul(e.give, e.step)
		curvature.add(e.response, e.step)
	}
	return curvature
}

// limitStep shortens a step that would take an impulse out of its range.
func (s *System[M]) limitStep(length, shrink fixed.Num) (_ fixed.Num, shortened bool) {
	for i := range s.free {
		e := &s.free[i]
		room, step := e.High-e.Impulse, fast.Mul(e.step, shrink)
		if step < 0 {
			room, step = e.Impulse-e.Low, -step
		}
		if step.Mul(length) > room {
			length, shortened = room.Div(step), true
		}
	}
	return length, shortened
}

// takeStep returns the sum of the new residuals' squares, and the largest of them as a speed.
func (s *System[M]) takeStep(length, magnify fixed.Num) (sum squares, largest fixed.Num) {
	var still M
	for i := range s.free {
		e := &s.free[i]
		s.Members[e.A].trial, s.Members[e.B].trial = still, still
		impulse := min(max(e.Impulse.AddSat(fixed.MulDiv(e.step, length, magnify)), e.Low), e.High)
		s.Apply(&e.Line, impulse-e.Impulse)
		e.Impulse = impulse
		e.residual = min(max(e.residual.SubSat(e.response.Mul(length)), -maxStep), maxStep)
		sum.add(e.residual, e.residual)
		largest = max(largest, e.residual.Abs().Mul(e.Size))
	}
	return sum, largest
}

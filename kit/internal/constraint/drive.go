package constraint

import "github.com/lockstep/lockstep/kit/fixed"

const (
	// A joint's error is undone like a spring at a quarter of the substep rate,
	// with a damping ratio of 2. JointRate is the share of it that is aimed at in
	// one substep, and JointGive the give of that softness.
	JointRate = fixed.One * 2820 / 10_000
	JointGive = fixed.One * 1143 / 10_000

	maxError = fixed.One << 11 // as a speed
)

// Softness is how an error is undone.
type Softness struct {
	Rate     fixed.Num // the share of it that is aimed at in one substep
	Firmness fixed.Num
}

// Hold asks for a speed of zero, with any impulse.
func (e *Equation[M]) Hold() {
	e.Low, e.High, e.Bias, e.Rest, e.Firmness = -MaxImpulse, MaxImpulse, 0, e.Impulse, NearlyRigid
}

// Allow lets the bodies cover a distance against the line, a number of times a second.
func (e *Equation[M]) Allow(distance, rate fixed.Num) {
	e.Bias = e.Scaled(fixed.Clamp(distance.Mul(rate), -maxError, maxError))
}

// Undo softly brings an offset along the line back to zero.
func (e *Equation[M]) Undo(offset fixed.Num, soft Softness, substepRate fixed.Num) {
	e.Allow(offset, substepRate.Mul(soft.Rate))
	e.Rest, e.Firmness = 0, soft.Firmness
}

// Drive asks for a speed, with a limited force.
func (e *Equation[M]) Drive(speed, maxForce, substepRate fixed.Num) {
	e.High = min(fixed.MulDiv(maxForce, e.Size, substepRate), MaxImpulse)
	e.Low, e.Bias = -e.High, e.Scaled(-speed)
}

// Spring takes a soft spring's force from where the bodies are, which keeps its
// energy. Above a twelfth of the substep rate that could run away, so the force
// is taken more and more from where they will be, which damps it.
func (e *Equation[M]) Spring(stretch, hertz, damping, substepRate fixed.Num) {
	frequency := fixed.TwoPi.Mul(hertz)
	phase := frequency.Div(substepRate)
	ahead := fixed.Clamp(2*phase-fixed.One, 0, fixed.One)
	drag := phase.Mul(2*damping + ahead.Mul(phase))
	pull := stretch.Mul(frequency).Mul(phase)

	e.Low, e.High, e.Firmness = -MaxImpulse, MaxImpulse, drag.Div(fixed.One+drag)
	if drag > fixed.One {
		e.Rest, e.Bias = 0, e.Scaled(fixed.Clamp(pull.Div(drag), -maxError, maxError))
	} else {
		e.Rest = -e.Scaled(fixed.Clamp(pull, -maxError, maxError))
	}
}

// Damper returns the equation that keeps a scaled line from swinging faster than
// the substeps can follow, under a stiffness in impulse per substep of travel.
// It is the zero equation if the swing is slow enough.
func Damper[M Motion](l Line[M], stiffness fixed.Num) Equation[M] {
	drag := min(stiffness.Mul(l.Size).Mul(l.Size), MaxImpulse) - fixed.Half
	if drag <= 0 {
		return Equation[M]{}
	}
	return Equation[M]{Line: l, Low: -MaxImpulse, High: MaxImpulse, Firmness: drag.Div(fixed.One + drag)}
}

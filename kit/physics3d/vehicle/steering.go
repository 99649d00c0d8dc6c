package vehicle

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// steer turns the wheels so that all of them circle one point.
func (v *Vehicle) steer(c *chassis, wanted, tick fixed.Num) {
	def := &v.Def
	v.Steer = fixed.MoveToward(v.Steer, wanted, def.SteerRate.Mul(tick))

	// That point is abreast of the axles that do not steer, or else of the center of mass.
	var pivot fixed.Num
	var unsteered int
	for i := range def.Axles {
		if a := &def.Axles[i]; a.Steer == 0 {
			pivot, unsteered = pivot+a.Position.Z, unsteered+1
		}
	}
	if unsteered > 0 {
		pivot /= fixed.Num(unsteered)
	} else {
		pivot = fast.Dot(c.body.Center.Sub(c.body.Position), c.basis.Z)
	}
	for i := range v.tyres {
		t, wheel := &v.tyres[i], &v.Wheels[i]
		a := &def.Axles[t.axle]
		t.heading, wheel.Steer = c.basis.Z, 0
		if a.Steer == 0 || v.Steer == 0 {
			continue
		}
		reach, lock := a.Position.Z-pivot, a.Steer
		if !def.Unassisted {
			useful := v.usefulLock(c, a, reach)
			lock = fixed.Clamp(lock, -useful, useful)
		}
		sin, cos := fixed.SinCos(lock.Mul(v.Steer))
		if reach.Abs() > a.Track/2 {
			cos = max(cos+fixed.MulDiv(t.mount.X, sin, reach), fixed.One/8)
		}
		local, _ := fast.Unit(fixed.Vec3{X: -sin, Z: cos})
		t.heading, wheel.Steer = fast.Rotate(&c.basis, local), fixed.Atan2(sin, cos)
	}
}

// usefulLock returns the angle of the tightest turn that the tyres can hold at
// this speed, and more when steering into a slide.
func (v *Vehicle) usefulLock(c *chassis, a *Axle, reach fixed.Num) fixed.Num {
	if v.Speed.Abs() < fixed.One {
		return fixed.HalfPi
	}
	// Friction is taken for that of good ground, where it is the root of Grip.
	holding := fixed.Sqrt(a.Grip).Mul(c.gravity.Len())
	turn := fixed.MulDiv(reach.Abs(), holding, v.Speed.Mul(v.Speed))
	slide := -fast.Dot(c.velocity, c.basis.X).Div(v.Speed) * fixed.Num(v.Steer.Sign())
	return turn + peakSlip/4 + fixed.Clamp(slide, 0, fixed.One)
}

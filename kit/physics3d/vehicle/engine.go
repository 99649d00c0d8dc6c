package vehicle

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Shares of MaxRPM.
const (
	shiftUpAt    = fixed.One * 92 / 100
	shiftDownTo  = fixed.One * 75 / 100
	limiterRange = fixed.One / 20 // over which the torque fades out
)

const (
	rpmPerRadian      = fixed.One * 9_549_297 / 1_000_000 // a second
	engineBraking     = fixed.One / 8                     // of Torque, at MaxRPM
	rollingResistance = fixed.One * 15 / 1000             // of the load
	// The wheels and what turns with them take this share of the chassis's mass to spin up.
	turningMass = fixed.One / 10
	// Under this speed the gearbox goes between forward and reverse.
	walkingPace = fixed.One
)

// pedals is the controls once the way of travel is settled.
type pedals struct {
	throttle, brake fixed.Num
	handbrake       bool
}

func (v *Vehicle) ratio(gear int) fixed.Num {
	if gear < 0 {
		return -v.Def.Reverse
	}
	return v.Def.Gears[gear-1]
}

// selectGear goes by the speed over the ground, so that wheelspin causes no change.
func (v *Vehicle) selectGear(controls Controls) pedals {
	throttle := fixed.Clamp(controls.Throttle, -fixed.One, fixed.One)
	p := pedals{throttle.Abs(), fixed.Clamp(controls.Brake, 0, fixed.One), controls.Handbrake}
	top := len(v.Def.Gears)
	if v.Gear != -1 {
		v.Gear = min(max(v.Gear, 1), top)
	}
	way := throttle.Sign()
	switch {
	case v.Speed*fixed.Num(way) < -walkingPace:
		p.throttle, p.brake = 0, max(p.brake, p.throttle)
	case way*v.Gear < 0:
		v.Gear = way
	}
	if v.Gear < 0 || v.Shifting > 0 {
		return p
	}

	var turns fixed.Num // of the wheels, as a share of MaxRPM
	for i := range v.tyres {
		turns += fixed.MulDiv(v.Speed, v.tyres[i].share, v.Def.Axles[v.tyres[i].axle].Radius)
	}
	turns = fixed.MulDiv(turns, rpmPerRadian, v.Def.MaxRPM)
	gear := v.Gear
	if controls.Gear > 0 {
		gear = min(controls.Gear, top)
	} else {
		for gear > 1 && turns.Mul(v.ratio(gear-1)) < shiftDownTo {
			gear--
		}
		for gear < top && turns.Mul(v.ratio(gear)) > shiftUpAt-v.slipAllowance() {
			gear++
		}
	}
	if gear != v.Gear {
		v.Gear, v.Shifting = gear, v.Def.ShiftTime
	}
	return p
}

// slipAllowance makes the change up come earlier while the limiter holds the
// engine, since driven tyres always turn a little faster than the ground.
func (v *Vehicle) slipAllowance() fixed.Num {
	if v.RPM > v.Def.MaxRPM.Mul(fixed.One-limiterRange) {
		return peakSlip
	}
	return 0
}

// torqueShare returns the part of Torque that the engine has at a share of MaxRPM.
func (def *Def) torqueShare(revs fixed.Num) fixed.Num {
	last := len(def.Curve) - 1
	at := fixed.Clamp(revs, 0, fixed.One) * fixed.Num(last)
	share := fixed.Lerp(def.Curve[at.Int()], def.Curve[min(at.Int()+1, last)], at.Frac())
	return share.Mul(fixed.Clamp((fixed.One - revs).Div(limiterRange), 0, fixed.One))
}

// turnWheels gives each wheel a substep of the engine's torque, and sets how hard it is braked.
func (v *Vehicle) turnWheels(c *chassis, p pedals) {
	def, count, rate := &v.Def, fixed.Num(len(v.tyres)), fixed.Num(c.rate)
	var turning, tread fixed.Num // the means of the driven wheels, in rad/s and m/s
	var driven int
	for i := range v.tyres {
		if t := &v.tyres[i]; t.share > 0 {
			turning += fixed.MulDiv(v.Wheels[i].Speed, t.share, def.Axles[t.axle].Radius)
			tread, driven = tread+v.Wheels[i].Speed, driven+1
		}
	}
	tread /= fixed.Num(max(driven, 1))
	ratio := v.ratio(v.Gear)
	coupled := turning.Mul(ratio).Mul(rpmPerRadian)
	rpm := max(coupled, def.IdleRPM+p.throttle.Mul(def.IdleRPM))
	v.RPM = min(rpm, def.MaxRPM)

	var torque, drag fixed.Num // at the wheels
	if v.Shifting == 0 {
		full := def.Torque.Mul(ratio)
		torque = full.Mul(p.throttle).Mul(def.torqueShare(rpm.Div(def.MaxRPM)))
		drag = full.Abs().Mul(engineBraking).Mul(fixed.One - p.throttle).Mul(min(coupled.Abs().Div(def.MaxRPM), fixed.One))
	}
	v.Shifting = max(v.Shifting-fixed.One/rate-1, 0)

	wheelMass := c.body.Mass.Mul(turningMass) / count
	closing := v.lockShare(c, tread)
	for i := range v.tyres {
		t, a := &v.tyres[i], &def.Axles[v.tyres[i].axle]
		t.mass, t.tread = wheelMass, v.Wheels[i].Speed
		brake := def.Brakes.Mul(p.brake) / count / rate
		if !def.Unassisted && t.along.impulse != 0 && v.Speed.Abs() > walkingPace {
			brake = min(brake, t.spareGrip())
		}
		t.brake = brake + fast.Mul(t.normal.impulse, rollingResistance) + fixed.MulDiv(drag, t.share, a.Radius)/rate
		if p.handbrake && a.Handbrake {
			t.brake += 2 * def.Brakes / count / rate
		} else if t.share > 0 {
			t.tread += (tread - t.tread).Mul(closing) + (fixed.MulDiv(torque, t.share, a.Radius) / rate).Div(wheelMass)
		}
	}
}

// lockShare returns how much of the way to their mean the differential brings the driven wheels in a substep.
func (v *Vehicle) lockShare(c *chassis, mean fixed.Num) fixed.Num {
	if v.Def.DifferentialLock == 0 {
		return 0
	}
	var spread fixed.Num
	for i := range v.tyres {
		if v.tyres[i].share > 0 {
			spread = max(spread, (v.Wheels[i].Speed - mean).Abs())
		}
	}
	most := fixed.MulDiv(v.Def.DifferentialLock, c.gravity.Len(), turningMass) / fixed.Num(c.rate)
	return min(most.Div(spread), fixed.One)
}

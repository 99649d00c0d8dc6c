package physics

import (
	"errors"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// VehicleDef describes a car seen from above, whose front is its body's +X.
// Its top speed v is where Engine = Rolling×v + Drag×v².
type VehicleDef struct {
	Engine  fixed.Num // force at full throttle, in newtons
	Reverse fixed.Num // the same in reverse
	Brakes  fixed.Num // force at full braking
	Rolling fixed.Num // resistance for each m/s
	Drag    fixed.Num // resistance for each (m/s)²

	Wheelbase fixed.Num // between the axles, which lie evenly about the centre of mass
	// MaxSteer is the front wheels' angle at full lock, up to 1.2 rad. At speed
	// they turn only a little more than the tyres can follow.
	MaxSteer fixed.Num
	// SteerRate is how fast the wheel is turned, in full locks a second. Zero is at once.
	SteerRate fixed.Num

	// Grip is the sideways acceleration, in m/s², at which an axle starts to slide.
	FrontGrip, RearGrip fixed.Num
	// HandbrakeGrip replaces RearGrip while the handbrake is on. The locked
	// wheels also slow the car by half as much.
	HandbrakeGrip fixed.Num
}

// VehicleControls is what a driver does in one tick. Values are clamped to their ranges.
type VehicleControls struct {
	Throttle  fixed.Num // from -1, in reverse, to 1
	Brake     fixed.Num // from 0 to 1
	Steer     fixed.Num // from -1 to 1, which turns from +X toward +Y
	Handbrake bool
}

// Vehicle drives a dynamic body in a world without gravity. It is plain data:
// keep it in the game's state, beside the world.
type Vehicle struct {
	Body BodyID
	// Def may be changed between ticks, for a boost or another surface. Only
	// NewVehicle checks its ranges.
	Def VehicleDef

	Steer fixed.Num // where the steering wheel is, from -1 to 1
	Skid  fixed.Num // the sideways speed that the tyres failed to stop in the last tick
}

const (
	maxSteer = 6 * fixed.One / 5
	maxGrip  = 1000 * fixed.One
	// oversteering is how far beyond the tyres' limit full lock goes.
	oversteering = 5 * fixed.One / 4
	// tyrePasses lets the two axles, which affect each other, settle.
	tyrePasses = 2
)

// NewVehicle returns a vehicle that drives one of w's bodies.
func (w *World) NewVehicle(id BodyID, def VehicleDef) (Vehicle, error) {
	b := w.form.body(id)
	if b == nil {
		return Vehicle{}, errMissing(id)
	}
	if b.Kind != Dynamic || b.is(fixedRotation) {
		return Vehicle{}, errors.New("physics: a vehicle needs a dynamic body that can turn")
	}
	if err := checkRanges(
		rigid.Between("Engine", def.Engine, 0, fixed.Max),
		rigid.Between("Reverse", def.Reverse, 0, fixed.Max),
		rigid.Between("Brakes", def.Brakes, 0, fixed.Max),
		rigid.Between("Rolling", def.Rolling, 0, MaxMass),
		rigid.Between("Drag", def.Drag, 0, MaxMass),
		rigid.Between("Wheelbase", def.Wheelbase, MinSize, 2*MaxSize),
		rigid.Between("MaxSteer", def.MaxSteer, 0, maxSteer),
		rigid.Between("SteerRate", def.SteerRate, 0, maxTickRate*fixed.One),
		rigid.Between("FrontGrip", def.FrontGrip, 0, maxGrip),
		rigid.Between("RearGrip", def.RearGrip, 0, maxGrip),
		rigid.Between("HandbrakeGrip", def.HandbrakeGrip, 0, maxGrip),
	); err != nil {
		return Vehicle{}, err
	}
	return Vehicle{Body: id, Def: def}, nil
}

// Drive applies one tick of driving. Call it before each [World.Step], with the same rate.
func (v *Vehicle) Drive(w *World, controls VehicleControls, tickRate int) {
	rate := min(max(tickRate, 1), maxTickRate)
	steer := fixed.Clamp(controls.Steer, -fixed.One, fixed.One)
	if v.Def.SteerRate > 0 {
		steer = fixed.MoveToward(v.Steer, steer, v.Def.SteerRate/fixed.Num(rate))
	}
	v.Steer, v.Skid = steer, 0
	car := w.Body(v.Body)
	if car.Gyration == 0 || controls.Throttle == 0 && car.Velocity == (fixed.Vec2{}) && car.Spin == 0 {
		return // a parked car may sleep
	}
	local := car.Rotation.Unrotate(car.Velocity)
	acceleration := v.acceleration(controls, local.X, car.Mass, rate)
	local, spin := v.grip(controls.Handbrake, local, car, rate)

	b := w.form.dynamic(v.Body)
	setVelocity(&w.form, b, narrowVec(car.Rotation.Rotate(local)))
	setSpin(&w.form, b, spin)
	addLoad(&w.form, v.Body, car.Rotation.Rotate(fixed.Vec2{X: acceleration}), 0)
}

// acceleration returns the forward acceleration. It is applied as a force, so
// that the top speed doesn't depend on the tick rate.
func (v *Vehicle) acceleration(controls VehicleControls, speed, mass fixed.Num, rate int) fixed.Num {
	def := &v.Def
	throttle, power := fixed.Clamp(controls.Throttle, -fixed.One, fixed.One), def.Engine
	if throttle < 0 {
		power = def.Reverse
	}
	driving := power.Mul(throttle).Div(mass)
	resisting := def.Drag.Mul(speed.Abs()).AddSat(def.Rolling).Div(mass).Mul(speed.Abs()).
		AddSat(def.Brakes.Mul(fixed.Clamp(controls.Brake, 0, fixed.One)).Div(mass))
	if throttle == 0 && def.Rolling > 0 {
		// A resistance that fades with the speed would at last be rounded away.
		const least = fixed.One / 4096
		resisting = max(resisting, least)
	}
	if controls.Handbrake {
		resisting = resisting.AddSat(def.HandbrakeGrip / 2)
	}
	// Resistance can stop the car within the tick, but never reverse it.
	toStop := (speed * fixed.Num(rate)).AddSat(driving)
	return driving.SubSat(fixed.Clamp(toStop, -resisting, resisting))
}

// axle is where a pair of tyres resists moving sideways, in the car's coordinates.
type axle struct {
	sideways fixed.Vec2
	arm      fixed.Num // in radii of gyration
	grip     fixed.Num // the most speed that it can take from the car in a tick
	applied  fixed.Num
}

// grip returns the velocity and spin that remain once the tyres have resisted sliding.
func (v *Vehicle) grip(handbrake bool, velocity fixed.Vec2, car Body, rate int) (fixed.Vec2, fixed.Num) {
	def := &v.Def
	// A circle at the limit of grip takes the angle wheelbase×grip/speed².
	lock := min(def.MaxSteer, def.Wheelbase.Mul(def.FrontGrip).Mul(oversteering).Div(max(velocity.LenSq(), fixed.One)))
	// In a slide the wheels can also turn as far as the way that the car is going.
	if v.Steer.Sign() == velocity.Y.Sign() && velocity.X > 0 {
		lock = min(def.MaxSteer, lock+fixed.Atan2(velocity.Y.Abs(), velocity.X))
	}
	sin, cos := fixed.SinCos(lock.Mul(v.Steer))
	arm, rearGrip := (def.Wheelbase / 2).Div(car.Gyration), def.RearGrip
	if handbrake {
		rearGrip = def.HandbrakeGrip
	}
	axles := [...]axle{
		{sideways: fixed.Vec2{X: -sin, Y: cos}, arm: arm.Mul(cos), grip: def.FrontGrip / fixed.Num(2*rate)},
		{sideways: fixed.Vec2{Y: fixed.One}, arm: -arm, grip: rearGrip / fixed.Num(2*rate)},
	}
	swirl := car.Spin.Mul(car.Gyration)
	for range tyrePasses {
		for i := range axles {
			a := &axles[i]
			sliding := velocity.Dot(a.sideways) + swirl.Mul(a.arm)
			change := fixed.Clamp(a.applied-sliding.Div(fixed.One+a.arm.Mul(a.arm)), -a.grip, a.grip) - a.applied
			a.applied += change
			velocity, swirl = velocity.Add(a.sideways.Scale(change)), swirl+a.arm.Mul(change)
		}
	}
	for _, a := range axles {
		v.Skid = max(v.Skid, (velocity.Dot(a.sideways) + swirl.Mul(a.arm)).Abs())
	}
	return velocity, swirl.Div(car.Gyration)
}

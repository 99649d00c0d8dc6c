package vehicle

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/profile"
)

// Controls is what a driver does in one tick. Values are clamped to their ranges.
type Controls struct {
	// Throttle is from -1, in reverse, to 1. Against the way that the vehicle is
	// rolling it brakes, so two keys are enough to drive.
	Throttle  fixed.Num
	Brake     fixed.Num // from 0 to 1
	Steer     fixed.Num // from -1, to the left, to 1
	Handbrake bool
	Gear      int // the forward gear to be in, from 1; zero leaves it to the gearbox
}

// Vehicle drives a dynamic body.
type Vehicle struct {
	Body physics3d.BodyID
	// Def has its defaults filled in. Its numbers may be changed between ticks,
	// for a boost or for damage, but only New checks their ranges.
	Def    Def
	Wheels []Wheel // axle by axle, the left one first

	Gear     int // from 1, or -1 in reverse
	RPM      fixed.Num
	Speed    fixed.Num // forward, over the ground that the wheels are on, in m/s
	Steer    fixed.Num // where the steering wheel is, from -1 to 1
	Shifting fixed.Num // the seconds left of a change of gear

	creeps []fixed.Vec2 // by wheel: the speeds along and across it that its tyre makes up for

	tyres  []tyre              `lockstep:"-"`
	nearby []physics3d.ShapeID `lockstep:"-"`
}

// Wheel is the state of a wheel after the last tick.
type Wheel struct {
	Hub   fixed.Vec3 // in the chassis's coordinates
	Steer fixed.Num  // its angle to the right
	Angle fixed.Num  // how far it has rolled, within ±π
	Speed fixed.Num  // of its tread about the hub, in m/s

	Ground        physics3d.ShapeID // what it is on; zero in the air
	Point, Normal fixed.Vec3        // where it touches that
	Load          fixed.Num         // on the tyre, in newtons
	Traction      fixed.Num         // the tyre's force forward
	Cornering     fixed.Num         // and to the left
	Skid          fixed.Num         // how fast it slides beyond what it can grip, in m/s
}

// New returns a vehicle whose chassis is a dynamic body of w, from 0.5 kg to
// 100 t. Add the body's shapes first, since the defaults depend on its mass.
func New(w *physics3d.World, chassis physics3d.BodyID, def Def) (Vehicle, error) {
	body := w.Body(chassis)
	switch {
	case !w.Exists(chassis):
		return Vehicle{}, fmt.Errorf("vehicle: the chassis: %w", physics3d.ErrNotFound)
	case body.Kind != physics3d.Dynamic:
		return Vehicle{}, errors.New("vehicle: the chassis must be a dynamic body")
	case len(def.Axles) == 0 || len(def.Axles) > maxAxles:
		return Vehicle{}, fmt.Errorf("vehicle: it has %d axles, and needs from 1 to %d", len(def.Axles), maxAxles)
	}
	def = def.withDefaults(body.Mass)
	if err := def.check(body.Mass); err != nil {
		return Vehicle{}, err
	}
	v := Vehicle{Body: chassis, Def: def, Wheels: make([]Wheel, def.wheels())}
	v.Reset()
	return v, nil
}

// Reset stops the wheels and the engine's run, and selects first gear. Call it
// after teleporting the chassis.
func (v *Vehicle) Reset() {
	v.Gear, v.RPM, v.Speed, v.Steer, v.Shifting = 1, v.Def.IdleRPM, 0, 0, 0
	clear(v.creeps)
	if v.layOut() {
		for i, t := range v.tyres {
			v.Wheels[i] = Wheel{Hub: t.mount.Sub(fixed.Vec3{Y: v.Def.Axles[t.axle].Travel})}
		}
	}
}

// substepRate is the least rate at which the springs, tyres and engine are solved.
const substepRate = 120

// Drive works out the forces of the next step, and applies them to the chassis
// and to what it stands on. Call it once before each Step, with the same rate.
// It does nothing if the chassis is gone, or if Def no longer matches Wheels.
func (v *Vehicle) Drive(w *physics3d.World, controls Controls, tickRate int) {
	defer profile.Begin("vehicle").End()
	body := w.Body(v.Body)
	if body.Kind != physics3d.Dynamic || !v.layOut() {
		return
	}
	tickRate = min(max(tickRate, 1), 1000)
	substeps := (substepRate + tickRate - 1) / tickRate
	tick := fixed.Ratio(1, tickRate)
	c := newChassis(w, v.Body, body, tickRate*substeps)

	v.steer(&c, fixed.Clamp(controls.Steer, -fixed.One, fixed.One), tick)
	v.feelGround(w, &c, tick)
	pedals := v.selectGear(controls)
	for range substeps {
		c.coast(&v.Def)
		v.turnWheels(&c, pedals)
		v.solve(&c)
	}
	c.apply(w, v.Body, tickRate)
	for i := range v.tyres {
		v.tyres[i].finish(w, &v.Wheels[i], &v.Def.Axles[v.tyres[i].axle], tickRate)
	}
}

// WheelTransform returns where wheel i is in the world, steered and rolled. Its axle is along X.
func (v *Vehicle) WheelTransform(w *physics3d.World, i int) geom3d.Transform {
	if i < 0 || i >= len(v.Wheels) {
		return geom3d.Transform{}
	}
	wheel := &v.Wheels[i]
	steered := fixed.QuatFromAxisAngle(fixed.V3(0, 1, 0), -wheel.Steer)
	rolled := fixed.QuatFromAxisAngle(fixed.V3(1, 0, 0), wheel.Angle)
	return w.Body(v.Body).Transform().Mul(geom3d.Transform{Position: wheel.Hub, Rotation: steered.Mul(rolled)})
}

// layOut starts a tyre for each wheel, and reports whether the vehicle is whole.
func (v *Vehicle) layOut() bool {
	def := &v.Def
	if len(v.Wheels) != def.wheels() || len(v.Wheels) == 0 || len(def.Gears) == 0 || len(def.Curve) == 0 {
		return false
	}
	if len(v.creeps) != len(v.Wheels) {
		v.creeps = make([]fixed.Vec2, len(v.Wheels))
	}
	var drive fixed.Num
	for i := range def.Axles {
		drive += def.Axles[i].Drive
	}
	v.tyres = v.tyres[:0]
	for i := range def.Axles {
		a, first := &def.Axles[i], len(v.tyres)
		for side := range a.wheels() {
			mount := a.Position
			mount.X += a.Track/2 - a.Track*fixed.Num(side)
			share := a.Drive.Div(drive) / fixed.Num(a.wheels())
			v.tyres = append(v.tyres, tyre{axle: i, partner: first + a.wheels() - 1 - side, mount: mount, share: share})
		}
	}
	return true
}

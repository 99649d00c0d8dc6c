package rally

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/physics3d/vehicle"
)

// Car is a seat's car, and its record.
type Car struct {
	Entered bool
	Vehicle vehicle.Vehicle

	Node     int       // the nearest one, counting on from lap to lap; negative on the grid
	Progress fixed.Num // the same with a fraction
	Lane     fixed.Num // how far it is to the right of the middle of the road

	Nitro    fixed.Num // from 0 to 1
	Boosting bool
	AirTicks int // since a wheel last touched
	// StuckTicks counts while the car is upturned, far off the road, or driven and not moving.
	StuckTicks int

	Laps       int // done in this race
	LapStart   int // the Clock at which this lap began
	LastLap    int // in ticks, as are the next two; 0 until there is one
	BestLap    int // on any circuit
	FinishTime int

	TotalLaps, Jumps, Rescues int
}

// The chassis is a box, with +Z as its front.
var chassisHalf = fixed.Vec3{X: one * 9 / 10, Y: one * 3 / 10, Z: one * 19 / 10}

const (
	wheelRadius = one * 4 / 10
	wheelbase   = one * 26 / 10
	steerLock   = one * 6 / 10
	rideHeight  = one * 8 / 10 // of the chassis's middle

	roadGrip, grassGrip = one * 18 / 10, one
	roadDrag, grassDrag = one * 3 / 2, 9 * one

	boostPush  = 8 * one // m/s²
	nitroBurn  = one / (3 * tickRate)
	crateNitro = one / 8
	jumpTicks  = tickRate / 3 // in the air, to count as a jump
	stuckTicks = 2 * tickRate
)

func carDef() vehicle.Def {
	front := vehicle.Axle{
		Position: fixed.Vec3{Y: -one / 10, Z: wheelbase / 2}, Track: one * 18 / 10, Radius: wheelRadius,
		Travel: one * 45 / 100, Frequency: one * 16 / 10, Damping: one * 6 / 10, AntiRoll: one / 2,
	}
	rear := front
	front.Steer, front.Drive = steerLock, one*4/10
	rear.Position.Z, rear.Drive, rear.Handbrake = -wheelbase/2, one*6/10, true
	return vehicle.Def{
		Axles: []vehicle.Axle{front, rear}, Torque: 420 * one, ShiftTime: one / 10,
		Gears:            []fixed.Num{15 * one, 11 * one, one * 17 / 2, one * 27 / 4, one * 11 / 2},
		DifferentialLock: one / 3, Brakes: 18_000 * one, Downforce: 2 * one, SteerRate: 6 * one, Ignores: loose,
	}
}

// enter gives a seat a new car. Before the start it takes a slot of the grid,
// and later it begins at the line.
func (w *World) enter(seat, slot int) {
	old := &w.Cars[seat]
	body := must(w.Physics.Add(
		physics3d.BodyDef{Kind: physics3d.Dynamic, CenterShift: fixed.Vec3{Y: -one * 35 / 100}, NoSleep: true, Tag: uint64(firstCarTag + seat)},
		geom3d.Box(chassisHalf),
		physics3d.ShapeDef{Density: 290 * one, Friction: one / 20, Filter: physics3d.Filter{Category: loose}, ReportContacts: true},
	))
	w.Cars[seat] = Car{
		Entered: true, Vehicle: must(vehicle.New(&w.Physics, body, carDef())), Nitro: one / 2, LapStart: w.Clock,
		BestLap: old.BestLap, TotalLaps: old.TotalLaps, Jumps: old.Jumps, Rescues: old.Rescues,
	}
	w.putOnRoad(&w.Cars[seat], -2-slot, fixed.Num(slot%2*2-1)*3*one)
}

// putOnRoad sets a car down at a node, or as little before it as there is room.
func (w *World) putOnRoad(car *Car, node int, lane fixed.Num) {
	var at geom3d.Transform
	room := geom3d.Box(chassisHalf.Add(fixed.Vec3{X: one / 2, Z: one}))
	for back := range 16 {
		car.Node = node - back
		at = w.Track.Get().roadPose(car.Node, lane).Mul(geom3d.At(fixed.Vec3{Y: rideHeight}))
		if len(w.Physics.Overlapping(nil, room, at, physics3d.QueryFilter{Skip: car.Vehicle.Body})) == 0 {
			break
		}
	}
	w.Physics.Teleport(car.Vehicle.Body, at.Position, at.Rotation)
	w.Physics.SetVelocity(car.Vehicle.Body, fixed.Vec3{}, fixed.Vec3{})
	car.Vehicle.Reset()
	car.Progress, car.Lane, car.AirTicks, car.StuckTicks = fixed.FromInt(car.Node), lane, 0, 0
}

func (car *Car) offRoad() bool { return car.Lane.Abs() > roadHalfWidth+one/2 }

func (car *Car) refill(nitro fixed.Num) { car.Nitro = min(car.Nitro+nitro, one) }

// drive turns a seat's input into forces. A car that has finished drives itself.
func (w *World) drive(f *frame, seat int) {
	car, input := &w.Cars[seat], f.Inputs[seat]
	if car.FinishTime > 0 || w.Phase == Results {
		input = w.autopilot(seat, one/2, 0)
		input.Boost = false
	}
	controls := vehicle.Controls{
		Throttle: fixed.FromInt(int(input.Pedal)), Steer: fixed.Ratio(int(input.Steer), FullLock), Handbrake: input.Handbrake,
	}
	if w.Phase == Countdown {
		input, controls.Throttle, controls.Brake = Input{}, 0, one
	}
	w.rescueIfStuck(car, input)

	def := &car.Vehicle.Def
	grip, drag := roadGrip, roadDrag
	if car.offRoad() && car.AirTicks == 0 {
		grip, drag = grassGrip, grassDrag
	}
	// More grip behind makes a car that runs wide rather than spins.
	def.Axles[0].Grip, def.Axles[1].Grip, def.Drag = grip, grip*13/10, drag
	car.Vehicle.Drive(&w.Physics, controls, tickRate)

	id := car.Vehicle.Body
	body := w.Physics.Body(id)
	car.Boosting = input.Boost && car.Nitro >= nitroBurn
	if car.Boosting {
		car.Nitro -= nitroBurn
		w.Physics.ApplyForce(id, body.Rotation.Rotate(fixed.Vec3{Z: boostPush.Mul(body.Mass)}), body.Center)
	}
	if slices.ContainsFunc(car.Vehicle.Wheels, func(wheel vehicle.Wheel) bool { return wheel.Ground != 0 }) {
		if car.AirTicks >= jumpTicks {
			car.Jumps++
			car.refill(fixed.Ratio(min(car.AirTicks, tickRate), 3*tickRate))
			emit(f, landingEffect, uint64(seat), body.Position, int64(car.AirTicks))
		}
		car.AirTicks = 0
		return
	}
	// In the air a car levels itself, and can be aimed a little.
	car.AirTicks++
	turn := body.Rotation.Rotate(up).Cross(up).Scale(12 * one).Sub(body.Spin.Scale(4 * one))
	turn.Y -= 3 * fixed.Clamp(controls.Steer, -one, one)
	w.Physics.ApplyTorque(id, w.Physics.Inertia(id).MulVec(turn))
}

func (w *World) rescueIfStuck(car *Car, input Input) {
	body := w.Physics.Body(car.Vehicle.Body)
	slow := body.Velocity.Within(fixed.Vec3{}, 2*one)
	switch {
	case input.Rescue:
		car.StuckTicks += 4
	case car.Lane.Abs() > roadHalfWidth+vergeWidth, body.Rotation.Rotate(up).Y < one/4, slow && input.Pedal != 0:
		car.StuckTicks++
	default:
		car.StuckTicks = 0
	}
	if car.StuckTicks >= stuckTicks {
		car.Rescues++
		w.putOnRoad(car, car.Node, fixed.Clamp(car.Lane, -3*one, 3*one))
	}
}

// follow finds a car's place along the road, and counts its laps. The node
// moves by one in a tick, so cutting across the land gains nothing lasting.
func (w *World) follow(f *frame, seat int) {
	car, track := &w.Cars[seat], w.Track.Get()
	position := w.Physics.Body(car.Vehicle.Body).Position
	ahead := func() fixed.Num {
		node := track.node(car.Node)
		return position.Sub(node.Position).Dot(node.Forward).Div(nodeSpacing)
	}
	if share := ahead(); share.Abs() > one*6/10 && car.Lane.Abs() <= roadHalfWidth+vergeWidth {
		car.Node += share.Sign()
	}
	node := track.node(car.Node)
	offset := level(position.Sub(node.Position))
	car.Progress, car.Lane = fixed.FromInt(car.Node)+fixed.Clamp(ahead(), -one, one), offset.Dot(node.right())
	if offset.Len() > roadHalfWidth+vergeWidth {
		car.Lane = offset.Len()
	}

	if car.FinishTime > 0 || w.Phase == Results || car.Progress < fixed.FromInt((car.Laps+1)*len(track.Nodes)) {
		return
	}
	car.Laps++
	car.TotalLaps++
	car.LastLap, car.LapStart = w.Clock-car.LapStart, w.Clock
	car.BestLap = min(cmp.Or(car.BestLap, car.LastLap), car.LastLap)
	emit(f, lapEffect, uint64(seat), position, int64(car.LastLap))
	if car.Laps == w.RaceLaps {
		car.FinishTime = w.Clock
		if w.Phase == Racing {
			w.setPhase(Closing)
		}
	}
}

package racer

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/physics"
)

// Car is one seat's car and its record.
type Car struct {
	Entered                    bool // whether the seat has a car
	Points, TotalLaps, Rescues int
	Run                        `lockstep:"inline"`
}

// Run is the part of a [Car] that starts afresh with each race.
type Run struct {
	Vehicle  physics.Vehicle
	Nitro    fixed.Num // from 0 to 1
	PadTicks int       // of free boost left
	Boosting bool
	Braking  bool

	Node        int       // the nearest, counted on from lap to lap
	Progress    fixed.Num // the same with a fraction
	Checkpoints int       // passed in order
	LapStart    int
	BestLap     int // in ticks
	Place       int // from 1, once it has finished
	StuckTicks  int
}

func (r *Run) laps() int { return max(r.Checkpoints-1, 0) / checkpoints }

const (
	carHalfLength = 2 * fixed.One
	carHalfWidth  = fixed.One
	carCorner     = fixed.One / 3

	// A car weighs about a tonne, and reaches 37 m/s, or 51 with boost.
	engineForce = 16_000 * fixed.One
	boostForce  = 29_000 * fixed.One
	tyreGrip    = 27 * fixed.One
	driftForce  = 10_000 * fixed.One
	driftGrip   = 46 * fixed.One
	widestSlip  = 3 * fixed.One / 10 // in radians, before catchTorque acts
	catchTorque = 60_000 * fixed.One
	vergeDrag   = 260 * fixed.One
	roadDrag    = 60 * fixed.One

	padBoostTicks = tickRate * 3 / 4
	nitroBurn     = fixed.One / (2 * tickRate)
	driftCharge   = fixed.One / (3 * tickRate)
	trailCharge   = fixed.One / (12 * tickRate) // for a car far behind the leader
	trailingNodes = 10
	driftSkid     = 3 * fixed.One
	rescueTicks   = 2 * tickRate
)

func carDef() physics.VehicleDef {
	return physics.VehicleDef{
		Engine: engineForce, Reverse: 9000 * fixed.One, Brakes: 26_000 * fixed.One, Rolling: roadDrag, Drag: 10 * fixed.One,
		Wheelbase: 13 * fixed.One / 5, MaxSteer: 11 * fixed.One / 20, SteerRate: 8 * fixed.One,
		FrontGrip: tyreGrip + 3*fixed.One, RearGrip: tyreGrip + 5*fixed.One, HandbrakeGrip: 22 * fixed.One,
	}
}

// putOnGrid gives a seat a new car in one of the starting slots.
func (w *World) putOnGrid(seat, slot int) {
	number, side := gridSlot(slot)
	node := w.Track.Get().node(number)
	outline := geom.BoxAround(fixed.Vec2{}, fixed.Vec2{X: carHalfLength - carCorner, Y: carHalfWidth - carCorner}).Shape().Rounded(carCorner)
	body := must(w.Physics.Add(
		physics.BodyDef{
			Kind: physics.Dynamic, Position: node.beside(side), Angle: node.Forward.Angle(),
			AngularDamping: 3 * fixed.One, Tag: carRole.tag(seat),
		},
		outline,
		physics.ShapeDef{
			Density: 125 * fixed.One, Friction: fixed.One / 5, Restitution: fixed.One / 4,
			Filter: physics.Filter{Category: carCategory}, ReportContacts: true,
		}))
	w.Cars[seat].Run = Run{
		Vehicle: must(w.Physics.NewVehicle(body, carDef())),
		Node:    number, Nitro: fixed.One / 3, LapStart: max(w.Clock, 0),
	}
}

func gridSlot(slot int) (node int, side fixed.Num) {
	return -2 - slot, fixed.FromInt(slot%2*6 - 3)
}

// drive turns a seat's input into forces on its car.
func (w *World) drive(seat int, input Input) {
	car := &w.Cars[seat]
	body := w.Physics.Body(car.Vehicle.Body)
	aside := car.follow(w.Track.Get(), body.Position)
	speed := body.Rotation.Unrotate(body.Velocity).X
	switch {
	case w.Clock < 0:
		input = Input{Steer: input.Steer}
	case car.Place > 0 || w.over():
		// A lap of honour keeps the car out of the way of those still racing.
		input = Input{Steer: w.steerAlong(car, 5*fixed.One)}
		if speed < 18*fixed.One {
			input.Pedal = 1
		}
	}

	w.updateNitro(car, input.Boost, speed)
	controls := physics.VehicleControls{
		Throttle: fixed.FromInt(int(input.Pedal)), Steer: fixed.Ratio(int(input.Steer), FullLock), Handbrake: input.Drift,
	}
	car.Braking = input.Pedal < 0 && speed > fixed.One
	if car.Braking {
		controls.Throttle, controls.Brake = 0, fixed.One
	}
	def := &car.Vehicle.Def
	*def = carDef()
	if car.Boosting && input.Pedal >= 0 {
		def.Engine, controls.Throttle = boostForce, fixed.One
	}
	if input.Drift && input.Pedal > 0 {
		// A drift under power bites harder, and loses less speed than a real one would.
		def.Engine, def.FrontGrip = def.Engine+driftForce, driftGrip
	}
	if aside.Abs() > roadHalfWidth+fixed.Half {
		def.Rolling = vergeDrag
	}
	car.Vehicle.Drive(&w.Physics, controls, tickRate)
	w.catchSpin(car, body)
	w.rescueIfStuck(car, input.Pedal != 0 && body.Velocity.Within(fixed.Vec2{}, 3*fixed.One))
}

// catchSpin turns a car that is too far sideways back toward the way it is going.
func (w *World) catchSpin(car *Car, body physics.Body) {
	local := body.Rotation.Unrotate(body.Velocity)
	if local.X < 5*fixed.One {
		return
	}
	slip := local.Angle()
	if excess := slip - fixed.Clamp(slip, -widestSlip, widestSlip); excess != 0 {
		w.Physics.ApplyTorque(car.Vehicle.Body, catchTorque.Mul(excess))
	}
}

// follow updates the car's place along the track, and returns how far it is to
// the right of the middle.
func (r *Run) follow(track *Track, position fixed.Vec2) fixed.Num {
	node := track.node(r.Node)
	offset := position.Sub(node.Position)
	along := offset.Dot(node.Forward).Div(nodeSpacing)
	r.Progress = fixed.FromInt(r.Node) + along
	if along.Abs() > fixed.Half {
		r.Node += along.Sign()
	}
	return node.Forward.Cross(offset)
}

// updateNitro burns nitro, and earns it by drifting or by trailing the leader.
func (w *World) updateNitro(car *Car, wanted bool, speed fixed.Num) {
	car.Boosting = car.PadTicks > 0
	car.PadTicks = max(car.PadTicks-1, 0)
	if wanted {
		if !car.Boosting && car.Nitro >= nitroBurn {
			car.Boosting, car.Nitro = true, car.Nitro-nitroBurn
		}
		return
	}
	if car.Vehicle.Skid > driftSkid && speed > 10*fixed.One {
		car.Nitro += driftCharge
	}
	for i := range w.Cars {
		if w.Cars[i].Entered && w.Cars[i].Node > car.Node+trailingNodes {
			car.Nitro += trailCharge
			break
		}
	}
	car.Nitro = min(car.Nitro, fixed.One)
}

// rescueIfStuck sets a car that strains without moving back on the road.
func (w *World) rescueIfStuck(car *Car, straining bool) {
	if !straining {
		car.StuckTicks = max(car.StuckTicks-1, 0)
		return
	}
	car.StuckTicks++
	if car.StuckTicks < rescueTicks {
		return
	}
	node := w.Track.Get().node(car.Node)
	w.Physics.Teleport(car.Vehicle.Body, node.Position, node.Forward.Angle())
	w.Physics.SetVelocity(car.Vehicle.Body, node.Forward.Scale(8*fixed.One), 0)
	car.StuckTicks = 0
	car.Rescues++
}

// steerAlong returns the steering for an arc to a point ahead, in a lane to the
// right of the middle.
func (w *World) steerAlong(car *Car, lane fixed.Num) int8 {
	body := w.Physics.Body(car.Vehicle.Body)
	speed := body.Velocity.Len()
	target := w.Track.Get().node(car.Node + 2 + (speed / 9).Int()).beside(lane)
	ahead := body.Rotation.Unrotate(target.Sub(body.Position))
	if ahead.X < 0 {
		return int8(FullLock * ahead.Y.Sign())
	}
	bend := (2 * ahead.Y).Div(ahead.LenSq())
	tightest := min(fixed.One/5, tyreGrip.Div(speed.Mul(speed)+fixed.One))
	return int8((fixed.Clamp(bend.Div(tightest), -fixed.One, fixed.One) * FullLock * 3 / 4).Round().Int())
}

package vehicle

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

const one = fixed.One

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func vec(x, y, z float64) fixed.Vec3 {
	return fixed.Vec3{X: fixed.FromFloat(x), Y: fixed.FromFloat(y), Z: fixed.FromFloat(z)}
}

// rig is a vehicle of 1,200 kg on level ground, with a friction of 1.
type rig struct {
	World physics3d.World
	Car   Vehicle
	Rate  int
}

func roadCar() Def {
	return Def{Axles: []Axle{
		{Position: vec(0, -0.1, 1.3), Track: percent(160), Steer: percent(60)},
		{Position: vec(0, -0.1, -1.3), Track: percent(160), Handbrake: true},
	}}
}

func newRig(def Def, rate int, gravity fixed.Vec3) *rig {
	r := &rig{Rate: rate}
	must(0, r.World.Configure(physics3d.Config{Gravity: gravity}))
	for z := 0; z < 14000; z += 2000 {
		must(r.World.Add(physics3d.BodyDef{Position: fixed.V3(0, -1, z)}, geom3d.Box(fixed.V3(999, 1, 1000).Sub(fixed.Vec3{Z: 16})), physics3d.ShapeDef{Friction: one}))
	}
	body := must(r.World.Add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(0, 0.65, 0), CenterShift: vec(0, -0.2, 0)},
		geom3d.Box(vec(0.75, 0.25, 2)), physics3d.ShapeDef{Density: 400 * one}))
	r.Car = must(New(&r.World, body, def))
	return r
}

var down = fixed.V3(0, -10, 0)

func (r *rig) run(seconds float64, controls Controls) physics3d.Body {
	for range int(seconds * float64(r.Rate)) {
		r.Car.Drive(&r.World, controls, r.Rate)
		r.World.Step(r.Rate)
	}
	return r.World.Body(r.Car.Body)
}

// launch sets the car rolling.
func (r *rig) launch(speed int) *rig {
	r.run(2, Controls{})
	r.World.SetVelocity(r.Car.Body, fixed.V3(0, 0, speed), fixed.Vec3{})
	for i := range r.Car.Wheels {
		r.Car.Wheels[i].Speed = fixed.FromInt(speed)
	}
	return r
}

func near(t *testing.T, what string, got fixed.Num, want, slack float64) {
	t.Helper()
	if math.Abs(got.Float()-want) > slack {
		t.Errorf("%s is %v, want %.4f within %v", what, got, want, slack)
	}
}

func TestTopSpeedIsWhereTheForcesBalanceAtAnyTickRate(t *testing.T) {
	def := roadCar()
	def.Curve, def.Torque, def.Drag = []fixed.Num{one}, 300*one, 3*one/2
	def.Gears = []fixed.Num{12 * one, 7 * one, 4 * one}
	want := math.Sqrt((300*4/0.35 - 0.015*12000) / 1.5)
	for _, rate := range []int{10, 20, 30, 50, 60, 144, 240} {
		r := newRig(def, rate, down)
		body := r.run(90, Controls{Throttle: one})
		t.Logf("%d Hz: %v m/s in gear %d, %v m off line", rate, body.Velocity.Z, r.Car.Gear, body.Position.X)
		near(t, fmt.Sprint("the top speed at ", rate, " Hz"), body.Velocity.Z, want, want/1000)
		near(t, "the drift from a straight line", body.Position.X.Div(body.Position.Z), 0, 0.005)
	}
}

func TestTheDefaultCarGoesThroughItsGearsToOneTopSpeed(t *testing.T) {
	var first float64
	for _, rate := range []int{60, 20, 30, 120} {
		r := newRig(roadCar(), rate, down)
		early := r.run(5, Controls{Throttle: one}).Velocity.Z
		top := r.run(115, Controls{Throttle: one}).Velocity.Z
		first = cmp.Or(first, top.Float())
		t.Logf("%d Hz: %v m/s after 5 s, and then %v at %v rpm", rate, early, top, r.Car.RPM)
		near(t, "the top speed", top, first, first/1000)
		if r.Car.Gear != 5 || early < 20*one {
			t.Errorf("at %d Hz it reached gear %d, and %v m/s in five seconds", rate, r.Car.Gear, early)
		}
	}
}

func TestSpringsShareTheWeightAndSagByTheirFrequency(t *testing.T) {
	truck := roadCar()
	truck.Axles = append(truck.Axles, Axle{Position: vec(0, -0.1, 0), Track: one}, Axle{Position: vec(0, -0.1, 0)})
	for _, def := range []Def{roadCar(), truck} {
		for _, rate := range []int{10, 60, 240} {
			r := newRig(def, rate, down)
			body := r.run(5, Controls{})
			near(t, "the ride height", body.Position.Y, 0.1+0.3+0.35-10/(9*math.Pi*math.Pi), 0.001)
			for _, wheel := range r.Car.Wheels {
				near(t, "a wheel's load", wheel.Load, 12000/float64(len(r.Car.Wheels)), 10)
			}
		}
	}
}

func TestBrakesHoldOnAHillAndACarRollsWithoutThem(t *testing.T) {
	for _, rate := range []int{20, 60} {
		r := newRig(roadCar(), rate, vec(2, -9.5, 2.5))
		parked := r.run(3, Controls{Handbrake: true}).Position
		near(t, "the creep in 30 s", r.run(30, Controls{Handbrake: true}).Position.Dist(parked), 0, 0.01)
		if rolled := r.run(3, Controls{}).Position.Sub(parked); rolled.Z < 5*one {
			t.Errorf("released, it rolled by %v", rolled)
		}
	}
}

func TestAParkedCarHoldsItsCargoAndItsTrailer(t *testing.T) {
	for _, rate := range []int{20, 60, 240} {
		for _, gravity := range []fixed.Vec3{down, vec(0, -9.7, -2.4), vec(2, -9.7, 1.4)} {
			for _, towing := range []bool{false, true} {
				r := newRig(roadCar(), rate, gravity)
				load, outline := physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(0.2, 1.15, -1)}, geom3d.Box(vec(0.5, 0.25, 0.5))
				if towing {
					load.Position, outline = vec(0, 0.65, -4.5), geom3d.Box(vec(0.5, 0.125, 1.5))
				}
				body := must(r.World.Add(load, outline, physics3d.ShapeDef{Friction: 4 * one, Density: 800 * one}))
				var trailer Vehicle
				if towing {
					trailer = must(New(&r.World, body, Def{Axles: []Axle{{Position: vec(0, -0.1, -0.3), Track: percent(160)}}}))
					must(r.World.AddJoint(physics3d.JointDef{Kind: physics3d.BallJoint, A: r.Car.Body, B: body, Anchor: vec(0, 0.5, -2.3)}))
				} else {
					must(r.World.AddShape(r.Car.Body, geom3d.Box(vec(0.75, 0.05, 2)), physics3d.ShapeDef{Offset: geom3d.At(vec(0, 0.21, 0)), Friction: one, Density: one}))
				}
				park := func() fixed.Vec3 {
					for range 10 * rate {
						trailer.Drive(&r.World, Controls{}, rate)
						r.Car.Drive(&r.World, Controls{Brake: one}, rate)
						r.World.Step(rate)
					}
					return r.World.Body(r.Car.Body).Position
				}
				if crept := park().Dist(park()); crept > one/1000 {
					t.Errorf("at %d Hz, with gravity %v and towing %v, it crept %v m in 10 s", rate, gravity, towing, crept)
				}
			}
		}
	}
}

func TestStoppingTakesAsLongAsTheGripSays(t *testing.T) {
	for _, unassisted := range []bool{false, true} {
		def := roadCar()
		def.Unassisted, def.Brakes, def.Drag = unassisted, 60_000*one, 1
		r := newRig(def, 60, down).launch(30)
		r.run(1, Controls{Brake: one})
		if locked := r.Car.Wheels[0].Speed == 0; locked != unassisted {
			t.Errorf("unassisted: %v, and the wheel turns at %v", unassisted, r.Car.Wheels[0].Speed)
		}
		want := 30 * 30 / (2 * 10 * math.Sqrt(1.5) * 0.85)
		near(t, "the stopping distance", r.run(5, Controls{Brake: one}).Position.Z, want, want/15)
	}
}

func TestOneKeyBrakesAndThenReverses(t *testing.T) {
	r := newRig(roadCar(), 60, down).launch(15)
	if body := r.run(5, Controls{Throttle: -one}); body.Velocity.Z > -5*one || r.Car.Gear != -1 {
		t.Errorf("it goes at %v in gear %d", body.Velocity, r.Car.Gear)
	}
	if r.run(6, Controls{Throttle: one, Gear: 2}); r.Car.Gear != 2 || r.Car.Speed < 5*one {
		t.Errorf("held in second, it goes at %v in gear %d", r.Car.Speed, r.Car.Gear)
	}
}

func TestASlowTurnFollowsTheSteeringGeometry(t *testing.T) {
	body := newRig(roadCar(), 60, down).launch(3).run(1, Controls{Steer: one})
	near(t, "the radius at the rear axle", body.Rotation.Unrotate(body.Velocity).Z.Div(-body.Spin.Y), 2.6/math.Tan(0.6), 0.15)
}

func TestFullLockAtSpeedNeitherSpinsNorRollsAndBarsLessenTheLean(t *testing.T) {
	var leans []fixed.Num
	for _, bar := range []fixed.Num{0, one} {
		def := roadCar()
		def.Axles[0].AntiRoll, def.Axles[1].AntiRoll = bar, bar
		body := newRig(def, 60, down).launch(30).run(3, Controls{Steer: -one, Throttle: one / 3})
		local := body.Rotation.Unrotate(body.Velocity)
		near(t, "the sideways acceleration", body.Spin.Y.Mul(local.Z), 10.5, 2.5)
		near(t, "the slide", local.X.Div(local.Z), 0, 0.2)
		leans = append(leans, body.Rotation.Unrotate(fixed.V3(0, 1, 0)).X)
	}
	if leans[1] <= 0 || leans[1] > leans[0]/2 {
		t.Errorf("it leans by %v without bars and with them", leans)
	}
}

func TestTheHandbrakeSwingsTheTail(t *testing.T) {
	r := newRig(roadCar(), 60, down).launch(20)
	body := r.run(1, Controls{Steer: one, Handbrake: true})
	if local := body.Rotation.Unrotate(body.Velocity); local.X < local.Z/2 || r.Car.Wheels[3].Skid < one {
		t.Errorf("it moves at %v, skidding by %v", local, r.Car.Wheels[3].Skid)
	}
}

func TestALockedDifferentialDrivesWithOneSideOnIce(t *testing.T) {
	var speeds []fixed.Num
	for _, lock := range []fixed.Num{0, one} {
		def := roadCar()
		def.DifferentialLock = lock
		r := newRig(def, 60, down)
		must(r.World.Add(physics3d.BodyDef{Position: vec(50, -0.999, 0)}, geom3d.Box(fixed.V3(50, 1, 50)), physics3d.ShapeDef{}))
		speeds = append(speeds, r.run(1.5, Controls{Throttle: one}).Velocity.Z)
	}
	if speeds[1] < 2*speeds[0] || speeds[1] < 4*one {
		t.Errorf("open and locked, it reaches %v", speeds)
	}
}

func TestAParkedCarRidesAFerryAndWeighsOnARaft(t *testing.T) {
	r := newRig(roadCar(), 60, down)
	deck := geom3d.Box(vec(5, 0.1, 10))
	ferry := must(r.World.Add(physics3d.BodyDef{Kind: physics3d.Kinematic, Position: vec(0, 4.9, 0), Velocity: vec(1, 0, 2)}, deck, physics3d.ShapeDef{Friction: one}))
	r.World.Teleport(r.Car.Body, vec(0, 5.65, 0), fixed.Quat{})
	near(t, "the speed over the deck", r.run(5, Controls{Brake: one}).Velocity.Dist(r.World.Body(ferry).Velocity), 0, 0.001)

	r = newRig(roadCar(), 60, down)
	raft := must(r.World.Add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(0, 49.9, 0), Buoyancy: one}, deck, physics3d.ShapeDef{Friction: one}))
	r.World.Teleport(r.Car.Body, vec(0, 50.65, 0), fixed.Quat{})
	car := r.run(2, Controls{})
	momentum := car.Velocity.Y.Mul(car.Mass) + r.World.Body(raft).Velocity.Y.Mul(r.World.Body(raft).Mass)
	near(t, "the momentum of car and raft", momentum, -12000*2, 50)
}

func TestAHardLandingStaysOnTheWheels(t *testing.T) {
	r := newRig(roadCar(), 60, down)
	r.World.Teleport(r.Car.Body, vec(0, 10, 0), fixed.Quat{})
	lowest := fixed.Max
	for range 50 {
		lowest = min(lowest, r.run(0.1, Controls{}).Position.Y)
	}
	if body := r.World.Body(r.Car.Body); lowest < percent(30) || body.Velocity.Len() > one/100 {
		t.Errorf("it sank to %v, and ends at %+v", lowest, body)
	}
}

func TestBadDefinitionsAreNamedAndBadStateIsHarmless(t *testing.T) {
	r := newRig(roadCar(), 60, down)
	for want, change := range map[string]func(*Def){
		"0 axles":         func(d *Def) { d.Axles = nil },
		"Axles[1].Radius": func(d *Def) { d.Axles[1].Radius = -one },
		"Gears[1]":        func(d *Def) { d.Gears = []fixed.Num{one, 2 * one} },
		"Torque":          func(d *Def) { d.Torque = fixed.Max },
	} {
		def := roadCar()
		change(&def)
		if _, err := New(&r.World, r.Car.Body, def); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want a word of %s", err, want)
		}
	}
	if _, err := New(&r.World, 0, roadCar()); !errors.Is(err, physics3d.ErrNotFound) {
		t.Error(err)
	}
	plan := must(codec.For[Vehicle]())
	for seed := range uint64(300) {
		r := newRig(roadCar(), 60, down)
		plan.Corrupt(&r.Car, seed)
		r.run(0.1, Controls{Throttle: fixed.Max, Steer: fixed.Min, Gear: int(seed) - 9})
	}
}

// A change to this hash breaks every replay that users have stored.
func TestGoldenDriveWithARollback(t *testing.T) {
	const want uint64 = 0x208c766c5ffa8b55
	plan := must(codec.For[rig]())
	r, restored := newRig(roadCar(), 60, down), new(rig)
	r.run(4, Controls{Throttle: one, Steer: one / 4})
	must(0, plan.Decode(plan.Append(nil, r), restored))
	for _, each := range []*rig{r, restored} {
		each.run(1, Controls{Steer: -one, Handbrake: true})
		body := each.run(4, Controls{Throttle: -one})
		if got := must(codec.For[Vehicle]()).Hash(&each.Car) ^ must(codec.For[physics3d.Body]()).Hash(&body); got != want {
			t.Errorf("hash %#x, want %#x", got, want)
		}
	}
}

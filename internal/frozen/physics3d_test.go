package frozen

import (
	"errors"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/physics3d/character"
	"github.com/lockstep/lockstep/kit/physics3d/vehicle"
	"github.com/lockstep/lockstep/kit/rng"
)

// yard covers 3D physics: each kind of shape and joint, events, queries, a character and a vehicle.
type yard struct {
	World   physics3d.World
	Bodies  []physics3d.BodyID
	Hero    character.Character
	Car     vehicle.Vehicle
	Touches int32
	Height  fixed.Vec3
}

func (y *yard) add(body physics3d.BodyDef, outline geom3d.Shape) physics3d.BodyID {
	return must(y.World.Add(body, outline, physics3d.ShapeDef{Friction: fixed.Half, Restitution: fixed.Half / 2, ReportContacts: true}))
}

func (y *yard) begin(seed uint64) error {
	errs := []error{y.World.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0)})}
	dice, heights := rng.New(seed, "yard"), make([]fixed.Num, 25)
	for i := range heights {
		heights[i] = dice.NumRange(-fixed.Half, 0)
	}
	y.add(physics3d.BodyDef{Position: fixed.V3(-20, 0, -20)}, must(geom3d.HeightField(5, 5, 10*fixed.One, heights)))
	corners := []fixed.Vec3{fixed.V3(0, 0, 0), fixed.V3(1, 0, 0), fixed.V3(0, 1, 0), fixed.V3(0, 0, 1)}
	y.add(physics3d.BodyDef{Position: fixed.V3(1, 0, 0)}, must(geom3d.Mesh(corners, [][3]int32{{1, 2, 3}, {0, 2, 1}})))
	must(y.World.Add(physics3d.BodyDef{}, geom3d.Sphere(2*fixed.One), physics3d.ShapeDef{Sensor: true}))

	outlines := []geom3d.Shape{
		geom3d.Box(fixed.V3(1, 1, 1).Scale(fixed.Half)), geom3d.Sphere(fixed.Half), geom3d.Capsule(fixed.Half/2, fixed.Half/2), must(geom3d.Hull(corners)),
	}
	for i := range 12 {
		y.Bodies = append(y.Bodies, y.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: fixed.V3(i%2*2, 2+i/4*2, i/2%2*2)}, outlines[i%4]))
	}
	for i := range physics3d.WeldJoint {
		a, b := y.Bodies[2*i], y.Bodies[2*i+1]
		_, err := y.World.AddJoint(physics3d.JointDef{
			Kind: i + 1, A: a, B: b, Anchor: y.World.Body(a).Position, End: y.World.Body(b).Position, Axis: fixed.V3(0, 1, 0),
		})
		errs = append(errs, err)
	}

	y.Hero = must(character.New(&y.World, fixed.V3(-2, 0, 0), character.Def{}))
	chassis := y.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: fixed.V3(-8, 1, -8)}, geom3d.Box(fixed.V3(4, 1, 8).Scale(fixed.One/4)))
	y.Car = must(vehicle.New(&y.World, chassis, vehicle.Def{Axles: []vehicle.Axle{
		{Position: fixed.V3(0, 0, 1), Track: 2 * fixed.One, Steer: fixed.Half}, {Position: fixed.V3(0, 0, -1), Track: 2 * fixed.One},
	}}))
	return errors.Join(errs...)
}

func (y *yard) poke(p poke) error {
	id := y.Bodies[int(p.At)%len(y.Bodies)]
	body := y.World.Body(id)
	y.World.ApplyImpulse(id, fixed.V3(int(p.At%3)-1, 4, 0).Scale(body.Mass), body.Center)
	return nil
}

func (y *yard) step(f *frame) {
	walker, driver := f.Inputs[0].vector(), f.Inputs[1].vector()
	y.Car.Drive(&y.World, vehicle.Controls{Throttle: driver.Y, Steer: driver.X}, f.TickRate)
	y.World.Step(f.TickRate)
	y.Hero.Move(&y.World, character.Controls{Walk: fixed.Vec3{X: 4 * walker.X, Z: 4 * walker.Y}}, f.TickRate)
	y.Touches += int32(len(y.World.Events()))
	hit, _ := y.World.CastRay(geom3d.Ray{From: fixed.V3(2, 9, 2), To: fixed.V3(2, -1, 2)}, physics3d.QueryFilter{})
	y.Height = hit.Point
}

func TestGoldenYardFiles(t *testing.T) { testGameFrom(t, gameOf[yard]("yard"), 2, 2) }

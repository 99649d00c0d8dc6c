package physics3d_test

import (
	"fmt"
	"log"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

func Example() {
	var world physics3d.World // in a game, a field of the state
	if err := world.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0)}); err != nil {
		log.Fatal(err)
	}
	wood := physics3d.ShapeDef{Friction: fixed.Half, ReportContacts: true}
	ground := physics3d.BodyDef{Position: fixed.V3(0, -1, 0)}
	if _, err := world.Add(ground, geom3d.Box(fixed.V3(20, 1, 20)), wood); err != nil {
		log.Fatal(err)
	}
	dropped := physics3d.BodyDef{Kind: physics3d.Dynamic, Position: fixed.V3(0, 6, 0)}
	ball, err := world.Add(dropped, geom3d.Sphere(fixed.One), wood)
	if err != nil {
		log.Fatal(err)
	}

	for range 180 {
		world.Step(60)
		for _, event := range world.Events() {
			if event.Kind == physics3d.TouchBegan {
				fmt.Println("landed at", event.Speed.Text(0), "m/s")
			}
		}
	}
	fmt.Println("resting at height", world.Body(ball).Position.Y.Text(2))
	// Output:
	// landed at 10 m/s
	// resting at height 1.00
}

func ExampleWorld_AddJoint() {
	var world physics3d.World
	frame, err := world.AddBody(physics3d.BodyDef{})
	if err != nil {
		log.Fatal(err)
	}
	panel := geom3d.Box(fixed.Vec3{X: fixed.Half, Y: fixed.One, Z: fixed.Ratio(1, 50)})
	door, err := world.Add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: fixed.Vec3{X: fixed.Half}}, panel, physics3d.ShapeDef{})
	if err != nil {
		log.Fatal(err)
	}
	hinge, err := world.AddJoint(physics3d.JointDef{
		Kind: physics3d.HingeJoint, A: frame, B: door, Anchor: fixed.V3(0, 0, 0), Axis: fixed.V3(0, 1, 0),
		Drive: physics3d.JointDrive{
			Limit: physics3d.Limit{Enabled: true, Upper: fixed.HalfPi},
			Motor: physics3d.Motor{Speed: fixed.One, MaxForce: 200 * fixed.One},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for range 180 {
		world.Step(60)
	}
	fmt.Println("open by", world.Joint(hinge).Coordinate.Text(2), "radians")
	// Output: open by 1.57 radians
}

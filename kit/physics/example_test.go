package physics_test

import (
	"fmt"
	"log"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/physics"
)

func Example() {
	var world physics.World
	if err := world.Configure(physics.Config{Gravity: fixed.V2(0, -10)}); err != nil {
		log.Fatal(err)
	}
	wood := physics.ShapeDef{Friction: fixed.Half, ReportContacts: true}
	ground := geom.BoxBetween(fixed.V2(-20, -1), fixed.V2(20, 0)).Shape()
	if _, err := world.Add(physics.BodyDef{}, ground, wood); err != nil {
		log.Fatal(err)
	}
	dropped := physics.BodyDef{Kind: physics.Dynamic, Position: fixed.V2(0, 6)}
	ball, err := world.Add(dropped, geom.Circle(fixed.Vec2{}, fixed.One), wood)
	if err != nil {
		log.Fatal(err)
	}

	for range 180 {
		world.Step(60)
		for _, event := range world.Events() {
			if event.Kind == physics.TouchBegan {
				fmt.Println("landed at", event.Speed.Text(0), "m/s")
			}
		}
	}
	fmt.Println("height", world.Body(ball).Position.Y.Text(2))
	// Output:
	// landed at 10 m/s
	// height 1.00
}

func ExampleWorld_AddJoint() {
	var world physics.World
	frame, _ := world.AddBody(physics.BodyDef{})
	door, _ := world.Add(physics.BodyDef{Kind: physics.Dynamic}, geom.Capsule(fixed.V2(0, 0), fixed.V2(2, 0), fixed.One/10), physics.ShapeDef{})
	hinge, err := world.AddJoint(physics.JointDef{
		Kind: physics.RevoluteJoint, A: frame, B: door, Anchor: fixed.V2(0, 0),
		Drive: physics.JointDrive{
			Motor: physics.Motor{Speed: fixed.One, MaxForce: 50 * fixed.One},
			Limit: physics.Limit{Enabled: true, Upper: fixed.HalfPi},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for range 180 {
		world.Step(60)
	}
	fmt.Println(world.Joint(hinge).Coordinate.Text(2))
	// Output: 1.57
}

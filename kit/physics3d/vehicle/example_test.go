package vehicle_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/physics3d/vehicle"
)

func Example() {
	const one = fixed.One
	var world physics3d.World
	_ = world.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0)})
	_, _ = world.Add(physics3d.BodyDef{Position: fixed.V3(0, -1, 0)},
		geom3d.Box(fixed.V3(500, 1, 500)), physics3d.ShapeDef{Friction: one})

	chassis, _ := world.Add(
		physics3d.BodyDef{Kind: physics3d.Dynamic, Position: fixed.V3(0, 1, 0), CenterShift: fixed.Vec3{Y: -one / 4}},
		geom3d.Box(fixed.Vec3{X: one, Y: one / 4, Z: 2 * one}), physics3d.ShapeDef{Density: 300 * one})
	car, err := vehicle.New(&world, chassis, vehicle.Def{Axles: []vehicle.Axle{
		{Position: fixed.Vec3{Z: 3 * one / 2}, Track: 2 * one, Steer: one / 2},
		{Position: fixed.Vec3{Z: -3 * one / 2}, Track: 2 * one, Handbrake: true},
	}})
	if err != nil {
		panic(err)
	}
	for range 5 * 60 {
		car.Drive(&world, vehicle.Controls{Throttle: one}, 60)
		world.Step(60)
	}
	fmt.Println(car.Speed.Text(0), "m/s in gear", car.Gear)
	// Output: 28 m/s in gear 2
}

package character_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/physics3d/character"
)

func Example() {
	var world physics3d.World
	_ = world.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0)})
	_, _ = world.Add(physics3d.BodyDef{Position: fixed.V3(0, -1, 0)}, geom3d.Box(fixed.V3(50, 1, 50)), physics3d.ShapeDef{})
	kerb := geom3d.Box(fixed.Vec3{X: 2 * fixed.One, Y: fixed.One / 4, Z: 2 * fixed.One})
	_, _ = world.Add(physics3d.BodyDef{Position: fixed.V3(4, 0, 0)}, kerb, physics3d.ShapeDef{})

	hero, err := character.New(&world, fixed.V3(0, 0, 0), character.Def{})
	if err != nil {
		panic(err)
	}
	for range 60 {
		world.Step(60)
		hero.Move(&world, character.Controls{Walk: fixed.V3(4, 0, 0)}, 60)
	}
	fmt.Println(hero.Position.X.Text(1), hero.Position.Y.Text(2), hero.Ground.Footing == character.Standing)
	// Output: 4.0 0.25 true
}

package ecs_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
)

type Components struct {
	Position ecs.Column[fixed.Vec2]
	Velocity ecs.Column[fixed.Vec2]
	Health   ecs.Column[int32]
	Frozen   ecs.Column[struct{}]
}

func Example() {
	var world ecs.World[Components] // in a game, a field of the state
	c := world.Columns()

	ship := world.Spawn()
	c.Position.Set(ship, fixed.V2(10, 0))
	c.Velocity.Set(ship, fixed.V2(1, 2))
	id := world.ID(ship)

	position, velocity := c.Position.Write(), c.Velocity.Read()
	for row := range world.Query(&c.Position, &c.Velocity).Without(&c.Frozen).All() {
		position[row] = position[row].Add(velocity[row])
	}

	if row, ok := world.Find(id); ok {
		fmt.Println(id, c.Position.Get(row))
	}
	// Output: 0v1 (11, 2)
}

type Monster struct {
	Health int32
	Speed  fixed.Num
}

func (m Monster) Apply(c *Components, row ecs.Row) {
	c.Health.Set(row, m.Health)
	c.Velocity.Set(row, fixed.Vec2{X: m.Speed})
}

func ExampleInstantiate() {
	var world ecs.World[Components]
	var monsters ecs.Templates[Monster]
	if err := monsters.Register("ogre", Monster{Health: 90, Speed: fixed.Half}); err != nil {
		panic(err)
	}
	ogre, _ := ecs.Instantiate(&world, &monsters, "ogre")
	_, err := ecs.Instantiate(&world, &monsters, "troll")
	fmt.Println(world.Columns().Health.Get(ogre))
	fmt.Println(err)
	// Output:
	// 90
	// ecs: template "troll" is not registered
}

func ExampleCollect() {
	var world ecs.World[Components]
	c := world.Columns()
	for i := range int32(1000) {
		c.Health.Set(world.Spawn(), i%10)
	}

	health := c.Health.Write()
	dead := ecs.Collect(nil, world.Query(&c.Health), 0, func(row ecs.Row) (ecs.Row, bool) {
		health[row] -= 2
		return row, health[row] <= 0
	})
	for _, row := range dead {
		world.Despawn(row)
	}
	fmt.Println(world.Len(), dead[:4])
	// Output: 700 [0 1 2 10]
}

func ExampleSystems() {
	note := func(name string) func(*string, uint64) {
		return func(log *string, tick uint64) { *log += fmt.Sprint(" ", name, tick) }
	}
	systems := ecs.Systems[string, uint64]{
		{Run: note("aim"), Every: 2, Offset: 1},
		{Run: note("move")},
	}
	var log string
	for tick := uint64(1); tick <= 3; tick++ {
		systems.Run(&log, tick, tick)
	}
	fmt.Println(log)
	// Output: aim1 move1 move2 aim3 move3
}

package ecs_test

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

const entities = 100_000

// reportRatio runs two functions in turn and compares their fastest runs.
func reportRatio(b *testing.B, unit string, measured, baseline func()) {
	fastest := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, run := range []func(){measured, baseline} {
			run() // brings its memory back into the cache
			start := time.Now()
			run()
			fastest[i] = min(fastest[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(fastest[0]), "ns/op")
	b.ReportMetric(float64(fastest[0])/float64(fastest[1]), unit)
}

type motion struct{ Position, Velocity, Force ecs.Column[fixed.Vec2] }

func moveEntities(world *ecs.World[motion]) {
	c := world.Columns()
	position, velocity, force := c.Position.Write(), c.Velocity.Write(), c.Force.Read()
	for row := range world.Query(&c.Position, &c.Velocity, &c.Force).All() {
		velocity[row] = velocity[row].Add(force[row])
		position[row] = position[row].Add(velocity[row])
	}
}

func moveSlices(position, velocity, force []fixed.Vec2) {
	for i := range position {
		velocity[i] = velocity[i].Add(force[i])
		position[i] = position[i].Add(velocity[i])
	}
}

// BenchmarkQuery compares a query over three components with a loop over three
// full slices of as many entities. In the scattered world, one row in ten is free.
func BenchmarkQuery(b *testing.B) {
	for _, layout := range []struct {
		name  string
		holes int
	}{{"packed", 0}, {"scattered", entities / 9}} {
		b.Run(layout.name, func(b *testing.B) {
			var world ecs.World[motion]
			c, dice := world.Columns(), rng.New(1, "holes")
			for range entities + layout.holes {
				row := world.Spawn()
				c.Position.Set(row, fixed.Vec2{})
				c.Velocity.Set(row, fixed.Vec2{})
				c.Force.Set(row, fixed.V2(1, 1))
			}
			for world.Len() > entities {
				world.Despawn(ecs.Row(dice.IntN(entities + layout.holes)))
			}
			// Both loops use the same memory, so that its placement favours neither.
			position, velocity, force := c.Position.Write()[:entities], c.Velocity.Write(), c.Force.Read()
			reportRatio(b, "x-slices", func() { moveEntities(&world) }, func() { moveSlices(position, velocity, force) })
		})
	}
}

// BenchmarkSaveAndHash compares a tick that wrote one column of ten with one
// that wrote them all.
func BenchmarkSaveAndHash(b *testing.B) {
	type ten = [10]ecs.Column[fixed.Vec2]
	plan, err := codec.For[ecs.World[ten]]()
	if err != nil {
		b.Fatal(err)
	}
	var world, snapshot ecs.World[ten]
	for range entities {
		row := world.Spawn()
		for i := range world.Columns() {
			world.Columns()[i].Set(row, fixed.V2(i, int(row)))
		}
	}
	tick := func(written int) func() {
		return func() {
			for i := range written {
				world.Columns()[i].Edit(0).X++
			}
			plan.Copy(&snapshot, &world)
			plan.Hash(&world)
		}
	}
	reportRatio(b, "x-full", tick(1), tick(10))
}

package pyramid3d

import (
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

type simulation = lockstep.Simulation[World, Input]

func start(t *testing.T, settings map[string]string) *simulation {
	t.Helper()
	setup, err := lockstep.NewSetup(Game, lockstep.Match{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	sim, err := lockstep.NewSimulation(Game, setup)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

// advance sends some commands, runs, and returns how far the top cube is from where it began.
func advance(t *testing.T, sim *simulation, ticks int, commands ...any) float64 {
	t.Helper()
	for _, command := range commands {
		if err := sim.Send(0, command); err != nil {
			t.Fatal(err)
		}
	}
	for range ticks {
		if _, err := sim.Advance(); err != nil {
			t.Fatal(err)
		}
	}
	return sim.State().Top().Dist(fixed.Vec3{Y: fixed.FromInt(sim.State().Layers) - fixed.Half}).Float()
}

func TestThePyramidStandsWithASmallSnapshotAndNoAllocation(t *testing.T) {
	sim := start(t, nil)
	if moved, cubes := advance(t, sim, 0), len(sim.State().Cubes); moved != 0 || cubes != 1240 {
		t.Fatalf("the top one of %d cubes starts %v from (0, 14.5, 0)", cubes, moved)
	}
	w := sim.State()
	if moved := advance(t, sim, 120); moved > 0.05 || w.Physics.Saturations() > 0 {
		t.Errorf("the top cube moved %v, or something saturated", moved)
	}
	plan, err := codec.For[World]()
	if err != nil {
		t.Fatal(err)
	}
	if size := len(plan.Append(nil, w)); size >= 1_100_000 {
		t.Errorf("the snapshot has %d bytes", size)
	}
	if allocations := testing.AllocsPerRun(5, func() { w.Physics.Step(60) }); allocations != 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestItCollapsesOnTheTickThatIsSet(t *testing.T) {
	sim := start(t, map[string]string{"layers": "6", "collapse": "30"})
	speedAfter := func(ticks int) float64 {
		advance(t, sim, ticks)
		return sim.State().Physics.Body(sim.State().Cubes[0]).Velocity.Len().Float()
	}
	if before, after := speedAfter(29), speedAfter(2); before > 0.01 || after < 3 {
		t.Fatalf("a corner cube moved at %v before, and %v after", before, after)
	}
}

func TestABlastTopplesAndRebuildRestores(t *testing.T) {
	sim := start(t, map[string]string{"layers": "4"})
	advance(t, sim, 1)
	if moved := advance(t, sim, 30, Blast{geom3d.Ray{From: fixed.Vec3{X: fixed.Max, Y: fixed.Max}, To: fixed.Vec3{X: fixed.Min, Y: fixed.Max}}}); moved > 0.05 {
		t.Fatalf("a blast at the sky moved the top cube %v", moved)
	}
	if moved := advance(t, sim, 30, Blast{geom3d.Ray{From: fixed.V3(30, 3, 1), To: fixed.V3(0, 1, 0)}}); moved < 3 {
		t.Fatalf("a blast moved the top cube only %v", moved)
	}
	if moved := advance(t, sim, 30, Rebuild{}); moved > 0.05 {
		t.Fatalf("the rebuilt top cube is %v out", moved)
	}
}

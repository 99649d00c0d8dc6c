package pyramid

import (
	"flag"
	"math"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

var full = flag.Bool("full", false, "let the pyramid stand for 60 s, and not 10")

type simulation = lockstep.Simulation[World, Input]

func start(t *testing.T, rows string) *simulation {
	t.Helper()
	setup, err := lockstep.NewSetup(Game, lockstep.Match{Settings: map[string]string{"rows": rows}})
	if err != nil {
		t.Fatal(err)
	}
	sim, err := lockstep.NewSimulation(Game, setup)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

// advance sends some commands, runs, and returns how far the top box is from where it began.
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
	figures := stats(sim.State())
	return math.Hypot(figures["top_x"], figures["top_y"]-float64(sim.State().Rows)+0.5)
}

func TestPyramidStandsWithASmallSnapshotAndNoAllocation(t *testing.T) {
	seconds := 10
	if *full {
		seconds = 60
	} else if testing.Short() {
		seconds = 1
	}
	sim := start(t, "50")
	if moved := advance(t, sim, 0); moved != 0 {
		t.Fatalf("the top box starts %v from (0, 49.5)", moved)
	}
	w := sim.State()
	if moved := advance(t, sim, 60*seconds); moved > 0.3 || !w.Physics.Body(w.Top).Awake || w.Physics.Saturations() > 0 {
		t.Errorf("the top box moved %v, fell asleep or saturated", moved)
	}
	plan, err := codec.For[World]()
	if err != nil {
		t.Fatal(err)
	}
	if size := len(plan.Append(nil, w)); size >= 500_000 {
		t.Errorf("the snapshot has %d bytes", size)
	}
	if allocations := testing.AllocsPerRun(5, func() { w.Physics.Step(60) }); allocations != 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestBlastTopplesAndRebuildRestores(t *testing.T) {
	sim := start(t, "8")
	advance(t, sim, 1)
	if moved := advance(t, sim, 30, Blast{fixed.Vec2{X: fixed.Max}}); moved > 0.05 {
		t.Fatalf("a blast outside the yard moved the top box %v", moved)
	}
	if moved := advance(t, sim, 30, Blast{fixed.V2(1, 3)}); moved < 3 {
		t.Fatalf("a blast moved the top box only %v", moved)
	}
	if moved := advance(t, sim, 30, Rebuild{}); moved > 0.05 {
		t.Fatalf("the rebuilt top box is %v out", moved)
	}
	var scene view.Scene
	sim.Draw(0, &scene)
	if len(scene.Shapes) != 1+36 {
		t.Fatalf("drew %d shapes", len(scene.Shapes))
	}
}

func TestGoldenCollapse(t *testing.T) {
	sim := start(t, "16")
	advance(t, sim, 30)
	advance(t, sim, 150, Blast{fixed.V2(-9, 1)})
	if got, want := uint64(sim.Hash()), uint64(0xf5605410a5db8a9b); got != want {
		t.Fatalf("hash is %#x, want %#x", got, want)
	}
}

package rally

import (
	"fmt"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/locksteptest"
)

type simulation = lockstep.Simulation[World, Input]

func start(players int, circuit, laps string) *simulation {
	match := lockstep.Match{Players: players, Seed: 1, Settings: map[string]string{"circuit": circuit, "laps": laps}}
	return must(lockstep.NewSimulation(Game, must(lockstep.NewSetup(Game, match))))
}

func play(sim *simulation, seconds int) *World {
	for range seconds * tickRate {
		must(sim.Advance())
	}
	return sim.State()
}

func TestEveryRoadIsClearAndLiesOnTheLand(t *testing.T) {
	for _, name := range circuitNames {
		w := play(start(2, name, "1"), 3)
		track := w.Track.Get()
		for number, node := range track.Nodes {
			if node.Bend.Abs().Mul(2*roadHalfWidth) > one {
				t.Errorf("%s turns on a radius of %v at node %d", name, one.Div(node.Bend), number)
			}
			for _, lane := range []fixed.Num{-roadHalfWidth, 0, roadHalfWidth} {
				p := node.beside(lane)
				hit, _ := w.Physics.CastRay(geom3d.Ray{From: p.Add(up.Scale(3 * one)), To: p.Sub(up)}, physics3d.QueryFilter{Ignores: loose})
				onRamp := w.Physics.Shape(hit.Shape).Outline.Kind() == geom3d.KindBox
				if off := hit.Point.Y - p.Y; off.Abs() > one/8 && (!onRamp || off > 2*one) {
					t.Fatalf("%s: the ground is %v above the road at node %d", name, off, number)
				}
			}
		}
		for _, crate := range w.Crates {
			if w.Physics.Body(crate).Awake {
				t.Fatalf("%s: a crate is still moving at the start", name)
			}
		}
	}
}

func TestBotsFinishARaceOnEveryCircuitAndTheNextBegins(t *testing.T) {
	for _, name := range circuitNames {
		sim := start(8, name, "1")
		sim.SetPilot(Game.Bot)
		w := play(sim, 70)
		got := stats(w)
		for seat, car := range w.Cars {
			if w.Physics.Body(car.Vehicle.Body).Tag != uint64(firstCarTag+seat) {
				t.Errorf("%s: seat %d has no car in the next race", name, seat)
			}
		}
		if got["fewest_laps"] < 1 || got["race"] != 2 || got["jumps"] < 8 || got["rescues"] > 2 || got["saturations"] > 0 {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestNoCarJumpsTheStartAndOneThatLeavesTheRoadIsPutBack(t *testing.T) {
	sim := start(2, "meadow", "1")
	sim.SetInput(0, Input{Pedal: 1, Boost: true})
	w := play(sim, 3)
	if speed := w.Cars[0].Vehicle.Speed; speed.Abs() > one/100 {
		t.Errorf("it goes at %v before the start", speed)
	}
	w = play(sim, 25)
	if w.Cars[0].Rescues == 0 || w.Cars[0].Progress < 10*one || w.Cars[1].Progress > 0 {
		t.Errorf("driven straight on, the cars are %+v", w.Cars)
	}
}

func TestDrivingBackOverTheLineIsNoLap(t *testing.T) {
	sim := start(2, "meadow", "1")
	play(sim, 3)
	for _, pedal := range []int8{1, -1, -1, -1, 1, 1, 1} {
		sim.SetInput(0, Input{Pedal: pedal})
		play(sim, 2)
	}
	if laps := sim.State().Cars[0].Laps; laps != 0 {
		t.Errorf("it has %d laps", laps)
	}
}

func TestTheGameIsDeterministicAndNoPlayerCanPanicIt(t *testing.T) {
	locksteptest.Check(t, Game, locksteptest.CheckOptions{Ticks: 5 * tickRate})
}

// A change to this hash breaks every replay that users have stored.
func TestGoldenRace(t *testing.T) {
	const want = "b22ad6bb7e875eac"
	sim := start(8, "ridge", "3")
	sim.SetPilot(Game.Bot)
	play(sim, 20)
	if got := fmt.Sprint(sim.Hash()); got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

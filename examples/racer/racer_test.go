package racer

import (
	"math"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/view"
)

type simulation = lockstep.Simulation[World, Input]

func start(players int, settings map[string]string) *simulation {
	setup := must(lockstep.NewSetup(Game, lockstep.Match{Players: players, Seed: 1, Settings: settings}))
	return must(lockstep.NewSimulation(Game, setup))
}

func advance(sim *simulation, ticks int) *World {
	for range ticks {
		must(sim.Advance())
	}
	return sim.State()
}

func (w *World) bodyOf(seat int) physics.Body { return w.Physics.Body(w.Cars[seat].Vehicle.Body) }

func TestEveryCircuitHasAClearRoad(t *testing.T) {
	for _, name := range circuitNames() {
		w := start(2, map[string]string{"circuit": name}).State()
		for number, node := range w.Track.Get().Nodes {
			for _, shape := range w.Physics.Overlapping(nil, geom.Circle(node.Position, wallOffset-fixed.Half), physics.QueryFilter{}) {
				if w.Physics.Body(w.Physics.BodyOf(shape)).Kind == physics.Static {
					t.Fatalf("a wall of %s crosses the road at node %d", name, number)
				}
			}
			if node.Bend.Abs().Mul(wallOffset) > fixed.One*3/4 {
				t.Fatalf("%s bends too tightly for its inner wall at node %d", name, number)
			}
		}
	}
}

func TestCarsAppearOnTheFirstTickAndEachSeatDrivesItsOwn(t *testing.T) {
	sim := start(4, nil)
	if stats(sim.State())["cars"] != 0 {
		t.Fatal("there are cars before the first tick")
	}
	w, seat := advance(sim, 1), 0
	for id := range w.Physics.Bodies() {
		if kind, _ := untag(w.Physics.Body(id).Tag); kind == carRole {
			if id != w.Cars[seat].Vehicle.Body {
				t.Fatalf("car number %d is not that seat's", seat)
			}
			seat++
		}
	}
	sim.SetInput(1, Input{Pedal: 1})
	advance(sim, countdownTicks-1)
	if seat != 4 || w.bodyOf(1).Velocity.Len() != 0 {
		t.Fatalf("%d cars, or one jumped the start", seat)
	}
	advance(sim, 30)
	for seat := range w.Cars {
		if moving := w.bodyOf(seat).Velocity.Len() > 0; moving != (seat == 1) {
			t.Errorf("seat %d is moving: %v", seat, moving)
		}
	}
}

func TestBotsFinishARaceOnEveryCircuit(t *testing.T) {
	sim := start(8, map[string]string{"laps": "2"})
	sim.SetPilot(Game.Bot)
	w := sim.State()
	for race := range circuits {
		for !w.over() && w.Clock < 120*tickRate {
			advance(sim, 1)
		}
		if w.Finishers != 8 || w.Physics.Saturations() > 0 {
			t.Fatalf("race %d had %d finishers and %d saturations", race, w.Finishers, w.Physics.Saturations())
		}
		advance(sim, resultsTicks)
	}
	points := 0
	for _, car := range w.Cars {
		points += car.Points
	}
	if got := stats(w); got["laps"] != 3*2*8 || got["race"] != 4 || points != 3*39 {
		t.Fatalf("%d points, and %v", points, got)
	}
}

func TestCrossingTheLineBackAndForthIsNoLap(t *testing.T) {
	sim := start(2, nil)
	w := advance(sim, countdownTicks)
	for _, number := range []int{0, -3, 0, w.Track.Get().checkpoint(checkpoints - 1), 0} {
		w.Physics.Teleport(w.Cars[0].Vehicle.Body, w.Track.Get().node(number).Position, 0)
		advance(sim, 2)
	}
	if car := w.Cars[0]; car.Checkpoints != 1 || car.TotalLaps != 0 {
		t.Fatalf("%d checkpoints and %d laps", car.Checkpoints, car.TotalLaps)
	}
}

func TestWildInputsNeverTakeAnythingThroughAWall(t *testing.T) {
	sim, dice := start(8, nil), rng.New(1, "wild")
	sim.SetPilot(func(p *pilot) {
		Game.Bot(p)
		if dice.IntN(20) == 0 {
			p.Input = Input{int8(dice.Uint64()), int8(dice.Uint64()), dice.Bool(), true}
		}
	})
	for range 60 {
		w := advance(sim, tickRate)
		for id := range w.Physics.Bodies() {
			if body := w.Physics.Body(id); body.Kind == physics.Dynamic && !nearTrack(w.Track.Get(), body.Position, wallOffset+fixed.One/4) {
				t.Fatalf("%v is off the track at %v", id, body.Position)
			}
		}
	}
}

func TestStuckCarIsPutBackOnTheRoad(t *testing.T) {
	sim := start(2, nil)
	w := advance(sim, countdownTicks)
	node := w.Track.Get().node(w.Cars[0].Node)
	w.Physics.Teleport(w.Cars[0].Vehicle.Body, node.beside(wallOffset-carHalfLength), node.Forward.Perp().Angle())
	sim.SetInput(0, Input{Pedal: 1})
	advance(sim, rescueTicks+10)
	if w.Cars[0].Rescues != 1 || w.bodyOf(0).Velocity.Dot(node.Forward) < 5*fixed.One {
		t.Fatalf("after %d rescues it moves at %v", w.Cars[0].Rescues, w.bodyOf(0).Velocity)
	}
}

func TestDriftEarnsNitroAndCanBeCaught(t *testing.T) {
	sim := start(2, nil)
	w := advance(sim, countdownTicks)
	w.Physics.Teleport(w.Cars[0].Vehicle.Body, fixed.V2(900, 900), 0)
	w.Physics.SetVelocity(w.Cars[0].Vehicle.Body, fixed.V2(30, 0), 0)
	slip := func() float64 { return math.Abs(w.bodyOf(0).Rotation.Unrotate(w.bodyOf(0).Velocity).Angle().Float()) }
	sim.SetInput(0, Input{Steer: FullLock, Pedal: 1, Drift: true})
	before := w.Cars[0].Nitro
	advance(sim, tickRate*2/3)
	if slip() < 0.3 || slip() > 1 || w.Cars[0].Nitro < before+fixed.One/10 {
		t.Fatalf("the car slips by %.2f rad with %v nitro", slip(), w.Cars[0].Nitro)
	}
	sim.SetInput(0, Input{Pedal: 1})
	advance(sim, tickRate)
	if slip() > 0.05 {
		t.Fatalf("the car still slips by %.2f rad", slip())
	}
}

func TestControls(t *testing.T) {
	w := advance(start(2, nil), 1) // the cars face right
	for _, c := range []struct {
		keys  []view.Key
		stick view.Vec
		want  Input
	}{
		{},
		{keys: []view.Key{"ArrowUp", "KeyA", "Space"}, want: Input{Steer: -FullLock, Pedal: 1, Drift: true}},
		{keys: []view.Key{view.PadLeftTrigger, view.PadB}, want: Input{Pedal: -1, Boost: true}},
		{stick: view.V(1, 0), want: Input{Pedal: 1}},
		{stick: view.V(0, 1), want: Input{Steer: FullLock, Pedal: 1}},
	} {
		device, p := view.Device{Stick: c.stick}, pilot{State: w}
		for _, key := range c.keys {
			device.Press(key)
		}
		Game.Controls(&p, &device)
		if p.Input != c.want {
			t.Errorf("%v and %v give %+v, want %+v", c.keys, c.stick, p.Input, c.want)
		}
	}
}

func TestDrawShowsEveryCarAndChangesNothing(t *testing.T) {
	sim := start(3, map[string]string{"laps": "1"})
	sim.SetPilot(Game.Bot)
	var scene view.Scene
	for round := 0; sim.State().Race < len(circuits) && round < 400; round++ {
		before := sim.Hash()
		scene.Reset()
		sim.Draw([]lockstep.Seat{0, lockstep.NoSeat}[round%2], &scene)
		cars := 0
		for _, shape := range scene.Shapes {
			if shape.Kind == view.Car {
				cars++
			}
		}
		if cars != min(round, 1)*3 || len(scene.HUD.Scores) != cars || sim.Hash() != before {
			t.Fatalf("round %d drew %d cars, or changed the state", round, cars)
		}
		advance(sim, 29)
	}
}

func TestGoldenRace(t *testing.T) {
	sim := start(8, nil)
	sim.SetPilot(Game.Bot)
	advance(sim, 30*tickRate)
	if got, want := uint64(sim.Hash()), uint64(0xc877ad50ab0a4dc4); got != want {
		t.Fatalf("hash is %#x, want %#x", got, want)
	}
}

// BenchmarkRollback restores a race and runs eight ticks again, saving and hashing each.
func BenchmarkRollback(b *testing.B) {
	sim, saved, snapshot := start(8, nil), start(8, nil), start(8, nil)
	sim.SetPilot(Game.Bot)
	advance(sim, 12*tickRate)
	saved.CopyFrom(sim)
	b.ReportAllocs()
	for b.Loop() {
		sim.CopyFrom(saved)
		for range 8 {
			advance(sim, 1)
			snapshot.CopyFrom(sim)
			sim.Hash()
		}
	}
}

package rally

import (
	"cmp"
	"math"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/state"
)

// Phase is the part of a race that is under way.
type Phase uint8

// The phases, in their order.
const (
	Countdown Phase = iota
	Racing
	Closing // someone has won, and the rest may still finish
	Results
)

// phaseTicks is how long each phase lasts at most. Racing has no limit.
var phaseTicks = [...]int{Countdown: 3 * tickRate, Closing: 20 * tickRate, Results: 6 * tickRate}

// World is all of Rally's state.
type World struct {
	Physics physics3d.World
	Track   state.Immutable[Track]
	Cars    []Car // by seat
	Crates  []physics3d.BodyID

	RaceLaps  int
	Race      int // counts from 0
	Phase     Phase
	TicksLeft int // of the phase
	Clock     int // ticks since the start
}

// NewWorld returns the first circuit, without cars.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Cars: make([]Car, setup.Seats), RaceLaps: setup.Int("laps")}
	w.beginRace(slices.Index(circuitNames, setup.Text("circuit")))
	return w, nil
}

// Step runs one tick.
func (w *World) Step(f *frame) {
	for seat := range w.Cars {
		car := &w.Cars[seat]
		joined := f.Joined(lockstep.Seat(seat))
		if joined || f.Left(lockstep.Seat(seat)) {
			w.Physics.RemoveBody(car.Vehicle.Body)
			*car = Car{}
		}
		if joined {
			w.enter(seat, seat)
		}
		if car.Entered {
			w.drive(f, seat)
		}
	}
	w.Physics.Step(tickRate)
	for _, event := range w.Physics.Events() {
		if event.Kind == physics3d.TouchBegan {
			w.crash(f, event)
		}
	}
	for seat := range w.Cars {
		if w.Cars[seat].Entered {
			w.follow(f, seat)
		}
	}
	w.keepTime()
}

func (w *World) setPhase(phase Phase) { w.Phase, w.TicksLeft = phase, phaseTicks[phase] }

func (w *World) keepTime() {
	if w.Phase == Racing || w.Phase == Closing {
		w.Clock++
	}
	if w.Phase == Racing {
		return
	}
	w.TicksLeft--
	stillOut := slices.ContainsFunc(w.Cars, func(car Car) bool { return car.Entered && car.FinishTime == 0 })
	switch {
	case w.TicksLeft > 0 && (stillOut || w.Phase != Closing):
	case w.Phase == Results:
		w.Race++
		w.beginRace((w.Track.Get().Circuit + 1) % len(circuits))
	default:
		w.setPhase(w.Phase + 1)
	}
}

// beginRace builds a circuit and lines the cars up, the last race's winner at the back.
func (w *World) beginRace(circuit int) {
	grid := w.standings()
	slices.Reverse(grid)
	w.buildCourse(circuit)
	w.Clock = 0
	w.setPhase(Countdown)
	for slot, seat := range grid {
		w.enter(seat, slot)
	}
}

// standings returns the seats that have cars, the leader first.
func (w *World) standings() []int {
	seats := make([]int, 0, len(w.Cars))
	for seat := range w.Cars {
		if w.Cars[seat].Entered {
			seats = append(seats, seat)
		}
	}
	finish := func(seat int) int { return cmp.Or(w.Cars[seat].FinishTime, math.MaxInt32) }
	slices.SortFunc(seats, func(a, b int) int {
		return cmp.Or(cmp.Compare(finish(a), finish(b)), cmp.Compare(w.Cars[b].Progress, w.Cars[a].Progress), a-b)
	})
	return seats
}

// The kinds of effect. The data of each are a position and then one number.
const (
	crashEffect   = "crash"   // the speed of the hit
	crateEffect   = "crate"   // the same
	landingEffect = "landing" // the ticks of the flight; the key is the seat
	lapEffect     = "lap"     // the ticks of the lap; the key is the seat
)

func emit(f *frame, kind string, key uint64, at fixed.Vec3, number int64) {
	f.Emit(lockstep.Effect{Kind: kind, Key: key, Data: [4]int64{int64(at.X), int64(at.Y), int64(at.Z), number}})
}

// A body's tag is a car's seat plus firstCarTag, or one of these.
const (
	sceneryTag = iota
	crateTag
	firstCarTag
)

func (w *World) crash(f *frame, event physics3d.Event) {
	const hard = 4 * fixed.One
	a, b := w.Physics.Body(event.BodyA).Tag, w.Physics.Body(event.BodyB).Tag
	car, other := max(a, b), min(a, b)
	if event.Speed < hard || car < firstCarTag {
		return
	}
	kind := crashEffect
	if other == crateTag {
		kind = crateEffect
		w.Cars[car-firstCarTag].refill(crateNitro)
	}
	emit(f, kind, uint64(event.BodyA)<<16^uint64(event.BodyB), event.Point, int64(event.Speed))
}

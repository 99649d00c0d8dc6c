package racer

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/state"
)

// Times, in ticks.
const (
	countdownTicks = 3 * tickRate
	graceTicks     = 15 * tickRate // for the rest to finish after the winner
	resultsTicks   = 6 * tickRate
)

// World is all of Racer's state.
type World struct {
	Physics physics.World
	Track   state.Immutable[Track]
	Cars    []Car // by seat
	Dice    rng.Stream

	RaceLaps  int
	Race      int // counts from 0
	Clock     int // ticks since the start, so negative in the countdown
	Finishers int
	// Flag is the Clock at which the race ends. It is 0 until someone has won.
	Flag int
}

// NewWorld returns the first circuit, without cars.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Cars: make([]Car, setup.Seats), Dice: rng.New(setup.Seed, "course"), RaceLaps: setup.Int("laps")}
	w.beginRace(slices.Index(circuitNames(), setup.Text("circuit")))
	return w, nil
}

// Step runs one tick.
func (w *World) Step(f *frame) {
	for seat := range w.Cars {
		if f.Left(lockstep.Seat(seat)) {
			w.Physics.RemoveBody(w.Cars[seat].Vehicle.Body)
			w.Cars[seat] = Car{}
		}
		if f.Joined(lockstep.Seat(seat)) {
			w.Cars[seat] = Car{Entered: true}
			w.putOnGrid(seat, seat)
		}
		if w.Cars[seat].Entered {
			w.drive(seat, f.Inputs[seat])
		}
	}
	w.Physics.Step(tickRate)
	for _, event := range w.Physics.Events() {
		w.handle(f, event)
	}
	w.Clock++
	if w.Flag > 0 && w.Clock >= w.Flag+resultsTicks {
		w.Race++
		w.beginRace((w.Track.Get().Circuit + 1) % len(circuits))
	}
}

func (w *World) racing() bool { return w.Clock >= 0 && !w.over() }
func (w *World) over() bool   { return w.Flag > 0 && w.Clock >= w.Flag }

// beginRace builds a circuit and lines the cars up, the championship's leader last.
func (w *World) beginRace(circuit int) {
	w.Track, w.Physics = state.Freeze(newTrack(circuit)), physics.World{}
	w.Clock, w.Finishers, w.Flag = -countdownTicks, 0, 0
	// Nothing is stacked, so two substeps are plenty, and a rollback costs less.
	if err := w.Physics.Configure(physics.Config{Substeps: 2}); err != nil {
		panic(err)
	}
	w.buildCourse()
	for slot, seat := range w.seatsBy(func(a, b *Car) int { return cmp.Compare(a.Points, b.Points) }) {
		w.putOnGrid(seat, slot)
	}
}

// seatsBy returns the seats that have cars, in an order. Ties go by seat.
func (w *World) seatsBy(compare func(a, b *Car) int) []int {
	var seats []int
	for seat, car := range w.Cars {
		if car.Entered {
			seats = append(seats, seat)
		}
	}
	slices.SortStableFunc(seats, func(a, b int) int { return compare(&w.Cars[a], &w.Cars[b]) })
	return seats
}

// aheadOf orders cars by their place in the race.
func aheadOf(a, b *Car) int {
	if a.Place > 0 && b.Place > 0 {
		return cmp.Compare(a.Place, b.Place)
	}
	return cmp.Or(cmp.Compare(b.Place, a.Place), cmp.Compare(b.Progress, a.Progress))
}

// The kinds of effect. Each has a position as its first two data.
const (
	crashEffect = "crash" // then the speed, and the role of what was hit
	padEffect   = "pad"   // the key is the seat
	lapEffect   = "lap"   // the key is the seat; then the lap's ticks
)

const crashSpeed = 4 * fixed.One

func (w *World) handle(f *frame, event physics.Event) {
	first, second := w.Physics.Body(event.BodyA), w.Physics.Body(event.BodyB)
	kind, number := untag(first.Tag)
	otherKind, seat := untag(second.Tag)
	switch {
	case event.Kind == physics.TouchBegan && event.Speed > crashSpeed:
		if kind == carRole {
			kind = otherKind
		}
		f.Emit(effect(crashEffect, first.Tag<<8^second.Tag, event.Point, int64(event.Speed), int64(kind)))
	case otherKind != carRole || seat >= len(w.Cars):
	case event.Kind == physics.SensorEntered && kind == padRole:
		w.Cars[seat].PadTicks = padBoostTicks
		f.Emit(effect(padEffect, uint64(seat), second.Position, 0, 0))
	case event.Kind == physics.SensorEntered && kind == checkpointRole:
		if ticks := w.passCheckpoint(&w.Cars[seat], number); ticks > 0 {
			f.Emit(effect(lapEffect, uint64(seat), second.Position, int64(ticks), 0))
		}
	}
}

func effect(kind string, key uint64, at fixed.Vec2, first, second int64) lockstep.Effect {
	return lockstep.Effect{Kind: kind, Key: key, Data: [4]int64{int64(at.X), int64(at.Y), first, second}}
}

// pointsFor is the championship's score for a place, from 1.
func pointsFor(place int) int { return [...]int{10, 8, 6, 5, 4, 3, 2, 1}[min(place, 8)-1] }

// passCheckpoint counts checkpoints only in order. It returns the time of the
// lap that this one completes, or 0.
func (w *World) passCheckpoint(car *Car, number int) (lapTicks int) {
	if !w.racing() || car.Place > 0 || number != car.Checkpoints%checkpoints {
		return 0
	}
	car.Checkpoints++
	if number != 0 || car.Checkpoints == 1 {
		return 0
	}
	lapTicks, car.LapStart = w.Clock-car.LapStart, w.Clock
	car.TotalLaps++
	if car.BestLap == 0 || lapTicks < car.BestLap {
		car.BestLap = lapTicks
	}
	if car.laps() == w.RaceLaps {
		w.Finishers++
		car.Place = w.Finishers
		car.Points += pointsFor(car.Place)
		if w.Flag == 0 {
			w.Flag = w.Clock + graceTicks
		}
		if !slices.ContainsFunc(w.Cars, func(c Car) bool { return c.Entered && c.Place == 0 }) {
			w.Flag = w.Clock
		}
	}
	return lapTicks
}

// Package sumo is a game of shoving the others out of a ring. It knows nothing
// of windows, so it is tested without one.
package sumo

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

// Game needs no Draw or Controls, as the window does both.
var Game = lockstep.Game[World, Input]{
	Name: "sumo", Version: "1", TickRate: 30, MaxSeats: len(corners),
	New: NewWorld, Step: (*World).Step, Bot: bot,
	Defaults: lockstep.Options{Predict: 10, Match: lockstep.Match{Players: 2}},
}

// Lengths are in pixels, from the centre of the ring.
const (
	RingRadius = 200 * fixed.One
	BodyRadius = 24 * fixed.One
	thrust     = fixed.One * 6 / 10
	drag       = fixed.One * 94 / 100
	friction   = fixed.One / 1000 // drag alone never ends a slide, since its product is rounded
	rebound    = 4 * fixed.One
)

// The kinds of effect. Their Data starts with the X and Y of the place.
const (
	Bump = "bump"
	Fall = "fall"
)

var corners = [...]Input{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// World has a wrestler for each seat.
type World struct{ Wrestlers []Wrestler }

// A Wrestler is a disc that slides.
type Wrestler struct {
	Playing       bool
	Pos, Velocity fixed.Vec2
	Falls         int
}

// Input is the direction in which to push.
type Input struct{ X, Y int8 }

func (in Input) direction() fixed.Vec2 {
	return fixed.Vec2{X: fixed.Num(in.X) * fixed.One, Y: fixed.Num(in.Y) * fixed.One}.Normalize()
}

// NewWorld returns an empty ring.
func NewWorld(setup lockstep.Setup) (*World, error) {
	return &World{make([]Wrestler, setup.Seats)}, nil
}

// Step runs one tick.
func (w *World) Step(f *lockstep.Frame[Input]) {
	for seat, input := range f.Inputs {
		r := &w.Wrestlers[seat]
		start := corners[seat].direction().Scale(RingRadius / 2)
		if f.Joined(lockstep.Seat(seat)) {
			*r = Wrestler{Pos: start}
		}
		r.Playing = f.Status(lockstep.Seat(seat)).Taken()
		if !r.Playing {
			continue
		}
		r.Velocity = r.Velocity.Add(input.direction().Scale(thrust)).Scale(drag).MoveToward(fixed.Vec2{}, friction)
		r.Pos = r.Pos.Add(r.Velocity)
		if r.Pos.Len() > RingRadius {
			emit(f, Fall, seat, r.Pos)
			*r = Wrestler{Playing: true, Pos: start, Falls: r.Falls + 1}
		}
	}
	for i := range w.Wrestlers {
		for j := range i {
			if a, b := &w.Wrestlers[i], &w.Wrestlers[j]; collide(a, b) {
				emit(f, Bump, i*len(corners)+j, a.Pos.Add(b.Pos).Scale(fixed.One/2))
			}
		}
	}
}

// collide bounces two wrestlers apart if they touch and are closing.
func collide(a, b *Wrestler) bool {
	between := b.Pos.Sub(a.Pos)
	if !a.Playing || !b.Playing || between.Len() >= 2*BodyRadius {
		return false
	}
	normal := between.Normalize()
	closing := a.Velocity.Sub(b.Velocity).Dot(normal)
	if closing <= 0 {
		return false
	}
	shove := normal.Scale(closing + rebound)
	a.Velocity, b.Velocity = a.Velocity.Sub(shove), b.Velocity.Add(shove)
	return true
}

func emit(f *lockstep.Frame[Input], kind string, key int, at fixed.Vec2) {
	f.Emit(lockstep.Effect{Kind: kind, Key: uint64(key), Data: [4]int64{int64(at.X), int64(at.Y)}})
}

// bot charges at the next wrestler, a little to one side, or else holds the centre.
func bot(p *lockstep.Pilot[World, Input]) {
	if p.Tick%5 != 0 {
		return
	}
	wrestlers := p.State.Wrestlers
	var goal fixed.Vec2
	if rival := wrestlers[(int(p.Seat)+1)%len(wrestlers)]; rival.Playing {
		goal = rival.Pos.Add(corners[int(p.Tick/20)%len(corners)].direction().Scale(BodyRadius))
	}
	heading := goal.Sub(wrestlers[p.Seat].Pos).Normalize()
	p.Input = Input{int8(heading.X * 3 / fixed.One), int8(heading.Y * 3 / fixed.One)}
}

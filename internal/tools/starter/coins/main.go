// A game in which players race for coins. Play it with: go run . demo
package main

import (
	"cmp"
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/cli"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/view"
)

// Game gets every command from cli.Main: demo, serve, join, sim, check and more.
var Game = lockstep.Game[World, Input]{
	Name: "coins", Version: "1", TickRate: 60, MaxSeats: 8,
	New: NewWorld, Step: (*World).Step,
	Bot: bot, Controls: controls, Draw: draw,
	Defaults: lockstep.Options{Predict: 20, Match: lockstep.Match{Players: 2}},
}

func main() { cli.Main(Game) }

// Lengths are whole millimetres, which every CPU computes alike.
const (
	width, height = 16000, 9000
	radius        = 350
	speed         = 90 // per tick
)

// World is all that is simulated. The library saves, hashes and rolls it back.
type World struct {
	Players []Player // by seat
	Coins   [5]Point
	Dice    rng.Stream
}

// A Point is a place on the field.
type Point struct{ X, Y int }

// A Player is one seat's runner.
type Player struct {
	At    Point
	Score int
}

// Input is one seat's controls for one tick. Only the signs count.
type Input struct{ X, Y int8 }

// NewWorld returns the state before the first tick.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Players: make([]Player, setup.Seats), Dice: rng.New(setup.Seed, "places")}
	for seat := range w.Players {
		w.Players[seat].At = w.anywhere()
	}
	for i := range w.Coins {
		w.Coins[i] = w.anywhere()
	}
	return w, nil
}

// Step runs one tick. It may depend on nothing but w and f.
func (w *World) Step(f *lockstep.Frame[Input]) {
	for seat, input := range f.Inputs {
		if !f.Status(lockstep.Seat(seat)).Taken() {
			continue
		}
		p := &w.Players[seat]
		p.At.X = min(max(p.At.X+speed*cmp.Compare(input.X, 0), radius), width-radius)
		p.At.Y = min(max(p.At.Y+speed*cmp.Compare(input.Y, 0), radius), height-radius)
		for i, coin := range w.Coins {
			if squaredDistance(p.At, coin) < 2*radius*radius {
				p.Score++
				w.Coins[i] = w.anywhere()
				f.Emit(lockstep.Effect{Kind: "coin", Key: uint64(i), Data: [4]int64{int64(coin.X), int64(coin.Y)}})
			}
		}
	}
}

func (w *World) anywhere() Point {
	return Point{radius + w.Dice.IntN(width-2*radius), radius + w.Dice.IntN(height-2*radius)}
}

func squaredDistance(a, b Point) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

// What follows runs outside the simulation: it reads the world, and may use floats.

// bot heads for the nearest coin, and is about as slow to react as a person.
func bot(p *lockstep.Pilot[World, Input]) {
	if p.Tick%6 != 0 {
		return
	}
	at, goal := p.State.Players[p.Seat].At, p.State.Coins[0]
	for _, coin := range p.State.Coins {
		if squaredDistance(at, coin) < squaredDistance(at, goal) {
			goal = coin
		}
	}
	p.Input = Input{int8(cmp.Compare((goal.X-at.X)/radius, 0)), int8(cmp.Compare((goal.Y-at.Y)/radius, 0))}
}

func controls(p *lockstep.Pilot[World, Input], device *view.Device) {
	move := device.Move()
	p.Input = Input{int8(move.X * 1.9), int8(move.Y * 1.9)}
}

func draw(sight *lockstep.Sight[World, Input], s *view.Scene) {
	gold, middle := view.RGB(0xffd24a), metres(Point{width / 2, height / 2})
	s.Camera = view.Camera{Center: middle, Size: middle.Scale(2.3)}
	s.HUD = view.HUD{Stick: true, Help: []view.Help{{Keys: "WASD", Does: "run"}}}
	s.Add(view.Shape{Kind: view.Box, Style: view.Flat, Pos: middle, Size: middle, Color: view.RGB(0x24344d)})
	for _, coin := range sight.State.Coins {
		s.Add(view.Shape{Kind: view.Hexagon, Pos: metres(coin), Size: view.V(0.2, 0.2), Color: gold, Glow: 0.6})
	}
	for seat, who := range sight.Players {
		if !who.Status.Taken() {
			continue
		}
		p, color := sight.State.Players[seat], view.SeatColor(seat)
		// A shape with an ID moves smoothly between ticks.
		s.Add(view.Shape{ID: view.ID(0, uint64(seat)), Pos: metres(p.At), Size: metres(Point{radius, radius}), Color: color})
		s.HUD.Scores = append(s.HUD.Scores, view.Score{Name: who.Name, Value: fmt.Sprint(p.Score), Color: color, Own: who.Seat == sight.Seat})
	}
	for _, e := range sight.Effects {
		s.Burst(view.Burst{Pos: metres(Point{int(e.Data[0]), int(e.Data[1])}), Radius: 1, Color: gold, Text: "+1"})
	}
}

func metres(p Point) view.Vec { return view.V(float64(p.X)/1000, float64(p.Y)/1000) }

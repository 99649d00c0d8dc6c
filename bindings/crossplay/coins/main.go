// Command coins is the game of the C and C# starters, written in Go. Its types have the same fields
// as theirs and its rules give the same bits, so the three play in one match.
package main

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/cli"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	maxSeats    = 8
	fieldRadius = 8 * fixed.One // in metres
	speed       = 5 * fixed.One // in metres per second
)

var game = lockstep.Game[World, Controls]{
	Name: "coins", Version: "1", TickRate: 60, MaxSeats: maxSeats,
	New: newWorld, Step: (*World).step, Bot: bot,
	Defaults: lockstep.Options{Predict: 20, Match: lockstep.Match{Players: 2}},
}

func main() { cli.Main(game) }

// Controls are one seat's input for one tick.
type Controls struct{ X, Y int8 }

// A Player is one seat's runner.
type Player struct {
	At    fixed.Vec2
	Score int32
}

// Players has the fields of a FixedList in C#.
type Players struct {
	Count int32
	Items [maxSeats]Player `lockstep:"inline"`
}

// World is all that is simulated.
type World struct {
	Players Players
	Coins   [5]fixed.Vec2
	Dice    rng.Stream
}

func newWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Players: Players{Count: int32(setup.Seats)}, Dice: rng.New(setup.Seed, "places")}
	for seat := range setup.Seats {
		w.Players.Items[seat].At = w.Dice.InDisc(fieldRadius)
	}
	for i := range w.Coins {
		w.Coins[i] = w.Dice.InDisc(fieldRadius)
	}
	return w, nil
}

func (w *World) step(f *lockstep.Frame[Controls]) {
	for seat, input := range f.Inputs {
		if !f.Status(lockstep.Seat(seat)).Taken() {
			continue
		}
		p := &w.Players.Items[seat]
		heading := fixed.V2(int(input.X), int(input.Y)).Normalize()
		p.At = p.At.Add(heading.Scale(speed).Scale(fixed.Ratio(1, f.TickRate))).ClampLen(fieldRadius)
		for i, coin := range w.Coins {
			if p.At.Within(coin, fixed.Half) {
				p.Score++
				w.Coins[i] = w.Dice.InDisc(fieldRadius)
				f.Emit(lockstep.Effect{Kind: "coin", Key: uint64(seat)})
			}
		}
	}
}

// bot heads for the nearest coin, and is about as slow to react as a person.
func bot(p *lockstep.Pilot[World, Controls]) {
	if p.Tick%6 != 0 {
		return
	}
	at, goal := p.State.Players.Items[p.Seat].At, p.State.Coins[0]
	for _, coin := range p.State.Coins {
		if at.Dist(coin) < at.Dist(goal) {
			goal = coin
		}
	}
	way := goal.Sub(at).Normalize().Scale(fixed.FromInt(100))
	p.Input = Controls{int8(way.X.Int()), int8(way.Y.Int())}
}

// Package ladder is a ranked game from end to end: a tug of war for two, a backend that pairs
// players, books their matches and keeps their ratings, and a client. docs/ranked.md walks through it.
//
// Run it all on loopback with `go run ./examples/ladder/cmd`.
package ladder

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	// reach is how far the rope must move for a win.
	reach       = 60
	fullStamina = 10
)

// World is all that is simulated.
type World struct {
	Dice rng.Stream
	// Rope is positive on the side of seat 0.
	Rope    int32
	Stamina [2]int32
}

// Input is one button. Pulling tires a player, and resting restores it.
type Input struct{ Pull bool }

// A Result names the seat that won, or -1 for a draw.
type Result struct {
	Winner int `json:"winner"`
}

// Game is the tug of war.
var Game = lockstep.Game[World, Input]{
	Name: "tug", Version: "1", TickRate: 20, MinSeats: 2, MaxSeats: 2,
	New:    func(setup lockstep.Setup) (*World, error) { return &World{Dice: rng.New(setup.Seed, "rope")}, nil },
	Step:   (*World).step,
	Over:   func(w *World) bool { return w.Rope >= reach || w.Rope <= -reach },
	Result: func(w *World) any { return w.result() },
}

func (w *World) step(f *lockstep.Frame[Input]) {
	for seat, direction := range [2]int32{1, -1} {
		if f.Inputs[seat].Pull && w.Stamina[seat] > 0 {
			w.Rope += direction * int32(w.Dice.IntN(int(w.Stamina[seat])+1))
			w.Stamina[seat]--
		} else {
			w.Stamina[seat] = min(w.Stamina[seat]+1, fullStamina)
		}
	}
}

func (w *World) result() Result {
	switch {
	case w.Rope > 0:
		return Result{Winner: 0}
	case w.Rope < 0:
		return Result{Winner: 1}
	}
	return Result{Winner: -1}
}

// Bot pulls whenever it has that much stamina, from 1 to 10. The patient ones are the stronger.
func Bot(patience int) func(*lockstep.Pilot[World, Input]) {
	return func(p *lockstep.Pilot[World, Input]) { p.Input.Pull = p.State.Stamina[p.Seat] >= int32(patience) }
}

package core

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A Frame is all that one tick consumes. It is valid during that tick only.
type Frame struct {
	Tick     Tick
	TickRate int

	// Inputs is a slice of the game's input type, with an element for each seat.
	Inputs any

	// Facade is where a facade keeps its own form of the frame, so that it makes only one.
	Facade any

	turn    *ledger.Turn
	effects []Effect
}

// Status returns the status of a seat on this tick.
func (f *Frame) Status(seat Seat) Status {
	if f == nil || seat < 0 || int(seat) >= len(f.turn.Status) {
		return model.StatusEmpty
	}
	return Status(f.turn.Status[seat])
}

// Team returns a seat's team, or NoTeam.
func (f *Frame) Team(seat Seat) int {
	if f == nil {
		return model.NoTeam
	}
	return ledger.TeamIn(f.turn.Teams, int(seat))
}

// Joined reports whether a player takes the seat on this tick.
func (f *Frame) Joined(seat Seat) bool {
	return f.Status(seat).Taken() && !Status(f.turn.Before[seat]).Taken()
}

// Left reports whether the seat's player gives it up on this tick.
func (f *Frame) Left(seat Seat) bool {
	return f.Status(seat) == model.StatusLeft && Status(f.turn.Before[seat]).Taken()
}

// Emit hands an effect to the presentation.
func (f *Frame) Emit(e Effect) {
	if f != nil {
		f.effects = append(f.effects, Effect{Tick: f.Tick, Kind: e.Kind, Key: e.Key, Data: e.Data, Confirmed: e.Confirmed})
	}
}

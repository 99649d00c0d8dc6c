package core

import (
	"iter"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// Memory is where code outside the simulation keeps something between calls: a
// selection, a bot's plan. It belongs to one seat on one peer, and is not
// shared, saved or rolled back.
type Memory struct{ values []any }

// Remember returns m's one value of type T, which starts as zero.
func Remember[T any](m *Memory) *T {
	for _, v := range m.values {
		if p, ok := v.(*T); ok {
			return p
		}
	}
	p := new(T)
	m.values = append(m.values, p)
	return p
}

// A Pilot is the controls of one seat, during one call.
type Pilot struct {
	State    State
	Seat     Seat
	Tick     Tick
	TickRate int
	Seed     uint64

	// Input points to the seat's previous input. Write through it to steer.
	Input  any
	Memory *Memory

	// Facade is as in [Frame].
	Facade any

	sender sender
}

// A sender takes a pilot's commands.
type sender interface {
	Setup() Setup
	offer(tick Tick, seat Seat, command any, order engine.Order) error
	pending(seat Seat, command any) bool
}

// Setup returns the match's.
func (p *Pilot) Setup() Setup { return p.sender.Setup() }

// Send sends a command for the seat.
func (p *Pilot) Send(command any) error {
	return p.sender.offer(p.Tick, p.Seat, command, engine.Order{})
}

// Ensure is Send, unless a command of the same type is on its way for the seat.
func (p *Pilot) Ensure(command any) error {
	if p.sender.pending(p.Seat, command) {
		return nil
	}
	return p.Send(command)
}

// A Director is the authority's view of a confirmed tick, during one call.
type Director struct {
	State    State
	Tick     Tick
	TickRate int
	Seed     uint64
	Lead     time.Duration
	Memory   *Memory

	// Facade is as in [Frame].
	Facade any

	controls *controls
	ordinal  int
}

// Setup returns the match's.
func (d *Director) Setup() Setup { return d.controls.setup }

// SendAfter sends a server command with a deferral.
func (d *Director) SendAfter(delay time.Duration, command any) error {
	d.ordinal++
	return d.controls.offer(d.Tick, model.NoSeat, command, engine.Order{Defer: delay, Ordinal: d.ordinal})
}

// Ensure sends a server command, unless one of the same type is on its way. It takes up an ordinal
// either way, so that every authority gives the director's later commands the same ones.
func (d *Director) Ensure(command any) error {
	if d.controls.pending(model.NoSeat, command) {
		d.ordinal++
		return nil
	}
	return d.SendAfter(0, command)
}

// A Sight is what one viewer can draw, during one call.
type Sight struct {
	State    State
	Tick     Tick
	TickRate int
	Seat     Seat
	Players  []Player

	Effects, Corrected, Cancelled []Effect

	// PendingInputs yields pointers, each valid until the next.
	PendingInputs   iter.Seq[any]
	PendingCommands iter.Seq[SentCommand]

	Memory *Memory
}

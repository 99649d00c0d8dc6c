package core

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A standIn runs the game's StandIn as part of a tick. Every peer does so on the same state, so
// nothing that it decides is sent or logged. It keeps nothing from one tick to the next.
type standIn struct {
	machine *machine
	pilot   Pilot
	memory  Memory
	input   variable

	inputs   []byte // of every seat
	orders   []standInOrder
	payloads []byte
}

// A standInOrder is a command of this tick, whose payload is payloads[from:to].
type standInOrder struct {
	seat     Seat
	kind     uint8
	from, to int
}

// decide returns the turn's inputs with those of the bots' seats filled in, and collects the bots' commands.
func (b *standIn) decide(s State, t *ledger.Turn) []byte {
	m := b.machine
	b.orders, b.payloads = b.orders[:0], b.payloads[:0]
	if !m.log.StandIn || m.game.StandIn == nil || m.inputs.other {
		return t.Inputs
	}
	m.running, b.inputs = "StandIn", append(b.inputs[:0], t.Inputs...)
	for seat, status := range t.Status {
		// A seat is not steered on the tick on which the game first hears of it.
		if !status.ByBot() || !Status(t.Before[seat]).Taken() {
			continue
		}
		b.input.SetZero()
		b.memory.values = b.memory.values[:0]
		b.pilot = Pilot{
			State: s, Seat: Seat(seat), Tick: Tick(t.Tick), TickRate: t.Rate, Seed: m.setup.Seed,
			Input: b.input.pointer, Memory: &b.memory, Facade: b.pilot.Facade, sender: b,
		}
		m.game.StandIn(&b.pilot)
		m.inputs.Append(m.log.Input(b.inputs, seat)[:0], b.input.pointer)
	}
	return b.inputs
}

// runCommands gives the collected commands to their handlers. Nobody is told of one that is rejected.
func (b *standIn) runCommands(s State, f *Frame) {
	m := b.machine
	for _, o := range b.orders {
		c := m.commands.types[o.kind]
		m.running = c.Name
		if c.plan.Decode(b.payloads[o.from:o.to], c.value.pointer) == nil {
			_ = c.Run(s, f, o.seat, c.value.pointer)
		}
	}
}

func (b *standIn) Setup() Setup { return b.machine.setup }

func (b *standIn) offer(_ Tick, seat Seat, command any, _ engine.Order) error {
	m := b.machine
	kind, listed := m.commands.kindOf(command)
	given := 0
	for _, o := range b.orders {
		if o.seat == seat {
			given++
		}
	}
	switch {
	case !listed || m.commands.kinds[kind].ServerOnly:
		return fmt.Errorf("%w: a stand-in sends only the game's player commands", engine.ErrCommandRefused)
	case given >= int(m.log.CommandsPerTick):
		return fmt.Errorf("a seat has %d commands in one tick; %w", given, engine.ErrBusy)
	}
	from := len(b.payloads)
	b.payloads, _, _ = m.commands.encode(b.payloads, command) // it is listed
	b.orders = append(b.orders, standInOrder{seat, kind, from, len(b.payloads)})
	return nil
}

func (b *standIn) pending(seat Seat, command any) bool {
	kind, listed := b.machine.commands.kindOf(command)
	return listed && slices.ContainsFunc(b.orders, func(o standInOrder) bool { return o.seat == seat && o.kind == kind })
}

package core

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A session is the match on which controls act: an engine node's, or a Simulation's.
type session interface {
	Shown() (State, *ledger.Ledger)
	Head() *ledger.Ledger
	HeldSeats() ledger.SeatSet
	Send(engine.Order) (CommandID, error)
	Pending(seat int, kind uint8) bool
}

// controls completes a machine with all that acts on the game from outside: the
// local players' samples, bots and the director.
type controls struct {
	*machine
	session  session
	samplers [model.MaxSeats]*sampler

	// memories has the spectator's first, then each seat's.
	memories       [model.MaxSeats + 1]Memory
	directorMemory Memory

	autopilot   func(*Pilot)
	pilot       Pilot
	director    Director
	inputBuffer variable // a pilot's, or one that a facade fills for SetInput
	payload     []byte
	// orders takes the commands while the engine is calling the game. At other times they go to the session.
	orders *engine.Orders
}

func newControls(m *machine, s session) controls {
	return controls{machine: m, session: s, inputBuffer: newVariable(m.inputs.Plan)}
}

func (c *controls) sampler(seat Seat) *sampler {
	if c.samplers[seat] == nil {
		c.samplers[seat] = newSampler(&c.inputs, c.game.MergeInput)
	}
	return c.samplers[seat]
}

// setInput takes a sample that was made at now, which is real time counted in ticks.
func (c *controls) setInput(seat Seat, input any, now int64) {
	if seat >= 0 && seat < model.MaxSeats {
		c.sampler(seat).add(input, now, c.session.Head())
	}
}

// Sample gives the engine a seat's input for a tick.
func (c *controls) Sample(seat int, tick uint32, input []byte, orders *engine.Orders) (err error) {
	steer := c.autopilot
	if !c.session.HeldSeats().Has(seat) {
		steer = c.game.Bot
	}
	s, head := c.sampler(Seat(seat)), c.session.Head()
	if steer != nil {
		c.running, c.orders = "Bot", orders
		defer c.returnOrders()
		defer c.guard(tick, &err)
		if c.probe != nil {
			c.probe.Begin(PartBots)
			defer c.probe.End()
		}
		if p := c.pilotOf(Seat(seat), tick); p != nil && head.Started {
			steer(p)
			s.replace(p.Input)
		}
	}
	s.take(input, head)
	return nil
}

// pilotOf readies the pilot of a seat, or returns nil if there is no state yet.
func (c *controls) pilotOf(seat Seat, tick uint32) *Pilot {
	state, l := c.session.Shown()
	if state == nil {
		return nil
	}
	c.inputBuffer.Set(c.sampler(seat).latest.Value)
	c.pilot = Pilot{
		State: state, Seat: seat, Tick: Tick(tick), TickRate: int(l.Rate), Seed: c.setup.Seed,
		Input: c.inputBuffer.pointer, Memory: &c.memories[seat+1], Facade: c.pilot.Facade, sender: c,
	}
	return &c.pilot
}

// Direct runs the game's Director on a confirmed state.
func (c *controls) Direct(state State, tick uint32, orders *engine.Orders) (err error) {
	if c.game.Director == nil {
		return nil
	}
	c.running, c.orders = "Director", orders
	defer c.returnOrders()
	defer c.guard(tick, &err)
	if c.probe != nil {
		c.probe.Begin(PartDirector)
		defer c.probe.End()
	}
	l := c.session.Head()
	c.director = Director{
		State: state, Tick: Tick(tick), TickRate: int(l.Rate), Seed: c.setup.Seed, Lead: lead(l),
		Memory: &c.directorMemory, Facade: c.director.Facade, controls: c,
	}
	c.game.Director(&c.director)
	return nil
}

func (c *controls) returnOrders() { c.orders = nil }

// Setup returns the setup that the machine is bound to.
func (c *controls) Setup() Setup { return c.setup }

func lead(l *ledger.Ledger) time.Duration {
	if l.Setup.Barrier {
		return l.Period()
	}
	return time.Duration(1+l.Frames(l.Setup.Buffer)) * l.Period()
}

// offer sends a pilot's or a director's command. They act until the last tick, so it
// is no failure if one from just before then misses the end.
func (c *controls) offer(tick Tick, seat Seat, command any, order engine.Order) error {
	if c.session.Head().Ended {
		return nil
	}
	order.MayMissEnd = c.closing(tick)
	_, err := c.send(seat, command, order)
	return err
}

// pending reports whether a command of the same type is on its way for a seat.
func (c *controls) pending(seat Seat, command any) bool {
	kind, listed := c.commands.kindOf(command)
	return listed && (c.session.Pending(int(seat), kind) || c.orders != nil && c.orders.Has(int(seat), kind))
}

// closing reports whether a command sent on this tick might miss the end.
func (c *controls) closing(tick Tick) bool {
	l := c.session.Head()
	return l.LastTick != 0 && max(uint32(tick), l.Tick)+uint32(l.Frames(2*time.Second)) >= l.LastTick
}

func (c *controls) send(seat Seat, command any, order engine.Order) (CommandID, error) {
	if seat < model.NoSeat || seat >= model.MaxSeats {
		return 0, fmt.Errorf("%w: there is no seat %d", engine.ErrCommandRefused, seat)
	}
	payload, kind, err := c.commands.encode(c.payload[:0], command)
	if cap(payload) <= 64<<10 {
		c.payload = payload
	}
	if err != nil {
		return 0, err
	}
	order.Seat, order.Kind, order.Payload, order.Prompt = int(seat), kind, payload, uint32(c.director.Tick)
	if c.orders != nil {
		return c.orders.Add(order)
	}
	return c.session.Send(order)
}

// sight describes what a seat's viewer sees, or returns nil if there is no state yet.
func (c *controls) sight(seat Seat, effects []Effect) *Sight {
	state, l := c.session.Shown()
	if state == nil || c.game.Draw == nil {
		return nil
	}
	if seat < 0 || int(seat) >= c.setup.Seats {
		seat = model.NoSeat
	}
	return &Sight{
		State: state, Tick: Tick(l.Tick), TickRate: int(l.Rate), Seat: seat, Players: model.PlayersOf(l), Effects: effects,
		PendingInputs: func(func(any) bool) {}, PendingCommands: func(func(SentCommand) bool) {}, Memory: &c.memories[seat+1],
	}
}

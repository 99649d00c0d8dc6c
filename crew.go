package lockstep

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A stage is where a crew acts: an engine node, or a Simulation.
type stage interface {
	Shown() (engine.State, *ledger.Ledger)
	Head() *ledger.Ledger
	HeldSeats() ledger.SeatSet
	Send(engine.Order) (uint64, error)
	Pending(seat int, kind uint8) bool
}

// A crew completes a machine with all that acts on the game from outside: the
// local players' samples, bots and the director.
type crew[S, I any] struct {
	*machine[S, I]
	stage stage
	seats [MaxSeats]sampler[I]

	// memories has the spectator's first, then each seat's.
	memories       [MaxSeats + 1]Memory
	directorMemory Memory

	autopilot func(*Pilot[S, I])
	pilot     Pilot[S, I]
	director  Director[S]
	ordinal   int
	payload   []byte
}

// board readies the pilot of a seat, or returns nil if there is no state yet.
func (c *crew[S, I]) board(seat Seat, tick uint32) *Pilot[S, I] {
	state, l := c.stage.Shown()
	if state == nil {
		return nil
	}
	c.pilot = Pilot[S, I]{
		State: state.(*S), Seat: seat, Tick: Tick(tick), TickRate: int(l.Rate), Seed: c.setup.Seed,
		Input: c.seats[seat].latest, Memory: &c.memories[seat+1], crew: c,
	}
	return &c.pilot
}

// Direct runs the game's Director on a confirmed state.
func (c *crew[S, I]) Direct(state engine.State, tick uint32) (err error) {
	if c.game.Director == nil {
		return nil
	}
	c.running = "Director"
	defer c.guard(tick, &err)
	s, l := state.(*S), c.stage.Head()
	c.director = Director[S]{State: s, Tick: Tick(tick), TickRate: int(l.Rate), Seed: c.setup.Seed, Lead: lead(l), Memory: &c.directorMemory, sender: c}
	c.ordinal = 0
	c.game.Director(&c.director)
	return nil
}

func lead(l *ledger.Ledger) time.Duration {
	if l.Setup.Barrier {
		return l.Period()
	}
	return time.Duration(1+l.Frames(l.Setup.Buffer)) * l.Period()
}

func (c *crew[S, I]) direct(command any, delay time.Duration) error {
	c.ordinal++
	return c.offer(c.director.Tick, NoSeat, command, engine.Order{Defer: delay, Ordinal: c.ordinal})
}

// offer sends a pilot's or a director's command. They act until the last tick, so it
// is no failure if one from just before then misses the end.
func (c *crew[S, I]) offer(tick Tick, seat Seat, command any, order engine.Order) error {
	if c.stage.Head().Ended {
		return nil
	}
	order.MayMissEnd = c.closing(tick)
	_, err := c.send(seat, command, order)
	return err
}

// ensure takes up an ordinal either way, so that every authority gives the
// director's later commands the same ones.
func (c *crew[S, I]) ensure(command any) error {
	if c.pending(NoSeat, command) {
		c.ordinal++
		return nil
	}
	return c.direct(command, 0)
}

// pending reports whether a command of the same type is on its way for a seat.
func (c *crew[S, I]) pending(seat Seat, command any) bool {
	kind, listed := c.kindOf(command)
	return listed && c.stage.Pending(int(seat), kind)
}

// closing reports whether a command sent on this tick might miss the end.
func (c *crew[S, I]) closing(tick Tick) bool {
	l := c.stage.Head()
	return l.LastTick != 0 && max(uint32(tick), l.Tick)+uint32(l.Frames(2*time.Second)) >= l.LastTick
}

func (c *crew[S, I]) send(seat Seat, command any, order engine.Order) (CommandID, error) {
	if seat < NoSeat || seat >= MaxSeats {
		return 0, fmt.Errorf("%w: there is no seat %d", ErrCommandRefused, seat)
	}
	payload, kind, err := c.encode(c.payload[:0], command)
	if cap(payload) <= 64<<10 {
		c.payload = payload
	}
	if err != nil {
		return 0, err
	}
	order.Seat, order.Kind, order.Payload, order.Prompt = int(seat), kind, payload, uint32(c.director.Tick)
	id, err := c.stage.Send(order)
	return CommandID(id), err
}

// sight describes what a seat's viewer sees, or returns nil if there is no state yet.
func (c *crew[S, I]) sight(seat Seat, effects []Effect) *Sight[S, I] {
	state, l := c.stage.Shown()
	if state == nil || c.game.Draw == nil {
		return nil
	}
	if seat < 0 || int(seat) >= c.setup.Seats {
		seat = NoSeat
	}
	return &Sight[S, I]{
		State: state.(*S), Tick: Tick(l.Tick), TickRate: int(l.Rate), Seat: seat, Players: players(l), Effects: effects,
		PendingInputs: func(func(I) bool) {}, PendingCommands: func(func(SentCommand) bool) {}, Memory: &c.memories[seat+1],
	}
}

func players(l *ledger.Ledger) []Player {
	if l == nil {
		return nil
	}
	statuses := make([]ledger.Status, l.Setup.Seats)
	l.Statuses(statuses)
	list := make([]Player, len(statuses))
	for seat, status := range statuses {
		list[seat] = Player{Seat: Seat(seat), Status: Status(status)}
		if id := l.Holder(seat); id != ledger.Nobody {
			list[seat].Name, list[seat].Host, list[seat].Authority = l.Members[id].Name, id == l.Host, id == l.Authority
		}
	}
	return list
}

package lockstep

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// An author makes the frames of a Simulation, standing in for all its peers.
type author[S, I any] struct {
	sim    *Simulation[S, I]
	orders []ledger.Command
	coder  ledger.Coder
}

func (a *author[S, I]) Shown() (engine.State, *ledger.Ledger) { return a.sim.state, a.sim.ledger }
func (a *author[S, I]) Head() *ledger.Ledger                  { return a.sim.ledger }
func (a *author[S, I]) HeldSeats() ledger.SeatSet             { return a.sim.ledger.Setup.AllSeats() }

func (a *author[S, I]) Send(o engine.Order) (uint64, error) {
	c, err := o.Command(a.sim.ledger)
	if err == nil {
		a.orders = append(a.orders, c)
	}
	return 0, err
}

func (a *author[S, I]) Pending(seat int, kind uint8) bool {
	return a.sim.ledger.Scheduled(seat, kind) || slices.ContainsFunc(a.orders, func(c ledger.Command) bool { return c.Is(seat, kind) })
}

func (a *author[S, I]) compose(f *ledger.Frame) error {
	l := a.sim.ledger
	setup := l.Setup
	f.Clear(setup, setup.AllSeats())
	if l.Index == 0 {
		f.Controls = ledger.Opening(setup)
	}
	for seat := range int(setup.Seats) {
		if l.Member(l.Holder(seat)).In() || l.Index == 0 && seat < int(setup.Players) {
			if err := a.sim.crew.Sample(seat, l.Tick+1, setup.Input(f.Inputs, seat)); err != nil {
				return err
			}
		}
	}
	var counts [MaxSeats + 1]uint32
	for _, c := range a.orders {
		c.Member = l.Holder(int(c.Seat))
		switch {
		case c.Seat == ledger.NoSeat && l.Authority != ledger.Nobody:
			c.Member = l.Authority
		case c.Seat == ledger.NoSeat:
			c.Member = setup.ServerID()
		case c.Member == ledger.Nobody:
			c.Member = ledger.MemberID(c.Seat)
		}
		c.Number = ledger.Low(l.Next[c.Member] + counts[c.Member])
		counts[c.Member]++
		f.Commands = append(f.Commands, c)
	}
	a.orders = a.orders[:0]
	return nil
}

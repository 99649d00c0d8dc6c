package core

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A frameMaker makes the frames of a Simulation, standing in for all its peers.
type frameMaker struct {
	sim    *Simulation
	orders []ledger.Command
	coder  ledger.Coder
}

func (m *frameMaker) Shown() (State, *ledger.Ledger) { return m.sim.state, m.sim.ledger }
func (m *frameMaker) Head() *ledger.Ledger           { return m.sim.ledger }

func (m *frameMaker) HeldSeats() ledger.SeatSet {
	return m.sim.ledger.Setup.AllSeats() &^ m.filled()
}

// filled returns the seats that nobody holds, and whose bots the authority runs.
func (m *frameMaker) filled() (seats ledger.SeatSet) {
	l := m.sim.ledger
	for seat := range l.Controlled(l.Authority, l.Index+1).All() {
		if l.Holder(seat) == ledger.Nobody {
			seats |= 1 << seat
		}
	}
	return seats
}

func (m *frameMaker) Send(o engine.Order) (CommandID, error) {
	c, err := o.Command(m.sim.ledger)
	if err == nil {
		m.orders = append(m.orders, c)
	}
	return 0, err
}

func (m *frameMaker) Pending(seat int, kind uint8) bool {
	return m.sim.ledger.Scheduled(seat, kind) || slices.ContainsFunc(m.orders, func(c ledger.Command) bool { return c.Is(seat, kind) })
}

func (m *frameMaker) compose(f *ledger.Frame) error {
	l := m.sim.ledger
	setup := l.Setup
	f.Clear(setup, setup.AllSeats())
	if l.Index == 0 {
		f.Controls = ledger.Opening(setup)
	}
	filled := m.filled()
	for seat := range int(setup.Seats) {
		if l.Member(l.Holder(seat)).In() || filled.Has(seat) || l.Index == 0 && seat < int(setup.Players) {
			if err := m.sim.controls.Sample(seat, l.Tick+1, setup.Input(f.Inputs, seat), nil); err != nil {
				return err
			}
		}
	}
	var counts [model.MaxSeats + 1]uint32
	for _, c := range m.orders {
		c.Member = l.Holder(int(c.Seat))
		switch {
		case c.Seat == ledger.NoSeat && l.Authority != ledger.Nobody, filled.Has(int(c.Seat)):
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
	m.orders = m.orders[:0]
	return nil
}

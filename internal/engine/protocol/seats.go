package protocol

import (
	"fmt"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// AnySeat asks for the lowest free seat.
const AnySeat = -1

// ChooseSeats finds the seats that a hello asks for. A seat that nobody has
// played in goes before one that somebody left.
func ChooseSeats(l *ledger.Ledger, wanted []int8) (seats ledger.SeatSet, err error) {
	free := l.Setup.AllSeats()
	for id := range l.Members {
		if m := &l.Members[id]; m.In() {
			free &^= m.Seats
		}
	}
	for _, seat := range wanted {
		switch {
		case seat == AnySeat:
		case seat < 0 || seat >= int8(l.Setup.Seats):
			return 0, fmt.Errorf("the match has no seat %d; it has %d seats", seat, l.Setup.Seats)
		case !(free &^ seats).Has(int(seat)):
			return 0, fmt.Errorf("seat %d is taken", seat)
		default:
			seats |= 1 << seat
		}
	}
	for seats.Len() < len(wanted) {
		seat := (free &^ seats &^ l.Vacated).First()
		if seat == ledger.NoSeat {
			seat = (free &^ seats).First()
		}
		if seat == ledger.NoSeat {
			return 0, fmt.Errorf("%w: it has %d seats", errNoFreeSeat, l.Setup.Seats)
		}
		seats |= 1 << seat
	}
	return seats, nil
}

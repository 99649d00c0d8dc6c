package model

import (
	"fmt"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A Tick counts the steps of a match. The first step is tick 1.
type Tick uint32

// A Seat is a player's place in a match, from 0.
type Seat int

// NoSeat stands where no player is meant: for the authority, a server or a
// spectator. In [Options.Seats] it asks for the lowest free seat.
const NoSeat Seat = -1

// NoTeam is the team of a seat that plays for itself.
const NoTeam = ledger.NoTeam

// TeamsOf lists the teams of a setup or a roster.
func TeamsOf(teams []uint8) (list []int) {
	for seat := range teams {
		list = append(list, ledger.TeamIn(teams, seat))
	}
	return list
}

// MaxSeats is the most seats that a match can have.
const MaxSeats = 32

// KitRevision rises once in each release that changes any result of the kit.
// Peers of different revisions refuse each other, and recordings name theirs.
const KitRevision = ledger.KitRevision

// A Hash is a 64-bit hash of a state's canonical form, built on XXH3.
type Hash uint64

// String returns 16 hexadecimal digits.
func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// A Status says who is behind a seat.
type Status uint8

// The root package documents each of these.
const (
	StatusEmpty       Status = Status(ledger.Empty)
	StatusPresent     Status = Status(ledger.Present)
	StatusAbsent      Status = Status(ledger.Absent)
	StatusQuarantined Status = Status(ledger.Quarantined)
	StatusLeft        Status = Status(ledger.Left)
	StatusBot         Status = Status(ledger.Bot)
)

// Taken reports whether the seat belongs to a player, present or not, or to a bot.
func (s Status) Taken() bool { return s != StatusEmpty && s != StatusLeft }

func (s Status) String() string {
	return name(s, "empty", "present", "absent", "quarantined", "left", "bot")
}

func name[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return "unknown"
}

// A Player describes who is in a seat.
type Player struct {
	Seat   Seat
	Name   string
	Status Status
	// Account is whom the ticket of the seat's latest player named, if it had one. Unlike
	// Name, it is not the player's own word.
	Account string
	// Team is [NoTeam] unless the match or the player's ticket gives one.
	Team int
	// Host and Authority say which roles the seat's peer holds.
	Host, Authority bool
}

// PlayersOf describes each seat of a ledger, which may be nil.
func PlayersOf(l *ledger.Ledger) []Player {
	if l == nil {
		return nil
	}
	statuses := make([]ledger.Status, l.Setup.Seats)
	l.Statuses(statuses)
	list := make([]Player, len(statuses))
	for seat, status := range statuses {
		list[seat] = Player{Seat: Seat(seat), Status: Status(status), Account: l.Account(seat), Team: ledger.TeamIn(l.Teams, seat)}
		if id := l.Holder(seat); id != ledger.Nobody {
			list[seat].Name, list[seat].Host, list[seat].Authority = l.Members[id].Name, id == l.Host, id == l.Authority
		}
	}
	return list
}

// SeatsOf lists the seats of a set.
func SeatsOf(set ledger.SeatSet) (seats []Seat) {
	for seat := range set.All() {
		seats = append(seats, Seat(seat))
	}
	return seats
}

package relay

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
)

var errOtherBooking = refuse("ticket.mismatch", "the ticket does not book the same match as the others to this room")

// book gives the entry of a new room the booking of its first guest.
func (s *Service) book(e *entry, g *guest) error {
	now := time.Now()
	e.Booked, e.Game = g.booking.accept(e.Name, now), g.booking.Game
	if err := g.mayEnter(e.roomInfo); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(s.life, directoryTimeout)
	defer cancel()
	switch over, err := s.outbox.Over(ctx, e.Booked.ID); {
	case err != nil:
		return s.directoryError(err)
	case over:
		return refuse("over", "the match that the ticket books is over")
	case now.After(e.Booked.StartBy):
		return refuse("over", "the match that the ticket books is not being played, and its start deadline has passed")
	case s.outbox.Full():
		return refuse("backlog", "the relay takes no booked matches while %d results wait for its backend", s.limits.Events)
	}
	return nil
}

// matchesBooking checks a guest who has come with a ticket against its room.
func (g *guest) matchesBooking(e roomInfo) error {
	switch kind := g.request.Kind; {
	case e.Booked != nil && kind != relaywire.Match && kind != relaywire.Routed:
		return refuse("no_lobby", "room %s is booked, and has no lobby; join its match directly", e.Name)
	case g.request.Pass != "" || e.Booked == nil && g.booking == nil:
		return nil
	case e.Booked == nil || g.booking == nil || g.booking.id(e.Name) != e.Booked.ID:
		return errOtherBooking
	}
	return nil
}

// noteGuest remembers a player who has come to a booked match, in case it never gets to play.
func (r *reporter) noteGuest(g *guest) {
	for seat, used := range r.record.Tickets {
		r.returned[seat] = r.returned[seat] || used.Player == g.player
	}
	_, known := r.record.Came[g.player]
	if r.booked == nil || known || len(r.record.Came) >= lockstep.MaxSeats || g.seat != nil && *g.seat < 0 {
		return
	}
	came := PlayerReport{Seat: lockstep.NoSeat, Team: lockstep.NoTeam, Player: g.player, Left: "not_ready"}
	if g.seat != nil {
		came.Seat = lockstep.Seat(*g.seat)
	}
	if g.team != nil {
		came.Team = *g.team
	}
	if r.record.Came == nil {
		r.record.Came = map[string]PlayerReport{}
	}
	r.record.Came[g.player], *r.changed = came, true
}

// noteSeat remembers with which ticket a seat was taken.
func (r *reporter) noteSeat(g *guest, seat lockstep.Seat) {
	if used := (usedTicket{g.player, g.expires}); g.player != "" && r.record.Tickets[seat] != used {
		if r.record.Tickets == nil {
			r.record.Tickets = map[lockstep.Seat]usedTicket{}
		}
		r.record.Tickets[seat], *r.changed = used, true
	}
}

// renewed reports whether a guest's ticket is enough to return to its player's seat. Any ticket to a
// booked match is. Another must be later than the one that took the seat, which may since have leaked.
func (r *reporter) renewed(g *guest) bool {
	later := false
	for _, used := range r.record.Tickets {
		if used.Player == g.player {
			later = g.expires > used.Expires
			if !later {
				break
			}
		}
	}
	return later || r.booked != nil
}

// awaitsPlayers reports whether the match is booked, and has yet to start.
func (r *reporter) awaitsPlayers() bool { return r != nil && r.booked != nil && !r.record.Started }

// checkDeadline returns why a booked match is to be called off. One that has
// just come from another node gets a moment for its players to follow.
func (r *reporter) checkDeadline(now time.Time) (reason string) {
	if !r.awaitsPlayers() || now.Before(r.booked.StartBy) || now.Sub(r.since) < startGrace {
		return ""
	}
	var missing []string
	players := r.players(r.head(), 0)
	for _, p := range players {
		if p.Left != "" && p.Seat >= 0 {
			missing = append(missing, fmt.Sprint("seat ", p.Seat))
		}
	}
	if r.match != nil && r.booked.Terms.Bots {
		r.match.StartWithoutAbsent()
	}
	onlyStarting := r.head() != nil && (len(missing) == 0 || r.booked.Terms.Bots && len(missing) < len(players))
	if onlyStarting && now.Sub(r.booked.StartBy) < startGrace {
		return ""
	}
	if len(missing) == 0 {
		return "its players were not ready by the start deadline"
	}
	return "nobody was ready in " + strings.Join(missing, ", ") + " by the start deadline"
}

// startGrace is how long past its deadline a match has to start, if its players are there.
const startGrace = 3 * time.Second

func calledOff(reason string) error {
	return refuse("called_off", "the match was called off: %s", reason)
}

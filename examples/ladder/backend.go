//go:build !js

package ladder

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay"
)

// maxTicks bounds a match, so that each comes to an end whatever its players do.
const maxTicks = 200

// A Backend pairs players, books their matches, and keeps the ladder. It never calls a relay.
type Backend struct {
	// Relays returns the URL of each relay, the newest last.
	Relays    func() []string
	TicketKey []byte
	Webhook   relay.Webhook
	// RecordDir is where the relays' recordings are.
	RecordDir string
	Ladder    *Ladder

	mu      sync.Mutex
	waiting *seeker
}

// A Pairing is what a player needs in order to join its match.
type Pairing struct {
	Room, Ticket string
	Relays       []string
}

type seeker struct {
	player string
	paired chan Pairing
}

// Handler serves the players and the relays.
func (b *Backend) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /play", b.play)
	routes.HandleFunc("GET /relays", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(b.Relays()) })
	routes.HandleFunc("POST /webhook", b.hear)
	routes.HandleFunc("GET /ladder", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(b.Ladder.Standings()) })
	return routes
}

// play answers once the player has an opponent. A real backend takes the player from its login.
func (b *Backend) play(w http.ResponseWriter, r *http.Request) {
	s := &seeker{r.FormValue("player"), make(chan Pairing, 1)}
	if err := b.pair(s); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	select {
	case pairing := <-s.paired:
		_ = json.NewEncoder(w).Encode(pairing) // a player who misses it is a no-show
	case <-r.Context().Done():
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.waiting == s {
			b.waiting = nil
		}
	}
}

func (b *Backend) pair(s *seeker) error {
	if _, err := (relay.Ticket{Room: "any", Player: s.player, Expires: time.Now()}).Sign(b.TicketKey); err != nil {
		return err // A name that no ticket can hold must not spoil another player's match.
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	other := b.waiting
	if other == nil || other.player == s.player {
		b.waiting = s
		return nil
	}
	b.waiting = nil
	room := "m-" + rand.Text()
	tickets, err := b.book(room, other.player, s.player)
	if err == nil {
		other.paired <- Pairing{room, tickets[0], b.Relays()}
		s.paired <- Pairing{room, tickets[1], b.Relays()}
	}
	return err
}

// book returns a ticket for each player.
func (b *Backend) book(room string, players ...string) (tickets []string, _ error) {
	match := &relay.Booking{
		Game: Game.Name, Version: Game.Version, Players: len(players), Ticks: maxTicks,
		StartBy: time.Now().Add(time.Minute),
	}
	for seat, player := range players {
		ticket := relay.Ticket{Room: room, Player: player, Seat: new(lockstep.Seat(seat)), Match: match, Expires: time.Now().Add(5 * time.Minute)}
		text, err := ticket.Sign(b.TicketKey)
		if err != nil {
			return nil, err
		}
		tickets = append(tickets, text)
	}
	return tickets, nil
}

// hear takes a relay's event. After any status but 2xx, the relay sends it again.
func (b *Backend) hear(w http.ResponseWriter, r *http.Request) {
	event, err := b.Webhook.Read(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnauthorized)
		return
	}
	if event.Type == relay.MatchCalledOff {
		log.Printf("room %s has no result: %s", event.Data.Room, event.Data.Reason)
	}
	if event.Type != relay.MatchEnded || !event.Data.Booked {
		return
	}
	if err := b.settle(r.Context(), event); err != nil {
		log.Printf("room %s is not settled yet: %v", event.Data.Room, err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func (b *Backend) settle(ctx context.Context, event relay.Event) (err error) {
	report := event.Data
	if report.Result == nil {
		report, err = relay.Verify(ctx, Game, b.RecordDir, report)
		if err != nil {
			return err
		}
	}
	winner, why, err := winnerOf(report)
	if err != nil {
		return err
	}
	return b.Ladder.Add(Entry{
		ID: event.ID, Room: report.Room, Players: [2]string{report.Players[0].Player, report.Players[1].Player}, Winner: winner, Why: why,
	})
}

// winnerOf goes by the game's result, unless a player has lied, or has left.
func winnerOf(report relay.Report) (seat int, why string, err error) {
	for seat, p := range report.Players {
		other := report.Players[1-seat]
		if p.Diverged && !other.Diverged {
			return 1 - seat, p.Player + " played a changed game", nil
		}
	}
	for seat, p := range report.Players {
		other := report.Players[1-seat]
		// To give a seat up is to lose, also if a bot plays on, or the one who stays ends the match.
		forfeits := p.Left != "" && (p.Left != "absent" || report.Unfinished)
		if forfeits && (other.Left == "" || p.LeftTick < other.LeftTick) {
			return 1 - seat, p.Player + " left first", nil
		}
	}
	var result Result
	err = json.Unmarshal(report.Result, &result)
	return result.Winner, "on the word of the " + string(report.Source), err
}

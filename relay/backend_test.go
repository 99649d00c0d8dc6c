//go:build !js

package relay_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
)

type tallyGame = lockstep.Game[tally.World, tally.Input]

// ranked is Tally with no director. It is over after that many ticks, which it counts in its
// ballast, and its result shows all that the game has seen.
func ranked(ticks uint64) tallyGame {
	g := tally.Game
	g.Director = nil
	g.New = func(setup lockstep.Setup) (*tally.World, error) {
		return &tally.World{Sum: setup.Seed + uint64(setup.Int("ballast")), Seats: make([]tally.Count, setup.Seats+1)}, nil
	}
	g.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		w.Seats[len(f.Inputs)].Sum++
	}
	g.Over = func(w *tally.World) bool { return w.Seats[len(w.Seats)-1].Sum == ticks }
	g.Result = func(w *tally.World) any { return map[string]any{"sum": w.Sum >> 32, "waves": w.Waves} }
	return g
}

// endless is for a match that its test ends.
var endless = ranked(1 << 40)

// A backend collects a relay's events.
type backend struct {
	mu     sync.Mutex
	events []relay.Event
}

func (b *backend) hear(_ context.Context, event relay.Event) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events = append(b.events, event)
	return nil
}

func (b *backend) of(room string) []relay.Event {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.events), func(e relay.Event) bool { return e.Data.Room != room })
}

func (b *backend) await(t testing.TB, room string, kind relay.EventType) (report relay.Report) {
	t.Helper()
	nettest.Await(t, string(kind)+" of "+room, func() bool {
		for _, e := range b.of(room) {
			if e.Type == kind {
				report = e.Data
				return true
			}
			if e.Type == relay.MatchEnded || e.Type == relay.MatchCalledOff {
				t.Fatalf("got %+v in place of %s", e, kind)
			}
		}
		return false
	})
	return report
}

// startRanked returns a relay with tickets, recordings and a backend.
func startRanked(t *testing.T, options relay.Options) (*fixture, *backend) {
	b := new(backend)
	options.TicketKey, options.RecordDir = key, t.TempDir()
	if options.OnEvent == nil {
		options.OnEvent = b.hear
	}
	return start(t, options), b
}

func booking() *relay.Booking {
	return &relay.Booking{Game: "tally", Version: "1", Players: 2, Seed: new(uint64(42)), StartBy: time.Now().Add(time.Minute)}
}

var accounts = []string{"ann", "bo", "cy", "di"}

func ticketTo(room string, seat lockstep.Seat, match *relay.Booking) relay.Ticket {
	return relay.Ticket{Room: room, Player: accounts[seat], Seat: &seat, Match: match, Expires: time.Now().Add(time.Hour)}
}

func (f *fixture) joinWith(ticket relay.Ticket, game tallyGame, options lockstep.Options) *tallyPeer {
	to := f.base
	to.Room, to.Ticket = ticket.Room, nettest.Must(ticket.Sign(key))
	if ticket.Match == nil {
		to.Game = "tally"
	}
	return nettest.Must(lockstep.Join(game, lobby.Dialer(f.dialer, to.String()), options))
}

// seat joins a booked match with no options at all.
func (f *fixture) seat(room string, seat lockstep.Seat, match *relay.Booking, game tallyGame) *player {
	return run(f, f.joinWith(ticketTo(room, seat, match), game, lockstep.Options{}))
}

func (p *player) awaitSeat(t testing.TB) *player {
	t.Helper()
	p.await(t, "a seat", func(peer *tallyPeer) bool {
		if peer.Done() {
			t.Fatalf("the peer stopped with %v", peer.Err())
		}
		return len(peer.Seats()) > 0
	})
	return p
}

func (p *player) awaitEvent(t testing.TB, kind lockstep.EventKind) (event lockstep.Event) {
	t.Helper()
	p.await(t, kind.String(), func(*tallyPeer) bool {
		i := slices.IndexFunc(p.events, func(e lockstep.Event) bool { return e.Kind == kind })
		if i >= 0 {
			event, p.events = p.events[i], p.events[i+1:]
		}
		return i >= 0
	})
	return event
}

// together runs tests that mostly wait all at once, however few cores there are.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	t.Parallel()
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}

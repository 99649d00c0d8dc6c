package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
)

// maxPlayerConnections keeps one ticket from filling a room. A full mesh needs
// about half of it.
const maxPlayerConnections = 64

// A room is one goroutine's: its lobby, its match or switchboard, and its guests.
type room struct {
	service *Service
	code    string
	log     *slog.Logger
	wakes   chan struct{}
	wake    func()

	// Other goroutines use these. The service's mutex guards arrivals.
	arrivals    []*guest
	hasArrivals atomic.Bool
	listing     atomic.Pointer[relaywire.Message]

	entry
	lease lease

	guests      []*guest
	members     map[string]*talker
	claimants   []*guest
	match       *roomMatch
	switchboard switchboard
	whereabouts whereabouts

	now, nextChores, lastGuest time.Time
	rosterChanged              bool

	// end, once set, closes the room and is what its guests are told.
	end error
}

// open starts to serve a room, with its first guest.
func (s *Service) open(code string, e entry, revision uint64, first *guest) error {
	if err := s.census.openRoom(e.Creator, e.Resume); err != nil {
		return err
	}
	e.Open = true
	revision, err := s.store(code, e.encode(), revision)
	if err != nil {
		s.census.closeRoom(e.Creator)
		return err
	}
	now := time.Now()
	r := &room{
		service: s, code: code, log: s.log.With("room", code), wakes: make(chan struct{}, 1),
		entry: e, lease: lease{revision: revision, writtenAt: now, results: make(chan writeResult, 1)},
		members: map[string]*talker{}, now: now, lastGuest: now,
		switchboard: switchboard{peers: map[string]*talker{}},
	}
	r.wake = relaywire.Waker(r.wakes)
	s.mu.Lock()
	s.rooms[roomKey(code)] = r
	s.mu.Unlock()
	first.code = code
	s.deliver(first)
	r.log.Info("room opened", "game", e.Game, "lobby", e.Lobby != nil, "taken_over", e.Resume)
	s.workers.Go(func() {
		defer s.census.closeRoom(e.Creator)
		r.guard(r.run)
		r.close()
	})
	return nil
}

// guard keeps a panic, which may be in an embedder's match, to this room.
func (r *room) guard(work func()) {
	defer func() {
		if value := recover(); value != nil {
			r.log.Error("room crashed", "panic", fmt.Sprint(value), "stack", string(debug.Stack()))
			r.end = refuse("internal", "the room has failed")
		}
	}()
	work()
}

func (r *room) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	stopWaking := context.AfterFunc(r.service.life, r.wake)
	defer stopWaking()
	for r.step(); r.end == nil; r.step() {
		due := r.nextChores
		if r.match != nil {
			if next := r.now.Add(r.match.Idle()); next.Before(due) {
				due = next
			}
		}
		timer.Reset(time.Until(due))
		select {
		case <-r.wakes:
		case <-timer.C:
			r.service.metrics.lateness.Observe(time.Since(due).Seconds())
		}
	}
}

func (r *room) step() {
	r.now = time.Now()
	if r.hasArrivals.Load() {
		for _, g := range r.takeArrivals() {
			if err := r.receive(g); err != nil {
				g.dismiss(err)
			}
		}
	}
	if !r.now.Before(r.nextChores) {
		r.nextChores = r.now.Add(relaywire.PingInterval)
		r.chores()
	}
	r.updateLobby()
	r.updateSwitchboard()
	r.updateMatch()
	if r.service.draining.Load() {
		r.drain()
	}
	r.keepLease()
}

func (r *room) takeArrivals() []*guest {
	r.service.mu.Lock()
	defer r.service.mu.Unlock()
	arrivals := r.arrivals
	r.arrivals = nil
	r.hasArrivals.Store(false)
	return arrivals
}

func (r *room) receive(g *guest) error {
	if err := g.mayEnter(r.entry); err != nil {
		return err
	}
	r.dropClosedGuests()
	if limit := r.service.limits.ConnectionsPerRoom; len(r.guests) >= limit {
		return refuse("connections", "the room is at its limit of %d connections", limit)
	}
	if g.player != "" && r.connectionsOf(g.player) >= maxPlayerConnections {
		return refuse("connections", "this player is at the limit of %d connections to the room", maxPlayerConnections)
	}
	r.guests, r.lastGuest = append(r.guests, g), r.now
	kind := g.request.Kind
	if kind == relaywire.Create || kind == relaywire.Lobby {
		return r.enterLobby(g)
	}
	if err := r.mayPlay(g); err != nil {
		return err
	}
	if kind == relaywire.Match || kind == relaywire.Routed {
		return r.enterMatch(g)
	}
	return r.enterSwitchboard(g)
}

// connectionsOf leaves out answers to calls, which other players bring about.
func (r *room) connectionsOf(player string) (count int) {
	for _, g := range r.guests {
		if g.player == player && g.request.Kind != relaywire.Answer {
			count++
		}
	}
	return count
}

func (r *room) dropClosedGuests() {
	r.guests = slices.DeleteFunc(r.guests, func(g *guest) bool { return g.err != nil })
}

// welcome is the first message to a client that follows the room.
func (r *room) welcome(g *guest) relaywire.Message {
	m := relaywire.New(relaywire.Welcome, "room", r.code, "game", r.Game, "id", g.id, "pass", r.pass(g.identity))
	r.updateWhereabouts()
	m.Values["node"] = r.whereabouts.spares
	return m
}

var errEmpty = errors.New("the room was empty")

func (r *room) chores() {
	for _, g := range r.guests {
		g.checkTimes(r.now)
		if g.runs != nil {
			g.runs.Flush()
		}
	}
	r.dropClosedGuests()
	if len(r.guests) > 0 {
		r.lastGuest = r.now
	} else if r.now.Sub(r.lastGuest) > r.service.limits.Empty {
		r.end = errEmpty
	}
	for t := range r.talkers {
		t.ping(r.now)
	}
	r.updateWhereabouts()
	r.expireMembers()
}

func (r *room) close() {
	s := r.service
	if r.lease.kept {
		r.dismissAll(r.end)
	}
	r.guard(r.closeMatch)
	r.dismissAll(r.end)
	r.settleLease()

	s.mu.Lock()
	delete(s.rooms, roomKey(r.code))
	s.mu.Unlock()
	for _, g := range r.takeArrivals() {
		g.Close("the room has just closed")
	}
	r.log.Info("room closed", "reason", r.end.Error())
}

func (r *room) dismissAll(err error) {
	for _, g := range r.guests {
		g.Close(closeReason(err))
	}
}

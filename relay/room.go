package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
)

var (
	errEmpty    = errors.New("the room was empty")
	errDeserted = errors.New("everyone left")
	errMoved    = errors.New("the room has moved")
)

// A room is one goroutine that steps the room's parts and carries what each
// reports to the others. No part knows the room. The lobby drives the match's
// host, and both of them use the guest list and the roster.
type room struct {
	node  *node
	code  string
	info  roomInfo
	log   *slog.Logger
	wakes chan struct{}
	wake  func()

	// Other goroutines use these.
	arrivals arrivals
	orders   orders
	listing  atomic.Pointer[relaywire.Message]

	guests      *guestList
	lobby       *lobbyServer // nil in a room that has only a match
	match       *matchHost
	switchboard *switchboard
	nodes       nodeList
	lease       *lease

	now, nextChores time.Time

	// end, once set, closes the room and is what its guests are told.
	end error
}

func newRoom(n *node, code string, e entry, revision uint64, now time.Time) *room {
	r := &room{node: n, code: code, info: e.roomInfo, log: n.log.With("room", code), wakes: make(chan struct{}, 1), now: now}
	r.wake = relaywire.Waker(r.wakes)
	r.guests = &guestList{limit: n.limits.ConnectionsPerRoom, occupiedAt: now}
	r.lease = newLease(n, code, revision, now, r.wake)
	r.switchboard = newSwitchboard(n.options.RelayOnly, n.limits.Handshake, r.wake)
	label := roomLabel{code: code, game: e.Game, log: r.log, wake: r.wake}
	label.recordedIn = func(rec *recording) { r.match.noteRecording(rec) }
	r.orders.arriving = make(chan *pendingOrder, maxOrders)
	r.match = &matchHost{roomLabel: label, node: n, fixed: e.roomInfo, state: e.matchState, roster: e.Lobby, guests: r.guests, leased: r.lease.certain}
	if e.Lobby != nil {
		r.lobby = &lobbyServer{
			roomLabel: label, roster: e.Lobby, clients: clientSet{}, guests: r.guests, match: r.match,
			served: n.options.NewMatch != nil, awayLimit: n.limits.Empty,
		}
	}
	return r
}

// A roomLabel is what a part needs in order to name its room and to ask for another step.
type roomLabel struct {
	code, game string
	log        *slog.Logger
	wake       func()
	recordedIn func(*recording)
}

// entry describes the room as it is now, for the directory.
func (r *room) entry() entry {
	e := entry{roomInfo: r.info, matchState: r.match.state}
	if r.lobby != nil {
		e.Lobby = r.lobby.roster
	}
	return e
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
	stopWaking := context.AfterFunc(r.node.life, r.wake)
	defer stopWaking()
	for r.step(); r.end == nil; r.step() {
		due := r.match.due(r.now, r.nextChores)
		timer.Reset(time.Until(due))
		select {
		case <-r.wakes:
		case <-timer.C:
			r.node.metrics.lateness.Observe(time.Since(due).Seconds())
		}
	}
}

func (r *room) step() {
	r.now = time.Now()
	for _, g := range r.arrivals.take() {
		if err := r.receive(g); err != nil {
			g.dismiss(err)
		}
	}
	if !r.now.Before(r.nextChores) {
		r.nextChores = r.now.Add(relaywire.PingInterval)
		r.chores()
	}
	if r.lobby != nil {
		r.updateLobby()
	}
	if deserted := r.switchboard.update(r.now); deserted {
		r.matchOver(errDeserted)
	}
	r.updateMatch()
	r.obey()
	if reason := r.match.reporter.checkDeadline(r.now); reason != "" && r.end == nil {
		r.callOff(reason)
	}
	if r.node.draining.Load() {
		r.drain()
	}
	if moved := r.lease.collect(r.now); moved != nil {
		r.end = moved
	}
	if r.end == nil {
		r.lease.renew(r.now, r.entry())
	}
}

func (r *room) receive(g *guest) error {
	if err := g.mayEnter(r.info); err != nil {
		return err
	}
	if err := r.guests.add(g, r.now); err != nil {
		return err
	}
	if g.wantsLobby() {
		return r.enterLobby(g)
	}
	if r.lobby != nil {
		if err := r.lobby.mayPlay(g); err != nil {
			return err
		}
	}
	if kind := g.request.Kind; kind == relaywire.Match || kind == relaywire.Routed {
		return r.enterMatch(g)
	}
	return r.enterSwitchboard(g)
}

func (r *room) enterLobby(g *guest) error {
	switch {
	case r.lobby != nil:
		return r.lobby.enter(g)
	case r.match.state.PeerToPeer:
		return refuse("peer_to_peer", "room %s has no lobby; join its match as a mesh", r.code)
	}
	return refuse("no_lobby", "room %s has no lobby; join its match directly", r.code)
}

func (r *room) enterMatch(g *guest) error {
	if r.match.state.PeerToPeer {
		return refuse("peer_to_peer", "the match of room %s runs between its peers; join it as a mesh", r.code)
	}
	if err := r.match.open(); err != nil {
		switch {
		case errors.Is(err, errNotYet):
		case r.lobby == nil:
			r.end = err
		default:
			r.lobby.callOff("the server could not create the match: " + err.Error())
		}
		return err
	}
	if g.request.Kind == relaywire.Routed {
		g.send(r.welcome(g))
		g.runs = &relaywire.RunWriter{Conn: g}
	}
	r.match.enter(g)
	return nil
}

func (r *room) enterSwitchboard(g *guest) error {
	state := &r.match.state
	if !state.PeerToPeer {
		return refuse("request", "the match of room %s runs on the relay, not between its peers", r.code)
	}
	if r.node.options.NewMatch != nil {
		return errOwnMatches
	}
	first := g.request.Kind == relaywire.Peer && g.request.Pass == "" && len(r.switchboard.peers) == 0
	if first && r.lobby == nil && !state.Resume {
		r.match.setHostPeer(g.id)
	}
	return r.switchboard.enter(g, r.welcome(g), state.HostPeer, r.now)
}

// welcome is the first message to a client that follows the room.
func (r *room) welcome(g *guest) relaywire.Message {
	m := relaywire.New(relaywire.Welcome, "room", r.code, "game", r.info.Game, "id", g.id, "pass", r.info.pass(g.identity))
	r.updateNodes()
	m.Values["node"] = r.nodes.spares
	return m
}

// updateNodes tells the guests if this node's invite or its spares have changed.
func (r *room) updateNodes() {
	if changed := r.nodes.update(r.node.listener.Address(), r.node.directory.Others()); !changed {
		return
	}
	news := r.nodes.message()
	if r.lobby != nil {
		r.lobby.clients.send(news)
	}
	r.switchboard.peers.send(news)
	r.guests.tellRouted(news)
}

func (r *room) chores() {
	if emptyFor := r.guests.check(r.now); emptyFor > r.node.limits.Empty && !r.match.reporter.awaitsPlayers() {
		r.end = errEmpty
	}
	r.switchboard.peers.ping(r.now)
	if r.lobby != nil {
		r.lobby.clients.ping(r.now)
		r.lobby.expire(r.now)
	}
	r.updateNodes()
}

func (r *room) updateLobby() {
	r.lobby.listen(r.now)
	for _, g := range r.lobby.takeWelcome(r.now) {
		r.lobby.clients.add(g, r.welcome(g), r.now, r.wake)
	}
	if changed := r.lobby.publish(); !changed {
		return
	}
	r.lease.dirty = true
	r.listing.Store(r.lobby.listing())
	if r.lobby.deserted() && r.end == nil {
		r.end = errDeserted
	}
}

func (r *room) updateMatch() {
	switch outcome, err := r.match.update(r.now); outcome {
	case matchCannotBegin:
		r.lobby.callOff(err.Error())
	case matchOver:
		r.matchOver(errMatchOver)
	case matchTaken:
		r.node.metrics.moves.WithLabelValues("lease_lost").Inc()
		r.lease.become(leasePassedOn)
		r.end = errMoved
	}
	if r.match.takeChange() {
		r.lease.dirty = true
	}
}

// matchOver closes a room that has nothing else to do.
func (r *room) matchOver(why error) {
	if r.lobby == nil {
		r.end = why
	} else {
		r.lobby.finishRound()
	}
}

// drain moves the room to another node if it can, and otherwise closes it once
// it has no match to finish.
func (r *room) drain() {
	if r.end != nil {
		return
	}
	n, hasMatch := r.node, r.match.stage != stageNone
	movable := n.directory.Shared() && r.match.movable()
	switch stopping := n.life.Err() != nil; {
	case stopping && movable:
		r.lease.become(leasePassedOn)
		r.end = errStopping
		return
	case stopping:
		r.end = refuse("draining", "%v", errStopping)
		return
	case r.lease.busy(r.now):
		return
	}
	if movable {
		if next, ok := n.placement.leastLoaded(n.directory.Others()); ok {
			handed := r.entry().givenTo(next.ID)
			handed.Resume = r.match.state.Resume || hasMatch || r.match.state.PeerToPeer
			r.lease.write(handed)
			return
		}
	}
	betweenRounds := r.lobby != nil && r.lobby.roster.Phase != lobby.PhasePlaying
	if r.guests.empty() && !hasMatch || betweenRounds {
		r.end = refuse("draining", "%v", errStopping)
	}
}

// close ends the match and the lease. The guests of a room that lives on are
// told where it is before its match can tell them anything else.
func (r *room) close() {
	if r.lease.state == leasePassedOn {
		r.guests.closeAll(r.end)
		r.guard(r.match.release)
		r.node.outbox.Leave(r.entry().matchID())
	} else {
		r.guard(func() { r.match.close(r.end) })
	}
	r.guests.closeAll(r.end)
	r.lease.end()
}

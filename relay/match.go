package relay

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

// holdTime is less than a peer waits for an answer before it dials again.
const holdTime = 2 * time.Second

var (
	errMatchOver = errors.New("the match is over")
	errNoSetup   = errors.New("the room's host has not created the match yet")
)

// A matchStage is how far the match on this node has got.
type matchStage uint8

const (
	stageNone matchStage = iota

	// A relay takes the setup from the first peer that offers one. So in a room
	// with a lobby only the host gets in at first, and its setup is checked.
	stageAwaitingSetup

	stageAwaitingPlayers
	stageBegun
)

// A matchOutcome is what one update of the match leaves for the room to do.
type matchOutcome uint8

const (
	matchGoesOn      matchOutcome = iota
	matchCannotBegin              // the lobby is to call its round off
	matchOver
	matchTaken // by another node
)

// A matchHost runs a room's matches, one after another, and lets guests into them.
type matchHost struct {
	roomLabel
	node   *node
	fixed  roomInfo
	roster *roster // only read, and nil in a room without a lobby
	guests *guestList
	leased func() bool

	state   matchState
	changed bool // the directory has yet to hear of the state

	stage     matchStage
	match     Match
	sequencer *sequencer   // the same match, unless the embedder made it
	served    *servedMatch // set if the embedder did
	listener  *matchListener
	reporter  *reporter // which outlasts a match that could not be made
	held      []*guest  // until the setup has come
}

func (h *matchHost) prepare(peerToPeer bool, hostPeer string) {
	h.state = matchState{PeerToPeer: peerToPeer, HostPeer: hostPeer}
}

func (h *matchHost) hostPeer() (id string, peerToPeer bool) {
	return h.state.HostPeer, h.state.PeerToPeer
}

func (h *matchHost) setHostPeer(id string) { h.state.HostPeer, h.changed = id, true }

func (h *matchHost) takeChange() bool {
	changed := h.changed
	h.changed = false
	return changed
}

func (h *matchHost) awaited() bool {
	started := h.roster != nil && h.roster.Phase == lobby.PhasePlaying
	return started && !h.state.Resume && !h.state.PeerToPeer && h.stage != stageBegun
}

// open creates the match, unless there is one.
func (h *matchHost) open() error {
	if h.stage != stageNone {
		return nil
	}
	h.beginReport()
	listener, stage, event := &matchListener{reporter: h.reporter, hasLobby: h.roster != nil}, stageAwaitingPlayers, "opened"
	if create := h.node.options.NewMatch; create != nil {
		resumed, err := h.create(create, listener)
		if err != nil {
			return err
		}
		if resumed {
			event = "resumed"
		}
	} else {
		if err := h.createSequencer(listener); err != nil {
			return err
		}
		if h.roster != nil {
			stage = stageAwaitingSetup
		}
		if h.state.Resume {
			event = "resumed"
		}
	}
	h.listener, h.stage = listener, stage
	h.node.metrics.matches.WithLabelValues(event).Inc()
	h.log.Info("match " + event)
	return nil
}

// create has the embedder make the match, and reports whether that took one up.
func (h *matchHost) create(newMatch func(MatchInfo) (Match, error), listener transport.Listener) (resumed bool, _ error) {
	served := &servedMatch{roomLabel: h.roomLabel, node: h.node, secret: h.fixed.Secret, resume: h.state.Resume}
	h.served = served
	match, err := newMatch(h.info(listener))
	if err == nil {
		h.match = match
		return served.peer != nil && served.peer.Recovered(), nil
	}
	if served.peer != nil {
		_ = served.peer.Close() // the embedder's error is the one that matters
	}
	served.finish()
	h.served = nil
	return false, h.notCreated(err)
}

// createSequencer makes the match of a relay with no game code. A cluster keeps the log of a booked one.
func (h *matchHost) createSequencer(listener transport.Listener) error {
	var store directory.MatchStore
	if h.fixed.Booked != nil {
		store = h.node.matchStore(h.fixed.Secret)
	}
	q, err := newSequencer(h.node, h.roomLabel, listener, lockstep.RelayOptions{
		Resume: h.state.Resume, Handover: h.state.Handover, Leased: h.leased, Admit: h.admitToSeats,
	}, store)
	if err != nil {
		h.reporter.match = nil
		return h.notCreated(err)
	}
	if q.Phase() == lockstep.PhaseGathering {
		h.state.Record.Started = false // The log was kept only until just before the start, so the deadline holds again.
	}
	h.sequencer, h.match = q, q
	return nil
}

// notCreated returns what a guest is told of a match that could not be made.
func (h *matchHost) notCreated(err error) error {
	if mayPass(err) {
		h.log.Warn("cannot take the match up yet", "error", err)
		return errNotYet
	}
	return refuse("match", "%v", err)
}

// movable reports whether another node could go on with the match, if there is one.
func (h *matchHost) movable() bool {
	return h.stage == stageNone || h.sequencer != nil || h.served.movable()
}

// enter passes a guest to the open match, now or once that has its setup.
func (h *matchHost) enter(g *guest) {
	if h.mayEnter(g) {
		h.listener.add(g)
	} else {
		g.spoke, h.held = true, append(h.held, g)
	}
}

// mayEnter is true of everyone after a takeover, when the host may be gone.
func (h *matchHost) mayEnter(g *guest) bool {
	return h.stage != stageAwaitingSetup || h.state.Resume || g.id == h.roster.Host
}

// admitToSeats holds a newcomer to its place in the lobby. A peer that
// returns by its token is not a newcomer.
func (h *matchHost) admitToSeats(info transport.Info, seats []lockstep.Seat) error {
	newcomer := h.guests.labelled(info.Target)
	if newcomer == nil {
		return errClosed
	}
	if len(seats) == 0 {
		return nil
	}
	if err := h.keepsToLobby(newcomer, seats); err != nil {
		return err
	}
	h.reporter.noteSeat(newcomer, seats[0])
	return nil
}

func (h *matchHost) keepsToLobby(newcomer *guest, seats []lockstep.Seat) error {
	if h.roster == nil {
		return nil
	}
	switch m := h.roster.find(newcomer.id); {
	case m == nil || m.Seat == noSeat:
		return errors.New("this member is a spectator in the lobby")
	case !slices.Equal(seats, []lockstep.Seat{lockstep.Seat(m.Seat)}):
		return fmt.Errorf("this member has seat %d in the lobby, and may take no other", m.Seat)
	}
	return nil
}

// due returns when the match next needs an update, if that is before latest.
func (h *matchHost) due(now, latest time.Time) time.Time {
	if h.stage != stageNone {
		if next := now.Add(h.match.Idle()); next.Before(latest) {
			return next
		}
	}
	return latest
}

// update returns an error only with matchCannotBegin.
func (h *matchHost) update(now time.Time) (matchOutcome, error) {
	if h.stage == stageNone {
		return matchGoesOn, nil
	}
	h.match.Update(now)
	h.reporter.update()
	if h.sequencer != nil && !bytes.Equal(h.sequencer.handover, h.state.Handover) {
		h.state.Handover, h.changed = h.sequencer.handover, true
	}
	if h.stage == stageAwaitingSetup {
		if err := h.awaitSetup(now); err != nil {
			h.countFailure(err)
			return matchCannotBegin, err
		}
	}
	if h.stage == stageAwaitingPlayers && h.match.Tick() > 0 {
		h.stage = stageBegun
	}
	if !h.match.Done() {
		return matchGoesOn, nil
	}
	if errors.Is(h.match.Err(), journal.ErrTaken) {
		return matchTaken, nil
	}
	if err := h.match.Err(); err == nil {
		h.node.metrics.matches.WithLabelValues("ended").Inc()
		h.log.Info("match ended")
	} else {
		h.countFailure(err)
		h.reporter.finish(err)
		if h.awaited() {
			return matchCannotBegin, err
		}
	}
	h.close(errMatchOver)
	return matchOver, nil
}

// awaitSetup lets in the guests who were held, once they may enter. It fails if
// the setup has come, and breaks the lobby's rules.
func (h *matchHost) awaitSetup(now time.Time) error {
	if setup := h.sequencer.Setup(); setup.Seats > 0 {
		if err := h.roster.checkMatch(setup.Match()); err != nil {
			return fmt.Errorf("the match is not the one that the lobby agreed: %w", err)
		}
		h.stage = stageAwaitingPlayers
	}
	h.held = slices.DeleteFunc(h.held, func(g *guest) bool {
		switch {
		case g.err != nil:
		case h.mayEnter(g):
			g.spoke, g.arrived = false, now
			h.listener.add(g)
			h.wake()
		case now.Sub(g.arrived) > holdTime:
			g.dismiss(errNoSetup)
		default:
			return false
		}
		return true
	})
	return nil
}

func (h *matchHost) countFailure(err error) {
	h.node.metrics.matches.WithLabelValues("failed").Inc()
	h.log.Warn("match failed", "error", err)
}

// protected returns the members who hold a seat in a match over which the host has no powers.
func (h *matchHost) protected() (members []*member) {
	if h.roster.Phase != lobby.PhasePlaying || h.awaited() {
		return nil
	}
	match, ok := h.match.(interface {
		Setup() lockstep.Setup
		Players() []lockstep.Player
		Phase() lockstep.Phase
	})
	if !ok || match.Phase() == lockstep.PhaseEnded || match.Setup().Match().HostPowers {
		return nil
	}
	seats := match.Players() // none while a takeover is gathering the log
	for _, m := range h.roster.players() {
		if seats == nil || m.Seat < len(seats) && seats[m.Seat].Status.Taken() && seats[m.Seat].Status != lockstep.StatusBot {
			members = append(members, m)
		}
	}
	return members
}

// close ends the match, if there is one.
func (h *matchHost) close(why error) {
	h.stop(func(q *sequencer) { q.Relay.Close(why.Error()) })
	if h.reporter != nil {
		h.reporter.finish(why)
		h.reporter = nil
	}
}

// release lets go of a match that another node is to resume.
func (h *matchHost) release() {
	if h.served.movable() {
		_ = h.served.peer.Release() // the next node may have the match already
	}
	h.stop((*sequencer).Release)
}

func (h *matchHost) stop(stopRelay func(*sequencer)) {
	if h.stage == stageNone {
		return
	}
	defer h.served.finish()
	h.served = nil
	match, q, held := h.match, h.sequencer, h.held
	h.stage, h.match, h.sequencer, h.held = stageNone, nil, nil, nil
	for _, conn := range h.listener.waiting {
		conn.Close(errMatchOver.Error())
	}
	h.listener = nil
	for _, g := range held {
		g.dismiss(errMatchOver)
	}
	if q != nil && !q.Done() {
		stopRelay(q)
	}
	if err := match.Close(); err != nil && !errors.Is(err, journal.ErrTaken) {
		h.log.Error("closing the match", "error", err)
	}
}

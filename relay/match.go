package relay

import (
	"errors"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

var errMatchOver = errors.New("the match is over")

// A roomMatch is a room's match and the listener through which it gets guests.
type roomMatch struct {
	Match
	door  door
	begun bool

	// founding is nil unless a lobby is waiting for its setup.
	founding *founding
}

// A door is a transport.Listener that only its room's goroutine uses. The room
// updates its match after every arrival, so there is nobody to notify.
type door struct{ waiting []transport.Conn }

func (d *door) Accept() (conn transport.Conn) {
	if len(d.waiting) > 0 {
		conn, d.waiting = d.waiting[0], d.waiting[1:]
	}
	return conn
}

func (*door) Address() string { return "" }
func (*door) Notify(func())   {}
func (*door) Close() error    { return nil }

func (r *room) enterMatch(g *guest) error {
	if r.PeerToPeer {
		return refuse("peer_to_peer", "the match of room %s runs between its peers; join it as a mesh", r.code)
	}
	if r.match == nil {
		if err := r.openMatch(); err != nil {
			if r.Lobby == nil {
				r.end = err
			} else {
				r.callOff("the server could not create the match: " + err.Error())
			}
			return err
		}
	}
	if g.request.Kind == relaywire.Routed {
		(&relaywire.Pipe{Conn: g}).Send(r.welcome(g))
		g.runs = &relaywire.RunWriter{Conn: g}
	}
	if f := r.match.founding; f != nil && !r.mayFound(g) {
		g.spoke, f.held = true, append(f.held, g)
	} else {
		r.letIn(g)
	}
	return nil
}

func (r *room) letIn(g *guest) {
	var conn transport.Conn = g
	if g.runs != nil {
		conn = g.runs
	}
	g.label = newID()
	r.match.door.waiting = append(r.match.door.waiting, labelled{conn, g.label, g.player})
}

// A labelled connection gives its guest's label as its target, by which
// guestAt finds it. A client can make its real address and target equal on
// two connections.
type labelled struct {
	transport.Conn
	label, player string
}

func (l labelled) Info() transport.Info {
	return transport.Info{Remote: l.Conn.Info().Remote, Target: l.label, Player: l.player}
}

func (r *room) openMatch() (err error) {
	s, m, event := r.service, new(roomMatch), "opened"
	if s.options.NewMatch == nil {
		q := r.newSequencer(&m.door)
		m.Match = q
		if r.Lobby != nil {
			m.founding = &founding{relay: q.Relay}
		}
		if r.Resume {
			event = "resumed"
		}
	} else {
		m.Match, err = s.options.NewMatch(r.matchInfo(&m.door))
		if err != nil {
			return refuse("match", "%v", err)
		}
	}
	r.match = m
	s.metrics.matches.WithLabelValues(event).Inc()
	r.log.Info("match " + event)
	return nil
}

func (r *room) updateMatch() {
	if r.match == nil {
		return
	}
	r.match.Update(r.now)
	if r.match.founding != nil {
		if err := r.updateFounding(); err != nil {
			r.countFailure(err)
			r.callOff(err.Error())
			return
		}
	}
	r.match.begun = r.match.begun || r.match.Tick() > 0
	if !r.match.Done() {
		return
	}
	if err := r.match.Err(); err == nil {
		r.service.metrics.matches.WithLabelValues("ended").Inc()
		r.log.Info("match ended")
	} else {
		r.countFailure(err)
		if r.awaitsMatch() {
			r.callOff(err.Error())
			return
		}
	}
	r.closeMatch()
	r.matchOver(errMatchOver)
}

func (r *room) countFailure(err error) {
	r.service.metrics.matches.WithLabelValues("failed").Inc()
	r.log.Warn("match failed", "error", err)
}

// matchOver closes a room that has nothing else to do.
func (r *room) matchOver(why error) {
	if r.Lobby == nil {
		r.end = why
	} else if r.Lobby.Phase == lobby.PhasePlaying {
		r.Lobby.Phase, r.rosterChanged = lobby.PhaseFinished, true
		r.wake()
	}
}

func (r *room) closeMatch() {
	if m := r.match; m != nil {
		r.match = nil
		for _, conn := range m.door.waiting {
			conn.Close(errMatchOver.Error())
		}
		if m.founding != nil {
			for _, g := range m.founding.held {
				g.dismiss(errMatchOver)
			}
		}
		if err := m.Close(); err != nil {
			r.log.Error("closing the match", "error", err)
		}
	}
}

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
	door door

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
	if r.service.options.NewMatch == nil {
		g.label = newID()
		conn = labelled{conn, g.label}
	}
	r.match.door.waiting = append(r.match.door.waiting, conn)
}

// A labelled connection gives its guest's label as its target, by which
// admitToSeats finds it. A client can make its real address and target equal on
// two connections.
type labelled struct {
	transport.Conn
	label string
}

func (l labelled) Info() transport.Info {
	return transport.Info{Remote: l.Conn.Info().Remote, Target: l.label}
}

func (r *room) openMatch() (err error) {
	s, m, event := r.service, new(roomMatch), "opened"
	if s.options.NewMatch == nil {
		q := r.newSequencer(&m.door)
		if m.Match = q; r.Lobby != nil {
			m.founding = &founding{relay: q.Relay}
		}
		if r.Resume {
			event = "resumed"
		}
	} else {
		info := MatchInfo{Room: r.code, Game: r.Game, Listener: &m.door, Wake: r.wake}
		if l := r.Lobby; l != nil {
			info.Rules, info.Players, info.Seed = lobby.Rules(l.Rules), l.Players, uint64(l.Seed)
		}
		if m.Match, err = s.options.NewMatch(info); err != nil {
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
	if r.match.Update(r.now); r.match.founding != nil {
		r.updateFounding()
	}
	if !r.match.Done() {
		return
	}
	if err := r.match.Err(); err != nil {
		r.service.metrics.matches.WithLabelValues("failed").Inc()
		r.log.Warn("match failed", "error", err)
	} else {
		r.service.metrics.matches.WithLabelValues("ended").Inc()
		r.log.Info("match ended")
	}
	r.closeMatch()
	r.matchOver(errMatchOver)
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

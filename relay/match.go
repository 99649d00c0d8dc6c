package relay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

var errMatchOver = errors.New("the match is over")

// A roomMatch is a room's match and the listener through which it gets guests.
type roomMatch struct {
	Match
	door door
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
	if r.PeerToPeer || len(r.switchboard.peers) > 0 {
		return refuse("request", "the match of room %s runs between its peers; join it as a mesh", r.code)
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
	}
	var conn transport.Conn = g
	if r.service.options.NewMatch == nil {
		g.label = newID()
		conn = labelled{g}
	}
	r.match.door.waiting = append(r.match.door.waiting, conn)
	return nil
}

// A labelled guest gives its label as its target, by which admitToSeats finds
// it. A client can make its real address and target equal on two connections.
type labelled struct{ *guest }

func (l labelled) Info() transport.Info {
	return transport.Info{Remote: l.guest.Info().Remote, Target: l.label}
}

func (r *room) openMatch() (err error) {
	s, m, event := r.service, new(roomMatch), "opened"
	if s.options.NewMatch == nil {
		if m.Match = r.newSequencer(&m.door); r.Resume {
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
	if r.match.Update(r.now); !r.match.Done() {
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
		if err := m.Close(); err != nil {
			r.log.Error("closing the match", "error", err)
		}
	}
}

// A sequencer is the Match of a relay that has no game code.
type sequencer struct {
	*lockstep.Relay
	room      *room
	recording *recording
}

func (r *room) newSequencer(listener transport.Listener) *sequencer {
	s, q := r.service, &sequencer{room: r}
	options := lockstep.RelayOptions{
		Clustered: s.directory.Shared(), Resume: r.Resume, Wake: r.wake, Admit: r.admitToSeats,
		MaxStateBytes: s.limits.RoomBytes / 4, MaxLogBytes: s.limits.RoomBytes / 2,
	}
	if s.options.RecordDir != "" {
		if q.recording = r.newRecording(); q.recording != nil {
			options.Record = q.recording.recorder.Record
		}
	}
	q.Relay = lockstep.NewRelay(listener, options)
	return q
}

// admitToSeats holds a newcomer to its place in the lobby, and a ticket to one
// peer at a time. A peer that returns by its token is not a newcomer.
func (r *room) admitToSeats(info transport.Info, seats []lockstep.Seat) error {
	i := slices.IndexFunc(r.guests, func(g *guest) bool { return g.err == nil && g.label == info.Target })
	if i < 0 {
		return errClosed
	}
	if len(seats) == 0 {
		return nil
	}
	newcomer := r.guests[i]
	if r.Lobby != nil {
		if m := r.Lobby.find(newcomer.id); m == nil || m.Seat == noSeat {
			return errors.New("this member is a spectator in the lobby")
		} else if !slices.Equal(seats, []lockstep.Seat{lockstep.Seat(m.Seat)}) {
			return fmt.Errorf("this member has seat %d in the lobby, and may take no other", m.Seat)
		}
	}
	if newcomer.player != "" && slices.ContainsFunc(r.guests, func(g *guest) bool {
		return g.seated && g.err == nil && g.player == newcomer.player && g != newcomer
	}) {
		return errors.New("the ticket's player already has a seat; returning to it needs its token")
	}
	newcomer.seated = true
	return nil
}

func (q *sequencer) Update(now time.Time) {
	q.Relay.Update(now)
	for event := range q.Events() {
		if event.Kind == lockstep.EventMismatch {
			q.room.service.metrics.desyncs.Inc()
			q.room.log.Warn("desync", "tick", int(event.Tick), "seat", int(event.Seat))
		}
	}
}

func (q *sequencer) Close() error {
	switch r := q.room; {
	case q.Done():
	case r.lease.kept:
		q.Release()
	case r.end != nil:
		q.Relay.Close(r.end.Error())
	default:
		q.Relay.Close(errRematch.Error())
	}
	if q.recording != nil {
		q.recording.finish()
	}
	return nil
}

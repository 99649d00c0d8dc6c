//go:build !js

package commands

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/profiler"
	"github.com/lockstep/lockstep/internal/tools/report"
	"github.com/lockstep/lockstep/transport/lag"
)

const (
	// endGrace is how long an interrupted match may take to end in good order.
	endGrace = 3 * time.Second

	// maxSleep keeps watchers running while a peer has nothing to do.
	maxSleep = 100 * time.Millisecond
)

// A watcher follows a session, on its goroutine, round each Update.
type watcher interface {
	Before()
	Event(lockstep.Event)
	After(now time.Time)
}

// A session runs one peer on the real clock.
type session struct {
	game     *core.Game
	peer     *core.Peer
	link     *lag.Link // nil unless the network is being worsened
	watchers []watcher

	// closers are closed after the peer, last first.
	closers []io.Closer

	// staysToEnd makes an interrupt end the match for everyone, where it would
	// otherwise make this peer leave.
	staysToEnd bool

	// outlastsProcess makes SIGTERM leave the match to the next process, and released says that it did.
	outlastsProcess, released bool

	// corrupted says that a desync was brought about on purpose.
	corrupted bool

	// tap passes on the peer's records. It is nil in a session that no page can show.
	tap *profiler.Tap

	id      string // empty for a player that has no seat yet
	woken   alarm
	steps   report.Histogram
	desyncs report.Desyncs
	ended   bool
}

// newSession points options at a new session, which still needs its peer.
func (g loadedGame) newSession(options *lockstep.Options) *session {
	s := &session{game: &g.Game, woken: newAlarm()}
	if options.Spectate {
		s.id = "s0"
	}
	options.Wake, options.Measure = s.woken.ring, s.steps.Add
	s.watchers = g.files.follow(options)
	if g.hasPages {
		s.tap = profiler.NewTap(options)
	}
	return s
}

// An alarm cuts a loop's sleep short. Any goroutine may ring it.
type alarm chan struct{}

func newAlarm() alarm { return make(alarm, 1) }

func (a alarm) ring() {
	select {
	case a <- struct{}{}:
	default:
	}
}

// run plays until the peer stops or ctx ends.
func (s *session) run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	interrupt := ctx.Done()
	var giveUp <-chan time.Time
	for s.update(); !s.peer.Done(); s.update() {
		timer.Reset(min(s.peer.Idle(), maxSleep))
		select {
		case <-timer.C:
		case <-s.woken:
		case <-giveUp:
			return
		case <-interrupt:
			if s.outlastsProcess && !s.ended && terminated(ctx) {
				s.released = s.peer.Release() == nil // close returns the error
				return
			}
			if !s.staysToEnd || s.peer.Tick() == 0 {
				return
			}
			s.askToEnd()
			interrupt, giveUp = nil, time.After(endGrace)
		}
	}
}

// askToEnd ends the match, or at a relay votes to. If that fails, the grace runs out.
func (s *session) askToEnd() {
	if match := s.peer.Setup().Match(); match.Topology == lockstep.TopologyRelay && !match.HostPowers {
		_, _ = s.peer.Send(s.seat(), lockstep.EndMatch{})
	} else if s.peer.IsAuthority() {
		_, _ = s.peer.Send(lockstep.NoSeat, lockstep.EndMatch{})
	}
}

func (s *session) update() {
	for _, w := range s.watchers {
		w.Before()
	}
	now := time.Now()
	s.peer.Update(now)
	for event := range s.peer.Events() {
		s.note(event)
		for _, w := range s.watchers {
			w.Event(event)
		}
	}
	for _, w := range s.watchers {
		w.After(now)
	}
}

func (s *session) note(event lockstep.Event) {
	switch event.Kind {
	case lockstep.EventConnected, lockstep.EventStarted, lockstep.EventCaughtUp:
		if seat := s.seat(); seat != lockstep.NoSeat {
			s.id = strconv.Itoa(int(seat))
		}
	case lockstep.EventEnded:
		s.ended = true
	case lockstep.EventMismatch, lockstep.EventDesync:
		s.desyncs.Note(event.Desync)
	case lockstep.EventRepaired:
		s.desyncs.Recover(s.seat())
	case lockstep.EventSeat:
		if event.Status == lockstep.StatusPresent {
			s.desyncs.Recover(event.Seat)
		}
	}
}

func (s *session) seat() lockstep.Seat {
	if seats := s.peer.Seats(); len(seats) > 0 {
		return seats[0]
	}
	return lockstep.NoSeat
}

// close leaves the match, and waits for the goodbye to be sent. It may be called
// more than once, and before there is a peer.
func (s *session) close() (err error) {
	if s.peer != nil {
		err = s.peer.Close()
	}
	for _, c := range slices.Backward(s.closers) {
		err = errors.Join(err, c.Close())
	}
	s.closers = nil
	return err
}

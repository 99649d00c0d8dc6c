package relay

import (
	"context"
	"errors"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/lobby"
)

// writeRetry spaces out the writes of a room whose node is in doubt.
const writeRetry = time.Second

// A lease is a room's hold on its directory entry. It writes in the background,
// one write at a time, so a slow directory never delays a frame.
type lease struct {
	revision  uint64
	dirty     bool
	writing   bool
	writtenAt time.Time
	checkedAt time.Time
	retryAt   time.Time
	results   chan writeResult

	// doubted lasts from a lapse or a failed write until a write succeeds.
	doubted bool

	// kept says that the room lives on, on another node or waiting for one.
	kept bool
}

type writeResult struct {
	revision uint64
	err      error

	// owner is set if the room is no longer ours, and cause says why.
	owner, cause string
}

func (r *room) keepLease() {
	l := &r.lease
	if l.writing && len(l.results) > 0 {
		r.written(<-l.results)
	}
	if l.writing || r.end != nil || r.now.Before(l.retryAt) {
		return
	}
	age := r.now.Sub(l.writtenAt)
	if l.dirty || age > directory.RenewInterval {
		r.write(r.entry)
	} else if age > writeRetry && r.now.Sub(l.checkedAt) > writeRetry {
		// After a lapse, a write is how we find out whether the room was taken.
		l.checkedAt = r.now
		if r.service.directory.Lapsed() {
			l.doubted = true
			r.write(r.entry)
		}
	}
}

// leased reports whether it is sure that no other node has been given the room.
func (r *room) leased() bool { return !r.lease.doubted && !r.service.directory.Lapsed() }

func (r *room) write(e entry) {
	l, s := &r.lease, r.service
	l.dirty, l.writing = false, true
	encoded, revision := e.encode(), l.revision
	go func() {
		defer r.wake()
		var result writeResult
		result.revision, result.err = s.store(r.code, encoded, revision)
		if errors.Is(result.err, directory.ErrConflict) {
			result = s.rewrite(r.code, e.Secret, encoded)
		}
		if result.err == nil && result.owner == "" && e.Node != s.id {
			result.owner, result.cause = e.Node, "drained"
		}
		l.results <- result
	}()
}

// rewrite settles a conflict. The entry may have been taken, or lost in an
// outage, or changed by a write of ours whose reply never came.
func (s *Service) rewrite(code, secret string, encoded []byte) (result writeResult) {
	present, revision, err := s.load(code)
	switch {
	case err != nil:
		result.err = err
	case revision != 0 && present.Secret != secret:
		// Our entry expired and the name was reused. Our players can play on.
		result.err = directory.ErrConflict
	case revision != 0 && present.Node != s.id:
		result.owner, result.cause = present.Node, "lease_lost"
	default:
		result.revision, result.err = s.store(code, encoded, revision)
	}
	return result
}

func (r *room) written(result writeResult) {
	l := &r.lease
	l.writing = false
	switch {
	case result.err != nil:
		l.dirty, l.doubted, l.retryAt = true, true, r.now.Add(writeRetry)
	case result.owner != "":
		owner, _ := r.service.directory.Find(result.owner)
		r.end, l.kept = movedTo(owner, r.code), true
		r.service.metrics.moves.WithLabelValues(result.cause).Inc()
	default:
		l.revision, l.writtenAt, l.doubted = result.revision, r.now, false
	}
}

// drain moves the room to another node if it can, and otherwise closes it once
// it has no match to finish.
func (r *room) drain() {
	s, l := r.service, &r.lease
	movable := s.directory.Shared() && (s.options.NewMatch == nil || r.match == nil)
	if s.life.Err() != nil {
		l.kept = movable && r.end == nil
		if l.kept {
			r.end = errStopping
		} else if r.end == nil {
			r.end = refuse("draining", "%v", errStopping)
		}
		return
	}
	if r.end != nil || l.writing || r.now.Before(l.retryAt) {
		return
	}
	if movable {
		if next, ok := s.placement.leastLoaded(s.directory.Others()); ok {
			handed := r.givenTo(next.ID)
			handed.Resume = r.Resume || r.match != nil || r.PeerToPeer
			r.write(handed)
			return
		}
	}
	r.dropClosedGuests()
	if len(r.guests) == 0 && r.match == nil || r.Lobby != nil && r.Lobby.Phase != lobby.PhasePlaying {
		r.end = refuse("draining", "%v", errStopping)
	}
}

// settleLease deletes the entry of a room that is over.
func (r *room) settleLease() {
	l := &r.lease
	if l.writing {
		if result := <-l.results; result.err == nil && result.owner == "" {
			l.revision = result.revision
		}
	}
	if !l.kept {
		ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
		defer cancel()
		// An entry that is left behind expires, and route knows it for stale.
		_ = r.service.directoryError(r.service.directory.Delete(ctx, roomKey(r.code), l.revision))
	}
}

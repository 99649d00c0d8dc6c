package relay

import (
	"context"
	"errors"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

// writeRetry spaces out the writes of a room whose node is in doubt.
const writeRetry = time.Second

type leaseState uint8

const (
	leaseHeld     leaseState = iota
	leaseDoubted             // from a lapse or a failed write until a write succeeds
	leasePassedOn            // the room lives on, on another node or waiting for one
)

// A lease is a room's hold on its directory entry. It writes in the background,
// one write at a time, so a slow directory never delays a frame.
type lease struct {
	node *node
	code string
	wake func()

	state    leaseState
	revision uint64
	dirty    bool // the entry has changed since it was last written
	writing  bool
	results  chan writeResult

	writtenAt, checkedAt, retryAt time.Time
}

type writeResult struct {
	revision uint64
	err      error

	// owner is set if the room is no longer ours, and cause says why.
	owner, cause string
}

func newLease(n *node, code string, revision uint64, now time.Time, wake func()) *lease {
	return &lease{node: n, code: code, wake: wake, revision: revision, writtenAt: now, results: make(chan writeResult, 1)}
}

// certain reports whether it is sure that no other node has been given the room.
func (l *lease) certain() bool { return l.state == leaseHeld && !l.node.directory.Lapsed() }

// busy reports whether it is too soon for another write.
func (l *lease) busy(now time.Time) bool { return l.writing || now.Before(l.retryAt) }

// become changes the state. A lease that has been passed on stays so.
func (l *lease) become(state leaseState) {
	if l.state != leasePassedOn {
		l.state = state
	}
}

// renew writes e if it has changed, is about to expire, or may have been taken.
func (l *lease) renew(now time.Time, e entry) {
	if l.busy(now) {
		return
	}
	age := now.Sub(l.writtenAt)
	if l.dirty || age > directory.RenewInterval {
		l.write(e)
	} else if age > writeRetry && now.Sub(l.checkedAt) > writeRetry {
		// After a lapse, a write is how we find out whether the room was taken.
		l.checkedAt = now
		if l.node.directory.Lapsed() {
			l.become(leaseDoubted)
			l.write(e)
		}
	}
}

func (l *lease) write(e entry) {
	l.dirty, l.writing = false, true
	n, encoded, revision, secret, owner := l.node, e.encode(), l.revision, e.Secret, e.Node
	go func() {
		defer l.wake()
		var result writeResult
		result.revision, result.err = n.store(l.code, encoded, revision)
		if errors.Is(result.err, directory.ErrConflict) {
			result = n.rewrite(l.code, secret, encoded)
		}
		if result.err == nil && result.owner == "" && owner != n.id {
			result.owner, result.cause = owner, "drained"
		}
		l.results <- result
	}()
}

// rewrite settles a conflict. The entry may have been taken, or lost in an
// outage, or changed by a write of ours whose reply never came.
func (n *node) rewrite(code, secret string, encoded []byte) (result writeResult) {
	present, revision, err := n.load(code)
	switch {
	case err != nil:
		result.err = err
	case revision != 0 && present.Secret != secret:
		// Our entry expired and the name was reused. Our players can play on.
		result.err = directory.ErrConflict
	case revision != 0 && present.Node != n.id:
		result.owner, result.cause = present.Node, "lease_lost"
	default:
		result.revision, result.err = n.store(code, encoded, revision)
	}
	return result
}

// collect takes in a write that has finished. If the room is now another node's,
// it returns what sends a guest there.
func (l *lease) collect(now time.Time) (moved error) {
	if len(l.results) == 0 {
		return nil
	}
	l.writing = false
	switch result := <-l.results; {
	case result.err != nil:
		l.dirty, l.retryAt = true, now.Add(writeRetry)
		l.become(leaseDoubted)
	case result.owner != "":
		l.become(leasePassedOn)
		l.node.metrics.moves.WithLabelValues(result.cause).Inc()
		owner, _ := l.node.directory.Find(result.owner)
		return movedTo(owner, l.code)
	default:
		l.revision, l.writtenAt = result.revision, now
		l.become(leaseHeld)
	}
	return nil
}

// end waits for any write, and deletes the entry of a room that is over.
func (l *lease) end() {
	if l.writing {
		if result := <-l.results; result.err == nil && result.owner == "" {
			l.revision = result.revision
		}
	}
	if l.state != leasePassedOn {
		ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
		defer cancel()
		// An entry that is left behind expires, and route knows it for stale.
		_ = l.node.directoryError(l.node.directory.Delete(ctx, roomKey(l.code), l.revision))
	}
}

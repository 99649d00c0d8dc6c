package journal

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
)

const (
	// syncInterval lets several frames share one sync.
	syncInterval = 100 * time.Millisecond

	// maxPendingBytes of frames may wait for the disk.
	maxPendingBytes = 64 << 20

	// closePatience is how long closing waits for the disk.
	closePatience = 5 * time.Second
)

// Options say how a journal does its work.
type Options struct {
	// Background runs a call to the disk off the tick's thread.
	Background func(work func())

	// Abandoned is told, on any goroutine, why the match is no longer kept. It goes on all the same.
	Abandoned func(error)
}

// A Journal is a node.Journal on a disk. If the disk fails, the journal removes the match from it, so
// that no process goes back to an outdated log, and then counts every frame as kept. If it cannot
// even do that, or the match has been taken over, Commit fails.
type Journal struct {
	Options
	files *files

	now      atomic.Int64 // of the last Commit
	syncedAt atomic.Int64

	mu      sync.Mutex
	pending []byte
	last    ledger.Index // of pending
	failure error

	writing, syncing task
	flushing         sync.Mutex
	batch            []byte // that is being flushed
	abandoned        atomic.Bool
	failing          sync.Once
}

// A task is work of which one run at a time is in the background.
type task struct {
	busy atomic.Bool
	run  func()
}

// Begin starts the journal of a new match, in place of any other on the disk.
func Begin(disk Disk, setup *ledger.Setup, options Options) (*Journal, error) {
	if err := erase(disk); err != nil {
		return nil, err
	}
	return open(newFiles(disk, setup, 1, inventory{}, 0), options)
}

// Continue starts the next epoch of a match that Load has found.
func Continue(disk Disk, found *Found, options Options) (*Journal, error) {
	return open(newFiles(disk, found.Setup, found.Epoch, found.files, found.last()), options)
}

func open(f *files, options Options) (*Journal, error) {
	// The epoch must be on the disk before any peer hears of it, or a later process might use it again.
	if err := f.startSegment(0); err != nil {
		return nil, err
	}
	j := &Journal{Options: options, files: f, last: f.written()}
	j.writing.run, j.syncing.run = j.write, j.sync
	return j, nil
}

func (j *Journal) start(t *task) {
	if t.busy.CompareAndSwap(false, true) {
		j.Background(t.run)
	}
}

// Append queues a frame.
func (j *Journal) Append(f node.KeptFrame) {
	j.mu.Lock()
	full := len(j.pending) > maxPendingBytes
	if full && j.failure == nil {
		j.failure = fmt.Errorf("over %d MB of frames are waiting for the disk", maxPendingBytes>>20)
	}
	if !full && !j.abandoned.Load() {
		j.pending, j.last = appendRecord(j.pending, j.files.salt, f, j.files.synced()), f.Index
	}
	j.mu.Unlock()
}

// Write has the queued frames written.
func (j *Journal) Write() {
	j.mu.Lock()
	waiting := len(j.pending) > 0
	j.mu.Unlock()
	if waiting {
		j.start(&j.writing)
	}
}

// Commit tells the journal the time, and returns how far it has got.
func (j *Journal) Commit(now time.Duration) (ledger.Index, error) {
	if j.abandoned.Load() {
		return math.MaxUint32, nil
	}
	j.now.Store(int64(now))
	j.syncAfter(2 * syncInterval) // while frames come, it is the writing that has them synced
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.files.synced(), j.failure
}

// syncAfter has what is written synced, if the last sync is so long ago.
func (j *Journal) syncAfter(wait time.Duration) {
	if now := j.now.Load(); j.files.synced() < j.files.written() && time.Duration(now-j.syncedAt.Load()) >= wait {
		j.syncedAt.Store(now)
		j.start(&j.syncing)
	}
}

// Keeps reports whether the journal still has the match.
func (j *Journal) Keeps() bool { return !j.abandoned.Load() }

// Keep writes a keyframe, and removes the files that it makes needless.
func (j *Journal) Keep(k *node.KeptState) { j.check(j.files.keep(k)) }

func (j *Journal) write() {
	for idle := false; !idle; {
		j.check(j.flush())
		j.syncAfter(syncInterval)
		j.mu.Lock()
		idle = len(j.pending) == 0
		j.writing.busy.Store(!idle)
		j.mu.Unlock()
	}
}

// flush writes the pending frames.
func (j *Journal) flush() error {
	j.flushing.Lock()
	defer j.flushing.Unlock()
	j.mu.Lock()
	j.batch, j.pending = j.pending, j.batch[:0]
	last := j.last
	j.mu.Unlock()
	return j.files.write(j.batch, last, time.Duration(j.now.Load()))
}

func (j *Journal) sync() {
	j.check(j.files.sync())
	j.syncing.busy.Store(false)
}

func (j *Journal) check(err error) {
	if err != nil {
		j.failing.Do(func() { j.fail(err) })
	}
}

func (j *Journal) fail(cause error) {
	if wasOpen := j.files.stop(); !wasOpen {
		return
	}
	if !errors.Is(cause, ErrTaken) && erase(j.files.disk) == nil {
		j.abandoned.Store(true)
		j.Abandoned(cause)
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.failure = fmt.Errorf("the match cannot be kept: %w", cause)
}

// Close lets go of the disk. A match that is over is removed from it, and any other is left for the next process.
func (j *Journal) Close(over bool) error {
	done := make(chan error, 1)
	go func() { done <- j.finish(over) }()
	select {
	case err := <-done:
		return errors.Join(err, j.files.disk.Close())
	case <-time.After(closePatience):
		go j.files.disk.Close()
		return errors.New("the match's files were left as they are, since the disk does not answer")
	}
}

func (j *Journal) finish(over bool) error {
	err := errors.Join(j.flush(), j.files.sync())
	j.mu.Lock()
	over = over && j.failure == nil
	j.mu.Unlock()
	over = over && !j.files.taken()
	if wasOpen := j.files.stop(); wasOpen && over {
		return erase(j.files.disk)
	}
	return err
}

package journal

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// The log goes on in a new file after segmentTime or segmentBytes, so that old ones can go.
	segmentTime  = time.Minute
	segmentBytes = 16 << 20

	// The setup is written again with every so many files of the log, since a shared disk forgets old files.
	segmentsPerSetup = 60

	// keptKeyframes has one to spare, in case the latest is damaged.
	keptKeyframes = 2
)

// files makes a journal's calls to its disk. One write, one sync and one keep may be under way at
// once. Once it has stopped, none of them does anything.
type files struct {
	disk  Disk
	setup *ledger.Setup
	epoch uint32
	salt  uint64

	// Each call holds running for reading, so stop waits for them.
	running sync.RWMutex
	stopped bool

	// Only write changes the file, and holds syncing to do so.
	syncing   sync.Mutex
	file      File
	fileBytes int
	fileBegan time.Duration

	listing sync.Mutex
	list    inventory

	lastWritten, lastSynced atomic.Uint32
}

func newFiles(disk Disk, setup *ledger.Setup, epoch uint32, list inventory, last ledger.Index) *files {
	f := &files{disk: disk, setup: setup, epoch: epoch, salt: rand.Uint64(), list: list}
	f.lastWritten.Store(uint32(last))
	f.lastSynced.Store(uint32(last))
	return f
}

func (f *files) written() ledger.Index { return ledger.Index(f.lastWritten.Load()) }
func (f *files) synced() ledger.Index  { return ledger.Index(f.lastSynced.Load()) }

// write adds records, of which the last is of frame last.
func (f *files) write(records []byte, last ledger.Index, now time.Duration) error {
	f.running.RLock()
	defer f.running.RUnlock()
	if f.stopped || len(records) == 0 {
		return nil
	}
	if f.fileBytes > segmentBytes || now-f.fileBegan > segmentTime {
		if err := f.startSegment(now); err != nil {
			return err
		}
	}
	if _, err := f.file.Write(records); err != nil {
		return err
	}
	f.fileBytes += len(records)
	f.lastWritten.Store(uint32(last))
	return nil
}

func (f *files) sync() error {
	f.running.RLock()
	defer f.running.RUnlock()
	f.syncing.Lock()
	defer f.syncing.Unlock()
	if f.stopped {
		return nil
	}
	last := f.lastWritten.Load()
	if err := f.file.Sync(); err != nil {
		return err
	}
	f.lastSynced.Store(last)
	return nil
}

// startSegment goes on in a new file, once the last one is synced.
func (f *files) startSegment(now time.Duration) error {
	f.syncing.Lock()
	defer f.syncing.Unlock()
	if f.file != nil {
		if err := errors.Join(f.checkOwner(), f.file.Sync()); err != nil {
			return err
		}
	}
	f.listing.Lock()
	next := segment{1, f.written() + 1}
	if n := len(f.list.segments); n > 0 {
		next.number = f.list.segments[n-1].number + 1
	}
	f.listing.Unlock()

	if next.number%segmentsPerSetup == 1 {
		if err := f.renewSetup(next.number); err != nil {
			return err
		}
	}
	name := fileName(kindLog, next.number)
	if err := f.disk.Create(name, segmentHeader{f.salt, f.epoch, next.first}.encode(f.setup.Match)); err != nil {
		return err
	}
	file, err := f.disk.Open(name)
	if err != nil {
		return err
	}
	if f.file != nil {
		_ = f.file.Close() // it has been synced
	}
	f.file, f.fileBytes, f.fileBegan = file, 0, now
	f.listing.Lock()
	defer f.listing.Unlock()
	f.list.segments = append(f.list.segments, next)
	return nil
}

// checkOwner fails if another process has opened the file since.
func (f *files) checkOwner() error {
	_, err := f.file.Write(nil)
	return err
}

// taken reports whether the match is known to be another process's.
func (f *files) taken() bool {
	f.syncing.Lock()
	defer f.syncing.Unlock()
	return errors.Is(f.checkOwner(), ErrTaken)
}

func (f *files) renewSetup(number uint32) error {
	if slices.Contains(f.list.setups, number) {
		return nil // the last process died in the middle of this, so the one before stays too
	}
	if err := f.disk.Create(fileName(kindSetup, number), seal(f.setup.Match, f.setup.Encode())); err != nil {
		return err
	}
	old := f.list.setups
	f.list.setups = []uint32{number}
	return remove(f.disk, kindSetup, old)
}

func (f *files) keep(k *node.KeptState) error {
	f.running.RLock()
	defer f.running.RUnlock()
	if f.stopped {
		return nil
	}
	number := uint32(k.Head.Index)
	if err := f.disk.Create(fileName(kindKeyframe, number), encodeState(f.setup.Match, k)); err != nil {
		return err
	}
	keyframes, segments := f.addKeyframe(number)
	if err := remove(f.disk, kindKeyframe, keyframes); err != nil {
		return err
	}
	return remove(f.disk, kindLog, segments)
}

// addKeyframe lists a keyframe, and returns the files that are no longer needed.
func (f *files) addKeyframe(number uint32) (keyframes, segments []uint32) {
	f.listing.Lock()
	defer f.listing.Unlock()
	l := &f.list
	l.keyframes = append(l.keyframes, number)
	if len(l.keyframes) < keptKeyframes {
		return nil, nil
	}
	extra := len(l.keyframes) - keptKeyframes
	keyframes, l.keyframes = l.keyframes[:extra:extra], l.keyframes[extra:]
	// Players who were behind go on from the frames before the keyframe.
	floor := ledger.Back(ledger.Index(l.keyframes[0]), protocol.KeptFrames)
	for len(l.segments) > 1 && l.segments[1].first <= floor {
		segments, l.segments = append(segments, l.segments[0].number), l.segments[1:]
	}
	return keyframes, segments
}

// stop waits for the calls that are under way, and reports whether it is the first to do so.
func (f *files) stop() (wasOpen bool) {
	f.running.Lock()
	defer f.running.Unlock()
	if f.stopped {
		return false
	}
	f.stopped = true
	_ = f.file.Close() // whatever counts has been synced
	return true
}

func remove(disk Disk, kind string, numbers []uint32) error {
	for _, number := range numbers {
		if err := disk.Remove(fileName(kind, number)); err != nil {
			return err
		}
	}
	return nil
}

// erase removes any match from a disk. Without its setup a match is gone, so that goes first.
func erase(disk Disk) error {
	names, err := disk.List()
	if err == nil {
		err = remove(disk, kindSetup, numbersOf(kindSetup, names))
	}
	if err != nil {
		return err
	}
	return errors.Join(remove(disk, kindKeyframe, numbersOf(kindKeyframe, names)), remove(disk, kindLog, numbersOf(kindLog, names)))
}

package replay

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
)

const (
	// flushAfter leaves time for the write, so that a crash loses under a second.
	flushAfter = 900 * time.Millisecond

	keyframeSeconds = 20
	maxQueuedChunks = 32
)

// A Recorder writes a match to a file as it goes. It compresses and writes on a goroutine of its
// own, and holds up its caller only when that is 32 chunks behind.
type Recorder struct {
	mu      sync.Mutex
	begun   bool
	closed  bool
	frames  batch
	guesses []guess
	sealed  uint32 // the latest index known to the peer
	timer   *time.Timer
	timing  bool

	file    *lazyFile // of Create
	started bool      // the match, as far as file knows

	queue chan func(io.Writer) error
	done  chan struct{}
	err   error // belongs to the writing goroutine until done
}

// NewRecorder returns a recorder that writes to w. Close does not close w.
func NewRecorder(w io.Writer) *Recorder {
	r := &Recorder{queue: make(chan func(io.Writer) error, maxQueuedChunks), done: make(chan struct{})}
	r.timer = time.AfterFunc(time.Hour, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.timing = false
		r.flush()
	})
	go func() {
		defer close(r.done)
		for write := range r.queue {
			if r.err == nil {
				r.err = write(w)
			}
		}
	}()
	return r
}

// Attach makes the peer that options will create record to r, besides whatever it records to
// already. Unless options say otherwise, it asks for a keyframe every 20 seconds at the game's
// tickRate. Set options.RecordDetail to keep the peer's predictions too.
func (r *Recorder) Attach(options *lockstep.Options, tickRate int) {
	options.KeyframeTicks = cmp.Or(options.KeyframeTicks, keyframeSeconds*tickRate)
	earlier := options.Record
	options.Record = func(record *lockstep.Record) {
		if r.Record(record); earlier != nil {
			earlier(record)
		}
	}
}

// Record adds one piece of the log. It suits [lockstep.Options.Record] and a relay's. Errors wait
// for Close.
func (r *Recorder) Record(record *lockstep.Record) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	if !r.begun {
		setup := record.Setup
		r.begun = true
		r.queue <- func(w io.Writer) error { return writeOpening(w, setup) }
	}
	if r.file != nil && !r.started && showsPlay(record) {
		r.started = true
		r.queue <- func(io.Writer) error { return r.file.commit() }
	}
	switch record.Kind {
	case lockstep.RecordFrame:
		r.addFrame(record)
	case lockstep.RecordKeyframe:
		k := record.Keyframe
		r.flush()
		r.sealed = max(r.sealed, uint32(k.Index))
		r.queue <- func(w io.Writer) error { return writeKeyframe(w, chunkKeyframe, k) }
	case lockstep.RecordSealed:
		r.sealed = uint32(record.Index)
	case lockstep.RecordPrediction:
		r.guesses = append(r.guesses, guess{uint32(record.Index), uint32(record.Tick), r.sealed, string(record.Frame)})
		if len(r.guesses) == maxChunkGuesses || len(record.Frame) > maxChunkBytes/maxChunkGuesses {
			r.flushGuesses()
		}
	}
	if !r.timing {
		r.timing = true
		r.timer.Reset(flushAfter)
	}
}

func (r *Recorder) addFrame(record *lockstep.Record) {
	index := uint32(record.Index)
	if index <= r.frames.Index {
		return
	}
	if index != r.frames.Index+1 {
		r.flush()
	}
	r.sealed = max(r.sealed, index)
	if r.frames.add(record); r.frames.full() {
		r.flush()
	}
}

func (r *Recorder) flush() {
	if r.flushGuesses(); !r.frames.empty() {
		r.enqueue(chunkFrames, r.frames.span, r.frames.take())
	}
}

func (r *Recorder) flushGuesses() {
	if len(r.guesses) > 0 {
		r.enqueue(chunkGuesses, span{}, guessesPlan.Append(nil, &r.guesses))
		r.guesses = r.guesses[:0]
	}
}

func (r *Recorder) enqueue(kind chunkKind, s span, body []byte) {
	r.queue <- func(w io.Writer) error { return writeChunk(w, kind, s, body) }
}

// Close finishes the file, and returns the first error since it was begun. If no match ever
// reached r, nothing was written.
func (r *Recorder) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return r.err
	}
	r.closed = true
	r.timer.Stop()
	if r.flush(); r.begun {
		r.enqueue(chunkEnd, span{}, nil)
	}
	close(r.queue)
	if <-r.done; r.file != nil {
		r.err = errors.Join(r.err, r.file.close())
	}
	return r.err
}

func writeOpening(w io.Writer, setup lockstep.Setup) error {
	data, err := setup.MarshalBinary()
	if err != nil {
		return err
	}
	if _, err := w.Write(append([]byte(signature), version)); err != nil {
		return err
	}
	build := runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH
	return writeChunk(w, chunkSetup, span{}, setupPlan.Append(nil, &setupBody{codec.HashAlgorithm, build, data}))
}

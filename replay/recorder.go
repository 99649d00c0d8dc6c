package replay

import (
	"cmp"
	"errors"
	"io"
	"os"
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

	queue  chan func(io.Writer) error
	done   chan struct{}
	closer io.Closer
	err    error // belongs to the writing goroutine until done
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

// Create returns a recorder that writes to a file. One that exists keeps its contents until a match
// reaches the recorder.
func Create(path string) (*Recorder, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	r := NewRecorder(&replacement{file: file})
	r.closer = file
	return r, nil
}

// A replacement empties a file when it first has something to put there.
type replacement struct {
	file  *os.File
	begun bool
}

func (r *replacement) Write(p []byte) (int, error) {
	if !r.begun {
		r.begun = true
		if info, err := r.file.Stat(); err == nil && info.Mode().IsRegular() {
			if err := r.file.Truncate(0); err != nil {
				return 0, err
			}
		}
	}
	return r.file.Write(p)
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
	if <-r.done; r.closer != nil {
		r.err = errors.Join(r.err, r.closer.Close())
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

// Capture advances a simulation by a number of ticks, or to its end, and writes them to w as a
// recording. If the game fails, the recording holds the ticks before that.
func Capture[S, I any](w io.Writer, sim *lockstep.Simulation[S, I], ticks int) error {
	r, setup := NewRecorder(w), sim.Setup()
	keyframe := func() {
		r.Record(&lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: setup, Keyframe: sim.Keyframe()})
	}
	if r.Record(&lockstep.Record{Kind: lockstep.RecordSetup, Setup: setup}); sim.Index() > 0 {
		keyframe()
	}
	for done := 1; done <= ticks && !sim.Ended(); done++ {
		before := sim.Tick()
		data, err := sim.Advance()
		if err != nil {
			return errors.Join(err, r.Close())
		}
		r.Record(&lockstep.Record{
			Kind: lockstep.RecordFrame, Index: sim.Index(), Tick: sim.Tick(), Stepped: sim.Tick() != before,
			Frame: data, Hash: sim.Hash(), Hashed: true,
		})
		if done%(keyframeSeconds*setup.TickRate) == 0 || done == ticks || sim.Ended() {
			keyframe()
		}
	}
	return r.Close()
}

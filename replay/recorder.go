package replay

import (
	"cmp"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
)

const (
	// flushAfter leaves time for the write, so that a crash loses under a second.
	flushAfter = 900 * time.Millisecond

	keyframeSeconds = 20
	maxQueuedChunks = 32
)

// A Recorder writes a match to a file as it goes, on goroutines of its own. It never waits for the
// disk: while that is stalled or full, the recording waits in memory, and is written when the disk
// comes back. It holds up its caller only when compression is 32 chunks behind.
type Recorder struct {
	mu      sync.Mutex
	begun   bool
	started bool // the match
	closed  bool
	frames  batch
	guesses []guess
	sealed  uint32 // the latest index known to the peer
	timer   *time.Timer
	timing  bool

	spool *spool
	queue chan part
	done  chan struct{}
	err   error // belongs to the packing goroutine until done
}

// NewRecorder returns a recorder that writes to w. Close does not close w. After a write fails, the
// bytes that it did not take are offered again.
func NewRecorder(w io.Writer) *Recorder {
	r := newRecorder(newSpool(w, nil))
	r.start()
	return r
}

func newRecorder(s *spool) *Recorder {
	r := &Recorder{spool: s, queue: make(chan part, maxQueuedChunks), done: make(chan struct{})}
	r.timer = time.AfterFunc(time.Hour, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.timing = false
		r.flush()
	})
	go func() {
		defer close(r.done)
		p := packer{spool: s}
		for next := range r.queue {
			p.pack(next)
		}
		r.err = p.err
	}()
	return r
}

func (r *Recorder) start() {
	r.started = true
	r.spool.start()
}

// Notify sends news of the file to listen, in place of the default [log/slog] logger: a failed
// write at once, a stalled one after a second, and the end of either. The calls come one at a time,
// on other goroutines than the caller's, and must not call Close.
func (r *Recorder) Notify(listen func(Notice)) { r.spool.change(func() { r.spool.listener = listen }) }

// Attach makes the peer that options will create record to r, besides whatever it records to
// already. Unless options say otherwise, it asks for a keyframe every 20 seconds at the game's
// tickRate. Set options.RecordDetail to keep the peer's predictions too.
func (r *Recorder) Attach(options *lockstep.Options, tickRate int) {
	options.KeyframeTicks = cmp.Or(options.KeyframeTicks, keyframeSeconds*tickRate)
	earlier := options.Record
	options.Record = func(record *lockstep.Record) {
		r.Record(record)
		if earlier != nil {
			earlier(record)
		}
	}
}

// Record adds one piece of the log. It suits [lockstep.Options.Record] and a relay's. Players'
// addresses and keys are left out.
func (r *Recorder) Record(record *lockstep.Record) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	if !r.begun {
		r.begin(record.Setup)
	}
	if r.frames.log == nil {
		return
	}
	if !r.started && showsPlay(record) {
		r.start()
	}
	switch record.Kind {
	case lockstep.RecordFrame:
		r.addFrame(record)
	case lockstep.RecordKeyframe:
		k := record.Keyframe
		r.flush()
		r.sealed = max(r.sealed, uint32(k.Index))
		r.queue <- part{chunkKeyframe, spanOf(k), func(w io.Writer) error { return writeKeyframe(w, chunkKeyframe, k) }}
	case lockstep.RecordSealed:
		r.sealed = uint32(record.Index)
	case lockstep.RecordPrediction:
		data, _ := r.frames.redactor.Frame(r.frames.log, record.Frame)
		r.guesses = append(r.guesses, guess{uint32(record.Index), uint32(record.Tick), r.sealed, string(data)})
		if len(r.guesses) == maxChunkGuesses || len(record.Frame) > maxChunkBytes/maxChunkGuesses {
			r.flushGuesses()
		}
	}
	if !r.timing {
		r.timing = true
		r.timer.Reset(flushAfter)
	}
}

func (r *Recorder) begin(setup lockstep.Setup) {
	log, err := logOf(setup)
	r.begun, r.frames.log = true, log
	r.queue <- part{kind: chunkSetup, write: func(w io.Writer) error {
		if err != nil {
			return err
		}
		return writeOpening(w, log)
	}}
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
	r.frames.add(frameOf(record))
	if r.frames.full() {
		r.flush()
	}
}

func (r *Recorder) flush() {
	r.flushGuesses()
	if !r.frames.empty() {
		r.queue <- r.frames.take()
	}
}

func (r *Recorder) flushGuesses() {
	if len(r.guesses) > 0 {
		r.enqueue(chunkGuesses, guessesPlan.Append(nil, &r.guesses))
		r.guesses = r.guesses[:0]
	}
}

func (r *Recorder) enqueue(kind chunkKind, body []byte) {
	r.queue <- part{kind: kind, write: func(w io.Writer) error { return writeChunk(w, kind, span{}, body) }}
}

// Close finishes the file, and returns an error if any of the log is not in it. It gives up on a
// disk that takes nothing for five seconds, though a stalled write may then still be under way. If
// no match ever reached r, nothing was written.
func (r *Recorder) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return r.err
	}
	r.closed = true
	r.timer.Stop()
	r.flush()
	if r.frames.log != nil {
		r.enqueue(chunkEnd, nil)
	}
	close(r.queue)
	<-r.done
	r.err = errors.Join(r.err, r.spool.close())
	return r.err
}

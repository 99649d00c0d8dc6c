package relay

import (
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/lockstep/lockstep/replay"
)

// A recording is a match's replay file. Trouble with it is logged and counted, and
// the match goes on.
type recording struct {
	log       *slog.Logger
	errors    prometheus.Counter
	recorder  *replay.Recorder
	name      string
	finishing sync.Once
	whole     chan struct{} // closed once it is finished
}

func newRecording(n *node, room roomLabel) *recording {
	// The random part keeps apart rematches, and nodes that share a folder.
	name := time.Now().UTC().Format("20060102-150405") + "-" + room.code + "-" + newID()[:6] + ".replay"
	path := filepath.Join(n.options.RecordDir, name)
	rec := &recording{
		log: room.log.With("file", path), errors: n.metrics.recordingErrors, recorder: replay.NewFileRecorder(path),
		name: name, whole: make(chan struct{}),
	}
	room.recordedIn(rec)
	rec.recorder.Notify(func(n replay.Notice) {
		if n.Err != nil {
			rec.fail(n.Err)
		} else {
			rec.log.Info(n.Text)
		}
	})
	return rec
}

func (rec *recording) finish() {
	rec.finishing.Do(func() {
		defer close(rec.whole)
		if err := rec.recorder.Close(); err != nil {
			rec.fail(err)
		}
	})
}

func (rec *recording) fail(err error) {
	rec.errors.Inc()
	rec.log.Error("cannot record the match", "error", err)
}

package relay

import (
	"path/filepath"
	"time"

	"github.com/lockstep/lockstep/replay"
)

// A recording is a match's replay file. A failure is logged and counted, and
// the match goes on.
type recording struct {
	room     *room
	path     string
	recorder *replay.Recorder
}

// newRecording returns nil if the file cannot be made.
func (r *room) newRecording() *recording {
	// The random part keeps apart rematches, and nodes that share a folder.
	name := time.Now().UTC().Format("20060102-150405") + "-" + r.code + "-" + newID()[:6] + ".replay"
	rec := &recording{room: r, path: filepath.Join(r.service.options.RecordDir, name)}
	var err error
	if rec.recorder, err = replay.Create(rec.path); err != nil {
		rec.fail(err)
		return nil
	}
	return rec
}

func (rec *recording) finish() {
	if err := rec.recorder.Close(); err != nil {
		rec.fail(err)
	}
}

func (rec *recording) fail(err error) {
	rec.room.service.metrics.recordingErrors.Inc()
	rec.room.log.Error("cannot record the match", "file", rec.path, "error", err)
}

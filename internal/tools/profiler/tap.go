//go:build !js

package profiler

import (
	"errors"
	"os"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// keyframeSeconds is the least time between the keyframes of a Tap's file, which is left behind.
const keyframeSeconds = 60

// A Tap records a peer's match from any moment on, so that its slow ticks can be run again. Use
// it only where the peer may be used.
type Tap struct {
	file     *os.File
	recorder *replay.Recorder
	index    int           // of the last frame that the file holds
	keyframe lockstep.Tick // of its last keyframe
}

// NewTap returns an idle Tap on the peer that options will create.
func NewTap(options *lockstep.Options) *Tap {
	t, earlier := new(Tap), options.Record
	options.Record = func(r *lockstep.Record) {
		if earlier != nil {
			earlier(r)
		}
		if t.recorder != nil {
			t.record(r)
		}
	}
	return t
}

// Start begins a file in the temporary folder, with the peer's confirmed state, and returns its path.
func (t *Tap) Start(peer *core.Peer) (path string, err error) {
	k := peer.Keyframe()
	if k == nil {
		return "", errors.New("the match has not begun")
	}
	t.file, err = os.CreateTemp("", "lockstep-profile-*.replay")
	if err != nil {
		return "", err
	}
	t.recorder, t.index, t.keyframe = replay.NewRecorder(t.file), k.Index, k.Tick
	t.recorder.Record(&lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: peer.Setup(), Index: k.Index, Tick: k.Tick, Keyframe: k})
	return t.file.Name(), nil
}

func (t *Tap) record(r *lockstep.Record) {
	isKeyframe := r.Kind == lockstep.RecordKeyframe
	keyframeIsDue := isKeyframe && r.Tick >= t.keyframe+lockstep.Tick(keyframeSeconds*r.Setup.TickRate)
	if keyframeIsDue || r.Index > t.index && (isKeyframe || r.Kind == lockstep.RecordFrame) {
		t.recorder.Record(r)
		t.index = r.Index
		if isKeyframe {
			t.keyframe = r.Tick
		}
	}
}

// Stop ends the recording that Start began. It returns what finishes the file, which may wait for the disk.
func (t *Tap) Stop() (finish func() error) {
	file, recorder := t.file, t.recorder
	t.file, t.recorder = nil, nil
	return func() error { return errors.Join(recorder.Close(), file.Close()) }
}

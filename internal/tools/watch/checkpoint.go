//go:build !js

package watch

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/replay"
)

// A fatal error, such as a stack overflow, ends a child with no chance to save. So a child keeps its newest
// keyframe on disk as a saved game, its checkpoint. That runs none of the game's code.
const (
	checkpointSuffix = ".checkpoint" + stateSuffix
	checkpointPoll   = 100 * time.Millisecond
)

// KeepCheckpoint writes each new keyframe until ctx ends. out starts the file's path.
func (h *History) KeepCheckpoint(ctx context.Context, out string) {
	var written *lockstep.Keyframe
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(checkpointPoll):
		}
		newest := h.newestKeyframe()
		if newest.Keyframe == nil || newest.Keyframe == written {
			continue
		}
		written = newest.Keyframe
		var state bytes.Buffer
		if replay.Save(&state, newest.Setup, newest.Keyframe) == nil {
			_ = atomicfile.Replace(out+checkpointSuffix, state.Bytes()) // the one before stays
		}
	}
}

// newestKeyframe returns the zero Record until a tick has been played.
func (h *History) newestKeyframe() lockstep.Record {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range slices.Backward(h.records) {
		if h.played && r.Kind == lockstep.RecordKeyframe {
			return r
		}
	}
	return lockstep.Record{}
}

// noteCheckpoint takes a child's checkpoint, if that is later than all that has been saved.
func (c *carried) noteCheckpoint(out string) {
	file, err := replay.Open(out + checkpointSuffix)
	if err != nil {
		return
	}
	defer file.Close()
	if tick := int(file.Info().LastTick); tick > c.state.Tick {
		// No recording leads to it, so a replay cannot cross it.
		c.state, c.recordings = Saved{State: out + checkpointSuffix, Tick: tick}, nil
	}
}

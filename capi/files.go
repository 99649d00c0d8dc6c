//go:build cgo

package capi

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/replay"
)

// maxDesyncReports keeps a peer that never stops diverging from filling the disk.
const maxDesyncReports = 20

// matchFiles writes a match's recording and its desync reports.
type matchFiles struct {
	recorder  *replay.Recorder
	desyncDir string
	reports   int
	writing   errgroup.Group
}

func (f *matchFiles) open(recording, desyncDir string, options *core.Options, tickRate int) (err error) {
	f.desyncDir = desyncDir
	if recording == "" {
		return nil
	}
	f.recorder, err = replay.Create(recording)
	if err != nil {
		return fmt.Errorf(`option "record": %w`, err)
	}
	f.recorder.Attach(options, tickRate)
	return nil
}

func (f *matchFiles) note(e core.Event) {
	if e.Kind != lockstep.EventDesync || e.Desync.Evidence == nil || f.desyncDir == "" || f.reports == maxDesyncReports {
		return
	}
	f.reports++
	f.writing.Go(func() error {
		_, err := replay.SaveDesync(f.desyncDir, e.Desync)
		return err
	})
}

func (f *matchFiles) close() error {
	err := f.writing.Wait()
	if f.recorder != nil {
		err = errors.Join(err, f.recorder.Close())
	}
	return err
}

// writeSave replaces an earlier saved game whole, and refuses to replace a recording.
func writeSave(path string, setup core.Setup, keyframe *core.Keyframe) error {
	switch {
	case path == "":
		return badArgument("save needs a path")
	case keyframe == nil:
		return fmt.Errorf("there is no state to save yet; %w", lockstep.ErrBusy)
	}
	if err := commands.SpareRecording(path); err != nil {
		return err
	}
	var saved bytes.Buffer
	if err := replay.Save(&saved, setup, keyframe); err != nil {
		return err
	}
	return atomicfile.Replace(path, saved.Bytes())
}

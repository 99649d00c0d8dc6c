package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/ledger"
)

// maxHeldBytes is the largest setup, and weeks of waiting for players.
const maxHeldBytes = ledger.MaxSetupBytes + 64<<20

// Create returns a recorder that writes to a file. A path that can't be written is an error now,
// but the file is made or replaced only at the match's first tick: a match that never starts leaves
// the disk as it was.
func Create(path string) (*Recorder, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		err = tryCreating(path)
	}
	if err != nil {
		return nil, err
	}
	lazy := &lazyFile{path: path, file: file}
	r := NewRecorder(lazy)
	r.file = lazy
	return r, nil
}

func tryCreating(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil // a link to a file that is yet to be made
	}
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(path))
}

// showsPlay reports whether a record comes from a match that has started. Frames and keyframes
// also come while it waits for players.
func showsPlay(record *lockstep.Record) bool {
	if record.Kind != lockstep.RecordKeyframe {
		return record.Kind == lockstep.RecordFrame && record.Stepped
	}
	var first lockstep.Tick
	if from := record.Setup.Match().From; from != nil {
		first = from.Tick
	}
	return record.Keyframe.Tick > first
}

// A lazyFile holds what is written to it in memory, until commit.
type lazyFile struct {
	path      string
	file      *os.File // nil until commit, if there was none
	held      []byte
	committed bool
}

func (l *lazyFile) Write(p []byte) (int, error) {
	if l.committed {
		return l.file.Write(p)
	}
	if len(l.held)+len(p) > maxHeldBytes {
		return 0, fmt.Errorf("the log passed %d MiB before the match started", maxHeldBytes>>20)
	}
	l.held = append(l.held, p...)
	return len(p), nil
}

func (l *lazyFile) commit() (err error) {
	// The path may have been moved since Create. A pipe is opened only once.
	if info, statErr := l.file.Stat(); statErr != nil || info.Mode().IsRegular() {
		_ = l.close() // nothing was written
		if l.file, err = os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666); err != nil {
			return err
		}
	}
	_, err = l.file.Write(l.held)
	l.held, l.committed = nil, true
	return err
}

func (l *lazyFile) close() error {
	if l.file == nil {
		return nil
	}
	return l.file.Close()
}

package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lockstep/lockstep"
)

// Create returns a recorder that writes to a file. A path that can't be written is an error now,
// but the file is made only at the match's first tick: a match that never starts leaves the disk as
// it was. Nothing is overwritten. A file that is at match.replay then moves to match-1.replay, or
// to the next free number.
func Create(path string) (*Recorder, error) {
	f := &recordingFile{path: path}
	if err := f.check(); err != nil {
		return nil, err
	}
	return f.recorder(), nil
}

// NewFileRecorder is [Create] without the check of the path, so it never waits for the disk. A
// path that can't be written is reported as any other trouble is: see [Recorder.Notify].
func NewFileRecorder(path string) *Recorder { return (&recordingFile{path: path}).recorder() }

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

// A recordingFile is made by the first Write that can make it.
type recordingFile struct {
	path   string
	file   *os.File
	notify func(Notice)

	// blank is the empty file that check found, if any. Another that is empty may be the
	// recording of a process that is just starting.
	blank fs.FileInfo
}

func (f *recordingFile) recorder() *Recorder {
	s := newSpool(f, f)
	f.notify = s.notify
	return newRecorder(s)
}

func (f *recordingFile) check() error {
	file, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err == nil {
		info, err := file.Stat()
		if err == nil && !info.Mode().IsRegular() {
			f.file = file // a pipe is opened only once
			return nil
		}
		err = errors.Join(err, file.Close())
		if err != nil {
			return err
		}
		if info.Size() == 0 {
			f.blank = info
			return nil
		}
	}
	// The probe has a name of its own, so that no other recorder takes it for a recording.
	probe, err := os.CreateTemp(filepath.Dir(followLinks(f.path)), ".probe")
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "create", Path: f.path, Err: failure.Err}
	}
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// followLinks returns the path that a link leads to, whether or not a file is there.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // Join would cancel a ".." against a folder that is itself a link
		}
		path = target
	}
	return path
}

func (f *recordingFile) Write(p []byte) (n int, err error) {
	if f.file == nil {
		f.file, err = f.open()
		if err != nil {
			return 0, err
		}
	}
	return f.file.Write(p)
}

func (f *recordingFile) open() (*os.File, error) {
	for mode := fs.FileMode(0o666); ; {
		old, err := os.Stat(f.path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if file, err := createNew(followLinks(f.path), mode); !errors.Is(err, fs.ErrExist) {
				return file, err
			}
		case err != nil:
			return nil, err
		case !old.Mode().IsRegular(), old.Size() == 0 && os.SameFile(old, f.blank):
			return os.OpenFile(f.path, os.O_WRONLY, 0)
		default:
			mode = old.Mode().Perm()
			if file, err := f.moveAside(mode); file != nil || err != nil {
				return file, err
			}
		}
	}
}

// moveAside frees the path. Where the old file can't move, as on Windows while it is open, it
// returns a numbered file to record in.
func (f *recordingFile) moveAside(mode fs.FileMode) (*os.File, error) {
	path := followLinks(f.path)
	spare, err := createNumbered(path, 1, mode)
	if err != nil {
		return nil, err
	}
	if err := spare.Close(); err != nil {
		return nil, err
	}
	switch err := os.Rename(path, spare.Name()); {
	case err == nil:
		f.notify(Notice{Text: fmt.Sprintf("the earlier %s is kept as %s", f.path, spare.Name())})
		return nil, nil
	case errors.Is(err, fs.ErrNotExist): // another recorder has moved it
		return nil, os.Remove(spare.Name())
	}
	f.notify(Notice{Text: fmt.Sprintf("the earlier %s can't be moved, so this match is recorded in %s", f.path, spare.Name())})
	return os.OpenFile(spare.Name(), os.O_WRONLY, 0)
}

func (f *recordingFile) Close() error {
	if f.file == nil {
		return nil
	}
	return f.file.Close()
}

func createNew(path string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// createNumbered makes a file whose name is path's with the first free number before the extension.
func createNumbered(path string, first int, mode fs.FileMode) (*os.File, error) {
	extension := filepath.Ext(path)
	for number := first; ; number++ {
		file, err := createNew(fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), number, extension), mode)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

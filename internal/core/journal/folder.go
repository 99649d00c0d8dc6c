//go:build !js

package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
)

// A folder is a Disk in the file system. A lock, which dies with the process, keeps others out.
type folder struct {
	path string
	lock *flock.Flock
}

// OpenFolder makes a folder if need be, and holds it until Close.
func OpenFolder(path string) (Disk, error) {
	if err := atomicfile.MakeFolder(path); err != nil {
		return nil, err
	}
	f := &folder{path, flock.New(filepath.Join(path, "lock"))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errors.New("another server is using it")
	}
	names, err := f.List()
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	for _, name := range names {
		if target, isDraft := strings.CutSuffix(name, atomicfile.DraftSuffix); isDraft && isJournalFile(target) {
			_ = os.Remove(filepath.Join(path, name)) // it does no harm but take room
		}
	}
	return f, nil
}

func isJournalFile(name string) bool {
	names := []string{name}
	return len(numbersOf(kindSetup, names))+len(numbersOf(kindKeyframe, names))+len(numbersOf(kindLog, names)) > 0
}

func (f *folder) List() (names []string, err error) {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func (f *folder) Read(name string) ([]byte, error) { return os.ReadFile(filepath.Join(f.path, name)) }

func (f *folder) Create(name string, data []byte) error {
	return atomicfile.Commit(filepath.Join(f.path, name), data)
}

func (f *folder) Open(name string) (File, error) {
	return os.OpenFile(filepath.Join(f.path, name), os.O_WRONLY|os.O_APPEND, 0)
}

func (f *folder) Remove(name string) error {
	if err := os.Remove(filepath.Join(f.path, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if strings.HasPrefix(name, kindKeyframe) {
		return nil // one that comes back is only removed again
	}
	return atomicfile.SyncFolder(f.path)
}

func (f *folder) Close() error { return f.lock.Unlock() }

package outbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

// A Disk is the directory.Store of a relay on its own: a folder for the first word of each key, and
// a file for the rest. Relays may share one. Each holds a lock there, by which the others know that it lives.
type Disk struct {
	dir  string
	lock *flock.Flock
}

// OpenDisk makes the folder if it is absent.
func OpenDisk(dir, node string) (*Disk, error) {
	for _, folder := range []string{queued, results, "node", "new"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o700); err != nil {
			return nil, err
		}
	}
	d := &Disk{dir: dir}
	d.lock = flock.New(d.path("node." + node))
	return d, d.lock.Lock()
}

// Close gives up the lock.
func (d *Disk) Close() error { return errors.Join(d.lock.Close(), os.Remove(d.lock.Path())) }

// Health tells whether another relay still runs.
func (d *Disk) Health(node string) directory.Health {
	other := flock.New(d.path("node." + node))
	if free, err := other.TryLock(); !free || err != nil {
		return directory.Alive
	}
	_ = errors.Join(other.Close(), os.Remove(other.Path())) // one that is left behind is empty
	return directory.Dead
}

// Sweep removes the results that are older than a Store keeps, and what a crash left half written.
func (d *Disk) Sweep() {
	for _, folder := range []string{results, "new"} {
		entries, _ := os.ReadDir(filepath.Join(d.dir, folder)) // the next sweep tries again
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > directory.StoreLife {
				_ = os.Remove(filepath.Join(d.dir, folder, entry.Name()))
			}
		}
	}
}

func (d *Disk) path(key string) string {
	first, rest, _ := strings.Cut(key, ".")
	return filepath.Join(d.dir, first, rest)
}

func (d *Disk) Create(_ context.Context, key string, value []byte) error {
	err := d.write(key, value, os.Link)
	if errors.Is(err, fs.ErrExist) {
		return directory.ErrConflict
	}
	return err
}

func (d *Disk) Set(_ context.Context, key string, value []byte) error {
	return d.write(key, value, os.Rename)
}

// write gives the value its name only once it is whole, and on the disk.
func (d *Disk) write(key string, value []byte, name func(from, to string) error) error {
	file, err := os.CreateTemp(filepath.Join(d.dir, "new"), "")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(value)
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		return err
	}
	if err := name(file.Name(), d.path(key)); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(d.path(key)))
	if err != nil {
		return err
	}
	_ = folder.Sync() // Windows syncs no folders
	return folder.Close()
}

func (d *Disk) Get(_ context.Context, key string) ([]byte, bool, error) {
	value, err := os.ReadFile(d.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return value, err == nil, err
}

func (d *Disk) Remove(_ context.Context, key string) error {
	err := os.Remove(d.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return directory.ErrConflict
	}
	return err
}

func (d *Disk) Keys(_ context.Context, first string) (keys []string, _ error) {
	entries, err := os.ReadDir(filepath.Join(d.dir, first))
	for _, entry := range entries {
		keys = append(keys, first+"."+entry.Name())
	}
	return keys, err
}

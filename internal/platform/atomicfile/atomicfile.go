// Package atomicfile writes the small files that other processes wait for.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// Replace writes a file that only its owner can read, so that whoever polls
// for it never sees half.
func Replace(path string, content []byte) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o600)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	err = errors.Join(err, draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

// Keep writes a line to a file now, and again within a second of each change
// in it, until stop. A later write that fails is tried again.
func Keep(path string, line func() string) (stop func(), err error) {
	written := line()
	if err := Replace(path, []byte(written+"\n")); err != nil {
		return nil, err
	}
	stopping := make(chan struct{})
	var keeper sync.WaitGroup
	keeper.Go(func() {
		for {
			select {
			case <-stopping:
				return
			case <-time.After(time.Second):
			}
			if now := line(); now != written && Replace(path, []byte(now+"\n")) == nil {
				written = now
			}
		}
	})
	return func() {
		close(stopping)
		keeper.Wait()
	}, nil
}

//go:build !js

package commands

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
)

// seatLifetime is far longer than any rejoin window.
const seatLifetime = 7 * 24 * time.Hour

var errSeatInUse = errors.New("another process is playing with it")

// A keptSeat is a file with what a restarted process needs to return to its
// seat. A lock, which dies with the process, tells a seat in use from one that
// is waiting for its player.
type keptSeat struct {
	Token string   `json:"token"`
	Hosts []string `json:"hosts"`

	env  *Env
	path string
	lock *flock.Flock
}

func openSeat(env *Env, path string) (*keptSeat, error) {
	k := &keptSeat{env: env, path: path, lock: flock.New(path + ".lock")}
	if locked, err := k.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s: %w", path, errSeatInUse)
	}
	content, err := readBounded(path)
	if len(content) > 0 && (json.Unmarshal(content, k) != nil || k.Token == "") {
		err = fmt.Errorf("%s is not a seat's token file, and would be overwritten", path)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, k.Close())
	}
	return k, nil
}

// findSeat returns a seat in the user's cache for the match behind an invite:
// one that a killed process left, or else a new one. Without a cache it says so
// and returns nil, as play can go on regardless.
func findSeat(env *Env, invite string) *keptSeat {
	k, err := cachedSeat(env, invite)
	if err != nil {
		env.logf("this process could not return to its seat if it were killed: %v", err)
	}
	return k
}

func cachedSeat(env *Env, invite string) (*keptSeat, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(cache, "lockstep", "seats")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	sweep(folder)
	sum := sha256.Sum256([]byte(invite))
	for _, waiting := range []bool{true, false} {
		for slot := range 2 * lockstep.MaxSeats {
			path := filepath.Join(folder, fmt.Sprintf("%x-%d.json", sum[:12], slot))
			if _, err := os.Stat(path); (err == nil) != waiting {
				continue
			}
			if k, err := openSeat(env, path); !errors.Is(err, errSeatInUse) {
				return k, err
			}
		}
	}
	return nil, errors.New("too many processes are in this match")
}

// sweep removes what long-dead matches left in folder.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > seatLifetime {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // the next sweep tries again
		}
	}
}

// Close releases the seat to another process.
func (k *keptSeat) Close() error {
	if !k.lock.Locked() {
		return nil
	}
	_ = os.Remove(k.lock.Path()) // Windows refuses, and leaves it to the sweep
	return k.lock.Unlock()
}

// A seatKeeper keeps a seat's file up to date while its session runs.
type seatKeeper struct {
	*keptSeat
	peer    *core.Peer
	checked time.Time
}

func (s *session) keep(kept *keptSeat) {
	keeper := &seatKeeper{keptSeat: kept, peer: s.peer}
	s.watchers, s.closers = append(s.watchers, keeper), append(s.closers, keeper)
	keeper.save() // before the match can have heard the token
}

func (k *seatKeeper) Before()              {}
func (k *seatKeeper) Event(lockstep.Event) {}

func (k *seatKeeper) After(now time.Time) {
	if now.Sub(k.checked) < time.Second/4 {
		return
	}
	k.checked = now
	if hosts := k.peer.Hosts(); len(hosts) > 0 && !slices.Equal(hosts, k.Hosts) {
		k.Hosts = hosts
		k.save()
	}
}

func (k *seatKeeper) save() {
	k.Token = k.peer.Token()
	content, err := json.Marshal(k.keptSeat)
	if err == nil {
		err = atomicfile.Replace(k.path, content)
	}
	if err != nil {
		k.env.logf("keeping the seat's token: %v", err)
	}
}

// Close forgets the seat, unless the peer lost touch with a match that may still hold it.
func (k *seatKeeper) Close() error {
	if !errors.Is(k.peer.Err(), lockstep.ErrLost) {
		_ = os.Remove(k.path) // it may never have been written
	}
	return k.keptSeat.Close()
}

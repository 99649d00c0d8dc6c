package replay_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

var errFull = errors.New("no space left")

// A faultyDisk stalls, or takes only a few more bytes, until it is mended.
type faultyDisk struct {
	lockedBuffer
	stalls bool
	room   int
	mended chan struct{}
}

func newFaultyDisk(stalls bool) *faultyDisk {
	return &faultyDisk{stalls: stalls, room: 100, mended: make(chan struct{})}
}

func (d *faultyDisk) Write(p []byte) (int, error) {
	if d.stalls {
		<-d.mended
	}
	select {
	case <-d.mended:
		return d.lockedBuffer.Write(p)
	default:
	}
	n, _ := d.lockedBuffer.Write(p[:min(len(p), d.room)])
	d.room -= n
	if n < len(p) {
		return n, errFull
	}
	return n, nil
}

// listen returns a function that gives a recorder's notices so far.
func listen(r *replay.Recorder) func() []replay.Notice {
	var mu sync.Mutex
	var notices []replay.Notice
	r.Notify(func(n replay.Notice) {
		mu.Lock()
		defer mu.Unlock()
		notices = append(notices, n)
	})
	return func() []replay.Notice {
		synctest.Wait()
		mu.Lock()
		defer mu.Unlock()
		return notices
	}
}

func TestPlayOutlastsAStalledOrFullDiskAndNothingIsLost(t *testing.T) {
	frames, keyframes := history(walkGame, 600)
	for _, stalls := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			disk, began := newFaultyDisk(stalls), time.Now()
			r := replay.NewRecorder(disk)
			notices := listen(r)
			for tick, record := range frames {
				r.Record(record)
				time.Sleep(500 * time.Millisecond)
				if tick == 10 && (len(notices()) != 1 || notices()[0].Err == nil) {
					t.Errorf("stalls %v: the trouble gave %v", stalls, notices())
				}
				if tick == 500 {
					close(disk.mended)
				}
			}
			if got := notices(); len(got) != 2 || got[1].Err != nil || time.Since(began) != 601*500*time.Millisecond {
				t.Errorf("stalls %v: play took %v, with %v", stalls, time.Since(began), got)
			}
			if written := read(disk.data).Info().LastTick; written < 598 {
				t.Errorf("stalls %v: the disk has only tick %d", stalls, written)
			}
			must(0, r.Close())
			if v := must(replay.Verify(t.Context(), walkGame, read(disk.data))); v.Hashes != 600 || v.Final.Hash() != keyframes[600].Hash {
				t.Errorf("stalls %v: %+v", stalls, v)
			}
		})
	}
}

func TestCloseGivesUpOnADiskThatStaysBad(t *testing.T) {
	frames, _ := history(walkGame, 100)
	for stalls, want := range map[bool]string{false: "no space left", true: "stalled"} {
		synctest.Test(t, func(t *testing.T) {
			disk := newFaultyDisk(stalls)
			r := replay.NewRecorder(disk)
			listen(r)
			for _, record := range frames {
				r.Record(record)
			}
			wantText(t, r.Close(), "were not written", want)
			close(disk.mended)
			time.Sleep(time.Second)
		})
	}
}

func TestAFileThatCannotBeMadeYetIsMadeLater(t *testing.T) {
	frames, _ := history(walkGame, 5)
	dir := filepath.Join(t.TempDir(), "later")
	synctest.Test(t, func(t *testing.T) {
		r := replay.NewFileRecorder(filepath.Join(dir, "match.replay"))
		notices := listen(r)
		for _, record := range frames {
			r.Record(record)
		}
		if got := notices(); len(got) != 1 || !errors.Is(got[0].Err, os.ErrNotExist) {
			t.Errorf("the notices are %v", got)
		}
		must(0, errors.Join(os.Mkdir(dir, 0o777), r.Close()))
	})
	if got := lengths(dir); got["match.replay"] != 5 {
		t.Errorf("the files end on %v", got)
	}
}

func TestALongStallCostsKeyframesFirstAndTakesBoundedMemory(t *testing.T) {
	frames, keyframes := history(walkGame, 40)
	noise := make([]byte, 4<<20)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	for _, withFrames := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			disk := newFaultyDisk(true)
			r := replay.NewRecorder(disk)
			notices := listen(r)
			r.Record(frames[0])
			for tick := 1; tick < 30; tick++ {
				large := *keyframes[tick]
				large.State = noise
				if withFrames {
					r.Record(frames[tick])
				}
				r.Record(keyframeRecord(&large)[0])
			}
			if len(notices()) != 1 {
				t.Errorf("the notices are %v", notices())
			}
			close(disk.mended)
			synctest.Wait()
			for _, record := range append(keyframeRecord(keyframes[29]), frames[30:]...) {
				r.Record(record)
			}
			err := r.Close()
			info := must(replay.Read(bytes.NewReader(disk.data))).Info()
			if whole := err == nil && info.Frames == 40; whole != withFrames || info.LastTick != lockstep.Tick(40) || len(disk.data) > 70<<20 {
				t.Errorf("with frames %v: %d bytes, %d frames and %v", withFrames, len(disk.data), info.Frames, err)
			}
		})
	}
}

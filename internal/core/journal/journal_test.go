package journal

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

func testSetup() *ledger.Setup { return ledgertest.Setup(ledger.Server, false) }

func frameData(i ledger.Index) []byte { return fmt.Append(nil, "frame ", i) }

// A writer stands in for a server at ten frames a second.
type writer struct {
	*Journal
	last, durable ledger.Index
	abandoned     error
}

func begin(t testing.TB, disk Disk) *writer {
	w := new(writer)
	var err error
	w.Journal, err = Begin(disk, testSetup(), Options{func(work func()) { work() }, func(err error) { w.abandoned = err }})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// play adds frames, with a sync after every third and a keyframe after every 300th.
func (w *writer) play(frames int) (err error) {
	for ; frames > 0 && err == nil; frames-- {
		w.last++
		w.Append(node.KeptFrame{Index: w.last, Tick: uint32(w.last), Stepped: true, Data: frameData(w.last)})
		w.Write()
		if w.last%3 == 0 {
			w.durable, err = w.Commit(time.Duration(w.last) * time.Second / 10)
		}
		if w.last%300 == 0 && w.durable >= w.last {
			w.Keep(&node.KeptState{Head: protocol.StateHead{Index: w.last}, State: frameData(w.last)})
		}
	}
	return err
}

// check fails unless found is a run of the writer's frames that goes on from its keyframe.
func check(t testing.TB, found *Found) {
	t.Helper()
	for i, f := range found.Frames {
		if f.Index != found.Frames[0].Index+ledger.Index(i) {
			t.Fatalf("frame %d is in place %d", f.Index, i)
		}
	}
	from := ledger.Index(1)
	if found.State != nil {
		from = found.State.Head.Index
	}
	if len(found.Frames) > 0 && found.Frames[0].Index > from || found.State != nil && found.last() < from {
		t.Fatalf("the frames do not go on from frame %d", from)
	}
}

// A failingDisk stops working after a number of calls that change it, in the middle of a write if that is the last.
type failingDisk struct {
	*Memory
	calls     int
	canRemove bool
}

var errDisk = errors.New("the disk has failed")

func (d *failingDisk) spend(call func() error) error {
	d.calls--
	if d.calls < 0 {
		return errDisk
	}
	return call()
}

func (d *failingDisk) Create(name string, data []byte) error {
	return d.spend(func() error { return d.Memory.Create(name, data) })
}

func (d *failingDisk) Remove(name string) error {
	if d.canRemove {
		return d.Memory.Remove(name)
	}
	return d.spend(func() error { return d.Memory.Remove(name) })
}

func (d *failingDisk) Open(name string) (File, error) {
	file, err := d.Memory.Open(name)
	return failingFile{file, d}, err
}

type failingFile struct {
	File
	disk *failingDisk
}

func (f failingFile) Sync() error { return f.disk.spend(f.File.Sync) }

func (f failingFile) Write(p []byte) (n int, err error) {
	if f.disk.calls == 0 {
		_, _ = f.File.Write(p[:len(p)/2])
	}
	return len(p), f.disk.spend(func() error {
		_, err := f.File.Write(p)
		return err
	})
}

func TestNoDurableFrameIsLostWhicheverCallIsTheLast(t *testing.T) {
	for calls := 2; calls < 2600; calls++ {
		if calls > 20 && calls%800 > 40 { // the log goes on in a new file about every 800 calls
			continue
		}
		disk := &failingDisk{Memory: new(Memory), calls: calls}
		w := begin(t, disk)
		if err := w.play(5000); !errors.Is(err, errDisk) {
			t.Fatalf("after %d calls: %v", calls, err)
		}
		disk.Crash(func(tail []byte) []byte { return tail[:calls%(len(tail)+1)] })
		found, err := Load(disk.Memory)
		if err != nil || found.last() < w.durable || found.Epoch != 2 {
			t.Fatalf("after %d calls, with frame %d durable: %v", calls, w.durable, err)
		}
		check(t, found)
		for _, f := range found.Frames {
			if !bytes.Equal(f.Data, frameData(f.Index)) || f.Tick != uint32(f.Index) || !f.Stepped {
				t.Fatalf("after %d calls: %+v", calls, f)
			}
		}
	}
}

func TestEachProcessHasANewEpochAndReplacesTheTornTail(t *testing.T) {
	disk := new(Memory)
	w := begin(t, disk)
	for epoch := uint32(2); epoch < 70; epoch++ {
		_ = w.play(int(epoch % 5))
		disk.Crash(func(tail []byte) []byte { return tail[:len(tail)-1] })
		found, err := Load(disk)
		if err != nil || found.Epoch != epoch || found.last() < w.durable {
			t.Fatalf("epoch %d: %+v, %v", epoch, found, err)
		}
		check(t, found)
		w.last = found.last()
		w.Journal, err = Continue(disk, found, w.Options)
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheFilesOfALongMatchStayFewAndGoAtItsEnd(t *testing.T) {
	disk := new(Memory)
	_ = disk.Create("log-notes.txt", nil)
	w := begin(t, disk)
	if err := w.play(80_000); err != nil {
		t.Fatal(err)
	}
	names, _ := disk.List()
	found, err := Load(disk)
	if err != nil || len(names) > 8 || !slices.Contains(names, fileName(kindSetup, 121)) || found.State.Head.Index != 79_800 || len(found.Frames) < protocol.KeptFrames {
		t.Fatal(names, err)
	}
	err = w.Close(true)
	names, _ = disk.List()
	if err != nil || !slices.Equal(names, []string{"log-notes.txt"}) {
		t.Error(names, err)
	}
}

func TestAMatchGoesOnWithoutAFullDiskAndIsNotTakenUpFromIt(t *testing.T) {
	disk := &failingDisk{Memory: new(Memory), calls: 500, canRemove: true}
	w := begin(t, disk)
	err := w.play(900)
	if found, _ := Load(disk.Memory); err != nil || !errors.Is(w.abandoned, errDisk) || w.durable != math.MaxUint32 || found != nil {
		t.Error(err, w.abandoned, w.durable, found)
	}
}

func TestFramesDoNotPileUpBehindADiskThatHangs(t *testing.T) {
	j, _ := Begin(new(Memory), testSetup(), Options{Background: func(func()) {}})
	for i := range ledger.Index(8) {
		j.Append(node.KeptFrame{Index: i + 1, Data: make([]byte, 16<<20)})
	}
	if durable, err := j.Commit(time.Second); durable != 0 || err == nil || len(j.pending) > 2*maxPendingBytes {
		t.Error(durable, err)
	}
}

func TestDamageIsNamedAndNeverPassedOver(t *testing.T) {
	flip := func(name string, at int) func(*Memory) { return func(m *Memory) { m.files[name].data[at]++ } }
	drop := func(names ...string) func(*Memory) {
		return func(m *Memory) {
			for _, name := range names {
				delete(m.files, name)
			}
		}
	}
	log := func(number uint32) string { return fileName(kindLog, number) }
	keyframe := func(number uint32) string { return fileName(kindKeyframe, number) }
	for want, damage := range map[string]func(*Memory){
		"setup-0000000001: it is damaged":     flip(fileName(kindSetup, 1), 40),
		"log-0000000004: it is damaged":       flip(log(4), 30),
		"was durable, and it is damaged":      flip(log(4), 500),
		"just before log-0000000004":          drop(log(3)),
		"before keyframe-0000002100":          drop(log(4)),
		"the files of the log are missing":    drop(log(2), log(3), log(4)),
		"no keyframe from which the log goes": drop(keyframe(1800), keyframe(2100)),
		"keyframe-0000001800: it is damaged":  func(m *Memory) { flip(keyframe(1800), 30)(m); flip(keyframe(2100), 30)(m) },
	} {
		disk := new(Memory)
		_ = begin(t, disk).play(2200)
		damage(disk)
		before, _ := disk.List()
		_, err := Load(disk)
		if after, _ := disk.List(); err == nil || !strings.Contains(err.Error(), want) || !slices.Equal(before, after) {
			t.Errorf("got %v, want %q; there are %v", err, want, after)
		}
	}
}

// FuzzLoad seals what it is given, or hardly any input would get past the sums.
func FuzzLoad(f *testing.F) {
	const salt = 0
	match := testSetup().Match
	records := func(first, last ledger.Index) (data []byte) {
		for i := first; i <= last; i++ {
			data = appendRecord(data, salt, node.KeptFrame{Index: i, Data: frameData(i)}, i-1)
		}
		return data
	}
	_, state, _ := unseal(encodeState(match, &node.KeptState{Head: protocol.StateHead{Index: 3}}))
	f.Add(testSetup().Encode(), state, uint32(3), uint32(1), records(1, 4), uint32(4), records(4, 6), true)
	f.Add(testSetup().Encode(), state, uint32(3), uint32(2), records(2, 4), uint32(1), []byte{}, true)
	f.Fuzz(func(t *testing.T, setup, state []byte, at, first uint32, log []byte, next uint32, more []byte, sealed bool) {
		if sealed {
			setup, state = seal(match, setup), seal(match, state)
		}
		disk := new(Memory)
		_ = disk.Create(fileName(kindSetup, 1), setup)
		_ = disk.Create(fileName(kindKeyframe, at), state)
		_ = disk.Create(fileName(kindLog, 1), append(segmentHeader{salt, 1, ledger.Index(first)}.encode(match), log...))
		_ = disk.Create(fileName(kindLog, 2), append(segmentHeader{salt, 2, ledger.Index(next)}.encode(match), more...))
		if found, err := Load(disk); err == nil {
			check(t, found)
		}
	})
}

package replay_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

func TestSeekingInAnyOrderGivesTheStatesOfAStraightRun(t *testing.T) {
	_, keyframes := history(walkGame, 600)
	file := read(capture(walkGame, lockstep.Match{}, 600))
	if info := file.Info(); info.LastTick != 600 || info.FinalHash != keyframes[600].Hash || info.Keyframes != 15 || info.Incomplete != nil {
		t.Fatalf("info: %+v", info)
	}
	p, random := must(replay.NewPlayer(walkGame, file)), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		tick := lockstep.Tick(random.IntN(601))
		for _, tick := range []lockstep.Tick{tick, max(tick, 1) - 1, max(tick, 2) - 2} {
			if err := p.Seek(tick); err != nil || p.Simulation().Hash() != keyframes[tick].Hash {
				t.Fatalf("seeking tick %d reached tick %d: %v", tick, p.Simulation().Tick(), err)
			}
		}
	}
	if err := p.Seek(601); !errors.Is(err, replay.ErrNotRecorded) {
		t.Errorf("seeking past the end: %v", err)
	}
	if err := errors.Join(p.Seek(599), p.Step()); err != nil || !errors.Is(p.Step(), io.EOF) {
		t.Errorf("stepping to the end: %v", err)
	}
}

func TestALateJoinersRecordingPlaysAcrossItsGaps(t *testing.T) {
	frames, keyframes := history(walkGame, 100)
	file := record(frames[:1], keyframeRecord(keyframes[20]), frames[21:41], keyframeRecord(keyframes[70]), frames[71:])
	if info := file.Info(); info.FirstTick != 20 || info.LastTick != 100 || !slices.Equal(info.Gaps, []replay.Gap{{After: 40, Resumes: 70}}) {
		t.Fatalf("info: %+v", info)
	}
	p := must(replay.NewPlayer(walkGame, file))
	wantText(t, p.Seek(50), "skips from tick 40 to 70")
	if err := errors.Join(p.Seek(40), p.Step()); err != nil || p.Simulation().Hash() != keyframes[70].Hash {
		t.Errorf("stepping over the gap reached tick %d: %v", p.Simulation().Tick(), err)
	}
	if v := must(replay.Verify(t.Context(), walkGame, file)); v.Divergence != nil || v.Trusted != 2 || v.Hashes != 50 {
		t.Errorf("verification: %+v", v)
	}
	var indexes []int
	for r, err := range file.Records() {
		indexes = append(indexes, must(r, err).Index)
	}
	if len(indexes) != 52 || indexes[0] != 20 || indexes[21] != 70 {
		t.Errorf("records: %v", indexes)
	}
}

type lockedBuffer struct {
	sync.Mutex
	data []byte
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	b.data = append(b.data, p...)
	return len(p), nil
}

func TestACrashLosesAtMostTheLastSecond(t *testing.T) {
	frames, _ := history(walkGame, 100)
	synctest.Test(t, func(t *testing.T) {
		var disk lockedBuffer
		r := replay.NewRecorder(&disk)
		defer r.Close()
		for tick, record := range frames {
			r.Record(record)
			time.Sleep(100 * time.Millisecond)
			synctest.Wait()
			if info := read(disk.data).Info(); int(info.LastTick) < tick-9 || !errors.Is(info.Incomplete, replay.ErrCutShort) {
				t.Fatalf("at tick %d the disk has %d: %v", tick, info.LastTick, info.Incomplete)
			}
		}
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAWriteErrorReachesClose(t *testing.T) {
	wantText(t, replay.Capture(fullDisk{}, simulate(walkGame, lockstep.Match{}), 5000), "no space left")
}

func TestASavedGameOutlivesAChangeToTheState(t *testing.T) {
	type hero struct {
		Mana int16
		X    int64
	}
	type patched struct{ Walkers []hero }
	game := lockstep.Game[patched, stride]{
		Name: "walk", Version: "2", TickRate: 2,
		New:  func(lockstep.Setup) (*patched, error) { return new(patched), nil },
		Step: func(w *patched, _ *lockstep.Frame[stride]) { w.Walkers[0].Mana++ },
	}
	old := simulate(walkGame, lockstep.Match{})
	for range 50 {
		must(old.Advance())
	}
	var saved bytes.Buffer
	must(0, replay.Save(&saved, old.Setup(), old.Keyframe()))
	match, unplaced, err := replay.Resume(game, read(saved.Bytes()), 50)
	if want := []string{
		"Ticks: is no longer in the state", "Walkers[].Gold: is no longer in the state",
		"Walkers[].Mana: is new, and starts as zero; Game.Upgrade can set it",
	}; err != nil || !slices.Equal(unplaced, want) {
		t.Fatal(unplaced, err)
	}
	resumed := read(capture(game, match, 10))
	v := must(replay.Verify(t.Context(), game, resumed))
	if got, want := v.Final.State().Walkers[0], (hero{10, int64(old.State().Walkers[0].X)}); got != want || v.Divergence != nil {
		t.Errorf("got %+v, want %+v; %v", got, want, v.Divergence)
	}
	if info := resumed.Info(); info.FirstTick != 50 || info.LastTick != 60 {
		t.Errorf("the new match has ticks %d to %d", info.FirstTick, info.LastTick)
	}
}

func TestACorrectionPlaysAsThePeerSawIt(t *testing.T) {
	frames, keyframes := history(walkGame, 20)
	wrong := simulate(walkGame, lockstep.Match{})
	must(wrong.Load(keyframes[11]))
	wrong.SetPilot(nil)
	wrong.SetInput(1, stride{Pace: 100})
	guess := func(tick int, frame []byte) *lockstep.Record {
		return &lockstep.Record{Kind: lockstep.RecordPrediction, Index: tick, Tick: lockstep.Tick(tick), Frame: bytes.Clone(frame)}
	}
	file := record(frames[:11],
		[]*lockstep.Record{guess(11, frames[11].Frame), guess(12, must(wrong.Advance())), guess(13, must(wrong.Advance()))},
		frames[11:13], []*lockstep.Record{guess(13, frames[13].Frame), guess(14, frames[14].Frame)}, frames[13:])

	corrections := must(file.Corrections())
	if len(corrections) != 1 || corrections[0].First != 12 || corrections[0].Last != 13 {
		t.Fatalf("corrections: %+v", corrections)
	}
	p := must(replay.NewPlayer(walkGame, file))
	if err := p.SeekCorrection(corrections[0], 13, false); err != nil || p.Simulation().Hash() != wrong.Hash() {
		t.Errorf("before the rollback: %+v, %v", p.Simulation().State(), err)
	}
	if err := p.Step(); err != nil || p.Simulation().Hash() != keyframes[14].Hash {
		t.Errorf("back on the log: %+v, %v", p.Simulation().State(), err)
	}
	if err := p.SeekCorrection(corrections[0], 13, true); err != nil || p.Simulation().Hash() != keyframes[13].Hash {
		t.Errorf("after the rollback: %+v, %v", p.Simulation().State(), err)
	}
}

package replay_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

func recordTo(path string, records ...*lockstep.Record) {
	r := must(replay.Create(path))
	r.Notify(func(replay.Notice) {})
	for _, record := range records {
		r.Record(record)
	}
	must(0, r.Close())
}

func TestAMatchThatNeverStartsLeavesTheDiskAsItWas(t *testing.T) {
	frames, keyframes := history(walkGame, 5)
	setup, resumed := frames[0].Setup, must(lockstep.NewSetup(walkGame, lockstep.Match{From: keyframes[5]}))
	for name, records := range map[string][]*lockstep.Record{
		"no connection":       nil,
		"waiting for players": {frames[0], {Kind: lockstep.RecordFrame, Setup: setup, Index: 1, Frame: frames[1].Frame}},
		"a keyframe of that":  {frames[0], {Kind: lockstep.RecordKeyframe, Setup: setup, Keyframe: keyframes[0]}},
		"a saved game's":      {{Kind: lockstep.RecordKeyframe, Setup: resumed, Keyframe: keyframes[5]}},
	} {
		path := filepath.Join(t.TempDir(), "match.replay")
		recordTo(path, records...)
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: a file was left: %v", name, err)
		}
		must(0, os.WriteFile(path, []byte("the final"), 0o666))
		recordTo(path, records...)
		if string(must(os.ReadFile(path))) != "the final" {
			t.Errorf("%s: the old file was changed", name)
		}
	}
}

// lengths returns the last tick of each file in a folder.
func lengths(dir string) map[string]lockstep.Tick {
	found := map[string]lockstep.Tick{}
	for _, entry := range must(os.ReadDir(dir)) {
		found[entry.Name()] = read(must(os.ReadFile(filepath.Join(dir, entry.Name())))).Info().LastTick
	}
	return found
}

func TestAMatchKeepsEachEarlierFileOfItsName(t *testing.T) {
	frames, keyframes := history(walkGame, 5)
	lateJoin := &lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: frames[0].Setup, Keyframe: keyframes[5]}
	for _, linked := range []bool{false, true} {
		dir := t.TempDir()
		path := filepath.Join(dir, "match.replay")
		if link := filepath.Join(t.TempDir(), "latest"); linked && os.Symlink(path, link) == nil {
			path = link
		}
		recordTo(path, frames[:4]...)
		recordTo(path, frames[:3]...)
		recordTo(path, lateJoin)
		if got := lengths(dir); !maps.Equal(got, map[string]lockstep.Tick{"match-1.replay": 3, "match-2.replay": 2, "match.replay": 5}) {
			t.Errorf("linked %v: the files end on %v", linked, got)
		}
	}
}

func TestMatchesThatRecordToOnePathAtOnceAreAllKept(t *testing.T) {
	frames, _ := history(walkGame, 8)
	dir := t.TempDir()
	var matches sync.WaitGroup
	for ticks := 1; ticks <= 8; ticks++ {
		matches.Go(func() { recordTo(filepath.Join(dir, "match.replay"), frames[:ticks+1]...) })
	}
	matches.Wait()
	if got := lengths(dir); !slices.Equal(slices.Sorted(maps.Values(got)), []lockstep.Tick{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("the files end on %v", got)
	}
}

func TestAnEmptyFileIsRecordedInto(t *testing.T) {
	frames, _ := history(walkGame, 5)
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "match.replay"), nil, 0o600))
	recordTo(filepath.Join(dir, "match.replay"), frames...)
	if got := lengths(dir); len(got) != 1 || got["match.replay"] != 5 {
		t.Errorf("the files end on %v", got)
	}
}

func TestAPathThatCannotBeWrittenIsRefusedBeforeTheMatch(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent", "match.replay")} {
		_, err := replay.Create(path)
		wantText(t, err, path)
	}
}

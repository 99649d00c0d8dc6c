package replay_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

func recordTo(path string, records ...*lockstep.Record) {
	r := must(replay.Create(path))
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
		if recordTo(path, records...); string(must(os.ReadFile(path))) != "the final" {
			t.Errorf("%s: the old file was changed", name)
		}
	}
}

func TestAMatchThatStartsReplacesALongerFile(t *testing.T) {
	frames, keyframes := history(walkGame, 5)
	lateJoin := &lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: frames[0].Setup, Keyframe: keyframes[5]}
	for _, records := range [][]*lockstep.Record{frames, {lateJoin}} {
		path := filepath.Join(t.TempDir(), "match.replay")
		must(0, os.WriteFile(path, make([]byte, 100_000), 0o666))
		recordTo(path, records...)
		if info := read(must(os.ReadFile(path))).Info(); info.LastTick != 5 || info.Incomplete != nil {
			t.Errorf("the file ends on tick %d: %v", info.LastTick, info.Incomplete)
		}
	}
}

func TestAPathThatCannotBeWrittenIsRefusedBeforeTheMatch(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent", "match.replay")} {
		_, err := replay.Create(path)
		wantText(t, err, path)
	}
}

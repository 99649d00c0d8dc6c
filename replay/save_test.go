package replay_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

// saveOf saves tick 5 of a match.
func saveOf(game lockstep.Game[walk, stride], match lockstep.Match) *replay.File {
	sim := simulate(game, match)
	for sim.Tick() < 5 {
		must(sim.Advance())
	}
	var saved bytes.Buffer
	must(0, replay.Save(&saved, sim.Setup(), sim.Keyframe()))
	return read(saved.Bytes())
}

func TestAPatchOfContentAloneReachesUpgradeOnce(t *testing.T) {
	old, patched := walkGame, walkGame
	old.Content, patched.Content = 7, 8
	_, unplaced, err := replay.Resume(patched, saveOf(old, lockstep.Match{}), 5)
	if err != nil || len(unplaced) != 1 || !strings.Contains(unplaced[0], "Content") {
		t.Errorf("without an Upgrade: %q, %v", unplaced, err)
	}

	var told []uint64
	patched.Upgrade = func(_ *walk, saved lockstep.Saved) error { told = append(told, saved.Content); return nil }
	match, _, err := replay.Resume(patched, saveOf(old, lockstep.Match{}), 5)
	must(0, err)
	_, _, err = replay.Resume(patched, saveOf(patched, match), 5)
	must(0, err)
	simulate(patched, lockstep.Match{From: simulate(old, lockstep.Match{}).Keyframe()})
	if !slices.Equal(told, []uint64{7, 7}) {
		t.Errorf("a file and a bare keyframe told Upgrade of content %v", told)
	}
}

func TestASaveOfFormat1TakesItsContentFromItsSetup(t *testing.T) {
	type numbers struct{ Count int }
	upgrades := 0
	game := lockstep.Game[numbers, struct{ X, Y int8 }]{
		Name: "numbers", Version: "1", Content: 5, TickRate: 30,
		New:  func(lockstep.Setup) (*numbers, error) { return new(numbers), nil },
		Step: func(*numbers, *lockstep.Frame[struct{ X, Y int8 }]) {},
		Upgrade: func(_ *numbers, saved lockstep.Saved) error {
			upgrades++
			if saved.Content != 0 {
				return errors.New("the content is not the saved one")
			}
			return nil
		},
	}
	match, _, err := replay.Resume(game, read(must(os.ReadFile("../internal/frozen/testdata/v1/numbers.save"))), 75)
	must(0, err)
	simulate(game, match)
	if upgrades != 1 {
		t.Errorf("Upgrade ran %d times", upgrades)
	}
}

func TestASaveKeepsSettingsThatTheGameNoLongerOffers(t *testing.T) {
	old, patched, strict := walkGame, walkGame, lockstep.FileSetting("map", "")
	strict.Convert = func([]byte) ([]byte, error) { return nil, errors.New("too small") }
	old.Settings = []lockstep.Setting{
		lockstep.IntSetting("lead", 0, 0, 9, ""), lockstep.ChoiceSetting("rules", []string{"old", "new"}, ""), lockstep.FileSetting("map", ""),
	}
	patched.Settings = []lockstep.Setting{lockstep.IntSetting("lead", 1, 1, 9, ""), lockstep.ChoiceSetting("rules", []string{"new"}, ""), strict}
	original := lockstep.Match{Files: map[string][]byte{"map": []byte("#")}}
	recording := read(capture(old, original, 50))
	for tick, file := range map[lockstep.Tick]*replay.File{5: saveOf(old, original), 45: recording} {
		match, _, err := replay.Resume(patched, file, tick)
		if err != nil {
			t.Fatal(err)
		}
		peer := must(lockstep.Host(patched, nil, lockstep.Options{Match: match}))
		if s := peer.Setup(); s.Int("lead") != 0 || s.Text("rules") != "old" || string(s.File("map")) != "#" {
			t.Errorf("the settings are %v", s.Match().Settings)
		}
		peer.Close()
	}
	_, err := replay.NewPlayer(patched, recording)
	wantText(t, err, "setting lead") // New is still guarded
}

//go:build !js

package watch

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/replay"
)

// recordedMatch returns a match whose server feeds a History.
func recordedMatch(t *testing.T, game *core.Game, match lockstep.Match, history *History) *harness.Match {
	t.Helper()
	m, err := harness.NewMatch(game, harness.Scenario{
		Options: lockstep.Options{Match: match},
		Configure: func(id string, options *lockstep.Options) {
			if id == "server" {
				history.Attach(options, game.TickRate)
			}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// playPart plays some seconds of a match as one child would, and saves it.
func playPart(t *testing.T, game *core.Game, match lockstep.Match, length time.Duration) Saved {
	t.Helper()
	var history History
	m := recordedMatch(t, game, match, &history)
	m.Advance(length)
	saved := history.Save(game, filepath.Join(t.TempDir(), "match"))
	if saved.State == "" || saved.Tick != int(m.Peer("server").ConfirmedTick()) {
		t.Fatalf("%+v, with the server on tick %d", saved, m.Peer("server").ConfirmedTick())
	}
	return saved
}

func TestAChildThatCouldNotSaveLeavesItsLastSecond(t *testing.T) {
	game, out := tally.Game.Untyped(), filepath.Join(t.TempDir(), "match")
	var history History
	m := recordedMatch(t, game, lockstep.Match{}, &history)
	m.Advance(5500 * time.Millisecond)
	reached := int(m.Peer("server").ConfirmedTick())

	var keeping sync.WaitGroup
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	keeping.Go(func() { history.KeepCheckpoint(ctx, out) })
	kept := carried{recordings: []Saved{{Recording: "of an earlier build"}}}
	for ; kept.state.State == "" && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		kept.noteCheckpoint(out)
	}
	stop()
	keeping.Wait()
	match, _, err := Resume(game, kept.state.State)
	if err != nil || int(match.From.Tick) != kept.state.Tick || kept.state.Tick < reached-game.TickRate || len(kept.recordings) > 0 {
		t.Fatalf("after tick %d, the parent has %+v: %v", reached, kept, err)
	}

	later := Saved{State: "saved at a panic", Tick: reached}
	kept.note(&later)
	kept.noteCheckpoint(out)
	if kept.state != later {
		t.Errorf("the checkpoint has replaced a later save: %+v", kept.state)
	}
}

func open(t *testing.T, path string) *replay.File {
	t.Helper()
	file, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func TestAReplayCrossesBuildsAndFollowsTheCodeAtHand(t *testing.T) {
	game := tally.Game.Untyped()
	match, kept := lockstep.Match{Ticks: 3000}, carried{}
	for _, seconds := range []time.Duration{2, 25, 3, 2} {
		saved := playPart(t, game, match, seconds*time.Second)
		kept.note(&saved)
		var err error
		match, _, err = Resume(game, saved.State)
		if err != nil || saved.Tick+match.Ticks != 3000 || saved.Seconds > replaySeconds+2 {
			t.Fatalf("%+v goes on for %d ticks: %v", saved, match.Ticks, err)
		}
	}
	var files []*replay.File
	for _, path := range pathsOf(kept.recordings) {
		files = append(files, open(t, path))
	}
	run := func(game lockstep.AnyGame) (*core.Simulation, int) {
		c, err := newClip(game.Untyped(), files)
		for err == nil {
			err = c.step()
		}
		if !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		return c.player.Simulation(), c.ticks
	}
	same, ticks := run(game)
	if seconds := ticks / game.TickRate; len(files) != 3 || seconds != replaySeconds || same.Hash() != match.From.Hash {
		t.Errorf("%d ticks of %d files lead to the hash %v, and the match had %v", ticks, len(files), same.Hash(), match.From.Hash)
	}

	changed := tally.Game
	changed.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		w.Waves += 1000
	}
	other, _ := run(changed)
	if more := other.State().(*tally.World).Waves - same.State().(*tally.World).Waves; int(more) != 1000*ticks {
		t.Errorf("the changed step added %d in %d ticks", more, ticks)
	}
}

// enterEmptyFolder returns what writes a file there.
func enterEmptyFolder(t *testing.T) (write func(name, text string)) {
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	t.Setenv("GOPROXY", "off")
	return func(name, text string) {
		t.Helper()
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOnlyWhatABuildReadsCountsAsAChange(t *testing.T) {
	write := enterEmptyFolder(t)
	if _, err := openSource(t.Context(), "."); err == nil {
		t.Error("a folder without a module is watched")
	}
	write("go.mod", "module example.com/game\ngo 1.26\n")
	write("main.go", "package main\nimport (_ \"embed\"; _ \"example.com/game/rules\")\n//go:embed maps/*.txt\nvar level string\nfunc main() {}\n")
	write("rules/rules.go", "package rules\n")
	write("maps/one.txt", "")
	s, err := openSource(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	dir, _ := os.Getwd()
	for _, name := range []string{"main_test.go", ".main.go.swp", ".#main.go", "main.go~", "match.replay", "maps/notes.md"} {
		if s.isInput(filepath.Join(dir, name)) {
			t.Errorf("%s counts", name)
		}
	}
	for _, name := range []string{"main.go", "rules/more.go", "maps/one.txt", "maps/two.txt", "go.mod", "new/deep/new.go"} {
		write(name, "changed")
		select {
		case <-s.changed:
		case <-time.After(time.Minute):
			t.Fatalf("a change to %s went unseen", name)
		}
	}
}

func TestAFileIsSeenInAFolderThatHeldNothingOfTheBuild(t *testing.T) {
	for _, name := range []string{"internal/new/new.go", "planned/empty/first.go", "assets/title.txt", "levels/first.txt"} {
		t.Run(name, func(t *testing.T) {
			write := enterEmptyFolder(t)
			write("go.mod", "module example.com/game\ngo 1.26\n")
			write("main.go", `package main
				import ("embed"; _ "example.com/game/internal/new"; _ "example.com/game/planned/empty")
				//go:embed assets levels/*.txt
				var files embed.FS`)
			for _, other := range []string{"internal/notes.md", "planned/empty/notes.md", "assets/sounds/jump.wav", "levels/notes.md"} {
				write(other, "")
			}
			s, err := openSource(t.Context(), ".")
			if err != nil {
				t.Fatal(err)
			}
			defer s.close()
			write(name, "")
			select {
			case <-s.changed:
			case <-time.After(20 * time.Second):
				t.Fatal("it went unseen")
			}
		})
	}
}

func TestABuildLeavesNoWorkingFiles(t *testing.T) {
	write := enterEmptyFolder(t)
	write("go.mod", "module example.com/game\ngo 1.26\n")
	write("main.go", "package main\nfunc main() { missing() }\n")
	// With -work the go command leaves its files, as it does when it is killed.
	s, dir := &source{pkg: ".", flags: []string{"-work"}}, t.TempDir()
	err := s.build(t.Context(), filepath.Join(dir, "game.exe"))
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "undefined: missing") || len(left) > 0 {
		t.Errorf("the build left %v, and said: %v", left, err)
	}
}

//go:build !js

package commands_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/pyramid"
	"github.com/lockstep/lockstep/internal/tools/commands"
)

// stock runs a command in a program that has none of the games that the debugger has.
func (t debugger) stock(status int, line string) string {
	t.Helper()
	var all strings.Builder
	program := commands.Program{Name: "lockstep", Games: []lockstep.AnyGame{pyramid.Game}}
	if got := program.Run(t.Context(), strings.Fields(line), &all, &all); got != status {
		t.Fatalf("%s: status %d, want %d\n%s", line, got, status, &all)
	}
	return all.String()
}

func firstLine(text string) string { return strings.SplitN(text, "\n", 2)[0] }

func TestAProgramWithoutTheGameNamesTheFieldOfADesync(test *testing.T) {
	t := newDebugger(test)
	for game, flags := range map[string]string{duel.Game.Name: "", "horde": " --set agents=300"} {
		t.run(0, "sim "+game+flags+" --players 2 --duration 8s --fault 4s,1,corrupt --desync-dir "+game)
		reports, _ := filepath.Glob(game + "/*.desync")
		if len(reports) == 0 {
			t.Fatal("no report was written")
		}
		own, stock := t.run(0, "replay diff "+reports[0]), t.stock(0, "replay diff "+reports[0])
		if firstLine(stock) != firstLine(own) || !strings.Contains(stock, " on seat 1 and ") || !strings.Contains(stock, "Only the game's own program") {
			t.Errorf("the stock program says\n%s\nand the game's\n%s", stock, own)
		}
	}
}

func TestAProgramWithoutTheGameReadsItsKeyframes(test *testing.T) {
	t := newDebugger(test)
	t.run(0, "sim duel --ticks 300 --record a.replay")
	t.run(0, "sim duel --ticks 300 --seed 2 --record b.replay")
	if own, stock := t.run(0, "replay state a.replay"), t.stock(0, "replay state a.replay"); own != stock {
		t.Errorf("%s\nis not\n%s", stock, own)
	}
	for line, want := range map[string]string{"replay state a.replay --tick 7": "the nearest keyframe is of tick", "replay verify a.replay": "needs its game's own program"} {
		if got := t.stock(2, line); !strings.Contains(got, want) {
			t.Errorf("%s: %s", line, got)
		}
	}
	if got := t.stock(1, "replay diff a.replay b.replay"); !strings.Contains(got, "tick 300: Fighters[") {
		t.Error(got)
	}
}

func TestAProgramWithoutTheGameReadsTheFilesOfTheFirstRelease(test *testing.T) {
	folder, _ := filepath.Abs("../../frozen/testdata/v1")
	files, _ := os.ReadDir(folder)
	t, read := newDebugger(test), 0
	for _, file := range files {
		if ending := filepath.Ext(file.Name()); ending == ".save" || ending == ".desync" {
			t.stock(0, "replay state "+filepath.Join(folder, file.Name()))
			read++
		}
	}
	if read == 0 {
		t.Error("there were no files")
	}
}

//go:build !js

package commands_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/internal/tools/commands"
)

// awaitFile returns the text of a file once it exists, or nothing if ctx ends first.
func awaitFile(ctx context.Context, path string) string {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if data, err := os.ReadFile(path); err == nil {
			return string(data)
		}
	}
	return ""
}

func TestServeAndJoinRecordAndThePeerAtFaultWritesAReport(test *testing.T) {
	t := newDebugger(test)
	faulty := duel.Game
	faulty.Step = func(w *duel.World, f *lockstep.Frame[duel.Input]) {
		w.Step(f)
		if f.Tick == 10 {
			w.Knockouts += 7
		}
	}

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var running sync.WaitGroup
	start := func(game lockstep.Game[duel.World, duel.Input], line string) {
		running.Go(func() {
			var output strings.Builder
			program := commands.Program{Name: "duel", Games: []lockstep.AnyGame{game}}
			if status := program.Run(ctx, strings.Fields(line), new(strings.Builder), &output); status > 1 {
				t.Errorf("%s: status %d\n%s", line, status, &output)
				cancel()
			}
		})
	}
	start(duel.Game, "serve --topology server --ticks 150 --invite-file invite --record server.replay")
	invite := awaitFile(ctx, "invite")
	start(duel.Game, "join --token-file sound.token --record sound.replay --desync-dir sound "+invite)
	start(faulty, "join --token-file faulty.token --record faulty.replay --desync-dir faulty "+invite)
	running.Wait()

	t.run(0, "replay verify server.replay", "ticks 0 to 150")
	t.run(0, "replay diff server.replay sound.replay", "agree on every tick")
	t.run(1, "replay diff server.replay faulty.replay", "tick 10: ", "so the second recording went wrong")
	reports, _ := filepath.Glob("*/*.desync")
	if len(reports) != 1 || filepath.Dir(reports[0]) != "faulty" {
		t.Fatalf("the reports are %q", reports)
	}
	t.run(0, "replay diff "+reports[0], "tick 10: Knockouts is 7 on seat", "and 0 on the server")
}

func TestADemoRecordsAPlayersPredictions(test *testing.T) {
	t := newDebugger(test)
	t.run(0, "demo duel --headless --topology server --ticks 30 --rtt 60ms --record a.replay --record-predictions")
	t.run(0, "replay verify a.replay", "ticks 0 to 30")
	t.run(0, "replay info a.replay", "corrections")
}

func TestAServerThatNobodyJoinsKeepsTheOldRecording(test *testing.T) {
	t := newDebugger(test)
	if err := os.WriteFile("old.replay", []byte("the final"), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	go func() {
		awaitFile(ctx, "invite")
		interrupt()
	}()
	var output strings.Builder
	program := commands.Program{Name: "duel", Games: []lockstep.AnyGame{duel.Game}}
	program.Run(ctx, strings.Fields("serve --topology server --invite-file invite --record old.replay"), &output, &output)
	if kept, _ := os.ReadFile("old.replay"); string(kept) != "the final" || !strings.Contains(output.String(), "old.replay was not written") {
		t.Errorf("the file now holds %q, after:\n%s", kept, &output)
	}
}

func TestAPlayerWhoIsTurnedAwayIsToldOnlyWhy(test *testing.T) {
	t := newDebugger(test)
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	var serving sync.WaitGroup
	defer serving.Wait()
	defer interrupt()
	run := func(game lockstep.Game[duel.World, duel.Input], line string) (status int, stdout, stderr string) {
		var out, log strings.Builder
		status = commands.Program{Name: "duel", Games: []lockstep.AnyGame{game}}.Run(ctx, strings.Fields(line), &out, &log)
		return status, out.String(), log.String()
	}
	serving.Go(func() { run(duel.Game, "serve --topology server --invite-file invite") })
	old := duel.Game
	old.Version = "ancient"
	status, stdout, stderr := run(old, "join --token-file token --record new.replay "+awaitFile(ctx, "invite"))
	if status != 1 || stdout != "" || !strings.Contains(stderr, "ancient") {
		t.Errorf("status %d\n%s\n%s", status, stdout, stderr)
	}
	if _, err := os.Stat("new.replay"); err == nil {
		t.Error("it left a recording")
	}
}

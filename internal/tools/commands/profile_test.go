//go:build !js

package commands

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/profiler"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/profile"
)

// slowGame sleeps on one tick, so that no load on the machine can make that tick quick.
func slowGame() Program {
	game := tally.Game
	game.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		if f.Tick == 40 {
			defer profile.Begin("planted").End()
			time.Sleep(40 * time.Millisecond)
		}
	}
	return Program{Name: "slow", Games: []lockstep.AnyGame{game}}
}

func TestEachProfilesCommandRepeatsItsSlowestTick(t *testing.T) {
	defer func(was time.Duration) { repeatFor = was }(repeatFor)
	repeatFor = 0
	t.Chdir(t.TempDir())
	slowest := regexp.MustCompile(`slowest ticks:\n  tick 40: .* in step/planted\n    slow (.*)\n`)
	for _, line := range []string{
		"sim --ticks 90 --profile --cpuprofile cpu --rtt 80ms", "sim --ticks 90 --profile --record a.replay",
		"replay verify a.replay --profile", "replay profile a.replay",
	} {
		o := runLine(t.Context(), slowGame(), line)
		found := slowest.FindStringSubmatch(o.stdout)
		if o.status != 0 || found == nil || strings.Contains(found[1], "cpu") {
			t.Fatalf("%s: %+v", line, o)
		}
		again := runLine(t.Context(), slowGame(), found[1])
		if again.status != 0 || !strings.Contains(again.stdout, "tick 40, run") || !strings.Contains(again.stdout, "\n  planted") {
			t.Errorf("%s: %+v", found[1], again)
		}
	}
	if o := runLine(t.Context(), slowGame(), "replay verify a.replay"); !strings.Contains(o.stderr, "% in planted") {
		t.Errorf("%+v", o)
	}
	for _, line := range []string{"sim --ticks 90 --profile --json", "replay verify a.replay --profile --json"} {
		var result struct{ Profile profiler.Report }
		o := runLine(t.Context(), slowGame(), line)
		if err := json.Unmarshal([]byte(o.stdout), &result); err != nil || result.Profile.Ticks != 90 || result.Profile.Slowest[0].Tick != 40 {
			t.Errorf("%s: %v, %+v", line, err, o)
		}
	}
	if o := runLine(t.Context(), slowGame(), "sim --ticks 30 --profile-tick 31"); o.status != 2 || !strings.Contains(o.stderr, "ticks 1 to 30") {
		t.Errorf("%+v", o)
	}
}

func TestAnyCommandWritesProfilesAndReplacesNothingElse(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"sim --ticks 5 --record a.replay", "replay info a.replay"} {
		o := runLine(t.Context(), oneGame, line+" --cpuprofile cpu --memprofile mem")
		for _, name := range []string{"cpu", "mem"} {
			if data, err := os.ReadFile(name); o.status != 0 || err != nil || !strings.HasPrefix(string(data), "\x1f\x8b") {
				t.Errorf("%s: the %s profile has %d bytes, %v; %+v", line, name, len(data), err, o)
			}
		}
	}
	for flags, want := range map[string]string{
		"--cpuprofile a.replay": "not a profile", "--memprofile a.replay": "not a profile",
		"--cpuprofile x --memprofile x": "a file each", "--memprofile " + filepath.Join("absent", "x"): "--memprofile",
	} {
		if o := runLine(t.Context(), oneGame, "replay info a.replay "+flags); o.status != 2 || !strings.Contains(o.stderr, want) || o.stdout != "" {
			t.Errorf("%s: %+v", flags, o)
		}
	}
}

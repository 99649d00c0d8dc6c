//go:build !js

package commands

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

var (
	oneGame  = Program{Name: "tally", Games: []lockstep.AnyGame{tally.Game}}
	twoGames = Program{Name: "games", Games: []lockstep.AnyGame{duel.Game, tally.Game}}
)

type outcome struct {
	status         int
	stdout, stderr string
}

func runLine(ctx context.Context, p Program, line string, more ...string) outcome {
	var stdout, stderr strings.Builder
	status := p.Run(ctx, append(strings.Fields(line), more...), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func (o outcome) report(t *testing.T, status int) *harness.Report {
	t.Helper()
	r := new(harness.Report)
	if err := json.Unmarshal([]byte(o.stdout), r); err != nil || o.status != status {
		t.Fatalf("%v; %+v", err, o)
	}
	return r
}

func TestHelpAndVersionGoToStandardOutput(t *testing.T) {
	for line, want := range map[string]string{"": "torture", "--version": "games ", "sim --help": "sim <game>"} {
		if o := runLine(t.Context(), twoGames, line); o.status != 0 || !strings.Contains(o.stdout, want) || o.stderr != "" {
			t.Errorf("%q: %+v", line, o)
		}
	}
}

func TestAProgramWithOneGameTakesNoGameArgument(t *testing.T) {
	if r := runLine(t.Context(), oneGame, "sim --duration 2s --json").report(t, 0); r.Game != "tally" || r.Ticks != 60 {
		t.Error(r)
	}
	if o := runLine(t.Context(), oneGame, "sim tally"); o.status != 2 {
		t.Errorf("%+v", o)
	}
}

func TestBadUsageNamesItsCauseAndExitsWithTwo(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for line, want := range map[string]string{
		"dance":                            "dance",
		"sim chess":                        `unknown game "chess"; games has duel, tally`,
		"sim duel --players 9":             "2 to 4 players",
		"sim duel --players 0":             "--players",
		"sim duel --ticks 0":               "--ticks",
		"sim duel --ticks 5 --duration 1s": "--ticks and --duration",
		"sim duel --loss 5":                "--loss",
		"sim duel --rtt=-1s":               "--rtt",
		"sim duel --mode fast":             "--mode",
		"sim duel --delay soon":            "--delay",
		"sim duel --predict 61":            "0 to 60",
		"sim duel --set speed":             "KEY=VALUE",
		"sim duel --set speed=1":           "speed",
		"sim duel --fault 1s,5,crash":      `no peer "5"`,
		"sim duel --trace missing":         "missing.up",
		"sim duel --inputs missing.csv":    "missing.csv",
		"sim duel --inputs program.go":     "program.go: no row names the columns",
		"sim duel --report no/such.html":   "no/such.html",
		"sim duel --from a.save --set a=1": "leave out --set",
		"serve duel --players 9":           "2 to 4 players",
		"serve duel --invite-file no/such": "--invite-file",
		"demo duel --headless --players 9": "2 to 4 players",
		"join nonsense":                    "invite",
		"join lockstep://127.0.0.1:1/":     "--game",
		"torture --runs 0":                 "--runs",
		"torture --set ballast=x":          "ballast",
	} {
		if o := runLine(t.Context(), twoGames, line); o.status != 2 || !strings.Contains(o.stderr, want) || o.stdout != "" {
			t.Errorf("%s: want %q in %+v", line, want, o)
		}
	}
}

func TestALostMatchExitsWithOneAndStillReports(t *testing.T) {
	page := filepath.Join(t.TempDir(), "report.html")
	r := runLine(t.Context(), oneGame, "sim --fault 2s,host,crash --json --report", page).report(t, 1)
	if content, err := os.ReadFile(page); r.Consistent || !strings.Contains(string(content), "NOT consistent") {
		t.Errorf("%v; %v", err, r)
	}
}

func TestAnInterruptEndsASimulationInGoodOrder(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if r := runLine(ctx, oneGame, "sim --duration 100h --json").report(t, 0); r.Ticks == 0 || r.Ticks > 300 {
		t.Error(r)
	}
}

func TestBothCommandsThatTorturePrintsRepeatAFailure(t *testing.T) {
	game := tally.Game
	game.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		if f.Tick == 400 {
			panic(w.Sum)
		}
	}
	program := Program{Name: "tally", Games: []lockstep.AnyGame{game}}
	o := runLine(t.Context(), program, "torture --seed 3 --runs 1")
	sum := regexp.MustCompile(`panicked: \d+`).FindString(o.stderr)
	commands := regexp.MustCompile(`it: +tally (.*)`).FindAllStringSubmatch(o.stderr, -1)
	if o.status != 1 || sum == "" || len(commands) != 2 {
		t.Fatalf("%+v", o)
	}
	for _, command := range commands {
		if again := runLine(t.Context(), program, command[1]); again.status != 1 || !strings.Contains(again.stdout+again.stderr, sum) {
			t.Errorf("%s: want %q in %+v", command[1], sum, again)
		}
	}
}

func TestTheDemoPlaysEveryTopologyOverSockets(t *testing.T) {
	for _, topology := range []string{"server", "listen", "relay", "mesh"} {
		t.Run(topology, func(t *testing.T) {
			t.Parallel()
			r := runLine(t.Context(), oneGame, "demo --headless --players 3 --ticks 30 --rtt 60ms --json --topology", topology).report(t, 0)
			if last := r.Peer("2"); last.FinalTick != 30 || last.FinalHash != r.FinalHash {
				t.Error(r)
			}
		})
	}
}

func TestAPanicOverSocketsIsReportedOnceWithItsPlace(t *testing.T) {
	game := tally.Game
	game.Step = func(*tally.World, *lockstep.Frame[tally.Input]) { panic("planted") }
	o := runLine(t.Context(), Program{Name: "tally", Games: []lockstep.AnyGame{game}}, "demo --headless --topology server")
	if o.status != 1 || strings.Count(o.stdout, "planted") != 1 || !strings.Contains(o.stderr, "program_test.go:") {
		t.Errorf("%+v", o)
	}
}

//go:build !js

package commands_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/broken"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/replay"
)

// debugger runs commands in a folder of its own.
type debugger struct{ *testing.T }

func newDebugger(t *testing.T) debugger {
	t.Chdir(t.TempDir())
	return debugger{t}
}

// run returns the stdout of a command that must end with status, and print each of want somewhere.
func (t debugger) run(status int, line string, want ...string) string {
	t.Helper()
	program := commands.Program{Name: "lockstep", Games: []lockstep.AnyGame{duel.Game, horde.Game, broken.Game}}
	var stdout, stderr strings.Builder
	got := program.Run(t.Context(), strings.Fields(line), &stdout, &stderr)
	all := stdout.String() + stderr.String()
	if got != status {
		t.Fatalf("%s: status %d, want %d\n%s", line, got, status, all)
	}
	for _, part := range want {
		if !strings.Contains(all, part) {
			t.Errorf("%s: %q is missing from\n%s", line, part, all)
		}
	}
	return stdout.String()
}

type outcome struct {
	Ticks     int
	FinalHash string `json:"final_hash"`
}

func (t debugger) decode(line string, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(t.run(0, line)), into); err != nil {
		t.Fatal(line, err)
	}
}

func TestARecordingGivesTheResultOfItsMatch(test *testing.T) {
	t := newDebugger(test)
	var played, info, verified, checked outcome
	t.decode("sim duel --ticks 300 --rtt 80ms --loss 5% --record a.replay --json", &played)
	t.decode("replay info a.replay --json", &info)
	t.decode("replay verify a.replay --json", &verified)
	t.decode("check duel --replay a.replay --json", &checked)
	if played.Ticks != 300 || info != played || verified != played || checked != played {
		t.Error(played, info, verified, checked)
	}
	t.run(2, "replay state a.replay --tick 301", "has ticks 0 to 300")

	t.run(0, "sim duel --ticks 300 --rtt 80ms --loss 5% --record b.replay --record-predictions")
	t.run(0, "replay info b.replay", "corrections")
	t.run(0, "replay diff a.replay b.replay", "agree on every tick")
	t.run(0, "sim duel --ticks 300 --seed 2 --record b.replay")
	t.run(1, "replay diff a.replay b.replay", "seeds are 1 and 2")
}

func TestAMatchStartsFromAnyTickOfARecording(test *testing.T) {
	t := newDebugger(test)
	t.run(0, "sim horde --ticks 200 --set agents=200 --record a.replay")
	t.run(0, "replay save a.replay --tick 170 --out a.save")
	want := t.run(0, "replay state a.replay --tick 170", `"Zombies"`)
	for _, from := range []string{"a.save", "a.replay --from-tick 170"} {
		t.run(0, "sim horde --ticks 50 --record b.replay --from "+from)
		t.run(0, "replay info b.replay", "170 to 220", "agents=200")
		t.run(3, "replay verify b.replay", "50 hashes", "starts from a saved game")
		if got := t.run(0, "replay state b.replay --tick 170"); got != want || !json.Valid([]byte(got)) {
			t.Errorf("--from %s starts from another state", from)
		}
	}
	t.run(2, "sim duel --from a.save", `the log is of "horde"`)
}

func TestACorruptedPeersReportNamesTheFieldThatSimDid(test *testing.T) {
	t := newDebugger(test)
	var played struct {
		Desyncs []struct {
			Tick int
			Path string
		}
	}
	t.decode("sim horde --players 2 --ticks 200 --set agents=300 --set prefill=true --fault 2s,1,corrupt --desync-dir D --json", &played)
	reports, _ := filepath.Glob("D/*")
	if len(played.Desyncs) != 1 || len(reports) != 1 || played.Desyncs[0].Path == "" {
		t.Fatal(played, reports)
	}
	d := played.Desyncs[0]
	t.run(0, "replay diff "+reports[0], fmt.Sprintf("tick %d: %s is ", d.Tick, d.Path), "so seat 1 went wrong")
	t.run(0, "replay info "+reports[0], d.Path, "builds")
}

func TestAPlantedMapOrderIsNamedByCheckAndByAReport(test *testing.T) {
	t := newDebugger(test)
	t.run(1, "check broken --set plant=order", "a map's order")
	t.run(1, "sim broken --set plant=order --ticks 200 --desync-dir D")
	reports, _ := filepath.Glob("D/*")
	if len(reports) == 0 {
		t.Fatal("no report was written")
	}
	t.run(0, "replay diff "+reports[0], "Nuggets[")
}

func TestSpoiledRecordingsAreNamedAndNothingIsLost(test *testing.T) {
	t := newDebugger(test)
	t.run(0, "sim duel --ticks 600 --record a.replay")
	t.run(2, "sim duel --set nonsense=1 --record a.replay", "nonsense")
	t.run(2, "sim duel --from a.replay --record a.replay", "would replace")
	t.run(2, "sim duel --record missing/a.replay", "--record")
	t.run(2, "replay diff a.replay", "not a desync report")
	t.run(0, "replay verify a.replay", "ticks 0 to 600")

	data, err := os.ReadFile("a.replay")
	if err != nil {
		t.Fatal(err)
	}
	changed := append([]byte{}, data...)
	changed[len(data)*3/4] ^= 1
	for name, content := range map[string][]byte{"cut": data[:len(data)*3/4], "changed": changed, "text": []byte("hello, world\n")} {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.run(3, "replay verify cut", "cut short", "it plays up to tick")
	t.run(2, "replay verify changed", "fails its checksum")
	t.run(2, "replay info text", "not a lockstep replay")
}

func TestARecordingWithNothingToCompareIsNotCalledVerified(test *testing.T) {
	t := newDebugger(test)
	t.run(0, "sim duel --ticks 60 --record hashed.replay")
	file, err := replay.Open("hashed.replay")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	bare, err := replay.Create("bare.replay")
	if err != nil {
		t.Fatal(err)
	}
	for record, err := range file.Records() {
		if err != nil {
			t.Fatal(err)
		}
		record.Hashed = false // as a relay's of format 1
		bare.Record(record)
	}
	if err := bare.Close(); err != nil {
		t.Fatal(err)
	}
	t.run(0, "replay verify hashed.replay --json", `"verified": true`)
	t.run(3, "replay verify bare.replay --json", `"verified": false`, `"kind": "hashes"`, `"ticks": 60`)
	t.run(3, "replay verify bare.replay", "nothing was compared", "not verified: the file holds no hashes")

	t.run(0, "replay verify bare.replay hashed.replay", "60 hashes", "verified")
	t.run(0, "replay join bare.replay hashed.replay --out joined.replay")
	t.run(0, "replay verify joined.replay")
	t.run(2, "replay join bare.replay --out joined.replay", "--out")
	t.run(2, "replay save bare.replay --out joined.replay", "would replace the recording")
}

//go:build unix

package crossplay

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var compilers = flag.Bool("compilers", false, "make, a C compiler and the .NET SDK are on the PATH")

const (
	ticks      = 480
	sawADesync = 1 // an exit status
)

// A program is one of the three games, or the lockstep command.
type program struct {
	language, path string
	firstArgs      []string
}

// A report is the part of a game's --json that the tests read.
type report struct {
	Ticks     int
	FinalHash string `json:"final_hash"`
	Peers     []struct{ Rollbacks, Recoveries int }
	Desyncs   []struct {
		Tick int
		Path string
	}
}

func TestGoCAndCSharpPlayOneGame(t *testing.T) {
	if !*compilers {
		t.Skip("it needs more than Go; the script run runs it")
	}
	lockstep := buildGo(t, "../../cmd/lockstep")
	inGo, inC, inCSharp := buildGo(t, "./coins"), buildC(t, lockstep), buildCSharp(t, lockstep)
	games := []program{inGo, inC, inCSharp}
	invite := startRelay(t, lockstep)
	join := func(t *testing.T, game program, room string, more ...string) *process {
		t.Helper()
		return game.start(t, append([]string{
			"join", invite, "--room", room, "--players", "3", "--ticks", fmt.Sprint(ticks), "--rtt", "80ms",
			"--token-file", filepath.Join(t.TempDir(), "token"), "--json",
		}, more...)...)
	}

	t.Run("the same seed gives the same match", func(t *testing.T) {
		var sims []*process
		for _, game := range games {
			sims = append(sims, game.start(t, "sim", "--players", "3", "--seed", "7", "--ticks", fmt.Sprint(ticks), "--rtt", "80ms", "--json"))
		}
		endOnOneHash(t, sims, 0)
	})

	t.Run("they end on one hash and verify each other's replays", func(t *testing.T) {
		var players []*process
		folder := t.TempDir()
		for _, game := range games {
			players = append(players, join(t, game, "fair", "--record", filepath.Join(folder, game.language+".replay")))
		}
		for i, r := range endOnOneHash(t, players, 0) {
			t.Logf("%s rolled back %d times", games[i].language, r.Peers[0].Rollbacks)
			if r.Peers[0].Rollbacks == 0 {
				t.Errorf("%s never rolled back", games[i].language)
			}
		}
		for _, recorder := range games {
			for _, verifier := range games {
				verifier.start(t, "replay", "verify", filepath.Join(folder, recorder.language+".replay")).wait(t, 0)
			}
		}
	})

	t.Run("a corrupted C# peer has its field named and is repaired", func(t *testing.T) {
		faulty := inCSharp
		faulty.firstArgs = []string{"--faulty"}
		players := []*process{join(t, inGo, "faulty"), join(t, inC, "faulty"), join(t, faulty, "faulty")}
		for i, r := range endOnOneHash(t, players, sawADesync) {
			t.Logf("%s saw %+v, and replaced its state %d times", games[i].language, r.Desyncs, r.Peers[0].Recoveries)
			if len(r.Desyncs) == 0 || r.Desyncs[0].Tick != 90 || r.Desyncs[0].Path != "Players[1].Score" {
				t.Errorf("%s does not name Players[1].Score on tick 90", games[i].language)
			}
			if i == 2 && r.Peers[0].Recoveries == 0 {
				t.Error("the faulty peer kept its own state")
			}
		}
	})
}

func endOnOneHash(t *testing.T, players []*process, status int) []report {
	t.Helper()
	reports := make([]report, len(players))
	for i, p := range players {
		printed := p.wait(t, status)
		if err := json.Unmarshal(printed, &reports[i]); err != nil {
			t.Fatalf("%s printed %s: %v", p.language, printed, err)
		}
		r := reports[i]
		t.Logf("%s ended on tick %d with %s", p.language, r.Ticks, r.FinalHash)
		if r.Ticks != ticks || r.FinalHash == "" || r.FinalHash != reports[0].FinalHash {
			t.Fatalf("want tick %d with %s", ticks, reports[0].FinalHash)
		}
	}
	return reports
}

func buildGo(t *testing.T, pkg string) program {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(pkg))
	build(t, ".", "go", "build", "-o", path, pkg)
	return program{language: "Go", path: path}
}

func buildC(t *testing.T, lockstep program) program {
	t.Helper()
	dir := newStarter(t, lockstep, "c")
	build(t, dir, "make")
	return program{language: "C", path: filepath.Join(dir, "game")}
}

func buildCSharp(t *testing.T, lockstep program) program {
	t.Helper()
	dir := newStarter(t, lockstep, "csharp")
	build(t, ".", "cp", "Program.cs", dir)
	build(t, dir, "dotnet", "build", "-warnaserror", "-o", "out")
	return program{language: "C#", path: filepath.Join(dir, "out", "Game")}
}

// newStarter returns the folder of a new game, which is named after it.
func newStarter(t *testing.T, lockstep program, language string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "coins")
	build(t, ".", lockstep.path, "new", dir, "--lang", language, "--replace", "../..")
	return dir
}

func build(t *testing.T, dir, name string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

func startRelay(t *testing.T, lockstep program) (invite string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "invite")
	relay := lockstep.start(t, "relay", "--listen", "127.0.0.1:0", "--invite-file", file)
	for {
		if text, err := os.ReadFile(file); err == nil {
			return strings.TrimSpace(string(text))
		}
		select {
		case <-relay.done:
			t.Fatalf("the relay stopped:\n%s", &relay.stderr)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

type process struct {
	program
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	done           chan struct{}
}

// start runs the program until it ends, or the test does.
func (g program) start(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{program: g, cmd: exec.CommandContext(t.Context(), g.path, slices.Concat(g.firstArgs, args)...), done: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.done)
		_ = p.cmd.Wait() // wait reads the status
	}()
	t.Cleanup(func() { <-p.done })
	return p
}

// wait returns what the process printed, once it has ended with the given status.
func (p *process) wait(t *testing.T, status int) []byte {
	t.Helper()
	overdue := time.AfterFunc(2*time.Minute, func() { _ = p.cmd.Process.Kill() })
	defer overdue.Stop()
	<-p.done
	if p.cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %s: %s\n%s%s", p.language, p.cmd, p.cmd.ProcessState, &p.stdout, &p.stderr)
	}
	return p.stdout.Bytes()
}

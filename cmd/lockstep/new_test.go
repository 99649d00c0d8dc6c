//go:build !js

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// repository is found before any test changes the working directory.
var repository, _ = filepath.Abs("../..")

func outcomeOf(t *testing.T, args ...string) (status int, output string) {
	var out, errs strings.Builder
	status = program().Run(t.Context(), args, &out, &errs)
	return status, out.String() + errs.String()
}

func readText(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestANewGameIsSmallPassesItsTestAndLinksLittle(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "My Game!")
	if status, output := outcomeOf(t, "new", dir, "--replace", repository); status != 0 {
		t.Fatal(output)
	}
	source := readText(t, dir, "main.go")
	if lines := strings.Count(source, "\n"); lines >= 150 || !strings.Contains(source, `Name: "my-game"`) {
		t.Errorf("want a game named my-game in under 150 lines; it has %d:\n%s", lines, source)
	}
	goCommand := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Env = dir, append(os.Environ(), "GOWORK=off")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, output)
		}
		return string(output)
	}
	linked := goCommand("list", "-deps", ".")
	if !strings.Contains(linked, "quic-go") {
		t.Errorf("the game links no transport:\n%s", linked)
	}
	for _, unwanted := range []string{"nats-io", "pion", "webrtc", "golang.org/x/tools", "lockstep/vet", "lockstep/examples"} {
		if strings.Contains(linked, unwanted) {
			t.Errorf("the game links %s", unwanted)
		}
	}
	if !testing.Short() {
		if output := goCommand("test", "-vet=off", "./..."); !strings.Contains(output, "ok") {
			t.Errorf("no test ran: %s", output)
		}
	}
}

func TestNewUsesTheCloneThatItIsRunIn(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "游戏")
	if status, output := outcomeOf(t, "new", dir); status != 0 {
		t.Fatal(output)
	}
	if got := readText(t, dir, "go.mod"); !strings.Contains(got, filepath.ToSlash(repository)) || !strings.Contains(got, "example.com/game\n") {
		t.Errorf("go.mod is:\n%s", got)
	}
}

func TestNewSaysWhatIsWrongAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("main.go", []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"--replace PATH":            {"new", "game"},
		"is not a copy of lockstep": {"new", "game", "--replace", "."},
		"its module is":             {"new", "game", "--replace", filepath.Join(repository, "bench")},
		"already holds main.go":     {"new", ".", "--replace", repository},
	} {
		if status, output := outcomeOf(t, args...); status != 2 || !strings.Contains(output, want) {
			t.Errorf("%v: status %d, %q; want 2 and %q", args, status, output, want)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 || readText(t, "main.go") != "mine" {
		t.Errorf("the folder changed: %v", entries)
	}
}

//go:build !js

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

// The test binary stands in for the command when go vet starts it.
func init() { serveGoVet(os.Args[1:]) }

// enterFaultyModule changes to a module whose one finding lies two imports deep.
func enterFaultyModule(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{
		"go.mod":       {Data: []byte("module game\n\ngo 1.26\n")},
		"game.go":      {Data: []byte("package game\n\nimport \"game/ai\"\n\n//lockstep:deterministic\nfunc Step() { ai.Think() }\n")},
		"ai/ai.go":     {Data: []byte("package ai\n\nimport \"game/move\"\n\nfunc Think() { move.By(1) }\n")},
		"move/move.go": {Data: []byte("package move\n\nfunc By(x float64) float64 { return x*x + 1 }\n")},
	}); err != nil {
		t.Fatal(err)
	}
}

func TestVetRunsUnderGoVet(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	enterFaultyModule(t)
	output, err := exec.CommandContext(t.Context(), "go", "vet", "-vettool="+self, "./...").CombinedOutput()
	for _, want := range []string{"game.go:6:15: move/move.go:3: some CPUs fuse", "(in game.Step → ai.Think → move.By)"} {
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("want a failure with %q, got %v:\n%s", want, err, output)
		}
	}
}

func TestVetFailsOnAFindingAndPassesOnceItIsFixed(t *testing.T) {
	enterFaultyModule(t)
	for _, c := range []struct {
		args   string
		status int
		stdout string
	}{
		{"vet", 1, "move.go:3:37: some CPUs fuse this float product"},
		{"vet ./absent", 2, ""},
		{"vet --fix .", 0, ""},
		{"vet ./...", 0, ""},
	} {
		var stdout, stderr strings.Builder
		status := program().Run(t.Context(), strings.Fields(c.args), &stdout, &stderr)
		if status != c.status || !strings.Contains(stdout.String(), c.stdout) {
			t.Errorf("%s: status %d\n%s%s", c.args, status, &stdout, &stderr)
		}
	}
}

//go:build !js

package main

import (
	"os"
	"strings"
	"testing"
)

func TestVetFailsOnAFindingAndPassesOnceItIsFixed(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"go.mod":  "module game\n\ngo 1.26\n",
		"move.go": "package game\n\n//lockstep:deterministic\nfunc Move(x float64) float64 { return x*x + 1 }\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   string
		status int
		stdout string
	}{
		{"vet", 1, "move.go:4:39: some CPUs fuse this float product"},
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

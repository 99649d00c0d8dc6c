//go:build !js

package synccheck

import (
	"os"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/vet"
)

func TestVetNamesTheLineOfEachPlantedCause(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads packages with the go command")
	}
	source, err := os.ReadFile("testdata/planted/planted.go")
	if err != nil {
		t.Fatal(err)
	}
	findings, err := vet.Check(t.Context(), ".", "./testdata/planted")
	if err != nil {
		t.Fatal(err)
	}
	lines, named := strings.Split(string(source), "\n"), map[string]bool{}
	for _, f := range findings {
		_, cause, _ := strings.Cut(lines[f.Position.Line-1], " // ")
		named[strings.TrimSpace(cause)] = true
	}
	for _, cause := range []string{
		"map order", "clock", "global randomness", "global", "threads", "fused floats", "math", "unstable sort", "fixed-point product",
	} {
		if !named[cause] {
			t.Errorf("no finding names the line of %q: %v", cause, findings)
		}
	}
}

//go:build !js

package vet_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/lockstep/lockstep/vet"
)

func needGoCommand(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it type-checks the standard library")
	}
}

// The cases are the "want" comments under testdata.
func TestFindsEachCauseAndNothingElse(t *testing.T) {
	needGoCommand(t)
	var patterns []string
	for _, name := range []string{"game", "host", "marked", "library", "globals", "maporder", "numbers", "rawbits", "readonly"} {
		patterns = append(patterns, "./vet/testdata/"+name)
	}
	analysistest.Run(t, moduleRoot(t), vet.Analyzer, patterns...)
}

func TestSuggestsFixes(t *testing.T) {
	needGoCommand(t)
	analysistest.RunWithSuggestedFixes(t, moduleRoot(t), vet.Analyzer, "./vet/testdata/fixes")
}

func moduleRoot(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// module writes a module of two packages, in which the root calls into sub.
func module(t *testing.T, directive, sub string) string {
	t.Helper()
	needGoCommand(t)
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "sub"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"go.mod":     "module nodots\n\ngo 1.26\n",
		"game.go":    "package game\n\nimport \"nodots/sub\"\n\n" + directive + "\nfunc Step() { sub.Move(1) }\n",
		"sub/sub.go": "package sub\n\nfunc Move(x float64) any {\n\treturn " + sub + "\n}\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCheckNamesTheLineInAnotherPackageAndFixMendsIt(t *testing.T) {
	dir := module(t, "//lockstep:deterministic", "(x*x+1)*x + 1")
	findings, err := vet.Check(t.Context(), dir, ".")
	if err != nil || len(findings) != 2 {
		t.Fatalf("got %v, %v", findings, err)
	}
	if line := findings[0].String(); !strings.Contains(line, "sub.go:4:9: some CPUs fuse") || !strings.HasSuffix(line, "(in game.Step → sub.Move)") {
		t.Errorf("got %s", line)
	}
	for range 2 {
		if _, err := vet.Fix(findings); err != nil {
			t.Fatal(err)
		}
		findings, err = vet.Check(t.Context(), dir, ".")
		if err != nil {
			t.Fatal(err)
		}
	}
	mended, _ := os.ReadFile(filepath.Join(dir, "sub", "sub.go"))
	if len(findings) > 0 || !strings.Contains(string(mended), "float64((float64(x*x)+1)*x) + 1") {
		t.Errorf("%v remain in\n%s", findings, mended)
	}
}

func TestCheckNeverPassesCodeThatItDidNotCheck(t *testing.T) {
	if _, err := vet.Check(t.Context(), module(t, "", "x"), "./..."); !errors.Is(err, vet.ErrNothingToCheck) {
		t.Errorf("with no game: got %v", err)
	}
	_, err := vet.Check(t.Context(), module(t, "//lockstep:deterministic", "missing"), ".")
	if err == nil || !strings.Contains(err.Error(), "sub.go:4:9: undefined: missing") {
		t.Errorf("with a type error: got %v", err)
	}
}

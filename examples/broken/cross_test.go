//go:build !js

package broken

import (
	"flag"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/tools/synccheck"
)

var full = flag.Bool("full", false, "build the game for other CPUs, and run it there")

func TestOtherCPUsShowTheFusedProduct(t *testing.T) {
	if !*full || runtime.GOARCH != "amd64" {
		t.Skip("it needs -full, on amd64")
	}
	var report synccheck.Report
	if err := synccheck.Cross(t.Context(), Game.Untyped(), plant("float"), "", &report, func(string) {}); err != nil {
		t.Fatal(err)
	}
	if len(report.Skipped) > 0 {
		t.Skip(report.Skipped)
	}
	if len(report.Findings) != 1 || !strings.HasSuffix(report.Findings[0].Path, "].Speed") || report.Findings[0].Runs[0] != "a build for arm64" ||
		!slices.Equal(report.Passed, []string{"a build for 386", "a build for wasm"}) {
		t.Errorf("%+v", report)
	}
}

func TestWithoutTheToolsEachOtherCPUIsSkippedByName(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var report synccheck.Report
	if err := synccheck.Cross(t.Context(), Game.Untyped(), plant("none"), "", &report, func(string) {}); err != nil {
		t.Fatal(err)
	}
	if len(report.Skipped) != 3 || len(report.Passed)+len(report.Findings) > 0 || !strings.Contains(report.Skipped[2], "a build for") {
		t.Errorf("%+v", report)
	}
}

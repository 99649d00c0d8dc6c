//go:build !js

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/lockstep/lockstep/internal/platform/terminal"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/vet"
)

type vetCommand struct {
	Packages []string `arg:"" optional:"" default:"./..." sep:"none" help:"Package patterns, as for go build (./... by default)."`
	Fix      bool     `help:"Rewrite the source with the suggested fixes."`
}

func (c *vetCommand) Run(env *commands.Env) error {
	findings, err := vet.Check(env.Context, "", c.Packages...)
	// Nested expressions are mended one layer at a time.
	for c.Fix && err == nil {
		var unfixed []vet.Finding
		unfixed, err = vet.Fix(findings)
		if err != nil || len(unfixed) == len(findings) {
			break
		}
		fmt.Fprintf(env.Stderr, "fixed %d of %d findings\n", len(findings)-len(unfixed), len(findings))
		findings, err = vet.Check(env.Context, "", c.Packages...)
	}
	if err != nil {
		return err
	}
	here, _ := os.Getwd()
	for _, finding := range findings {
		if relative, err := filepath.Rel(here, finding.Position.Filename); err == nil && filepath.IsLocal(relative) {
			finding.Position.Filename = relative
		}
		fmt.Fprintln(env.Stdout, terminal.Line(finding.String()))
	}
	if len(findings) > 0 {
		return commands.Failure(fmt.Errorf("findings: %d; mend each, or explain it with //lockstep:allow and a reason", len(findings)))
	}
	return nil
}

// serveGoVet takes over the process if go vet started it as its -vettool: to ask
// for its version or its flags, or with flags and then a package's description.
func serveGoVet(args []string) {
	if len(args) == 0 {
		return
	}
	isOperand := func(arg string) bool { return !strings.HasPrefix(arg, "-") }
	last := len(args) - 1
	if args[0] == "-V=full" || args[0] == "-flags" ||
		strings.HasSuffix(args[last], ".cfg") && !slices.ContainsFunc(args[:last], isOperand) {
		unitchecker.Main(vet.Analyzer)
	}
}

//go:build !js

package main

import (
	"flag"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/lockstep/lockstep/internal/tools/commands"
)

var writeBaseline = flag.Bool("write-baseline", false, "rewrite the list of promised commands and flags")

const commandBaseline = "testdata/commands.txt"

// A parserProbe is a command that keeps the parser which ran it.
type parserProbe struct{ parser *kong.Kong }

func (p *parserProbe) Run(ctx *kong.Context) error {
	p.parser = ctx.Kong
	return nil
}

// parserOf returns a program's own parser, so that a test can parse a command
// without running it.
func parserOf(t *testing.T, p commands.Program) *kong.Kong {
	t.Helper()
	probe := new(parserProbe)
	p.Commands = append(p.Commands, commands.Command{Name: "probe", Grammar: probe})
	var stderr strings.Builder
	if p.Run(t.Context(), []string{"probe"}, io.Discard, &stderr) != 0 {
		t.Fatal(stderr.String())
	}
	model := probe.parser.Model
	model.Children = slices.DeleteFunc(model.Children, func(n *kong.Node) bool { return n.Name == "probe" })
	return probe.parser
}

// promises lists all that a script can rely on under node: each command,
// argument, flag and choice of value, one to a line.
func promises(prefix string, node *kong.Node) []string {
	lines := []string{prefix}
	for _, argument := range node.Positional {
		lines = append(lines, prefix+" "+strings.ToUpper(argument.Name))
	}
	for _, f := range node.Flags {
		lines = append(lines, prefix+" --"+f.Name)
		if f.Short != 0 {
			lines = append(lines, prefix+" -"+string(f.Short))
		}
		if f.Enum != "" {
			for _, value := range f.EnumSlice() {
				lines = append(lines, prefix+" --"+f.Name+"="+value)
			}
		}
	}
	for _, child := range node.Children {
		lines = append(lines, promises(prefix+" "+child.Name, child)...)
	}
	return lines
}

func TestNoCommandOrFlagIsRemoved(t *testing.T) {
	present := promises("lockstep", parserOf(t, program()).Model.Node)
	if *writeBaseline {
		slices.Sort(present)
		if err := os.WriteFile(commandBaseline, []byte(strings.Join(present, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for promised := range strings.SplitSeq(strings.TrimSpace(readText(t, commandBaseline)), "\n") {
		if !slices.Contains(present, promised) {
			t.Errorf("%q is gone, and users' scripts may rely on it", promised)
		}
	}
}

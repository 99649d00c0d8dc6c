// Command bench measures lockstep beside its peers, prints a table and draws
// the scaling plots. From the repository's root:
//
//	go -C bench run .                 every group of rows
//	go -C bench run . -brief          small sizes, to show that it all still runs
//	go -C bench run . horde state     only these groups
//	go -C bench run . -list           the groups' names
//
// It installs nothing: a missing peer is named, with the way to get it. A
// missed target is shown in the table and does not change the exit status,
// which is 1 if a measurement could not be made and 2 for bad usage.
package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"
)

// A group is a set of rows that are measured together.
type group struct {
	about   string
	measure func(*run) error
}

var groups = map[string]group{}

// register adds a group. Each file of rows calls it from init.
func register(name, about string, measure func(*run) error) {
	groups[name] = group{about, measure}
}

// A run collects the results of one invocation.
type run struct {
	// brief asks for sizes and counts so small that the figures mean nothing.
	brief bool
	// scratch is a directory for built peers, removed at the end.
	scratch string
	plotDir string

	rows  []row
	notes []string
}

// add appends a row to the table.
func (r *run) add(line row) { r.rows = append(r.rows, line) }

// missing notes below the table that a peer could not be run, and how to get it.
func (r *run) missing(peer, install string) { r.note("%s is missing: %s", peer, install) }

// note adds a line below the table.
func (r *run) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(r.notes, line) {
		r.notes = append(r.notes, line)
	}
}

// pick returns the value for a full run or for a brief one.
func pick[T any](r *run, full, brief T) T {
	if r.brief {
		return brief
	}
	return full
}

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(args []string, stdout, stderr io.Writer) (status int) {
	var r run
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.BoolVar(&r.brief, "brief", false, "use small sizes, to check that everything runs")
	flags.StringVar(&r.plotDir, "plots", "plots", "write the plots to this `directory`")
	list := flags.Bool("list", false, "list the groups of rows")
	if flags.Parse(args) != nil {
		return 2
	}
	known := slices.Sorted(maps.Keys(groups))
	if *list {
		for _, name := range known {
			fmt.Fprintf(stdout, "%-10s %s\n", name, groups[name].about)
		}
		return 0
	}
	chosen := flags.Args()
	if len(chosen) == 0 {
		chosen = known
	}
	for _, name := range chosen {
		if _, ok := groups[name]; !ok {
			fmt.Fprintf(stderr, "bench: there is no group %q; choose from %s, after any flags\n", name, strings.Join(known, ", "))
			return 2
		}
	}

	var err error
	r.scratch, err = os.MkdirTemp("", "lockstep-bench")
	if err != nil {
		fmt.Fprintln(stderr, "bench:", err)
		return 1
	}
	defer os.RemoveAll(r.scratch)
	for _, name := range chosen {
		start := time.Now()
		fmt.Fprintf(stderr, "%s: %s\n", name, groups[name].about)
		if err := groups[name].measure(&r); err != nil {
			r.note("%s FAILED: %v", name, err)
			status = 1
		}
		fmt.Fprintf(stderr, "%s: took %.1f s\n", name, time.Since(start).Seconds())
	}
	r.print(stdout)
	return status
}

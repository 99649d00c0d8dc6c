//go:build !js

package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/lockstep/lockstep/internal/platform/terminal"
)

// Env is what a command runs in.
type Env struct {
	// Context ends on Ctrl-C. The command then finishes its files and returns.
	Context context.Context

	// Stdout takes results, and Stderr progress and logs.
	Stdout, Stderr io.Writer

	program Program
	args    []string   // of the command line
	logging sync.Mutex // files report from goroutines of their own

	// background is the work that must end before the program does.
	background sync.WaitGroup
}

// Failure marks err as a failed check or a lost match, for exit status 1. It
// returns nil for nil.
func Failure(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// game finds a game by name. The empty name means the program's first.
func (e *Env) game(name string) (loadedGame, error) {
	for _, g := range e.program.Games {
		if name == "" || strings.EqualFold(g.Untyped().Name, name) {
			return load(g), nil
		}
	}
	return loadedGame{}, fmt.Errorf("unknown game %q; %s has %s", name, e.program.Name, e.program.gameNames())
}

// logf writes one line of progress, with control characters escaped.
func (e *Env) logf(format string, args ...any) {
	e.logging.Lock()
	defer e.logging.Unlock()
	fmt.Fprintln(e.Stderr, terminal.Line(fmt.Sprintf(format, args...)))
}

// printf writes one line of results, with control characters escaped.
func (e *Env) printf(format string, args ...any) {
	fmt.Fprintln(e.Stdout, terminal.Line(fmt.Sprintf(format, args...)))
}

// printJSON writes a command's result as one JSON object.
func (e *Env) printJSON(result any) error {
	encoder := json.NewEncoder(e.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

//go:build !js

package watch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// intermission is how long a match's result is shown before the next match begins.
const intermission = 2 * time.Second

// Options describe a Parent.
type Options struct {
	// Package is the main package to build, and Args are what each build is run with.
	Package     string
	Args, Typed []string

	// Endless starts a new match when one ends.
	Endless bool

	// Stdout and Stderr are shared with the children. Log writes one line.
	Stdout, Stderr io.Writer
	Log            func(format string, args ...any)
}

// An ExitStatus is that of a child, which has given its reasons.
type ExitStatus int

func (s ExitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A Parent runs one build after another.
type Parent struct {
	Options
	*Bridge

	dir    string
	files  int // numbers those in dir
	source *source
	ending sync.WaitGroup // the children that were replaced, and the builds

	binary  string // the newest build, even if it could not take the match over
	builds  int
	current *process // nil while the game has stopped
	match   carried
	status  status
}

// Start runs this program as the first build. Call Close afterwards, unless it fails.
func Start(ctx context.Context, options Options) (_ *Parent, err error) {
	p := &Parent{Options: options, Bridge: newBridge(), builds: 1}
	p.binary, err = os.Executable()
	if err != nil {
		return nil, err
	}
	p.source, err = openSource(ctx, p.Package)
	if err != nil {
		return nil, err
	}
	p.dir, err = os.MkdirTemp("", "lockstep-watch-")
	if err == nil {
		_, err = p.launch(ctx, func() Plan { return Plan{} })
	}
	if err != nil {
		p.Close()
		if failed, ok := errors.AsType[*startError](err); ok && failed.status > 0 {
			return nil, ExitStatus(failed.status)
		}
		return nil, err
	}
	p.status = status{Build: 1, Phase: phasePlaying}
	p.show(p.status)
	return p, nil
}

// Close ends the children, and removes their files.
func (p *Parent) Close() {
	if p.current != nil {
		p.current.dismiss()
	}
	_ = p.source.close()
	p.ending.Wait()
	_ = os.RemoveAll(p.dir)
}

func (p *Parent) newPath(name string) string {
	p.files++
	return filepath.Join(p.dir, fmt.Sprint(name, p.files))
}

// A build is one run of the compiler.
type build struct {
	binary string
	began  time.Time
	cancel func()
	done   chan error
}

func (p *Parent) startBuild(parent context.Context) *build {
	ctx, cancel := context.WithCancel(parent)
	b := &build{p.newPath("game") + ".exe", time.Now(), cancel, make(chan error, 1)}
	p.ending.Go(func() {
		built := p.source.build(ctx, b.binary)
		b.done <- built
		// The imports may have changed. A list fails where go.mod is broken, which the build has said.
		if err := p.source.list(ctx); err != nil && built == nil && ctx.Err() == nil {
			p.Log("%v", err)
		}
	})
	return b
}

// Run follows the source and the pages until the last match or ctx ends.
func (p *Parent) Run(parent context.Context) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	building := &build{cancel: func() {}}
	var nextMatch <-chan time.Time
	for {
		var answers chan answer
		if p.current != nil {
			answers = p.current.answers
		}
		select {
		case <-ctx.Done():
			return p.finish()
		case <-p.source.changed:
			building.cancel()
			building, p.status.Building = p.startBuild(ctx), true
		case err := <-building.done:
			p.status.Building = false
			p.useBuild(ctx, building, err)
		case action := <-p.actions:
			p.act(ctx, action)
		case <-nextMatch:
			if p.status.Phase == phaseEnded {
				p.act(ctx, actionRestart)
			}
		case a, open := <-answers:
			if open {
				p.match.note(a.Saved)
				continue
			}
			if done, err := p.noteExit(ctx); done {
				return err
			}
			nextMatch = time.After(intermission)
		}
		p.status.CanRepeat = len(p.match.clip) > 0
		p.show(p.status)
		p.tidy(building.binary)
	}
}

// finish has the child end its match and report on it.
func (p *Parent) finish() error {
	child := p.current
	if child == nil {
		return nil
	}
	p.current = nil
	child.send(order{End: true})
	child.wait()
	return exitOf(child)
}

func exitOf(child *process) error {
	if status := child.status(); status != 0 {
		return ExitStatus(max(status, 1))
	}
	return nil
}

// noteExit deals with a child that has ended by itself, and reports whether the command is over.
func (p *Parent) noteExit(ctx context.Context) (done bool, err error) {
	child := p.current
	p.current = nil
	why := child.failure()
	select {
	case <-ctx.Done():
		return true, exitOf(child)
	case <-time.After(20 * time.Millisecond): // Ctrl-C reaches both processes, in either order
	}
	switch {
	case child.status() != 0:
		p.match.noteCheckpoint(child.plan.Out)
		p.Log("the game has stopped; save a file to go on from its last good tick")
		p.status.Phase = phaseStopped
		p.status.Crash = &problem{"The game has stopped. Save a file to go on from its last good tick.", why.Error()}
	case p.match.replaying:
		p.match.replaying = false
		p.status.Phase = phaseStopped
		p.goOn(ctx)
	case p.Endless:
		p.match, p.status.Phase = carried{clip: p.match.clip}, phaseEnded
	default:
		return true, nil
	}
	return false, nil
}

func (p *Parent) useBuild(ctx context.Context, b *build, err error) {
	switch {
	case ctx.Err() != nil:
	case err != nil:
		p.Log("the build failed:")
		p.logLines(err)
		p.status.BuildError = &problem{"The build failed.", err.Error()}
	case p.current != nil && sameContent(b.binary, p.current.binary):
		p.binary = p.current.binary
		p.status.BuildError, p.status.Crash = nil, nil
	default:
		p.binary, p.status.BuildError = b.binary, nil
		p.builds++
		if p.goOn(ctx) {
			p.status.TookSeconds = time.Since(b.began).Seconds()
			p.Log("build %d plays on from tick %d, %.1f s after the change", p.status.Build, p.status.Tick, p.status.TookSeconds)
		}
	}
}

func (p *Parent) logLines(err error) {
	for line := range bytes.Lines([]byte(err.Error())) {
		p.Log("  %s", bytes.ReplaceAll(bytes.TrimRight(line, "\r\n"), []byte("\t"), []byte("  ")))
	}
}

func sameContent(a, b string) bool {
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

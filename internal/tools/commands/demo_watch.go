//go:build !js

package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
	"github.com/lockstep/lockstep/internal/tools/watch"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/internal/tools/web/timeline"
)

// delegates reports whether other processes do the command's work.
func (c *demoCommand) delegates() bool { return c.Watch && !watch.IsChild() }

// watchSource is demo --watch in the process that the user started.
func (c *demoCommand) watchSource(env *Env, g loadedGame) error {
	if len(g.Code) == 0 {
		return errors.New("--watch rebuilds games that are written in Go; for another, use --record, and go on with --from")
	}
	parent, err := watch.Start(env.Context, watch.Options{
		Package: mainPackage(), Args: env.args, Typed: env.program.typed, Endless: c.Ticks == nil && c.Duration == nil,
		Stdout: env.Stdout, Stderr: env.Stderr, Log: env.logf,
	})
	if err != nil {
		return err
	}
	defer parent.Close()
	env.logf("watching the source of %s; save a file to play on under the new code", mainPackage())
	if !c.Headless {
		pages, err := c.serve(env, web.Pages{Play: parent.Play, Inspect: parent.Inspect, Timeline: timeline.Serve})
		if err != nil {
			return err
		}
		defer pages.Close()
	}
	return parent.Run(env.Context)
}

// runWatched is demo --watch in the process of one build.
func (c *demoCommand) runWatched(env *Env, g loadedGame) error {
	child, err := watch.Attach(os.Stdin, env.Stderr)
	if err != nil {
		return err
	}
	defer child.Close()
	env.program.typed = child.Plan.Typed
	if len(child.Plan.Replay) > 0 {
		return withStack(child.Replay(env.Context, &g.Game))
	}
	w := &watchedDemo{child: child, game: g}
	w.history = new(watch.History)
	w.paused.Store(child.Plan.Paused)
	if child.Plan.From != "" {
		g.Defaults.Match, w.notes, err = watch.Resume(&g.Game, child.Plan.From)
		if err != nil {
			return withStack(err)
		}
		env.logUnplaced(w.notes)
		// The saved game holds what these flags once said.
		c.From, c.FromTick, c.Set, c.Ticks, c.Duration = "", nil, nil, nil, nil
	}
	env.Context = child.Follow(env.Context, w.save)
	return g.withFiles(env, &c.fileFlags, &c.matchFlags, func(g loadedGame) error { return w.play(env, g, c) })
}

// withStack adds to a panic of the game the calls that led to it.
func withStack(err error) error {
	if crash, panicked := report.AsPanic(err); panicked {
		return Failure(fmt.Errorf("%s\n%s", crash.Text, crash.Stack))
	}
	return err
}

// A watchedDemo is one build's part of a match.
type watchedDemo struct {
	demo
	child  *watch.Child
	game   loadedGame
	notes  []string
	paused atomic.Bool
}

func (w *watchedDemo) play(env *Env, g loadedGame, c *demoCommand) error {
	defer w.close()
	if err := w.open(env, g, c); err != nil {
		return withStack(err)
	}
	for _, s := range w.sessions {
		s.watchers = append(s.watchers, &pauseKeeper{demo: w, session: s, owed: w.child.Plan.Paused})
	}
	for seat, s := range w.players {
		if slices.Contains(w.child.Plan.Held, seat) {
			s.peer.SetPilot(nil)
		}
	}
	if c.Headless {
		w.players[len(w.players)-1].narrate(env, time.Second)
	}
	pages, err := web.Listen("", w.pages(env))
	if err != nil {
		return err
	}
	w.child.Started(watch.Started{URL: pages.URL(), Notes: w.notes})
	crash := w.run(env.Context)
	pages.Close()
	err = w.close()
	switch {
	case w.child.Replaced():
		return err
	case crash != nil:
		w.child.Save(w.save)
		return withStack(crash)
	}
	return errors.Join(concludeLive(env, &c.matchFlags, w.sessions...), err)
}

// run plays until the match ends, or until the game panics on any peer.
func (w *watchedDemo) run(parent context.Context) (crash error) {
	ctx, stop := context.WithCancelCause(parent)
	var keeping sync.WaitGroup
	defer keeping.Wait()
	defer stop(nil)
	keeping.Go(func() { w.history.KeepCheckpoint(ctx, w.child.Plan.Out) })
	var running sync.WaitGroup
	for _, s := range w.sessions {
		s.staysToEnd = true
		running.Go(func() {
			returned := false
			defer func() {
				if !returned { // Draw or Controls has panicked, which ends the process
					w.child.Save(w.save)
				}
			}()
			s.run(ctx)
			returned = true
			if _, panicked := report.AsPanic(s.peer.Err()); panicked {
				stop(s.peer.Err())
			}
		})
	}
	running.Wait()
	if _, panicked := report.AsPanic(context.Cause(ctx)); panicked {
		return context.Cause(ctx)
	}
	return nil
}

func (w *watchedDemo) save() watch.Saved {
	saved := w.history.Save(&w.game.Game, w.child.Plan.Out)
	saved.Paused = w.paused.Load()
	return saved
}

// A pauseKeeper is the watcher that carries a pause from one build to the next.
type pauseKeeper struct {
	demo    *watchedDemo
	session *session
	owed    bool
}

func (k *pauseKeeper) Before() {}

func (k *pauseKeeper) Event(e lockstep.Event) {
	if e.Kind == lockstep.EventPaused || e.Kind == lockstep.EventResumed {
		k.demo.paused.Store(e.Kind == lockstep.EventPaused)
		k.owed = false
	}
}

func (k *pauseKeeper) After(time.Time) {
	if peer := k.session.peer; k.owed && peer.IsAuthority() && peer.Phase() == lockstep.PhasePlaying {
		_, err := peer.Send(lockstep.NoSeat, lockstep.Pause{})
		k.owed = err != nil
	}
}

//go:build !js

package e2e

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/rtc"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/view"
)

// A command is one run of the command line, on a goroutine.
type command struct {
	t         *testing.T
	interrupt context.CancelFunc
	done      chan struct{}
	status    int

	mu     sync.Mutex
	output strings.Builder
}

func start(t *testing.T, game lockstep.AnyGame, args ...string) *command {
	ctx, interrupt := context.WithCancel(context.Background())
	c := &command{t: t, interrupt: interrupt, done: make(chan struct{})}
	// With a second game, commands take a GAME as they do in cmd/lockstep.
	program := commands.Program{Name: "lockstep", Games: []lockstep.AnyGame{game, tally.Game}, PeerToPeer: rtc.Join}
	go func() {
		defer close(c.done)
		c.status = program.Run(ctx, args, c, c)
	}()
	t.Cleanup(func() {
		interrupt()
		<-c.done
	})
	return c
}

func (c *command) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output.Write(p)
}

func (c *command) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output.String()
}

// find waits for a pattern in the output, and returns its first group.
func (c *command) find(pattern string) string {
	c.t.Helper()
	expression := regexp.MustCompile(pattern)
	deadline := time.After(patience)
	for ended := false; ; {
		if match := expression.FindStringSubmatch(c.text()); match != nil {
			return match[1]
		} else if ended {
			c.t.Fatalf("no %s in the output:\n%s", pattern, c.text())
		}
		select {
		case <-c.done:
			ended = true
		case <-deadline:
			ended = true
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (c *command) url() string {
	c.t.Helper()
	return c.find(`open (http\S+)\s`)
}

// succeed waits for the command to end with status 0.
func (c *command) succeed() {
	c.t.Helper()
	<-c.done
	if c.status != 0 {
		c.t.Fatalf("exit status %d:\n%s", c.status, c.text())
	}
}

// A probe holds something of the state that seat 0 last saw.
type probe[T any] struct {
	mu    sync.Mutex
	value T
}

func (p *probe[T]) get() T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.value
}

// probed returns a game without its bot, so that only a page can move a player.
func probed[S, I, T any](game lockstep.Game[S, I], read func(*S) T) (lockstep.AnyGame, *probe[T]) {
	p, draw := new(probe[T]), game.Draw
	game.Bot = nil
	game.Draw = func(sight *lockstep.Sight[S, I], scene *view.Scene) {
		draw(sight, scene)
		if sight.Seat == 0 {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.value = read(sight.State)
		}
	}
	return game, p
}

// everHolds returns a game that notes whether a condition has held after any step. A probe
// sees only the ticks that are drawn, which on a loaded machine are far apart.
func everHolds[S, I any](game lockstep.Game[S, I], holds func(*S) bool) (lockstep.Game[S, I], *atomic.Bool) {
	held, step := new(atomic.Bool), game.Step
	game.Step = func(state *S, frame *lockstep.Frame[I]) {
		step(state, frame)
		if holds(state) {
			held.Store(true)
		}
	}
	return game, held
}

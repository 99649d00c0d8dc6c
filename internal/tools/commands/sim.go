//go:build !js

package commands

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/harness"
)

// maxTableBytes bounds a file of inputs or a trace.
const maxTableBytes = 256 << 20

type simCommand struct {
	Game string `arg:"" help:"One of ${games}."`
	matchFlags
	fileFlags
	linkFlags

	Fault       []string    `group:"Simulation" placeholder:"AT,WHO,WHAT" sep:"none" help:"A fault, such as 10s,1,outage=3s. Repeatable."`
	Trace       string      `group:"Simulation" placeholder:"NAME" help:"Put the last seat behind the Mahimahi files NAME.up and NAME.down."`
	Inputs      string      `group:"Simulation" placeholder:"FILE.csv" help:"Play recorded controls in place of bots."`
	Report      string      `group:"Simulation" placeholder:"FILE.html" help:"Write the verdict and plots over time as one page."`
	UpdateEvery *bufferFlag `group:"Simulation" placeholder:"16ms|auto" help:"Time between a peer's updates. The default is a quarter of a tick."`
	MaxState    sizeFlag    `group:"Simulation" placeholder:"64MB" help:"The largest keyframe that the relay passes on."`
	Audit       bool        `group:"Simulation" help:"Add the numbered commands and costlier checks of torture."`
	simProfileFlags
}

// Help follows the summary in sim's own help.
func (*simCommand) Help() string {
	return `A fault is AT,WHO,WHAT, where AT is the time since the first tick.

  WHO   0, 1 (seats); s0 (a spectator); host; server; relay; standby (a
        second relay, to join); 1-2 (one direction); all; 0+1 (a group)
  WHAT  outage=3s, partition=5s, rtt=, jitter=, loss=, duplicate=, reorder=,
        rate=20KB, freeze=30s, speed=0.95, quit, crash, rejoin, join, corrupt,
        pause, resume, tickrate=20, gamespeed=2, votekick=3, send=1MB`
}

func (c *simCommand) Run(env *Env) error {
	game, err := env.game(c.Game)
	if err != nil {
		return err
	}
	return game.withFiles(env, &c.fileFlags, &c.matchFlags, func(game loadedGame) error { return game.simulate(env, c) })
}

func (c *simCommand) scenario(defaults lockstep.Options, declared []lockstep.Setting, tickRate int) (s harness.Scenario, err error) {
	seedOr(&defaults.Match, 1)
	defaults.Match.Ticks = cmp.Or(max(defaults.Match.Ticks, 0), 60*tickRate)
	s = harness.Scenario{Spectators: c.spectators(), Link: c.conditions(), Faults: c.Fault, Audit: c.Audit, MaxStateBytes: int(c.MaxState)}
	override(&s.UpdateEvery, (*time.Duration)(c.UpdateEvery))
	s.Options, err = c.options(defaults, declared, tickRate)
	if err != nil || c.Trace == "" {
		return s, err
	}
	name := strings.TrimSuffix(strings.TrimSuffix(c.Trace, ".up"), ".down")
	up, upErr := readBounded(name + ".up")
	down, downErr := readBounded(name + ".down")
	if err := cmp.Or(upErr, downErr); err != nil {
		return s, fmt.Errorf("--trace: %w", err)
	}
	s.Trace, err = harness.ParseTrace(up, down)
	if err != nil {
		return s, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (g loadedGame) simulate(env *Env, c *simCommand) error {
	scenario, err := c.scenario(g.Defaults, g.Settings, g.TickRate)
	if err != nil {
		return err
	}
	var inputs *harness.Inputs
	if c.Inputs != "" {
		file, err := readBounded(c.Inputs)
		if err != nil {
			return fmt.Errorf("--inputs: %w", err)
		}
		inputs, err = harness.ParseInputs(g.Input, file)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Inputs, err)
		}
		if match := &scenario.Options.Match; c.Players == nil {
			match.Players = max(match.Players, inputs.Players(), g.MinSeats)
		}
	}
	g.files.followScenario(&scenario, g.MinSeats)
	profile, err := c.startProfile(env, &g.Game, &scenario)
	if err != nil {
		return err
	}
	defer profile.stop()
	match, err := harness.NewMatch(&g.Game, scenario)
	if err != nil {
		return err
	}
	if inputs != nil {
		match.PlayInputs(inputs)
	}
	var page *os.File
	if c.Report != "" {
		// Creating it first keeps a bad path from costing a long match.
		page, err = os.Create(c.Report)
		if err != nil {
			return fmt.Errorf("--report: %w", err)
		}
		defer page.Close()
	}

	bar := env.progress(scenario.Options.Match.Ticks, "ticks")
	for !match.Await(time.Second, match.Done) && env.Context.Err() == nil && !profile.hasEnough(match.Tick()) {
		_ = bar.Set(int(match.Tick()))
	}
	if !match.Done() {
		match.End()
	}
	result := match.Finish()
	_ = bar.Finish()

	if page != nil {
		err = errors.Join(match.WriteHTML(page), page.Close())
	}
	return cmp.Or(err, profile.conclude(result))
}

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxTableBytes+1))
	if len(content) > maxTableBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", path, maxTableBytes>>20)
	}
	return content, err
}

// interactive reports whether progress goes to a terminal.
func (e *Env) interactive() bool {
	file, isFile := e.Stderr.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// progress returns a bar that shows only on a terminal, and vanishes when done.
func (e *Env) progress(total int, unit string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(e.Stderr), progressbar.OptionSetVisibility(e.interactive()),
		progressbar.OptionSetDescription(unit), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

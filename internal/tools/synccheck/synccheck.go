// Package synccheck is the sync test. It runs a game straight through beside several runs that each
// do something a real match does, and compares them after every tick.
package synccheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/report"
	"github.com/lockstep/lockstep/replay"
)

// DefaultTicks is the length of a check that bots play.
const DefaultTicks = 600

// A Report is the outcome of a check.
type Report struct {
	Game      string `json:"game"`
	Ticks     int    `json:"ticks"`
	FinalHash string `json:"final_hash"`

	// Coverage is set once the straight run has reached its end.
	Coverage *Coverage `json:"coverage"`

	// Passed lists the parts of the check that ran to their end and found nothing.
	Passed   []string  `json:"passed"`
	Skipped  []string  `json:"skipped"`
	Findings []Finding `json:"findings"`
}

// A Finding is one way in which the game breaks the rules.
type Finding struct {
	Tick lockstep.Tick `json:"tick"`
	Path string        `json:"path"`

	// Runs names those that differed from the straight run, or in which the fault showed.
	Runs []string `json:"runs"`

	// Problem follows the path in a sentence. Advice gives the likely cause.
	Problem string `json:"problem"`
	Advice  string `json:"advice"`
}

func (f Finding) String() string {
	text := fmt.Sprintf("tick %d: %s", f.Tick, strings.TrimSpace(f.Path+" "+f.Problem))
	if len(f.Runs) > 0 {
		text += "\n  seen in: " + strings.Join(f.Runs, "; ")
	}
	if f.Advice != "" {
		text += "\n  " + f.Advice
	}
	return text
}

// Run checks a game. Its input is the recording if that is not nil, and otherwise a match that the
// game's bots play. match.Ticks bounds the length of either. An error means that the check could
// not be made.
func Run(ctx context.Context, game *core.Game, match lockstep.Match, recording *replay.File) (*Report, error) {
	plan, err := codec.Of(game.State)
	if err != nil {
		return nil, err
	}
	c := &checker{ctx: ctx, game: game, plan: plan, spare: plan.New(), recording: recording, ticks: match.Ticks}
	if recording != nil {
		c.setup = recording.Info().Setup
	} else {
		// With a set end, bots would stop sending commands before it.
		c.ticks, match.Ticks = cmp.Or(match.Ticks, DefaultTicks), 0
		c.setup, err = core.NewSetup(game, withStandIn(game, match))
		if err != nil {
			return nil, err
		}
	}
	c.inventor, err = newInventor(game, c.setup.Seed)
	if err != nil {
		return nil, err
	}
	c.report = Report{Game: game.Name, Passed: []string{}, Skipped: []string{}, Findings: []Finding{}}
	c.began, c.ran = time.Now(), map[string]bool{}
	for _, phase := range []func() error{c.compareRuns, c.repeatRuns, c.attack} {
		if err := phase(); err != nil || len(c.report.Findings) > 0 {
			return &c.report, err
		}
	}
	return &c.report, nil
}

// withStandIn leaves a seat of the match to the game's StandIn, if it has one, since that runs inside each tick.
func withStandIn(game *core.Game, match lockstep.Match) lockstep.Match {
	if game.StandIn == nil || match.NoBots {
		return match
	}
	match.FillSeats, match.Players = true, cmp.Or(match.Players, game.MinSeats, 1)
	switch {
	case match.Seats > match.Players || match.From != nil:
	case match.Players < cmp.Or(game.MaxSeats, lockstep.MaxSeats):
		match.Seats = match.Players + 1
	case match.Players > 1:
		match.Players, match.Seats = match.Players-1, match.Players
	}
	return match
}

type checker struct {
	ctx       context.Context
	game      *core.Game
	plan      *codec.Plan
	setup     lockstep.Setup
	recording *replay.File
	ticks     int // 0 for all of a recording
	inventor  *inventor
	report    Report
	began     time.Time
	ran       map[string]bool // the commands that the straight run has accepted

	log   []entry
	marks []*lockstep.Keyframe // from which hostile play starts

	spare    core.State
	snapshot *core.Simulation
}

// An entry is one step of the straight run: a frame, or else a keyframe where a recording has a gap.
type entry struct {
	frame    []byte
	keyframe *lockstep.Keyframe
	hash     uint64
}

func (c *checker) follow(sim *core.Simulation, e entry) error {
	if e.keyframe == nil {
		return sim.Apply(e.frame)
	}
	_, err := sim.Load(e.keyframe)
	return err
}

// runThrough returns a new simulation that has followed the start of the log.
func (c *checker) runThrough(log []entry) (*core.Simulation, error) {
	sim, err := core.NewSimulation(c.game, c.setup)
	for i := 0; err == nil && i < len(log); i++ {
		err = c.follow(sim, log[i])
	}
	return sim, err
}

func (c *checker) found(f Finding) {
	if f.Runs == nil {
		f.Runs = []string{}
	}
	c.report.Findings = append(c.report.Findings, f)
}

// audit reports whether the state obeys the rules of saving, and adds a finding for each flaw.
func (c *checker) audit(sim *core.Simulation, other core.State, runs ...string) bool {
	flaws := c.plan.Audit(sim.State(), other)
	for _, flaw := range flaws {
		c.found(Finding{Tick: sim.Tick(), Path: flaw.Path, Problem: flaw.Problem, Runs: runs})
	}
	return len(flaws) == 0
}

// readOnly runs code that may look at a state, and adds a finding if it changes that.
func (c *checker) readOnly(name string, tick lockstep.Tick, state core.State, run func()) {
	if len(c.report.Findings) > 0 {
		return
	}
	c.plan.Copy(c.spare, state)
	before := c.plan.Hash(state)
	run()
	if c.plan.Hash(state) == before {
		return
	}
	for _, d := range c.plan.Diff(c.spare, state, 1) {
		c.found(Finding{
			Tick: tick, Path: d.Path, Problem: fmt.Sprintf("was changed from %s to %s by the game's %s", d.A, d.B, name),
			Advice: name + " runs on one peer only, so it must not write to the state. Keep its own data in its Memory.",
		})
	}
}

// safely turns a panic outside the engine's own guards into an error.
func safely(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return run()
}

// describe puts a failure into words, with the line at which the game panicked if it did.
func describe(err error) string {
	crash, ok := errors.AsType[*lockstep.PanicError](err)
	if !ok {
		return err.Error()
	}
	text := fmt.Sprintf("the game's %s panicked: %v", crash.In, crash.Value)
	if p, _ := report.AsPanic(err); p.Place != "" {
		text += ", at " + p.Place
	}
	return text
}

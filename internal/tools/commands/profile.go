//go:build !js

package commands

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/internal/tools/profiler"
	"github.com/lockstep/lockstep/replay"
)

// repeatFor is how long one tick is repeated. A CPU profile takes a hundred samples a second.
var repeatFor = 2 * time.Second

type profileCommand struct {
	File string   `arg:"" help:"A replay."`
	More []string `arg:"" optional:"" help:"More recordings of the same match, to join with it."`
	Tick *uint32  `placeholder:"N" help:"Run this tick again and again, and show where its time goes."`
	JSON bool     `help:"Print one JSON object."`
}

func (c *profileCommand) Run(env *Env) error {
	return env.withJoined(c.File, c.More, func(g loadedGame, file *replay.File) (err error) {
		var result fmt.Stringer
		if c.Tick != nil {
			result, err = profiler.Repeat(env.Context, &g.Game, file, lockstep.Tick(*c.Tick), repeatFor)
		} else {
			result, err = profiler.Replay(env.Context, &g.Game, file, env.repeatIn(append([]string{c.File}, c.More...)...))
		}
		switch {
		case err != nil:
		case c.JSON:
			err = env.printJSON(result)
		default:
			_, err = fmt.Fprint(env.Stdout, result)
		}
		return err
	})
}

// repeatIn returns what gives the command that repeats a tick of a recording.
func (e *Env) repeatIn(files ...string) func(tick int) string {
	return func(tick int) string {
		return e.commandLine(slices.Concat([]string{"replay", "profile"}, files, []string{"--tick", strconv.Itoa(tick)})...)
	}
}

type simProfileFlags struct {
	Profile     bool    `group:"Simulation" xor:"profile" help:"Show where the last player's time goes: by section, by field, in rollbacks, and the slowest ticks."`
	ProfileTick *uint32 `group:"Simulation" xor:"profile" placeholder:"N" help:"Stop after this tick, run it again and again, and show where its time goes."`
}

// A simProfile is what sim does for its profiling flags, which may be nothing.
type simProfile struct {
	env     *Env
	command *simCommand
	game    *core.Game
	stop    func() // may be called more than once

	profile *profiler.Profile // for --profile
	subject string
	log     bytes.Buffer // for --profile-tick
}

func (c *simCommand) startProfile(env *Env, game *core.Game, scenario *harness.Scenario) (_ *simProfile, err error) {
	p := &simProfile{env: env, command: c, game: game, stop: func() {}}
	if c.ProfileTick != nil {
		recorder := replay.NewRecorder(&p.log)
		recorder.Attach(&scenario.Options, game.TickRate)
		p.stop = func() { _ = recorder.Close() } // a Buffer takes everything
	}
	if !c.Profile {
		return p, nil
	}
	p.profile, err = profiler.New(game)
	if err != nil {
		return nil, err
	}
	p.stop = sync.OnceFunc(p.profile.Close)
	p.subject = strconv.Itoa(cmp.Or(scenario.Options.Match.Players, game.MinSeats, 1) - 1)
	scenario.Probe = func(id string) core.Probe {
		if id == p.subject {
			return p.profile.Subject()
		}
		return p.profile.Witness()
	}
	return p, nil
}

// hasEnough reports whether the rest of the match is of no interest.
func (p *simProfile) hasEnough(tick lockstep.Tick) bool {
	return p.command.ProfileTick != nil && tick >= lockstep.Tick(*p.command.ProfileTick)
}

// conclude prints the match's report, with the profile's.
func (p *simProfile) conclude(r *harness.Report) error {
	p.stop()
	var more fmt.Stringer
	if tick := p.command.ProfileTick; tick != nil {
		repetition, err := p.repeat(lockstep.Tick(*tick))
		if err != nil {
			return errors.Join(p.command.conclude(p.env, r), fmt.Errorf("--profile-tick: %w", err))
		}
		r.Repetition, more = repetition, repetition
	} else if p.profile != nil {
		report := p.profile.Report("seat "+p.subject, p.commandFor)
		r.Profile, more = report, report
	}
	err := p.command.conclude(p.env, r)
	if more != nil && !p.command.JSON {
		fmt.Fprint(p.env.Stdout, "\n", more)
	}
	return err
}

func (p *simProfile) repeat(tick lockstep.Tick) (*profiler.Repetition, error) {
	file, err := replay.Read(bytes.NewReader(p.log.Bytes()))
	if err != nil {
		return nil, err
	}
	return profiler.Repeat(p.env.Context, p.game, file, tick, repeatFor)
}

// commandFor needs no recording, as the same flags play the same match.
func (p *simProfile) commandFor(tick int) string {
	if p.command.Record != "" {
		return p.env.repeatIn(p.command.Record)(tick)
	}
	args := withoutFlags(p.env.args, []string{"--profile", "--json"}, []string{"--report", "--desync-dir", "--cpuprofile", "--memprofile"})
	return p.env.commandLine(append(args, "--profile-tick", strconv.Itoa(tick))...)
}

//go:build !js

package commands

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/synccheck"
	"github.com/lockstep/lockstep/replay"
)

type checkCommand struct {
	Game string `arg:"" help:"One of ${games}."`

	Players  *int           `placeholder:"N" help:"Seats that bots play."`
	Ticks    *int           `placeholder:"N" xor:"length" help:"Ticks to check. The default is 600, or all of a replay."`
	Duration *time.Duration `placeholder:"5m" xor:"length" help:"The same in game time."`
	Seed     *uint64        `placeholder:"N" help:"Root of all randomness."`
	Set      []string       `placeholder:"KEY=VALUE" sep:"none" help:"One of the game's settings. Repeatable."`
	Replay   string         `placeholder:"FILE" help:"Play a recording in place of bots."`
	Cross    bool           `help:"Also compare builds for arm64 (under qemu), 386 and wasm (under Node). Run it in the game's module."`
	JSON     bool           `help:"Print the report as one JSON object."`
}

func (c *checkCommand) Run(env *Env) error {
	game, err := env.game(c.Game)
	if err != nil {
		return err
	}
	return game.check(env, c)
}

func (g loadedGame) check(env *Env, c *checkCommand) error {
	defaults := lockstep.Options{Match: g.Defaults.Match}
	defaults.Match.Ticks = 0
	seedOr(&defaults.Match, 1)
	flags := matchFlags{Players: c.Players, Ticks: c.Ticks, Duration: c.Duration, Seed: c.Seed, Set: c.Set}
	options, err := flags.options(defaults, g.Settings, g.TickRate)
	if err != nil {
		return err
	}
	var recording *replay.File
	if c.Replay != "" {
		if c.Players != nil || c.Seed != nil || c.Set != nil {
			return errors.New("--replay brings its own players, seed and settings")
		}
		recording, err = env.openReplay(c.Replay)
		if err != nil {
			return err
		}
		defer recording.Close()
	}
	report, err := synccheck.Run(env.Context, &g.Game, options.Match, recording)
	if err == nil && c.Cross && len(report.Findings) > 0 {
		report.Skipped = append(report.Skipped, "other CPUs: mend what was found on this one first")
	} else if err == nil && c.Cross {
		err = synccheck.Cross(env.Context, &g.Game, options.Match, c.Replay, report, func(doing string) { env.logf("%s", doing) })
	}
	if err != nil {
		return err
	}
	if c.JSON {
		err = env.printJSON(report)
	} else {
		printCheck(env, report)
	}
	if len(report.Findings) > 0 {
		return Failure(fmt.Errorf("%s failed the check", g.Name))
	}
	return err
}

func printCheck(env *Env, report *synccheck.Report) {
	for _, name := range report.Passed {
		env.printf("ok       %s", name)
	}
	for _, reason := range report.Skipped {
		env.printf("skipped  %s", reason)
	}
	for _, finding := range report.Findings {
		env.printLines(finding.String())
	}
	if len(report.Findings) == 0 {
		env.printf("%s passed %d ticks; final hash %s", report.Game, report.Ticks, report.FinalHash)
		env.printLines(report.Coverage.String())
	}
}

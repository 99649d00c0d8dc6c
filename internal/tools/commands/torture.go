//go:build !js

package commands

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/platform/terminal"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

// maxFailuresShown keeps one bug from filling the terminal.
const maxFailuresShown = 10

type tortureCommand struct {
	Game    string   `arg:"" optional:"" help:"One of ${games}. The default is tally, which notices every input and command."`
	Runs    int      `default:"100" help:"How many matches to play."`
	Seed    uint64   `default:"1" help:"The first match's seed. Each next one has the next seed."`
	Workers uint16   `placeholder:"N" help:"Matches to play at once. The default is one for each CPU."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"One of the game's settings. Repeatable."`
	JSON    bool     `help:"Print the summary as one JSON object."`
}

func (c *tortureCommand) Run(env *Env) error {
	if c.Runs < 1 {
		return fmt.Errorf("--runs is %d; it must be at least 1", c.Runs)
	}
	if c.Game == "" && len(env.program.Games) > 1 {
		return load(tally.Game).torture(env, c)
	}
	game, err := env.game(c.Game)
	if err != nil {
		return err
	}
	return game.torture(env, c)
}

func (g loadedGame) torture(env *Env, c *tortureCommand) (err error) {
	err = applySettings(&g.Defaults.Match, g.Settings, c.Set)
	if err != nil {
		return err
	}
	bar, shown := env.progress(c.Runs, "matches"), 0
	summary, err := harness.Torture(env.Context, &g.Game, harness.TortureOptions{
		Runs: c.Runs, Seed: c.Seed, Workers: int(c.Workers),
		Progress: func(failure *harness.TortureFailure) {
			if failure != nil && shown < maxFailuresShown {
				shown++
				_ = bar.Clear()
				fmt.Fprintln(env.Stderr, terminal.Lines(failure.String()))
				env.logf("  repeat it:  %s --seed %d --runs 1", c.commandLine(env, "torture", c.Game), failure.Seed)
				env.logf("  or vary it: %s %s", c.commandLine(env, "sim", g.Name), simFlags(harness.TortureScenario(&g.Game, failure.Seed)))
			}
			_ = bar.Add(1)
		},
	})
	_ = bar.Finish()
	if err != nil {
		return err
	}
	if c.JSON {
		err = env.printJSON(summary)
	} else {
		_, err = fmt.Fprintln(env.Stdout, summary)
	}
	if err == nil && summary.Failures > 0 {
		return Failure(fmt.Errorf("%d of %d matches broke a promise", summary.Failures, summary.Runs))
	}
	return err
}

// commandLine returns the start of a command for the same game and settings.
func (c *tortureCommand) commandLine(env *Env, command, game string) string {
	words := []string{env.program.Name, command}
	if len(env.program.Games) > 1 && game != "" {
		words = append(words, game)
	}
	for _, setting := range c.Set {
		words = append(words, "--set", "'"+strings.ReplaceAll(setting, "'", `'\''`)+"'")
	}
	return strings.Join(words, " ")
}

// simFlags returns the flags with which sim plays a torture scenario.
func simFlags(s harness.Scenario) string {
	auto := func(isAuto bool, value string) string {
		if isAuto {
			return "auto"
		}
		return value
	}
	match, link := s.Options.Match, s.Link
	flags := fmt.Sprintf("--audit --seed %d --ticks %d --players %d --spectators %d --mode %v --topology %v --predict %d --delay %s --buffer %s --rejoin-window %v --rtt %v",
		match.Seed, match.Ticks, match.Players, s.Spectators, match.Mode, match.Topology, max(s.Options.Predict, 0),
		auto(s.Options.Delay == lockstep.Auto, strconv.Itoa(max(s.Options.Delay, 0))), auto(match.Buffer == lockstep.Auto, match.Buffer.String()),
		match.RejoinWindow, link.RTT)
	for _, flag := range [][2]string{
		{"update-every", auto(s.UpdateEvery == lockstep.Auto, s.UpdateEvery.String())}, {"jitter", link.Jitter.String()},
		{"loss", fmt.Sprint(link.Loss)}, {"burst", fmt.Sprint(link.BurstPackets)},
		{"duplicate", fmt.Sprint(link.Duplicate)}, {"reorder", fmt.Sprint(link.Reorder)}, {"max-state", fmt.Sprint(s.MaxStateBytes)},
	} {
		if flag[1] != "0" && flag[1] != "0s" {
			flags += " --" + flag[0] + " " + flag[1]
		}
	}
	if ballast := match.Settings["ballast"]; ballast != "" {
		flags += " --set ballast=" + ballast
	}
	for _, fault := range s.Faults {
		flags += " --fault " + fault
	}
	return flags
}

//go:build !js

package commands

import (
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// divergence is a [replay.Divergence] as --json prints it.
type divergence struct {
	Tick       lockstep.Tick  `json:"tick"`
	Path       string         `json:"path"`
	Sides      [2]string      `json:"sides"`
	Fields     []string       `json:"fields"`
	ComparedAt lockstep.Tick  `json:"compared_at"`
	Groups     []replay.Group `json:"groups"`
	Agrees     [2]bool        `json:"rerun_agrees"`
	Verdict    string         `json:"verdict"`
	Repaired   lockstep.Tick  `json:"repaired_at,omitempty"`
	OtherKit   bool           `json:"other_kit"`
}

func describeDivergence(d *replay.AnyDivergence) *divergence {
	if d == nil {
		return nil
	}
	out := &divergence{
		Tick: d.Tick, Sides: d.Sides, Fields: append([]string{}, d.Fields...), Groups: append([]replay.Group{}, d.Groups...),
		Agrees: d.Agrees, Verdict: d.Verdict, Repaired: d.Repaired, OtherKit: d.OtherKit,
	}
	if d.Snapshots[0] != nil {
		out.ComparedAt = d.Snapshots[0].Tick
	}
	if len(d.Groups) > 0 {
		out.Path = d.Groups[0].First[0].Path
	}
	return out
}

type diffCommand struct {
	File  string `arg:"" help:"A desync report, or a replay."`
	Other string `arg:"" optional:"" help:"A second replay."`
	JSON  bool   `help:"Print one JSON object."`
	storedFlag
}

func (c *diffCommand) Run(env *Env) error {
	return env.readReplay(c.File, c.storedFlag, func(game core.AnyGame, file *replay.File) error { return c.diff(env, game, file) })
}

func (c *diffCommand) diff(env *Env, game core.AnyGame, file *replay.File) error {
	d, err := findDivergence(env, game, file, c.Other)
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = env.printJSON(map[string]any{"game": file.Info().Setup.Game, "divergence": describeDivergence(d)})
	case d == nil:
		env.printf("the recordings agree on every tick that both hold")
	default:
		env.printLines(d.String())
	}
	if d != nil && c.Other != "" {
		return Failure(fmt.Errorf("the recordings differ from tick %d", d.Tick))
	}
	return err
}

// findDivergence explains a desync report, or compares a recording with the one at otherPath.
func findDivergence(env *Env, game core.AnyGame, file *replay.File, otherPath string) (*replay.AnyDivergence, error) {
	if otherPath == "" {
		return file.Explain(game)
	}
	other, err := env.openReplay(otherPath)
	if err != nil {
		return nil, err
	}
	defer other.Close()
	return file.Diff(game, other)
}

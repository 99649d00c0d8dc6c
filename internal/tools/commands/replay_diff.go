//go:build !js

package commands

import (
	"fmt"

	"github.com/lockstep/lockstep"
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
	OtherKit   bool           `json:"other_kit"`
}

func describeDivergence(d *replay.AnyDivergence) *divergence {
	if d == nil {
		return nil
	}
	out := &divergence{
		Tick: d.Tick, Sides: d.Sides, Fields: append([]string{}, d.Fields...), Groups: append([]replay.Group{}, d.Groups...),
		Agrees: d.Agrees, Verdict: d.Verdict, OtherKit: d.OtherKit,
	}
	if d.States[0] != nil {
		out.ComparedAt = d.States[0].Tick()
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
}

func (c *diffCommand) Run(env *Env) error {
	return env.withReplay(c.File, func(game loadedGame, file *replay.File) error { return game.diff(env, file, c) })
}

func (g loadedGame) diff(env *Env, file *replay.File, c *diffCommand) error {
	d, err := g.divergence(env, file, c.Other)
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = env.printJSON(map[string]any{"game": g.Name, "divergence": describeDivergence(d)})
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

// divergence explains a desync report, or compares a recording with the one at otherPath.
func (g loadedGame) divergence(env *Env, file *replay.File, otherPath string) (*replay.AnyDivergence, error) {
	if otherPath == "" {
		return file.Explain(&g.Game)
	}
	other, err := env.openReplay(otherPath)
	if err != nil {
		return nil, err
	}
	defer other.Close()
	return file.Diff(&g.Game, other)
}

//go:build !js

package commands

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/lockstep/lockstep/internal/tools/profiler"
	"github.com/lockstep/lockstep/replay"
)

var errNotVerified = errors.New("not verified")

type verifyCommand struct {
	File string   `arg:"" help:"A replay."`
	More []string `arg:"" optional:"" help:"More recordings of the same match, to join with it."`
	JSON bool     `help:"Print one JSON object."`

	Profile bool `help:"Also show where the time goes: by section, by field, and the slowest ticks."`
}

func (c *verifyCommand) Run(env *Env) error {
	return env.withJoined(c.File, c.More, func(game loadedGame, file *replay.File) error { return game.verify(env, file, c) })
}

// withJoined is withReplay for a match that may be in several files.
func (e *Env) withJoined(path string, more []string, use func(loadedGame, *replay.File) error) error {
	if len(more) == 0 {
		return e.withReplay(path, use)
	}
	joined, err := e.joinFiles(append([]string{path}, more...))
	if err != nil {
		return err
	}
	file, err := replay.Read(bytes.NewReader(joined))
	if err != nil {
		return err
	}
	return e.withGame(path, file, use)
}

func (g loadedGame) verify(env *Env, file *replay.File, c *verifyCommand) error {
	timing, err := profiler.New(&g.Game)
	if err != nil {
		return err
	}
	v, err := file.Verify(env.Context, profiler.With(&g.Game, timing.Subject()))
	timing.Close()
	if err != nil {
		return err
	}
	var profile *profiler.Report
	if c.Profile {
		profile, err = profiler.Replay(env.Context, &g.Game, file, env.repeatIn(append([]string{c.File}, c.More...)...))
		if err != nil {
			return err
		}
	}
	info, outcome := describeReplay(file.Info()), outcomeOf(v, file)
	if c.JSON {
		result := map[string]any{
			"game": g.Name, "verified": v.Verified, "missing": append([]replay.Shortfall{}, v.Missing...), "disputed": v.Disputed,
			"ticks": v.Final.Tick(), "agreed_tick": v.AgreedTick, "ended": v.Final.Ended(), "final_hash": v.Final.Hash().String(),
			"hashes": v.Hashes, "keyframes": v.Keyframes, "trusted_keyframes": v.Trusted,
			"state_changed": v.StateChanged, "incomplete": info.Incomplete, "divergence": describeDivergence(v.Divergence),
		}
		if profile != nil {
			result["profile"] = profile
		}
		return errors.Join(outcome, env.printJSON(result))
	}
	if profile != nil {
		fmt.Fprintln(env.Stdout, profile)
	} else if brief := timing.Report("", env.repeatIn()); brief.Ticks > 0 {
		env.logf("%s; --profile shows more", brief.Summary())
	}
	if v.Divergence != nil {
		env.printLines(v.Divergence.String())
		return outcome
	}
	compared := fmt.Sprintf("%d hashes and %d keyframes agree", v.Hashes, v.Keyframes)
	if v.Hashes+v.Keyframes == 0 {
		compared = "nothing was compared"
	}
	env.printf("ticks %d to %d re-run; %s; final hash %v", info.FirstTick, v.Final.Tick(), compared, v.Final.Hash())
	if v.Verified {
		env.printf("verified")
	}
	return outcome
}

// outcomeOf returns the error that gives a verification's exit status, and says all that is missing.
func outcomeOf(v *replay.AnyVerification, file *replay.File) error {
	var missing []string
	for _, m := range v.Missing {
		missing = append(missing, m.Text)
	}
	reasons := strings.Join(missing, "\n  and ")
	switch {
	case v.Verified:
		return nil
	case v.Divergence != nil && !v.Divergence.OtherKit:
		return Failure(errors.New(reasons))
	case errors.Is(file.Info().Incomplete, replay.ErrDamaged):
		return errors.New(reasons)
	}
	return fmt.Errorf("%w: %s", errNotVerified, reasons)
}

type joinFilesCommand struct {
	Files []string `arg:"" help:"Recordings of one match, in any order."`
	Out   string   `required:"" placeholder:"FILE" help:"The whole recording. It must not exist yet."`
}

func (c *joinFilesCommand) Run(env *Env) error {
	joined, err := env.joinFiles(c.Files)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(c.Out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	_, err = out.Write(joined)
	err = errors.Join(err, out.Close())
	if err != nil {
		return errors.Join(err, os.Remove(c.Out))
	}
	return nil
}

func (e *Env) joinFiles(paths []string) ([]byte, error) {
	files := make([]*replay.File, len(paths))
	for i, path := range paths {
		file, err := e.openReplay(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		files[i] = file
	}
	var joined bytes.Buffer
	err := replay.Join(&joined, files...)
	return joined.Bytes(), err
}

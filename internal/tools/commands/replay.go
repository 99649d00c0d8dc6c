//go:build !js

package commands

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/replay"
)

type replayCommand struct {
	Info    infoCommand      `cmd:"" help:"Show what a recording holds."`
	Verify  verifyCommand    `cmd:"" help:"Re-run a match from its start, to the hashes that its players agreed."`
	Judge   judgeCommand     `cmd:"" help:"Give the true result of a relay's match, and name the players who diverged from it."`
	Profile profileCommand   `cmd:"" help:"Show where the time of a re-run goes, or repeat one tick."`
	Join    joinFilesCommand `cmd:"" help:"Put together recordings of one match, as after a relay's takeover."`
	State   stateCommand     `cmd:"" help:"Print one tick's state as JSON."`
	Diff    diffCommand      `cmd:"" help:"Name the first differing tick and values, in a desync report or between two recordings."`
	Save    saveCommand      `cmd:"" help:"Write one tick as a saved game."`
}

// openReplay opens a file, and says so if only part of it plays.
func (e *Env) openReplay(path string) (*replay.File, error) {
	file, err := replay.Open(path)
	if err == nil && file.Info().Incomplete != nil {
		e.logf("%s: %v; it plays up to tick %d", path, file.Info().Incomplete, file.Info().LastTick)
	}
	return file, err
}

// withReplay calls use with an open file and the game that it is of.
func (e *Env) withReplay(path string, use func(loadedGame, *replay.File) error) error {
	file, err := e.openReplay(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return e.withGame(path, file, use)
}

type storedFlag struct {
	Stored bool `help:"Read the stored states by their schema and run no game code, as for a game that this program lacks."`
}

// readReplay is withReplay for a command that can do without the game. use then gets nil for it.
func (e *Env) readReplay(path string, flag storedFlag, use func(core.AnyGame, *replay.File) error) error {
	file, err := e.openReplay(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := e.game(file.Info().Setup.Game); err != nil || flag.Stored {
		return use(nil, file)
	}
	return e.withGame(path, file, func(game loadedGame, file *replay.File) error { return use(&game.Game, file) })
}

func (e *Env) withGame(path string, file *replay.File, use func(loadedGame, *replay.File) error) error {
	game, err := e.game(file.Info().Setup.Game)
	if err != nil {
		return fmt.Errorf("%s needs its game's own program: %w", path, err)
	}
	err = use(game, file)
	if _, crashed := errors.AsType[*lockstep.PanicError](err); crashed {
		return Failure(err)
	}
	return err
}

func (e *Env) logUnplaced(unplaced []string) {
	for _, line := range unplaced {
		e.logf("on loading: %s", line)
	}
}

func (e *Env) printLines(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		e.printf("%s", line)
	}
}

func tickOrLast(file *replay.File, tick *uint32) lockstep.Tick {
	if tick == nil {
		return file.Info().LastTick
	}
	return lockstep.Tick(*tick)
}

func (g loadedGame) seek(env *Env, file *replay.File, tick *uint32) (*core.Simulation, error) {
	player, err := file.PlayAt(&g.Game, tickOrLast(file, tick))
	if err != nil {
		return nil, err
	}
	env.logUnplaced(player.Unplaced())
	if drift := player.Drift(); drift != nil {
		env.logf("%v", drift)
	}
	return player.Simulation(), nil
}

type stateCommand struct {
	File string  `arg:"" help:"A replay, saved game or desync report."`
	Tick *uint32 `placeholder:"N" help:"The default is the last."`
	JSON bool    `hidden:""` // the output is JSON anyway
	storedFlag
}

func (c *stateCommand) Run(env *Env) error {
	return env.readReplay(c.File, c.storedFlag, func(game core.AnyGame, file *replay.File) error {
		if game == nil {
			return printStoredState(env, file, c.Tick)
		}
		return load(game).printState(env, file, c.Tick)
	})
}

func (g loadedGame) printState(env *Env, file *replay.File, tick *uint32) error {
	sim, err := g.seek(env, file, tick)
	if err != nil {
		return err
	}
	return sim.Plan().WriteJSON(env.Stdout, sim.State())
}

// printStoredState needs no game code, so it can print only a tick that has a keyframe.
func printStoredState(env *Env, file *replay.File, tick *uint32) error {
	at := tickOrLast(file, tick)
	if stored := file.KeyframeTicks(); tick == nil && len(stored) > 0 {
		at = stored[len(stored)-1]
	}
	snapshot, err := file.Snapshot(at)
	if errors.Is(err, replay.ErrNotRecorded) {
		return fmt.Errorf("%w; the game's own program can re-run the log to any tick", err)
	}
	if err != nil {
		return err
	}
	if tick == nil && at != file.Info().LastTick {
		env.logf("this is tick %d, the last whose state is stored", at)
	}
	return snapshot.WriteJSON(env.Stdout)
}

type saveCommand struct {
	File string  `arg:"" help:"A replay."`
	Out  string  `required:"" placeholder:"FILE" help:"The saved game, for --from."`
	Tick *uint32 `placeholder:"N" help:"The default is the last."`
}

func (c *saveCommand) Run(env *Env) error {
	if sameFile(c.File, c.Out) {
		return fmt.Errorf("--out would replace %s; choose another name", c.File)
	}
	if err := SpareRecording(c.Out); err != nil {
		return err
	}
	return env.withReplay(c.File, func(game loadedGame, file *replay.File) error { return game.save(env, file, c) })
}

// SpareRecording refuses a path for a saved game if it holds more than a saved game.
func SpareRecording(out string) error {
	if info, err := os.Stat(out); err == nil && info.Mode().IsRegular() {
		if file, err := replay.Open(out); err == nil {
			defer file.Close()
			if held := file.Info(); held.Frames > 0 || held.Desync != nil {
				return fmt.Errorf("saving would replace the recording %s; choose another name", out)
			}
		}
	}
	return nil
}

func (g loadedGame) save(env *Env, file *replay.File, c *saveCommand) error {
	sim, err := g.seek(env, file, c.Tick)
	if err != nil {
		return err
	}
	var saved bytes.Buffer
	if err := replay.Save(&saved, sim.Setup(), sim.Keyframe()); err != nil {
		return err
	}
	return atomicfile.Replace(c.Out, saved.Bytes())
}

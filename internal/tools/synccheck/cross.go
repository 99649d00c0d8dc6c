package synccheck

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/gosource"
	"github.com/lockstep/lockstep/replay"
)

// A platform is one that the game is built for and compared on.
type platform struct {
	goos, goarch string
	emulator     string
}

var platforms = []platform{
	{"linux", "amd64", "qemu-x86_64"},
	{"linux", "arm64", "qemu-aarch64"},
	{"linux", "386", "qemu-i386"},
	{"js", "wasm", "node"},
}

// launcher returns the words that precede a program of the platform on this machine.
func (p *platform) launcher(ctx context.Context) ([]string, error) {
	if p.goarch == "386" && runtime.GOARCH == "amd64" && (runtime.GOOS == "linux" || runtime.GOOS == "windows") {
		p.goos = runtime.GOOS
		return nil, nil
	}
	emulator, err := exec.LookPath(p.emulator)
	if err != nil {
		emulator, err = exec.LookPath(p.emulator + "-static")
		if err != nil {
			return nil, fmt.Errorf("%s is not installed", p.emulator)
		}
	}
	if p.goarch != "wasm" {
		return []string{emulator}, nil
	}
	root, err := gosource.Go(ctx, nil, "env", "GOROOT")
	return []string{emulator, "--stack-size=8192", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")}, err
}

// Cross builds the game for other CPUs, re-runs a recording on each, and adds the outcome to report.
// It needs the go command, and the game's module as the working directory. The recording is the
// file at path, or if that is empty one that bots make of match.
func Cross(ctx context.Context, game *core.Game, match lockstep.Match, path string, report *Report, progress func(string)) error {
	dir, err := os.MkdirTemp("", "lockstep-cross-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if path == "" {
		path = filepath.Join(dir, "match.replay")
		if err := recordBots(game, match, path); err != nil {
			return err
		}
	}
	file, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if here, err := file.Verify(ctx, game); err != nil {
		return err
	} else if here.Divergence != nil || here.Hashes == 0 {
		report.Skipped = append(report.Skipped, "other CPUs: the recording lacks this build's hashes, even on this CPU; see replay verify")
		return nil
	}
	rerunner, rerunnerErr := writeRerunner(ctx, dir, game.Name, game.Code...)
	for _, p := range platforms {
		if p.goarch == runtime.GOARCH {
			continue
		}
		name := "a build for " + p.goarch
		launcher, err := p.launcher(ctx)
		err = cmp.Or(rerunnerErr, err)
		if err != nil {
			report.Skipped = append(report.Skipped, fmt.Sprintf("%s: %v", name, err))
			continue
		}
		progress("making and running " + name)
		finding, err := compareOn(ctx, game, file, func(result string) error { return rerunner.run(ctx, p, launcher, path, result) }, dir, name)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errCannotRun):
			report.Skipped = append(report.Skipped, fmt.Sprintf("%s: %v", name, err))
		case err != nil:
			report.Findings = append(report.Findings, Finding{Problem: err.Error(), Runs: []string{name}})
		case finding != nil:
			report.Findings = append(report.Findings, *finding)
		default:
			report.Passed = append(report.Passed, name)
		}
	}
	return nil
}

func recordBots(game *core.Game, match lockstep.Match, path string) error {
	ticks := cmp.Or(match.Ticks, DefaultTicks)
	match.Ticks = 0
	setup, err := core.NewSetup(game, match)
	if err != nil {
		return err
	}
	sim, err := core.NewSimulation(game, setup)
	if err != nil {
		return err
	}
	bot := game.Bot
	if bot == nil {
		m, err := newInventor(game, setup.Seed)
		if err != nil {
			return err
		}
		bot = m.playAtRandom
	}
	sim.SetPilot(bot)
	var recording bytes.Buffer
	if err := replay.Capture(&recording, sim, ticks); err != nil {
		return err
	}
	return os.WriteFile(path, recording.Bytes(), 0o666)
}

// compareOn has a re-runner save the state at which its re-run stopped, and compares that with ours.
func compareOn(ctx context.Context, game *core.Game, file *replay.File, rerunner func(result string) error, dir, name string) (*Finding, error) {
	result := filepath.Join(dir, name+".save")
	if err := rerunner(result); err != nil {
		return nil, err
	}
	saved, err := replay.Open(result)
	if err != nil {
		return nil, err
	}
	defer saved.Close()
	theirs, err := saved.Play(game)
	if err != nil {
		return nil, err
	}
	ours, err := file.Play(game)
	if err != nil {
		return nil, err
	}
	tick := theirs.Simulation().Tick()
	if err := cmp.Or(ours.Seek(tick), ctx.Err()); err != nil {
		return nil, err
	}
	plan, err := codec.Of(game.State)
	if err != nil {
		return nil, err
	}
	for _, d := range plan.Diff(ours.Simulation().State(), theirs.Simulation().State(), 1) {
		return &Finding{
			Tick: tick, Path: d.Path, Problem: fmt.Sprintf("is %s on %s and %s in %s", d.A, runtime.GOARCH, d.B, name), Runs: []string{name},
			Advice: "Look for float expressions that a compiler may fuse, math functions, conversions from float, and an int that needs more than 32 bits. vet names the first three.",
		}, nil
	}
	if info := file.Info(); tick != info.LastTick || saved.Info().FinalHash != ours.Simulation().Hash() {
		return nil, fmt.Errorf("it has the same state on tick %d but another hash; its source may be newer than this program", tick)
	}
	return nil, nil
}

var errCannotRun = errors.New("this machine can't run it")

func (b *rerunnerBuild) run(ctx context.Context, p platform, launcher []string, recording, result string) error {
	program := filepath.Join(b.dir, p.goarch+".exe")
	env := []string{"GOOS=" + p.goos, "GOARCH=" + p.goarch, "CGO_ENABLED=0"}
	if _, err := gosource.Go(ctx, env, "build", "-overlay", b.Overlay, "-o", program, b.Target); err != nil {
		return fmt.Errorf("%w, as it does not build: %w", errCannotRun, err)
	}
	words := slices.Concat(launcher, []string{program, recording, result})
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	if p.goarch == "wasm" {
		command.Env = []string{} // a wasm program has only a few kilobytes for its environment
	}
	output, err := command.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return fmt.Errorf("it failed: %s", bytes.TrimSpace(output))
	} else if err != nil {
		return fmt.Errorf("%w: %w", errCannotRun, err)
	}
	return nil
}

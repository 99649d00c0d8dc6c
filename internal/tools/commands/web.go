//go:build !js

package commands

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/transport/invite"
)

type webCommand struct {
	Game    string `arg:"" optional:"" help:"One of ${games}."`
	Out     string `required:"" placeholder:"DIR" help:"Write the site to this directory."`
	Invite  string `placeholder:"URL" help:"The relay or match that the page goes to. By default it asks."`
	Package string `placeholder:"PKG" help:"Compile this main package, which calls cli.Main, in place of the game's own."`
}

func (c *webCommand) Run(env *Env) error {
	g, err := env.game(c.Game)
	if err != nil {
		return err
	}
	if c.Invite != "" {
		in, err := invite.Parse(c.Invite)
		if err != nil {
			return err
		}
		if in.Ticket != "" {
			return errors.New("the invite holds a ticket, which every visitor of the site could read; put it in a player's link instead")
		}
		c.Invite = in.String()
	}
	if err := web.CheckSiteDir(c.Out); err != nil {
		return err
	}
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("building a site needs the go command, which is not on the PATH")
	}
	scratch, err := os.MkdirTemp("", "lockstep-web-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	dir, target := "", c.Package
	if target == "" {
		dir, target, err = wasmTarget(g, env.program, scratch)
		if err != nil {
			return err
		}
	}
	env.logf("compiling %s for the browser", g.Name)
	wasm, runtimeScript, err := compileWasm(env, dir, target, filepath.Join(scratch, "game.wasm"))
	if err != nil {
		return err
	}
	size, err := web.WriteSite(c.Out, wasm, runtimeScript, c.Invite)
	if err != nil {
		return err
	}
	env.printf("%s: a download of %.2f MB, compressed", c.Out, float64(size)/1e6)
	return nil
}

// wasmTarget returns what to compile, and in which directory. A program with
// one game is compiled as it is. For one of several games, a main is written
// that links that game alone, which must be its package's variable Game.
func wasmTarget(g loadedGame, program Program, scratch string) (dir, target string, err error) {
	if len(g.Code) == 0 {
		return "", "", fmt.Errorf("%s is not written in Go, so it cannot be built for a browser", g.Name)
	}
	importPath, dir := g.source()
	if len(program.Games) == 1 {
		if info, ok := debug.ReadBuildInfo(); ok && info.Path != "command-line-arguments" {
			target = info.Path
		}
		return dir, cmp.Or(target, "."), nil
	}
	if importPath == "main" || importPath == "" {
		return "", "", fmt.Errorf("%s is not in a package that can be imported; name a main package for it with --package", g.Name)
	}
	target = filepath.Join(scratch, "main.go")
	facade := library + "/cli"
	if program.PeerToPeer != nil {
		facade += "/p2p"
	}
	source := fmt.Sprintf("package main\n\nimport (\n\tcli %q\n\tgame %q\n)\n\nfunc main() { cli.Main(game.Game) }\n",
		facade, importPath)
	return dir, target, os.WriteFile(target, []byte(source), 0o600)
}

// source returns the import path of the game's package, and its directory if
// that is still where it was compiled.
func (g loadedGame) source() (importPath, dir string) {
	if f := runtime.FuncForPC(reflect.ValueOf(g.Code[0]).Pointer()); f != nil {
		file, _ := f.FileLine(f.Entry())
		if _, err := os.Stat(file); err == nil && filepath.IsAbs(file) {
			dir = filepath.Dir(file)
		}
	}
	return g.State.PkgPath(), dir
}

// inlining turns inlining off where no inner loop of a game runs, which takes a
// tenth off the download. For each package the last pattern that matches counts.
var inlining = []struct {
	flag     string
	patterns []string
}{
	{"-l", []string{
		"std", "github.com/klauspost/compress/...",
		library, library + "/cli/...", library + "/internal/...", library + "/relay/...", library + "/transport/...",
	}},
	{"", []string{
		"math/...", "cmp", "slices", "iter", "time", "encoding/binary", "sync/atomic", "internal/runtime/...",
		library + "/internal/tools/web/picture",
	}},
}

const library = "github.com/lockstep/lockstep"

// compileWasm returns a wasm binary, and the script of the toolchain that built it.
func compileWasm(env *Env, dir, target, output string) (wasm, runtimeScript []byte, err error) {
	run := func(args ...string) (string, error) {
		command := exec.CommandContext(env.Context, "go", args...)
		command.Dir, command.Env = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		var stderr bytes.Buffer
		command.Stderr = &stderr
		stdout, err := command.Output()
		if err != nil {
			err = fmt.Errorf("go %s for js/wasm: %w; run this in the game's module\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
		}
		return strings.TrimSpace(string(stdout)), err
	}
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output}
	for _, rule := range inlining {
		for _, pattern := range rule.patterns {
			build = append(build, "-gcflags="+pattern+"="+rule.flag)
		}
	}
	if _, err := run(append(build, "--", target)...); err != nil {
		return nil, nil, err
	}
	wasm, err = os.ReadFile(output)
	if err != nil {
		return nil, nil, err
	}
	if !bytes.HasPrefix(wasm, []byte("\x00asm")) {
		return nil, nil, fmt.Errorf("%s is not a main package", target)
	}
	root, err := run("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	runtimeScript, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return wasm, runtimeScript, err
}

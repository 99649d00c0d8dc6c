//go:build !js

package commands

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/internal/tools/gosource"
)

const librarySource = `package main

import (
	libraryLockstep "github.com/lockstep/lockstep"
	libraryCAPI "github.com/lockstep/lockstep/capi"
	GAME_IMPORT
)

var lockstepBuiltIn libraryLockstep.AnyGame

func lockstepUse(game libraryLockstep.AnyGame) {
	if game.Untyped().Name == %q {
		lockstepBuiltIn = game
	}
}

func init() {
	GAME_CALLS
	libraryCAPI.Start(lockstepBuiltIn)
}
`

// libraryNames are the shared library's file names, by GOOS. Any other system takes that of Linux.
var libraryNames = map[string]string{"linux": "liblockstep.so", "darwin": "liblockstep.dylib", "windows": "lockstep.dll"}

type libCommand struct {
	Game string `arg:"" optional:"" help:"One of ${games}, to build in. By default there is none, for a game written in another language."`
	Out  string `required:"" placeholder:"DIR" help:"Where to write the library and its headers."`
}

// Help follows the summary in lib's own help.
func (*libCommand) Help() string {
	return "It needs the go command and a C compiler. Set GOOS, GOARCH and CC to build for another platform."
}

func (c *libCommand) Run(env *Env) error {
	scratch, err := os.MkdirTemp("", "lockstep-lib-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	target, err := c.target(env, scratch)
	if err != nil {
		return err
	}
	source, err := gosource.Go(env.Context, nil, "list", "-f", "{{.Module.Dir}}\n{{context.GOOS}}", library)
	if err != nil {
		return fmt.Errorf("run this in a copy of lockstep, or in a game's module: %w", err)
	}
	sourceDir, system, _ := strings.Cut(strings.TrimSpace(string(source)), "\n")
	name := cmp.Or(libraryNames[system], libraryNames["linux"])
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return err
	}
	env.logf("compiling %s", name)
	build := []string{"build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=" + linkerFlags(system, name), "-o", filepath.Join(scratch, name)}
	if _, err := gosource.Go(env.Context, []string{"CGO_ENABLED=1"}, append(build, target...)...); err != nil {
		return fmt.Errorf("building the library, which needs a C compiler: %w", err)
	}
	files := []string{filepath.Join(scratch, name), filepath.Join(sourceDir, "capi", "lockstep.h")}
	headers, _ := filepath.Glob(filepath.Join(sourceDir, "bindings", "c", "lockstep*.h*")) // the pattern is well formed
	for _, file := range append(files, headers...) {
		if err := install(file, filepath.Join(c.Out, filepath.Base(file))); err != nil {
			return err
		}
	}
	if system == "windows" {
		if err := writeExports(c.Out, name); err != nil {
			return err
		}
	}
	env.printf("%s", filepath.Join(c.Out, name))
	return nil
}

var exportedFunction = regexp.MustCompile(`(?m)^LS_API [^(]*?(\w+)\(`)

// writeExports lists the header's functions in lockstep.def, from which Microsoft's tools make an import library.
func writeExports(dir, name string) error {
	header, err := os.ReadFile(filepath.Join(dir, "lockstep.h"))
	if err != nil {
		return err
	}
	list := fmt.Appendf(nil, "LIBRARY %s\nEXPORTS\n", name)
	for _, function := range exportedFunction.FindAllSubmatch(header, -1) {
		list = fmt.Appendf(list, "%s\n", function[1])
	}
	return os.WriteFile(filepath.Join(dir, "lockstep.def"), list, 0o666)
}

// install copies a file by way of a new one. An editor that has the old library loaded would crash if
// that were overwritten in place.
func install(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := atomicfile.Replace(to, content); err != nil {
		return err
	}
	return os.Chmod(to, 0o644)
}

// linkerFlags name the library, so that a program finds it by its run path wherever it was linked.
func linkerFlags(system, name string) string {
	switch system {
	case "windows":
		return "-s -w"
	case "darwin":
		return "-s -w -extldflags=-Wl,-install_name,@rpath/" + name
	}
	return "-s -w -extldflags=-Wl,-soname," + name
}

// target returns the last arguments of go build.
func (c *libCommand) target(env *Env, scratch string) ([]string, error) {
	if c.Game == "" && len(env.program.Games) > 1 {
		return []string{library + "/capi/library"}, nil
	}
	g, err := env.game(c.Game)
	if err != nil {
		return nil, err
	}
	program, err := gosource.Write(env.Context, scratch, fmt.Sprintf(librarySource, g.Name), g.Code)
	if err != nil {
		return nil, err
	}
	return []string{"-overlay", program.Overlay, program.Target}, nil
}

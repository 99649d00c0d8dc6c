package synccheck

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// A probe is a small program that re-runs a recording with the game's code, and saves the state at
// which it stopped. It is built through an overlay, so nothing is written among the game's files.
// It works in init, so that it can also be added to a game that lives in package main.
const probeSource = `package main

import (
	probeContext "context"
	probeOS "os"

	probeLockstep "github.com/lockstep/lockstep"
	probeReplay "github.com/lockstep/lockstep/replay"
	%s
)

func lockstepProbe[S, I any](game probeLockstep.Game[S, I]) {
	if game.Name != %q {
		return
	}
	must := func(err error) {
		if err != nil {
			println(err.Error())
			probeOS.Exit(1)
		}
	}
	file, err := probeReplay.Open(probeOS.Args[1])
	must(err)
	result, err := probeReplay.Verify(probeContext.Background(), game, file)
	must(err)
	out, err := probeOS.Create(probeOS.Args[2])
	must(err)
	must(probeReplay.Save(out, result.Final.Setup(), result.Final.Keyframe()))
	must(out.Close())
	probeOS.Exit(0)
}

func init() {
	%s
	println("no package-level variable holds the game")
	probeOS.Exit(1)
}
`

type probeBuild struct {
	dir, overlay, target string
}

type listedPackage struct {
	Dir, Name, ImportPath string
	GoFiles               []string
}

// writeProbe finds the game's variable in the package of one of its functions, or in package main.
func writeProbe(ctx context.Context, dir, gameName string, functions ...any) (*probeBuild, error) {
	var failures []error
	for _, path := range packagesOf(functions) {
		var pkg listedPackage
		listing, err := goTool(ctx, nil, "list", "-json=Dir,Name,ImportPath,GoFiles", path)
		if err == nil {
			err = json.Unmarshal(listing, &pkg)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("the game's source was not found; run this in its module: %w", err))
			continue
		}
		if names := gameVariables(pkg); len(names) > 0 {
			return pkg.writeProbe(dir, gameName, names)
		}
	}
	return nil, append(failures, errors.New("the game is not in a package-level variable, as in var Game = lockstep.Game[World, Input]{...}"))[0]
}

func packagesOf(functions []any) (paths []string) {
	for _, function := range functions {
		name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
		name, _, _ = strings.Cut(name, "[")
		slash := strings.LastIndex(name, "/") + 1
		last, _, _ := strings.Cut(name[slash:], ".")
		if path, err := url.PathUnescape(name[:slash] + last); err == nil && path != "main" {
			paths = append(paths, path)
		}
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "command-line-arguments" && !strings.HasSuffix(info.Path, ".test") {
		return append(paths, info.Path)
	}
	return append(paths, ".")
}

// gameVariables lists the variables of pkg that are declared as a Game[S, I].
func gameVariables(pkg listedPackage) (names []string) {
	isGame := func(typ ast.Expr) bool {
		generic, ok := typ.(*ast.IndexListExpr)
		if !ok {
			return false
		}
		selector, ok := generic.X.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == "Game"
	}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			spec, ok := node.(*ast.ValueSpec)
			if !ok {
				_, function := node.(*ast.FuncDecl)
				return !function
			}
			for i, variable := range spec.Names {
				typ := spec.Type
				if i < len(spec.Values) {
					if literal, ok := spec.Values[i].(*ast.CompositeLit); ok {
						typ = literal.Type
					}
				}
				if isGame(typ) && variable.Name != "_" && (variable.IsExported() || pkg.Name == "main") {
					names = append(names, variable.Name)
				}
			}
			return false
		})
	}
	return names
}

func (pkg listedPackage) writeProbe(dir, gameName string, variables []string) (*probeBuild, error) {
	b := &probeBuild{dir: dir, overlay: filepath.Join(dir, "overlay.json"), target: filepath.Join(dir, "probe.go")}
	source, seenAs := b.target, b.target
	imports, qualifier, ending := fmt.Sprintf("game %q", pkg.ImportPath), "game.", "\nfunc main() {}\n"
	if pkg.Name == "main" {
		// Files are initialised in the order of their names, and the game's own must come first.
		seenAs, b.target = filepath.Join(pkg.Dir, "zzz_lockstep_probe.go"), pkg.ImportPath
		imports, qualifier, ending = "", "", ""
	} else if strings.Contains(pkg.ImportPath+"/", "/internal/") {
		seenAs = filepath.Join(pkg.Dir, "lockstep_probe", "probe.go")
		b.target = seenAs
	}
	var calls []string
	for _, name := range variables {
		calls = append(calls, "lockstepProbe("+qualifier+name+")")
	}
	text := fmt.Sprintf(probeSource, imports, gameName, strings.Join(calls, "\n\t")) + ending
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {seenAs: source}})
	return b, errors.Join(err, os.WriteFile(source, []byte(text), 0o666), os.WriteFile(b.overlay, overlay, 0o666))
}

func goTool(ctx context.Context, env []string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), env...)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(string(bytes.Join(bytes.Fields(exit.Stderr), []byte(" "))))
	}
	return output, err
}

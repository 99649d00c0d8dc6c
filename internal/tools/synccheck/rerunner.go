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

// A re-runner is a small program that re-runs a recording with the game's code, and saves the state at
// which it stopped. It is built through an overlay, so nothing is written among the game's files.
// It works in init, so that it can also be added to a game that lives in package main.
const rerunnerSource = `package main

import (
	rerunContext "context"
	rerunOS "os"

	rerunLockstep "github.com/lockstep/lockstep"
	rerunReplay "github.com/lockstep/lockstep/replay"
	%s
)

func lockstepRerun(anyGame rerunLockstep.AnyGame) {
	game := anyGame.Untyped()
	if game.Name != %q {
		return
	}
	must := func(err error) {
		if err != nil {
			println(err.Error())
			rerunOS.Exit(1)
		}
	}
	file, err := rerunReplay.Open(rerunOS.Args[1])
	must(err)
	result, err := file.Verify(rerunContext.Background(), game)
	must(err)
	out, err := rerunOS.Create(rerunOS.Args[2])
	must(err)
	must(rerunReplay.Save(out, result.Final.Setup(), result.Final.Keyframe()))
	must(out.Close())
	rerunOS.Exit(0)
}

func init() {
	%s
	println("no package-level variable holds the game")
	rerunOS.Exit(1)
}
`

type rerunnerBuild struct {
	dir, overlay, target string
}

type listedPackage struct {
	Dir, Name, ImportPath string
	GoFiles               []string
}

// writeRerunner finds the game's variable in the package of one of its functions, or in package main.
func writeRerunner(ctx context.Context, dir, gameName string, functions ...any) (*rerunnerBuild, error) {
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
			return pkg.writeRerunner(dir, gameName, names)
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

func (pkg listedPackage) writeRerunner(dir, gameName string, variables []string) (*rerunnerBuild, error) {
	b := &rerunnerBuild{dir: dir, overlay: filepath.Join(dir, "overlay.json"), target: filepath.Join(dir, "rerunner.go")}
	source, seenAs := b.target, b.target
	imports, qualifier, ending := fmt.Sprintf("game %q", pkg.ImportPath), "game.", "\nfunc main() {}\n"
	if pkg.Name == "main" {
		// Files are initialised in the order of their names, and the game's own must come first.
		seenAs, b.target = filepath.Join(pkg.Dir, "zzz_lockstep_rerun.go"), pkg.ImportPath
		imports, qualifier, ending = "", "", ""
	} else if strings.Contains(pkg.ImportPath+"/", "/internal/") {
		seenAs = filepath.Join(pkg.Dir, "lockstep_rerun", "rerunner.go")
		b.target = seenAs
	}
	var calls []string
	for _, name := range variables {
		calls = append(calls, "lockstepRerun("+qualifier+name+")")
	}
	text := fmt.Sprintf(rerunnerSource, imports, gameName, strings.Join(calls, "\n\t")) + ending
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

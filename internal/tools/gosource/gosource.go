// Package gosource builds new programs around a Go game, from the game's own source. It works
// through an overlay, so nothing is written among the game's files.
package gosource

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

// A Program is what to give to go build: -overlay Overlay Target.
type Program struct{ Overlay, Target string }

type listedPackage struct {
	Dir, Name, ImportPath string
	GoFiles               []string
}

// Write makes a program in the scratch folder dir. It finds the variables that hold games in the
// package of one of the game's functions, or in package main.
//
// The template is a file of package main without a main function. It does its work in init, so that it
// can also be added to a game that lives in package main. GAME_IMPORT in it becomes the import of the
// game's package, and GAME_CALLS a call of its function lockstepUse for each variable.
func Write(ctx context.Context, dir, template string, functions []any) (*Program, error) {
	if len(functions) == 0 {
		return nil, errors.New("the game is not written in Go")
	}
	var failures []error
	for _, path := range packagesOf(functions) {
		var pkg listedPackage
		listing, err := Go(ctx, nil, "list", "-json=Dir,Name,ImportPath,GoFiles", path)
		if err == nil {
			err = json.Unmarshal(listing, &pkg)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("the game's source was not found; run this in its module: %w", err))
			continue
		}
		if names := gameVariables(pkg); len(names) > 0 {
			return pkg.write(dir, template, names)
		}
	}
	return nil, append(failures, errors.New("the game is not in a package-level variable, as in var Game = lockstep.Game[World, Input]{...}"))[0]
}

func (pkg listedPackage) write(dir, template string, variables []string) (*Program, error) {
	p := &Program{Overlay: filepath.Join(dir, "overlay.json"), Target: filepath.Join(dir, "main.go")}
	source, seenAs := p.Target, p.Target
	imports, qualifier, ending := fmt.Sprintf("game %q", pkg.ImportPath), "game.", "\nfunc main() {}\n"
	if pkg.Name == "main" {
		// Files are initialised in the order of their names, and the game's own must come first.
		seenAs, p.Target = filepath.Join(pkg.Dir, "zzz_lockstep_added.go"), pkg.ImportPath
		imports, qualifier, ending = "", "", ""
	} else if strings.Contains(pkg.ImportPath+"/", "/internal/") {
		seenAs = filepath.Join(pkg.Dir, "lockstep_added", "main.go")
		p.Target = seenAs
	}
	var calls []string
	for _, name := range variables {
		calls = append(calls, "lockstepUse("+qualifier+name+")")
	}
	text := strings.NewReplacer("GAME_IMPORT", imports, "GAME_CALLS", strings.Join(calls, "\n\t")).Replace(template) + ending
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {seenAs: source}})
	return p, errors.Join(err, os.WriteFile(source, []byte(text), 0o666), os.WriteFile(p.Overlay, overlay, 0o666))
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

// Go runs the go command with more environment, and returns its output. An error has what it printed.
func Go(ctx context.Context, env []string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), env...)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(string(bytes.Join(bytes.Fields(exit.Stderr), []byte(" "))))
	}
	return output, err
}

//go:build !js

package sourcecheck

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

// unchecked are the folders whose source is not ours, or must stay as it is.
var unchecked = []string{".git", "node_modules", "testdata", "frozen"}

// hiddenAssignments finds each if or switch whose initialiser changes an existing variable.
func hiddenAssignments(file *ast.File) (found []token.Pos) {
	for n := range ast.Preorder(file) {
		var initialiser ast.Stmt
		switch n := n.(type) {
		case *ast.IfStmt:
			initialiser = n.Init
		case *ast.SwitchStmt:
			initialiser = n.Init
		case *ast.TypeSwitchStmt:
			initialiser = n.Init
		}
		assignment, assigns := initialiser.(*ast.AssignStmt)
		_, counts := initialiser.(*ast.IncDecStmt)
		if counts || assigns && assignment.Tok != token.DEFINE {
			found = append(found, initialiser.Pos())
		}
	}
	return found
}

func TestAHiddenAssignmentIsToldFromADeclaration(t *testing.T) {
	for statement, want := range map[string]int{
		"if x = 1; x > 0 {}":                 1,
		"if a {} else if m.n += 2; b {}":     1,
		"switch x++; x {}":                   1,
		"switch x = f(); y := x.(type) {}":   1,
		"if x := 1; x > 0 { x = 2 }":         0,
		"for x = 0; x < 1; x++ { if a {} } ": 0,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() { "+statement+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(hiddenAssignments(file)); got != want {
			t.Errorf("%s: found %d, want %d", statement, got, want)
		}
	}
}

func TestNoInitialiserOfAnIfOrSwitchHidesAnAssignment(t *testing.T) {
	files, parsed := token.NewFileSet(), 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(unchecked, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case filepath.Ext(path) != ".go":
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		parsed++
		for _, at := range hiddenAssignments(file) {
			t.Errorf("%v: assign on a line of its own, and then test", files.Position(at))
		}
		return nil
	})
	if err != nil || parsed == 0 {
		t.Fatalf("read %d files: %v", parsed, err)
	}
}

func TestAShippedGameDoesNotLinkPackageTesting(t *testing.T) {
	shipped := []string{".", "./cli/...", "./kit/...", "./relay/...", "./replay/...", "./state/...", "./transport/...", "./view/..."}
	const format = `{{range .Deps}}{{if eq . "testing"}}{{$.ImportPath}} {{end}}{{end}}`
	for _, system := range []string{"linux/amd64", "js/wasm"} {
		goos, goarch, _ := strings.Cut(system, "/")
		list := exec.CommandContext(t.Context(), "go", slices.Concat([]string{"list", "-deps", "-f", format}, shipped)...)
		list.Dir, list.Env, list.Stderr = root, append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch), t.Output()
		output, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		// This one is for the tests of a user's own transport.
		want := []string{"github.com/lockstep/lockstep/transport/transporttest"}
		if got := strings.Fields(string(output)); !slices.Equal(got, want) {
			t.Errorf("on %s package testing is linked by %q, want only %q", system, got, want)
		}
	}
}

// Package starter writes the module of a new game. Its template is the folder
// coins, which is built and tested like any other package.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	library      = "github.com/lockstep/lockstep"
	maxNameBytes = 32
)

//go:embed coins/main.go coins/main_test.go coins/README.md
var template embed.FS

// Write makes a game in dir, whose go.mod points at the copy of the library in
// libraryDir. It refuses to replace any file.
func Write(dir, libraryDir string) error { return write(dir, libraryDir, render) }

// write fills dir with the files that render returns for the game's name and the library's absolute path.
func write(dir, libraryDir string, render func(name, libraryDir string) (map[string][]byte, error)) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	libraryDir, err = filepath.Abs(libraryDir)
	if err != nil {
		return err
	}
	if _, err := readLibrary(libraryDir); err != nil {
		return err
	}
	files, err := render(gameName(dir), libraryDir)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		// A hidden entry, such as .git, is in nobody's way.
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s already holds %s; name a new or empty folder", dir, entry.Name())
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, content := range files {
		mode := fs.FileMode(0o666)
		if bytes.HasPrefix(content, []byte("#!")) {
			mode = 0o777
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, mode); err != nil {
			return err
		}
	}
	return nil
}

// FindLibrary returns the copy of the library that the working directory is
// in, or "" if there is none.
func FindLibrary() string {
	dir, err := os.Getwd()
	if err != nil {
		return ""
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := readLibrary(dir); err == nil {
			return dir
		}
	}
	return ""
}

func readLibrary(dir string) (*modfile.File, error) {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a copy of lockstep: %w", dir, err)
	}
	if found := modfile.ModulePath(data); found != library {
		return nil, fmt.Errorf("%s is not a copy of lockstep: its module is %q", dir, found)
	}
	return modfile.Parse(path, data, nil)
}

var outsideName = regexp.MustCompile(`[^a-z0-9]+`)

// gameName makes from a folder's name one that fits a module path and an invite.
func gameName(dir string) string {
	name := outsideName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-")
	name = strings.Trim(name[:min(len(name), maxNameBytes)], "-")
	if module.CheckPath("example.com/"+name) != nil {
		return "game"
	}
	return name
}

func render(name, libraryDir string) (map[string][]byte, error) {
	goMod, err := goMod(name, libraryDir)
	if err != nil {
		return nil, err
	}
	goSum, err := os.ReadFile(filepath.Join(libraryDir, "go.sum"))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"go.mod": goMod, "go.sum": goSum}
	rename := strings.NewReplacer(`Name: "coins"`, `Name: "`+name+`"`, "# coins", "# "+name)
	return files, addRenamed(files, template, "coins", rename, "main.go", "main_test.go", "README.md")
}

// addRenamed puts the named files of a template's folder in files.
func addRenamed(files map[string][]byte, from embed.FS, folder string, rename *strings.Replacer, names ...string) error {
	for _, name := range names {
		content, err := from.ReadFile(folder + "/" + name)
		if err != nil {
			return err
		}
		files[name] = []byte(rename.Replace(string(content)))
	}
	return nil
}

// goMod repeats the library's requirements, so that the game builds at once,
// with the versions that the library was tested with.
func goMod(name, libraryDir string) ([]byte, error) {
	source, err := readLibrary(libraryDir)
	if err != nil {
		return nil, err
	}
	file := new(modfile.File)
	err = file.AddModuleStmt("example.com/" + name)
	if source.Go != nil {
		err = errors.Join(err, file.AddGoStmt(source.Go.Version))
	}
	required := []*modfile.Require{{Mod: module.Version{Path: library, Version: "v0.0.0"}}}
	for _, r := range source.Require {
		required = append(required, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	file.SetRequireSeparateIndirect(required)
	if err := errors.Join(err, file.AddReplace(library, "", filepath.ToSlash(libraryDir), "")); err != nil {
		return nil, err
	}
	file.Cleanup()
	return file.Format()
}

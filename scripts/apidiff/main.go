// Command apidiff compares the library's exported API with a baseline, and
// fails on a change that would break a user's build.
//
// It drives golang.org/x/exp/apidiff. That package's own command would also
// freeze the examples, and would store the paths of the machine that ran it.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

const (
	library     = "github.com/lockstep/lockstep"
	libraryDir  = "../.."
	baselineDir = "baseline"
)

var unpromised = regexp.MustCompile(`/(internal|examples|cmd)(/|$)`)

func main() {
	write := flag.Bool("write", false, "make the present API the baseline")
	flag.Parse()
	log.SetFlags(0)

	action := check
	if *write {
		action = save
	}
	present, err := load()
	if err == nil {
		err = action(present)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func load() ([]*types.Package, error) {
	loaded, err := packages.Load(&packages.Config{Dir: libraryDir, Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the library does not build")
	}
	var public []*types.Package
	for _, p := range loaded {
		if p.Name != "main" && !unpromised.MatchString(p.PkgPath) {
			public = append(public, p.Types)
		}
	}
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return public, nil
}

// save writes a file for each package, such as lockstep.kit.fixed.api.
func save(present []*types.Package) error {
	if err := os.RemoveAll(baselineDir); err != nil {
		return err
	}
	if err := os.Mkdir(baselineDir, 0o777); err != nil {
		return err
	}
	for _, p := range present {
		var data bytes.Buffer
		// An empty file set leaves out every position.
		if err := gcexportdata.Write(&data, token.NewFileSet(), p); err != nil {
			return err
		}
		name := "lockstep" + strings.ReplaceAll(strings.TrimPrefix(p.Path(), library), "/", ".") + ".api"
		if err := os.WriteFile(filepath.Join(baselineDir, name), data.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func loadBaseline() ([]*types.Package, error) {
	files, _ := filepath.Glob(filepath.Join(baselineDir, "*.api"))
	if len(files) == 0 {
		return nil, errors.New("there is no baseline; run scripts/api-baseline")
	}
	var promised []*types.Package
	imports, positions := map[string]*types.Package{}, token.NewFileSet()
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		below := strings.TrimPrefix(strings.TrimSuffix(filepath.Base(file), ".api"), "lockstep")
		p, err := gcexportdata.Read(bytes.NewReader(data), positions, imports, library+strings.ReplaceAll(below, ".", "/"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		promised = append(promised, p)
	}
	return promised, nil
}

func check(present []*types.Package) error {
	promised, err := loadBaseline()
	if err != nil {
		return err
	}
	report := apidiff.ModuleChanges(&apidiff.Module{Path: library, Packages: promised}, &apidiff.Module{Path: library, Packages: present})
	if err := report.Text(os.Stdout); err != nil {
		return err
	}
	if slices.ContainsFunc(report.Changes, func(c apidiff.Change) bool { return !c.Compatible }) {
		return errors.New("the API breaks its baseline; see docs/compatibility.md")
	}
	fmt.Printf("%d packages keep their API\n", len(promised))
	return nil
}

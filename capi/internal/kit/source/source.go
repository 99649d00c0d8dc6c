// Package source reads the declarations and comments of the kit's packages, for the generators.
package source

import (
	"cmp"
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// A Package is one of the kit's, with the name that the bindings give it.
type Package struct {
	*doc.Package
	Name, ImportPath string
}

// bound lists the folders under kit/ that other languages call. The rest of the kit is written anew in each.
var bound = map[string]string{
	"geom": "geom", "physics": "physics", "geom3d": "geom3d", "geom3d/level": "level3d", "physics3d": "physics3d",
	"nav": "nav", "nav/level": "navlevel", "navmesh": "navmesh", "steer": "steer", "sight": "sight", "crowd": "crowd",
}

// Read returns the bound packages of the copy of lockstep at root, and those beneath them that are public.
func Read(root string) (packages []Package, err error) {
	err = filepath.WalkDir(filepath.Join(root, "kit"), func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if slices.Contains([]string{"internal", "testdata", "meshview"}, entry.Name()) { // the last draws for Go's browser client
			return filepath.SkipDir
		}
		within, _ := filepath.Rel(filepath.Join(root, "kit"), dir)
		within = filepath.ToSlash(within)
		if top, _, _ := strings.Cut(within, "/"); bound[top] == "" {
			return nil
		}
		p, err := readPackage(dir, "github.com/lockstep/lockstep/kit/"+within)
		packages = append(packages, Package{p, cmp.Or(bound[within], entry.Name()), "github.com/lockstep/lockstep/kit/" + within})
		return err
	})
	return packages, err
}

func readPackage(dir, importPath string) (*doc.Package, error) {
	listed, err := build.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return doc.NewFromFiles(positions, files, importPath)
}

// Comments returns the documentation of each function, method, type and field, by a name such as
// physics.World.Step, on one line and without Go's link brackets.
func Comments(packages []Package) map[string]string {
	comments := map[string]string{}
	note := func(text string, name ...string) {
		comments[strings.Join(name, ".")] = strings.NewReplacer("[", "", "]", "").Replace(strings.Join(strings.Fields(text), " "))
	}
	for _, p := range packages {
		for _, f := range p.Funcs {
			note(f.Doc, p.Name, f.Name)
		}
		for _, t := range p.Types {
			note(t.Doc, p.Name, t.Name)
			for _, f := range t.Funcs {
				note(f.Doc, p.Name, f.Name)
			}
			for _, f := range t.Methods {
				note(f.Doc, p.Name, t.Name, f.Name)
			}
			if s, ok := t.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType); ok {
				for _, field := range s.Fields.List {
					for _, name := range field.Names {
						note(field.Doc.Text()+" "+field.Comment.Text(), p.Name, t.Name, name.Name)
					}
				}
			}
		}
	}
	return comments
}

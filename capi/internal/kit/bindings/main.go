// Command bindings writes the kit's C header, and its classes in C# and GDScript, into the folder that it is given.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/capi/internal/kit"
	"github.com/lockstep/lockstep/capi/internal/kit/source"
)

const generatedBy = "Generated from the Go kit by go generate ./capi/... DO NOT EDIT."

func main() {
	files, err := generate(filepath.Join(os.Args[1], ".."))
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join(os.Args[1], name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			log.Fatal(err)
		}
	}
}

// A writer holds what the languages are made from, and the text so far.
type writer struct {
	*kit.Catalog
	comments map[string]string
	out      strings.Builder
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

// generate returns each file by its path under bindings/.
func generate(root string) (map[string]string, error) {
	packages, err := source.Read(root)
	if err != nil {
		return nil, err
	}
	catalog, comments := kit.Load(), source.Comments(packages)
	files := map[string]string{"c/lockstep_kit.h": (&cWriter{writer: writer{Catalog: catalog, comments: comments}}).header()}
	files["godot/addons/lockstep/kit.gd"] = (&gdWriter{writer: writer{Catalog: catalog, comments: comments}}).file()
	for _, p := range append([]source.Package{{Name: ""}}, packages...) {
		w := &csharpWriter{writer: writer{Catalog: catalog, comments: comments}}
		files["csharp/Lockstep/Kit/"+cmp.Or(namespaceOf(p.Name), "Arrays")+".g.cs"] = w.file(p.Name)
	}
	return files, nil
}

// owner returns the type whose method f is, or nil.
func owner(f *kit.Function) *kit.Type {
	if f.Receiver != nil && f.Receiver.Form == kit.Pointer {
		return f.Receiver.Elem
	}
	return f.Receiver
}

// commentOn documents a function that the Go source has no comment on, as those made for an object.
func (w *writer) commentOn(f *kit.Function) string {
	text := w.comments[f.String()]
	field, sets := strings.CutPrefix(f.Name, "Set")
	switch {
	case text != "":
		return text
	case f.Receiver == nil:
		return "Makes a new, empty object."
	case sets:
		return "Sets " + field + "."
	}
	return "Gives " + f.Name + "."
}

// integerOf returns a constant's bits in decimal, or false for one that is no integer.
func integerOf(value any) (string, bool) {
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	}
	return "", false
}

// wrap breaks a comment into lines.
func wrap(text string) (lines []string) {
	const width = 112
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && len(line)+len(word) >= width {
			lines, line = append(lines, line), ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return append(lines, line)
}

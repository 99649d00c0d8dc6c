package kit

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unsafe"
)

// A Form is how a Go type crosses the interface.
type Form uint8

// The forms of a Type.
const (
	Scalar  Form = iota + 1
	Array        // of plain elements
	Struct       // plain, or else a record of the fields that can cross
	List         // a slice or an iterator, as a pointer and a 32-bit count
	Text         // a string, as a list of bytes
	Object       // a number that stands for a Go value, or for a pointer to one
	Pointer      // to plain data, which the function may change
)

// A Type is a Go type as the host sees it.
type Type struct {
	Form        Form
	Go          reflect.Type
	Size, Align uintptr

	// Plain says that it has the same bytes on both sides.
	Plain bool

	// Package and Name are set for a named type.
	Package, Name string

	Elem   *Type
	Fields []Field
}

// A Field is part of a Struct. One that Go does not export has no Type.
type Field struct {
	Name         string
	Type         *Type
	Offset, Size uintptr
	Align        uintptr
	index        int
}

// A list is the wire form of a List or a Text.
type list struct {
	items unsafe.Pointer
	count int32
}

// packageNames has those of the kit's packages whose own name says too little or is used twice.
var packageNames = map[string]string{"nav/level": "navlevel", "geom3d/level": "level3d"}

func packageName(importPath string) string {
	_, within, _ := strings.Cut(importPath, "/lockstep/kit/")
	return cmp.Or(packageNames[within], path.Base(importPath))
}

// A describer makes one Type for each Go type.
type describer map[reflect.Type]*Type

// describe returns nil for a type that cannot cross.
func (d describer) describe(t reflect.Type) *Type {
	known, seen := d[t]
	if !seen {
		d[t] = nil // a type that contains itself cannot
		known = d.build(t)
		d[t] = known
	}
	return known
}

func (d describer) build(t reflect.Type) *Type {
	out := &Type{Go: t, Size: t.Size(), Align: uintptr(t.Align()), Plain: Plain(t)}
	if strings.Contains(t.PkgPath(), "/lockstep/kit/") {
		out.Package = packageName(t.PkgPath())
		out.Name, _, _ = strings.Cut(t.Name(), "[")
	}
	switch kind := t.Kind(); {
	case kind <= reflect.Float64:
		out.Form = Scalar
	case kind == reflect.Array && out.Plain:
		out.Form, out.Elem, out.Name = Array, d.describe(t.Elem()), ""
	case kind == reflect.String:
		out.Form, out.Size, out.Name = Text, unsafe.Sizeof(list{}), ""
	case kind == reflect.Slice:
		return d.listOf(t, t.Elem())
	case kind == reflect.Func && t.CanSeq():
		return d.listOf(t, t.In(0).In(0))
	case kind == reflect.Pointer:
		return d.pointerTo(t)
	case kind != reflect.Struct || !token.IsExported(out.Name):
		return nil
	case isObject(t):
		out.Form, out.Size, out.Align = Object, 8, 8
	default:
		d.addFields(out)
	}
	if out.Form == Array && out.Elem == nil {
		return nil
	}
	return out
}

func (d describer) listOf(t, elem reflect.Type) *Type {
	if d.describe(elem) == nil {
		return nil
	}
	return &Type{Form: List, Go: t, Size: unsafe.Sizeof(list{}), Align: 8, Elem: d.describe(elem)}
}

func (d describer) pointerTo(t reflect.Type) *Type {
	switch elem := d.describe(t.Elem()); {
	case elem == nil:
		return nil
	case elem.Form == Object:
		return &Type{Form: Object, Go: t, Size: 8, Align: 8, Package: elem.Package, Name: elem.Name}
	case elem.Plain:
		return &Type{Form: Pointer, Go: t, Size: 8, Align: 8, Elem: elem}
	}
	return nil
}

// isObject reports whether a struct holds pointers and has insides or behaviour of its own.
func isObject(t reflect.Type) bool {
	hidden := slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !f.IsExported() })
	return !Plain(t) && (hidden || reflect.PointerTo(t).NumMethod() > 0)
}

func (d describer) addFields(s *Type) {
	s.Form = Struct
	if !s.Plain {
		s.Size, s.Align = 0, 1
	}
	for i, f := range slices.Collect(s.Go.Fields()) {
		var inner *Type
		if f.IsExported() {
			inner = d.describe(f.Type)
		}
		switch {
		case s.Plain && f.Type.Size() > 0:
			s.Fields = append(s.Fields, Field{f.Name, inner, f.Offset, f.Type.Size(), uintptr(f.Type.Align()), i})
		case !s.Plain && inner != nil && inner.Form != Pointer:
			s.add(f.Name, inner, i)
		}
	}
	s.finish()
}

// add lays out one more field by C's rules, and finish pads the end.
func (s *Type) add(name string, t *Type, index int) {
	offset := roundUp(s.Size, t.Align)
	s.Fields = append(s.Fields, Field{name, t, offset, t.Size, t.Align, index})
	s.Size, s.Align = offset+t.Size, max(s.Align, t.Align)
}

func (s *Type) finish() { s.Size = roundUp(s.Size, max(s.Align, 1)) }

func roundUp(n, to uintptr) uintptr { return (n + to - 1) / to * to }

// Plain reports whether a value of type t is only its own bytes, with no pointer among them.
func Plain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return Plain(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !Plain(t.Field(i).Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// native has the types that each language writes for itself.
var native = map[string]string{
	"fixed.Num": "ls_fixed", "fixed.Num32": "ls_fixed32", "fixed.Vec2": "ls_vec2", "fixed.Vec3": "ls_vec3",
	"fixed.Rot": "ls_rot", "fixed.Quat": "ls_quat", "fixed.Mat3": "ls_mat3", "rng.Stream": "ls_rng", "ecs.ID": "ls_id",
}

// Native reports whether the type is one of lockstep_fixed.h.
func (t *Type) Native() bool { return native[t.Package+"."+t.Name] != "" }

// CName returns the name of a named type in C, and in a schema.
func (t *Type) CName() string {
	return cmp.Or(native[t.Package+"."+t.Name], "ls_"+t.Package+"_"+SnakeCase(t.Name))
}

// SnakeCase turns BodyID into body_id.
func SnakeCase(name string) string {
	var out strings.Builder
	name = strings.ReplaceAll(name, "IDs", "Ids")
	for i, r := range name {
		wordBegins := i > 0 && (unicode.IsLower(rune(name[i-1])) || i+1 < len(name) && unicode.IsLower(rune(name[i+1])))
		if unicode.IsUpper(r) && wordBegins {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// layout spells out all that the bytes of a type depend on.
func (t *Type) layout() string {
	text := fmt.Sprintf("%d:%d", t.Form, t.Size)
	if t.Elem != nil {
		text += "[" + t.Elem.layout() + "]"
	}
	for _, f := range t.Fields {
		if f.Type != nil {
			text += fmt.Sprintf("{%s@%d %s}", f.Name, f.Offset, f.Type.layout())
		}
	}
	return text
}

package main

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/capi/internal/kit"
)

const cOpening = `/* %s
 *
 * Physics, paths, crowds and the rest of the kit, for a game in C or C++. docs/c.md has an example.
 *
 * An object, such as an ls_physics_world, is a number that stands for a value inside the library. As a
 * field of the state it starts empty, and is saved, hashed and rolled back. Assigning to that field
 * makes it a copy when the request ends. Any other object, and any list that a call gives, lasts until
 * the request ends.
 *
 * Each function returns an ls_result, and gives its results through pointers, which may be null. For a
 * batch, pass ls_kit_call its constant, an array of its _args and an array of its _results. */
#ifndef LOCKSTEP_KIT_H
#define LOCKSTEP_KIT_H

#include "lockstep.h"
#include "lockstep_fixed.h"

typedef struct ls_text { const char *items; int32_t count; } ls_text;
`

var cKeywords = strings.Fields("auto class default delete double float friend int long new operator private public register " +
	"short signed static switch template this union unsigned virtual near far handle args results outcome")

type cWriter struct {
	writer
	declared map[string]bool
}

func (w *cWriter) header() string {
	w.declared = map[string]bool{}
	w.line(cOpening, generatedBy)
	for _, t := range w.Types {
		w.declare(t)
	}
	w.line("")
	for _, c := range w.Constants {
		if number, ok := integerOf(c.Value); ok {
			w.line("#define LS_%s_%s %s", strings.ToUpper(c.Package), strings.ToUpper(kit.SnakeCase(c.Name)), cLiteral(number))
		}
	}
	for _, f := range w.Functions {
		w.function(f)
	}
	w.line("\n#endif")
	return w.out.String()
}

func cLiteral(number string) string {
	if number == strconv.FormatInt(math.MinInt64, 10) {
		return "INT64_MIN"
	}
	if _, err := strconv.ParseInt(number, 10, 64); err != nil {
		return number + "u"
	}
	if number[0] == '-' {
		return "(" + number + ")"
	}
	return number
}

func cIdentifier(name string) string {
	name = kit.SnakeCase(name)
	if slices.Contains(cKeywords, name) {
		return name + "_"
	}
	return name
}

func cScalar(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "bool"
	case reflect.Float32:
		return "float"
	case reflect.Float64:
		return "double"
	case reflect.Int, reflect.Uint:
		return t.Kind().String() + "64_t"
	}
	return t.Kind().String() + "_t"
}

func cName(t *kit.Type) string {
	bare := func(t *kit.Type) string { return strings.TrimSuffix(strings.TrimPrefix(cName(t), "ls_"), "_t") }
	switch {
	case t.Name != "":
		return t.CName()
	case t.Form == kit.Text:
		return "ls_text"
	case t.Form == kit.List:
		return "ls_" + bare(t.Elem) + "_list"
	case t.Form == kit.Array:
		return fmt.Sprintf("ls_%s_array%d", bare(t.Elem), t.Go.Len())
	case t.Form == kit.Pointer:
		return cName(t.Elem) + " *"
	}
	return cScalar(t.Go)
}

func (w *cWriter) comment(indent, text string) {
	if text != "" {
		w.line("%s/* %s */", indent, strings.Join(wrap(strings.ReplaceAll(text, "*/", "* /")), "\n"+indent+" * "))
	}
}

func (w *cWriter) declare(t *kit.Type) {
	name := cName(t)
	if t.Native() || w.declared[name] {
		return
	}
	w.declared[name] = true
	if t.Name != "" {
		w.line("")
		w.comment("", w.comments[t.Package+"."+t.Name])
	}
	switch t.Form {
	case kit.Scalar:
		if t.Name != "" {
			w.line("typedef %s %s;", cScalar(t.Go), name)
		}
	case kit.Object:
		w.line("typedef struct %s { uint64_t number; } %[1]s;", name)
	case kit.List:
		w.line("typedef struct %s { const %s *items; int32_t count; } %[1]s;", name, cName(t.Elem))
	case kit.Array:
		w.line("typedef struct %s { %s at[%d]; } %[1]s;", name, cName(t.Elem), t.Go.Len())
	case kit.Struct:
		w.line("typedef struct %s {", name)
		for _, f := range t.Fields {
			w.comment("    ", w.comments[t.Package+"."+t.Name+"."+f.Name])
			w.line("    %s;", cField(f))
		}
		w.line("} %s;", name)
	}
}

func cField(f kit.Field) string {
	switch {
	case f.Type == nil:
		return fmt.Sprintf("uint%d_t private_%s[%d]", 8*f.Align, kit.SnakeCase(f.Name), f.Size/f.Align)
	case f.Type.Form == kit.Array:
		return fmt.Sprintf("%s %s[%d]", cName(f.Type.Elem), cIdentifier(f.Name), f.Type.Go.Len())
	}
	return cVariable(f, "")
}

func cVariable(f kit.Field, star string) string {
	return strings.Replace(cName(f.Type)+" "+star+cIdentifier(f.Name), "* ", "*", 1)
}

func (w *cWriter) function(f *kit.Function) {
	name := "ls_" + f.Package + "_" + kit.SnakeCase(f.Name)
	if t := owner(f); t != nil {
		name = t.CName() + "_" + kit.SnakeCase(f.Name)
	}
	if w.declared[name] { // C has one name space for types and functions
		name += "_of"
	}
	w.declared[name] = true
	parameters, body := []string{"ls_handle handle"}, []string{}
	argsAt, resultsAt, after := "NULL", "NULL", []string{}
	w.line("")
	if fields := f.Args.Fields; len(fields) > 0 {
		var names []string
		for _, field := range fields {
			parameters, names = append(parameters, cVariable(field, "")), append(names, cIdentifier(field.Name))
		}
		w.line("typedef struct %s_args { %s; } %[1]s_args;", name, strings.Join(parameters[1:], "; "))
		body, argsAt = append(body, fmt.Sprintf("%s_args args = {%s};", name, strings.Join(names, ", "))), "&args"
	}
	if fields := f.Results.Fields; len(fields) > 0 {
		var members []string
		for _, field := range fields {
			parameters, members = append(parameters, cVariable(field, "*")), append(members, cVariable(field, ""))
			after = append(after, fmt.Sprintf("if (outcome >= 0 && %s) *%[1]s = results.%[1]s;", cIdentifier(field.Name)))
		}
		w.line("typedef struct %s_results { %s; } %[1]s_results;", name, strings.Join(members, "; "))
		body, resultsAt = append(body, name+"_results results;"), "&results"
	}
	constant := "LS_KIT_" + strings.ToUpper(strings.TrimPrefix(name, "ls_"))
	w.line("#define %s UINT64_C(%#016x)", constant, f.ID)
	w.comment("", w.commentOn(f))
	w.line("static inline ls_result %s(%s) {", name, strings.Join(parameters, ", "))
	body = append(body, fmt.Sprintf("ls_result outcome = ls_kit_call(handle, %s, %s, %s, 1);", constant, argsAt, resultsAt))
	w.line("    %s\n    return outcome;\n}", strings.Join(append(body, after...), "\n    "))
}

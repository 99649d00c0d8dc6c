package main

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/capi/internal/kit"
)

const gdOpening = `# %s
class_name LockstepKit
## Physics, paths, crowds and the rest of the kit, for a game in GDScript. docs/godot.md has an example.
##
## Lengths, angles and other fractions are ints in fixed point. An object, such as a PhysicsWorld, is
## saved, hashed and rolled back if it is a variable of the state. Any other lasts until the game's
## method returns. A function that fails prints an error, which during a step ends the match.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("unused_private_class_variable")

const _Call := preload("internal/kit_call.gd")


## Runs [param action], and returns why the kit refused it, or else "". The match goes on.
static func attempt(action: Callable) -> String:
	var outer: Variant = Engine.get_meta(_Call.CAUGHT) if Engine.has_meta(_Call.CAUGHT) else null
	var errors: Array[String] = []
	Engine.set_meta(_Call.CAUGHT, errors)
	action.call()
	Engine.set_meta(_Call.CAUGHT, outer)
	return "\n".join(errors)


class _Stored:
	var _handle: int
	var _number: int:
		set(number):
			_number = number
			_handle = LockstepHandle.current_match()

`

var gdKeywords = strings.Fields("and as assert await break class const continue enum func in is match not or pass script self " +
	"signal static super var void when")

// A gdWriter names each class after its package too, since an inner class may not hide a global one of the user's.
type gdWriter struct {
	writer
	indent string
}

func (w *gdWriter) say(format string, args ...any) { w.line(w.indent+format, args...) }

func (w *gdWriter) comment(text string) {
	if text == "" {
		return
	}
	for _, line := range wrap(text) {
		w.say("## %s", line)
	}
}

func gdIdentifier(name string) string {
	name = kit.SnakeCase(name)
	switch {
	case name == "get" || name == "set": // every Object has these
		return name + "_item"
	case slices.Contains(gdKeywords, name):
		return name + "_"
	}
	return name
}

func (w *gdWriter) file() string {
	w.line(gdOpening, generatedBy)
	for _, c := range w.Constants {
		value := reflect.ValueOf(c.Value)
		name := strings.ToUpper(c.Package + "_" + kit.SnakeCase(c.Name))
		switch {
		case value.Type().Name() == "Num32":
			w.line("const %s := %d", name, value.Int()<<16)
		case value.CanInt():
			w.line("const %s := %d", name, value.Int())
		case value.CanUint():
			w.line("const %s := %d", name, int64(value.Uint()))
		}
	}
	for _, f := range w.Functions {
		isEmpty := f.Receiver == nil && strings.HasPrefix(f.Name, "Empty") // new() does that
		if t := owner(f); !isEmpty && (t == nil || t.Form == kit.Scalar) {
			w.line("")
			w.function(f)
		}
	}
	for _, t := range w.Types {
		if !t.Native() && (t.Form == kit.Struct || t.Form == kit.Object) {
			w.class(t)
		}
	}
	return w.out.String()
}

func (w *gdWriter) class(t *kit.Type) {
	w.line("\n")
	w.comment(w.comments[t.Package+"."+t.Name])
	if t.Form == kit.Object {
		empty := slices.IndexFunc(w.Functions, func(f *kit.Function) bool { return f.String() == t.Package+".Empty"+t.Name })
		w.line("class %s extends _Stored:", gdClass(t))
		w.line("\tconst _KIT_TYPE := %q\n\tconst _EMPTY := %d", t.CName(), int64(w.Functions[empty].ID))
	} else {
		w.line("class %s:", gdClass(t))
	}
	w.indent = "\t"
	if t.Form == kit.Struct {
		w.fields(t)
	}
	for _, f := range w.Functions {
		if of := owner(f); of != nil && of.Package == t.Package && of.Name == t.Name {
			w.function(f)
		}
	}
	w.indent = ""
}

func (w *gdWriter) fields(t *kit.Type) {
	var puts, takes, capacities []string
	for _, f := range t.Fields {
		name, form := gdIdentifier(f.Name), gdHidden(f.Size)
		if f.Type == nil {
			name = "_" + name
			capacities = append(capacities, fmt.Sprintf("%s = %d", name, f.Size))
		} else {
			form = gdFormOf(f.Type)
		}
		w.comment(w.comments[t.Package+"."+t.Name+"."+f.Name])
		if form.isObject {
			w.say("var %s := %s.new()", name, form.name)
		} else {
			w.say("var %s: %s", name, form.name)
		}
		at := strings.TrimSuffix(fmt.Sprintf("_at + %d", f.Offset), " + 0")
		puts, takes = append(puts, form.put(at, name)), append(takes, name+" = "+form.get(at))
	}
	if capacities != nil {
		w.say("const CAPACITY := {%s}", strings.Join(capacities, ", "))
	}
	w.line("\n\tfunc _put(_call: _Call, _at: int) -> void:\n\t\t%s", strings.Join(puts, "\n\t\t"))
	w.line("\n\tfunc _take(_call: _Call, _at: int) -> void:\n\t\t%s", strings.Join(takes, "\n\t\t"))
}

// A gdResult is what a function returns.
type gdResult struct{ name, value, ok, onFailure, comment string }

// gdResultOf gives null for a result that is not ok, and a Dictionary for several results.
func gdResultOf(f *kit.Function, start uintptr) gdResult {
	fields := f.Results.Fields
	get := func(field kit.Field) string { return gdFormOf(field.Type).get(fmt.Sprint(start + field.Offset)) }
	if len(fields) == 0 {
		return gdResult{name: "void"}
	}
	first := gdFormOf(fields[0].Type)
	if len(fields) == 1 {
		return gdResult{name: first.name, value: get(fields[0]), onFailure: first.zero}
	}
	if len(fields) == 2 && fields[1].Name == "ok" {
		result := gdResult{"Variant", get(fields[0]), get(fields[1]), "null", " It returns null in place of false."}
		if first.isObject {
			result.name = first.name
		}
		return result
	}
	var keys, pairs []string
	for _, field := range fields {
		keys, pairs = append(keys, gdIdentifier(field.Name)), append(pairs, gdIdentifier(field.Name)+" = "+get(field))
	}
	return gdResult{"Dictionary", "{" + strings.Join(pairs, ", ") + "}", "", "{}", " The Dictionary has " + strings.Join(keys, ", ") + "."}
}

func (w *gdWriter) function(f *kit.Function) {
	isMethod := w.indent != ""
	var parameters, before, after []string
	for i, field := range f.Args.Fields {
		name, at, t := gdIdentifier(field.Name), fmt.Sprint(field.Offset), field.Type
		if t.Form == kit.Pointer {
			t, at = t.Elem, "_place"+at
			before = append(before, fmt.Sprintf("var %s := _call.point(%d, %d)", at, field.Offset, t.Size))
		}
		if i == 0 && isMethod {
			name = "self"
		} else {
			parameters = append(parameters, name+": "+gdFormOf(t).name)
		}
		before = append(before, gdFormOf(t).put(at, name))
		if field.Type.Form == kit.Pointer {
			after = append(after, gdTakeBack(t, at, name))
		}
	}
	start := (f.Args.Size + 7) &^ 7
	result := gdResultOf(f, start)
	heading := "func " + gdIdentifier(f.Name)
	if !isMethod {
		prefix := f.Package
		if f.Receiver != nil {
			prefix += "_" + kit.SnakeCase(owner(f).Name)
		}
		heading = "static func " + prefix + "_" + kit.SnakeCase(f.Name)
	}
	w.line("")
	w.comment(w.commentOn(f) + result.comment)
	w.say("%s(%s) -> %s:", heading, strings.Join(parameters, ", "), result.name)
	w.say("\tvar _call := _Call.new(%d, %d)", start, start+f.Results.Size)
	body := append(before, gdEnding(int64(f.ID), after, result)...)
	for _, statement := range body {
		w.say("\t%s", statement)
	}
}

func gdEnding(id int64, after []string, result gdResult) []string {
	run := fmt.Sprintf("_call.run(%d)", id)
	if result.value != "" {
		after = append(after, "return "+result.value)
	}
	if after == nil {
		return []string{run}
	}
	if result.ok != "" {
		after = slices.Insert(after, len(after)-1, "if not "+result.ok+":", "\treturn null")
	}
	return append([]string{"if not " + run + ":", "\t" + strings.TrimSpace("return "+result.onFailure)}, after...)
}

// gdTakeBack copies what a function wrote through a pointer.
func gdTakeBack(t *kit.Type, at, name string) string {
	if t.CName() == "ls_rng" {
		return fmt.Sprintf("_call.get_rng(%s, %s)", at, name)
	}
	return fmt.Sprintf("%s._take(_call, %s)", name, at)
}

func gdClass(t *kit.Type) string {
	return strings.Replace(capital(t.Package), "3d", "3D", 1) + t.Name
}

// A gdForm is a type in GDScript, and how internal/kit_call.gd writes and reads it.
type gdForm struct {
	name, zero       string
	isObject         bool
	putter, getter   string   // the ends of the methods' names
	putWith, getWith []string // their further arguments
}

func (f gdForm) put(at, value string) string {
	return fmt.Sprintf("_call.put_%s(%s)", f.putter, strings.Join(append([]string{at, value}, f.putWith...), ", "))
}

func (f gdForm) get(at string) string {
	return fmt.Sprintf("_call.get_%s(%s)", cmp.Or(f.getter, f.putter), strings.Join(append([]string{at}, f.getWith...), ", "))
}

func gdCallable(method string, arguments []string) string {
	if arguments == nil {
		return "_call." + method
	}
	return fmt.Sprintf("_call.%s.bind(%s)", method, strings.Join(arguments, ", "))
}

// gdHidden is the form of a field that Go does not export.
func gdHidden(size uintptr) gdForm {
	count := fmt.Sprint(size)
	return gdForm{
		name: "PackedByteArray", putter: "array", putWith: []string{count, "1", "_call.put_narrow.bind(1, false)"},
		getter: "slice", getWith: []string{count},
	}
}

// gdRows is the form of a list, or with a count of an array. GDScript has no typed array of typed arrays.
func gdRows(row gdForm, size uintptr, count ...string) gdForm {
	name, _, _ := strings.Cut(row.name, "[")
	form := gdForm{name: "Array[" + name + "]", zero: "[]", putter: "list"}
	if count != nil {
		form.putter = "array"
	}
	sizes := append(count, fmt.Sprint(size))
	form.putWith = slices.Concat(sizes, []string{gdCallable("put_"+row.putter, row.putWith)})
	form.getWith = slices.Concat([]string{"[] as " + form.name}, sizes, []string{gdCallable("get_"+cmp.Or(row.getter, row.putter), row.getWith)})
	return form
}

var gdNative = map[string]gdForm{
	"ls_fixed32": {name: "int", zero: "0", putter: "compact"},
	"ls_vec2":    {name: "FixedVector2", zero: "null", isObject: true, putter: "vec2"},
	"ls_rot":     {name: "FixedVector2", zero: "null", isObject: true, putter: "vec2"}, // a cosine and a sine
	"ls_vec3":    {name: "FixedVector3", zero: "null", isObject: true, putter: "vec3"},
	"ls_quat":    {name: "FixedQuaternion", zero: "null", isObject: true, putter: "quat"},
	"ls_rng":     {name: "LockstepRandom", zero: "null", isObject: true, putter: "rng", getWith: []string{"LockstepRandom.new()"}},
}

func gdFormOf(t *kit.Type) gdForm {
	native, isNative := gdNative[t.CName()]
	switch {
	case isNative:
		return native
	case t.CName() == "ls_mat3":
		return gdRows(gdNative["ls_vec3"], t.Size/3, "3")
	case t.Form == kit.Scalar:
		return gdScalar(t)
	case t.Form == kit.Text:
		return gdForm{name: "String", zero: `""`, putter: "text"}
	case t.Form == kit.List && t.Elem.Go.Kind() == reflect.Uint8:
		return gdForm{name: "PackedByteArray", zero: "[]", putter: "bytes"}
	case t.Form == kit.List:
		return gdRows(gdFormOf(t.Elem), t.Elem.Size)
	case t.Form == kit.Array:
		return gdRows(gdFormOf(t.Elem), t.Elem.Size, fmt.Sprint(t.Go.Len()))
	case t.Form == kit.Object:
		return gdForm{name: gdClass(t), zero: "null", isObject: true, putter: "object", getWith: []string{gdClass(t)}}
	}
	return gdForm{name: gdClass(t), zero: "null", isObject: true, putter: "struct", getWith: []string{gdClass(t)}}
}

func gdScalar(t *kit.Type) gdForm {
	switch {
	case t.Go.Kind() == reflect.Bool:
		return gdForm{name: "bool", zero: "false", putter: "bool"}
	case t.Go.Kind() == reflect.Float64:
		return gdForm{name: "float", zero: "0.0", putter: "float"}
	case t.Size == 8:
		return gdForm{name: "int", zero: "0", putter: "int"}
	}
	shape := []string{fmt.Sprint(t.Size), fmt.Sprint(reflect.Zero(t.Go).CanInt())}
	return gdForm{name: "int", zero: "0", putter: "narrow", putWith: shape, getWith: shape}
}

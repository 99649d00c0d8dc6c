package codec

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const maxJSONDepth = 32

// PlainJSON returns a value as compact JSON with its keys in order, so that equal values give equal
// text. It follows json tags, MarshalJSON and MarshalText without linking encoding/json.
func PlainJSON(value any) (string, error) {
	var w plainWriter
	w.value(reflect.ValueOf(value), 0)
	return string(w.out), w.err
}

type plainWriter struct {
	out []byte
	err error
}

func (w *plainWriter) value(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case w.err != nil:
	case depth > maxJSONDepth:
		w.err = errors.New("it is nested too deeply, or refers to itself")
	case !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		w.out = append(w.out, "null"...)
	case w.own(v):
	case kind == reflect.Pointer || kind == reflect.Interface:
		w.value(v.Elem(), depth+1)
	case kind == reflect.Slice || kind == reflect.Array:
		w.out = append(w.out, '[')
		for i := range v.Len() {
			w.separate(i)
			w.value(v.Index(i), depth+1)
		}
		w.out = append(w.out, ']')
	case kind == reflect.Map || kind == reflect.Struct:
		w.object(membersOf(v), depth)
	default:
		w.scalar(v)
	}
}

func (w *plainWriter) separate(i int) {
	if i > 0 {
		w.out = append(w.out, ',')
	}
}

// own writes a value that has a form of its own.
func (w *plainWriter) own(v reflect.Value) bool {
	if !v.CanInterface() {
		return false
	}
	var text []byte
	switch m := v.Interface().(type) {
	case interface{ MarshalJSON() ([]byte, error) }:
		text, w.err = m.MarshalJSON()
	case encoding.TextMarshaler:
		text, w.err = m.MarshalText()
		text = []byte(jsonString(string(text)))
	default:
		return false
	}
	w.out = append(w.out, text...)
	return true
}

func (w *plainWriter) scalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Bool:
		w.out = strconv.AppendBool(w.out, v.Bool())
	case v.Kind() == reflect.String:
		w.out = append(w.out, jsonString(v.String())...)
	case v.CanInt():
		w.out = strconv.AppendInt(w.out, v.Int(), 10)
	case v.CanUint():
		w.out = strconv.AppendUint(w.out, v.Uint(), 10)
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		w.out = strconv.AppendFloat(w.out, v.Float(), 'f', -1, v.Type().Bits())
	default:
		w.err = fmt.Errorf("JSON has no form for the %v that it holds", v.Type())
	}
}

func (w *plainWriter) object(members map[string]reflect.Value, depth int) {
	w.out = append(w.out, '{')
	for i, name := range slices.Sorted(maps.Keys(members)) {
		w.separate(i)
		w.out = append(append(w.out, jsonString(name)...), ':')
		w.value(members[name], depth+1)
	}
	w.out = append(w.out, '}')
}

func membersOf(v reflect.Value) map[string]reflect.Value {
	members := map[string]reflect.Value{}
	if v.Kind() == reflect.Map {
		for entries := v.MapRange(); entries.Next(); {
			members[fmt.Sprint(entries.Key())] = entries.Value()
		}
		return members
	}
	for i := range v.NumField() {
		f := v.Type().Field(i)
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "-" || strings.Contains(options, "omit") && v.Field(i).IsZero():
		case f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct:
			inner := membersOf(v.Field(i))
			maps.Copy(inner, members)
			members = inner
		case f.IsExported():
			members[cmp.Or(name, f.Name)] = v.Field(i)
		}
	}
	return members
}

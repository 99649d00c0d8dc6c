package page

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
)

// AppendJSON appends plain data as JSON: numbers, strings, slices, pointers,
// maps with string keys, and structs by the names of their exported fields.
// Equal values give equal text.
//
// It stands in for encoding/json, which adds 100 KB to a wasm download and
// fails on a NaN. A game gets one from as little as 0/0 in a health bar; here
// it becomes 0, as does an infinity.
func AppendJSON(dst []byte, value any) []byte { return appendValue(dst, reflect.ValueOf(value)) }

func appendValue(dst []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool())
	case kind == reflect.String:
		return appendString(dst, v.String())
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10)
	case v.CanFloat() && math.Abs(v.Float()) <= math.MaxFloat64:
		return strconv.AppendFloat(dst, v.Float(), 'g', -1, v.Type().Bits())
	case v.CanFloat():
		return append(dst, '0')
	case kind == reflect.Struct:
		dst = append(dst, '{')
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				dst = appendMember(dst, field.Name, v.Field(i))
			}
		}
		return closeWith(dst, '}')
	case v.IsNil():
		return append(dst, "null"...)
	case kind == reflect.Pointer:
		return appendValue(dst, v.Elem())
	case kind == reflect.Slice:
		dst = append(dst, '[')
		for i := range v.Len() {
			dst = append(appendValue(dst, v.Index(i)), ',')
		}
		return closeWith(dst, ']')
	case kind == reflect.Map:
		dst = append(dst, '{')
		values := map[string]reflect.Value{}
		for entries := v.MapRange(); entries.Next(); {
			values[entries.Key().String()] = entries.Value()
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			dst = appendMember(dst, key, values[key])
		}
		return closeWith(dst, '}')
	}
	panic(fmt.Sprintf("page: a %v is not plain data", v.Type()))
}

func appendMember(dst []byte, name string, v reflect.Value) []byte {
	return append(appendValue(append(appendString(dst, name), ':'), v), ',')
}

// closeWith ends a list, in place of the comma after its last element.
func closeWith(dst []byte, bracket byte) []byte {
	if last := len(dst) - 1; dst[last] == ',' {
		dst = dst[:last]
	}
	return append(dst, bracket)
}

// appendString replaces invalid UTF-8, for which a browser would close the socket.
func appendString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' {
			dst = fmt.Appendf(dst, `\u%04x`, r)
		} else {
			dst = append(dst, string(r)...)
		}
	}
	return append(dst, '"')
}

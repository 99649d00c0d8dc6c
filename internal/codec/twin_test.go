package codec

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// plainEncode is the canonical form as its description reads, for the types in world.
func plainEncode(b []byte, v reflect.Value) []byte {
	switch name := v.Type().Name(); {
	case name == "bag":
		return plainEncode(b, v.FieldByName("form"))
	case strings.HasPrefix(name, "Tracked["):
		return plainEncode(b, v.FieldByName("cell").FieldByName("Value"))
	case strings.HasPrefix(name, "Frozen["):
		return plainEncode(b, v.FieldByName("Value"))
	}
	width := int(v.Type().Size())
	if v.Kind() == reflect.Int || v.Kind() == reflect.Uint {
		width = 8
	}
	word := func(bits uint64) []byte { return binary.LittleEndian.AppendUint64(b, bits)[:len(b)+width] }
	switch {
	case v.CanInt():
		return word(uint64(v.Int()))
	case v.CanUint():
		return word(v.Uint())
	case v.CanFloat():
		return word(uint64(math.Float32bits(float32(v.Float()))))
	case v.CanComplex():
		c := complex64(v.Complex())
		return word(uint64(math.Float32bits(real(c))) | uint64(math.Float32bits(imag(c)))<<32)
	}
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			return append(b, 1)
		}
	case reflect.String:
		return append(binary.AppendUvarint(b, uint64(v.Len())), v.String()...)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			b = binary.AppendUvarint(b, uint64(v.Len()))
		}
		for i := range v.Len() {
			b = plainEncode(b, v.Index(i))
		}
		return b
	case reflect.Struct:
		for f, value := range v.Fields() {
			if f.Tag.Get("lockstep") != "-" {
				b = plainEncode(b, value)
			}
		}
		return b
	case reflect.Pointer:
		if !v.IsNil() {
			return plainEncode(append(b, 1), v.Elem())
		}
	case reflect.Map:
		if !v.IsNil() {
			b = binary.AppendUvarint(b, uint64(v.Len()+1))
			for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), plainOrder) {
				b = plainEncode(plainEncode(b, key), v.MapIndex(key))
			}
			return b
		}
	}
	return append(b, 0)
}

func plainOrder(a, b reflect.Value) int {
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Struct:
		return cmp.Or(plainOrder(a.Field(0), b.Field(0)), plainOrder(a.Field(1), b.Field(1)))
	default:
		return cmp.Compare(a.Int(), b.Int())
	}
}

func TestShortRowsEncodeAsThePlainTwinDoes(t *testing.T) {
	type row struct {
		Soldier soldier
		Name    string
		Wide    [5]int64
		Flag    bool
		Bytes   []byte
	}
	p := planFor[[]row](t)
	for seed := range uint64(100) {
		var rows, copied []row
		p.Arbitrary(&rows, seed)
		rows = slices.Repeat(rows, 3)
		if seed%5 == 0 && len(rows) > 0 {
			rows[0].Bytes = make([]byte, 126+seed/5)
		}
		p.Copy(&copied, &rows)
		if !slices.Equal(p.Append(nil, &copied), plainEncode(nil, reflect.ValueOf(rows))) {
			t.Fatalf("seed %d: the encodings differ", seed)
		}
	}
}

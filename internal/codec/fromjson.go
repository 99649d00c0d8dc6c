package codec

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// FromJSON returns the canonical form, in at most limit bytes, of a value that encoding/json has decoded
// with UseNumber. Fields go by name, in either case, and one that is absent is zero. The schema may be hostile.
func FromJSON(schema []byte, value any, limit int) ([]byte, error) {
	root, err := parseSchema(schema)
	if err != nil {
		return nil, err
	}
	w := jsonEncoder{left: limit}
	err = w.value(root, value, "value")
	return w.out, err
}

type jsonEncoder struct {
	out  []byte
	left int // counts values too, since an empty struct has no bytes
}

func (w *jsonEncoder) value(n *node, v any, path string) error {
	w.left--
	if len(w.out) > w.left {
		return fmt.Errorf("%s makes the value too large", path)
	}
	switch n.kind {
	case kindForm, kindTracked:
		return w.value(n.elem, v, path)
	case kindPointer, kindImmutable:
		if v == nil {
			w.out = append(w.out, 0)
			return nil
		}
		w.out = append(w.out, 1)
		return w.value(n.elem, v, path)
	case kindArray, kindSlice:
		return w.list(n, v, path)
	case kindStruct, kindMap:
		object, ok := v.(map[string]any)
		switch {
		case !ok && v != nil:
			return fmt.Errorf("%s must be an object", path)
		case n.kind == kindMap:
			return w.entries(n, object, path)
		}
		return w.fields(n, maps.Clone(object), path)
	}
	return w.scalar(n, v, path)
}

func (w *jsonEncoder) scalar(n *node, v any, path string) error {
	text, isText := v.(string)
	if !isText && v != nil {
		text = fmt.Sprint(v)
	}
	var bits uint64
	var err error
	switch number := cmp.Or(text, "0"); n.kind {
	case kindString:
		if !isText && v != nil {
			return fmt.Errorf("%s must be text", path)
		}
		w.out = append(binary.AppendUvarint(w.out, uint64(len(text))), text...)
		return nil
	case kindBool:
		var set bool
		set, err = strconv.ParseBool(number)
		if set {
			bits = 1
		}
	case kindInt:
		var signed int64
		signed, err = strconv.ParseInt(number, 10, 8*n.width)
		bits = uint64(signed)
	case kindUint:
		bits, err = strconv.ParseUint(number, 10, 8*n.width)
	default:
		var number64 float64
		number64, err = strconv.ParseFloat(number, 8*n.width)
		bits = math.Float64bits(number64)
		if n.width == 4 {
			bits = uint64(math.Float32bits(float32(number64)))
		}
	}
	if err != nil {
		return fmt.Errorf("%s is %.40q, which does not fit the type %s", path, text, appendSchema(nil, n, nil))
	}
	w.out = append(w.out, binary.LittleEndian.AppendUint64(nil, bits)[:max(n.width, 1)]...)
	return nil
}

func (w *jsonEncoder) list(n *node, v any, path string) error {
	list, ok := v.([]any)
	count := len(list)
	switch {
	case !ok && v != nil:
		return fmt.Errorf("%s must be a list", path)
	case n.kind == kindSlice:
		w.out = binary.AppendUvarint(w.out, uint64(count))
	case count > n.count:
		return fmt.Errorf("%s has %d elements; the most is %d", path, count, n.count)
	default:
		count = n.count
	}
	for i := range count {
		var element any
		if i < len(list) {
			element = list[i]
		}
		if err := w.value(n.elem, element, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func (w *jsonEncoder) fields(n *node, object map[string]any, path string) error {
	names := slices.Sorted(maps.Keys(object))
	for _, f := range n.fields {
		name := f.name
		if i := slices.IndexFunc(names, func(given string) bool { return strings.EqualFold(given, name) }); i >= 0 && object[name] == nil {
			name = names[i]
		}
		if err := w.value(f.node, object[name], path+"."+f.name); err != nil {
			return err
		}
		delete(object, name)
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		return fmt.Errorf("%s has no field %.64q", path, name)
	}
	return nil
}

func (w *jsonEncoder) entries(n *node, object map[string]any, path string) error {
	if object == nil {
		w.out = append(w.out, 0)
		return nil
	}
	keys := slices.Sorted(maps.Keys(object))
	switch n.key.kind {
	case kindString:
	case kindInt, kindUint:
		slices.SortFunc(keys, compareWhole)
	default:
		return fmt.Errorf("%s is a map whose keys are neither text nor whole numbers, which JSON cannot give", path)
	}
	w.out = binary.AppendUvarint(w.out, uint64(1+len(keys)))
	for _, key := range keys {
		at := fmt.Sprintf("%s[%.64q]", path, key)
		if err := cmp.Or(w.scalar(n.key, key, at), w.value(n.elem, object[key], at)); err != nil {
			return err
		}
	}
	return nil
}

// compareWhole orders whole numbers by their digits.
func compareWhole(a, b string) int {
	negative := strings.HasPrefix(a, "-")
	order := cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	switch {
	case negative != strings.HasPrefix(b, "-"):
		return strings.Compare(a, b)
	case negative:
		return -order
	}
	return order
}

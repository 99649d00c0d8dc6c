package codec

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Migrate loads data, which was encoded under schema, into dst by field name. Fields that the data
// lacks keep the value that they have in dst; within slices, maps and pointers they are zero.
//
// A number moves to a plain number type of another size if it fits, arrays and slices stand in for
// each other, and Tracked, Immutable and pointers may come and go. Each other stored value is left
// out, and unplaced gives its path and the reason. After an error dst is unusable.
func (p *Plan[T]) Migrate(schema, data []byte, dst *T) (unplaced []string, err error) {
	stored, err := parseSchema(schema)
	if err != nil {
		return nil, err
	}
	m := migration{decoder: newDecoder(data), steps: 1<<20 + 64*int64(len(data))}
	m.memory = min(16<<20+64*int64(len(data)), maxMigratedBytes)
	err = m.finish(m.load(stored, p.root, unsafe.Pointer(dst)))
	return m.unplaced, err
}

const (
	maxUnplaced      = 1000
	maxMigratedBytes = 2 << 30

	// maxPathLength bounds the stack, which a hostile schema could fill with 200 structs to a level.
	maxPathLength = 16 * maxDepth
)

type migration struct {
	decoder
	steps    int64 // left; a hostile schema can describe endless work in no bytes
	memory   int64 // bytes left for new values
	path     []string
	unplaced []string
}

func (m *migration) note(format string, args ...any) {
	if len(m.unplaced) == maxUnplaced {
		return
	}
	m.steps -= int64(len(m.path) + len(m.unplaced)/8)
	path := strings.TrimPrefix(strings.Join(m.path, ""), ".")
	if path == "" {
		path = "state"
	}
	if line := path + ": " + fmt.Sprintf(format, args...); !slices.Contains(m.unplaced, line) {
		m.unplaced = append(m.unplaced, line)
	}
}

// load reads one value of type from into the value of type to at p, or past it if to is nil.
func (m *migration) load(from, to *node, p unsafe.Pointer) error {
	if m.steps--; m.steps < 0 {
		return errors.New("the schema describes far more values than the data holds")
	}
	if len(m.path) > maxPathLength {
		return errors.New("the value " + tooDeep)
	}
	switch {
	case to == nil && from.width != variable:
		_, err := m.take(from.width)
		return err
	case from.kind == kindTracked:
		return m.load(from.elem, to, p)
	case from.kind == kindPointer || from.kind == kindImmutable:
		return m.indirect(from, to, p)
	case to == nil:
	case to.kind == kindTracked:
		*(*mark)(p) = mark{}
		return m.load(from, to.elem, unsafe.Add(p, to.offset))
	case to.kind == kindPointer || to.kind == kindImmutable:
		return m.pointee(from, to, p)
	case to.kind == kindForm || from.kind == kindForm:
		return m.form(from, to, p)
	case !compatible(from, to):
		m.note("was %s and is now %s", describe(from), describe(to))
		return m.load(from, nil, nil)
	}
	switch from.kind {
	case kindForm:
		return m.load(from.elem, nil, nil)
	case kindStruct:
		return m.structure(from, to, p)
	case kindArray, kindSlice:
		return m.sequence(from, to, p)
	case kindMap:
		return m.mapping(from, to, p)
	case kindString:
		if to == nil {
			p = unsafe.Pointer(new(string))
		}
		return m.value(from, p)
	default:
		return m.number(from, to, p)
	}
}

func compatible(from, to *node) bool {
	integer := func(n *node) bool { return n.kind == kindInt || n.kind == kindUint }
	sequence := func(n *node) bool { return n.kind == kindArray || n.kind == kindSlice }
	if from.scalar() && (from.kind != to.kind || from.width != to.width) {
		// A named type may give its bits a meaning that depends on its size, as fixed point does.
		return to.typ.PkgPath() == "" && (from.kind == to.kind || integer(from) && integer(to))
	}
	return from.kind == to.kind || sequence(from) && sequence(to)
}

func describe(n *node) string {
	if !n.scalar() {
		return [...]string{kindString: "a string", kindArray: "an array", kindSlice: "a slice", kindMap: "a map", kindStruct: "a struct"}[n.kind]
	}
	if n.typ != nil {
		return n.typ.String()
	}
	if n.kind == kindBool {
		return "bool"
	}
	return fmt.Sprint([...]string{kindInt: "int", kindUint: "uint", kindFloat: "float"}[n.kind], 8*n.width)
}

func (m *migration) indirect(from, to *node, p unsafe.Pointer) error {
	count, err := m.header(from, 0)
	if err != nil {
		return err
	}
	if count < 0 {
		if to != nil {
			to.at(p).SetZero()
		}
		return nil
	}
	if to != nil && (to.kind == kindPointer || to.kind == kindImmutable) {
		return m.pointee(from.elem, to, p)
	}
	m.depth++
	defer func() { m.depth-- }()
	return m.load(from.elem, to, p)
}

// pointee loads a value of type from into a new target of the pointer or Immutable at p.
func (m *migration) pointee(from, to *node, p unsafe.Pointer) error {
	if err := m.afford(1, to.elem); err != nil {
		return err
	}
	m.depth++
	defer func() { m.depth-- }()
	return m.load(from, to.elem, to.newTarget(p))
}

func (m *migration) form(from, to *node, p unsafe.Pointer) error {
	if to.kind != kindForm {
		return m.load(from.elem, to, p)
	}
	if from.kind == kindForm {
		if from.version != to.version {
			m.note("was stored in version %d of its form, which is now version %d", from.version, to.version)
			return m.load(from, nil, nil)
		}
		from = from.elem
	}
	to.at(p).SetZero()
	if err := m.load(from, to.elem, unsafe.Add(p, to.offset)); err != nil {
		return err
	}
	return loaded(to, p)
}

func (m *migration) number(from, to *node, p unsafe.Pointer) error {
	raw, err := m.scalar(from)
	if err != nil {
		return err
	}
	if from.kind == kindFloat && from.width != to.width {
		value := math.Float64frombits(raw)
		if from.width == 4 {
			value = float64(math.Float32frombits(uint32(raw)))
		}
		to.at(p).SetFloat(value)
		return nil
	}
	if to.extend(raw, int(to.size)) != raw || from.kind != to.kind && int64(raw) < 0 {
		m.note("holds a value that does not fit %s", to.typ)
		return nil
	}
	to.setBits(p, raw)
	return nil
}

func (m *migration) structure(from, to *node, p unsafe.Pointer) error {
	for _, stored := range from.fields {
		var target field
		m.path = append(m.path, "."+stored.name)
		if to != nil {
			if i := to.fieldIndex(stored.name); i >= 0 {
				target = to.fields[i]
			} else {
				m.note("is no longer in the state")
			}
		}
		if err := m.load(stored.node, target.node, unsafe.Add(p, target.offset)); err != nil {
			return m.inField(stored.name, err)
		}
		m.path = m.path[:len(m.path)-1]
	}
	return nil
}

// afford charges for count new values of type n, one level further down. The stored type bounds
// neither: it may describe them in far fewer bytes, and hold inline what is now behind a pointer.
func (m *migration) afford(count int, n *node) error {
	if m.depth >= maxDepth && count > 0 {
		return errors.New("the value " + tooDeep)
	}
	if m.memory -= int64(count) * int64(n.size); m.memory < 0 {
		return errors.New("the values need far more memory than the data warrants")
	}
	return nil
}

func (m *migration) sequence(from, to *node, p unsafe.Pointer) (err error) {
	count, room := from.count, 0
	if from.kind == kindSlice {
		if count, err = m.header(from, 0); err != nil {
			return err
		}
	}
	switch {
	case to == nil:
	case to.kind == kindSlice:
		if err := m.afford(count, to.elem); err != nil {
			return err
		}
		to.at(p).SetZero()
		p, room = to.newElements(p, count), count
	default:
		if room = to.count; count > room {
			m.note("has room for only %d elements", room)
		}
	}
	m.path, m.depth = append(m.path, "[]"), m.depth+1
	for i := range count {
		if i < room {
			err = m.load(from.elem, to.elem, to.elem.index(p, i))
		} else {
			err = m.load(from.elem, nil, nil)
		}
		if err != nil {
			return m.inElement(i, err)
		}
	}
	m.path, m.depth = m.path[:len(m.path)-1], m.depth-1
	return nil
}

func (m *migration) mapping(from, to *node, p unsafe.Pointer) error {
	count, err := m.header(from, 0)
	if err != nil {
		return err
	}
	var keyType, valueType *node
	var key, value unsafe.Pointer
	if to != nil {
		if to.at(p).SetZero(); count < 0 {
			return nil
		}
		if err := m.afford(count, to.elem); err != nil {
			return err
		}
		to.at(p).Set(reflect.MakeMap(to.typ))
		keyType, valueType, key, value = to.key, to.elem, to.key.alloc(), to.elem.alloc()
	}
	m.path, m.depth = append(m.path, "[]"), m.depth+1
	for i := range count {
		if err = m.load(from.key, keyType, key); err == nil {
			err = m.load(from.elem, valueType, value)
		}
		if err != nil {
			return m.inElement(i, err)
		}
		if to != nil {
			to.at(p).SetMapIndex(keyType.at(key), valueType.at(value))
			keyType.at(key).SetZero()
			valueType.at(value).SetZero()
		}
	}
	m.path, m.depth = m.path[:len(m.path)-1], m.depth-1
	if to != nil && to.at(p).Len() < count {
		m.note("has entries whose keys are no longer distinct")
	}
	return nil
}

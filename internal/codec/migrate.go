package codec

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// Migrate loads data, which was encoded under schema, into dst by field name. Fields that the data
// lacks keep the value that they have in dst; within slices, maps and pointers they are zero.
//
// A number moves to a plain number type of another size if it fits, arrays and slices stand in for
// each other, and Tracked, Immutable and pointers may come and go. Each other stored value is left
// out, and unplaced gives its path and the reason. After an error dst is unusable.
func (p *Plan) Migrate(schema, data []byte, dst any) (unplaced []string, err error) {
	return p.MigrateWithin(0, schema, data, dst)
}

// MigrateWithin is Migrate with the limit of [Plan.DecodeWithin].
func (p *Plan) MigrateWithin(limit int64, schema, data []byte, dst any) (unplaced []string, err error) {
	stored, err := parseSchema(schema)
	if err != nil {
		return nil, err
	}
	m := migration{decoder: newDecoder(data), noted: map[site]bool{}, targets: map[[2]*node][]field{}}
	m.steps, m.outOfSteps = 1<<20+64*int64(len(data)), errors.New("the schema describes far more values than the data holds")
	if m.steps > maxSteps {
		m.steps, m.outOfSteps = maxSteps, errTooManyValues
	}
	m.limit, m.memory = limit, min(16<<20+64*int64(len(data)), maxMigratedBytes)
	err = m.finish(m.load(stored, p.root, p.address(dst)))
	return m.unplaced, err
}

const (
	maxUnplaced      = 1000
	maxMigratedBytes = 2 << 30

	// maxSteps bounds the time, since the data's length does not: a file of 32 KB can unpack to 1 GiB.
	// A value takes a step, and one that needs memory of its own takes allocationSteps more.
	maxSteps        = 1 << 26
	allocationSteps = 4

	// maxPathLength bounds the stack, which a hostile schema could fill with 200 structs to a level.
	maxPathLength = 16 * maxDepth
)

var errTooManyValues = fmt.Errorf("the state has too many values to load into a changed type; the limit is %d", maxSteps)

type migration struct {
	decoder
	steps      int64 // left; a hostile schema can describe endless work in no bytes
	outOfSteps error
	memory     int64 // bytes left for new values

	path     []label
	noted    map[site]bool
	unplaced []string

	// targets has, for a stored struct and a present one, where each stored field goes.
	targets map[[2]*node][]field
}

// A label is a field's name, or empty for any element. Its hash is of the whole path down to it.
type label struct {
	name string
	hash uint64
}

// A site is a place in the stored type, which all the rows of a slice share.
type site struct {
	path uint64
	from *node
}

func (m *migration) pathHash() uint64 {
	if len(m.path) == 0 {
		return 0
	}
	return m.path[len(m.path)-1].hash
}

func (m *migration) enter(name string, position int) {
	m.path = append(m.path, label{name, bits.RotateLeft64(m.pathHash()+uint64(position)+1, 29) * 0x9e3779b97f4a7c15})
}

func (m *migration) leave() { m.path = m.path[:len(m.path)-1] }

// note lists the present value as unplaced, unless an earlier row's has been.
func (m *migration) note(from *node, reason func() string) {
	here := site{m.pathHash(), from}
	m.steps--
	if len(m.noted) == maxUnplaced || m.noted[here] {
		return
	}
	m.noted[here] = true
	labels := make([]string, len(m.path))
	for i, l := range m.path {
		labels[i] = "." + l.name
		if l.name == "" {
			labels[i] = "[]"
		}
	}
	line := joinPath(labels) + ": " + reason()
	m.steps -= int64(len(line))
	if !slices.Contains(m.unplaced, line) {
		m.unplaced = append(m.unplaced, line)
	}
}

// load reads one value of type from into the value of type to at p, or past it if to is nil.
func (m *migration) load(from, to *node, p unsafe.Pointer) error {
	m.steps--
	if m.steps < 0 {
		return m.outOfSteps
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
		to.mark(p).Clear()
		return m.load(from, to.elem, unsafe.Add(p, to.offset))
	case to.kind == kindPointer || to.kind == kindImmutable:
		return m.pointee(from, to, p)
	case to.kind == kindForm || from.kind == kindForm:
		return m.form(from, to, p)
	case !compatible(from, to):
		m.note(from, func() string { return "was " + describe(from) + " and is now " + describe(to) })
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
		m.steps -= allocationSteps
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
			m.note(from, func() string {
				return fmt.Sprintf("was stored in version %d of its form, which is now version %d", from.version, to.version)
			})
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
		m.note(from, func() string { return "holds a value that does not fit " + to.typ.String() })
		return nil
	}
	to.setBits(p, raw)
	return nil
}

package codec

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"sync/atomic"
	"unsafe"

	"github.com/lockstep/lockstep/internal/platform/cell"
)

// maxInlineValues bounds what one struct or array of a stored schema holds without an indirection.
const maxInlineValues = 1 << 25

// ForSchema returns a plan for values that a schema describes, with no code of the game that made
// it. The plan decodes, hashes, compares and browses them as that game's does, but runs no
// validation of a Former. The legend may be empty. Both may be hostile.
func ForSchema(schema, legend []byte) (*Plan, error) {
	nodes, err := parseNodes(schema)
	if err != nil {
		return nil, err
	}
	if err := applyLegend(nodes, legend); err != nil {
		return nil, err
	}
	storage := storageTypes{}
	for _, n := range nodes {
		if n.inlineValues() > maxInlineValues {
			return nil, fmt.Errorf("the schema has a value made of more than %d others", maxInlineValues)
		}
		if n.kind == kindMap && !n.key.orderable() {
			return nil, errors.New("the schema has a map whose keys have no order")
		}
		if n.mapsItself() {
			return nil, errors.New("the schema has a map whose values are that map; only the game's own program can read it")
		}
	}
	for _, n := range nodes {
		n.typ = storage.own(n)
		n.size = n.typ.Size()
	}
	prepare(nodes)
	return newPlan(nodes[0]), nil
}

// Load is DecodeWithin into a new value. It takes no memory for data that is too short to be one.
func (p *Plan) Load(limit int64, data []byte) (any, error) {
	if len(data) < p.root.least {
		return nil, fmt.Errorf("the state has %d bytes, and its schema needs at least %d", len(data), p.root.least)
	}
	v := p.New()
	return v, p.DecodeWithin(limit, data, v)
}

func (n *node) inlineValues() int64 {
	total := int64(1)
	switch n.kind {
	case kindArray:
		total += int64(n.count) * n.elem.inlineValues()
	case kindForm, kindTracked:
		total += n.elem.inlineValues()
	case kindStruct:
		for _, f := range n.fields {
			total += f.node.inlineValues()
		}
	}
	return min(total, maxInlineValues+1)
}

func (n *node) mapsItself() bool {
	for range maxSchemaDepth {
		if n.kind != kindMap {
			return false
		}
		n = n.elem
	}
	return true
}

func (n *node) orderable() bool {
	switch n.kind {
	case kindArray:
		return n.elem.orderable()
	case kindStruct:
		for _, f := range n.fields {
			if !f.node.orderable() {
				return false
			}
		}
		return true
	}
	return n.kind <= kindString && n.kind != kindFloat
}

// storageTypes holds the Go type that each node has as a field or an element. Package reflect cannot
// make a type that contains itself, so there a slice, map or pointer is any type of its size.
type storageTypes map[*node]reflect.Type

var scalarTypes = map[[2]int]reflect.Type{
	{int(kindBool), 1}: reflect.TypeFor[bool](),
	{int(kindInt), 1}:  reflect.TypeFor[int8](), {int(kindInt), 2}: reflect.TypeFor[int16](),
	{int(kindInt), 4}: reflect.TypeFor[int32](), {int(kindInt), 8}: reflect.TypeFor[int64](),
	{int(kindUint), 1}: reflect.TypeFor[uint8](), {int(kindUint), 2}: reflect.TypeFor[uint16](),
	{int(kindUint), 4}: reflect.TypeFor[uint32](), {int(kindUint), 8}: reflect.TypeFor[uint64](),
	{int(kindFloat), 4}: reflect.TypeFor[float32](), {int(kindFloat), 8}: reflect.TypeFor[float64](),
}

// own returns the type through which n's own values are read and written.
func (s storageTypes) own(n *node) reflect.Type {
	switch n.kind {
	case kindSlice:
		return reflect.SliceOf(s.held(n.elem))
	case kindMap:
		return reflect.MapOf(s.held(n.key), s.own(n.elem))
	case kindImmutable:
		n.setBox(boxOf("Hash", reflect.TypeFor[atomic.Uint64](), s.held(n.elem)))
	}
	return s.held(n)
}

func (s storageTypes) held(n *node) reflect.Type {
	if s[n] == nil {
		s[n] = s.layOut(n)
	}
	return s[n]
}

func (s storageTypes) layOut(n *node) reflect.Type {
	switch n.kind {
	case kindString:
		return reflect.TypeFor[string]()
	case kindSlice:
		return reflect.TypeFor[[]byte]()
	case kindMap, kindPointer, kindImmutable:
		return reflect.TypeFor[unsafe.Pointer]()
	case kindArray:
		return reflect.ArrayOf(n.count, s.held(n.elem))
	case kindForm:
		return s.held(n.elem)
	case kindTracked:
		n.setBox(boxOf("Mark", reflect.TypeFor[cell.Mark](), s.held(n.elem)))
		return n.box
	case kindStruct:
		fields := make([]reflect.StructField, len(n.fields))
		for i, f := range n.fields {
			fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: s.held(f.node)}
		}
		t := reflect.StructOf(fields)
		for i := range n.fields {
			n.fields[i].offset = t.Field(i).Offset
		}
		return t
	}
	return scalarTypes[[2]int{int(n.kind), n.width}]
}

func boxOf(memoName string, memo, value reflect.Type) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: memoName, Type: memo}, {Name: "Value", Type: value}})
}

// A bareForm stands for a Former whose code is not here.
type bareForm struct{}

func (bareForm) StateForm() (any, int) { return nil, 0 }
func (bareForm) StateRestored()        {}
func (bareForm) StateLoaded() error    { return nil }

// Package codec copies, hashes, encodes, decodes and compares values of a plain Go type, by a plan
// that it compiles once from the type.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// HashAlgorithm names the way in which Hash works, for files that store hashes.
const HashAlgorithm = "xxh3-64/1"

// A Plan handles the values of one type, which it takes as pointers. It is safe for concurrent use,
// and so is a value that the calls only read. Its methods panic on a pointer to another type, and
// on a value that holds a cycle, which Audit reports as an error.
type Plan struct {
	root    *node
	pointer any     // a nil one, for its type
	top     []field // what HashFields hashes one by one
	schema  []byte
}

var plans sync.Map // reflect.Type to *Plan

// For returns the plan for T, or an error that names the field that can't be part of a state.
func For[T any]() (*Plan, error) { return Of(reflect.TypeFor[T]()) }

// Of is For with a type that is known only at run time.
func Of(t reflect.Type) (*Plan, error) {
	if known, ok := plans.Load(t); ok {
		return known.(*Plan), nil
	}
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, errors.New("big-endian CPUs are not supported")
	}
	root, err := compile(t)
	if err != nil {
		return nil, err
	}
	p := newPlan(root)
	plans.Store(t, p)
	return p, nil
}

func newPlan(root *node) *Plan {
	p := &Plan{root: root, pointer: reflect.Zero(reflect.PointerTo(root.typ)).Interface(), schema: appendSchema(nil, root, nil), top: []field{{name: "state", node: root}}}
	inner, offset := root, uintptr(0)
	for inner.kind == kindForm {
		inner, offset = inner.elem, offset+inner.offset
	}
	if inner.kind == kindStruct {
		p.top = slices.Clone(inner.fields)
		for i := range p.top {
			p.top[i].offset += offset
		}
	}
	return p
}

// New returns a pointer to a zero value.
func (p *Plan) New() any { return reflect.New(p.root.typ).Interface() }

// address returns where v points.
// address reads the two words of the interface itself. Through reflect, it is 3% of the engine's work on a tick.
func (p *Plan) address(v any) unsafe.Pointer {
	given, wanted := (*[2]unsafe.Pointer)(unsafe.Pointer(&v)), (*[2]unsafe.Pointer)(unsafe.Pointer(&p.pointer))
	if given[0] != wanted[0] {
		panic(fmt.Sprintf("lockstep: the plan for %T was given a %T", p.pointer, v))
	}
	return given[1]
}

// Clear makes the whole of v zero, scratch included.
func (p *Plan) Clear(v any) { reflect.ValueOf(v).Elem().SetZero() }

// Copy makes dst a deep copy of src. It reuses dst's memory and leaves dst's scratch alone.
func (p *Plan) Copy(dst, src any) {
	if dst != src {
		copyRows(p.root, p.address(dst), p.address(src), 1, 0)
	}
}

// Hash returns a hash of v's logical contents that is the same on every CPU.
func (p *Plan) Hash(v any) uint64 { return p.HashFields(v, nil) }

// Fields names the top-level fields, in the order of HashFields.
func (p *Plan) Fields() []string {
	names := make([]string, len(p.top))
	for i, f := range p.top {
		names[i] = f.name
	}
	return names
}

// HashFields returns Hash(v), which is the hash of the top-level fields' hashes. It stores as many
// of those in fields as fit.
func (p *Plan) HashFields(v any, fields []uint64) uint64 {
	return p.hash(v, fields, hashing, nil)
}

// Rehash returns what Hash would if it remembered nothing. The two differ once a Tracked or an
// Immutable has been written behind its back.
func (p *Plan) Rehash(v any) uint64 { return p.hash(v, nil, rehashing, nil) }

func (p *Plan) hash(v any, fields []uint64, m mode, done func(field int)) uint64 {
	buffer := hashBuffers.Get().(*[]byte)
	b, start := (*buffer)[:0], p.address(v)
	for i := range p.top {
		var hash uint64
		b, hash = hashValue(b, p.top[i].node, unsafe.Add(start, p.top[i].offset), m, 0)
		b = binary.LittleEndian.AppendUint64(b, hash)
		if i < len(fields) {
			fields[i] = hash
		}
		if done != nil {
			done(i)
		}
	}
	total := xxh3.Hash(b)
	*buffer = b
	hashBuffers.Put(buffer)
	return total
}

// Append appends v's canonical form to b.
func (p *Plan) Append(b []byte, v any) []byte {
	return appendValue(b, p.root, p.address(v), writing, 0)
}

// Decode sets dst from exactly one canonical form, which may be hostile: memory and time are
// proportional to len(data). Afterwards dst shares no memory with data or with its old self, and its
// scratch is zero. After an error dst is zero.
func (p *Plan) Decode(data []byte, dst any) error { return p.DecodeWithin(0, data, dst) }

// DecodeWithin is Decode with a limit, unless that is 0, on the bytes of memory that dst comes to own.
func (p *Plan) DecodeWithin(limit int64, data []byte, dst any) error {
	p.Clear(dst)
	d := newDecoder(data)
	d.limit = limit
	err := d.finish(d.value(p.root, p.address(dst)))
	if err != nil {
		p.Clear(dst)
	}
	return err
}

// FixedSize returns the length of the canonical form, if all values have the same.
func (p *Plan) FixedSize() (int, bool) { return max(p.root.width, 0), p.root.width != variable }

// Schema describes the type's canonical form and names its fields. Names of types and packages play no part.
func (p *Plan) Schema() []byte { return slices.Clone(p.schema) }

// Fingerprint is a hash of Schema.
func (p *Plan) Fingerprint() uint64 { return xxh3.Hash(p.schema) }

// Size estimates the memory that a copy of v takes. Immutables and strings, which copies share,
// don't count, and long slices of uneven elements are sampled.
func (p *Plan) Size(v any) int {
	return int(p.root.size) + heapSize(p.root, p.address(v), 1, 0)
}

// heapSize estimates the memory that count consecutive values of type n point to.
func heapSize(n *node, p unsafe.Pointer, count, depth int) int {
	const samples = 32
	if n.width != variable || count == 0 {
		return 0
	}
	total, seen := 0, 0
	for i := 0; i < count; i, seen = i+1+count/samples, seen+1 {
		switch at := n.index(p, i); n.kind {
		case kindStruct:
			for _, f := range n.fields {
				total += heapSize(f.node, unsafe.Add(at, f.offset), 1, depth)
			}
		case kindArray:
			total += heapSize(n.elem, at, n.count, depth)
		case kindSlice:
			first, length := n.elements(at)
			total += length*int(n.elem.size) + heapSize(n.elem, first, length, descend(n, depth))
		case kindPointer:
			if value := n.target(at); value != nil {
				total += int(n.elem.size) + heapSize(n.elem, value, 1, descend(n, depth))
			}
		case kindForm, kindTracked:
			total += heapSize(n.elem, unsafe.Add(at, n.offset), 1, depth)
		case kindMap:
			e := n.entries(at)
			total += 2*e.len()*int(n.key.size+n.elem.size) + heapSize(n.elem, e.values.UnsafePointer(), e.len(), descend(n, depth))
			e.release()
		}
	}
	return int(int64(total) * int64(count) / int64(seen))
}

// Marshal returns the canonical form of what a pointer points to. It and Unmarshal panic on
// a type that For refuses.
func Marshal(pointer any) []byte {
	root, p := rootOf(pointer)
	return appendValue(nil, root, p, writing, 0)
}

// Unmarshal reverses Marshal, into a zero value.
func Unmarshal(data []byte, pointer any) error {
	d := newDecoder(data)
	return d.finish(d.value(rootOf(pointer)))
}

func rootOf(pointer any) (*node, unsafe.Pointer) {
	v := reflect.ValueOf(pointer)
	l, err := Of(v.Type().Elem())
	if err != nil {
		panic(err)
	}
	return l.root, v.UnsafePointer()
}

package codec

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/lockstep/lockstep/internal/platform/cell"
	"github.com/lockstep/lockstep/state"
)

type kind uint8

const (
	kindBool kind = iota
	kindInt
	kindUint
	kindFloat
	kindString
	kindArray
	kindSlice
	kindMap
	kindPointer
	kindStruct
	kindForm
	kindTracked
	kindImmutable
)

// variable is the width of a type whose encodings differ in length.
const variable = -1

// A node describes one type. Those parsed from a stored schema have no Go type and no layout.
type node struct {
	kind    kind
	width   int // bytes in the canonical form, or variable
	least   int // bytes in the shortest encoding
	count   int // of an array
	version int // of a form
	elem    *node
	key     *node
	fields  []field

	typ     reflect.Type
	size    uintptr
	offset  uintptr      // of elem within a form, a Tracked or an Immutable's box
	box     reflect.Type // the cell of a Tracked, or what an Immutable points to
	memo    uintptr      // of the mark or the hash within the box
	style   *style       // of a number in a plan that was made from a schema
	scratch []field
	flat    bool // a copy is a move of its bytes, padding included
	bulk    bool // its memory is its canonical form
	lenient bool // bulk, and every bit pattern is a valid value
	id      int  // index of the field tagged "id", or -1

	copyOps   []op
	encodeOps []op
	buffers   sync.Pool // of *entries, for a map
}

type field struct {
	name   string
	offset uintptr
	inline bool
	role   role
	node   *node        // nil for scratch
	typ    reflect.Type // set for scratch

	formerNames []string // under which a save may hold it
}

func (n *node) scalar() bool { return n.kind <= kindFloat }

// at returns the value at p, settable even if it was reached through unexported fields.
func (n *node) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(n.typ, p).Elem() }

func (n *node) alloc() unsafe.Pointer { return reflect.New(n.typ).UnsafePointer() }

func (n *node) former(p unsafe.Pointer) state.Former {
	if former, ok := reflect.NewAt(n.typ, p).Interface().(state.Former); ok {
		return former
	}
	return bareForm{}
}

// setBox finds the parts of a cell.Tracked or a cell.Frozen, and returns the type of its value.
func (n *node) setBox(box reflect.Type) reflect.Type {
	memoName := "Hash"
	if n.kind == kindTracked {
		memoName = "Mark"
	}
	memo, _ := box.FieldByName(memoName)
	value, _ := box.FieldByName("Value")
	n.box, n.memo, n.offset = box, memo.Offset, value.Offset
	return value.Type
}

// mark returns that of the Tracked at p.
func (n *node) mark(p unsafe.Pointer) *cell.Mark { return (*cell.Mark)(unsafe.Add(p, n.memo)) }

// frozenHash returns where the non-empty Immutable at p remembers its hash.
func (n *node) frozenHash(p unsafe.Pointer) *atomic.Uint64 {
	return (*atomic.Uint64)(unsafe.Add(*(*unsafe.Pointer)(p), n.memo))
}

// index returns element i of a run of n that starts at p.
func (n *node) index(p unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(p, uintptr(i)*n.size)
}

// elements returns the start and length of the array or slice at p.
func (n *node) elements(p unsafe.Pointer) (unsafe.Pointer, int) {
	if n.kind == kindArray {
		return p, n.count
	}
	s := (*slice)(p)
	return s.data, s.len
}

// target returns what the pointer or Immutable at p holds, or nil.
func (n *node) target(p unsafe.Pointer) unsafe.Pointer {
	box := *(*unsafe.Pointer)(p)
	if box == nil {
		return nil
	}
	return unsafe.Add(box, n.offset)
}

// newTarget points the pointer or Immutable at p to a new zero value, and returns that.
func (n *node) newTarget(p unsafe.Pointer) unsafe.Pointer {
	target := n.elem.typ
	if n.kind == kindImmutable {
		target = n.box
	}
	*(*unsafe.Pointer)(p) = reflect.New(target).UnsafePointer()
	return n.target(p)
}

// newElements gives the nil slice at p count zero elements, and returns the first.
func (n *node) newElements(p unsafe.Pointer, count int) unsafe.Pointer {
	n.at(p).Grow(count)
	s := (*slice)(p)
	s.len = count
	return s.data
}

// bits returns the scalar at p, sign-extended if it is signed.
func (n *node) bits(p unsafe.Pointer) uint64 {
	var raw uint64
	switch n.size {
	case 1:
		raw = uint64(*(*uint8)(p))
	case 2:
		raw = uint64(*(*uint16)(p))
	case 4:
		raw = uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
	return n.extend(raw, int(n.size))
}

// extend widens the low size bytes of raw to 64 bits, by n's signedness.
func (n *node) extend(raw uint64, size int) uint64 {
	shift := 64 - 8*size
	if n.kind == kindInt {
		return uint64(int64(raw<<shift) >> shift)
	}
	return raw << shift >> shift
}

// setBits stores the low bytes of raw in the scalar at p.
func (n *node) setBits(p unsafe.Pointer, raw uint64) {
	switch n.size {
	case 1:
		*(*uint8)(p) = uint8(raw)
	case 2:
		*(*uint16)(p) = uint16(raw)
	case 4:
		*(*uint32)(p) = uint32(raw)
	default:
		*(*uint64)(p) = raw
	}
}

// slice is the layout of every Go slice.
type slice struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// maxDepth bounds nesting through pointers, slices and maps, so that a cycle or hostile bytes
// can't overflow the stack.
const maxDepth = 2000

const tooDeep = "nests more than 2000 levels deep, or holds a cycle; link by index or id instead"

func descend(n *node, depth int) int {
	if depth >= maxDepth {
		panic("lockstep: state of type " + n.typ.String() + " " + tooDeep)
	}
	return depth + 1
}

// measure works out n's sizes and fast paths. It follows only what n holds inline, which in a Go
// type is never n itself.
func (n *node) measure(done map[*node]bool) {
	if done[n] {
		return
	}
	done[n] = true
	switch n.kind {
	case kindBool, kindInt, kindUint, kindFloat:
		n.least, n.flat, n.bulk = n.width, true, uintptr(n.width) == n.size
		n.lenient = n.bulk && n.kind != kindBool
	case kindArray:
		n.elem.measure(done)
		n.width, n.least = variable, saturate(int64(n.count)*int64(n.elem.least))
		if n.elem.width != variable {
			n.width = n.least
		}
		n.flat, n.bulk, n.lenient = n.elem.flat, n.elem.bulk, n.elem.lenient
	case kindStruct:
		n.least, n.flat, n.bulk, n.lenient = 0, len(n.scratch) == 0, true, true
		fixed := true
		for _, f := range n.fields {
			f.node.measure(done)
			n.least = saturate(int64(n.least) + int64(f.node.least))
			fixed = fixed && f.node.width != variable
			n.flat = n.flat && f.node.flat
			n.bulk = n.bulk && f.node.bulk
			n.lenient = n.lenient && f.node.lenient
		}
		n.width = variable
		if fixed {
			n.width = n.least
		}
		n.bulk = n.bulk && uintptr(n.width) == n.size
		n.lenient = n.lenient && n.bulk
	case kindForm:
		n.elem.measure(done)
		n.width, n.least = n.elem.width, n.elem.least
	case kindTracked:
		n.elem.measure(done)
		n.width, n.least = variable, n.elem.least
	default:
		n.width, n.least = variable, 1
	}
}

func saturate(size int64) int { return int(min(size, 1<<31-1)) }

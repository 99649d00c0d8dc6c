package codec

// The canonical form has no padding and no field names:
//
//	bool                 one byte, 0 or 1
//	integer, float       little-endian at its own size; int and uint take 8 bytes
//	string, slice        uvarint length, then the bytes or elements
//	array, struct        the elements or fields in order, scratch left out
//	pointer, Immutable   0 for nil, or 1 and the value
//	map                  uvarint 0 for nil, or 1 + length; then key and value, in key order
//	Tracked, Former      the value, the form
//
// A value's hash is XXH3-64 of that form, in which three things are replaced by their own 8-byte
// hash: the value in a Tracked, the value in an Immutable, and each outermost stretch of fixed
// width (one value, or all the elements of a slice) of digestBytes or more. So columns are hashed
// where they lie, and unchanged parts not at all.

import (
	"encoding/binary"
	"slices"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

const digestBytes = 512

type mode uint8

const (
	writing   mode = iota
	hashing        // digests stand in for their values
	rehashing      // the same, without trusting or keeping remembered hashes
)

var hashBuffers = sync.Pool{New: func() any { return new([]byte) }}

// appendValue appends the value at p.
func appendValue(b []byte, n *node, p unsafe.Pointer, m mode, depth int) []byte {
	return appendRows(b, n, p, 1, m, depth)
}

// appendRows appends count consecutive values of type n.
func appendRows(b []byte, n *node, p unsafe.Pointer, count int, m mode, depth int) []byte {
	if n.width == variable {
		return appendVariableRows(b, n, p, count, m, depth)
	}
	size := n.width * count
	if m == writing || size < digestBytes {
		return appendFixedRows(b, n, p, count)
	}
	if n.bulk {
		return binary.LittleEndian.AppendUint64(b, xxh3.Hash(bytesAt(p, uintptr(size))))
	}
	return digest(appendFixedRows(b, n, p, count), len(b))
}

// digest replaces b[start:] by its hash.
func digest(b []byte, start int) []byte {
	return binary.LittleEndian.AppendUint64(b[:start], xxh3.Hash(b[start:]))
}

func appendFixedRows(b []byte, n *node, p unsafe.Pointer, count int) []byte {
	size := n.width * count
	if n.bulk || size == 0 {
		return append(b, bytesAt(p, uintptr(size))...)
	}
	start := len(b)
	b = slices.Grow(b, size)[:start+size]
	for first := 0; first < count; first += blockRows {
		out := unsafe.Pointer(&b[start+first*n.width])
		packRows(n, out, n.index(p, first), uintptr(n.width), n.size, min(blockRows, count-first))
	}
	return b
}

// packRows writes the canonical form of count values of fixed width, a field at a time.
func packRows(n *node, dst, src unsafe.Pointer, dstStride, srcStride uintptr, count int) {
	switch {
	case n.width == 0:
	case n.bulk:
		moveRows(dst, src, dstStride, srcStride, n.size, count)
	case n.scalar(): // an int or uint on a 32-bit CPU
		for i := range uintptr(count) {
			binary.LittleEndian.PutUint64(bytesAt(unsafe.Add(dst, i*dstStride), 8), n.bits(unsafe.Add(src, i*srcStride)))
		}
	case n.kind == kindForm:
		packRows(n.elem, dst, unsafe.Add(src, n.offset), dstStride, srcStride, count)
	case n.kind == kindArray:
		for i := range uintptr(count) {
			packRows(n.elem, unsafe.Add(dst, i*dstStride), unsafe.Add(src, i*srcStride), uintptr(n.elem.width), n.elem.size, n.count)
		}
	default:
		var packed uintptr
		for _, o := range n.encodeOps {
			to, from := unsafe.Add(dst, packed), unsafe.Add(src, o.offset)
			if o.code == opMove {
				moveRows(to, from, dstStride, srcStride, o.size, count)
				packed += o.size
			} else {
				packRows(o.node, to, from, dstStride, srcStride, count)
				packed += uintptr(o.node.width)
			}
		}
	}
}

func appendVariableRows(b []byte, n *node, p unsafe.Pointer, count int, m mode, depth int) []byte {
	for first := 0; first < count; first += blockRows {
		rows := min(blockRows, count-first)
		if rows >= 4 {
			var done bool
			b, done = appendShortRows(b, n, n.index(p, first), rows)
			if done {
				continue
			}
		}
		for row := first; row < first+rows; row++ {
			for i := range n.encodeOps {
				o := &n.encodeOps[i]
				if from := unsafe.Add(n.index(p, row), o.offset); o.code == opMove {
					b = append(b, bytesAt(from, o.size)...)
				} else {
					b = appendNode(b, o.node, from, m, depth)
				}
			}
		}
	}
	return b
}

func appendNode(b []byte, n *node, p unsafe.Pointer, m mode, depth int) []byte {
	if n.width != variable {
		return appendValue(b, n, p, m, depth)
	}
	switch n.kind {
	case kindString:
		s := *(*string)(p)
		return append(binary.AppendUvarint(b, uint64(len(s))), s...)
	case kindArray:
		return appendRows(b, n.elem, p, n.count, m, depth)
	case kindSlice:
		s := (*slice)(p)
		return appendRows(binary.AppendUvarint(b, uint64(s.len)), n.elem, s.data, s.len, m, descend(n, depth))
	case kindMap:
		return appendMap(b, n, p, m, descend(n, depth))
	case kindTracked:
		return appendTracked(b, n, p, m, depth)
	}
	value := n.target(p)
	if value == nil {
		return append(b, 0)
	}
	b, depth = append(b, 1), descend(n, depth)
	if n.kind == kindPointer || m == writing {
		return appendValue(b, n.elem, value, m, depth)
	}
	memo := n.frozenHash(p)
	hash := memo.Load()
	if hash == 0 || m == rehashing {
		b, hash = hashValue(b, n.elem, value, m, depth)
		if m == hashing {
			memo.Store(hash)
		}
	}
	return binary.LittleEndian.AppendUint64(b, hash)
}

func appendTracked(b []byte, n *node, p unsafe.Pointer, m mode, depth int) []byte {
	value := unsafe.Add(p, n.offset)
	if m == writing {
		return appendValue(b, n.elem, value, m, depth)
	}
	hash := n.mark(p).Hash()
	if hash == 0 || m == rehashing {
		b, hash = hashValue(b, n.elem, value, m, depth)
		if m == hashing {
			n.mark(p).Remember(hash)
		}
	}
	return binary.LittleEndian.AppendUint64(b, hash)
}

func appendMap(b []byte, n *node, p unsafe.Pointer, m mode, depth int) []byte {
	if n.at(p).IsNil() {
		return append(b, 0)
	}
	e := n.entries(p).sort()
	defer e.release()
	b = binary.AppendUvarint(b, uint64(e.len())+1)
	for i := range e.len() {
		b = appendValue(b, n.key, e.key(i), m, depth)
		b = appendValue(b, n.elem, e.value(i), m, depth)
	}
	return b
}

// hashValue hashes the value at p in the room after b, and returns b with any room that it gained.
func hashValue(b []byte, n *node, p unsafe.Pointer, m mode, depth int) ([]byte, uint64) {
	if n.bulk && n.width < digestBytes {
		return b, xxh3.Hash(bytesAt(p, n.size))
	}
	start := len(b)
	b = appendValue(b, n, p, m, depth)
	return b[:start], xxh3.Hash(b[start:])
}

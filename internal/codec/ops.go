package codec

import "unsafe"

// An op is one step of copying or encoding a value. Nested structs are flattened into their
// parent's ops, and neighbouring plain fields merge into one move.
type op struct {
	code   opcode
	offset uintptr
	size   uintptr // of a move, or of one element of an opColumn
	node   *node
}

type opcode uint8

const (
	opMove   opcode = iota // size plain bytes
	opColumn               // a slice whose elements move as bytes
	opNode                 // anything else, by its node
)

func appendCopyOps(ops []op, n *node, offset uintptr) []op {
	switch {
	case n.size == 0:
		return ops
	case n.flat:
		return appendMove(ops, offset, n.size)
	case n.kind == kindSlice && n.elem.flat:
		return append(ops, op{opColumn, offset, n.elem.size, n})
	case n.kind != kindStruct:
		return append(ops, op{opNode, offset, 0, n})
	}
	for i, f := range n.fields {
		if last := len(ops) - 1; i > 0 && f.node.flat && n.fields[i-1].node.flat && len(n.scratch) == 0 &&
			last >= 0 && ops[last].code == opMove && n.fields[i-1].node.size > 0 {
			// Only padding lies between the two, and one long move beats two short ones.
			ops[last].size = offset + f.offset - ops[last].offset
		}
		ops = appendCopyOps(ops, f.node, offset+f.offset)
	}
	return ops
}

// encodeOpsOf returns the ops of a struct's fields, or the single op of any other type.
func encodeOpsOf(n *node) (ops []op) {
	if n.kind != kindStruct {
		return appendEncodeOps(nil, n, 0)
	}
	for _, f := range n.fields {
		ops = appendEncodeOps(ops, f.node, f.offset)
	}
	return ops
}

func appendEncodeOps(ops []op, n *node, offset uintptr) []op {
	switch {
	case n.width == 0:
		return ops
	case n.width >= digestBytes:
		return append(ops, op{opNode, offset, 0, n})
	case n.bulk:
		return appendMove(ops, offset, n.size)
	case n.kind == kindSlice && n.elem.bulk:
		return append(ops, op{opColumn, offset, n.elem.size, n})
	case n.kind == kindString: // whose header starts as a slice's does
		return append(ops, op{opColumn, offset, 1, n})
	case n.kind == kindForm:
		return appendEncodeOps(ops, n.elem, offset+n.offset)
	case n.kind != kindStruct:
		return append(ops, op{opNode, offset, 0, n})
	}
	for _, f := range n.fields {
		ops = appendEncodeOps(ops, f.node, offset+f.offset)
	}
	return ops
}

func appendMove(ops []op, offset, size uintptr) []op {
	if last := len(ops) - 1; last >= 0 && ops[last].code == opMove && ops[last].offset+ops[last].size == offset {
		ops[last].size += size
		return ops
	}
	return append(ops, op{opMove, offset, size, nil})
}

// moveAs moves size bytes, between one and two times the size of W, as two words that may overlap.
func moveAs[W any](dst, src unsafe.Pointer, size uintptr) {
	head := *(*W)(src)
	last := size - unsafe.Sizeof(head)
	tail := *(*W)(unsafe.Add(src, last))
	*(*W)(dst), *(*W)(unsafe.Add(dst, last)) = head, tail
}

// moveRows moves size bytes from each of count rows. Choosing the word once for all rows is what
// makes short fields as cheap as compiled code.
func moveRows(dst, src unsafe.Pointer, dstStride, srcStride, size uintptr, count int) {
	switch {
	case size > 32:
		for i := range uintptr(count) {
			copy(bytesAt(unsafe.Add(dst, i*dstStride), size), bytesAt(unsafe.Add(src, i*srcStride), size))
		}
	case size >= 16:
		moveRowsAs[[16]byte](dst, src, dstStride, srcStride, size, count)
	case size >= 8:
		moveRowsAs[[8]byte](dst, src, dstStride, srcStride, size, count)
	case size >= 4:
		moveRowsAs[[4]byte](dst, src, dstStride, srcStride, size, count)
	case size >= 2:
		moveRowsAs[[2]byte](dst, src, dstStride, srcStride, size, count)
	default:
		moveRowsAs[byte](dst, src, dstStride, srcStride, size, count)
	}
}

func moveRowsAs[W any](dst, src unsafe.Pointer, dstStride, srcStride, size uintptr, count int) {
	for i := range uintptr(count) {
		moveAs[W](unsafe.Add(dst, i*dstStride), unsafe.Add(src, i*srcStride), size)
	}
}

// blockRows is how many rows each op handles before the next op takes its turn: few enough that
// they stay in the first-level cache.
const blockRows = 64

package codec

import (
	"slices"
	"unsafe"
)

// span is how both a slice and a string begin.
type span struct {
	data unsafe.Pointer
	len  int
}

// positions holds, for each row of a block, where its next bytes go.
type positions [blockRows]uint32

// appendShortRows is the fast path for up to blockRows structs of plain fields, short plain slices
// and short strings. It first finds where each row starts, so that it can then write one field of
// all rows at a time. It reports false, having appended nothing, for any other rows.
func appendShortRows(b []byte, n *node, p unsafe.Pointer, count int) ([]byte, bool) {
	var all positions
	var fixed uintptr
	next := all[:count]
	for i := range n.encodeOps {
		switch o := &n.encodeOps[i]; o.code {
		case opMove:
			fixed += o.size
		case opColumn:
			fixed++
			if !addLengths(next, unsafe.Add(p, o.offset), n.size, o.size) {
				return b, false
			}
		default:
			return b, false
		}
	}
	var total uint32
	for row, size := range next {
		next[row], total = total, total+size+uint32(fixed)
	}
	b = slices.Grow(b, int(total)+1)
	out := unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))
	for i := range n.encodeOps {
		o := &n.encodeOps[i]
		switch from := unsafe.Add(p, o.offset); {
		case o.code == opColumn:
			scatterSpans(out, next, from, n.size, o.size)
		case o.size > 32:
			for row := range next {
				copy(bytesAt(unsafe.Add(out, next[row]), o.size), bytesAt(n.index(from, row), o.size))
				next[row] += uint32(o.size)
			}
		case o.size >= 16:
			scatter[[16]byte](out, next, from, n.size, o.size)
		case o.size >= 8:
			scatter[[8]byte](out, next, from, n.size, o.size)
		case o.size >= 4:
			scatter[[4]byte](out, next, from, n.size, o.size)
		case o.size >= 2:
			scatter[[2]byte](out, next, from, n.size, o.size)
		default:
			scatter[byte](out, next, from, n.size, o.size)
		}
	}
	return b[:len(b)+int(total)], true
}

// addLengths adds the bytes of each row's span to sizes. It reports whether all are short enough
// for a one-byte length and for no digest.
func addLengths(sizes []uint32, src unsafe.Pointer, stride, elemSize uintptr) bool {
	longest := 0
	for row := range sizes {
		length := (*span)(unsafe.Add(src, uintptr(row)*stride)).len
		sizes[row] += uint32(uintptr(length) * elemSize)
		longest = max(longest, length)
	}
	return longest < 0x80 && uintptr(longest)*elemSize < digestBytes
}

// scatter stays out of line, where its loop has the registers to itself.
//
//go:noinline
func scatter[W any](out unsafe.Pointer, next []uint32, src unsafe.Pointer, stride, size uintptr) {
	for row, at := range next {
		moveAs[W](unsafe.Add(out, at), unsafe.Add(src, uintptr(row)*stride), size)
		next[row] = at + uint32(size)
	}
}

func scatterSpans(out unsafe.Pointer, next []uint32, src unsafe.Pointer, stride, elemSize uintptr) {
	for row, at := range next {
		s := (*span)(unsafe.Add(src, uintptr(row)*stride))
		to, size := unsafe.Add(out, at+1), uintptr(s.len)*elemSize
		*(*byte)(unsafe.Add(out, at)) = byte(s.len)
		next[row] = at + 1 + uint32(size)
		switch {
		case size >= 16:
			for done := uintptr(0); done < size-16; done += 16 {
				*(*[16]byte)(unsafe.Add(to, done)) = *(*[16]byte)(unsafe.Add(s.data, done))
			}
			*(*[16]byte)(unsafe.Add(to, size-16)) = *(*[16]byte)(unsafe.Add(s.data, size-16))
		case size >= 8:
			moveAs[[8]byte](to, s.data, size)
		case size >= 4:
			moveAs[[4]byte](to, s.data, size)
		case size >= 2:
			moveAs[[2]byte](to, s.data, size)
		case size == 1:
			*(*byte)(to) = *(*byte)(s.data)
		}
	}
}

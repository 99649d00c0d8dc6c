//go:build !js

package web

// A wasm module is 8 bytes of preamble and then sections, each an id, a size and a body. The body
// of the data section is a count and that many segments, which the Go linker writes as
//
//	0x00 0x41  for memory 0, at the constant address
//	address    signed LEB128
//	0x0b       end of the address
//	length     LEB128, and that many bytes
//
// It starts a new segment after every 8 zeros, up to 100,000 times. Their addresses do not
// compress, and the zeros would.

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

const (
	preambleBytes    = 8
	dataSection      = 11
	dataCountSection = 12

	// maxJoinedBytes bounds the zeros that joining may add.
	maxJoinedBytes = 64 << 20
)

var segmentStart, addressEnd = []byte{0x00, 0x41}, []byte{0x0b}

type segment struct {
	address int
	data    []byte
}

// joinSegments returns a module that starts with the same memory, from one data segment. That takes
// about 170 KB off a game's download. A module of another form is returned as it is.
func joinSegments(module []byte) []byte {
	for rest := module[min(preambleBytes, len(module)):]; len(rest) > 0 && rest[0] != dataCountSection; {
		body, after, ok := cutSized(rest[1:])
		if !ok {
			break
		}
		if rest[0] != dataSection {
			rest = after
			continue
		}
		joined, ok := join(readSegments(body))
		if !ok {
			break
		}
		body = joined.appendTo([]byte{1})
		return slices.Concat(module[:len(module)-len(rest)], binary.AppendUvarint([]byte{dataSection}, uint64(len(body))), body, after)
	}
	return module
}

func cutNumber(b []byte) (number int, rest []byte, ok bool) {
	n, width := binary.Uvarint(b)
	return int(n), b[max(width, 0):], width > 0 && n <= math.MaxInt32
}

func cutSized(b []byte) (body, rest []byte, ok bool) {
	size, b, ok := cutNumber(b)
	if !ok || size > len(b) {
		return nil, nil, false
	}
	return b[:size], b[size:], true
}

// readSegments returns nil unless every segment has the linker's form.
func readSegments(section []byte) (segments []segment) {
	count, rest, ok := cutNumber(section)
	for ; ok && count > 0; count-- {
		var s segment
		var signed []byte
		signed, ok = bytes.CutPrefix(rest, segmentStart)
		if ok {
			s.address, rest, ok = cutNumber(signed)
		}
		// The last byte of a signed number has the sign in its seventh bit.
		if !ok || signed[len(signed)-len(rest)-1]&0x40 != 0 || !bytes.HasPrefix(rest, addressEnd) {
			return nil
		}
		s.data, rest, ok = cutSized(rest[1:])
		segments = append(segments, s)
	}
	if !ok || len(rest) > 0 {
		return nil
	}
	return segments
}

func join(segments []segment) (joined segment, ok bool) {
	var start, end int64 = math.MaxInt32, 0
	for _, s := range segments {
		start, end = min(start, int64(s.address)), max(end, int64(s.address)+int64(len(s.data)))
	}
	if len(segments) == 0 || end-start > maxJoinedBytes {
		return joined, false
	}
	joined = segment{int(start), make([]byte, end-start)}
	for _, s := range segments {
		copy(joined.data[s.address-joined.address:], s.data)
	}
	return joined, true
}

func (s segment) appendTo(b []byte) []byte {
	b = binary.AppendUvarint(append(b, segmentStart...), uint64(s.address))
	if last := len(b) - 1; b[last]&0x40 != 0 {
		b[last] |= 0x80 // or it would be read as negative
		b = append(b, 0)
	}
	b = binary.AppendUvarint(append(b, addressEnd...), uint64(len(s.data)))
	return append(b, s.data...)
}

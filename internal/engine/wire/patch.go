package wire

// A patch turns a base into new data. It is a list of steps, each of which is
//
//	fresh   uvarint, and then that many bytes to append
//	copied  uvarint, the number of bytes to append from the base
//	shift   varint, where those start, counted from where the last copy ended plus fresh
//
// So a change in place has a shift of 0. zstd can take the base as a dictionary, but it
// finds nothing farther back than a few hundred kilobytes, and a state may have 64 MB.

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

const (
	blockBytes = 32 // the base is indexed at multiples of this
	minCopy    = 8  // in place; a shorter copy costs more than it saves

	// The search takes longer strides through data that is all new. They are odd, so that they still meet a block's start.
	maxStride = 63
)

// A blockIndex finds a block of the base by its hash.
type blockIndex struct {
	base   []byte
	starts []uint32
	shift  int
}

func indexBlocks(base []byte, rest func()) blockIndex {
	width := bits.Len(uint(len(base)/blockBytes)) + 1
	x := blockIndex{base, make([]uint32, 1<<width), 64 - width}
	for start := (len(base)/blockBytes - 1) * blockBytes; start >= 0; start -= blockBytes { // so the first of equal blocks stays
		*x.slot(base[start:]) = uint32(start)
		if start%stretchBytes == 0 {
			rest()
		}
	}
	return x
}

func (x blockIndex) slot(block []byte) *uint32 {
	var hash uint64
	for at := 0; at < blockBytes; at += 8 {
		hash = (bits.RotateLeft64(hash, 29) ^ binary.LittleEndian.Uint64(block[at:])) * 0x9e3779b97f4a7c15
	}
	return &x.starts[hash>>x.shift]
}

// find returns where the base holds the start of data, and looks at expected first.
func (x blockIndex) find(data []byte, expected int) (start int, found bool) {
	if expected < len(x.base) && len(data) >= minCopy && bytes.HasPrefix(x.base[expected:], data[:minCopy]) {
		return expected, true
	}
	if len(data) < blockBytes {
		return 0, false
	}
	start = int(*x.slot(data))
	return start, bytes.HasPrefix(x.base[start:], data[:blockBytes])
}

func sharedPrefix(a, b []byte) int {
	const leap = 256
	n, most := 0, min(len(a), len(b))
	for n+leap <= most && bytes.Equal(a[n:n+leap], b[n:n+leap]) {
		n += leap
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

// makePatch calls rest after each stretch of its search.
func makePatch(data, base []byte, rest func()) (patch []byte) {
	index := indexBlocks(base, rest)
	done, baseDone, rested := 0, 0, 0 // where the last copy ended in each
	addStep := func(at, from, length int) {
		patch = append(binary.AppendUvarint(patch, uint64(at-done)), data[done:at]...)
		patch = binary.AppendVarint(binary.AppendUvarint(patch, uint64(length)), int64(from-(baseDone+at-done)))
		done, baseDone = at+length, from+length
	}
	for at := 0; at < len(data); {
		if at-rested > stretchBytes {
			rested = at
			rest()
		}
		from, found := index.find(data[at:], baseDone+at-done)
		if !found {
			at += min((at-done)/256|1, maxStride)
			continue
		}
		for at > done && from > 0 && data[at-1] == base[from-1] {
			at, from = at-1, from-1
		}
		addStep(at, from, sharedPrefix(data[at:], base[from:]))
		at = done
	}
	if done < len(data) {
		addStep(len(data), 0, 0)
	}
	return patch
}

// applyPatch fails unless the result has exactly size bytes.
func applyPatch(patch, base []byte, size int) (data []byte, ok bool) {
	data = make([]byte, 0, size)
	var from int64
	for len(patch) > 0 {
		fresh, width := binary.Uvarint(patch)
		if width <= 0 || fresh > uint64(min(len(patch)-width, size-len(data))) {
			return nil, false
		}
		data, patch = append(data, patch[width:][:fresh]...), patch[width:][fresh:]
		copied, width := binary.Uvarint(patch)
		if width <= 0 || copied > uint64(size-len(data)) {
			return nil, false
		}
		shift, shiftWidth := binary.Varint(patch[width:])
		from += int64(fresh) + shift
		if shiftWidth <= 0 || from < 0 || from > int64(len(base))-int64(copied) {
			return nil, false
		}
		data, patch = append(data, base[from:][:copied]...), patch[width+shiftWidth:]
		from += int64(copied)
	}
	return data, len(data) == size
}

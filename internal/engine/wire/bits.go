// Package wire holds the byte-level tools of the protocol: bit fields, the
// chunks of the stream lane, and compression. docs/protocol.md is its
// specification.
//
// Bit fields fill each byte from its lowest bit up. A count n is written as
// k zero bits, a one bit and the low k bits of n+1, where k is the position of
// the highest set bit of n+1: 0 takes one bit, 1 and 2 take three.
package wire

import (
	"encoding/binary"
	"math/bits"
)

// A Writer appends bit fields to a buffer that it reuses. A copy of a Writer
// is a mark: assigning it back undoes what was written since.
type Writer struct {
	buf     []byte
	pending uint64
	width   uint
}

// Reset empties w.
func (w *Writer) Reset() { *w = Writer{buf: w.buf[:0]} }

// Bits writes the low n bits of v. n is at most 32.
func (w *Writer) Bits(v uint32, n uint) {
	w.pending |= (uint64(v) & (1<<(n&63) - 1)) << (w.width & 63)
	w.width += n
	if w.width >= 32 {
		w.buf = binary.LittleEndian.AppendUint32(w.buf, uint32(w.pending))
		w.pending >>= 32
		w.width -= 32
	}
}

// Flag writes one bit and returns it, so that it can guard a section.
func (w *Writer) Flag(set bool) bool {
	var bit uint32
	if set {
		bit = 1
	}
	w.Bits(bit, 1)
	return set
}

// Count writes n in fewer bits the smaller it is.
func (w *Writer) Count(n uint32) {
	k := uint(bits.Len64(uint64(n)+1) - 1)
	if k < 16 {
		w.Bits(((n+1)<<1|1)<<k, 2*k+1)
		return
	}
	w.Bits(0, k)
	w.Bits(1, 1)
	w.Bits(n+1, k)
}

// Signed writes n as a count: 0, -1, 1, -2 become 0, 1, 2, 3.
func (w *Writer) Signed(n int32) { w.Count(uint32(n<<1) ^ uint32(n>>31)) }

// Blob writes the length of p and its bytes.
func (w *Writer) Blob(p []byte) {
	w.Count(uint32(len(p)))
	for ; len(p) >= 4; p = p[4:] {
		w.Bits(binary.LittleEndian.Uint32(p), 32)
	}
	for _, b := range p {
		w.Bits(uint32(b), 8)
	}
}

// Len returns the number of bytes that Finish would.
func (w *Writer) Len() int { return len(w.buf) + int(w.width+7)/8 }

// Finish pads to a whole byte with zeros. The result is valid until Reset.
func (w *Writer) Finish() []byte {
	size := w.Len()
	w.buf = binary.LittleEndian.AppendUint32(w.buf, uint32(w.pending))[:size]
	w.pending, w.width = 0, 0
	return w.buf
}

// A Reader reads bit fields. After the first fault it returns zeros, so a
// decoder checks Failed once, before it acts on what it read.
type Reader struct {
	buf     []byte
	at, end uint64 // in bits; at is past end after a fault

	// tail is the last eight bytes, or all if there are fewer, from bit tailAt.
	tail, tailAt uint64
}

// NewReader returns a Reader of p.
func NewReader(p []byte) Reader {
	r := Reader{buf: p, end: 8 * uint64(len(p))}
	if len(p) >= 8 {
		r.tail, r.tailAt = binary.LittleEndian.Uint64(p[len(p)-8:]), r.end-64
		return r
	}
	for i := len(p) - 1; i >= 0; i-- {
		r.tail = r.tail<<8 | uint64(p[i])
	}
	return r
}

// Fail marks the input as malformed.
func (r *Reader) Fail() { r.at = r.end + 1 }

// Failed reports whether the input was cut short or malformed.
func (r *Reader) Failed() bool { return r.at > r.end }

// Remaining returns the number of whole bytes not yet read.
func (r *Reader) Remaining() int { return int((r.end - min(r.at, r.end)) / 8) }

// peek returns at least 57 bits from a position, with zeros past the end.
func (r *Reader) peek(at uint64) uint64 {
	if at >= r.tailAt {
		return r.tail >> (at - r.tailAt)
	}
	return binary.LittleEndian.Uint64(r.buf[at/8:]) >> (at % 8)
}

// Bits reads n bits. n is at most 32.
func (r *Reader) Bits(n uint) uint32 {
	at := r.at
	r.at += uint64(n)
	if r.at > r.end {
		return 0
	}
	return uint32(r.peek(at) & (1<<n - 1))
}

// Flag reads one bit.
func (r *Reader) Flag() bool {
	at := r.at
	r.at++
	return at < r.end && r.buf[at/8]>>(at%8)&1 == 1
}

// Count reads a count, and fails if it exceeds limit.
func (r *Reader) Count(limit uint32) uint32 {
	k := uint64(bits.TrailingZeros64(r.peek(r.at)))
	low := r.at + k + 1
	r.at = low + k
	if k <= 32 && r.at <= r.end {
		if n := (1<<k | r.peek(low)&(1<<k-1)) - 1; n <= uint64(limit) {
			return uint32(n)
		}
	}
	r.Fail()
	return 0
}

// Signed reads what Writer.Signed wrote.
func (r *Reader) Signed() int32 {
	n := r.Count(1<<32 - 1)
	return int32(n>>1) ^ -int32(n&1)
}

// BlobLen reads the length of a blob, and fails unless that much input is
// left. Fill then reads its bytes.
func (r *Reader) BlobLen(limit int) int {
	return int(r.Count(uint32(min(limit, r.Remaining()))))
}

// Fill reads len(p) bytes into p.
func (r *Reader) Fill(p []byte) {
	for ; len(p) >= 4; p = p[4:] {
		binary.LittleEndian.PutUint32(p, r.Bits(32))
	}
	for i := range p {
		p[i] = byte(r.Bits(8))
	}
}

// Expand returns the number nearest to near whose low n bits are low.
func Expand(low uint32, n uint, near uint32) uint32 {
	shift := 32 - n
	return near + uint32(int32((low-near)<<shift)>>shift)
}

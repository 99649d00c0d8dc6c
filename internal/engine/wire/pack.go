package wire

// A packed value is
//
//	method  1 byte: 0 stored, 1 zstd, 2 a delta from an agreed base
//	size    uvarint, the length when unpacked
//	data    for a delta, a patch that is itself packed by method 0 or 1
//
// The size comes first so that it can be refused before anything is inflated.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const (
	methodStored = iota
	methodZstd
	methodDelta

	// Below this size compression saves less than it costs.
	minCompressBytes = 200
	windowBytes      = 8 << 20

	// stretchBytes take a few milliseconds to compress.
	stretchBytes = 512 << 10
)

var errPacked = errors.New("compressed data is damaged")

var encoders sync.Pool

func newEncoder() *zstd.Encoder {
	e, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(windowBytes), zstd.WithLowerEncoderMem(true))
	if err != nil {
		panic(err) // the options are constants
	}
	return e
}

func packHeader(method byte, size int) []byte {
	return binary.AppendUvarint([]byte{method}, uint64(size))
}

// Pack returns the smallest form of data: as it is, compressed, or as a delta
// from base, which may be nil.
func Pack(data, base []byte) []byte { return PackGently(data, base, nil) }

// PackGently is Pack, and calls rest after each stretch of a long compression.
func PackGently(data, base []byte, rest func()) []byte {
	// A browser peer seldom sends anything large, and the encoder would be a
	// twelfth of its download.
	if runtime.GOOS == "js" || len(data) < minCompressBytes {
		return append(packHeader(methodStored, len(data)), data...)
	}
	delta := packDelta(data, base, rest)
	if delta != nil && len(delta) < len(data)/100 {
		return delta // what compressing could still save is not worth its time
	}
	e, ok := encoders.Get().(*zstd.Encoder)
	if !ok {
		e = newEncoder()
	}
	packed := compress(e, slices.Grow(packHeader(methodZstd, len(data)), len(data)*3/4), data, rest)
	encoders.Put(e)
	if delta != nil && len(delta) < len(packed) {
		packed = delta
	}
	if len(packed) < len(data) {
		return packed
	}
	return append(packHeader(methodStored, len(data)), data...)
}

// packDelta returns nil if the base is of no use.
func packDelta(data, base []byte, rest func()) []byte {
	if len(base) < minCompressBytes {
		return nil
	}
	patch := makePatch(data, base, func() {
		if rest != nil {
			rest()
		}
	})
	if len(patch) >= len(data) {
		return nil
	}
	return append(packHeader(methodDelta, len(data)), PackGently(patch, nil, rest)...)
}

func compress(e *zstd.Encoder, dst, data []byte, rest func()) []byte {
	if rest == nil || len(data) <= 2*stretchBytes {
		return e.EncodeAll(data, dst)
	}
	out := bytes.NewBuffer(dst)
	e.ResetContentSize(out, int64(len(data)))
	for stretch := range slices.Chunk(data, stretchBytes) {
		_, _ = e.Write(stretch) // a buffer takes everything
		rest()
	}
	_ = e.Close()
	e.Reset(nil) // or the pool would hold on to out
	return out.Bytes()
}

// UnpackedSize returns the size that packed declares.
func UnpackedSize(packed []byte) (size int, ok bool) {
	if len(packed) < 2 {
		return 0, false
	}
	n, width := binary.Uvarint(packed[1:])
	return int(n), width > 0 && n < 1<<31
}

// Unpack reverses Pack. It never inflates past the declared size, nor starts
// if that exceeds limit. The result may share packed's memory.
func Unpack(packed, base []byte, limit int) ([]byte, error) {
	size, ok := UnpackedSize(packed)
	if !ok || packed[0] > methodDelta {
		return nil, errPacked
	}
	if size > limit {
		return nil, fmt.Errorf("compressed data declares %d bytes; the limit is %d", size, limit)
	}
	_, width := binary.Uvarint(packed[1:])
	data := packed[1+width:]
	if packed[0] == methodDelta {
		return unpackDelta(data, base, size)
	}
	if packed[0] == methodZstd {
		d, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxWindow(windowBytes))
		if err != nil {
			return nil, errPacked
		}
		defer d.Close()
		data, err = d.DecodeAll(data, make([]byte, 0, size))
		if err != nil {
			return nil, errPacked
		}
	}
	if len(data) != size {
		return nil, errPacked
	}
	return data, nil
}

func unpackDelta(packedPatch, base []byte, size int) ([]byte, error) {
	if len(packedPatch) == 0 || packedPatch[0] == methodDelta {
		return nil, errPacked
	}
	patch, err := Unpack(packedPatch, nil, size)
	if err != nil {
		return nil, errPacked
	}
	data, ok := applyPatch(patch, base, size)
	if !ok {
		return nil, errPacked
	}
	return data, nil
}

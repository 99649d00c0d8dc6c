package replay

// A file is the signature, a version byte and chunks, each of which is
//
//	kind      1 byte
//	length    4 bytes, of the payload
//	checksum  4 bytes, CRC-32C of the payload
//	checksum  4 bytes, CRC-32C of the 9 bytes above
//	payload   a span, then the body, packed
//
// The second checksum tells a damaged length from a file that was cut short. The span lets a reader
// index a file without inflating it. docs/formats.md describes the bodies.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// The signature's first and last bytes show whether a transfer in text mode has altered the file.
	signature = "\x89lockstep\r\n"
	version   = 1

	chunkHeaderBytes = 13
	spanBytes        = 28
	maxBodyBytes     = 1 << 30
	maxSmallBytes    = 1 << 20 // of a body that holds neither states nor commands

	// maxInflation is more than zstd can reach, so a body that declares more is refused unread.
	maxInflation = 1 << 15
)

type chunkKind byte

const (
	chunkSetup    chunkKind = 'S'
	chunkFrames   chunkKind = 'F'
	chunkKeyframe chunkKind = 'K'
	chunkGuesses  chunkKind = 'P'
	chunkDesync   chunkKind = 'D'
	chunkGot      chunkKind = 'G'
	chunkWant     chunkKind = 'W'
	chunkDispute  chunkKind = 'X'
	chunkPadding  chunkKind = 'Z'
	chunkEnd      chunkKind = 'E'
)

// A span says which part of the log a chunk is about. That of a keyframe begins and ends at it.
type span struct {
	IndexBefore, Index uint32
	TickBefore, Tick   uint32

	// Hash is the chunk's last, in full, and belongs to frame HashIndex. That is 0 if it has none.
	HashIndex uint32
	Hash      uint64
}

type setupBody struct {
	HashAlgorithm, Build string
	Setup                []byte
}

type keyframeBody struct {
	Ledger, Schema, State []byte
}

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	spanPlan     = ledger.MustPlan[span]()
	setupPlan    = ledger.MustPlan[setupBody]()
	keyframePlan = ledger.MustPlan[keyframeBody]()
)

func pack(body []byte) ([]byte, error) {
	if len(body) > maxBodyBytes-maxSmallBytes {
		return nil, fmt.Errorf("a chunk of %d bytes is too large for a replay", len(body))
	}
	return wire.Pack(body, nil), nil
}

func writeChunk(w io.Writer, kind chunkKind, s span, body []byte) error {
	packed, err := pack(body)
	if err != nil {
		return err
	}
	return writePacked(w, kind, s, packed)
}

func writePacked(w io.Writer, kind chunkKind, s span, packed []byte) error {
	out := append(spanPlan.Append(make([]byte, chunkHeaderBytes), &s), packed...)
	payload := out[chunkHeaderBytes:]
	out[0] = byte(kind)
	binary.LittleEndian.PutUint32(out[1:], uint32(len(payload)))
	binary.LittleEndian.PutUint32(out[5:], crc32.Checksum(payload, castagnoli))
	binary.LittleEndian.PutUint32(out[9:], crc32.Checksum(out[:9], castagnoli))
	_, err := w.Write(out)
	return err
}

// logOf returns a setup as a file may hold it.
func logOf(setup lockstep.Setup) (*ledger.Setup, error) {
	data, err := setup.MarshalBinary()
	if err != nil {
		return nil, err
	}
	log, err := ledger.DecodeSetup(data)
	if err != nil {
		return nil, err
	}
	return log.Public()
}

// writeOpening begins a file of this build.
func writeOpening(w io.Writer, log *ledger.Setup) error {
	return writeSetup(w, &setupBody{codec.HashAlgorithm, runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH, log.Encode()})
}

func writeSetup(w io.Writer, body *setupBody) error {
	if _, err := w.Write(append([]byte(signature), version)); err != nil {
		return err
	}
	return writePadded(w, chunkSetup, span{}, setupPlan.Append(nil, body))
}

// markDispute comes before a chunk that shows a dispute, so that a reader knows of it without
// inflating anything.
func markDispute(w io.Writer, disputed bool) error {
	if !disputed {
		return nil
	}
	return writeChunk(w, chunkDispute, span{}, nil)
}

func spanOf(k *lockstep.Keyframe) span {
	index, tick := uint32(k.Index), uint32(k.Tick)
	return span{index, index, tick, tick, index, uint64(k.Hash)}
}

func writeKeyframe(w io.Writer, kind chunkKind, k *lockstep.Keyframe) error {
	body, err := beginKeyframe(w, k)
	if err != nil {
		return err
	}
	return writeChunk(w, kind, spanOf(k), body)
}

// beginKeyframe writes what comes before a keyframe's chunk, and returns its body.
func beginKeyframe(w io.Writer, k *lockstep.Keyframe) ([]byte, error) {
	public, err := ledger.PublicLedger(k.Ledger)
	if err != nil {
		return nil, err
	}
	return keyframePlan.Append(nil, &keyframeBody{public, k.Schema, k.State}), markDispute(w, ledger.Disputed(public))
}

// A chunk is where a reader found one.
type chunk struct {
	span
	kind   chunkKind
	offset int64 // of its header
	length int   // of its payload

	unpacked int // the size that its body declares
}

func (c chunk) end() int64 { return c.offset + chunkHeaderBytes + int64(c.length) }

func (c chunk) damaged(cause error) error {
	return fmt.Errorf("%w in the chunk at byte %d: %w", ErrDamaged, c.offset, cause)
}

// scanChunk reads the chunk at offset from r, and checks it without keeping its body.
func scanChunk(r io.Reader, offset int64, buffer []byte) (chunk, error) {
	c := chunk{offset: offset}
	short := func(err error) error {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("%w after byte %d", ErrCutShort, offset)
		}
		return err
	}
	head := buffer[:chunkHeaderBytes+spanBytes]
	if _, err := io.ReadFull(r, head); err != nil {
		return c, short(err)
	}
	if crc32.Checksum(head[:9], castagnoli) != binary.LittleEndian.Uint32(head[9:]) {
		return c, c.damaged(errors.New("its header fails its checksum"))
	}
	length, want := binary.LittleEndian.Uint32(head[1:]), binary.LittleEndian.Uint32(head[5:])
	if length < spanBytes || length > maxBodyBytes {
		return c, c.damaged(fmt.Errorf("it has %d bytes; the limit is %d", length, maxBodyBytes))
	}
	c.kind, c.length = chunkKind(head[0]), int(length)
	if err := spanPlan.Decode(head[chunkHeaderBytes:], &c.span); err != nil {
		return c, c.damaged(err)
	}
	sum := crc32.Checksum(head[chunkHeaderBytes:], castagnoli)
	for left := c.length - spanBytes; left > 0; left -= len(buffer) {
		part := buffer[:min(left, len(buffer))]
		if _, err := io.ReadFull(r, part); err != nil {
			return c, short(err)
		}
		if left == c.length-spanBytes {
			c.unpacked, _ = wire.UnpackedSize(part)
		}
		sum = crc32.Update(sum, castagnoli, part)
	}
	if sum != want {
		return c, c.damaged(errors.New("it fails its checksum"))
	}
	return c, nil
}

// unpack inflates the body of c, which the format allows up to most bytes.
func (f *File) unpack(c chunk, most int) ([]byte, error) {
	most = int(min(int64(most), int64(c.length)*maxInflation))
	if c.unpacked > f.limit && c.unpacked <= most {
		return nil, f.explain(fmt.Errorf("the chunk at byte %d unpacks to %d bytes, which is %w of %d", c.offset, c.unpacked, codec.ErrOverLimit, f.limit))
	}
	packed := make([]byte, c.length-spanBytes)
	if n, err := f.source.ReadAt(packed, c.end()-int64(len(packed))); n < len(packed) {
		return nil, err
	}
	data, err := wire.Unpack(packed, nil, min(most, f.limit))
	if err != nil {
		return nil, c.damaged(err)
	}
	return data, nil
}

// readBody unpacks and decodes the body of c.
func readBody[T any](f *File, c chunk, plan *codec.Plan, most int) (*T, error) {
	data, err := f.unpack(c, most)
	if err != nil {
		return nil, err
	}
	body := new(T)
	if err := plan.DecodeWithin(int64(len(data))+maxSmallBytes, data, body); err != nil {
		return nil, c.damaged(err)
	}
	return body, nil
}

// readStrings is readBody for a body of three byte strings. They share its memory, since one may be large.
func (f *File) readStrings(c chunk, most int) (fields [3][]byte, _ error) {
	data, err := f.unpack(c, most)
	if err != nil {
		return fields, err
	}
	for i := range fields {
		size, width := binary.Uvarint(data)
		if width <= 0 || size > uint64(len(data)-width) {
			return fields, c.damaged(errors.New("its body ends too soon"))
		}
		fields[i], data = data[width:][:size:size], data[width:][size:]
	}
	if len(data) > 0 {
		return fields, c.damaged(errors.New("bytes are left over after its body"))
	}
	return fields, nil
}

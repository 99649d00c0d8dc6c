package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// framesBody holds consecutive frames by column, so that the hashes, which don't compress, stay
// apart from what does.
type framesBody struct {
	Flags []byte // one for each frame
	Data  []byte // a uvarint length and the bytes of each frame that is not a repeat

	// Hashes has the low half of each hash. That finds the first bad tick just as well, and it is
	// most of a small game's file.
	Hashes []uint32
}

const (
	flagStepped = 1 << iota
	flagHashed
	flagRepeat // the same bytes as the frame before

	maxChunkFrames = 256
	maxChunkBytes  = 1 << 20 // a chunk ends once it has this many
)

var framesPlan = ledger.MustPlan[framesBody]()

// A batch collects frames for one chunk, in the form that a file may hold.
type batch struct {
	span
	log      *ledger.Setup
	redactor ledger.Redactor
	body     framesBody
	last     []byte
	disputed bool
}

func (b *batch) empty() bool { return len(b.body.Flags) == 0 }

func (b *batch) full() bool {
	return len(b.body.Flags) == maxChunkFrames || len(b.body.Data) >= maxChunkBytes
}

func (b *batch) add(f frame) {
	data, controls := b.redactor.Frame(b.log, f.data)
	b.disputed = b.disputed || hasControl(controls, ledger.Dispute)
	var flags byte
	if f.stepped {
		flags |= flagStepped
	}
	if b.empty() {
		b.span = span{IndexBefore: uint32(f.index - 1), TickBefore: uint32(f.tickBefore())}
	}
	b.Index, b.Tick = uint32(f.index), uint32(f.tick)
	if f.mask != 0 {
		flags |= flagHashed
		b.body.Hashes = append(b.body.Hashes, uint32(f.hash))
	}
	if f.mask == fullHash {
		b.HashIndex, b.Hash = b.Index, uint64(f.hash)
	}
	if !b.empty() && bytes.Equal(data, b.last) {
		flags |= flagRepeat
	} else {
		b.body.Data = append(binary.AppendUvarint(b.body.Data, uint64(len(data))), data...)
		b.last = b.body.Data[len(b.body.Data)-len(data):]
	}
	b.body.Flags = append(b.body.Flags, flags)
}

func hasControl(controls []ledger.Control, kind ledger.ControlKind) bool {
	return slices.ContainsFunc(controls, func(c ledger.Control) bool { return c.Kind == kind })
}

// take returns the chunk, and empties b.
func (b *batch) take() part {
	s, body, disputed := b.span, framesPlan.Append(nil, &b.body), b.disputed
	b.body, b.disputed = framesBody{b.body.Flags[:0], b.body.Data[:0], b.body.Hashes[:0]}, false
	return part{chunkFrames, s, func(w io.Writer) error {
		if err := markDispute(w, disputed); err != nil {
			return err
		}
		return writeChunk(w, chunkFrames, s, body)
	}}
}

// write adds a frame, and writes each chunk that it completes.
func (b *batch) write(w io.Writer, f frame) error {
	if b.full() || f.index != int(b.Index)+1 {
		if err := b.flush(w); err != nil {
			return err
		}
	}
	b.add(f)
	return nil
}

func (b *batch) flush(w io.Writer) error {
	if b.empty() {
		return nil
	}
	return b.take().write(w)
}

// A frame is one frame of a file.
type frame struct {
	index   int
	tick    lockstep.Tick
	stepped bool
	data    []byte

	hash, mask lockstep.Hash // mask has the bits of hash that were stored
}

func frameOf(r *lockstep.Record) frame {
	f := frame{index: r.Index, tick: r.Tick, stepped: r.Stepped, data: r.Frame}
	if r.Hashed {
		f.hash, f.mask = r.Hash, fullHash
	}
	return f
}

func (f *frame) agrees(hash lockstep.Hash) bool { return hash&f.mask == f.hash }

func (f *frame) tickBefore() lockstep.Tick {
	if f.stepped {
		return f.tick - 1
	}
	return f.tick
}

const fullHash = ^lockstep.Hash(0)

// frames returns the frames of chunk c.
func (f *File) frames(c chunk) ([]frame, error) {
	body, err := readBody[framesBody](f, c, framesPlan, f.maxFramesBytes())
	if err != nil {
		return nil, err
	}
	mismatch := func() error { return c.damaged(errors.New("its frames are not those that it declares")) }
	if len(body.Flags) != int(c.Index-c.IndexBefore) {
		return nil, mismatch()
	}
	frames := make([]frame, len(body.Flags))
	next := frame{index: int(c.IndexBefore), tick: lockstep.Tick(c.TickBefore)}
	for i, flags := range body.Flags {
		next.index++
		next.tick += lockstep.Tick(flags & flagStepped)
		next.stepped, next.hash, next.mask = flags&flagStepped != 0, 0, 0
		if flags&flagRepeat == 0 {
			size, width := binary.Uvarint(body.Data)
			if width <= 0 || size > uint64(len(body.Data)-width) {
				return nil, mismatch()
			}
			next.data, body.Data = body.Data[width:][:size], body.Data[width:][size:]
		}
		if flags&flagHashed != 0 {
			if len(body.Hashes) == 0 {
				return nil, mismatch()
			}
			next.hash, next.mask, body.Hashes = lockstep.Hash(body.Hashes[0]), 1<<32-1, body.Hashes[1:]
		}
		if next.index == int(c.HashIndex) {
			next.hash, next.mask = lockstep.Hash(c.Hash), fullHash
		}
		frames[i] = next
	}
	if next.tick != lockstep.Tick(c.Tick) || len(body.Data) > 0 || len(body.Hashes) > 0 {
		return nil, mismatch()
	}
	return frames, nil
}

// A frameCache reads frames by index, and keeps the latest chunk.
type frameCache struct {
	file   *File
	frames []frame
}

// at returns nil if the file lacks that frame.
func (c *frameCache) at(index int) (*frame, error) {
	if len(c.frames) == 0 || index < c.frames[0].index || index > c.frames[len(c.frames)-1].index {
		found, ok := firstWhere(c.file.runs, func(run chunk) bool { return int(run.Index) >= index })
		if !ok || int(found.IndexBefore) >= index {
			return nil, nil
		}
		var err error
		c.frames, err = c.file.frames(found)
		if err != nil {
			return nil, err
		}
	}
	return &c.frames[index-c.frames[0].index], nil
}

// maxFramesBytes bounds a chunk of frames: one frame may bring all that every member has pending.
func (f *File) maxFramesBytes() int {
	return int(min(int64(f.log.PendingBytes)*int64(f.log.Seats+1)+4*maxChunkBytes, maxBodyBytes))
}

package replay

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/ledger"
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

// A batch collects frames for one chunk.
type batch struct {
	span
	body framesBody
	last []byte
}

func (b *batch) empty() bool { return len(b.body.Flags) == 0 }

func (b *batch) full() bool {
	return len(b.body.Flags) == maxChunkFrames || len(b.body.Data) >= maxChunkBytes
}

func (b *batch) add(r *lockstep.Record) {
	var flags byte
	if r.Stepped {
		flags |= flagStepped
	}
	if b.empty() {
		b.span = span{IndexBefore: uint32(r.Index - 1), TickBefore: uint32(r.Tick) - uint32(flags&flagStepped)}
	}
	b.Index, b.Tick = uint32(r.Index), uint32(r.Tick)
	if r.Hashed {
		flags |= flagHashed
		b.HashIndex, b.Hash = b.Index, uint64(r.Hash)
		b.body.Hashes = append(b.body.Hashes, uint32(r.Hash))
	}
	if !b.empty() && bytes.Equal(r.Frame, b.last) {
		flags |= flagRepeat
	} else {
		b.body.Data = append(binary.AppendUvarint(b.body.Data, uint64(len(r.Frame))), r.Frame...)
		b.last = b.body.Data[len(b.body.Data)-len(r.Frame):]
	}
	b.body.Flags = append(b.body.Flags, flags)
}

// take returns the chunk's body, and empties b.
func (b *batch) take() []byte {
	data := framesPlan.Append(nil, &b.body)
	b.body = framesBody{b.body.Flags[:0], b.body.Data[:0], b.body.Hashes[:0]}
	return data
}

// A frame is one frame of a file.
type frame struct {
	index   int
	tick    lockstep.Tick
	stepped bool
	data    []byte

	hash, mask lockstep.Hash // mask has the bits of hash that were stored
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
	body, err := readBody(f.source, c, framesPlan, f.maxFramesBytes())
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
		if c.frames, err = c.file.frames(found); err != nil {
			return nil, err
		}
	}
	return &c.frames[index-c.frames[0].index], nil
}

// maxFramesBytes bounds a chunk of frames: one frame may bring all that every member has pending.
func (f *File) maxFramesBytes() int {
	return int(min(int64(f.log.PendingBytes)*int64(f.log.Seats+1)+4*maxChunkBytes, maxBodyBytes))
}

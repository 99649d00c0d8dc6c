package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"sort"
	"sync"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

var (
	// ErrCutShort says that a file ends before its writer finished it.
	ErrCutShort = errors.New("the file was cut short")
	// ErrDamaged says that a file's bytes are not those that were written.
	ErrDamaged = errors.New("the file is damaged")
	// ErrNotRecorded says that a tick lies outside a recording, or in a gap of it.
	ErrNotRecorded = errors.New("not in the recording")
)

// A File is an open recording, saved game or desync report. It holds an index in memory and reads
// the rest on demand. It is safe for concurrent use.
type File struct {
	source io.ReaderAt
	closer io.Closer
	info   Info
	log    *ledger.Setup // without the saved state and the settings, which may be large, and are in info
	limit  int           // on the bytes of one body, unpacked

	runs      []chunk // of frames, in order
	keyframes []chunk // by index
	guesses   []chunk
	sides     map[chunkKind]chunk

	plans *sync.Map // by the hash of a stored schema
}

// Info is what a file holds.
type Info struct {
	Setup lockstep.Setup

	// Match is the same in all recordings of one networked match, which [Join] can put together.
	Match uint64

	// Content is the [lockstep.Game.Content] of the build that played the match.
	Content uint64

	// Build names the compiler and platform that wrote the file.
	Build         string
	HashAlgorithm string

	// KitRevision is the [lockstep.KitRevision] of the build that played the match.
	KitRevision int

	// FirstTick and LastTick are those of the first and last state that can be played.
	FirstTick, LastTick lockstep.Tick

	// Gaps are where the recording peer loaded a keyframe and did not run the frames.
	Gaps []Gap

	// FinalHash is the last hash recorded, if Hashed. A desync report has none.
	FinalHash lockstep.Hash
	Hashed    bool

	// Disputed says that play went on from a state that no majority held; see [lockstep.EventDisputed].
	Disputed bool

	Frames, Keyframes int
	Predictions       bool

	// Desync is set in a desync report. Its Evidence holds only the builds.
	Desync *lockstep.Desync

	// Incomplete is nil for a whole file. Otherwise it says why only this much can be played, and
	// wraps [ErrCutShort] or [ErrDamaged].
	Incomplete error
}

// A Gap is the ticks after After and before Resumes.
type Gap struct{ After, Resumes lockstep.Tick }

// Open opens a file, and checks all its checksums. Damage after the setup is not an error: see
// [Info.Incomplete].
func Open(path string) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f, err := Read(source)
	if err != nil {
		source.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.closer = source
	return f, nil
}

// Read is [Open] for bytes that are elsewhere, such as in a [bytes.Reader]. They must stay
// unchanged while the File is in use.
func Read(source io.ReaderAt) (*File, error) {
	r := bufio.NewReader(io.NewSectionReader(source, 0, 1<<62))
	if err := readSignature(r); err != nil {
		return nil, err
	}
	f := &File{source: source, sides: map[chunkKind]chunk{}, plans: new(sync.Map)}
	buffer := make([]byte, 32<<10)
	first, err := scanChunk(r, int64(len(signature)+1), buffer)
	if err != nil {
		return nil, fmt.Errorf("its setup can't be read: %w", err)
	}
	c := first
	for c.kind != chunkEnd && err == nil {
		c, err = scanChunk(r, c.end(), buffer)
		if err == nil {
			err = f.add(c)
		}
	}
	if err == nil {
		if _, end := r.ReadByte(); end == nil {
			err = fmt.Errorf("%w: more data follows its end at byte %d", ErrDamaged, c.end())
		}
	}
	if err != nil && !errors.Is(err, ErrCutShort) && !errors.Is(err, ErrDamaged) {
		return nil, err
	}
	f.info.Incomplete, f.limit = err, limitForFile(max(c.offset, first.end()))
	if err := f.readSetup(first); err != nil {
		return nil, fmt.Errorf("its setup can't be read: %w", err)
	}
	if c, ok := f.sides[chunkDesync]; ok {
		f.info.Desync, err = f.readDesync(c)
		if err != nil {
			f.info.Incomplete = err
		}
	}
	f.survey()
	return f, nil
}

func readSignature(r io.Reader) error {
	head := make([]byte, len(signature)+1)
	n, err := io.ReadFull(r, head)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return err
	case n == 0:
		return errors.New("the file is empty")
	case n < len(head) && string(head[:n]) == signature[:n]:
		return fmt.Errorf("%w after byte %d", ErrCutShort, n)
	case string(head[:len(signature)]) == signature:
	case bytes.Contains(head, []byte(signature[1:9])) && head[0] >= 0x80:
		return fmt.Errorf("%w: it was converted as text; copy it in binary mode", ErrDamaged)
	default:
		return errors.New("the file is not a lockstep replay")
	}
	if got := head[len(signature)]; got != version {
		return fmt.Errorf("the file has format version %d, and this build reads version %d", got, version)
	}
	return nil
}

func (f *File) readSetup(c chunk) error {
	if c.kind != chunkSetup {
		return c.damaged(errors.New("it is not the setup"))
	}
	body, err := f.readStrings(c, ledger.MaxSetupBytes+maxSmallBytes)
	if err != nil {
		return err
	}
	if len(body[0])+len(body[1]) > maxSmallBytes {
		return c.damaged(errors.New("the name of its build is too long"))
	}
	f.info.HashAlgorithm, f.info.Build = string(body[0]), string(body[1])
	f.log, err = ledger.DecodeSetup(body[2])
	if err != nil {
		return err
	}
	f.info.KitRevision, f.info.Match, f.info.Content = int(f.log.Kit), f.log.Match, f.log.Content
	err = f.info.Setup.UnmarshalBinary(body[2])
	f.setLimit(f.limit)
	f.log.SavedState, f.log.Settings = nil, nil
	return err
}

// add indexes a chunk. It passes over kinds that a later build may add.
func (f *File) add(c chunk) error {
	if c.Index >= 1<<31-1 || c.IndexBefore > c.Index || c.TickBefore > c.Tick {
		return c.damaged(errors.New("its range of frames is impossible"))
	}
	switch c.kind {
	case chunkFrames:
		var last chunk
		if len(f.runs) > 0 {
			last = f.runs[len(f.runs)-1]
		}
		if count := c.Index - c.IndexBefore; count == 0 || count > maxChunkFrames || c.IndexBefore < last.Index || c.TickBefore < last.Tick {
			return c.damaged(errors.New("its frames are out of order"))
		}
		f.runs = append(f.runs, c)
	case chunkKeyframe:
		f.keyframes = append(f.keyframes, c)
	case chunkGuesses:
		f.guesses = append(f.guesses, c)
	case chunkGot, chunkWant, chunkDesync:
		f.sides[c.kind] = c
	case chunkDispute:
		f.info.Disputed = true
	}
	return nil
}

// survey works out which ticks can be played: those that frames lead to, from the start or from a
// keyframe.
func (f *File) survey() {
	slices.SortStableFunc(f.keyframes, func(a, b chunk) int { return cmp.Compare(a.Index, b.Index) })
	// Verify checks one keyframe for each frame, so a seek must not be able to reach a second.
	f.keyframes = slices.CompactFunc(f.keyframes, func(a, b chunk) bool { return a.Index == b.Index })
	info := &f.info
	info.Keyframes, info.Predictions = len(f.keyframes), len(f.guesses) > 0
	at := span{Tick: ledger.New(f.log).Tick}
	info.FirstTick = lockstep.Tick(at.Tick)
	for {
		next, ok := firstWhere(f.runs, func(c chunk) bool { return c.Index > at.Index })
		if ok && next.IndexBefore <= at.Index {
			info.Frames += int(next.Index - at.Index)
		} else {
			next, ok = f.keyframeAfter(int(at.Index))
			if !ok {
				break
			} else if at.Index == 0 {
				info.FirstTick = lockstep.Tick(next.Tick)
			} else if next.Tick > at.Tick+1 {
				info.Gaps = append(info.Gaps, Gap{lockstep.Tick(at.Tick), lockstep.Tick(next.Tick)})
			}
		}
		at = next.span
		if at.HashIndex != 0 && info.Desync == nil {
			info.FinalHash, info.Hashed = lockstep.Hash(at.Hash), true
		}
	}
	info.LastTick = lockstep.Tick(at.Tick)
}

// firstWhere returns the first of chunks for which reached holds. It must hold for all after it.
func firstWhere(chunks []chunk, reached func(chunk) bool) (chunk, bool) {
	if i := sort.Search(len(chunks), func(i int) bool { return reached(chunks[i]) }); i < len(chunks) {
		return chunks[i], true
	}
	return chunk{}, false
}

func (f *File) keyframeAfter(index int) (chunk, bool) {
	return firstWhere(f.keyframes, func(c chunk) bool { return int(c.Index) > index })
}

func (f *File) keyframeAt(index int) (chunk, bool) {
	c, ok := f.keyframeAfter(index - 1)
	return c, ok && int(c.Index) == index
}

func (f *File) keyframe(c chunk) (*lockstep.Keyframe, error) {
	body, err := f.readStrings(c, maxBodyBytes)
	if err != nil {
		return nil, err
	}
	return &lockstep.Keyframe{
		Index: int(c.Index), Tick: lockstep.Tick(c.Tick), Hash: lockstep.Hash(c.Hash),
		Ledger: body[0], Schema: body[1], State: body[2],
	}, nil
}

// Info describes the file.
func (f *File) Info() Info { return f.info }

// Records yields what a [lockstep.Simulation] needs to run the file from its start: each frame, and
// a keyframe wherever frames are missing. Only some frames are Hashed, since a file keeps most
// hashes in part; [Verify] checks them all.
func (f *File) Records() iter.Seq2[*lockstep.Record, error] {
	return func(yield func(*lockstep.Record, error) bool) {
		frames := frameCache{file: f}
		for r := (lockstep.Record{}); ; {
			next, err := frames.at(r.Index + 1)
			if next != nil {
				r = lockstep.Record{Kind: lockstep.RecordFrame, Index: next.index, Tick: next.tick, Stepped: next.stepped, Frame: next.data}
				if next.mask == fullHash {
					r.Hash, r.Hashed = next.hash, true
				}
			} else if c, ok := f.keyframeAfter(r.Index); ok && err == nil {
				r = lockstep.Record{Kind: lockstep.RecordKeyframe, Index: int(c.Index), Tick: lockstep.Tick(c.Tick)}
				r.Keyframe, err = f.keyframe(c)
			} else if err == nil {
				return
			}
			if err != nil {
				yield(nil, err)
				return
			}
			record := r
			record.Setup = f.info.Setup
			if !yield(&record, nil) {
				return
			}
		}
	}
}

// Close releases a file from [Open].
func (f *File) Close() error {
	if f.closer == nil {
		return nil
	}
	return f.closer.Close()
}

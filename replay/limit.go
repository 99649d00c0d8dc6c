package replay

// A few kilobytes can unpack to a gigabyte, and a byte of that can decode to dozens. So each file has
// a limit on what one body may unpack to, which also bounds the memory and the work of running it.
// docs/formats.md has the figures.

import (
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay/internal/memcap"
)

const (
	// leastLimit admits a setup with the largest file that a setting may have.
	leastLimit = lockstep.MaxFileBytes + maxSmallBytes

	// A file, or a state that the game's New makes, earns this many times its own size.
	limitFactor = 4

	// memoryShare is how many times the limit a re-run may have in memory, garbage included.
	memoryShare = 16
)

// ErrTooLarge says that a file needs far more memory or work than its size accounts for. If it is
// genuine, it opens with a higher GOMEMLIMIT, or [debug.SetMemoryLimit].
var ErrTooLarge = errors.New("the file asks for too much memory")

var memoryCap = sync.OnceValue(memcap.Bytes)

// limitForFile is limitFor for a file's size. Anybody can pad a file, so that earns no more than
// the process may have.
func limitForFile(bytes int64) int { return limitFor(min(bytes, memoryCap()/memoryShare/limitFactor)) }

func limitFor(bytes int64) int {
	limit := max(leastLimit, limitFactor*bytes)
	if memory := debug.SetMemoryLimit(-1); memory != math.MaxInt64 {
		limit = max(limit, memory/memoryShare)
	}
	return int(min(limit, maxBodyBytes))
}

// writePadded is writeChunk for a body without which a file is of no use. If that would be over
// the limit, it makes the file long enough to earn it.
func writePadded(w io.Writer, kind chunkKind, s span, body []byte) error {
	packed, err := pack(body)
	if err == nil {
		err = writePacked(w, kind, s, packed)
	}
	if short := len(body)/limitFactor - len(packed); err == nil && len(body) > leastLimit && short > 0 {
		return writePacked(w, chunkPadding, span{}, make([]byte, short))
	}
	return err
}

// explain says what to do about an error that comes from the limit.
func (f *File) explain(err error) error {
	if !errors.Is(err, codec.ErrOverLimit) || errors.Is(err, ErrTooLarge) {
		return err
	}
	return fmt.Errorf("%w: %w; if you trust it, set GOMEMLIMIT to %dGiB or more", ErrTooLarge, err, 2*memoryShare*int64(f.limit)>>30)
}

// fitTo returns f with a limit that admits the states of its game, if they are large from the start.
func fitTo(game *core.Game, f *File) *File {
	large := func(c chunk) bool { return c.unpacked > f.limit/limitFactor }
	if !slices.ContainsFunc(f.keyframes, large) && !large(f.sides[chunkGot]) {
		return f
	}
	sim, err := core.NewSimulation(game, f.info.Setup)
	if err != nil || len(f.log.SavedLedger) > 0 {
		return f // a saved state is the file's word, not the game's
	}
	fitted := *f
	fitted.setLimit(max(f.limit, limitFor(int64(len(sim.Plan().Append(nil, sim.State()))))))
	return &fitted
}

// affordCopies fails if a state is too large for the further copies of it that a diagnosis takes.
func affordCopies(f *File, sim *core.Simulation) error {
	if size := sim.Plan().Size(sim.State()); size > f.limit {
		return f.explain(fmt.Errorf("its state takes %d bytes, which for a diagnosis is %w of %d", size, codec.ErrOverLimit, f.limit))
	}
	return nil
}

func (f *File) setLimit(limit int) {
	f.limit, f.info.Setup = limit, f.info.Setup.Limited(limit)
}

package replay

import (
	"errors"
	"fmt"
	"maps"
	"math"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A guess is a frame as the recording peer ran it ahead of the log.
type guess struct {
	Index, Tick uint32
	Sealed      uint32 // the last index of the log that the peer held at the time
	Frame       string
}

const (
	maxChunkGuesses = 1024

	// maxCorrectionFrames is well beyond the widest prediction window.
	maxCorrectionFrames = 256
)

var guessesPlan = ledger.MustPlan[[]guess]()

// A Correction is one rollback of the recording peer: it had shown ticks First to Last, and ran
// them again because its guess for First was wrong.
type Correction struct {
	First, Last lockstep.Tick

	// The frames after index base, as the peer had them before and after. They begin before First
	// where the peer still had earlier guesses to settle.
	base          int
	before, after []string
}

// A timeline follows what the peer believed, guess by guess.
type timeline struct {
	log     frameCache
	guesses map[uint32]guess // beyond sealed
	sealed  uint32
	held    int   // bytes of guesses
	work    int64 // see ledger.Charge
}

func (t *timeline) tooLarge() error {
	file := t.log.file
	return file.explain(fmt.Errorf("its corrections are %w of %d bytes", codec.ErrOverLimit, file.limit))
}

// between returns the frames after index base up to last, or false if some are unknown.
func (t *timeline) between(base, last uint32) ([]string, bool, error) {
	frames := make([]string, 0, last-base)
	bytes := 0
	for index := base + 1; index <= last; index++ {
		if g, ok := t.guesses[index]; ok {
			frames = append(frames, g.Frame)
			continue
		}
		f, err := t.log.at(int(index))
		if f == nil {
			return nil, false, err
		}
		bytes += len(f.data)
		if bytes > t.log.file.limit {
			return nil, false, t.tooLarge()
		}
		frames = append(frames, string(f.data))
	}
	if err := ledger.Charge(&t.work, int64(bytes), t.log.file.limit); err != nil {
		return nil, false, t.tooLarge()
	}
	return frames, true, nil
}

// tickAt returns the tick that the frames up to index lead to.
func (t *timeline) tickAt(index uint32) (lockstep.Tick, error) {
	if g, ok := t.guesses[index]; ok {
		return lockstep.Tick(g.Tick), nil
	}
	next, err := t.log.at(int(index) + 1)
	if next == nil {
		return math.MaxUint32, err
	}
	return next.tickBefore(), nil
}

func (t *timeline) add(g guess) {
	if g.Sealed != t.sealed || len(t.guesses) > maxCorrectionFrames {
		maps.DeleteFunc(t.guesses, func(index uint32, old guess) bool {
			stale := index <= g.Sealed || index > g.Index || index+maxCorrectionFrames < g.Index
			if stale {
				t.held -= len(old.Frame)
			}
			return stale
		})
	}
	t.sealed = g.Sealed
	if g.Index > g.Sealed {
		t.held += len(g.Frame) - len(t.guesses[g.Index].Frame)
		t.guesses[g.Index] = g
	}
}

// Corrections lists the rollbacks of a peer that recorded its predictions, in the order in which
// they happened.
func (f *File) Corrections() ([]Correction, error) {
	c := corrector{timeline: timeline{log: frameCache{file: f}, guesses: map[uint32]guess{}}}
	for _, stored := range f.guesses {
		guesses, err := readBody[[]guess](f, stored, guessesPlan, f.maxFramesBytes())
		if err != nil {
			return nil, err
		}
		if err := ledger.Charge(&c.work, int64(stored.unpacked), f.limit); err != nil {
			return nil, c.tooLarge()
		}
		for _, g := range *guesses {
			if err := c.follow(g); err != nil {
				return nil, err
			}
		}
	}
	err := c.settle()
	return c.found, err
}

// A corrector compares what the peer believed when it last reached a new frame with what it
// believed on coming back to that frame.
type corrector struct {
	timeline
	shown  guess // the furthest so far
	base   uint32
	before []string
	found  []Correction
	bytes  int
}

func (c *corrector) follow(g guess) error {
	c.add(g)
	if c.held > c.log.file.limit {
		return c.tooLarge()
	}
	if g.Index <= c.shown.Index {
		return nil
	}
	if err := c.settle(); err != nil {
		return err
	}
	c.shown, c.base, c.before = g, min(g.Sealed, g.Index), nil
	if g.Index-c.base > maxCorrectionFrames {
		return nil
	}
	var err error
	c.before, _, err = c.between(c.base, g.Index)
	return err
}

func (c *corrector) settle() error {
	if len(c.before) == 0 {
		return nil
	}
	after, known, err := c.between(c.base, c.shown.Index)
	if !known {
		return err
	}
	for i := range after {
		if after[i] == c.before[i] {
			continue
		}
		right, err := c.tickAt(c.base + uint32(i))
		if err != nil || right >= lockstep.Tick(c.shown.Tick) {
			return err // no tick ran on the wrong frames, as during a pause
		}
		for k := range after {
			c.bytes += 32 + len(after[k]) + len(c.before[k])
		}
		if c.bytes/2 > c.log.file.limit {
			return c.tooLarge()
		}
		c.found = append(c.found, Correction{right + 1, lockstep.Tick(c.shown.Tick), int(c.base), c.before, after})
		break
	}
	return nil
}

// SeekCorrection shows a tick from c.First to c.Last as the recording peer had it: before the
// rollback, or after it if corrected. The next Step or Seek returns to the log.
func (p *AnyPlayer) SeekCorrection(c Correction, tick lockstep.Tick, corrected bool) error {
	if tick < c.First || tick > c.Last {
		return fmt.Errorf("tick %d is not in the correction of ticks %d to %d", tick, c.First, c.Last)
	}
	next, err := p.frames.at(c.base + 1)
	if next == nil {
		return errors.Join(err, fmt.Errorf("the start of the correction at tick %d is %w", c.First, ErrNotRecorded))
	}
	// Frames without a step may lie between the start of that tick and the base.
	p.astray = p.astray || p.sim.Index() > c.base
	err = p.Seek(next.tickBefore())
	for err == nil && p.sim.Index() < c.base {
		_, err = p.advance()
	}
	frames := c.before
	if corrected {
		frames = c.after
	}
	for _, data := range frames {
		if err == nil && p.sim.Tick() < tick {
			p.astray, err = true, p.sim.Apply([]byte(data))
		}
	}
	return err
}

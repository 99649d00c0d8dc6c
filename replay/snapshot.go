package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
)

// A keyframe carries the schema of its state, and the setup says how its numbers are shown. So a
// file's states can be printed, browsed and compared by a program that lacks the game.

// A Snapshot is the state of one tick.
type Snapshot struct {
	Tick lockstep.Tick

	// State points to the value, and Plan reads it. Both are for the library's own tools.
	State any
	Plan  *codec.Plan
}

// WriteJSON writes the state as indented JSON.
func (s *Snapshot) WriteJSON(w io.Writer) error { return s.Plan.WriteJSON(w, s.State) }

// KeyframeTicks lists, in order, the ticks whose states the file stores.
func (f *File) KeyframeTicks() (ticks []lockstep.Tick) {
	for _, c := range f.storedStates() {
		ticks = append(ticks, lockstep.Tick(c.Tick))
	}
	return slices.Compact(ticks)
}

// storedStates lists the keyframes and, in a desync report, the state of the peer that diverged.
func (f *File) storedStates() []chunk {
	if got, ok := f.sides[chunkGot]; ok {
		return slices.SortedStableFunc(slices.Values(append([]chunk{got}, f.keyframes...)), func(a, b chunk) int { return cmp.Compare(a.Tick, b.Tick) })
	}
	return f.keyframes
}

// Snapshot reads the stored state of one of [File.KeyframeTicks], without the game's code.
func (f *File) Snapshot(tick lockstep.Tick) (*Snapshot, error) {
	stored := f.storedStates()
	c, ok := firstWhere(stored, func(c chunk) bool { return lockstep.Tick(c.Tick) >= tick })
	if ok && lockstep.Tick(c.Tick) == tick {
		return f.snapshot(c, nil)
	}
	if len(stored) == 0 {
		return nil, fmt.Errorf("the state of tick %d is %w, which has no keyframe", tick, ErrNotRecorded)
	}
	nearest := slices.MinFunc(stored, func(a, b chunk) int { return cmp.Compare(distance(a, tick), distance(b, tick)) })
	return nil, fmt.Errorf("the state of tick %d is %w; the nearest keyframe is of tick %d", tick, ErrNotRecorded, nearest.Tick)
}

func distance(c chunk, tick lockstep.Tick) uint32 {
	return max(c.Tick, uint32(tick)) - min(c.Tick, uint32(tick))
}

// snapshot decodes a keyframe by plan, or by its own schema if that is nil.
func (f *File) snapshot(c chunk, plan *codec.Plan) (*Snapshot, error) {
	k, err := f.keyframe(c)
	if err != nil {
		return nil, err
	}
	if plan == nil {
		plan, err = f.planOf(k.Schema)
	} else if !bytes.Equal(plan.Schema(), k.Schema) {
		return nil, errors.New("the two states have different types")
	}
	var state any
	if err == nil {
		state, err = plan.Load(2*int64(f.limit), k.State)
	}
	if err != nil {
		return nil, f.explain(fmt.Errorf("the keyframe of tick %d does not load: %w", k.Tick, err))
	}
	return &Snapshot{Tick: k.Tick, State: state, Plan: plan}, nil
}

// planOf returns the one plan for a schema, so that all snapshots of a file can be compared.
func (f *File) planOf(schema []byte) (*codec.Plan, error) {
	fingerprint := xxh3.Hash(schema)
	if known, ok := f.plans.Load(fingerprint); ok {
		return known.(*codec.Plan), nil
	}
	var legend []byte
	if fingerprint == f.log.State {
		legend = f.log.Legend
	}
	plan, err := codec.ForSchema(schema, legend)
	if err != nil {
		return nil, err
	}
	known, _ := f.plans.LoadOrStore(fingerprint, plan)
	return known.(*codec.Plan), nil
}

const noRerun = "Only the game's own program can re-run the log, to tell which side is right."

// compareStored compares two keyframes by their schema.
func (d *AnyDivergence) compareStored(files [2]*File, chunks [2]chunk) error {
	first, err := files[0].snapshot(chunks[0], nil)
	if err != nil {
		return err
	}
	second, err := files[1].snapshot(chunks[1], first.Plan)
	if err != nil {
		return err
	}
	d.Snapshots, d.Verdict = [2]*Snapshot{first, second}, noRerun
	d.compareSnapshots()
	return nil
}

// explainStored describes two recordings whose hashes first differ on a tick.
func explainStored(a, b *File, tick lockstep.Tick) (*AnyDivergence, error) {
	d := &AnyDivergence{Tick: tick, Sides: recordingSides, Verdict: noRerun}
	for _, x := range a.keyframes {
		y, ok := firstWhere(b.keyframes, func(c chunk) bool { return c.Tick >= x.Tick })
		if ok && y.Tick == x.Tick && lockstep.Tick(x.Tick) >= tick {
			return d, d.compareStored([2]*File{a, b}, [2]chunk{x, y})
		}
	}
	return d, nil
}

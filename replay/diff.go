package replay

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

var recordingSides = [2]string{"the first recording", "the second recording"}

// Diff is the function [Diff] for a game of any type. With a nil game it compares the recorded
// hashes, and then the next keyframes that both files have, by their schema.
func (f *File) Diff(game lockstep.AnyGame, other *File) (*AnyDivergence, error) {
	a, b := f, other
	if a.log.Game != b.log.Game {
		return nil, fmt.Errorf("the recordings are of different games: %q and %q", a.log.Game, b.log.Game)
	}
	if a.log.State != b.log.State && a.log.Kit != b.log.Kit {
		return nil, fmt.Errorf("the recordings' hashes can't be compared: one was recorded under kit revision %d, and the other under %d", a.log.Kit, b.log.Kit)
	}
	if a.log.State != b.log.State || a.info.HashAlgorithm != b.info.HashAlgorithm {
		return nil, errors.New("the recordings' hashes can't be compared: they were made with different state types or hash algorithms")
	}
	var sides [2]*hashReader
	for i, file := range [...]*File{a, b} {
		var err error
		sides[i], err = newHashReader(game, file)
		if err != nil {
			return nil, err
		}
	}
	for common := false; ; {
		x, y := &sides[0].latest, &sides[1].latest
		if x.mask != 0 && y.mask != 0 && x.tick == y.tick {
			common = true
			differ := x.hash&y.mask != y.hash&x.mask
			if differ && game == nil {
				return explainStored(a, b, x.tick)
			}
			if differ {
				return explainRecordings(sides)
			}
		}
		behind := sides[0]
		if x.mask != 0 && (y.mask == 0 || y.tick < x.tick) {
			behind = sides[1]
		}
		switch err := behind.next(); {
		case errors.Is(err, io.EOF) && common:
			return nil, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the recordings have no hashed tick in common: one has ticks %d to %d, the other %d to %d",
				a.info.FirstTick, a.info.LastTick, b.info.FirstTick, b.info.LastTick)
		case err != nil:
			return nil, err
		}
	}
}

// A hashReader goes through a file's hashes without running the game, unless the file has none.
type hashReader struct {
	*AnyPlayer
	latest frame
}

func newHashReader(game lockstep.AnyGame, file *File) (*hashReader, error) {
	switch {
	case game != nil:
		p, err := playerAtStart(game.Untyped(), file)
		return &hashReader{AnyPlayer: p}, err
	case !file.info.Hashed:
		return nil, errors.New("a recording holds no hashes, so only its game's own program can compare it")
	}
	return &hashReader{AnyPlayer: &AnyPlayer{file: file, frames: frameCache{file: file}}}, nil
}

func (r *hashReader) next() error {
	if !r.file.info.Hashed {
		err := r.Step()
		r.latest = frame{tick: r.sim.Tick(), hash: r.sim.Hash(), mask: fullHash}
		return err
	}
	for index := r.latest.index + 1; ; index++ {
		f, err := r.frames.at(index)
		if err != nil {
			return err
		}
		if f == nil {
			c, ok := r.file.keyframeAfter(index - 1)
			if !ok {
				return io.EOF
			}
			f = &frame{index: int(c.Index), tick: lockstep.Tick(c.Tick), hash: lockstep.Hash(c.Hash), mask: fullHash}
		}
		if f.mask != 0 {
			r.latest = *f
			return nil
		}
	}
}

func explainRecordings(sides [2]*hashReader) (*AnyDivergence, error) {
	a, b := sides[0], sides[1]
	d := &AnyDivergence{Tick: a.latest.tick, Sides: recordingSides}
	var tallies [2]tally
	var agrees [2]bool
	for i, side := range sides {
		var err error
		tallies[i], err = side.tally(d.Tick, d.Tick)
		if err != nil {
			return nil, err
		}
		agrees[i] = side.latest.agrees(tallies[i].hash)
	}
	both := tally{runs: min(tallies[0].runs, tallies[1].runs), varied: tallies[0].varied || tallies[1].varied}
	d.judge(both, agrees[0], agrees[1])
	if d.Agrees == [2]bool{true, true} {
		d.Verdict = fmt.Sprintf("Each recording agrees with %d re-runs of its own log, so this is no desync: %s.", both.runs, logDifference(a.sim, b.sim))
	}
	for i, side := range sides {
		if side.file.otherKit() && !agrees[i] && !both.varied {
			d.blameKit(side.file)
		}
	}
	// A side that the re-run does not reproduce is known only at its keyframes.
	at := d.Tick
	for i, side := range sides {
		if !d.Agrees[i] {
			c, ok := firstWhere(side.file.keyframes, func(c chunk) bool { return lockstep.Tick(c.Tick) >= at })
			if !ok {
				return d, nil
			}
			at, side.astray = lockstep.Tick(c.Tick), true
		}
	}
	for _, side := range sides {
		if err := side.Seek(at); errors.Is(err, ErrNotRecorded) {
			return d, nil
		} else if err != nil {
			return nil, err
		}
	}
	d.States = [2]*core.Simulation{a.sim, b.sim}
	d.compare()
	return d, nil
}

// logDifference says what two simulations were given that explains their different states.
func logDifference(a, b *core.Simulation) string {
	x, y := a.Setup().Match(), b.Setup().Match()
	switch {
	case x.Seed != y.Seed:
		return fmt.Sprintf("their seeds are %d and %d", x.Seed, y.Seed)
	case x.Seats != y.Seats:
		return fmt.Sprintf("they have %d and %d seats", x.Seats, y.Seats)
	case !maps.Equal(x.Settings, y.Settings) || !reflect.DeepEqual(x.Files, y.Files):
		return "their settings differ"
	}
	first, second := a.Summary(), b.Summary()
	for seat := range min(len(first.Inputs), len(second.Inputs)) {
		if !reflect.DeepEqual(first.Inputs[seat], second.Inputs[seat]) {
			return fmt.Sprintf("seat %d's inputs on that tick are %+v and %+v", seat, first.Inputs[seat], second.Inputs[seat])
		}
	}
	if !reflect.DeepEqual(first.Commands, second.Commands) {
		return "their commands on that tick differ"
	}
	return "the logs differ on or before that tick"
}

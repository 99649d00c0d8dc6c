package replay

import (
	"errors"
	"io"

	"github.com/lockstep/lockstep"
)

// A Source is a [lockstep.Simulation] of any game.
type Source interface {
	Setup() lockstep.Setup
	Advance() (frame []byte, err error)
	Index() int
	Tick() lockstep.Tick
	Hash() lockstep.Hash
	Ended() bool
	Keyframe() *lockstep.Keyframe
}

// Capture advances a simulation by a number of ticks, or to its end, and writes them to w as a
// recording. If the game fails, the recording holds the ticks before that.
func Capture(w io.Writer, sim Source, ticks int) error {
	log, err := logOf(sim.Setup())
	if err != nil {
		return err
	}
	if err := writeOpening(w, log); err != nil {
		return err
	}
	frames := batch{log: log}
	keyframe := func() error {
		if err := frames.flush(w); err != nil {
			return err
		}
		return writeKeyframe(w, chunkKeyframe, sim.Keyframe())
	}
	if sim.Index() > 0 {
		err = keyframe()
	}
	for done := 1; err == nil && done <= ticks && !sim.Ended(); done++ {
		before := sim.Tick()
		data, failure := sim.Advance()
		if failure != nil {
			return errors.Join(failure, frames.flush(w), writeChunk(w, chunkEnd, span{}, nil))
		}
		err = frames.write(w, frame{sim.Index(), sim.Tick(), sim.Tick() != before, data, sim.Hash(), fullHash})
		if err == nil && (done%(keyframeSeconds*int(log.TickRate)) == 0 || done == ticks || sim.Ended()) {
			err = keyframe()
		}
	}
	if err != nil {
		return err
	}
	return writeChunk(w, chunkEnd, span{}, nil)
}

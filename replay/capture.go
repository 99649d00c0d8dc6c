package replay

import (
	"errors"
	"io"

	"github.com/lockstep/lockstep"
)

// Capture advances a simulation by a number of ticks, or to its end, and writes them to w as a
// recording. If the game fails, the recording holds the ticks before that.
func Capture[S, I any](w io.Writer, sim *lockstep.Simulation[S, I], ticks int) error {
	r, setup := NewRecorder(w), sim.Setup()
	keyframe := func() {
		r.Record(&lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: setup, Keyframe: sim.Keyframe()})
	}
	if r.Record(&lockstep.Record{Kind: lockstep.RecordSetup, Setup: setup}); sim.Index() > 0 {
		keyframe()
	}
	for done := 1; done <= ticks && !sim.Ended(); done++ {
		before := sim.Tick()
		data, err := sim.Advance()
		if err != nil {
			return errors.Join(err, r.Close())
		}
		r.Record(&lockstep.Record{
			Kind: lockstep.RecordFrame, Index: sim.Index(), Tick: sim.Tick(), Stepped: sim.Tick() != before,
			Frame: data, Hash: sim.Hash(), Hashed: true,
		})
		if done%(keyframeSeconds*setup.TickRate) == 0 || done == ticks || sim.Ended() {
			keyframe()
		}
	}
	return r.Close()
}

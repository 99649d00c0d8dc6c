package horde

import "github.com/lockstep/lockstep"

// direct is the director. Its waves and gates follow from the state alone, so
// when the authority moves, the next one carries on where the last left off.
//
// A send can fail only when the authority's queue is full or it has just lost
// the role. Either way the state still calls for the command, and it is sent again.
func direct(d *director) {
	w := d.State
	if d.Tick >= firstWaveTick && d.Tick%waveTicks == 0 {
		// Sending from Memory spares the allocation that boxing a value costs.
		wave := lockstep.Remember[Wave](d.Memory)
		*wave = w.nextWave()
		if *wave != (Wave{}) {
			_ = d.SendAfter(waveDeferral, wave)
		}
	}
	if len(w.Gates) > 0 {
		directGates(d)
	}
	if w.External {
		directAvatars(d)
	}
}

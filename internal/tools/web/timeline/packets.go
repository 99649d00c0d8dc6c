package timeline

import "github.com/lockstep/lockstep"

// maxLostRepeats is how many lost datagrams in a row are shown to carry an input. In a longer
// outage the engine stops repeating it, and it comes on the stream.
const maxLostRepeats = 15

// packets finds the datagrams that carry a new input. Each repeats all that is unacknowledged, so
// those are the ones from when the sender has the input until one gets through.
type packets struct {
	owed [3][3]int // by sender and receiver: how many more may be lost, or 0

	// sealed runs the server's frames as it seals them, to see their inputs.
	sealed  *lockstep.Simulation[world, input]
	presses [2]uint16
}

func (p *packets) expect(from, to int) { p.owed[from][to] = maxLostRepeats }

// label marks the flights of one update.
func (p *packets) label(flights []flight) {
	for i := range flights {
		f := &flights[i]
		if owed := &p.owed[f.From][f.To]; *owed > 0 && !f.Stream {
			f.Input = true
			*owed--
			if !f.Lost {
				*owed = 0
			}
		}
	}
}

// record takes the server's records.
func (p *packets) record(game lockstep.Game[world, input], r *lockstep.Record) {
	switch r.Kind {
	case lockstep.RecordSetup:
		game.Step = func(_ *world, f *lockstep.Frame[input]) {
			for seat, in := range f.Inputs {
				if in.Presses > p.presses[seat] {
					p.presses[seat] = in.Presses
					p.expect(laneServer, laneA)
					p.expect(laneServer, laneB)
				}
			}
		}
		p.sealed, _ = lockstep.NewSimulation(game, r.Setup) // the server has just done the same
	case lockstep.RecordSealed:
		_ = p.sealed.Apply(r.Frame)
	}
}

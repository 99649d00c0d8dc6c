package sequencer

import (
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A sealedLog is the frames that a sequencer has sealed or inherited.
type sealedLog struct {
	framelog.Log
	head          *ledger.Ledger // after the last frame, or nil on a relay that has no match yet
	policy        policy         // by which the next frames are sealed, once the setup is known
	turn          ledger.Turn    // of the last frame
	controlsUntil ledger.Index   // the frame that carries the latest controls
}

// controlsPending reports whether controls are on their way in an entry that is not sealed yet.
func (l *sealedLog) controlsPending() bool { return l.head.Index < l.controlsUntil }

// add appends a frame.
func (l *sealedLog) add(f *ledger.Frame) {
	l.head.Apply(f, &l.turn)
	slot := l.Put(l.head.Index, f)
	slot.Tick, slot.Stepped = l.head.Tick, l.turn.Stepped
}

func (l *sealedLog) seatsOf(members uint64) (seats ledger.SeatSet) {
	for id := range ledger.Each(members) {
		seats |= l.head.Members[id].Seats
	}
	return seats
}

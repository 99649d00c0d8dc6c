package sequencer

import (
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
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

// expectControls notes that frame i is going to carry controls.
func (l *sealedLog) expectControls(i ledger.Index) { l.controlsUntil = i }

// adopt chooses the policy for the match's setup.
func (l *sealedLog) adopt(setup *ledger.Setup) { l.policy = policyOf(setup) }

// begin starts the empty log of a new match.
func (l *sealedLog) begin(setup *ledger.Setup) {
	l.head = ledger.New(setup)
	l.Rebase(l.head)
}

// inherit copies the recent frames of a member's log, which leads up to head.
func (l *sealedLog) inherit(head *ledger.Ledger, from *framelog.Log) {
	l.head = head.Clone()
	l.CopyFrom(from, max(from.First, ledger.Back(from.Last, protocol.KeptFrames)), from.Last)
}

// splice makes the log lead up to best by way of frames. If its own earlier frames
// join up with those, it keeps them, and returns the last frame that is unchanged.
func (l *sealedLog) splice(best *ledger.Ledger, frames *framelog.Log) (common ledger.Index, joined bool) {
	if l.head != nil {
		common = ledger.Common(l.head, best)
		joined = common >= frames.First && l.Has(frames.First)
	}
	if joined {
		l.DropAfter(frames.First)
		l.CopyFrom(frames, frames.First+1, frames.Last)
	} else {
		l.Log = *frames
	}
	l.head = best
	return common, joined
}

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

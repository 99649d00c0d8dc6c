package pacing

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// timerSlack is how far the ledger's count of time may be from the clock's.
const timerSlack = 250 * time.Millisecond

// Timers hold pause budgets and votes to real time. The ledger has no clock and
// counts frames, which come late in a slow barrier and at another pace after a
// change of speed. So the sequencer times both, and logs a correction whenever
// the ledger is out. A successor starts from the ledger's figures.
type Timers struct {
	at      time.Duration // of the latest frame
	pauser  ledger.MemberID
	members []memberTimers // by MemberID
}

type memberTimers struct {
	in       bool
	paused   time.Duration
	voting   bool
	voteEnds time.Duration
}

// Sealed takes note of the frame that led to head.
func (t *Timers) Sealed(head *ledger.Ledger, notices []ledger.Notice, now time.Duration) {
	if t.members == nil {
		t.members, t.pauser = make([]memberTimers, len(head.Members)), ledger.Nobody
	}
	if t.pauser != ledger.Nobody {
		t.members[t.pauser].paused += now - t.at
	}
	t.at, t.pauser = now, ledger.Nobody
	if head.Paused {
		t.pauser = head.Pauser
	}
	for _, notice := range notices {
		id := head.Holder(notice.Seat)
		if notice.Seat == ledger.NoSeat {
			id = head.Setup.ServerID() // whose place holds the vote to end the match
		}
		if notice.Kind == ledger.VoteFailed && id != ledger.Nobody {
			t.members[id].voting = false // another may have opened in the same frame
		}
	}
	for id := range t.members {
		own, m := &t.members[id], &head.Members[id]
		if !own.in {
			own.paused = head.PauseUsed(ledger.MemberID(id))
		}
		if !own.voting && m.VoteEnds != 0 {
			own.voteEnds = now + head.VoteLeft(ledger.MemberID(id))
		}
		own.in, own.voting = m.In(), m.VoteEnds != 0
	}
}

// Corrections returns the controls for frame i that bring the ledger back to the clock.
func (t *Timers) Corrections(head *ledger.Ledger, i ledger.Index, now time.Duration) (controls []ledger.Control) {
	ahead := time.Duration(i-head.Index) * head.Period()
	for k := range t.members {
		own, id := &t.members[k], ledger.MemberID(k)
		if own.in && (own.paused-head.PauseUsed(id)).Abs() > timerSlack {
			used := own.paused
			if id == t.pauser {
				used += max(ahead, now-t.at)
			}
			controls = append(controls, ledger.Control{Kind: ledger.SetPauseUsed, Member: id, Value: uint32(used.Milliseconds())})
		}
		if left := own.voteEnds - t.at; own.voting && (left-head.VoteLeft(id)).Abs() > timerSlack {
			left = max(left-max(ahead, now-t.at), 0)
			controls = append(controls, ledger.Control{Kind: ledger.SetVoteLeft, Member: id, Value: uint32(left.Milliseconds())})
		}
	}
	return controls
}

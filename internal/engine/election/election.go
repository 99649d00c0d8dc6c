package election

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// electionTimeout is how long a player's machine stands before it gives up.
	electionTimeout = 2500 * time.Millisecond

	// stragglerTime is how long a winner waits for the remaining votes, each of
	// which may spare its sender a reload.
	stragglerTime = 250 * time.Millisecond

	// maxEpochLeap is more elections than can fail within a rejoin window.
	maxEpochLeap = 2048
)

// An Election begins an epoch. Voters promise to take no more frames of an
// older one, and the winner continues from the longest log among them.
//
// A renewal is the host of a barrier mesh electing itself again. Its peers
// build frames without it, so that is how it stops them at one point, in order
// to go on without a member. It needs only half, as nobody else can ask for it.
type Election struct {
	Epoch   uint32
	Renewal bool
	began   time.Duration
	wonAt   time.Duration
	votes   []castVote
	Excused uint64

	// Unrivalled says that the candidate holds an epoch, and is sure that no other has been
	// elected since. Half of the votes are then enough, and a log beyond its own is forged.
	Unrivalled bool

	Best    *ledger.Ledger
	BestLog framelog.Log // empty while the best log is the sequencer's own
}

type castVote struct {
	key         ledger.Key
	incarnation ledger.Index
	epoch       uint32
	index       ledger.Index
}

func (v castVote) beyond(l *ledger.Ledger) bool {
	return l == nil || v.epoch > l.Epoch() || v.epoch == l.Epoch() && v.index > l.Index
}

// Counted reports whether the holder of a seat key has voted.
func (e *Election) Counted(key ledger.Key) bool {
	return slices.ContainsFunc(e.votes, func(v castVote) bool { return v.key == key })
}

// Count takes the vote of the process with that seat key and incarnation, and its log if that is the best so far.
func (e *Election) Count(setup *ledger.Setup, key ledger.Key, incarnation ledger.Index, v protocol.Vote) {
	if v.Epoch != e.Epoch || e.Counted(key) || len(e.votes) > 2*ledger.MaxSeats {
		return
	}
	l, err := ledger.Decode(setup, v.Ledger)
	if err != nil || l.Epoch() >= e.Epoch {
		return
	}
	cast := castVote{key, incarnation, l.Epoch(), l.Index}
	if v.Stateless && e.Best != nil && ledger.Common(e.Best, l) < v.From {
		// Its log starts beyond every state there is, so continuing from it would
		// strand them all. Its frames have not counted toward durability.
		cast.epoch, cast.index = 0, 0
	}
	e.votes = append(e.votes, cast)
	better := cast.beyond(e.Best) || e.reachesFurtherBack(cast, v.From)
	stranger := e.Best != nil && ledger.MemberOf(e.Best, key) == ledger.Nobody
	if !better || stranger || e.Unrivalled {
		return
	}
	if log, ok := framelog.Import(l, v.From, v.Frames); ok {
		e.Best, e.BestLog = l, log
	}
}

// reachesFurtherBack reports whether a vote's log ends where the best one does, and begins earlier.
func (e *Election) reachesFurtherBack(v castVote, from ledger.Index) bool {
	return e.BestLog.Count > 0 && v.epoch == e.Best.Epoch() && v.index == e.Best.Index && from < e.BestLog.First
}

// Won reports whether the votes so far elect the candidate. A player needs its own vote, which has the
// key own; a relay passes nil. A renewal, or one with no rival, is won by the voters for whom isQuorum holds, and any other by a majority.
func (e *Election) Won(own *ledger.Key, isQuorum func(voters uint64) bool) bool {
	if e.Best == nil {
		return false
	}
	var voters uint64
	hasOwn := own == nil
	for _, v := range e.votes {
		if v.beyond(e.Best) {
			continue // its log could not be read, so the epoch would lack frames that it holds
		}
		hasOwn = hasOwn || v.key == *own
		id := ledger.VoterOf(e.Best, v.key, v.incarnation)
		if e.Renewal {
			id = ledger.MemberOf(e.Best, v.key)
		}
		if id != ledger.Nobody {
			voters |= 1 << id
		}
	}
	if e.Renewal || e.Unrivalled {
		return hasOwn && isQuorum(voters)
	}
	return hasOwn && Majority(voters, e.Best.Voters())
}

// Unclaimed reports whether a relay may go on from a log that has no voters yet, and so can elect
// nobody. Its relay died while it admitted the first players. Any better log has had time to come.
func (e *Election) Unclaimed(now time.Duration) bool {
	return e.Best != nil && !e.Best.Started && e.Best.Voters()|e.Best.Former == 0 && now-e.began > electionTimeout
}

// A Decision is what a candidate is to do next.
type Decision uint8

const (
	WaitForVotes Decision = iota
	TakeOffice
	Concede
)

// Decide says whether the election is over. A winner waits a little for the votes that are
// still awaited. A relay waits for its players for as long as they may rejoin, and a renewal never gives up.
func (e *Election) Decide(won bool, awaited int, setup *ledger.Setup, atRelay bool, now time.Duration) Decision {
	if won && e.wonAt == pacing.Never {
		e.wonAt = now
	}
	switch age := now - e.began; {
	case won && (awaited == 0 || now-e.wonAt > stragglerTime):
		return TakeOffice
	case won:
	case atRelay && age > setup.RejoinWindow, !atRelay && !e.Renewal && age > electionTimeout:
		return Concede
	}
	return WaitForVotes
}

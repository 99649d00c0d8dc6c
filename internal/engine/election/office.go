package election

import (
	"math/bits"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A State is where a sequencer stands.
//
//	Vacant ──Stand──▶ Candidate ──Begin──▶ Sealing ◀──Hear──▶ Suspended
//	   └────────────Begin─────────────────▶  │  ▲                 │
//	                                   Stand ▼  │ Begin           │ Stand
//	                                       Reelecting ◀───────────┘
type State uint8

const (
	Vacant     State = iota // it has no epoch and asks for none, as on a relay with no match
	Candidate               // it stands for its first epoch
	Sealing                 // it holds an epoch, and seals frames
	Suspended               // it holds an epoch, but hears too few voters to seal
	Reelecting              // it has held an epoch, and stands for another
)

// Elected reports whether the sequencer has won an epoch, now or before.
func (s State) Elected() bool { return s >= Sealing }

// Electing reports whether an election is under way.
func (s State) Electing() bool { return s == Candidate || s == Reelecting }

// An Office is a sequencer's right to seal frames, and how many of them are durable.
// Only Stand, Begin and Hear change its state.
type Office struct {
	state    State
	Began    time.Duration // when the sequencer was made
	Epoch    uint32
	Start    ledger.Index // the epoch's first frame
	Election *Election    // while one is under way
	Quorum   Quorum
	Durable  ledger.Index
}

// State returns the state.
func (o *Office) State() State { return o.state }

// Electing reports whether an election is under way.
func (o *Office) Electing() bool { return o.state.Electing() }

// Held reports whether the sequencer holds an epoch that no election has put in doubt.
func (o *Office) Held() bool { return o.state == Sealing || o.state == Suspended }

// Stand begins an election, in place of any other. The sequencer's own log, if it has one, leads to head.
func (o *Office) Stand(epoch uint32, head *ledger.Ledger, now time.Duration) {
	o.Election = &Election{Epoch: epoch, began: now, wonAt: pacing.Never, Best: head}
	if o.state.Elected() {
		o.state = Reelecting
	} else {
		o.state = Candidate
	}
}

// Renew begins a renewal, after which some members are excused from the barrier.
func (o *Office) Renew(excused uint64, head *ledger.Ledger, now time.Duration) {
	o.Stand(o.Epoch+1, head, now)
	o.Election.Renewal, o.Election.Excused, o.Quorum.Renewal = true, excused, 0
}

// AdoptVoters makes the winner of the election answer to the voters of the log that it continues.
func (o *Office) AdoptVoters(head *ledger.Ledger) {
	if o.Election.Renewal {
		o.Quorum.after = head.Voters() // a change that was on its way may not have made it
		return
	}
	o.Quorum = QuorumOf(head)
}

// Begin ends any election, and starts an epoch with frame start.
func (o *Office) Begin(epoch uint32, start ledger.Index) {
	o.state, o.Election, o.Epoch, o.Start, o.Quorum.changedAt = Sealing, nil, epoch, start, start
}

// GoAlone makes one member the only voter, in the first frame of a fork.
func (o *Office) GoAlone(id ledger.MemberID) { o.Quorum = Quorum{after: 1 << id, changedAt: o.Start} }

// Hear suspends or resumes the holder of an epoch, by whether it hears enough voters.
func (o *Office) Hear(enough bool) {
	switch {
	case !o.Held():
	case enough:
		o.state = Sealing
	default:
		o.state = Suspended
	}
}

// AdvanceDurable makes durable each frame up to head that a quorum holds, and with it any change of voters.
func (o *Office) AdvanceDurable(head ledger.Index, holders func(ledger.Index) uint64) {
	q := &o.Quorum
	// As in Raft, frames of earlier epochs become durable only with one of this epoch.
	for i := max(o.Durable+1, o.Start); i <= head && q.Met(holders(i)); i++ {
		o.Durable = i
	}
	if q.changedAt != 0 && o.Durable >= q.changedAt {
		q.before, q.changedAt = q.after, 0
		q.forgetful &= q.after
	}
}

// Over reports whether the match, whose log leads to head, has ended for good.
func (o *Office) Over(head *ledger.Ledger) bool {
	return head != nil && head.Ended && o.Durable >= head.EndIndex
}

// Admits reports whether a peer with that hello is free to follow this sequencer, or to vote
// for it as the candidate id. The last ballot that it was sent was for the epoch balloted.
func (o *Office) Admits(h *protocol.Hello, balloted uint32, id ledger.MemberID) bool {
	if !o.Electing() {
		return h.Promised <= o.Epoch
	}
	epoch := o.Election.Epoch
	votedForThis := h.Promised == epoch && h.VotedFor == id && id != ledger.Nobody
	return h.Promised < epoch || balloted == epoch || votedForThis
}

// MayStandAgain reports whether a member's promise to a rival is reason for the member id to call
// a new election. That member's promise last did so at upsetAt, or never if that is 0.
func (o *Office) MayStandAgain(head *ledger.Ledger, id ledger.MemberID, promised uint32, upsetAt, now time.Duration) bool {
	plausible := promised < head.Epoch()+maxEpochLeap
	hadItsTime := !o.Electing() || now-o.Election.began > 2*stragglerTime+precedence(head, id)
	rested := upsetAt == 0 || now-upsetAt > electionTimeout
	return plausible && hadItsTime && rested
}

// precedence is how much longer than the lowest seat a candidate waits before it
// tries again, so that two rivals do not keep trying at the same moment.
func precedence(head *ledger.Ledger, id ledger.MemberID) time.Duration {
	if id == ledger.Nobody {
		return 0
	}
	return time.Duration(bits.OnesCount64(head.Voters()&(1<<id-1))) * candidacyStagger
}

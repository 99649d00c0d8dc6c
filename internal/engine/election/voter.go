package election

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// A voter stands candidacySettle after it sees a majority without a
	// sequencer, and candidacyStagger later for each one of them who ranks before it.
	candidacySettle  = 120 * time.Millisecond
	candidacyStagger = 700 * time.Millisecond
	// A vote's frames go back by voteFrames or voteTime, whichever is more, for a
	// candidate with no log. That covers what the last relay had yet to record.
	voteFrames = 120
	voteTime   = 6 * time.Second
)

// A Promise is a member's word that it takes no frames of an earlier epoch.
type Promise struct {
	Epoch    uint32
	VotedFor ledger.MemberID
}

// A Voter is what decides a member's answer to a ballot, beside its promise.
type Voter struct {
	ID        ledger.MemberID
	InEpoch   uint32 // of its last session
	StandsFor uint32 // the epoch for which its own node stands, or 0
}

// An Answer is what a member does with a ballot.
type Answer uint8

const (
	Ignore Answer = iota
	Grant
	Stale // the candidate has yet to hear of a later promise
)

// Answer says whether the promise allows a vote.
func (p Promise) Answer(b *protocol.Ballot, v Voter) Answer {
	sameEpoch := b.Epoch == p.Epoch
	repeated := sameEpoch && b.Candidate == p.VotedFor && b.Candidate != ledger.Nobody
	// A candidate may take back its vote for itself, since it stops standing as it does.
	yields := sameEpoch && v.StandsFor != 0 && v.StandsFor == b.Epoch && b.Candidate < v.ID && !b.Renewal
	followsRenewer := p.Epoch == b.Epoch-1 && v.InEpoch == p.Epoch
	switch {
	case v.ID == ledger.Nobody || b.Epoch > 1<<31:
		return Ignore
	case repeated || yields:
		return Grant
	case b.Epoch <= p.Epoch:
		return Stale
	case b.Renewal && !followsRenewer:
		return Ignore
	}
	return Grant
}

// NewVote returns the vote of a member whose log leads to head, with the frames that the candidate may lack.
func NewVote(b *protocol.Ballot, head *ledger.Ledger, log *framelog.Log, stateless bool) protocol.Vote {
	v := protocol.Vote{Epoch: b.Epoch, Ledger: head.Encode(), From: head.Index, Stateless: stateless}
	if theirs, err := ledger.Decode(head.Setup, b.Ledger); err == nil {
		v.From = max(ledger.Common(head, theirs), ledger.Back(head.Index, protocol.KeptFrames/2), log.First)
	} else {
		frames := min(max(voteFrames, head.Frames(voteTime)), protocol.KeptFrames)
		for bytes := 0; v.From > log.First && head.Index-v.From < frames && bytes < 1<<20; v.From-- {
			bytes += framelog.BlockBytes(log.Find(v.From))
		}
	}
	v.Frames = log.Export(head.Setup, v.From)
	return v
}

// A Candidacy times a voter's decision to stand. It stands only once it knows that
// more than half of the voters have no sequencer, so that a lone peer disturbs nobody.
type Candidacy struct {
	seen       bool // such a majority, since majorityAt
	majorityAt time.Duration
}

// Due reports whether the member id is to stand now, given the other voters who have no sequencer.
func (c *Candidacy) Due(r *ledger.Roster, id ledger.MemberID, lost uint64, now time.Duration) bool {
	if !Majority(lost|1<<id, r.Voters()) {
		c.seen = false
		return false
	}
	if !c.seen {
		c.seen, c.majorityAt = true, now
	}
	wait := candidacySettle
	for earlier := range ledger.Each(lost & (1<<id - 1)) {
		if r.Members[earlier].Address != "" {
			wait += candidacyStagger
		}
	}
	return now-c.majorityAt >= wait
}

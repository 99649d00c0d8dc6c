package election

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const ms = time.Millisecond

func running(seats uint8) *ledger.Ledger {
	setup := ledgertest.Setup(ledger.Listen, false)
	setup.Seats, setup.Players = seats, seats
	return ledgertest.Running(setup)
}

// voteWith returns the vote of a member whose log has gone some frames beyond from.
func voteWith(epoch uint32, from *ledger.Ledger, frames int) protocol.Vote {
	head := from.Clone()
	var log framelog.Log
	log.Rebase(head)
	for range frames {
		f := ledgertest.Apply(head)
		log.Put(head.Index, f).Stepped = true
	}
	return NewVote(&protocol.Ballot{Epoch: epoch, Ledger: from.Encode()}, head, &log, false)
}

func cast(e *Election, head *ledger.Ledger, id ledger.MemberID, v protocol.Vote) {
	e.Count(head.Setup, ledgertest.Key(id), head.Members[id].Incarnation, v)
}

func TestAnElectionIsWonByMoreThanHalfWithTheCandidatesOwnVote(t *testing.T) {
	own := ledgertest.Key(1)
	for name, c := range map[string]struct {
		seats   uint8
		votes   []ledger.MemberID
		own     *ledger.Key
		renewal bool
		won     bool
	}{
		"two of three":               {seats: 3, votes: []ledger.MemberID{1, 2}, own: &own, won: true},
		"one of three":               {seats: 3, votes: []ledger.MemberID{1}, own: &own},
		"the same vote twice":        {seats: 3, votes: []ledger.MemberID{1, 1}, own: &own},
		"two of four":                {seats: 4, votes: []ledger.MemberID{1, 2}, own: &own},
		"three of four":              {seats: 4, votes: []ledger.MemberID{1, 2, 3}, own: &own, won: true},
		"a majority without its own": {seats: 3, votes: []ledger.MemberID{0, 2}, own: &own},
		"a relay has no vote":        {seats: 3, votes: []ledger.MemberID{0, 2}, won: true},
		"a renewal needs only half":  {seats: 4, votes: []ledger.MemberID{1, 2}, own: &own, renewal: true, won: true},
		"and not fewer":              {seats: 4, votes: []ledger.MemberID{1}, own: &own, renewal: true},
	} {
		head := running(c.seats)
		o := serving(head)
		if c.renewal {
			o.Renew(0, head, 0)
		} else {
			o.Stand(2, head, 0)
		}
		for _, id := range c.votes {
			cast(o.Election, head, id, voteWith(2, head, 0))
		}
		if won := o.Election.Won(c.own, o.Quorum.Met); won != c.won {
			t.Errorf("%s: won is %v", name, won)
		}
	}
}

func TestOnlyASoundVoteOfAVoterCountsAndBringsItsLog(t *testing.T) {
	head := running(3)
	type ballotPaper struct {
		key         ledger.Key
		incarnation ledger.Index
		vote        protocol.Vote
	}
	for name, c := range map[string]struct {
		change func(*ballotPaper)
		won    bool
		gained ledger.Index
	}{
		"a longer log":                 {func(*ballotPaper) {}, true, 5},
		"another epoch":                {func(p *ballotPaper) { p.vote.Epoch++ }, false, 0},
		"a damaged ledger":             {func(p *ballotPaper) { p.vote.Ledger = nil }, false, 0},
		"damaged frames":               {func(p *ballotPaper) { p.vote.Frames = nil }, false, 0},
		"a stranger":                   {func(p *ballotPaper) { p.key = ledger.Key{99} }, false, 0},
		"a restarted process":          {func(p *ballotPaper) { p.incarnation++ }, false, 5},
		"a log that no state leads to": {func(p *ballotPaper) { p.vote.Stateless, p.vote.From = true, head.Index+3 }, true, 0},
	} {
		var o Office
		o.Stand(2, head, 0)
		e := o.Election
		cast(e, head, 1, voteWith(2, head, 0))
		p := ballotPaper{ledgertest.Key(2), head.Members[2].Incarnation, voteWith(2, head, 5)}
		c.change(&p)
		e.Count(head.Setup, p.key, p.incarnation, p.vote)
		if won, gained := e.Won(nil, nil), e.Best.Index-head.Index; won != c.won || gained != c.gained {
			t.Errorf("%s: won is %v, and the best log has gained %d frames", name, won, gained)
		}
	}
}

func TestAWinnerWaitsBrieflyAndALoserGivesUp(t *testing.T) {
	head := running(3)
	for name, c := range map[string]struct {
		won, atRelay, renewal bool
		awaited               int
		after                 time.Duration
		want                  Decision
	}{
		"every vote is in":          {won: true, want: TakeOffice},
		"one is on its way":         {won: true, awaited: 1, after: stragglerTime, want: WaitForVotes},
		"it has not come":           {won: true, awaited: 1, after: stragglerTime + ms, want: TakeOffice},
		"a player may still win":    {after: electionTimeout, want: WaitForVotes},
		"a player has lost":         {after: electionTimeout + ms, want: Concede},
		"a renewal never gives up":  {renewal: true, after: time.Hour, want: WaitForVotes},
		"a relay waits for players": {atRelay: true, after: head.Setup.RejoinWindow, want: WaitForVotes},
		"until they cannot rejoin":  {atRelay: true, after: head.Setup.RejoinWindow + ms, want: Concede},
	} {
		var o Office
		o.Stand(2, head, 0)
		o.Election.Renewal = c.renewal
		o.Election.Decide(c.won, c.awaited, head.Setup, c.atRelay, 0)
		if got := o.Election.Decide(c.won, c.awaited, head.Setup, c.atRelay, c.after); got != c.want {
			t.Errorf("%s: the decision is %d, not %d", name, got, c.want)
		}
	}
}

func TestAPromiseAllowsOneCandidateInEachEpoch(t *testing.T) {
	promise, voter := Promise{Epoch: 5, VotedFor: 2}, Voter{ID: 2, InEpoch: 5}
	standing := Voter{ID: 2, InEpoch: 4, StandsFor: 5}
	for name, c := range map[string]struct {
		ballot protocol.Ballot
		voter  Voter
		want   Answer
	}{
		"a later epoch":                 {protocol.Ballot{Epoch: 6, Candidate: 1}, voter, Grant},
		"an earlier epoch":              {protocol.Ballot{Epoch: 4, Candidate: 1}, voter, Stale},
		"a rival in the same epoch":     {protocol.Ballot{Epoch: 5, Candidate: 1}, voter, Stale},
		"the same ballot again":         {protocol.Ballot{Epoch: 5, Candidate: 2}, voter, Grant},
		"a lower seat while it stands":  {protocol.Ballot{Epoch: 5, Candidate: 1}, standing, Grant},
		"a higher seat while it stands": {protocol.Ballot{Epoch: 5, Candidate: 3}, standing, Stale},
		"its own host's renewal":        {protocol.Ballot{Epoch: 6, Renewal: true}, voter, Grant},
		"another host's renewal":        {protocol.Ballot{Epoch: 6, Renewal: true}, standing, Ignore},
		"a renewal that skips an epoch": {protocol.Ballot{Epoch: 7, Renewal: true}, voter, Ignore},
		"a spectator":                   {protocol.Ballot{Epoch: 6}, Voter{ID: ledger.Nobody}, Ignore},
		"an impossible epoch":           {protocol.Ballot{Epoch: 1<<31 + 1}, voter, Ignore},
	} {
		if got := promise.Answer(&c.ballot, c.voter); got != c.want {
			t.Errorf("%s: the answer is %d, not %d", name, got, c.want)
		}
	}
}

func TestVotersStandInTurnOnceMostHaveNoSequencer(t *testing.T) {
	roster := running(5).Roster
	for name, c := range map[string]struct {
		id   ledger.MemberID
		lost uint64
		at   time.Duration // or 0 for never
	}{
		"a minority":   {1, 0b00100, 0},
		"the lowest":   {1, 0b01100, candidacySettle},
		"the next":     {2, 0b01010, candidacySettle + candidacyStagger},
		"and the last": {3, 0b00110, candidacySettle + 2*candidacyStagger},
	} {
		var candidacy Candidacy
		var at time.Duration
		for now := time.Duration(0); now < 5*time.Second && at == 0; now += 10 * ms {
			if candidacy.Due(roster, c.id, c.lost, now) {
				at = now
			}
		}
		if at != c.at {
			t.Errorf("%s: it stands at %v, not %v", name, at, c.at)
		}
	}
}

package election

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// serving returns the office of a sequencer whose log leads to head, and is durable.
func serving(head *ledger.Ledger) *Office {
	o := &Office{Quorum: Quorum{after: head.Voters()}}
	o.Begin(head.Epoch(), 1)
	o.AdvanceDurable(head.Index, func(ledger.Index) uint64 { return head.Voters() })
	return o
}

func TestEachStateOfAnOfficeHasItsSuccessors(t *testing.T) {
	events := []func(*Office){
		func(o *Office) { o.Stand(2, nil, 0) },
		func(o *Office) { o.Begin(2, 1) },
		func(o *Office) { o.Hear(true) },
		func(o *Office) { o.Hear(false) },
	}
	for from, successors := range map[State][4]State{
		Vacant:     {Candidate, Sealing, Vacant, Vacant},
		Candidate:  {Candidate, Sealing, Candidate, Candidate},
		Sealing:    {Reelecting, Sealing, Sealing, Suspended},
		Suspended:  {Reelecting, Sealing, Sealing, Suspended},
		Reelecting: {Reelecting, Sealing, Reelecting, Reelecting},
	} {
		for k, event := range events {
			o := Office{state: from}
			if from.Electing() {
				o.Election = new(Election)
			}
			event(&o)
			if o.State() != successors[k] || o.Electing() != (o.Election != nil) {
				t.Errorf("event %d takes state %d to %d, with the election %v", k, from, o.State(), o.Election)
			}
		}
	}
}

func TestAFrameIsDurableOnceHalfOfTheVotersHoldIt(t *testing.T) {
	for name, c := range map[string]struct {
		quorum  Quorum
		held    []ledger.Index // by member
		durable ledger.Index
		settled bool
	}{
		"two of three":               {Quorum{before: 0b111, after: 0b111}, []ledger.Index{20, 15, 12}, 15, true},
		"one of two":                 {Quorum{before: 0b11, after: 0b11}, []ledger.Index{20, 0}, 20, true},
		"two of four":                {Quorum{before: 0b1111, after: 0b1111}, []ledger.Index{20, 0, 17, 0}, 17, true},
		"frames of an earlier epoch": {Quorum{before: 0b111, after: 0b111}, []ledger.Index{20, 9, 9}, 0, true},
		"others who do not vote":     {Quorum{before: 0b111, after: 0b111}, []ledger.Index{20, 0, 0, 20, 20}, 0, true},
		"only the old voters":        {Quorum{before: 0b11, after: 0b111, changedAt: 12}, []ledger.Index{20, 11, 0}, 11, false},
		"only the new voters":        {Quorum{before: 0b111, after: 0b11, changedAt: 12}, []ledger.Index{20, 11, 0}, 11, false},
		"the old and the new":        {Quorum{before: 0b11, after: 0b111, changedAt: 12}, []ledger.Index{20, 0, 12}, 12, true},
	} {
		o := Office{state: Sealing, Start: 10, Quorum: c.quorum}
		o.AdvanceDurable(20, func(i ledger.Index) (holders uint64) {
			for id, last := range c.held {
				holders |= uint64(wire.Bit(last >= i)) << id
			}
			return holders
		})
		if o.Durable != c.durable || o.Quorum.Settled() != c.settled {
			t.Errorf("%s: frame %d is durable, with the voters %+v", name, o.Durable, o.Quorum)
		}
	}
}

func TestEveryQuorumSharesAVoterWithEveryMajority(t *testing.T) {
	const all = 1 << 5
	for before := uint64(1); before < all; before++ {
		for changed := range 5 {
			q := Quorum{before: before, after: before ^ 1<<changed}
			for holders := range uint64(all) {
				for votes := range uint64(all) {
					elects := Majority(votes, q.before) || Majority(votes, q.after)
					if elects && q.Met(holders) && holders&votes == 0 {
						t.Fatalf("with %+v, %05b could elect a sequencer without a frame that %05b made durable", q, votes, holders)
					}
				}
			}
		}
	}
}

func TestVotersChangeOneAtATime(t *testing.T) {
	resign := func(id ledger.MemberID) ledger.Control { return ledger.Control{Kind: ledger.SetVoter, Member: id} }
	for name, c := range map[string]struct {
		controls             []ledger.Control
		present, dispensable uint64
		after                uint64
	}{
		"nothing has happened":    {nil, 0b111, 0, 0b111},
		"one is long absent":      {nil, 0b011, 0b100, 0b011},
		"two are":                 {nil, 0b001, 0b110, 0b101},
		"one has left":            {[]ledger.Control{{Kind: ledger.Remove, Member: 1}}, 0b101, 0, 0b101},
		"one is back":             {[]ledger.Control{resign(2)}, 0b111, 0, 0b111},
		"one is still away":       {[]ledger.Control{resign(2)}, 0b011, 0, 0b011},
		"the host is added first": {[]ledger.Control{resign(0), resign(1), resign(2)}, 0b110, 0, 0b001},
		"the last voter stays":    {[]ledger.Control{resign(0), resign(1), {Kind: ledger.Remove, Member: 0}}, 0, 0b100, 0b100},
	} {
		head := running(3)
		ledgertest.Apply(head, c.controls...)
		in := func(set uint64) func(ledger.MemberID) bool {
			return func(id ledger.MemberID) bool { return set>>id&1 == 1 }
		}
		q := serving(head).Quorum
		for range 2 {
			if control, ok := q.Change(head.Roster, head.Index+1, in(c.present), in(c.dispensable)); ok {
				ledgertest.Apply(head, control)
			}
		}
		if q.after != c.after || head.Voters() != c.after {
			t.Errorf("%s: the voters are %03b, and in the log %03b", name, q.after, head.Voters())
		}
	}
}

func TestRestartedVotersCountOnlyUnderALeaseAndWhenTheRestAreTooFew(t *testing.T) {
	leased := func() bool { return true }
	for _, c := range []struct {
		restarted uint64
		leased    func() bool
		counted   uint64
	}{
		{0b001, leased, 0b110}, {0b011, leased, 0b111}, {0b011, nil, 0b100}, {0b011, func() bool { return false }, 0b100},
	} {
		q := Quorum{before: 0b111, after: 0b111, forgetful: c.restarted}
		if got := q.Counted(c.leased); got != c.counted {
			t.Errorf("after %03b have restarted, %03b count, not %03b", c.restarted, got, c.counted)
		}
	}
}

func TestAPromiseToARivalCallsANewElectionOnlyInGoodTime(t *testing.T) {
	head, now := running(3), time.Minute
	for name, c := range map[string]struct {
		promised           uint32
		stoodAgo, upsetAgo time.Duration
		want               bool
	}{
		"the first time":        {promised: 2, want: true},
		"an impossible promise": {promised: 1 + maxEpochLeap},
		"the same member again": {promised: 2, upsetAgo: electionTimeout},
		"the same member later": {promised: 2, upsetAgo: electionTimeout + ms, want: true},
		"before its turn":       {promised: 3, stoodAgo: 2*stragglerTime + candidacyStagger},
		"in its turn":           {promised: 3, stoodAgo: 2*stragglerTime + candidacyStagger + ms, want: true},
	} {
		o, upsetAt := serving(head), time.Duration(0)
		if c.stoodAgo != 0 {
			o.Stand(2, head, now-c.stoodAgo)
		}
		if c.upsetAgo != 0 {
			upsetAt = now - c.upsetAgo
		}
		if o.Admits(&protocol.Hello{Promised: c.promised}, 0, 1) || o.MayStandAgain(head, 1, c.promised, upsetAt, now) != c.want {
			t.Errorf("%s: it should refuse the member, and stand: %v", name, c.want)
		}
	}
}

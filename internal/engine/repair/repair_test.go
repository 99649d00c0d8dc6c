package repair

import (
	"math/bits"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

func TestTheSourceOfAStateFollowsFromTheNeed(t *testing.T) {
	sound, wrong := &Health{Reported: 100}, &Health{Condition: FoundWrong, Judged: 100}
	overruled := &Health{Condition: FoundWrong, Overruled: true}
	joiner := Need{Load: true, Loading: true, Health: sound}
	returning := Need{Load: true, Loading: true, OwnUsable: true, Health: sound}
	live := Offers{Donor: true, CanAgree: true}
	with := func(o Offers, index ledger.Index, recent bool) Offers {
		o.Held, o.HeldIndex, o.HeldRecent, o.HeldTrusted = true, index, recent, true
		return o
	}
	for name, c := range map[string]struct {
		need   Need
		offers Offers
		want   Source
	}{
		"a joiner gets a new keyframe":          {joiner, live, NewKeyframe},
		"or one that has just been made":        {joiner, with(live, 90, true), HeldKeyframe},
		"but not an old one":                    {joiner, with(live, 90, false), NewKeyframe},
		"unless there is no donor":              {joiner, with(Offers{}, 90, false), HeldKeyframe},
		"or it distrusts the donor":             {joiner, with(Offers{Donor: true, DonorDistrusted: true, CanAgree: true}, 90, false), HeldKeyframe},
		"too few can agree on a new one":        {joiner, Offers{Donor: true}, AgreedKeyframe},
		"new ones keep failing":                 {Need{Load: true, Loading: true, Failures: maxFailures, Health: sound}, live, AgreedKeyframe},
		"a server is asked again":               {Need{Load: true, Loading: true, Failures: maxFailures, Health: sound}, Offers{Donor: true, CanAgree: true, Dedicated: true}, NewKeyframe},
		"nothing is at hand":                    {joiner, Offers{}, NoSource},
		"a player who returns to few":           {returning, Offers{Donor: true}, OwnState},
		"a wrong state is not continued":        {Need{Load: true, OwnUsable: true, Health: wrong}, Offers{}, NoSource},
		"a repair comes from after the fault":   {Need{Load: true, Health: wrong}, with(live, 100, true), NewKeyframe},
		"and may then be shared":                {Need{Load: true, Health: wrong}, with(live, 101, true), HeldKeyframe},
		"it has repaired itself":                {Need{Load: true, Health: sound}, live, NotNeeded},
		"a loser waits for the log to say so":   {Need{Load: true, Health: overruled}, live, AfterDispute},
		"and then takes the winner's state":     {Need{Load: true, Health: overruled}, Offers{Donor: true, Disputed: true}, NewKeyframe},
		"a shortcut":                            {Need{Shortcut: true, Health: sound}, live, NewKeyframe},
		"a shortcut that nobody could agree":    {Need{Shortcut: true, Health: sound}, Offers{Donor: true}, RunTheLog},
		"a shortcut for a wrong state":          {Need{Shortcut: true, Health: wrong}, live, NotNeeded},
		"a spectator's shortcut, again so soon": {Need{Shortcut: true, Spectator: true, Health: sound}, with(live, 100, true), RunTheLog},
	} {
		if got := ChooseSource(c.need, c.offers); got != c.want {
			t.Errorf("%s: the source is %d, not %d", name, got, c.want)
		}
	}
}

func TestRepairsAreSpacedOutUntilThePeerHasStayedInSync(t *testing.T) {
	var h Health
	now := time.Hour
	for strike, wait := range []time.Duration{0, 500, 1000, 2000, 4000, 8000, 16000, 30000, 30000} {
		h.Strike(now)
		if h.RepairAt-now != wait*time.Millisecond || h.Diverging() != (strike >= 2) {
			t.Errorf("strike %d waits for %v; diverging: %v", strike+1, h.RepairAt-now, h.Diverging())
		}
		now = h.RepairAt
	}
	now += StrikeMemory
	h.Strike(now)
	if h.RepairAt != now || h.Diverging() {
		t.Errorf("after a long time in sync it has %+v", h)
	}
}

func TestARulingNamesTheFirstNewBadFrameAndRepairsOnlyALastingFault(t *testing.T) {
	// Each letter is a frame from 10 on: right, wrong, or with no agreed hash.
	for _, c := range []struct {
		frames      string
		judged      ledger.Index
		first, last ledger.Index
		repair      bool
	}{
		{"rrrrrrrr", 0, 0, 0, false},
		{"rrwwrrrr", 0, 12, 13, false},
		{"rrwwwwwr", 0, 12, 16, true},
		{"rwww?www", 0, 11, 17, false},
		{"rrwwwwww", 14, 15, 17, true},
		{"rrwwrrrr", 13, 0, 13, false},
	} {
		reference, reply := Reference{From: 10}, &protocol.Hashes{From: 10}
		for _, frame := range c.frames {
			reference.Frames = append(reference.Frames, ReferenceHash{Hash: 'r', Known: frame != '?'})
			reply.Hashes, reply.Ticks = append(reply.Hashes, uint64(frame)), append(reply.Ticks, 0)
		}
		if r := reference.Rule(reply, c.judged); r.Index != c.first || r.Last != c.last || r.Repair != c.repair {
			t.Errorf("%s, judged up to %d: %+v", c.frames, c.judged, r)
		}
	}
}

func TestOneWrongHashShowsInEveryDigestThatCoversIt(t *testing.T) {
	const bad = 50
	var right, wrong History
	start := ledger.New(ledgertest.Setup(ledger.Listen, false))
	right.Restart(start, nil)
	wrong.Restart(start, nil)
	for i := ledger.Index(1); i < 120; i++ {
		right.Put(i, uint64(i)*7, uint32(i), true)
		wrong.Put(i, uint64(i)*7+uint64(wire.Bit(i == bad)), uint32(i), true)
		if covers := i >= bad && i < bad+protocol.DigestWindow; covers != (right.DigestAt(i) != wrong.DigestAt(i)) {
			t.Errorf("the digest of frame %d should differ: %v", i, covers)
		}
	}
}

func TestARetractedDigestUnsettlesWhatRestedOnIt(t *testing.T) {
	var r Checkpoints
	r.Prepare(ledger.New(ledgertest.Setup(ledger.Listen, false)))
	for index, members := range map[ledger.Index]uint64{40: 0b011, 44: 0b111, 48: 0b011} {
		for id := range ledger.Each(members) {
			r.Cast(id, protocol.Digest{Index: index, Sum: 9})
		}
		r.Settle(r.Slot(index), 9)
	}
	r.Retract(1, 44, func(members uint64) bool { return bits.OnesCount64(members) >= 2 })
	if !r.Slot(40).Settled || !r.Slot(44).Settled || r.Slot(48).Settled || r.Reference(100).Index != 44 {
		t.Errorf("the latest agreed digest is %+v", r.Reference(100))
	}
}

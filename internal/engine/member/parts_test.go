package member

import (
	"slices"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// seated returns the session of member 1 in a running match.
func seated(barrier bool) *session {
	setup := ledgertest.Setup(ledger.Listen, barrier)
	n := &node.Env{Match: setup, Config: node.Config{Seats: []int{1}}}
	s := &session{node: n, log: &memberLog{node: n}}
	s.log.restart(ledgertest.Running(setup))
	s.begin(protocol.Welcome{Member: 1}, s.log.head)
	return s
}

func TestTheRoleDecidesHowFarAMemberMayGuess(t *testing.T) {
	for _, c := range []struct {
		barrier, spectator, setAside bool
		predict                      int
		role                         role
		guesses                      ledger.Index
	}{
		{role: buffered},
		{predict: 8, role: predicting, guesses: 8},
		{predict: 8, spectator: true, role: buffered},
		{barrier: true, role: inBarrier},
		{barrier: true, predict: 8, role: inBarrier, guesses: 8},
		{barrier: true, predict: 8, setAside: true, role: outsideBarrier},
		{barrier: true, predict: 8, spectator: true, role: buffered},
	} {
		s := seated(c.barrier)
		s.node.Predict = c.predict
		if c.spectator {
			s.id, s.node.Seats = ledger.Nobody, nil
		}
		s.chooseRole(s.node.Match)
		if c.setAside {
			ledgertest.Apply(s.log.head, ledger.Control{Kind: ledger.Deactivate, Member: 1})
		}
		if guesses := s.lastFrame() - s.log.head.Index; s.role() != c.role || guesses != c.guesses || s.timed() != (c.role != buffered) {
			t.Errorf("%+v: its role is %d, with %d guesses", c, s.role(), guesses)
		}
	}
}

func filledOutbox(t *testing.T, commands int) *outbox {
	s := seated(false)
	b := &outbox{node: s.node, log: s.log, session: s}
	orders := b.open(false)
	for range commands {
		if _, err := orders.Add(protocol.Order{Seat: 1}); err != nil {
			t.Fatal(err)
		}
	}
	b.take(orders)
	return b
}

func TestABurstOfCommandsWaitsForRoomAndIsSentAgainAfterARewind(t *testing.T) {
	b := filledOutbox(t, 40)
	place := func() int {
		var entry ledger.Frame
		b.place(&entry, 0)
		return len(entry.Commands)
	}
	counts := []int{place(), place(), place()}
	b.rewind(25)
	counts = append(counts, place())
	// A seat may have 16 commands in a tick, and 30 that are not settled.
	if want := []int{16, 14, 0, 5}; !slices.Equal(counts, want) {
		t.Errorf("the entries have %v commands, not %v", counts, want)
	}
}

func TestAnOutcomeIsReportedOnceAndOnlyWhenItsFrameIsSure(t *testing.T) {
	b := filledOutbox(t, 2)
	outcome := func(number uint32, refusal ledger.Refusal) []ledger.Outcome {
		return []ledger.Outcome{{Member: 1, Incarnation: b.session.incarnation, Number: number, Refusal: refusal}}
	}
	reported := func(sure ledger.Index) (kinds []model.EventKind) {
		b.reportOutcomes(sure)
		for e, ok := b.node.Events.Next(); ok; e, ok = b.node.Events.Next() {
			kinds = append(kinds, e.Kind)
		}
		return kinds
	}
	b.settle(20, outcome(0, ledger.Ran))
	b.settle(21, outcome(1, ledger.Ran))
	early, first := reported(19), reported(20)
	b.withdraw(20)
	withdrawn := reported(21)
	b.settle(22, outcome(1, ledger.Rejected))
	second := reported(22)
	if len(early)+len(withdrawn)+len(b.queue) > 0 || !slices.Equal(first, []model.EventKind{model.EventCommandRan}) || !slices.Equal(second, []model.EventKind{model.EventCommandRefused}) {
		t.Errorf("it reported %v, %v, %v and %v", early, first, withdrawn, second)
	}
}

func TestAGapClosesOnlyWithAllOfTheMissingFrames(t *testing.T) {
	for missing, closes := range []bool{true, false} {
		g := seated(false).log
		confirmed, theirs := g.head.Clone(), g.head.Clone()
		var whole framelog.Log
		whole.Rebase(theirs)
		for range 2 * framelog.SegmentFrames {
			f := ledgertest.Apply(theirs)
			whole.Put(theirs.Index, f).Stepped = true
		}
		g.openGap(confirmed, theirs)
		g.restart(theirs)
		var frames []protocol.Past
		for _, s := range whole.Segments(theirs.Setup, confirmed.Index, theirs.Index)[missing:] {
			var p protocol.Past
			if err := codec.Unmarshal(s.Message.Body, &p); err != nil {
				t.Fatal(err)
			}
			frames = append(frames, p)
		}
		if closed := g.closeGap(confirmed, frames); closed != closes || g.Has(confirmed.Index) != closes {
			t.Errorf("without %d segments it closes: %v", missing, closed)
		}
		if closes && g.At(confirmed.Index+1).Tick != confirmed.Tick+1 {
			t.Errorf("the first frame after the gap has tick %d", g.At(confirmed.Index+1).Tick)
		}
	}
}

func TestATickThatRunsAgainRevisesOnlyTheEffectsThatDiffer(t *testing.T) {
	var x effects
	var told []string
	n := new(node.Env)
	n.OnEffect = func(news node.EffectNews, e model.Effect) {
		told = append(told, [...]string{"emitted ", "cancelled ", "corrected "}[news]+e.Kind)
	}
	x.ran(n, 5, []model.Effect{{Kind: "step"}, {Kind: "hit"}, {Kind: "spark"}, {Kind: "kill", Confirmed: true}}, false)
	x.ran(n, 5, []model.Effect{{Kind: "step"}, {Kind: "hit", Data: [4]int64{1}}, {Kind: "kill", Confirmed: true}}, true)
	if want := []string{"emitted step", "emitted hit", "emitted spark", "corrected hit", "cancelled spark", "emitted kill"}; !slices.Equal(told, want) {
		t.Errorf("the game was told %q", told)
	}
}

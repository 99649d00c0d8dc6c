package ledger_test

import (
	"testing"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
)

func TestOnlyTeammatesVoteAPlayerOut(t *testing.T) {
	setup := ledgertest.Setup(ledger.Relay, false)
	setup.Seats, setup.Players, setup.Teams = 8, 8, []uint8{0, 0, 0, 1, 1, 1, 1, 1}
	l := ledgertest.Running(setup)
	voteOnSeat0 := func(voter ledger.MemberID) ledger.Refusal {
		var f ledger.Frame
		var turn ledger.Turn
		f.Clear(setup, setup.AllSeats())
		f.Commands = []ledger.Command{{Header: ledger.Header{Member: voter, Seat: int8(voter), Kind: ledger.VoteFor}}}
		f.Commands[0].Reserve(4)
		l.Apply(&f, &turn)
		return turn.Outcomes[0].Refusal
	}
	for opponent := ledger.MemberID(3); opponent < 8; opponent++ {
		if refusal := voteOnSeat0(opponent); refusal != ledger.OtherTeam {
			t.Errorf("an opponent's vote gave %q", refusal)
		}
	}
	if voteOnSeat0(1) != ledger.Ran || !l.Members[0].In() || voteOnSeat0(2) != ledger.Ran {
		t.Fatal("one teammate's vote must count, and not be enough")
	}
	if word, until := l.Absence(0, l.Tick); word != "kicked" || until != l.Tick-1 {
		t.Errorf("after both teammates' votes, seat 0 is %q since tick %d", word, until)
	}
}

func TestASeatKeepsItsAccountUntilAnotherTakesIt(t *testing.T) {
	l := ledgertest.Running(ledgertest.Setup(ledger.Relay, false))
	before := l.Clone()
	ledgertest.Apply(l, ledger.Control{Kind: ledger.Identify, Member: 1, Value: 8, Text: "ada"}, ledger.Control{Kind: ledger.Remove, Member: 1})
	if l.Account(1) != "ada" || ledger.TeamIn(l.Teams, 1) != 7 || l.Allies(0, 2) || before.Account(1) != "" {
		t.Errorf("the accounts are %q and the teams %v", l.Accounts, l.Teams)
	}
	ledgertest.Apply(l, ledger.Control{Kind: ledger.Admit, Member: 1, Value: 1 << 1})
	if l.Account(1) != "" {
		t.Errorf("a player with no ticket has the account %q", l.Account(1))
	}
}

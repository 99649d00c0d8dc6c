// Package ledgertest makes setups and ledgers for the tests of the engine's parts.
package ledgertest

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Setup returns the setup of a match of three.
func Setup(topology ledger.Topology, barrier bool) *ledger.Setup {
	return &ledger.Setup{
		Match: 1, Seats: 3, Players: 3, InputBytes: 1, TickRate: 30, MinTickRate: 30, MaxTickRate: 30, HashEvery: 1,
		Kinds: []ledger.Kind{{Name: "any"}}, Topology: topology, Barrier: barrier,
		WaitLimit: time.Second, RejoinWindow: time.Minute,
		CommandsPerTick: 16, PendingCommands: 100, PendingPerSeat: 30, CommandBytes: 4096, PendingBytes: 8192,
	}
}

// Key returns the seat key of a member of Running.
func Key(id ledger.MemberID) ledger.Key { return ledger.Key{byte(id) + 1} }

// Running returns the ledger of a match that has started in epoch 1. Member 0 hosts, and
// each seat has a member who plays, votes and could host.
func Running(setup *ledger.Setup) *ledger.Ledger {
	l := ledger.New(setup)
	Apply(l, ledger.Control{Kind: ledger.BeginEpoch, Member: 0, Value: 1})
	for id := range ledger.MemberID(setup.Seats) {
		Apply(l, ledger.Control{Kind: ledger.Admit, Member: id, Value: 1 << id, Profile: ledger.Profile{SeatKey: Key(id), Address: string('a' + rune(id))}})
		Apply(l, ledger.Control{Kind: ledger.Activate, Member: id}, ledger.Control{Kind: ledger.SetVoter, Member: id, Value: 1})
	}
	Apply(l, ledger.Control{Kind: ledger.Start})
	return l
}

// Apply takes l over a frame of neutral inputs with some controls, and returns that frame.
func Apply(l *ledger.Ledger, controls ...ledger.Control) *ledger.Frame {
	f := new(ledger.Frame)
	f.Clear(l.Setup, l.Setup.AllSeats())
	f.Controls = controls
	l.Apply(f, new(ledger.Turn))
	return f
}

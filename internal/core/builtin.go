package core

import (
	"encoding/binary"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Every game accepts the commands in this file, through [Peer.Send]. They go
// through the log like its own, but the library runs them, also during a pause.

// Pause stops the ticks until [Resume], or until the sender's share of
// [Match.PauseBudget] is used up. An authority with powers has no budget: a
// server, a player in a listen or mesh match, or one with [Match.HostPowers].
type Pause struct{}

// Resume ends a pause.
type Resume struct{}

// StepOnce runs one tick during a pause.
type StepOnce struct{}

// VoteKick opens or joins a vote on removing a seat's peer. It passes with more
// than half of the other present players, and at least two, within 30 seconds.
// If the seat is in a team, or the match was booked, only its teammates vote.
type VoteKick struct {
	Seat    Seat
	Against bool
}

// Kick removes a seat's peer. Only an authority with powers may send it.
type Kick struct{ Seat Seat }

// SetSpeed changes how fast ticks follow each other, from 10 to 400 percent.
// The simulation does not notice. It needs powers, unless [Match.AllowSpeed].
type SetSpeed struct{ Percent int }

// SetTickRate changes the tick rate of a game that opts in.
type SetTickRate struct{ Rate int }

// EndMatch makes the current tick the last, if an authority with powers sends
// it. At a relay without [Match.HostPowers], a player sends it for its seat as a
// vote. That passes when all who are present, and more than half of those who
// hold a seat, have sent it within 30 seconds.
type EndMatch struct{}

// Filler does nothing. It tests how a match copes with a command of its size,
// and needs [Match.AllowFiller].
type Filler struct{ Data []byte }

// appendBuiltin encodes command if it is one of the above.
func appendBuiltin(dst []byte, command any) (payload []byte, kind uint8, ok bool) {
	var value int
	switch c := command.(type) {
	case Pause:
		kind = ledger.Pause
	case Resume:
		kind = ledger.Resume
	case StepOnce:
		kind = ledger.StepOnce
	case VoteKick:
		kind, value = ledger.VoteFor, int(c.Seat)
		if c.Against {
			kind = ledger.VoteAgainst
		}
	case Kick:
		kind, value = ledger.Kick, int(c.Seat)
	case SetSpeed:
		kind, value = ledger.Speed, c.Percent
	case SetTickRate:
		kind, value = ledger.Rate, c.Rate
	case EndMatch:
		kind = ledger.End
	case Filler:
		return append(dst, c.Data...), ledger.Filler, true
	default:
		return dst, 0, false
	}
	return binary.LittleEndian.AppendUint32(dst, uint32(min(max(value, -1), 1<<30))), kind, true
}

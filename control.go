package lockstep

import "github.com/lockstep/lockstep/internal/core"

// Every game accepts the commands in this file, through [Peer.Send]. They go
// through the log like its own, but the library runs them, also during a pause.

// Pause stops the ticks until [Resume], or until the sender's share of
// [Match.PauseBudget] is used up. An authority with powers has no budget: a
// server, a player in a listen or mesh match, or one with [Match.HostPowers].
type Pause = core.Pause

// Resume ends a pause.
type Resume = core.Resume

// StepOnce runs one tick during a pause.
type StepOnce = core.StepOnce

// VoteKick opens or joins a vote on removing a seat's peer. It passes with more
// than half of the other present players, and at least two, within 30 seconds.
// If the seat is in a team, or the match was booked, only its teammates vote.
type VoteKick = core.VoteKick

// Kick removes a seat's peer. Only an authority with powers may send it.
type Kick = core.Kick

// SetSpeed changes how fast ticks follow each other, from 10 to 400 percent.
// The simulation does not notice. It needs powers, unless [Match.AllowSpeed].
type SetSpeed = core.SetSpeed

// SetTickRate changes the tick rate of a game that opts in.
type SetTickRate = core.SetTickRate

// EndMatch makes the current tick the last, if an authority with powers sends
// it. At a relay without [Match.HostPowers], a player sends it for its seat as a
// vote. That passes when all who are present, and more than half of those who
// hold a seat, have sent it within 30 seconds.
type EndMatch = core.EndMatch

// Filler does nothing. It tests how a match copes with a command of its size,
// and needs [Match.AllowFiller].
type Filler = core.Filler

// Package duel is a fighting game for two to four players at 60 Hz, and the
// example of rollback: your own fighter answers at once, the others are guessed,
// and a wrong guess is corrected within a few ticks.
//
// Nothing in the rules knows of that. They are a plain struct and a Step, and
// the Defaults below choose the netcode. Start with this file, then world.go.
package duel

import "github.com/lockstep/lockstep"

// Game is Duel. The first fighter to win three rounds takes the set, which ends the match.
// Try it with `lockstep demo duel --rtt 100ms`.
var Game = lockstep.Game[World, Input]{
	Name: "duel", Version: "1", TickRate: ticksPerSecond,
	MinSeats: 2, MaxSeats: maxFighters,

	New:    NewWorld,
	Step:   (*World).Step,
	Result: (*World).result,
	Over:   (*World).over,

	Defaults: lockstep.Options{
		Match:   lockstep.Match{Players: 2, Mode: lockstep.ModeBarrier, Topology: lockstep.TopologyMesh},
		Predict: 8,
		Delay:   lockstep.Zero,
	},

	// Predict is left out, so a missing input repeats the last. To try the
	// alternative, set it to DecayingStick.

	Bot:      bot,
	StandIn:  standIn,
	Draw:     draw,
	Controls: controls,
	Stats:    (*World).stats,
}

// The kinds of effect. Data holds the place's X and Y as fixed.Num, the seat
// that it happened to, and any damage. The key is a seat, or for a blow both
// seats, so that a tick which runs again names the same effects.
const (
	EffectHit      = "hit"
	EffectBlock    = "block"
	EffectJump     = "jump"
	EffectKnockout = "knockout"
)

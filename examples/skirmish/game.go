// Package skirmish is a small real-time strategy game for 2 to 8 players, and
// the tutorial for classic lockstep: only orders cross the network, however
// many thousands of units obey them.
//
// Workers gather ore from crystals, ore buys buildings and squads, and the last
// player with a base wins the round. Read it in this order:
//
//   - world.go: the state, on package ecs, and the systems of a tick.
//   - blueprint.go: the kinds of thing, as templates that are checked at join.
//   - orders.go: commands, which trust nothing that a player sends.
//   - economy.go and round.go: work that takes time, on package timer.
//   - walk.go: where units go, on package steer.
//   - scout.go and combat.go: fog of war on package sight, and targets from a geom.Index.
//   - bot.go, controls.go and draw.go: the code outside the simulation.
package skirmish

import "github.com/lockstep/lockstep"

const (
	second   = 20 // ticks
	maxSeats = 8
)

// Input is empty: everything that a player does is a command.
type Input struct{}

type frame = lockstep.Frame[Input]

// Game describes Skirmish to the library.
var Game = lockstep.Game[World, Input]{
	Name: "skirmish", Version: "2", Content: contentFingerprint(),
	TickRate: second, MinSeats: 2, MaxSeats: maxSeats,
	New:     NewWorld,
	Step:    (*World).Step,
	Upgrade: (*World).upgrade,
	Commands: []lockstep.Command[World, Input]{
		lockstep.PlayerCommand("move", (*World).move),
		lockstep.PlayerCommand("attack", (*World).attack),
		lockstep.PlayerCommand("gather", (*World).gather),
		lockstep.PlayerCommand("stop", (*World).stop),
		lockstep.PlayerCommand("build", (*World).build),
		lockstep.PlayerCommand("train", (*World).train),
		lockstep.PlayerCommand("rally", (*World).rally),
	},
	Settings: []lockstep.Setting{
		lockstep.IntSetting("ore", 400, 0, 100_000, "the ore that each player starts a round with"),
	},
	Defaults: lockstep.Options{
		Match: lockstep.Match{Mode: lockstep.ModeBarrier, Players: 4},
		Delay: lockstep.Auto,
	},
	Bot: bot, Draw: draw, Controls: controls, Stats: stats,
}

func stats(w *World) map[string]float64 {
	c := w.Things.Columns()
	wins := 0
	for i := range w.Players {
		wins += w.Players[i].Wins
	}
	return map[string]float64{
		"units":      float64(w.Things.Query(&c.Legs).Count()),
		"peak_units": float64(w.PeakUnits),
		"buildings":  float64(w.Things.Query(&c.Owner).Without(&c.Legs).Count()),
		"round":      float64(w.Round),
		"wins":       float64(wins),
	}
}

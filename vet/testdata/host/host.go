package host

import "github.com/lockstep/lockstep/vet/testdata/game"

func Configure() {
	game.Difficulty = 3 // want `this changes the global game.Difficulty, which the simulation uses at game/game.go:37`
	game.Game.TickRate = 60
}

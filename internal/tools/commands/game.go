//go:build !js

package commands

import (
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web/player"
)

// A loadedGame is one command's own copy of a game. Each command's file adds the method that it needs.
type loadedGame struct {
	core.Game
	files *matchFiles // of the match in hand, if there is one

	// hasPages says that the match is shown in a browser.
	hasPages bool
}

func load(game core.AnyGame) loadedGame { return loadedGame{Game: *game.Untyped()} }

// Main runs the command that the process was given on game, and exits.
// peerToPeer may be nil.
func Main(game core.AnyGame, peerToPeer player.JoinPeers) {
	Program{Name: game.Untyped().Name, Games: []core.AnyGame{game}, PeerToPeer: peerToPeer}.Main()
}

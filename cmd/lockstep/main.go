//go:build !js

// Command lockstep runs the example games and the tools that need no game.
// docs/commands.md describes each command.
package main

import (
	"os"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/examples/pyramid"
	"github.com/lockstep/lockstep/examples/pyramid3d"
	"github.com/lockstep/lockstep/examples/racer"
	"github.com/lockstep/lockstep/examples/rally"
	"github.com/lockstep/lockstep/examples/skirmish"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/rtc"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func main() {
	serveGoVet(os.Args[1:])
	program().Main()
}

func program() commands.Program {
	return commands.Program{
		Name:        "lockstep",
		Description: "Deterministic multiplayer games: play, simulate, check and debug them.",
		Games: []lockstep.AnyGame{
			horde.Game,
			duel.Game,
			skirmish.Game,
			racer.Game,
			rally.Game,
			pyramid.Game,
			pyramid3d.Game,
			tally.Game,
		},
		PeerToPeer: rtc.Join,
		Commands: []commands.Command{
			{Name: "new", Help: "Write a new game, ready to run.", Grammar: &newCommand{}},
			{Name: "path", Help: "Find paths on a map, and print their lengths.", Grammar: &pathCommand{}},
			{Name: "relay", Help: "Host rooms for any game, with no game code.", Grammar: &relayCommand{}},
			{Name: "ticket", Help: "Mint a ticket to a relay's room.", Grammar: &ticketCommand{}},
			{Name: "load", Help: "Play many small matches on your relay, to size it.", Grammar: &loadCommand{}},
			{Name: "vet", Help: "Find code that can desync a game.", Grammar: &vetCommand{}},
		},
	}
}

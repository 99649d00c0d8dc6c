//go:build !js

// Command lockstep runs the example games and the tools that need no game.
// docs/commands.md describes each command.
package main

import (
	"os"

	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/examples/pyramid"
	"github.com/lockstep/lockstep/examples/racer"
	"github.com/lockstep/lockstep/examples/skirmish"
	"github.com/lockstep/lockstep/internal/cli"
	"github.com/lockstep/lockstep/internal/peering/rtc"
	"github.com/lockstep/lockstep/internal/tally"
)

func main() {
	serveGoVet(os.Args[1:])
	program().Main()
}

func program() cli.Program {
	return cli.Program{
		Name:        "lockstep",
		Description: "Deterministic multiplayer games: play, simulate, check and debug them.",
		Games: []cli.Game{
			cli.Erase(horde.Game),
			cli.Erase(duel.Game),
			cli.Erase(skirmish.Game),
			cli.Erase(racer.Game),
			cli.Erase(pyramid.Game),
			cli.Erase(tally.Game),
		},
		PeerToPeer: rtc.Join,
		Commands: []cli.Command{
			{Name: "new", Help: "Write a new game, ready to run.", Grammar: &newCommand{}},
			{Name: "path", Help: "Find paths on a map, and print their lengths.", Grammar: &pathCommand{}},
			{Name: "relay", Help: "Host rooms for any game, with no game code.", Grammar: &relayCommand{}},
			{Name: "ticket", Help: "Mint a ticket to a relay's room.", Grammar: &ticketCommand{}},
			{Name: "load", Help: "Play many small matches on your relay, to size it.", Grammar: &loadCommand{}},
			{Name: "vet", Help: "Find code that can desync a game.", Grammar: &vetCommand{}},
		},
	}
}

//go:build !js

// Command lockstep runs the example games and the tools that need no game.
// docs/commands.md describes each command.
package main

import (
	"github.com/lockstep/lockstep/cli"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/tally"
)

func main() { program().Main() }

func program() cli.Program {
	return cli.Program{
		Name:        "lockstep",
		Description: "Deterministic multiplayer games: play, simulate, check and debug them.",
		Games: []cli.Game{
			cli.Erase(horde.Game),
			cli.Erase(tally.Game),
		},
		Commands: []cli.Command{},
	}
}

package cli_test

import (
	"github.com/lockstep/lockstep/cli"
	"github.com/lockstep/lockstep/examples/duel"
)

// This is a whole main function. "go run . demo" then plays the game in the
// browser, and "go run . --help" lists the other commands.
func ExampleMain() {
	cli.Main(duel.Game)
}

package p2p_test

import (
	"github.com/lockstep/lockstep/cli/p2p"
	"github.com/lockstep/lockstep/examples/duel"
)

// This is a whole main function. Each player then runs
// "go run . join RELAY --room friday --topology mesh".
func ExampleMain() {
	p2p.Main(duel.Game)
}

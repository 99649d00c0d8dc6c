package horde_test

import (
	"fmt"
	"log"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
)

// Two bots play ten seconds, with no clock and no network.
func Example() {
	setup, err := lockstep.NewSetup(horde.Game, lockstep.Match{
		Players:  2,
		Settings: map[string]string{"agents": "2000", "prefill": "true"},
	})
	if err != nil {
		log.Fatal(err)
	}
	game, err := lockstep.NewSimulation(horde.Game, setup)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.State().Zombies.Alive(), "zombies")

	game.SetPilot(horde.Game.Bot)
	for game.Tick() < 300 {
		if _, err := game.Advance(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("scored:", game.State().Players[0].Score > 0)
	// Output:
	// 2000 zombies
	// scored: true
}

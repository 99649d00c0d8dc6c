//go:build !js

package lockstep_test

import (
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/transport/auto"
)

// A server that is started again after a crash takes its match up.
func ExampleServe_stateDir() {
	listener, err := auto.Listen(":7777", auto.Options{StateDir: "match"})
	if err != nil {
		log.Fatal(err)
	}
	server, err := lockstep.Serve(duel.Game, listener, lockstep.Options{StateDir: "match"})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	fmt.Println("invite:", listener.Address(), "recovered:", server.Recovered())
	for !server.Done() {
		server.Update(time.Now())
		time.Sleep(server.Idle())
	}
}

// An achievement must not go by a guess, nor miss a tick when one Update runs several.
func ExamplePeer_OnTick() {
	peer, err := lockstep.Host(duel.Game, nil, lockstep.Options{Virtual: true, Match: lockstep.Match{Players: 2, Ticks: 60}})
	if err != nil {
		log.Fatal(err)
	}
	leadingTicks := 0
	peer.OnTick(func(t *lockstep.ConfirmedTick[duel.World]) {
		if t.State.Fighters[0].Health >= t.State.Fighters[1].Health {
			leadingTicks++
		}
	})
	for now := time.Unix(0, 0); !peer.Done(); now = now.Add(100 * time.Millisecond) {
		peer.Update(now)
	}
	fmt.Println(leadingTicks)
	// Output: 60
}

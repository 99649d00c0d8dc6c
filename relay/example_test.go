//go:build !js

package relay_test

import (
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
)

// A matchmaker signs a ticket, and the player enters with it.
func Example() {
	key := []byte("a secret of at least thirty-two bytes")
	listener, err := auto.Listen("", auto.Options{})
	if err != nil {
		log.Fatal(err)
	}
	service, err := relay.New(listener, relay.Options{TicketKey: key})
	if err != nil {
		log.Fatal(err)
	}
	defer service.Close()

	to, _ := invite.Parse(listener.Address())
	to.Game, to.Room = "ships", "FINAL"
	to.Ticket, err = relay.Ticket{Room: to.Room, Player: "ada", Expires: time.Now().Add(time.Minute)}.Sign(key)
	if err != nil {
		log.Fatal(err)
	}

	client := lobby.Create(auto.Dialer(to.String()), to.String(), lobby.Rules{Seats: 2}, lobby.Options{Name: "Ada"})
	defer client.Leave()
	for client.Room().Code == "" && client.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	room := client.Room()
	fmt.Println(room.Code, room.Phase, room.You.Player, room.You.Host)
	// Output: FINAL gathering ada true
}

// Each room gets a server that simulates the game.
func ExampleOptions_newMatch() {
	options := relay.Options{NewMatch: func(info relay.MatchInfo) (relay.Match, error) {
		return relay.Serve(duel.Game, info, duel.Game.Defaults)
	}}
	listener, err := auto.Listen("", auto.Options{})
	if err != nil {
		log.Fatal(err)
	}
	service, err := relay.New(listener, options)
	if err != nil {
		log.Fatal(err)
	}
	defer service.Close()
}

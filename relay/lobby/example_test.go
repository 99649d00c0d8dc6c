//go:build !js

package lobby_test

import (
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/quic"
)

type World struct{ Sum int }

type Input struct{ Add int8 }

var game = lockstep.Game[World, Input]{
	Name: "sums", Version: "1", TickRate: 30,
	New:  func(lockstep.Setup) (*World, error) { return new(World), nil },
	Step: func(w *World, _ *lockstep.Frame[Input]) { w.Sum++ },
}

// startRelay stands for a relay on the internet.
func startRelay() (service *relay.Service, address string) {
	listener, err := quic.Listen("", quic.Options{Game: game.Name})
	if err == nil {
		service, err = relay.New(listener, relay.Options{})
	}
	if err != nil {
		log.Fatal(err)
	}
	return service, listener.Address()
}

// From an empty relay to a match.
func Example() {
	service, address := startRelay()
	defer service.Close()

	client := lobby.Create(quic.Dialer(address), address, lobby.Rules{Seats: 2}, lobby.Options{Name: "Ada"})
	defer client.Leave()
	client.Start() // A real host shows Room().Code to friends first, and waits for them.
	for client.Room().Phase != lobby.PhasePlaying && client.Err() == nil {
		time.Sleep(time.Millisecond)
	}

	room := client.Room()
	options := lockstep.Options{Name: room.You.Name, Spectate: room.You.Seat < 0}
	if !options.Spectate {
		options.Seats = []lockstep.Seat{lockstep.Seat(room.You.Seat)}
	}
	if options.Create = room.You.Host; options.Create {
		options.Match = lockstep.Match{Players: room.Players, Seats: room.Rules.Seats, Seed: room.Seed}
	}
	peer, err := lockstep.Join(game, client.MatchDialer(), options)
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()
	for peer.Tick() == 0 && !peer.Done() {
		peer.Update(time.Now())
		time.Sleep(time.Millisecond)
	}
	fmt.Println(room.You.Name, "plays in seats", peer.Seats())
	// Output: Ada plays in seats [0]
}

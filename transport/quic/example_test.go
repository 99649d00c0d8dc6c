//go:build !js

package quic_test

import (
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/transport/quic"
)

type World struct{ Sum int }

type Input struct{ Add int8 }

var game = lockstep.Game[World, Input]{
	Name: "sums", Version: "1", TickRate: 30,
	New:  func(lockstep.Setup) (*World, error) { return new(World), nil },
	Step: func(w *World, _ *lockstep.Frame[Input]) { w.Sum++ },
}

// A dedicated server and one player. Each would be a process of its own.
func Example() {
	listener, err := quic.Listen("", quic.Options{Game: game.Name})
	if err != nil {
		log.Fatal(err)
	}
	server, err := lockstep.Serve(game, listener, lockstep.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()

	dialer := quic.Dialer(listener.Address())
	defer dialer.Close()
	peer, err := lockstep.Join(game, dialer, lockstep.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()

	for peer.Tick() == 0 && !peer.Done() {
		server.Update(time.Now())
		peer.Update(time.Now())
		time.Sleep(time.Millisecond)
	}
	fmt.Println("playing in seats", peer.Seats())
	// Output: playing in seats [0]
}

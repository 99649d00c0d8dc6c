//go:build !js

package webrtc_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/webrtc"
)

type World struct{ Sum int }

type Input struct{ Add int8 }

var game = lockstep.Game[World, Input]{
	Name: "sums", Version: "1", TickRate: 30,
	New:  func(lockstep.Setup) (*World, error) { return new(World), nil },
	Step: func(w *World, _ *lockstep.Frame[Input]) { w.Sum++ },
}

// Each player of a mesh does this. The first to come creates the match.
func Example() {
	listener, err := quic.Listen("", quic.Options{})
	if err != nil {
		log.Fatal(err)
	}
	service, err := relay.New(listener, relay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer service.Close()
	room, _ := invite.Parse(listener.Address())
	room.Game, room.Room = game.Name, "friday"

	node, err := webrtc.Join(context.Background(), quic.Dialer(room.String()), room.String(), webrtc.Options{Loopback: true})
	if err != nil {
		log.Fatal(err)
	}
	options := lockstep.Options{
		Listener: node, Dialer: node,
		Match: lockstep.Match{Players: 2, Mode: lockstep.ModeBarrier, Topology: lockstep.TopologyMesh},
	}
	var peer *lockstep.Peer[World, Input]
	if node.Hosts() {
		peer, err = lockstep.Host(game, node, options)
	} else {
		peer, err = lockstep.Join(game, node, options)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()
	fmt.Println("hosting:", node.Hosts())
	// Output: hosting: true
}

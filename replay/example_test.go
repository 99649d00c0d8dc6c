package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

func Example() {
	var recording bytes.Buffer
	if err := replay.Capture(&recording, simulate(walkGame, lockstep.Match{}), 100); err != nil {
		log.Fatal(err)
	}
	file, err := replay.Read(bytes.NewReader(recording.Bytes()))
	if err != nil {
		log.Fatal(err)
	}

	player, err := replay.NewPlayer(walkGame, file)
	if err != nil {
		log.Fatal(err)
	}
	if err := player.Seek(75); err != nil {
		log.Fatal(err)
	}
	fmt.Println(player.Simulation().State().Ticks)

	result, err := replay.Verify(context.Background(), walkGame, file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Hashes, result.Divergence == nil)
	// Output:
	// 75
	// 100 true
}

func ExampleRecorder_Attach() {
	var options lockstep.Options

	recorder, err := replay.Create("match.replay")
	if err != nil {
		log.Fatal(err)
	}
	recorder.Attach(&options, walkGame.TickRate)
	peer, err := lockstep.Host(walkGame, nil, options)
	if err != nil {
		log.Fatal(err)
	}
	// Play, and then:
	peer.Close()
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}
}

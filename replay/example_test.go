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

func ExampleResume() {
	sim := simulate(walkGame, lockstep.Match{})
	for range 40 {
		if _, err := sim.Advance(); err != nil {
			log.Fatal(err)
		}
	}
	var saved bytes.Buffer
	if err := replay.Save(&saved, sim.Setup(), sim.Keyframe()); err != nil {
		log.Fatal(err)
	}

	file, err := replay.Read(bytes.NewReader(saved.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	match, _, err := replay.Resume(walkGame, file, file.Info().LastTick)
	if err != nil {
		log.Fatal(err)
	}
	// match also suits Options.Match, to host it.
	fmt.Println(simulate(walkGame, match).State().Ticks)
	// Output: 40
}

func ExampleDiff() {
	// On tick 30 the second build gives seat 1 some gold.
	honest, patched := read(capture(walkGame, lockstep.Match{}, 60)), read(capture(cheating(30), lockstep.Match{}, 60))
	divergence, err := replay.Diff(walkGame, honest, patched)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(divergence.Tick, divergence.Groups[0].First[0].Path)
	// Output: 30 Walkers[1].Gold
}

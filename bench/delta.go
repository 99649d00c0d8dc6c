package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/wire"
)

func init() { register("delta", "a keyframe as a delta, when one byte has changed", measureDelta) }

// The states are random, so that compression alone gains nothing.
func measureDelta(r *run) error {
	for _, megabytes := range pick(r, []int{1, 8, 64}, []int{1}) {
		base := make([]byte, megabytes<<20)
		_, _ = rand.NewChaCha8([32]byte{}).Read(base)
		state := slices.Clone(base)
		state[len(state)/2]++
		work := fmt.Sprintf("A delta of a %d MB state", megabytes)
		r.add(row{work: work, ours: float64(len(wire.Pack(state, base))), unit: "bytes", peer: "the state", theirs: float64(len(state)), atMost: 0.01})
	}
	return nil
}

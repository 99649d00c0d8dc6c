package state_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/state"
)

type World struct {
	Terrain state.Immutable[[]int16] // shared by all snapshots, hashed once
	Ore     state.Tracked[[]int32]   // saved and hashed only after a Write
	Ranking Ranking                  // supplies its own form
	Nearby  []int32                  `lockstep:"-"` // scratch
}

func Example() {
	world := World{Terrain: state.Freeze([]int16{0, 1, 1})}
	*world.Ore.Write() = []int32{0, 40, 25}

	(*world.Ore.Write())[1] -= 10
	fmt.Println(*world.Terrain.Get(), *world.Ore.Read())
	// Output: [0 1 1] [0 30 25]
}

// Ranking keeps a sorted copy of its scores, which need not be saved.
type Ranking struct {
	form   struct{ Scores []int32 }
	sorted []int32
}

func (r *Ranking) StateForm() (any, int) { return &r.form, 1 }

func (r *Ranking) StateRestored() { r.sorted = nil }

func (r *Ranking) StateLoaded() error {
	if len(r.form.Scores) > 64 {
		return errors.New("more than 64 scores")
	}
	return nil
}

func (r *Ranking) Add(score int32) {
	r.form.Scores, r.sorted = append(r.form.Scores, score), nil
}

func (r *Ranking) Sorted() []int32 {
	if r.sorted == nil {
		r.sorted = slices.Sorted(slices.Values(r.form.Scores))
	}
	return r.sorted
}

func ExampleFormer() {
	var ranking Ranking
	ranking.Add(30)
	ranking.Add(10)
	fmt.Println(ranking.Sorted())
	// Output: [10 30]
}

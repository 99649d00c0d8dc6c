package rng_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/rng"
)

func Example() {
	const seed = 7
	loot := rng.New(seed, "loot")
	drops := []string{"coin", "potion", "sword"}
	fmt.Println(drops[rng.Weighted(&loot, []int{70, 25, 5})], loot.IntRange(1, 7))
	// Output: coin 3
}

func ExampleKey_At() {
	spread := rng.NewKey(7, "spread")
	first, again := spread.At(600, 42), spread.At(600, 42)
	fmt.Println(first.IntN(1000) == again.IntN(1000))
	// Output: true
}

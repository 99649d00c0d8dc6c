package ecs

import (
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/rng"
)

func TestListingGivesTheRowsOfEveryWindowAndWritesNoFurther(t *testing.T) {
	dice := rng.New(1, "windows")
	for range 2000 {
		words, first := make(bitset, dice.IntN(windowWords+1)), Row(dice.IntN(MaxEntities))
		kinds := 1 + dice.IntN(5)
		var want []Row
		for i := range words {
			words[i] = []uint64{1<<64 - 1, 1<<64 - 1 - 1<<dice.IntN(64), 0, dice.Uint64(), 1 << dice.IntN(64)}[dice.IntN(kinds)]
		}
		for row := range Row(len(words) * wordBits) {
			if words.has(row) {
				want = append(want, first+row)
			}
		}
		for _, kernel := range []func(*rowList, bitset, Row) int{list, listPortable} {
			var to rowList
			if got := to[:kernel(&to, words, first)]; !slices.Equal(got, want) || to[len(words)*wordBits] != 0 {
				t.Fatalf("words %x from row %d give %v", words, first, got)
			}
		}
	}
}

func TestALoopSkipsWhatItDespawnsInAnyWindow(t *testing.T) {
	w, _ := filled(5 * windowWords * wordBits)
	dice, next := rng.New(1, "despawn"), Row(0)
	for row := range w.Query().All() {
		for ; next < row; next++ {
			expect(t, "a skipped row's id", w.ID(next), ID(0))
		}
		expect(t, "alive and in order", w.ID(row) != 0 && row == next, true)
		next++
		w.Despawn(row + Row([]int{-1, 0, 1, 2, 700, 1500}[dice.IntN(6)]))
	}
	for ; next < 5*windowWords*wordBits; next++ {
		expect(t, "a skipped row's id", w.ID(next), ID(0))
	}
}

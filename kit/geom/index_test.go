package geom

import (
	"slices"
	"sync"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

func restore(dst, src *Index[int32]) {
	dst.form = indexForm[int32]{slices.Clone(src.form.IDs), slices.Clone(src.form.Boxes)}
	dst.StateRestored()
}

func TestIndexAgreesWithAScanThroughEditsAndRollbacks(t *testing.T) {
	dice := rng.New(1, "index")
	randomBox := func() Box {
		return BoxAround(dice.InDisc(30*fixed.One), dice.InDisc(fixed.Num(dice.IntN(4))*fixed.One))
	}
	var index, saved Index[int32]
	for range 3000 {
		id := int32(dice.IntN(150))
		switch roll := dice.IntN(100); {
		case roll < 2:
			restore(&saved, &index)
		case roll < 4:
			restore(&index, &saved)
		case roll < 20:
			index.Remove(id)
		default:
			index.Set(id, randomBox())
		}
		area, motion, radius := randomBox(), dice.InDisc(30*fixed.One), dice.NumRange(0, 9*fixed.One)
		var inBox, inCircle, along []int32
		for id := range int32(150) {
			box, ok := index.Get(id)
			if !ok {
				continue
			}
			if box.Overlaps(area) {
				inBox = append(inBox, id)
			}
			if Overlap(box.Shape(), Circle(area.Min, radius)) {
				inCircle = append(inCircle, id)
			}
			if _, hit := Cast(area.Shape(), motion, box.Shape()); hit {
				along = append(along, id)
			}
		}
		got := [][]int32{index.InBox(nil, area), index.InCircle(nil, area.Min, radius), index.Along(nil, area, motion)}
		if want := [][]int32{inBox, inCircle, along}; !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("queries found %v, want %v", got, want)
		}
	}
}

func gridIndex(count int) *Index[int32] {
	index := new(Index[int32])
	for i := range count {
		index.Set(int32(i), BoxAround(fixed.V2(i%64*2, i/64*2), vec(0.5, 0.5)))
	}
	return index
}

func TestIndexQueriesRunConcurrentlyAfterARestore(t *testing.T) {
	var index Index[int32]
	restore(&index, gridIndex(500))
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got := index.InCircle(nil, vec(0, 0), 2*fixed.One); !slices.Equal(got, []int32{0, 1, 64}) {
				t.Errorf("found %v", got)
			}
		})
	}
	readers.Wait()
}

func TestIndexDoesNotAllocateInSteadyUse(t *testing.T) {
	index, found, x := gridIndex(500), make([]int32, 0, 500), 0
	if allocations := testing.AllocsPerRun(50, func() {
		x += 3
		index.StateRestored()
		index.Set(7, BoxAround(fixed.V2(x, 0), vec(1, 1)))
		index.Along(index.InCircle(found, vec(9, 9), 4*fixed.One), Box{}, vec(20, 9))
	}); allocations != 0 {
		t.Fatalf("%v allocations per run", allocations)
	}
}

func TestIndexRefusesADamagedForm(t *testing.T) {
	for name, form := range map[string]indexForm[int32]{
		"a missing box":   {IDs: []int32{1}},
		"a repeated id":   {IDs: []int32{1, 1}, Boxes: make([]Box, 2)},
		"an inverted box": {IDs: []int32{1}, Boxes: []Box{{Min: vec(1, 1)}}},
	} {
		if index := (Index[int32]{form: form}); index.StateLoaded() == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func BenchmarkIndexInCircle(b *testing.B) {
	index, found := gridIndex(4096), []int32(nil)
	for i := 0; b.Loop(); i++ {
		found = index.InCircle(found[:0], fixed.V2(i%128, i/128%128), 4*fixed.One)
	}
}

func TestQueriesWithoutBoundsFindEverything(t *testing.T) {
	everywhere := Box{fixed.Vec2{X: fixed.Min, Y: fixed.Min}, fixed.Vec2{X: fixed.Max, Y: fixed.Max}}
	var index Index[int32]
	for id := range int32(3) {
		index.Set(id, BoxAround(fixed.V2(10*int(id), 0), fixed.V2(1, 1)))
	}
	index.Set(2, everywhere)
	from, east := fixed.V2(-5, 0), fixed.Vec2{X: fixed.Max}
	for name, got := range map[string][]int32{
		"InBox":               index.InBox(nil, everywhere),
		"InBox, corners back": index.InBox(nil, Box{fixed.V2(12, 1), fixed.V2(-3, 0)}),
		"InCircle":            index.InCircle(nil, fixed.V2(5, 5), fixed.Max),
		"Along":               index.Along(nil, BoxAround(fixed.V2(1, 0), fixed.V2(1, 1)), east),
	} {
		if !slices.Equal(got, []int32{0, 1, 2}) {
			t.Errorf("%s finds %v", name, got)
		}
	}
	if !Overlap(Circle(from, fixed.Max), Circle(fixed.V2(9, 9), fixed.One)) {
		t.Error("the largest circle misses another")
	}
	hit, ok := Ray{from, east}.Cast(Circle(fixed.V2(1<<20, 0), fixed.One))
	if want := fixed.FromInt(1<<20 + 4); !ok || hit.Distance != want || hit.Fraction != want.Div(fixed.Max) {
		t.Errorf("the longest ray gives %+v, %v", hit, ok)
	}
	if hit, ok := Cast(Circle(from, 0), fixed.Vec2{X: fixed.Max, Y: fixed.Max}, Circle(fixed.V2(50, 1), fixed.One)); ok {
		t.Errorf("the longest ray hits what it passes: %+v", hit)
	}
}

func TestAllLetsItsLoopEditTheIndex(t *testing.T) {
	var index Index[int32]
	for _, id := range []int32{7, 1, 5, 3} {
		index.Set(id, Box{})
	}
	var seen []int32
	for id := range index.All() {
		seen = append(seen, id)
		index.Remove(1)
		index.Remove(5)
		index.Set(0, Box{})
	}
	if !slices.Equal(seen, []int32{1, 3, 7}) {
		t.Errorf("saw %v", seen)
	}
}

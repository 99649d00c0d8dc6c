package geom

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Whole coordinates make many ties.
func TestGoldenNearestMatchesASortByDistanceAndID(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 9))
	point := func() fixed.Vec2 { return fixed.V2(dice.IntN(20), dice.IntN(20)) }
	var index Index[int32]
	var results uint32
	for range 1500 {
		index.Set(dice.Int32N(150), BoxAround(point(), fixed.V2(dice.IntN(2), dice.IntN(3))))
		index.Remove(dice.Int32N(400))
		near := Near{Point: point(), Count: dice.IntN(24), Within: fixed.FromInt(dice.IntN(6))}
		var listed []int32
		for range 40 {
			listed = append(listed, dice.Int32N(160))
		}
		distance := func(id int32) fixed.Num {
			box, _ := index.Get(id)
			p := near.Point
			return p.Sub(fixed.Vec2{X: fixed.Clamp(p.X, box.Min.X, box.Max.X), Y: fixed.Clamp(p.Y, box.Min.Y, box.Max.Y)}).LenSq()
		}
		check := func(got []int32, keep func(int32) bool) {
			var want []int32
			for id := range index.All() {
				if keep(id) && (near.Within == 0 || distance(id) <= near.Within.Mul(near.Within)) {
					want = append(want, id)
				}
			}
			slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
			want = want[:min(len(want), max(near.Count, 1))]
			if got[0] != -1 || !slices.Equal(got[1:], want) {
				t.Fatalf("%+v found %v, want %v", near, got, want)
			}
			results = crc32.Update(results, crc32.IEEETable, fmt.Append(nil, got))
		}
		check(index.Nearest([]int32{-1}, near), func(int32) bool { return true })
		check(index.NearestExcept([]int32{-1}, near, listed), func(id int32) bool { return !slices.Contains(listed, id) })
		check(index.NearestAmong([]int32{-1}, near, listed), func(id int32) bool { return slices.Contains(listed, id) })
	}
	if results != 0xb55e09cc {
		t.Errorf("results %#x", results)
	}
}

func TestNearestTellsApartDistancesWhoseSquaresOverflow(t *testing.T) {
	var index Index[int32]
	if found := index.Nearest(nil, Near{}); found != nil {
		t.Errorf("an empty index gave %v", found)
	}
	far := fixed.Vec2{X: MaxCoordinate}
	index.Set(1, Box{far, far})
	far.X -= fixed.Epsilon
	index.Set(2, Box{far, far})
	if found := index.Nearest(nil, Near{Point: fixed.Vec2{X: fixed.Min}, Count: 5}); !slices.Equal(found, []int32{2, 1}) {
		t.Errorf("found %v", found)
	}
}

func TestNearestDoesNotAllocate(t *testing.T) {
	index, found := gridIndex(500), make([]int32, 0, 16)
	if allocations := testing.AllocsPerRun(20, func() {
		index.NearestExcept(found, Near{Point: vec(9, 9), Count: 16}, []int32{3, 4})
	}); allocations != 0 {
		t.Errorf("%v allocations per run", allocations)
	}
}

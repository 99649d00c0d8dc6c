package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

type space = [3]fixed.Num

func TestBoxesAddedInOrderMakeALowTree(t *testing.T) {
	var tree Tree[[2]fixed.Num, int]
	for i := range 4096 {
		corner := [2]fixed.Num{fixed.FromInt(i % 64), fixed.FromInt(i / 64)}
		tree.Place(None, i, Box[[2]fixed.Num]{corner, corner}.grown(fixed.Half), 0)
	}
	if height := tree.nodes[tree.root].height; height > 18 {
		t.Fatalf("4096 boxes make a tree %d high", height)
	}
}

func anyPoint(r *rand.Rand, reach fixed.Num) (p space) {
	for axis := range p {
		p[axis] = fixed.Num(r.Int64N(2*int64(reach))) - reach
	}
	return p
}

func TestATreeFindsWhatASearchOfEveryBoxDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var tree Tree[space, int]
	var boxes [200]Box[space]
	var leaves [200]int32
	for range 3000 {
		id, at := r.IntN(len(boxes)), anyPoint(r, 20*fixed.One)
		if leaves[id] != None && r.IntN(4) == 0 {
			tree.Remove(leaves[id])
			leaves[id] = None
			continue
		}
		boxes[id] = Box[space]{at, at}.grown(fixed.Num(r.Int64N(3 << 32)))
		leaves[id] = tree.Place(leaves[id], id, boxes[id], fixed.Half)
		region := Region[space]{Bounds: boxes[id].grown(4 * fixed.One)}
		var want []int
		for other := range boxes {
			if leaves[other] != None && boxes[other].Overlaps(&region.Bounds) {
				want = append(want, other)
			}
		}
		if got := slices.Sorted(slices.Values(tree.Collect(nil, &region))); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	}
}

func TestAPathMeetsThePointsOnItAndNotThoseBesideIt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		reach := fixed.One << r.IntN(26)
		from, motion, share := anyPoint(r, reach), anyPoint(r, reach), fixed.Num(r.Uint32())
		path, on := PathOf(Box[space]{from, from}, motion), from
		for axis := range on {
			on[axis] += motion[axis].Mul(share)
		}
		beside := space{on[0] + motion[1]/8, on[1] - motion[0]/8, on[2]}
		if !path.MayMeet(Box[space]{on, on}.grown(1)) || path.MayMeet(Box[space]{beside, beside}) {
			t.Fatalf("wrong from %v along %v", from, motion)
		}
	}
}

package main

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/codec"
)

func init() { register("state", "saving and hashing a state, beside copy and xxh3", measureState) }

func measureState(r *run) error {
	for _, size := range pick(r, []int{320_000, 3_200_000, 32_000_000}, []int{320_000}) {
		if err := measureColumns(r, size); err != nil {
			return err
		}
	}
	// The hand-written rivals live beside the codec's tests.
	results, err := r.goBenchmarks("./internal/codec", "PaddedStructs")
	if err != nil {
		return err
	}
	for _, work := range [][2]string{{"copy", "Save"}, {"hash", "Hash"}} {
		ratio, err := results.median("PaddedStructs/"+work[0], "x-baseline")
		if err != nil {
			return err
		}
		r.add(row{work: work[1] + " 10,000 padded structs with slices", ours: ratio, unit: "× hand-written", atMost: 2})
	}
	return nil
}

// measureColumns treats saving and loading as one: both are the same copy.
func measureColumns(r *run, size int) error {
	type columns struct{ Columns [8][]int32 }
	plan, err := codec.For[columns]()
	if err != nil {
		return err
	}
	var live, saved columns
	for i := range live.Columns {
		live.Columns[i] = slices.Repeat([]int32{int32(i + 1)}, size/4/len(live.Columns))
	}
	plan.Copy(&saved, &live)
	times := r.compare(
		func() { plan.Copy(&saved, &live) },
		func() {
			for i, column := range live.Columns {
				copy(saved.Columns[i], column)
			}
		},
		func() { plan.Hash(&live) },
		func() {
			for _, column := range live.Columns {
				xxh3.Hash(unsafe.Slice((*byte)(unsafe.Pointer(&column[0])), 4*len(column)))
			}
		},
	)
	what := fmt.Sprintf("%g MB of plain columns", float64(size)/1e6)
	r.add(row{work: "Save or load " + what, ours: times[0], unit: "ns", peer: "copy", theirs: times[1], atMost: 1.2})
	r.add(row{work: "Hash " + what, ours: times[2], unit: "ns", peer: "xxh3", theirs: times[3], atMost: 1.2})
	return nil
}

package member

import (
	"slices"
	"testing"
)

func TestBasesKeepTheNewestAndAsManyOthersAsFit(t *testing.T) {
	data := make([]byte, maxBaseBytes)
	var b bases
	for i, c := range []struct {
		megabytes int
		want      []uint64
	}{{1, []uint64{1}}, {1, []uint64{1, 2}}, {8, []uint64{1, 2, 3}}, {8, []uint64{2, 3, 4}}, {16, []uint64{4, 5}}, {64, []uint64{6}}, {1, []uint64{7}}} {
		b.keep(base{uint64(i + 1), data[:c.megabytes<<20]})
		var got []uint64
		for _, kept := range b.list {
			got = append(got, kept.id)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("after keyframe %d it keeps %v, want %v", i+1, got, c.want)
		}
	}
}

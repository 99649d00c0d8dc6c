package report

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
)

func TestPercentilesAreWithinTwoPercentAtAnyScale(t *testing.T) {
	for _, unit := range []time.Duration{time.Nanosecond, time.Microsecond, time.Second} {
		var h Histogram
		for i := range 1000 {
			h.Add(time.Duration(i+1) * unit)
		}
		got := h.Percentiles()
		if math.Abs(got.P50/milliseconds(500*unit)-1) > 0.02 || math.Abs(got.P99/milliseconds(990*unit)-1) > 0.02 {
			t.Errorf("in units of %v: %+v", unit, got)
		}
	}
	if got := new(Histogram).Percentiles(); got != (Percentiles{}) {
		t.Errorf("with nothing counted: %+v", got)
	}
}

func TestADesyncThatSeveralPeersHearOfIsListedOnce(t *testing.T) {
	var list Desyncs
	list.Note(&lockstep.Desync{Tick: 5, Seat: 1})
	list.Note(&lockstep.Desync{Tick: 5, Seat: 1, Path: "Sum"})
	list.Note(&lockstep.Desync{Tick: 5, Seat: 2})
	list.Recover(1)
	list.Note(&lockstep.Desync{Tick: 5, Seat: 1})
	if want := (Desyncs{{5, 1, "Sum", true}, {5, 2, "", false}}); !slices.Equal(list, want) {
		t.Errorf("got %v, want %v", list, want)
	}
}

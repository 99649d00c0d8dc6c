package rerun

import (
	"slices"
	"testing"
	"time"
)

func TestRunsAreBoundedByTheirNumberAndByTime(t *testing.T) {
	for budget, want := range map[time.Duration]int{0: 3, time.Hour: Most} {
		if got := len(slices.Collect(Within(budget, 3))); got != want {
			t.Errorf("%d runs within %v, want %d", got, budget, want)
		}
	}
}

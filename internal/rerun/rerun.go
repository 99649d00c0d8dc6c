// Package rerun says how often to repeat a run whose result may be chance.
//
// Go starts the walk of a small map at one of eight places, so two entries come in the same order
// up to seven times in eight. A game that depends on that order often agrees with itself a few
// times in a row.
package rerun

import (
	"iter"
	"time"
)

const (
	// Convincing is the number of runs that such a game gets through less than once in 1,000.
	Convincing = 54

	// Most is the number that it gets through less than once in 10¹¹.
	Most = 200
)

// Within counts from 0 up to [Most] runs. Once it has counted least, it stops when the budget is spent.
func Within(budget time.Duration, least int) iter.Seq[int] {
	return func(yield func(int) bool) {
		began := time.Now()
		for run := 0; run < Most && (run < least || time.Since(began) < budget); run++ {
			if !yield(run) {
				return
			}
		}
	}
}

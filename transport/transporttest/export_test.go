package transporttest

import (
	"runtime"
	"sync"
	"testing"
)

type verdict struct {
	testing.TB
	failed bool
}

func (v *verdict) Fatal(...any)          { v.failed = true; runtime.Goexit() }
func (v *verdict) Fatalf(string, ...any) { v.Fatal() }

// Failures returns the checks that a transport fails. It is for a synctest
// bubble, where waiting in vain costs little.
func Failures(t *testing.T, open func() Pair) (names []string) {
	for _, check := range checks {
		v := &verdict{TB: t}
		var running sync.WaitGroup
		running.Go(func() { check.run(&fixture{TB: v, Pair: open()}) })
		running.Wait()
		if v.failed {
			names = append(names, check.name)
		}
	}
	return names
}

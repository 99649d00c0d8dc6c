package crowd

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// rowsPerThread is the least work that repays waking a thread. Tests lower it.
var rowsPerThread = 16384

func threadsFor(rows int) int {
	if rows < 2*rowsPerThread {
		return 1
	}
	//lockstep:allow every thread count gives the same bits
	return min(runtime.GOMAXPROCS(0), rows/rowsPerThread, maxBands)
}

// A team runs the parts of a phase on several threads. Its goroutines last for
// one phase, so a crowd needs no closing.
type team struct {
	runPart func(phase, int)
	assist  func() // kept, because a go statement with a receiver allocates

	phase phase
	parts int32
	taken atomic.Int32
	busy  sync.WaitGroup
}

func (t *team) init(runPart func(phase, int)) {
	t.runPart = runPart
	t.assist = func() {
		t.takeParts()
		t.busy.Done()
	}
}

func (t *team) run(p phase, parts, threads int) {
	t.phase, t.parts = p, int32(parts)
	t.taken.Store(0)
	for range min(threads, parts) - 1 {
		t.busy.Add(1)
		//lockstep:allow the parts are independent, and all end before run returns
		go t.assist()
	}
	t.takeParts()
	t.busy.Wait()
}

func (t *team) takeParts() {
	for part := t.taken.Add(1); part <= t.parts; part = t.taken.Add(1) {
		t.runPart(t.phase, int(part-1))
	}
}

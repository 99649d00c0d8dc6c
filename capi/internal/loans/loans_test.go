package loans

import (
	"runtime"
	"testing"
	"unsafe"
	"weak"
)

func lend(by func(unsafe.Pointer)) (alive func() bool) {
	target := new([64]byte)
	by(unsafe.Pointer(target))
	watched := weak.Make(target)
	return func() bool {
		runtime.GC()
		return watched.Value() != nil
	}
}

func TestALoanOutlivesTheCallThatEndsIt(t *testing.T) {
	l := new(Loans)
	text, data := lend(l.Brief), lend(l.Lasting)
	for i, call := range []struct{ changesStates, text, data bool }{
		{false, true, true},
		{false, false, true},
		{false, false, true},
		{true, false, true},
		{false, false, false},
	} {
		l.NextCall(call.changesStates)
		if text() != call.text || data() != call.data {
			t.Errorf("during call %d the text is alive: %t, and the data: %t; want %t and %t", i, text(), data(), call.text, call.data)
		}
	}
	runtime.KeepAlive(l)
}

func TestSteadyLendingAllocatesNothing(t *testing.T) {
	l, target := new(Loans), unsafe.Pointer(new(int64))
	frame := func() {
		for range 100 {
			l.Brief(target)
			l.Lasting(target)
			l.NextCall(false)
		}
		l.NextCall(true)
	}
	frame()
	if allocs := testing.AllocsPerRun(10, frame); allocs != 0 {
		t.Errorf("a frame allocates %v times", allocs)
	}
}

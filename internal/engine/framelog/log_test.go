package framelog

import (
	"math"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// numbered returns a frame whose inputs tell which it is.
func numbered(setup *ledger.Setup, i ledger.Index) *ledger.Frame {
	return &ledger.Frame{Seats: setup.AllSeats(), Inputs: []byte{byte(i), byte(i >> 8), 0}}
}

func checkRun(t *testing.T, setup *ledger.Setup, l *Log, first, last ledger.Index) {
	t.Helper()
	if l.First != first || l.Last != last || l.Has(first-1) || l.Has(last+1) {
		t.Fatalf("it has frames %d to %d, not %d to %d", l.First, l.Last, first, last)
	}
	for i := first; i <= last; i++ {
		if !l.Find(i).Equal(numbered(setup, i)) {
			t.Fatalf("frame %d is %v", i, l.Find(i).Inputs)
		}
	}
}

func TestALogKeepsItsFramesAsItGrowsAndIsCut(t *testing.T) {
	setup := ledgertest.Setup(ledger.Listen, false)
	var l Log
	for i := ledger.Index(20); i <= 300; i++ {
		l.Put(i, numbered(setup, i))
	}
	checkRun(t, setup, &l, 20, 300)
	l.Trim(100, 50, math.MaxInt32)
	checkRun(t, setup, &l, 100, 300)
	l.Trim(300, 50, math.MaxInt32)
	l.DropAfter(290)
	checkRun(t, setup, &l, 251, 290)
	l.Put(400, numbered(setup, 400))
	checkRun(t, setup, &l, 400, 400)
}

func TestABacklogBringsBackTheFramesThatTheRingHasDropped(t *testing.T) {
	setup := ledgertest.Setup(ledger.Listen, false)
	var ring Log
	backlog := Backlog{Ring: &ring}
	ring.Put(10, numbered(setup, 10))
	backlog.Keep(setup, 10)
	for i := ledger.Index(11); i <= 2000; i++ {
		backlog.Follow(setup, &ring.Put(i, numbered(setup, i)).Frame, 1<<20)
		ring.Trim(i, 300, math.MaxInt32)
	}
	segments, ok := backlog.Between(setup, 10, 1990)
	var joined Log
	for _, s := range segments {
		var p protocol.Past
		ok = ok && codec.Unmarshal(s.Message.Body, &p) == nil && joined.Extend(setup, p, 1990)
	}
	if !ok || ring.Has(1000) {
		t.Fatalf("the segments join up: %v; the ring begins at %d", ok, ring.First)
	}
	checkRun(t, setup, &joined, 10, 1990)

	backlog.Keep(setup, 1000)
	if backlog.Has(10) || !backlog.Has(1000) {
		t.Errorf("it keeps the frames from %d", backlog.Oldest())
	}
}

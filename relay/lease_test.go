package relay

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

type shakyDirectory struct {
	directory.Memory
	lapsed bool
	err    error
}

func (d *shakyDirectory) Lapsed() bool { return d.lapsed }

func (d *shakyDirectory) Put(ctx context.Context, code string, entry []byte, revision uint64) (uint64, error) {
	if d.err != nil {
		return 0, d.err
	}
	return d.Memory.Put(ctx, code, entry, revision)
}

func TestLeaseIsInDoubtFromALapseUntilTheEntryIsWritten(t *testing.T) {
	shaky := new(shakyDirectory)
	n, now, written := testNode(shaky), time.Now(), make(chan struct{}, 1)
	l := newLease(n, "DEN", 0, now, func() { written <- struct{}{} })
	expect := func(when string, want bool) {
		t.Helper()
		now = now.Add(2 * writeRetry)
		l.renew(now, entry{})
		if l.writing {
			<-written
		}
		if moved := l.collect(now); moved != nil || l.certain() != want {
			t.Errorf("%s: certain is %v, and the room %v", when, l.certain(), moved)
		}
	}
	expect("at first", true)
	shaky.lapsed, shaky.err = true, errors.New("unreachable")
	expect("during a lapse", false)
	shaky.lapsed = false
	expect("with heartbeats back and no entry written", false)
	shaky.err = nil
	expect("once it is written", true)
}

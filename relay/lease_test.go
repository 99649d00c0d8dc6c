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
	s := &Service{directory: shaky}
	s.metrics = newMetrics(s)
	r := &room{service: s, wake: func() {}, now: time.Now(), lease: lease{results: make(chan writeResult, 1)}}
	expect := func(when string, want bool) {
		t.Helper()
		r.now = r.now.Add(2 * writeRetry)
		r.keepLease()
		if r.lease.writing {
			r.written(<-r.lease.results)
		}
		if r.leased() != want {
			t.Errorf("%s: leased is %v", when, !want)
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

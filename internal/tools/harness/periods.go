package harness

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep"
)

// recoveryTime is how long after a fault has ended it may still explain something:
// time to dial again, to elect a host and to catch up.
const recoveryTime = 6 * time.Second

// A period is a time during which a fault acted on one peer.
type period struct {
	cause    string
	from, to time.Duration // to is never while it lasts

	silent   bool // nothing reached the peer
	starving bool // its link or clock was too poor to keep up on
	shared   bool // it would trouble all who depend on the peer, and not one link alone
}

// A corruption is the ticks during which a fault had made a peer's state wrong.
type corruption struct{ from, to lockstep.Tick }

const unrepaired lockstep.Tick = 1<<31 - 1

// A faultRecord is what faults have done to one peer, and so what they can explain.
type faultRecord struct {
	periods     []period
	corruptions []corruption
	votedOn     bool
	hostedAt    time.Duration // when it was last seen to be the sequencer, if not 0
	departures  []departure
}

// A departure is a process that stopped by itself before the end.
type departure struct {
	err                error
	at, started        time.Duration
	admitted, hadState bool
}

// end closes the periods of one cause.
func (t *faultRecord) end(cause string, now time.Duration) {
	for i := range t.periods {
		if s := &t.periods[i]; s.cause == cause && s.to == never {
			s.to = now
		}
	}
}

// since reports whether a period that counts has acted from some time on, or just before it.
func (t *faultRecord) since(from time.Duration, counts func(period) bool) bool {
	return slices.ContainsFunc(t.periods, func(s period) bool { return s.to >= from-recoveryTime && counts(s) })
}

func anyPeriod(period) bool { return true }

// silence returns the longest that the peer was out of touch in one stretch, which short
// breaks do not end, between two times.
func (t *faultRecord) silence(from, to time.Duration) (longest time.Duration) {
	var total, end time.Duration
	for _, s := range t.periods {
		if !s.silent || s.from > to {
			continue
		}
		if s.from > end+recoveryTime {
			total = 0
		}
		stop := max(min(s.to, to), end)
		total, end = total+stop-max(s.from, end), stop
		if end >= from-recoveryTime {
			longest = max(longest, total)
		}
	}
	return longest
}

// until returns when the last outage or freeze that has begun will end.
func (t *faultRecord) until() (end time.Duration) {
	for _, s := range t.periods {
		if s.silent && s.cause != causeDown {
			end = max(end, s.to)
		}
	}
	return end
}

// The causes of periods that are not named after their fault.
const (
	causeDown  = "down"
	causeWrong = "wrong"
)

func (f *fault) starves() bool {
	return f.what == "loss" && f.factor >= 0.75 || f.what == "rate" && f.count > 0 && f.count < 2000 ||
		f.what == "rtt" && f.length >= 2*time.Second || f.what == "speed" && (f.factor <= 0.5 || f.factor >= 2)
}

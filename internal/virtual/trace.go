package virtual

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep/internal/platform/textfile"
)

const (
	// slotBytes is what a link can deliver at each time that its trace lists.
	slotBytes = 1500

	maxTraceMilliseconds = 24 * 60 * 60 * 1000
)

// A Trace is a recording of a link's capacity, in Mahimahi's format. It repeats
// when it ends.
type Trace struct {
	slots []time.Duration
}

// ParseTrace reads one millisecond from each line that is not blank.
func ParseTrace(file []byte) (*Trace, error) {
	text, err := textfile.Clean(file)
	if err != nil {
		return nil, err
	}
	var slots []time.Duration
	for number, line := range textfile.Lines(text) {
		milliseconds, err := strconv.ParseUint(string(line), 10, 32)
		if err != nil || milliseconds > maxTraceMilliseconds {
			return nil, fmt.Errorf("line %d: %.40q is not a whole number of milliseconds from 0 to %d", number, line, maxTraceMilliseconds)
		}
		at := time.Duration(milliseconds) * time.Millisecond
		if len(slots) > 0 && at < slots[len(slots)-1] {
			return nil, fmt.Errorf("line %d: %d is less than the time before it", number, milliseconds)
		}
		slots = append(slots, at)
	}
	if len(slots) == 0 || slots[len(slots)-1] == 0 {
		return nil, errors.New("a trace must list a time after 0")
	}
	return &Trace{slots}, nil
}

// A traceLink is a position in a trace. With no trace it has no limit.
type traceLink struct {
	trace     *Trace
	lapStart  time.Duration
	slot      int
	usedBytes int
}

// pass returns when a packet that reaches the link at the given time has got
// through it. Packets share a slot or span several, and unused slots are lost.
func (l *traceLink) pass(at time.Duration, bytes int) time.Duration {
	if l.trace == nil {
		return at
	}
	slots := l.trace.slots
	lap := slots[len(slots)-1]
	if l.lapStart+slots[l.slot] < at {
		l.lapStart = (at - 1) / lap * lap
		l.slot, _ = slices.BinarySearch(slots, at-l.lapStart)
		l.usedBytes = 0
	}
	for l.usedBytes += bytes; l.usedBytes > slotBytes; l.usedBytes -= slotBytes {
		l.slot++
		if l.slot == len(slots) {
			l.slot, l.lapStart = 0, l.lapStart+lap
		}
	}
	return l.lapStart + slots[l.slot]
}

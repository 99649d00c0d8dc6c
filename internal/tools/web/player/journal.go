package player

import (
	"fmt"

	"github.com/lockstep/lockstep"
)

// The tones in which the page shows an entry.
const (
	tonePlain = ""
	toneGood  = "good"
	toneWarn  = "warn"
	toneBad   = "bad"
)

// maxEntries bounds the entries of one status.
const maxEntries = 32

// An entry is one line of the panel's list of events.
type entry struct {
	Tick       lockstep.Tick
	Tone, Text string
}

// A journal puts a peer's events into words.
type journal struct {
	entries  []entry
	progress float64
	diverged bool
}

func (j *journal) add(tick lockstep.Tick, tone, text string) {
	if len(j.entries) < maxEntries {
		j.entries = append(j.entries, entry{tick, tone, text})
	}
}

// take returns the entries since it was last called.
func (j *journal) take() []entry {
	entries := j.entries
	j.entries = nil
	return entries
}

func (j *journal) note(e lockstep.Event) {
	switch e.Kind {
	case lockstep.EventEffect, lockstep.EventEffectCancelled, lockstep.EventCommandRan, lockstep.EventStopped:
	case lockstep.EventLoading:
		j.progress = e.Progress
	case lockstep.EventConnected, lockstep.EventCaughtUp:
		j.add(e.Tick, toneGood, e.Kind.String())
	case lockstep.EventRepaired:
		j.diverged = false
		j.add(e.Tick, toneGood, "repaired")
	case lockstep.EventDisconnected, lockstep.EventWithdrawn, lockstep.EventForked, lockstep.EventDisputed:
		j.add(e.Tick, toneBad, e.Kind.String())
	case lockstep.EventMismatch:
		j.diverged = j.diverged || e.Desync != nil && e.Desync.Own
		j.add(e.Tick, toneBad, who(e.Seat)+" is out of sync")
	case lockstep.EventDesync:
		if d := e.Desync; d != nil && d.Path != "" {
			j.add(e.Tick, toneBad, fmt.Sprintf("%s is %s, not %s", d.Path, d.Got, d.Want))
		}
	case lockstep.EventCommandRefused:
		j.add(e.Tick, toneWarn, fmt.Sprint(e.Err))
	case lockstep.EventSeat:
		j.add(e.Tick, tonePlain, fmt.Sprintf("%s is %v%s", who(e.Seat), e.Status, aside(e.Text)))
	case lockstep.EventWaiting:
		j.add(e.Tick, toneWarn, "waiting for "+who(e.Seat))
	case lockstep.EventChat:
		j.add(e.Tick, tonePlain, who(e.Seat)+": "+e.Text)
	case lockstep.EventStarted, lockstep.EventEnded, lockstep.EventResumed, lockstep.EventTiming:
		j.add(e.Tick, tonePlain, e.Kind.String())
	default:
		j.add(e.Tick, tonePlain, fmt.Sprintf("%v: %s", e.Kind, who(e.Seat)))
	}
}

func who(seat lockstep.Seat) string {
	if seat == lockstep.NoSeat {
		return "a peer with no seat"
	}
	return fmt.Sprintf("seat %d", seat)
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

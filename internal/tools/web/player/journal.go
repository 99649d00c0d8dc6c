package player

import (
	"cmp"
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

	// Lasting marks what names a wrong value, which stays in view.
	Lasting bool
}

// A journal puts a peer's events into words.
type journal struct {
	entries  []entry
	news     []string                  // for the player, over the game
	names    [lockstep.MaxSeats]string // kept after a player has left
	progress float64
	diverged bool
}

func (j *journal) add(tick lockstep.Tick, tone, text string) {
	if len(j.entries) < maxEntries {
		j.entries = append(j.entries, entry{Tick: tick, Tone: tone, Text: text})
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
			text := fmt.Sprintf("%s is %s, not %s", d.Path, d.Got, d.Want)
			j.entries = append(j.entries[:min(len(j.entries), maxEntries-1)], entry{Tick: e.Tick, Tone: toneBad, Text: text, Lasting: true})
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

func (j *journal) noteNames(players []lockstep.Player) {
	for seat, player := range players {
		j.names[seat] = cmp.Or(player.Name, j.names[seat])
	}
}

// announce tells the player that another has come or gone.
func (j *journal) announce(e lockstep.Event, hasBot bool) {
	if e.Status == lockstep.StatusPresent {
		j.names[e.Seat] = e.Text
	}
	var what string
	switch {
	case e.Status == lockstep.StatusLeft:
		what = " has left."
	case e.Status == lockstep.StatusAbsent && hasBot:
		what = " is away. A bot plays for now."
	case e.Status == lockstep.StatusAbsent:
		what = " is away."
	case e.Status == lockstep.StatusPresent && e.Tick > 1:
		what = " is playing."
	}
	if what != "" && len(j.news) < maxEntries {
		j.news = append(j.news, cmp.Or(j.names[e.Seat], fmt.Sprintf("Player %d", e.Seat+1))+what)
	}
}

func (j *journal) takeNews() []string {
	news := j.news
	j.news = nil
	return news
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

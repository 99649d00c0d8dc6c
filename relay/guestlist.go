package relay

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/relaywire"
)

// maxPlayerConnections keeps one ticket from filling a room. A full mesh needs
// about half of it.
const maxPlayerConnections = 64

// arrivals are the guests that other goroutines have passed to a room.
type arrivals struct {
	any    atomic.Bool // spares each step the lock
	mu     sync.Mutex
	guests []*guest
}

func (a *arrivals) add(g *guest) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.guests = append(a.guests, g)
	a.any.Store(true)
}

func (a *arrivals) take() []*guest {
	if !a.any.Load() {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	guests := a.guests
	a.guests = nil
	a.any.Store(false)
	return guests
}

// A guestList is every connection to one room, whichever part serves it.
type guestList struct {
	limit      int
	all        []*guest
	occupiedAt time.Time
}

// add takes a guest, unless the room or the guest's player has too many connections.
func (l *guestList) add(g *guest, now time.Time) error {
	l.dropClosed()
	if len(l.all) >= l.limit {
		return refuse("connections", "the room is at its limit of %d connections", l.limit)
	}
	if g.player != "" && l.connectionsOf(g.player) >= maxPlayerConnections {
		return refuse("connections", "this player is at the limit of %d connections to the room", maxPlayerConnections)
	}
	l.all, l.occupiedAt = append(l.all, g), now
	return nil
}

// connectionsOf leaves out answers to calls, which other players bring about.
func (l *guestList) connectionsOf(player string) (count int) {
	for _, g := range l.all {
		if g.player == player && g.request.Kind != relaywire.Answer {
			count++
		}
	}
	return count
}

func (l *guestList) dropClosed() {
	l.all = slices.DeleteFunc(l.all, func(g *guest) bool { return g.err != nil })
}

func (l *guestList) empty() bool {
	l.dropClosed()
	return len(l.all) == 0
}

// check applies the limits of time, and returns for how long the room has been empty.
func (l *guestList) check(now time.Time) (emptyFor time.Duration) {
	for _, g := range l.all {
		g.checkTimes(now)
		if g.runs != nil {
			g.runs.Flush()
		}
	}
	if !l.empty() {
		l.occupiedAt = now
	}
	return now.Sub(l.occupiedAt)
}

// labelled returns the guest behind one of the match's connections, if that is open.
func (l *guestList) labelled(label string) *guest {
	for _, g := range l.all {
		if g.err == nil && g.label != "" && g.label == label {
			return g
		}
	}
	return nil
}

// tellRouted sends a message to the match's guests who follow the room.
func (l *guestList) tellRouted(m relaywire.Message) {
	for _, g := range l.all {
		if g.runs != nil {
			g.runs.Tell(m)
		}
	}
}

func (l *guestList) closeIf(why error, chosen func(*guest) bool) {
	for _, g := range l.all {
		if chosen(g) {
			g.Close(closeReason(why))
		}
	}
}

// expel closes every connection of one member, in a way that frees its seat in the match.
// Its peer's own goodbye comes by another connection, and may be too late or never be sent.
func (l *guestList) expel(id string, why error) {
	for _, g := range l.all {
		if g.id == id {
			g.Close(closeReason(why))
			g.err = protocol.ErrDeparted
		}
	}
}

func (l *guestList) closeAll(why error) { l.closeIf(why, func(*guest) bool { return true }) }

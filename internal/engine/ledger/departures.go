package ledger

import (
	"slices"
	"time"
)

const maxDepartures = 256

// A Departure is what still holds for a player who has gone, after its seat has passed to another.
// Files leave departures out, so only the sequencer acts on them, and no frame's effect depends on one.
type Departure struct {
	PlayerKey   Key
	Kicked      bool
	PausedNanos int64
}

// Departure returns what holds for a player, which for most is nothing.
func (r *Roster) Departure(player Key) Departure {
	if i := slices.IndexFunc(r.Departures, func(d Departure) bool { return d.PlayerKey == player }); i >= 0 {
		return r.Departures[i]
	}
	return Departure{}
}

// depart needs a roster that is already a private copy. When the list is full, the oldest player
// who was not kicked is forgotten first.
func (r *Roster) depart(m *Member, paused time.Duration) {
	if !m.Kicked && paused == 0 {
		return
	}
	before := r.Departure(m.PlayerKey)
	list := slices.DeleteFunc(slices.Clone(r.Departures), func(d Departure) bool { return d.PlayerKey == m.PlayerKey })
	list = append(list, Departure{m.PlayerKey, m.Kicked || before.Kicked, max(int64(paused), before.PausedNanos)})
	if len(list) > maxDepartures {
		oldest := max(0, slices.IndexFunc(list, func(d Departure) bool { return !d.Kicked }))
		list = slices.Delete(list, oldest, oldest+1)
	}
	r.Departures = list
}

// Package report gathers the figures of a match's report, alike for a virtual
// match and a real one.
package report

import (
	"fmt"
	"maps"
	"math"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

// Stats returns what a game says of a state, less what JSON cannot hold.
func Stats(game *core.Game, state core.State) map[string]float64 {
	stats := map[string]float64{}
	if game.Stats != nil && state != nil {
		maps.Copy(stats, game.Stats(state))
	}
	maps.DeleteFunc(stats, func(_ string, v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
	return stats
}

// maxDesyncs bounds the list for a game that never stops diverging.
const maxDesyncs = 1000

// A Desync is one peer's departure from the reference. Seat is -1 for a spectator.
type Desync struct {
	Tick      int    `json:"tick"`
	Seat      int    `json:"seat"`
	Path      string `json:"path"`
	Recovered bool   `json:"recovered"`
}

// String describes the desync in one line.
func (d Desync) String() string {
	text := fmt.Sprintf("desync on tick %d, seat %d", d.Tick, d.Seat)
	if d.Seat < 0 {
		text = fmt.Sprintf("desync on tick %d, a spectator", d.Tick)
	}
	if d.Path != "" {
		text += ": " + d.Path
	}
	if d.Recovered {
		return text + " (repaired)"
	}
	return text + " (not repaired)"
}

// Desyncs merges what peers say of desyncs: several hear of each, some twice.
type Desyncs []Desync

// Note adds a desync, or completes the entry that it already has.
func (list *Desyncs) Note(d *lockstep.Desync) {
	for i := range *list {
		if known := &(*list)[i]; known.Seat == int(d.Seat) && known.Tick == int(d.Tick) {
			if known.Path == "" {
				known.Path = d.Path
			}
			return
		}
	}
	if len(*list) < maxDesyncs {
		*list = append(*list, Desync{Tick: int(d.Tick), Seat: int(d.Seat), Path: d.Path, Recovered: d.Repaired})
	}
}

// Recover marks all of a seat's desyncs so far as repaired.
func (list Desyncs) Recover(seat lockstep.Seat) {
	for i := range list {
		if list[i].Seat == int(seat) {
			list[i].Recovered = true
		}
	}
}

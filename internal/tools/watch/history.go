//go:build !js

package watch

import (
	"bytes"
	"slices"
	"sync"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/replay"
)

// replaySeconds is the least that a replay goes back, if the match is that old.
const replaySeconds = 10

const stateSuffix, recordingSuffix = ".save", ".replay"

// A History keeps the last seconds of a match's log, with a keyframe for each. It is all that saving
// needs, so a match can be saved even when its peers have panicked or hung.
type History struct {
	mu      sync.Mutex
	records []lockstep.Record
	played  bool
}

// Attach makes the peer that options will create feed the History too.
func (h *History) Attach(options *lockstep.Options, tickRate int) {
	earlier := options.Record
	options.KeyframeTicks = tickRate
	options.Record = func(r *lockstep.Record) {
		if earlier != nil {
			earlier(r)
		}
		if r.Kind == lockstep.RecordFrame || r.Kind == lockstep.RecordKeyframe {
			h.add(*r)
		}
	}
}

func (h *History) add(r lockstep.Record) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.Frame = bytes.Clone(r.Frame)
	h.played = h.played || r.Stepped
	if r.Kind == lockstep.RecordKeyframe {
		if last := len(h.records) - 1; last >= 0 && h.records[last].Index != r.Index {
			h.records = nil // no frames lead to it
		}
		reach := lockstep.Tick(replaySeconds * r.Setup.TickRate)
		for i, old := range slices.Backward(h.records) {
			if old.Kind == lockstep.RecordKeyframe && old.Tick+reach <= r.Tick {
				h.records = slices.Delete(h.records, 0, i)
				break
			}
		}
	}
	h.records = append(h.records, r)
}

// Save writes the History as a recording, and its last tick as a saved game. out starts their paths.
func (h *History) Save(game *core.Game, out string) Saved {
	h.mu.Lock()
	records, played := slices.Clone(h.records), h.played
	h.mu.Unlock()
	if !played {
		return Saved{}
	}
	saved, err := save(game, records, out)
	if err != nil {
		return Saved{Problem: err.Error()}
	}
	return saved
}

func save(game *core.Game, records []lockstep.Record, out string) (Saved, error) {
	var log bytes.Buffer
	recorder := replay.NewRecorder(&log)
	for i := range records {
		recorder.Record(&records[i])
	}
	if err := recorder.Close(); err != nil {
		return Saved{}, err
	}
	file, err := replay.Read(bytes.NewReader(log.Bytes()))
	if err != nil {
		return Saved{}, err
	}
	info := file.Info()
	player, err := file.PlayAt(game, info.LastTick)
	if err != nil {
		return Saved{}, err
	}
	saved, err := saveState(player.Simulation(), out)
	if err != nil {
		return Saved{}, err
	}
	saved.Recording, saved.Seconds = out+recordingSuffix, float64(info.LastTick-info.FirstTick)/float64(info.Setup.TickRate)
	return saved, atomicfile.Replace(saved.Recording, log.Bytes())
}

func saveState(sim *core.Simulation, out string) (Saved, error) {
	var state bytes.Buffer
	if err := replay.Save(&state, sim.Setup(), sim.Keyframe()); err != nil {
		return Saved{}, err
	}
	saved := Saved{State: out + stateSuffix, Tick: int(sim.Tick())}
	return saved, atomicfile.Replace(saved.State, state.Bytes())
}

// Resume returns the match that goes on from a saved game, to the end that it was to have.
func Resume(game *core.Game, path string) (match lockstep.Match, notes []string, err error) {
	file, err := replay.Open(path)
	if err != nil {
		return match, nil, err
	}
	defer file.Close()
	tick, was := file.Info().LastTick, file.Info().Setup.Match()
	match, notes, err = replay.Resume(game, file, tick)
	if was.Ticks > 0 {
		end := was.Ticks
		if was.From != nil {
			end += int(was.From.Tick)
		}
		match.Ticks = max(end-int(tick), 1)
	}
	return match, notes, err
}

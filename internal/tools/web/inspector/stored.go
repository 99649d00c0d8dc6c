package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

// storedSource shows the states that files store, by their schema. It runs no game code.
type storedSource struct {
	names      []string
	files      []*replay.File
	outline    Outline
	divergence *replay.AnyDivergence
}

// NewStored returns a Source, which pages may share, for one file or two of any game.
func NewStored(names []string, files []*replay.File) (Source, error) {
	s := &storedSource{names: names, files: files}
	setup := files[0].Info().Setup
	o := Outline{Title: setup.Game + " · " + names[0], TickRate: setup.TickRate, Divergence: -1}
	for _, file := range files {
		for _, tick := range file.KeyframeTicks() {
			o.Stops = append(o.Stops, int64(tick))
		}
	}
	if len(o.Stops) == 0 {
		return nil, fmt.Errorf("%s stores no state, so it needs its game's own program", names[0])
	}
	slices.Sort(o.Stops)
	o.Stops = slices.Compact(o.Stops)
	o.First, o.Last = o.Stops[0], o.Stops[len(o.Stops)-1]
	o.Note = fmt.Sprintf("Without the game's code, only the ticks whose states are stored can be shown: %d of them.", len(o.Stops))
	var err error
	if len(files) == 2 {
		s.divergence, err = files[0].Diff(nil, files[1])
	} else if files[0].Info().Desync != nil {
		s.divergence, err = files[0].Explain(nil)
	}
	if err != nil {
		o.Note += " No divergence could be looked for: " + err.Error()
		s.divergence = nil
	}
	if d := s.divergence; d != nil {
		o.Note = fmt.Sprintf("The sides first differ on tick %d. %s", d.Tick, o.Note)
		if d.Snapshots[0] != nil {
			o.Divergence = int64(d.Snapshots[0].Tick)
		}
	}
	s.outline = o
	return s, nil
}

func (s *storedSource) Outline() Outline { return s.outline }

// At shows the last stored tick that is not after the one asked for.
func (s *storedSource) At(tick int64, _ int) (Moment, error) {
	next, _ := slices.BinarySearch(s.outline.Stops, tick+1)
	tick = s.outline.Stops[max(next-1, 0)]
	var m Moment
	add := func(name string, snapshot *replay.Snapshot) {
		m.Plan = cmp.Or(m.Plan, snapshot.Plan)
		if m.Plan.Fingerprint() == snapshot.Plan.Fingerprint() {
			m.Sides = append(m.Sides, Side{name, tick, snapshot.State})
		}
	}
	if d := s.divergence; tick == s.outline.Divergence {
		add(d.Sides[1], d.Snapshots[1])
		add(d.Sides[0], d.Snapshots[0])
		return m, nil
	}
	for i, file := range s.files {
		snapshot, err := file.Snapshot(lockstep.Tick(tick))
		if err == nil {
			add(s.names[i], snapshot)
		} else if !errors.Is(err, replay.ErrNotRecorded) {
			return m, err
		}
	}
	return m, nil
}

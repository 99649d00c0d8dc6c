package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

// storedSource shows the states that files store, by their schema. It runs no game code.
type storedSource struct {
	names    []string
	files    []*replay.File
	outline  Outline
	findings []finding
}

// NewStored returns a Source, which pages may share, for one file or two of any game.
func NewStored(names []string, files []*replay.File) (Source, error) {
	s := &storedSource{names: names, files: files}
	setup := files[0].Info().Setup
	o := Outline{Title: setup.Game + " · " + strings.Join(names, " and "), TickRate: setup.TickRate, Divergence: -1}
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
	s.findings, err = explainReports(nil, names, files)
	if len(files) == 2 && !slices.ContainsFunc(files, isReport) {
		var d *replay.AnyDivergence
		d, err = files[0].Diff(nil, files[1])
		if d != nil && err == nil {
			s.findings = []finding{{AnyDivergence: d, names: [2]string(names)}}
		}
	}
	if err != nil {
		o.Note += " No divergence could be looked for: " + err.Error()
	}
	o.Note = strings.TrimSpace(describeFindings(s.findings) + " " + o.Note)
	for _, f := range s.findings {
		if f.hasStates() {
			o.Divergences = append(o.Divergences, f.tick())
			o.Divergence = o.Divergences[0]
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
	m.Sides, m.Plan = divergedSides(s.findings, tick)
	if len(m.Sides) > 0 {
		return m, nil
	}
	for i, file := range s.files {
		snapshot, err := file.Snapshot(lockstep.Tick(tick))
		if errors.Is(err, replay.ErrNotRecorded) {
			continue
		}
		if err != nil {
			return m, err
		}
		m.Plan = cmp.Or(m.Plan, snapshot.Plan)
		if snapshot.Plan == m.Plan {
			m.Sides = append(m.Sides, Side{s.names[i], tick, snapshot.State})
		} else if state, err := recode(snapshot, m.Plan); err == nil {
			m.Sides = append(m.Sides, Side{s.names[i], tick, state})
		}
	}
	return m, nil
}

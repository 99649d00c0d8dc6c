package inspector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// A Recording is a replay, a desync report, or two of those of one match. Each
// page reads it through a Source of its own.
type Recording struct {
	game        *core.Game
	files       []*replay.File
	names       []string
	corrections []correction
	checked     chan struct{}

	mu       sync.Mutex
	outline  Outline
	findings []finding
}

type correction struct {
	replay.Correction
	file int
}

// NewRecording prepares one file or two, which must stay open until Wait has
// returned. In replays it looks for the first divergence in the background, until ctx ends.
func NewRecording(ctx context.Context, game *core.Game, names []string, files []*replay.File) (*Recording, error) {
	info := files[0].Info()
	r := &Recording{game: game, files: files, names: names, checked: make(chan struct{})}
	r.outline = Outline{
		Title: game.Name + " · " + strings.Join(names, " and "), Note: "Looking for a divergence…", Busy: true, Divergence: -1,
		First: int64(info.FirstTick), Last: int64(info.LastTick), TickRate: info.Setup.TickRate,
	}
	// A file that the game cannot play is refused now, and not in the page.
	if _, err := r.Source(); err != nil {
		return nil, err
	}
	for i, file := range files {
		r.outline.First, r.outline.Last = min(r.outline.First, int64(file.Info().FirstTick)), max(r.outline.Last, int64(file.Info().LastTick))
		corrections, err := file.Corrections()
		if err != nil {
			return nil, err
		}
		for _, c := range corrections {
			r.corrections = append(r.corrections, correction{c, i})
		}
	}
	if len(files) > 1 {
		slices.SortStableFunc(r.corrections, func(a, b correction) int { return cmp.Compare(a.First, b.First) })
	}
	for _, c := range r.corrections {
		listed := Correction{First: int64(c.First), Last: int64(c.Last)}
		if len(files) > 1 {
			listed.Of = names[c.file]
		}
		r.outline.Corrections = append(r.outline.Corrections, listed)
	}
	if slices.ContainsFunc(files, isReport) {
		r.check(ctx) // its log is short, and the page opens on the divergence
	} else {
		go r.check(ctx)
	}
	return r, nil
}

// Wait returns once the search for a divergence has ended.
func (r *Recording) Wait() { <-r.checked }

func (r *Recording) check(ctx context.Context) {
	defer close(r.checked)
	found, note, err := r.find(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	o := &r.outline
	o.Busy, o.Note = false, note
	switch {
	case err != nil:
		o.Note = "No divergence could be looked for: " + err.Error()
	case len(found) > 0:
		r.findings, o.Divergence, o.Note = found, found[0].tick(), describeFindings(found)
		for _, f := range found {
			o.First, o.Last = min(o.First, f.tick()), max(o.Last, f.tick())
			o.Divergences = append(o.Divergences, f.tick())
		}
	}
	for i, file := range r.files {
		if incomplete := file.Info().Incomplete; incomplete != nil {
			o.Note += fmt.Sprintf(" Only part of the match is in %s: %v.", r.names[i], incomplete)
		}
	}
}

func (r *Recording) find(ctx context.Context) (found []finding, otherwise string, err error) {
	if slices.ContainsFunc(r.files, isReport) {
		found, err = explainReports(r.game, r.names, r.files)
		return found, "", err
	}
	if len(r.files) == 2 {
		d, err := r.files[0].Diff(r.game, r.files[1])
		if d != nil {
			found = []finding{{AnyDivergence: d, names: [2]string(r.names)}}
		}
		return found, "The two recordings agree on every tick that both hold.", err
	}
	verified, err := r.files[0].Verify(ctx, r.game)
	if err != nil {
		return nil, "", err
	}
	if d := verified.Divergence; d != nil {
		return []finding{{AnyDivergence: d, names: d.Sides}}, "", nil
	}
	otherwise = fmt.Sprintf("A re-run agrees with the %d recorded hashes.", verified.Hashes)
	if !verified.Verified {
		otherwise += " The match is not verified: " + verified.Missing[0].Text + "."
	}
	return nil, otherwise, nil
}

// Source returns a Source for one page.
func (r *Recording) Source() (Source, error) {
	s := &fileSource{Recording: r, players: make([]*replay.AnyPlayer, len(r.files)), guessers: make([]*replay.AnyPlayer, len(r.files))}
	for i, file := range r.files {
		player, err := file.Play(r.game)
		if err == nil {
			s.players[i] = player
		} else if !isReport(file) {
			return nil, fmt.Errorf("%s: %w", r.names[i], err)
		}
	}
	return s, nil
}

type fileSource struct {
	*Recording

	// players are by file, and nil for a desync report that holds no log. guessers show the other half of a correction.
	players, guessers []*replay.AnyPlayer
}

func (s *fileSource) Outline() Outline {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.outline
}

func (s *fileSource) At(tick int64, correction int) (Moment, error) {
	if correction >= 0 {
		return s.correctionAt(lockstep.Tick(tick), s.corrections[correction])
	}
	s.mu.Lock()
	found := s.findings
	s.mu.Unlock()
	var m Moment
	m.Sides, _ = divergedSides(found, tick)
	diverged, logErr := len(m.Sides) > 0, replay.ErrNotRecorded
	for i, player := range s.players {
		if player == nil {
			continue
		}
		logErr = player.Seek(lockstep.Tick(tick))
		switch {
		case errors.Is(logErr, replay.ErrNotRecorded):
			continue
		case logErr != nil:
			return m, logErr
		case m.Players == nil:
			describe(&m, player.Simulation())
		}
		name, recorder := "the log", "the recording"
		if len(s.files) == 2 {
			name, recorder = "the log of "+s.names[i], s.names[i]
		}
		// A recording's own side is among the diverged ones already.
		if !diverged || isReport(s.files[i]) && len(s.files) == 1 {
			m.Sides = append(m.Sides, sideOf(name, player.Simulation()))
		}
		if !diverged && !player.AsRecorded() {
			m.Lost = append(m.Lost, recorder)
		}
	}
	for _, f := range found {
		if m.Players == nil && f.hasStates() && f.tick() == tick {
			m.Players = f.States[f.reference].Players()
		}
	}
	if len(m.Sides) == 0 {
		return m, logErr
	}
	return m, nil
}

func (s *fileSource) correctionAt(tick lockstep.Tick, c correction) (m Moment, err error) {
	if s.guessers[c.file] == nil {
		guesser, err := s.files[c.file].Play(s.game)
		if err != nil {
			return m, err
		}
		s.guessers[c.file] = guesser
	}
	players := []*replay.AnyPlayer{s.players[c.file], s.guessers[c.file]}
	for i, name := range []string{"corrected", "as guessed"} {
		if err := players[i].SeekCorrection(c.Correction, tick, i == 0); err != nil {
			return m, err
		}
		m.Sides = append(m.Sides, sideOf(name, players[i].Simulation()))
	}
	var guessed Moment
	describe(&m, players[0].Simulation())
	describe(&guessed, players[1].Simulation())
	for _, line := range guessed.Inputs {
		if !slices.Contains(m.Inputs, line) {
			line.Kind = "guessed"
			m.Inputs = append(m.Inputs, line)
		}
	}
	return m, nil
}

func sideOf(name string, sim *core.Simulation) Side {
	return Side{name, int64(sim.Tick()), sim.State()}
}

package inspector

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// A Recording is a replay, a desync report, or two replays of one match. Each
// page reads it through a Source of its own.
type Recording struct {
	game        *core.Game
	files       []*replay.File
	names       []string
	corrections []replay.Correction
	checked     chan struct{}

	mu         sync.Mutex
	outline    Outline
	divergence *replay.AnyDivergence
}

// NewRecording prepares one file or two, which must stay open until Wait has
// returned. In replays it looks for the first divergence in the background, until ctx ends.
func NewRecording(ctx context.Context, game *core.Game, names []string, files []*replay.File) (*Recording, error) {
	info := files[0].Info()
	r := &Recording{game: game, files: files, names: names, checked: make(chan struct{})}
	r.outline = Outline{
		Title: game.Name + " · " + names[0], Note: "Looking for a divergence…", Busy: true, Divergence: -1,
		First: int64(info.FirstTick), Last: int64(info.LastTick), TickRate: info.Setup.TickRate,
	}
	// A file that the game cannot play is refused now, and not in the page.
	if _, err := r.Source(); err != nil {
		return nil, err
	}
	var err error
	r.corrections, err = files[0].Corrections()
	if err != nil {
		return nil, err
	}
	for _, c := range r.corrections {
		r.outline.Corrections = append(r.outline.Corrections, Correction{int64(c.First), int64(c.Last)})
	}
	if info.Desync != nil && len(files) == 1 {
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
	divergence, note, err := r.findDivergence(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	o := &r.outline
	o.Busy, o.Note = false, note
	switch {
	case err != nil:
		o.Note = "No divergence could be looked for: " + err.Error()
	case divergence != nil:
		r.divergence, o.Divergence = divergence, int64(divergence.Tick)
		o.Note = fmt.Sprintf("The sides first differ on tick %d. ", divergence.Tick)
		if first := divergence.States[0]; first != nil && first.Tick() != divergence.Tick {
			o.Divergence = int64(first.Tick())
			o.Note += fmt.Sprintf("The earliest tick with both their states is %d. ", first.Tick())
		}
		o.Note += divergence.Verdict
		o.First, o.Last = min(o.First, o.Divergence), max(o.Last, o.Divergence)
	}
	if incomplete := r.files[0].Info().Incomplete; incomplete != nil {
		o.Note += fmt.Sprintf(" Only part of the match is here: %v.", incomplete)
	}
}

func (r *Recording) findDivergence(ctx context.Context) (divergence *replay.AnyDivergence, otherwise string, err error) {
	switch {
	case len(r.files) == 2:
		divergence, err = r.files[0].Diff(r.game, r.files[1])
		return divergence, "The two recordings agree on every tick that both hold.", err
	case r.files[0].Info().Desync != nil:
		divergence, err = r.files[0].Explain(r.game)
		return divergence, "", err
	}
	verified, err := r.files[0].Verify(ctx, r.game)
	if err != nil {
		return nil, "", err
	}
	otherwise = fmt.Sprintf("A re-run agrees with the %d recorded hashes.", verified.Hashes)
	if !verified.Verified {
		otherwise += " The match is not verified: " + verified.Missing[0].Text + "."
	}
	return verified.Divergence, otherwise, nil
}

// Source returns a Source for one page.
func (r *Recording) Source() (Source, error) {
	s := &fileSource{Recording: r}
	// With one file, the second player shows the other half of a correction.
	for i, file := range []*replay.File{r.files[0], r.files[len(r.files)-1]} {
		var err error
		s.players[i], err = file.Play(r.game)
		if err != nil && file.Info().Desync == nil {
			return nil, fmt.Errorf("%s: %w", r.names[min(i, len(r.names)-1)], err)
		}
	}
	return s, nil
}

type fileSource struct {
	*Recording

	// players are nil for a desync report that holds no log.
	players [2]*replay.AnyPlayer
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
	var m Moment
	logErr := replay.ErrNotRecorded
	for i, player := range s.players[:len(s.files)] {
		if player == nil {
			continue
		}
		logErr = player.Seek(lockstep.Tick(tick))
		switch {
		case errors.Is(logErr, replay.ErrNotRecorded):
			continue
		case logErr != nil:
			return m, logErr
		case len(m.Sides) == 0:
			describe(&m, player.Simulation())
		}
		name := "the log"
		if len(s.files) == 2 {
			name = s.names[i]
		}
		m.Sides = append(m.Sides, sideOf(name, player.Simulation()))
	}
	s.addDivergence(&m, tick)
	if len(m.Sides) == 0 {
		return m, logErr
	}
	return m, nil
}

// addDivergence puts the two diverged states first, on the tick that has them.
// The second of them is the reference.
func (s *fileSource) addDivergence(m *Moment, tick int64) {
	s.mu.Lock()
	d := s.divergence
	s.mu.Unlock()
	if d == nil || d.States[0] == nil || int64(d.States[0].Tick()) != tick {
		return
	}
	if m.Players == nil {
		m.Players = d.States[1].Players()
	}
	if s.files[0].Info().Desync == nil {
		m.Sides = []Side{sideOf(d.Sides[0], d.States[0]), sideOf(d.Sides[1], d.States[1])}
	} else {
		m.Sides = slices.Insert(m.Sides, 0, sideOf(d.Sides[1], d.States[1]), sideOf(d.Sides[0], d.States[0]))
	}
}

func (s *fileSource) correctionAt(tick lockstep.Tick, c replay.Correction) (Moment, error) {
	var m Moment
	if len(s.files) == 2 || s.players[0] == nil {
		return m, errors.New("to step through a correction, inspect its recording alone")
	}
	for i, name := range []string{"corrected", "as guessed"} {
		if err := s.players[i].SeekCorrection(c, tick, i == 0); err != nil {
			return m, err
		}
		m.Sides = append(m.Sides, sideOf(name, s.players[i].Simulation()))
	}
	var guessed Moment
	describe(&m, s.players[0].Simulation())
	describe(&guessed, s.players[1].Simulation())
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

//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

// maxDesyncReports keeps a peer that never stops diverging from filling the disk.
const maxDesyncReports = 20

// fileFlags name the files that a match starts from and leaves behind.
type fileFlags struct {
	Record      string  `group:"Files" placeholder:"FILE" help:"Write a replay as the match goes."`
	Predictions bool    `group:"Files" help:"Also record what this peer predicted (in sim, the last seat)."`
	DesyncDir   string  `group:"Files" placeholder:"DIR" help:"Write a report here for each desync, up to 20."`
	From        string  `group:"Files" placeholder:"FILE" help:"Start from a replay or saved game, with its settings."`
	FromTick    *uint32 `group:"Files" placeholder:"N" help:"The tick of --from to start at. The default is its last."`
}

// begin returns g with the saved game of --from, if any, as its default match. It also opens the
// files that the match will write, so that a bad path does not cost a match.
func (g typed[S, I]) begin(env *Env, f *fileFlags) (typed[S, I], *matchFiles, error) {
	switch {
	case f.FromTick != nil && f.From == "":
		return g, nil, errors.New("--from-tick needs --from")
	case f.Predictions && f.Record == "":
		return g, nil, errors.New("--predictions needs --record")
	case sameFile(f.From, f.Record):
		return g, nil, fmt.Errorf("--record would replace %s, which --from reads; choose another name", f.From)
	}
	var err error
	if f.From != "" {
		if g.Defaults.Match, err = g.resume(env, f.From, f.FromTick); err != nil {
			return g, nil, fmt.Errorf("--from: %w", err)
		}
	}
	files := &matchFiles{env: env, flags: f, tickRate: g.TickRate}
	if f.DesyncDir != "" {
		if err := os.MkdirAll(f.DesyncDir, 0o777); err != nil {
			return g, nil, fmt.Errorf("--desync-dir: %w", err)
		}
	}
	if f.Record != "" {
		if files.recorder, err = replay.Create(f.Record); err != nil {
			return g, nil, fmt.Errorf("--record: %w", err)
		}
	}
	return g, files, nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (g typed[S, I]) resume(env *Env, path string, tick *uint32) (lockstep.Match, error) {
	file, err := env.openReplay(path)
	if err != nil {
		return lockstep.Match{}, err
	}
	defer file.Close()
	match, unplaced, err := replay.Resume(g.Game, file, tickOrLast(file, tick))
	env.logUnplaced(unplaced)
	return match, err
}

// matchFiles writes a match's replay and desync reports. It is a watcher of each session.
type matchFiles struct {
	env      *Env
	flags    *fileFlags
	tickRate int
	recorder *replay.Recorder

	mu      sync.Mutex
	reports int
	err     error
	writing sync.WaitGroup
}

// record makes the peer that options will create the one that records.
func (m *matchFiles) record(options *lockstep.Options) {
	if m.recorder != nil {
		m.recorder.Attach(options, m.tickRate)
		options.RecordDetail = options.RecordDetail || m.flags.Predictions
	}
}

func (m *matchFiles) Before()         {}
func (m *matchFiles) After(time.Time) {}

// Event writes the evidence of a desync, away from the goroutine that runs the ticks.
func (m *matchFiles) Event(event lockstep.Event) {
	if event.Kind != lockstep.EventDesync || event.Desync.Evidence == nil || m.flags.DesyncDir == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.reports++; m.reports > maxDesyncReports {
		return
	}
	m.writing.Go(func() {
		path, err := replay.SaveDesync(m.flags.DesyncDir, event.Desync)
		m.mu.Lock()
		defer m.mu.Unlock()
		if err != nil {
			m.err = cmp.Or(m.err, fmt.Errorf("--desync-dir: %w", err))
		} else {
			m.env.logf("wrote a desync report; see it with: %s replay diff %s", m.env.program.Name, path)
		}
	})
}

// Close finishes the files, once the peers have stopped. It may be called more than once.
func (m *matchFiles) Close() error {
	m.writing.Wait()
	if m.recorder != nil {
		if err := m.recorder.Close(); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
	}
	return m.err
}

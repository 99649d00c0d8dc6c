//go:build !js

package commands

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/replay"
)

// maxDesyncReports keeps a peer that never stops diverging from filling the disk.
const maxDesyncReports = 20

// fileFlags name the files that a match starts from and leaves behind.
type fileFlags struct {
	Record      string  `group:"Files" placeholder:"FILE" help:"Write a replay as the match goes. An earlier file is kept under a numbered name."`
	Predictions bool    `group:"Files" name:"record-predictions" help:"Also record what this peer predicted (in sim the last seat, in demo the first)."`
	DesyncDir   string  `group:"Files" placeholder:"DIR" help:"Write a report here for each desync, up to 20."`
	From        string  `group:"Files" placeholder:"FILE" help:"Start from a replay or saved game, with its settings."`
	FromTick    *uint32 `group:"Files" placeholder:"N" help:"The tick of --from to start at. The default is its last."`
}

// withFiles calls play with a game whose default match is the saved game of --from, if any, and
// whose peers write the files. It opens those first, so that a bad path does not cost a match.
func (g loadedGame) withFiles(env *Env, f *fileFlags, match *matchFlags, play func(loadedGame) error) (err error) {
	switch {
	case f.FromTick != nil && f.From == "":
		return errors.New("--from-tick needs --from")
	case f.From != "" && len(match.Set) > 0:
		return errors.New("--from brings its own settings, which its state was made with; leave out --set")
	case f.Predictions && f.Record == "":
		return errors.New("--record-predictions needs --record")
	case sameFile(f.From, f.Record):
		return fmt.Errorf("--record would replace %s, which --from reads; choose another name", f.From)
	}
	if f.From != "" {
		g.Defaults.Match, err = g.resume(env, f.From, f.FromTick)
		if err != nil {
			return fmt.Errorf("--from: %w", err)
		}
	}
	g.files = &matchFiles{env: env, flags: f, tickRate: g.TickRate}
	if f.DesyncDir != "" {
		if err := os.MkdirAll(f.DesyncDir, 0o777); err != nil {
			return fmt.Errorf("--desync-dir: %w", err)
		}
	}
	if f.Record != "" {
		g.files.recorder, err = replay.Create(f.Record)
		if err != nil {
			return fmt.Errorf("--record: %w", err)
		}
		g.files.recorder.Notify(func(n replay.Notice) { env.logf("%s", n.Text) })
	}
	err = play(g)
	return errors.Join(err, g.files.close())
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (g loadedGame) resume(env *Env, path string, tick *uint32) (lockstep.Match, error) {
	file, err := env.openReplay(path)
	if err != nil {
		return lockstep.Match{}, err
	}
	defer file.Close()
	match, unplaced, err := replay.Resume(&g.Game, file, tickOrLast(file, tick))
	env.logUnplaced(unplaced)
	return match, err
}

// matchFiles writes a match's replay and desync reports. It is a watcher of each session.
type matchFiles struct {
	env      *Env
	flags    *fileFlags
	tickRate int
	recorder *replay.Recorder

	claimed, needsSeat bool
	played             bool // the recording peer saw a tick or a keyframe

	mu      sync.Mutex
	reports int
	written []string
	err     error
	writing sync.WaitGroup
}

// follow returns the watchers for the session that options will create, and makes the first such
// session the one that records. m may be nil.
func (m *matchFiles) follow(options *lockstep.Options) []watcher {
	if m == nil {
		return nil
	}
	if m.recorder != nil && !m.claimed && (!m.needsSeat || len(options.Seats) > 0) {
		m.claimed = true
		m.record(options)
	}
	return []watcher{m}
}

// skipServer leaves the recording to a player, if it is to hold predictions.
func (m *matchFiles) skipServer() { m.needsSeat = m.flags.Predictions }

// followScenario records a simulated match's one log, or else the view of its last seat.
func (m *matchFiles) followScenario(s *harness.Scenario, minSeats int) {
	s.OnEvent = func(_ string, event lockstep.Event) { m.Event(event) }
	if m.flags.Predictions {
		last := strconv.Itoa(cmp.Or(s.Options.Match.Players, minSeats, 1) - 1)
		s.Configure = func(id string, options *lockstep.Options) {
			if id == last {
				m.record(options)
			}
		}
	} else if m.recorder != nil {
		m.record(&s.Options)
	}
}

func (m *matchFiles) record(options *lockstep.Options) {
	earlier := options.Record
	options.Record = func(r *lockstep.Record) {
		m.played = m.played || r.Stepped || r.Kind == lockstep.RecordKeyframe
		if earlier != nil {
			earlier(r)
		}
	}
	m.recorder.Attach(options, m.tickRate)
	options.RecordDetail = options.RecordDetail || m.flags.Predictions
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
	m.reports++
	if m.reports > maxDesyncReports {
		return
	}
	m.writing.Go(func() {
		path, err := replay.SaveDesync(m.flags.DesyncDir, event.Desync)
		if err != nil {
			m.env.logf("a desync report can't be written: %v", err)
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		if err != nil {
			m.err = cmp.Or(m.err, fmt.Errorf("--desync-dir: %w", err))
		} else {
			m.written = append(m.written, path)
		}
	})
}

// close finishes the files, once the peers have stopped.
func (m *matchFiles) close() error {
	m.writing.Wait()
	for _, path := range slices.Sorted(slices.Values(m.written)) {
		m.env.logf("wrote a desync report; see it with: %s replay diff %s", m.env.program.Name, path)
	}
	if m.recorder != nil {
		if m.claimed && !m.played {
			m.env.logf("no tick was played, so %s was not written", m.flags.Record)
		}
		if err := m.recorder.Close(); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
	}
	return m.err
}

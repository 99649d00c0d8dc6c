package harness

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep/lockstep/internal/core"
)

// maxFailuresKept bounds the failures that a summary describes.
const maxFailuresKept = 100

// TortureOptions say which matches [Torture] plays.
type TortureOptions struct {
	// Runs is how many, by default 100. They have the seeds Seed, Seed+1 and so on.
	Runs int
	Seed uint64

	// Workers is how many run at once, by default GOMAXPROCS. It does not
	// change the result.
	Workers int

	// Progress is called after each run, by one goroutine at a time. failure
	// is nil if the run passed.
	Progress func(failure *TortureFailure)
}

// A TortureSummary is the outcome of [Torture].
type TortureSummary struct {
	Runs     int `json:"runs"`
	Failures int `json:"failures"`

	// Faults counts each kind of fault that took effect, and Outcomes each
	// kind of recovery. A zero shows what the runs left untested.
	Faults   map[string]int `json:"faults"`
	Outcomes map[string]int `json:"outcomes"`

	// Failed describes the first 100 failures, by seed.
	Failed []TortureFailure `json:"failed,omitempty"`
}

// A TortureFailure is a match that broke a promise. [TortureScenario] repeats it.
type TortureFailure struct {
	Seed     uint64   `json:"seed"`
	Problems []string `json:"problems"`
}

func (f TortureFailure) String() string {
	return fmt.Sprintf("seed %d:\n  %s", f.Seed, strings.Join(f.Problems, "\n  "))
}

// The outcomes that a match counts.
const (
	countRepair        = "repair"
	countKeyframe      = "keyframe"
	countReconnection  = "reconnection"
	countTakeover      = "takeover"
	countRelayTakeover = "relay takeover"
	countServerRestart = "server restart"
	countWithdrawal    = "withdrawal"
	countAuthority     = "authority move"
	countAbsence       = "absence"
	countRemoval       = "removal"
	countRefusal       = "refusal"
	countLoss          = "lost match"
)

// Torture plays random matches of a game, each with the mode, topology, players,
// network and faults that its seed picks, and checks every promise of the
// library. It stops early if ctx ends. The error is for a game that cannot be
// set up.
func Torture(ctx context.Context, game *core.Game, options TortureOptions) (*TortureSummary, error) {
	runs := cmp.Or(options.Runs, 100)
	if runs < 0 || options.Workers < 0 {
		return nil, fmt.Errorf("torture cannot do %d runs on %d workers", runs, options.Workers)
	}
	summary := newTortureSummary()
	var (
		mutex    sync.Mutex
		started  int
		firstErr error
		workers  sync.WaitGroup
	)
	for range min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), runs) {
		workers.Go(func() {
			mutex.Lock()
			defer mutex.Unlock()
			for started < runs && firstErr == nil && ctx.Err() == nil {
				seed := options.Seed + uint64(started)
				started++
				mutex.Unlock()
				counts, failure, err := tortureOnce(game, seed)
				mutex.Lock()
				firstErr = cmp.Or(firstErr, err)
				if err != nil {
					return
				}
				summary.add(counts, failure)
				if options.Progress != nil {
					options.Progress(failure)
				}
			}
		})
	}
	workers.Wait()
	return summary, firstErr
}

func newTortureSummary() *TortureSummary {
	s := &TortureSummary{Faults: map[string]int{}, Outcomes: map[string]int{}}
	for kind := range faultKinds {
		s.Faults[kind] = 0
	}
	for _, kind := range []string{
		countRepair, countKeyframe, countReconnection, countTakeover, countRelayTakeover, countServerRestart, countWithdrawal,
		countAuthority, countAbsence, countRemoval, countRefusal, countLoss,
	} {
		s.Outcomes[kind] = 0
	}
	return s
}

func (s *TortureSummary) add(counts map[string]int, failure *TortureFailure) {
	s.Runs++
	for kind, count := range counts {
		if _, isFault := s.Faults[kind]; isFault {
			s.Faults[kind] += count
		} else {
			s.Outcomes[kind] += count
		}
	}
	if failure != nil {
		s.Failures++
		s.Failed = append(s.Failed, *failure)
		slices.SortFunc(s.Failed, func(a, b TortureFailure) int { return cmp.Compare(a.Seed, b.Seed) })
		s.Failed = s.Failed[:min(len(s.Failed), maxFailuresKept)]
	}
}

// String gives the totals in three lines.
func (s *TortureSummary) String() string {
	list := func(counts map[string]int) string {
		var items []string
		for _, kind := range slices.Sorted(maps.Keys(counts)) {
			items = append(items, fmt.Sprintf("%s %d", kind, counts[kind]))
		}
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%d runs, %d failures\nfaults: %s\noutcomes: %s", s.Runs, s.Failures, list(s.Faults), list(s.Outcomes))
}

func tortureOnce(game *core.Game, seed uint64) (counts map[string]int, failure *TortureFailure, err error) {
	defer func() {
		if value := recover(); value != nil {
			failure = &TortureFailure{seed, []string{fmt.Sprintf("%s: panic: %v\n%s", checkBounds, value, debug.Stack())}}
		}
	}()
	plan := newPlan(game, seed)
	m, err := NewMatch(game, plan.Scenario)
	if err != nil {
		return nil, nil, err
	}
	r := m.Finish()
	var problems []string
	for _, problem := range r.Problems {
		if problem.Check == checkSurvival && plan.doomed {
			m.findings.counts[countLoss]++
		} else {
			problems = append(problems, problem.String())
		}
	}
	for _, peer := range r.Peers {
		m.findings.counts[countKeyframe] += peer.Recoveries
	}
	if len(problems) > 0 {
		failure = &TortureFailure{seed, problems}
	}
	return m.findings.counts, failure, nil
}

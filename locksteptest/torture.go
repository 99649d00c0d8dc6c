package locksteptest

import (
	"context"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/harness"
)

// TortureOptions say which matches [Torture] plays:
//
//   - Runs is how many, by default 100. They have the seeds Seed, Seed+1 and so on.
//   - Workers is how many run at once, by default GOMAXPROCS. It does not change the result.
//   - Progress, a func(*[TortureFailure]), is called after each run, by one goroutine at a
//     time, with nil if the run passed.
type TortureOptions = harness.TortureOptions

// A TortureSummary is the outcome of [Torture]. It counts the Runs and the Failures, and
// Failed describes the first 100 of those. Faults counts each kind of fault that took effect,
// and Outcomes each kind of recovery, so a zero shows what the runs left untested.
type TortureSummary = harness.TortureSummary

// A TortureFailure is the Seed and the Problems of a match that broke a promise.
// [TortureScenario] repeats it.
type TortureFailure = harness.TortureFailure

// Torture plays random matches of a game, each with the mode, topology, players,
// network and faults that its seed picks, and checks every promise of the
// library. It stops early if ctx ends. The error is for a game that cannot be
// set up.
func Torture[S, I any](ctx context.Context, game lockstep.Game[S, I], options TortureOptions) (*TortureSummary, error) {
	return harness.Torture(ctx, game.Untyped(), options)
}

// TortureScenario returns the match and faults that [Torture] plays for a seed.
func TortureScenario[S, I any](game lockstep.Game[S, I], seed uint64) Scenario {
	return harness.TortureScenario(game.Untyped(), seed)
}

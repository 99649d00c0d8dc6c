package locksteptest

import (
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/synccheck"
	"github.com/lockstep/lockstep/replay"
)

// CheckOptions shape a [Check]. With the zero value, bots play the game's default match for 600 ticks.
type CheckOptions struct {
	// Match, if not nil, is played in place of the game's default one, from
	// which it takes what it leaves unset.
	Match *lockstep.Match

	// Ticks is how many to check. The default is 600, or all of a recording.
	Ticks int

	// Replay is the path of a recording to play in place of bots.
	Replay string
}

// Check is the sync test: it fails t if the game is not deterministic, and names the tick and the field.
//
// It compares a straight run with a second run, a run with a rollback at every tick, keyframes
// loaded into a fresh state and run onward, and runs on other numbers of threads, for which it changes
// GOMAXPROCS briefly. It looks for NaNs, shared memory, and writes to the state by the game's Bot,
// Director or Draw. Then it sends arbitrary inputs and commands, to find any with which one player
// could panic the game. A game with no Bot is played with those throughout.
//
// After a pass it logs how far it played, and which of the game's commands never ran.
func Check[S, I any](t testing.TB, game lockstep.Game[S, I], options CheckOptions) {
	t.Helper()
	match := game.Defaults.Match
	if options.Match != nil {
		match = lockstep.Options{Match: *options.Match}.WithDefaults(game.Defaults).Match
	}
	match.Ticks = max(options.Ticks, 0)
	var recording *replay.File
	if options.Replay != "" {
		var err error
		recording, err = replay.Open(options.Replay)
		if err != nil {
			t.Fatal(err)
		}
		defer recording.Close()
		if err := recording.Info().Incomplete; err != nil {
			t.Logf("%s: %v", options.Replay, err)
		}
	}
	report, err := synccheck.Run(t.Context(), game.Untyped(), match, recording)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range report.Findings {
		t.Error(finding)
	}
	if len(report.Findings) == 0 {
		t.Log(report.Coverage)
	}
}

package synccheck

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/synccheck/testdata/planted"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/view"
)

type plantedGame = lockstep.Game[planted.World, planted.Input]

func check(t *testing.T, game plantedGame, recording *replay.File) *Report {
	t.Helper()
	report, err := Run(t.Context(), game.Untyped(), lockstep.Match{Ticks: 100}, recording)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantFinding(t *testing.T, report *Report, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(report.Findings); !strings.Contains(text, part) {
			t.Errorf("%q is missing from %s", part, text)
		}
	}
}

func TestASoundGamePassesEveryPart(t *testing.T) {
	game := planted.Game(planted.Sound)
	withBots := check(t, game, nil)
	game.Bot = nil
	for _, report := range []*Report{withBots, check(t, game, nil)} {
		if len(report.Findings) > 0 || len(report.Passed)+3*len(report.Skipped) != 8 || report.Ticks != 100 {
			t.Errorf("%+v", report)
		}
	}
}

func TestCheckNamesTheFieldOfEachPlantedCause(t *testing.T) {
	for name, cause := range map[string]struct {
		step func(*planted.World, *planted.Frame)
		want []string
	}{
		"map order":         {planted.MapOrder, []string{"Score is", "outside the saved struct"}},
		"clock":             {planted.Clock, []string{"Score is", "the clock"}},
		"global randomness": {planted.GlobalRandomness, []string{"tick 1: Score is", "a second run"}},
		"global":            {planted.Global, []string{"tick 1: Score is", "a second run", "lives outside the saved struct"}},
		"threads":           {planted.Goroutines, []string{"tick 1: Score is", "GOMAXPROCS=", "number of threads"}},
		"scratch":           {planted.Scratch, []string{"Score is", "a rollback at every tick", "depends on scratch: on Buffer"}},
		"stale cache":       {planted.StaleCache, []string{"tick 1: Score is", "seen in: a run with a rollback at every tick\n", "depends on scratch: on Index"}},
		"capacity":          {planted.Capacity, []string{"tick 2: Score is 100", "loading keyframes", "capacity"}},
		"sharing":           {planted.Sharing, []string{"tick 9: Right shares memory with Left"}},
		"shared global":     {planted.SharedGlobal, []string{"Right shares memory with another match"}},
		"untracked write":   {planted.UntrackedWrite, []string{"Ore was written without a call to Write"}},
		"thawed Immutable":  {planted.ThawedMap, []string{"Map is an Immutable, but was written"}},
		"NaN":               {planted.NotANumber, []string{"tick 1: Speed is NaN"}},
		"cycle":             {planted.Cycle, []string{"tick 41: Next", "cycle"}},
		"trusted input":     {planted.TrustedInput, []string{"Step panicked", "planted.go:", "seat 1 sent the input {Slot:"}},
	} {
		t.Run(name, func(t *testing.T) { wantFinding(t, check(t, planted.Game(cause.step), nil), cause.want...) })
	}
}

func TestAFaultThatAWrongGuessReachesFirstIsNotBlamedOnRollback(t *testing.T) {
	for want, step := range map[string]func(*planted.World, *planted.Frame){
		"Ore was written without a call to Write": planted.UntrackedWriteInAGuess,
		"Step panicked": planted.PanicInAGuess,
	} {
		report := check(t, planted.Game(step), nil)
		wantFinding(t, report, want, guessName)
		if strings.Contains(fmt.Sprint(report.Findings), "rollback") {
			t.Error(report.Findings)
		}
	}
	wantFinding(t, check(t, planted.Game(planted.PanicFromAStaleCache), nil), "Step panicked", "depends on scratch: on Index")
}

// fickle returns a game whose tick 50 has another result on the runs of it that odd picks.
func fickle(odd func(run int) bool) plantedGame {
	runs := 0
	return planted.Game(func(w *planted.World, f *planted.Frame) {
		if f.Tick == 50 {
			runs++
			if odd(runs) {
				w.Score++
			}
		}
	})
}

func TestAResultThatSeldomVariesIsFoundAndNotBlamedOnScratch(t *testing.T) {
	defer func(was time.Duration) { leastRepeatTime = was }(leastRepeatTime)
	leastRepeatTime = time.Hour
	// The variants run that tick about ten times, so the longest period gets past them all.
	for _, period := range []int{7, 9, 40} {
		report := check(t, fickle(func(run int) bool { return run%period == 0 }), nil)
		wantFinding(t, report, "tick 50: Score is 0 in the straight run and 1 in ", "a map's order")
	}
}

func TestAPassSaysWhatItDidNotReach(t *testing.T) {
	type (
		wave struct{}
		sell struct{}
		gust struct{}
	)
	game := planted.Game(planted.Sound)
	game.Commands = append(game.Commands,
		lockstep.PlayerCommand("wave", func(*planted.World, *planted.Frame, lockstep.Seat, wave) error { return nil }),
		lockstep.PlayerCommand("sell", func(*planted.World, *planted.Frame, lockstep.Seat, sell) error { return errors.New("shut") }),
		lockstep.ServerCommand("gust", func(*planted.World, *planted.Frame, lockstep.Seat, gust) error { return nil }),
	)
	game.Bot = func(p *lockstep.Pilot[planted.World, planted.Input]) {
		if p.Tick%20 == 0 && p.Seat == 0 {
			_, _ = p.Send(wave{}), p.Send(sell{})
		}
	}
	text := check(t, game, nil).Coverage.String()
	if !strings.Contains(text, "3.3s of game time and stopped on tick 100, before the match was over") || !strings.Contains(text, "not checked: sell, gust.") {
		t.Error(text)
	}
}

func TestCheckFindsACommandWithWhichOnePlayerPanicsTheGame(t *testing.T) {
	game := planted.Game(planted.Sound)
	game.Commands = append(game.Commands, lockstep.PlayerCommand("buy", planted.TrustedCommand))
	wantFinding(t, check(t, game, nil), "the game's buy panicked", "index out of range", "buy {Shelf:")
}

func TestCheckFindsWritesFromOutsideTheSimulation(t *testing.T) {
	bot, director, draw := planted.Game(planted.Sound), planted.Game(planted.Sound), planted.Game(planted.Sound)
	bot.Bot = func(p *lockstep.Pilot[planted.World, planted.Input]) { p.State.Left[2]++ }
	director.Director = func(d *lockstep.Director[planted.World]) { d.State.Left[2]++ }
	draw.Draw = func(s *lockstep.Sight[planted.World, planted.Input], _ *view.Scene) { s.State.Left[2]++ }
	for name, game := range map[string]plantedGame{"Bot": bot, "Director": director, "Draw": draw} {
		wantFinding(t, check(t, game, nil), "Left[2] was changed from 0 to 1 by the game's "+name)
	}
}

func TestARecordingServesAsInput(t *testing.T) {
	game := planted.Game(planted.Sound)
	game.Bot = func(p *lockstep.Pilot[planted.World, planted.Input]) { p.Input.Slot = uint8(p.Tick) }
	path := filepath.Join(t.TempDir(), "match.replay")
	if err := recordBots(game.Untyped(), lockstep.Match{Ticks: 80}, path); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	file, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if report := check(t, planted.Game(planted.Sound), file); report.Ticks != 80 || report.FinalHash != file.Info().FinalHash.String() {
		t.Errorf("%+v", report)
	}
	rare := planted.Game(func(w *planted.World, f *planted.Frame) {
		if f.Inputs[0].Slot == 77 {
			planted.Global(w, f)
		}
	})
	wantFinding(t, check(t, rare, file), "Score is")
}

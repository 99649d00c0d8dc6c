package replay_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/replay"
)

func TestVerifyFindsWhereAPatchFirstChangesAMatch(t *testing.T) {
	file := read(capture(walkGame, lockstep.Match{}, 100))
	if v := must(replay.Verify(t.Context(), walkGame, file)); v.Divergence != nil || v.Hashes != 100 || v.Keyframes != 3 || v.Trusted != 0 {
		t.Errorf("unpatched: %+v", v)
	}
	patched := cheating(57)
	patched.Version = "2"
	v := must(replay.Verify(t.Context(), patched, file))
	wantText(t, v.Divergence, "tick 57: the state differs", "tick 80: Walkers[1].Gold is ", `version "1" of the game, and this is "2"`)
	if v.Final.Tick() != 57 {
		t.Errorf("stopped at tick %d", v.Final.Tick())
	}
}

func TestVerifyComparesKeyframesOnceTheStateHasGainedAField(t *testing.T) {
	type longer struct {
		Laps    int8
		Walkers []struct{ Gold, Steps int32 }
	}
	gifts := int32(1)
	game := lockstep.Game[longer, stride]{
		Name: "walk", TickRate: 2,
		New: func(lockstep.Setup) (*longer, error) {
			return &longer{Walkers: make([]struct{ Gold, Steps int32 }, 2)}, nil
		},
		Step: func(w *longer, _ *lockstep.Frame[stride]) { w.Laps, w.Walkers[0].Steps = 1, 1 },
		Commands: []lockstep.Command[longer, stride]{
			lockstep.PlayerCommand("gift", func(w *longer, _ *lockstep.Frame[stride], seat lockstep.Seat, g gift) error {
				w.Walkers[seat].Gold += g.Gold * gifts
				return nil
			}),
		},
	}
	file := read(capture(walkGame, lockstep.Match{}, 100))
	if v := must(replay.Verify(t.Context(), game, file)); v.Divergence != nil || !v.StateChanged || v.Keyframes != 3 {
		t.Errorf("with the same rules: %+v", v)
	}
	gifts = 2
	wantText(t, must(replay.Verify(t.Context(), game, file)).Divergence, "tick 40: Walkers[", "only keyframes were compared")
}

func TestVerifyCatchesAForgedKeyframe(t *testing.T) {
	frames, keyframes := history(walkGame, 30)
	_, forged := history(cheating(5), 30)
	forged[30].Hash = keyframes[30].Hash
	v := must(replay.Verify(t.Context(), walkGame, record(frames, keyframeRecord(forged[30]))))
	wantText(t, v.Divergence, "tick 30: Walkers[1].Gold", "not what the log gives")
}

func TestAForgedKeyframeCannotHideBehindATrueOne(t *testing.T) {
	frames, keyframes := history(walkGame, 30)
	_, cheated := history(cheating(5), 30)
	forged := cheated[20]
	forged.Ledger = must(withTick(frames[0].Setup, forged.Ledger, 30))
	forged.Tick = 30
	file := record(frames, keyframeRecord(keyframes[20]), keyframeRecord(forged))

	v := must(replay.Verify(t.Context(), walkGame, file))
	p := must(replay.NewPlayer(walkGame, file))
	if err := p.Seek(30); err != nil || v.Divergence != nil || p.Simulation().Hash() != v.Final.Hash() {
		t.Errorf("a seek does not show the state that was verified: %v, %v", err, v.Divergence)
	}
}

// withTick returns an encoded ledger that claims another tick.
func withTick(setup lockstep.Setup, encoded []byte, tick uint32) ([]byte, error) {
	l, err := ledger.Decode(must(ledger.DecodeSetup(must(setup.MarshalBinary()))), encoded)
	if err != nil {
		return nil, err
	}
	l.Tick = tick
	return l.Encode(), nil
}

func TestDiffSaysWhichRecordingWentWrong(t *testing.T) {
	good, bad := read(capture(walkGame, lockstep.Match{}, 100)), read(capture(cheating(57), lockstep.Match{}, 100))
	if d := must(replay.Diff(walkGame, good, read(capture(walkGame, lockstep.Match{}, 70)))); d != nil {
		t.Errorf("a match differs from its own beginning: %v", d)
	}
	wantText(t, must(replay.Diff(walkGame, good, bad)), "tick 57: the state differs", "tick 80: Walkers[1].Gold", "so the second recording went wrong")
	wantText(t, must(replay.Diff(walkGame, bad, good)), "tick 80: Walkers[1].Gold", "so the first recording went wrong")
	wantText(t, must(replay.Diff(idle(), good, bad)), "agrees with neither")
	wantText(t, must(replay.Diff(walkGame, good, read(capture(walkGame, lockstep.Match{Seed: 9}, 100)))), "no desync: their seeds are 0 and 9")

	frames, _ := history(walkGame, 100)
	for _, f := range frames {
		f.Hashed = false
	}
	wantText(t, must(replay.Diff(walkGame, record(frames), bad)), "tick 57: the state differs", "so the second recording went wrong")
}

// evidence is that of a peer which cheated on tick 12, compared on a given tick.
func evidence(compared int) *lockstep.Desync {
	frames, keyframes := history(walkGame, compared)
	_, wrong := history(cheating(12), compared)
	e := &lockstep.Evidence{Setup: frames[0].Setup, Good: keyframes[8], Got: wrong[compared], Want: keyframes[compared], GotBuild: "go arm64"}
	for _, f := range frames[9:] {
		e.Frames = append(e.Frames, f.Frame)
	}
	return &lockstep.Desync{Tick: 12, Seat: 1, Fields: []string{"Walkers"}, Evidence: e}
}

func explain(t *testing.T, game lockstep.Game[walk, stride], d *lockstep.Desync) *replay.Divergence[walk, stride] {
	file := must(replay.Open(must(replay.SaveDesync(t.TempDir(), d))))
	defer file.Close()
	if got := file.Info().Desync; got.Tick != d.Tick || got.Evidence.GotBuild != "go arm64" {
		t.Errorf("the report has %+v", got)
	}
	return must(replay.Explain(game, file))
}

func TestAReportNamesTheFieldAndTheSideAtFault(t *testing.T) {
	wantText(t, explain(t, walkGame, evidence(12)), "tick 12: Walkers[1].Gold is 100", " on seat 1 and ", "agrees with the server, so seat 1 went wrong")
	wantText(t, explain(t, cheating(12), evidence(12)), "agrees with seat 1, so the server went wrong")
	wantText(t, explain(t, walkGame, evidence(20)), "tick 12: the state differs in Walkers", "tick 20: Walkers[1].Gold")
}

func TestAReportSaysWhenItCannotTell(t *testing.T) {
	wantText(t, explain(t, idle(), evidence(12)), "Can't tell", "agrees with neither")

	unstable, runs := walkGame, int32(0)
	unstable.Step = func(w *walk, _ *lockstep.Frame[stride]) { runs++; w.Ticks = runs }
	wantText(t, explain(t, unstable, evidence(12)), "Can't tell", "differ from each other")

	d := evidence(12)
	d.Evidence.Good = nil
	wantText(t, explain(t, walkGame, d), "Walkers[1].Gold", "no good state")
	d.Evidence.Want = nil
	wantText(t, explain(t, walkGame, d), "tick 12: the state differs in Walkers", "lacks one side")
}

// fickle returns walkGame, but for one run in every period, on which it cheats on tick 12. A walk
// of a small map gives its rarer order once in 8.
func fickle(period int) lockstep.Game[walk, stride] {
	game, runs := walkGame, 0
	game.Step = func(w *walk, f *lockstep.Frame[stride]) {
		walkGame.Step(w, f)
		if f.Tick == 12 {
			runs++
			if runs%period == 0 {
				w.Walkers[1].Gold += 1000
			}
		}
	}
	return game
}

func TestAResultThatSeldomVariesIsBlamedOnNeitherSide(t *testing.T) {
	good, bad := read(capture(walkGame, lockstep.Match{}, 50)), read(capture(cheating(12), lockstep.Match{}, 50))
	for _, d := range []*replay.Divergence[walk, stride]{
		explain(t, fickle(40), evidence(12)),
		explain(t, fickle(40), evidence(20)),
		must(replay.Diff(fickle(40), good, bad)),
		must(replay.Verify(t.Context(), fickle(40), bad)).Divergence,
	} {
		wantText(t, d, "differ from each other")
		if strings.Contains(d.Verdict, "went wrong") {
			t.Error(d.Verdict)
		}
	}
	wantText(t, explain(t, walkGame, evidence(12)), "Each of 200 re-runs")
}

func TestAStateThatNoHashCoversDoesNotConvictTheServer(t *testing.T) {
	sparse, wrong := walkGame, cheating(10)
	sparse.HashEvery, wrong.HashEvery = 4, 4
	frames, right := history(sparse, 12)
	_, own := history(wrong, 12)
	d := evidence(12)
	e := d.Evidence
	e.Setup, e.Good, e.Got, e.Want, e.Frames = frames[0].Setup, own[11], own[12], right[12], [][]byte{frames[12].Frame}
	wantText(t, explain(t, sparse, d), "Can't tell", "tick 11, which no hash covers")
}

func TestAReportNeverReplacesAnother(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, second := must(replay.SaveDesync(dir, evidence(12))), must(replay.SaveDesync(dir, evidence(12)))
	if filepath.Base(first) != "tick12-seat1.desync" || filepath.Base(second) != "tick12-seat1-2.desync" {
		t.Error(first, second)
	}
}

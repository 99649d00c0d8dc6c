package replay_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/replay"
)

// wantMissing verifies a file, which must lack just these.
func wantMissing(t *testing.T, game lockstep.Game[walk, stride], file *replay.File, want ...replay.ShortfallKind) *replay.Verification[walk, stride] {
	t.Helper()
	v := must(replay.Verify(t.Context(), game, file))
	sameKind := func(m replay.Shortfall, kind replay.ShortfallKind) bool { return m.Kind == kind }
	if v.Verified != (len(want) == 0) || !slices.EqualFunc(v.Missing, want, sameKind) {
		t.Errorf("verified is %v, with %v; want %v missing", v.Verified, v.Missing, want)
	}
	return v
}

// hashedOn returns the records as a relay has them, with the hashes of some frames.
func hashedOn(frames []*lockstep.Record, indexes ...int) (sparse []*lockstep.Record) {
	for _, r := range frames {
		r := *r
		r.Hashed = slices.Contains(indexes, r.Index)
		sparse = append(sparse, &r)
	}
	return sparse
}

func TestAnotherBuildVerifiesNothingEvenIfEveryHashAgrees(t *testing.T) {
	file := read(capture(walkGame, lockstep.Match{Ticks: 50}, 50))
	wantMissing(t, walkGame, file)
	version, content, commands := walkGame, walkGame, walkGame
	version.Version, content.Content = "2", 9
	commands.Commands = append(slices.Clip(walkGame.Commands), lockstep.PlayerCommand("wave", func(*walk, *lockstep.Frame[stride], lockstep.Seat, bool) error { return nil }))
	for _, game := range []lockstep.Game[walk, stride]{version, content, commands} {
		wantMissing(t, game, file, replay.MissingBuild)
	}
	wantMissing(t, cheating(7), file, replay.MissingSameResult)
}

func TestAStateThatNoFramesLeadToIsNotVerified(t *testing.T) {
	frames, keyframes := history(walkGame, 50)
	v := wantMissing(t, walkGame, record(hashedOn(frames[:1]), keyframeRecord(keyframes[20]), hashedOn(frames[21:])), replay.MissingStart, replay.MissingHashes)
	if v.Keyframes != 0 || v.Trusted != 1 {
		t.Errorf("a keyframe was compared with itself: %+v", v)
	}
	wantMissing(t, walkGame, record(frames[:10], keyframeRecord(keyframes[20]), frames[21:]), replay.MissingFrames)
	wantMissing(t, walkGame, record(frames[:10], frames[21:]), replay.MissingFrames)
	wantMissing(t, walkGame, saveOf(walkGame, lockstep.Match{}), replay.MissingStart, replay.MissingHashes)

	forged := simulate(walkGame, lockstep.Match{})
	forged.State().Walkers[0].Gold = 5000
	if v := wantMissing(t, walkGame, read(capture(walkGame, lockstep.Match{From: forged.Keyframe()}, 9)), replay.MissingStart); v.Trusted != 1 {
		t.Errorf("%d states were taken on trust", v.Trusted)
	}
}

func TestAnAgreedHashMustCoverTheLastTick(t *testing.T) {
	frames, keyframes := history(walkGame, 50)
	wantMissing(t, walkGame, record(hashedOn(frames, 8, 50)))
	wantMissing(t, walkGame, record(hashedOn(frames), keyframeRecord(keyframes[50])), replay.MissingHashes)
	if v := wantMissing(t, walkGame, record(hashedOn(frames, 8, 48)), replay.MissingHashes); v.AgreedTick != 48 {
		t.Errorf("the hashes reach tick %d", v.AgreedTick)
	}
}

func TestALogThatStopsBeforeItsMatchEndsIsNotVerified(t *testing.T) {
	wantMissing(t, walkGame, read(capture(walkGame, lockstep.Match{Ticks: 50}, 49)), replay.MissingEnd)
	whole := capture(walkGame, lockstep.Match{}, 50)
	wantMissing(t, walkGame, read(whole[:len(whole)-1]), replay.MissingEnd)

	race := walkGame
	race.Over = func(w *walk) bool { return w.Ticks == 30 }
	wantMissing(t, race, read(capture(race, lockstep.Match{}, 29)), replay.MissingEnd)
	wantMissing(t, race, read(capture(race, lockstep.Match{}, 50)))
}

func TestTheLastHashMayComeAfterTicksThatOnlyTheRelayCounted(t *testing.T) {
	frames, keyframes := history(walkGame, 35)
	race := walkGame
	race.Over = func(w *walk) bool { return w.Ticks == 30 }
	frames = hashedOn(frames, 8, 35)
	frames[35].Tick, frames[35].Stepped, frames[35].Hash = 34, false, keyframes[30].Hash
	file := record(frames)
	wantMissing(t, race, file)
	if p := must(replay.NewPlayerAt(race, file, file.Info().LastTick)); p.Simulation().Hash() != keyframes[30].Hash {
		t.Errorf("the file's last state is of tick %d", p.Simulation().Tick())
	}
}

func TestADisputeShowsInEveryFileOfItsMatch(t *testing.T) {
	frames, _ := history(walkGame, 20)
	if record(frames).Info().Disputed {
		t.Error("a plain match is disputed")
	}
	frames[10] = controlled(frames[10], ledger.Control{Kind: ledger.Dispute})
	file := record(frames)
	v := wantMissing(t, walkGame, file, replay.MissingAgreement)
	var saved bytes.Buffer
	must(0, replay.Save(&saved, v.Final.Setup(), v.Final.Keyframe()))
	if !v.Disputed || !file.Info().Disputed || !read(saved.Bytes()).Info().Disputed {
		t.Errorf("the result says %v, the recording %v, and its save %v", v.Disputed, file.Info().Disputed, read(saved.Bytes()).Info().Disputed)
	}
	wantMissing(t, cheating(5), file, replay.MissingAgreement, replay.MissingSameResult)
}

func TestAForkIsOnePlayersWord(t *testing.T) {
	sim := simulate(walkGame, lockstep.Match{AllowFork: true})
	first := &lockstep.Record{Kind: lockstep.RecordFrame, Setup: sim.Setup(), Index: 1, Tick: 1, Stepped: true, Frame: must(sim.Advance()), Hashed: true}
	first = controlled(first, ledger.Control{Kind: ledger.Fork})
	alone := simulate(walkGame, lockstep.Match{AllowFork: true})
	must(0, alone.Apply(first.Frame))
	first.Hash = alone.Hash()
	wantMissing(t, walkGame, record([]*lockstep.Record{first}), replay.MissingAgreement)
}

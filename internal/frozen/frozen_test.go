package frozen

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

var freeze = flag.Bool("freeze", false, "write the files that the present kit revision lacks")

const savedTick, lastTick = 75, 150

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A revision of the kit has a folder of files.
type revision int

func (r revision) path(name string) string {
	return filepath.Join("testdata", fmt.Sprint("v", r), name)
}

func (r revision) answer() string { return fmt.Sprint("recorded under kit revision ", r) }

// eachRevision tests every revision that has frozen a file, from the first that had its game on.
// The present one need not have until its release, unless it is that first one.
func eachRevision(t *testing.T, name string, oldest revision, test func(*testing.T, revision)) {
	for r := oldest; r <= lockstep.KitRevision; r++ {
		if _, err := os.Stat(r.path(name)); err == nil || r == oldest || r < lockstep.KitRevision {
			t.Run(fmt.Sprint("v", r), func(t *testing.T) { test(t, r) })
		}
	}
}

// write never replaces a file.
func write(name string, data []byte) {
	const present = revision(lockstep.KitRevision)
	if _, err := os.Stat(present.path(name)); errors.Is(err, fs.ErrNotExist) {
		must(0, os.MkdirAll(present.path(""), 0o777))
		must(0, os.WriteFile(present.path(name), data, 0o666))
	}
}

func (r revision) open(t *testing.T, name string) *replay.File {
	t.Helper()
	file, err := replay.Open(r.path(name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	if info := file.Info(); info.Incomplete != nil || info.KitRevision != int(r) {
		t.Fatalf("%s has kit revision %d: %v", name, info.KitRevision, info.Incomplete)
	}
	return file
}

func verify[S any](t *testing.T, game lockstep.Game[S, stick], file *replay.File) {
	t.Helper()
	v := must(replay.Verify(t.Context(), game, file))
	if !v.Verified || v.Hashes < lastTick || v.Keyframes == 0 || v.Final.Hash() != file.Info().FinalHash {
		t.Fatalf("%+v\n%v", v, v.Divergence)
	}
}

func freezeGame[S any](game lockstep.Game[S, stick]) {
	sim := must(lockstep.NewSimulation(game, must(lockstep.NewSetup(game, lockstep.Match{Seed: 1}))))
	sim.SetPilot(game.Bot)
	var recording, saved bytes.Buffer
	must(0, replay.Capture(&recording, sim, lastTick))
	player := must(replay.NewPlayer(game, must(replay.Read(bytes.NewReader(recording.Bytes())))))
	must(0, player.Seek(savedTick))
	must(0, replay.Save(&saved, sim.Setup(), player.Simulation().Keyframe()))
	write(game.Name+".replay", recording.Bytes())
	write(game.Name+".save", saved.Bytes())
}

// testGame holds a game's files to the promise. Its results have been the same since revision
// sameSince, so those files must verify. Earlier ones must not, and must say why.
func testGame[S any](t *testing.T, game lockstep.Game[S, stick], sameSince revision) {
	testGameFrom(t, game, first, sameSince)
}

// testGameFrom is testGame for a game that revisions before oldest could not run.
func testGameFrom[S any](t *testing.T, game lockstep.Game[S, stick], oldest, sameSince revision) {
	if *freeze {
		freezeGame(game)
	}
	eachRevision(t, game.Name+".replay", oldest, func(t *testing.T, r revision) {
		recording, saved := r.open(t, game.Name+".replay"), r.open(t, game.Name+".save")
		startMatch(t, game, saved, savedTick)
		startMatch(t, game, recording, lastTick)
		if r < sameSince {
			blamesTheKit(t, game, recording, r)
			return
		}
		verify(t, game, recording)
		sim, _, err := lockstep.LoadSimulation(game, recording.Info().Setup, keyframeOf(saved))
		must(0, err)
		for record, err := range recording.Records() {
			if must(record, err).Index > sim.Index() {
				must(0, sim.Apply(record.Frame))
			}
		}
		if sim.Hash() != recording.Info().FinalHash {
			t.Error("the saved game has another future")
		}
	})
}

func keyframeOf(saved *replay.File) *lockstep.Keyframe {
	for record, err := range saved.Records() {
		return must(record, err).Keyframe
	}
	return nil
}

// startMatch plays on from a keyframe, all of which must find a place.
func startMatch[S any](t *testing.T, game lockstep.Game[S, stick], file *replay.File, tick lockstep.Tick) {
	t.Helper()
	match, unplaced, err := replay.Resume(game, file, tick)
	if err != nil || unplaced != nil {
		t.Fatal(unplaced, err)
	}
	sim := must(lockstep.NewSimulation(game, must(lockstep.NewSetup(game, match))))
	sim.SetPilot(game.Bot)
	for sim.Tick() < tick+tickRate {
		must(sim.Advance())
	}
}

// blamesTheKit checks a recording that this build does not reproduce.
func blamesTheKit[S any](t *testing.T, game lockstep.Game[S, stick], file *replay.File, r revision) {
	t.Helper()
	v := must(replay.Verify(t.Context(), game, file))
	switch d := v.Divergence; {
	case d == nil && !v.StateChanged:
		t.Fatal("the recording verifies, so no correction has changed this game")
	case d != nil && (!d.OtherKit || !strings.Contains(d.Verdict, r.answer())):
		t.Fatalf("the answer is not %q:\n%v", r.answer(), d)
	}
	player, seeker := must(replay.NewPlayer(game, file)), must(replay.NewPlayer(game, file))
	drifted, recovered := false, 0
	for err := player.Step(); !errors.Is(err, io.EOF); err = player.Step() {
		must(0, err)
		drift, sim := player.Drift(), player.Simulation()
		if drift != nil && !strings.Contains(drift.Error(), r.answer()) {
			t.Fatal(drift)
		}
		if drifted && drift == nil {
			must(0, seeker.Seek(sim.Tick()))
			if seeker.Simulation().Hash() != sim.Hash() {
				t.Fatalf("on tick %d, playback is not at the keyframe's state", sim.Tick())
			}
			recovered++
		}
		drifted = drift != nil
	}
	if drifted || recovered == 0 || player.Simulation().Tick() != file.Info().LastTick {
		t.Errorf("playback took up again %d times, and ended on tick %d: %v", recovered, player.Simulation().Tick(), player.Drift())
	}
}

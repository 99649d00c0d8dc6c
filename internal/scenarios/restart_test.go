package scenarios

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/virtual"
)

func TestAServerThatIsKilledTakesItsMatchUp(t *testing.T) {
	kills := 12
	if *full {
		kills = 100
	}
	for _, mode := range modes {
		for _, predict := range []int{0, 8} {
			s := scenario(mode, lockstep.TopologyServer, 3, 0)
			s.Options.StateDir, s.Options.Predict, s.Audit, s.Spectators = "simulated", predict, true, 1
			v, dice := stage(t, tally.Game, s), virtual.Dice(predict)
			v.await("the start", 5*time.Second, func() bool { return v.Tick() > 0 })
			for range kills {
				v.Advance(time.Duration(dice.Below(int64(3 * time.Second))))
				v.inject("server,crash")
				v.Advance(time.Duration(dice.Below(int64(4 * time.Second))))
				durable := v.Peer("0").Stats().DurableTick
				v.inject("server,rejoin")
				v.await("play", 3*time.Second, func() bool { return v.Peer("0").Stats().DurableTick > durable+10 })
			}
			// The harness holds every durable frame of every peer against one log.
			if r := v.finish(); len(r.Desyncs) > 0 || v.Peer("0").Stats().Epoch != kills+1 || r.Peer("2").Left != "" {
				t.Errorf("%v, predict %d:\n%v", mode, predict, r)
			}
		}
	}
}

func TestNobodyIsAbsentForAServersRestart(t *testing.T) {
	v, _ := play(t, scenario(lockstep.ModePaced, lockstep.TopologyServer, 3, 10, "3s,server,crash", "5500ms,server,rejoin", "5s,2,outage=1s"))
	for _, e := range v.seen("0", lockstep.EventSeat) {
		if e.Status != lockstep.StatusPresent && e.Tick < 300 {
			t.Errorf("seat %d became %v on tick %d", e.Seat, e.Status, e.Tick)
		}
	}
}

func TestAServerIsRestartedAtEachStageOfAMatch(t *testing.T) {
	stages := map[string]func(*show[tally.World, tally.Input]) bool{
		"first update": func(v *show[tally.World, tally.Input]) bool { return true },
		"gathering":    func(v *show[tally.World, tally.Input]) bool { return len(v.Peer("0").Seats()) > 0 },
		"paused":       func(v *show[tally.World, tally.Input]) bool { return v.Peer("0").Phase() == lockstep.PhasePaused },
		"last tick":    func(v *show[tally.World, tally.Input]) bool { return v.Peer("server").ConfirmedTick() == 150 },
		"ended":        func(v *show[tally.World, tally.Input]) bool { return v.Peer("server").Phase() == lockstep.PhaseEnded },
	}
	for name, reached := range stages {
		for _, mode := range modes {
			t.Run(fmt.Sprint(name, " ", mode), func(t *testing.T) {
				s := scenario(mode, lockstep.TopologyServer, 2, 5, "2s,0,pause", "6s,0,resume")
				s.Options.StateDir = "simulated"
				v := stage(t, tally.Game, s)
				v.await(name, 20*time.Second, func() bool { return reached(v) })
				v.inject("server,rejoin")
				if r := v.finish(); r.Peer("0").Left != "" || r.Peer("1").Left != "" || r.Peer("server").Left != "" {
					t.Errorf("%v", r)
				}
			})
		}
	}
}

// keptWorld plays five seconds of a match that is kept in a folder.
func keptWorld(t *testing.T) (*world[tally.World, tally.Input], lockstep.Options) {
	w := emptyWorld[tally.World, tally.Input](t)
	options := lockstep.Options{Virtual: true, StateDir: filepath.Join(t.TempDir(), "state"), Match: lockstep.Match{Seed: 7, Ticks: 300}}
	server := w.serve(tally.Game, options)
	t.Cleanup(func() { server.Close() })
	w.join(tally.Game, lockstep.Options{})
	w.join(tally.Game, lockstep.Options{})
	w.run(5 * time.Second)
	return w, options
}

func serveAgain(w *world[tally.World, tally.Input], game lockstep.Game[tally.World, tally.Input], options lockstep.Options) (*lockstep.Peer[tally.World, tally.Input], error) {
	return lockstep.Serve(game, w.net.Host("server").ListenAgain(), options)
}

func TestAStateFolderHoldsAMatchUntilItEnds(t *testing.T) {
	w, options := keptWorld(t)
	if err := w.peers[0].Release(); err != nil {
		t.Fatal(err)
	}
	options.Match.Seed = 8
	second := w.add(serveAgain(w, tally.Game, options))
	var shown []lockstep.Tick
	second.OnTick(func(c *lockstep.ConfirmedTick[tally.World]) {
		if c.Skipped != (len(shown) == 0) {
			t.Errorf("tick %d has Skipped %t", c.Tick, c.Skipped)
		}
		shown = append(shown, c.Tick)
	})
	w.run(10 * time.Second)
	player := w.peers[1]
	if !second.Recovered() || second.Setup().Seed != 7 || !second.Done() || errors.Join(player.Err(), second.Close()) != nil || player.Confirmed().Sum != second.Confirmed().Sum {
		t.Fatalf("the player is %v on tick %d: %v", player.Phase(), player.Tick(), player.Err())
	}
	if player.Stats().Recoveries != 0 || shown[0] < 60 || shown[len(shown)-1] != 300 {
		t.Errorf("the player reloaded %d times, and the server ran ticks %v", player.Stats().Recoveries, shown)
	}
	third := w.add(serveAgain(w, tally.Game, options))
	defer third.Close()
	if third.Recovered() || third.Setup().Seed != 8 {
		t.Error("a match that had ended was taken up")
	}
}

func TestAMatchIsNotLostToAServerThatCannotTakeItUp(t *testing.T) {
	w, options := keptWorld(t)
	if _, err := lockstep.Serve(tally.Game, w.net.Host("other").Listen(), options); err == nil || !strings.Contains(err.Error(), "another server is using it") {
		t.Errorf("a second server on the folder: %v", err)
	}
	w.run(500 * ms)
	if err := w.peers[0].Release(); err != nil {
		t.Fatal(err)
	}
	patched, crashing := tally.Game, tally.Game
	patched.Version = "2"
	if _, err := serveAgain(w, patched, options); !errors.Is(err, lockstep.ErrIncompatible) || !strings.Contains(err.Error(), options.StateDir) {
		t.Errorf("another version: %v", err)
	}
	crashing.Step = func(*tally.World, *lockstep.Frame[tally.Input]) { panic("a bad build") }
	failed := w.add(serveAgain(w, crashing, options))
	w.run(100 * ms)
	if _, crashed := errors.AsType[*lockstep.PanicError](failed.Err()); !crashed {
		t.Errorf("a build that panics: %v", failed.Err())
	}
	keyframes, _ := filepath.Glob(filepath.Join(options.StateDir, "keyframe-*"))
	if err := os.WriteFile(keyframes[len(keyframes)-1], []byte("rot"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := w.add(serveAgain(w, tally.Game, options))
	w.run(10 * time.Second)
	if player := w.peers[1]; !player.Done() || player.Err() != nil || player.Confirmed().Sum != server.Confirmed().Sum {
		t.Errorf("the player is %v on tick %d: %v", player.Phase(), player.Tick(), player.Err())
	}
}

func TestAMatchOutlastsItsFolderAndIsThenNotLeftWaiting(t *testing.T) {
	w, options := keptWorld(t)
	// The next keyframe cannot be written where a folder is in the way.
	for index := range 300 {
		if err := os.Mkdir(filepath.Join(options.StateDir, fmt.Sprintf("keyframe-%010d.draft", index)), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	w.run(3 * time.Second)
	player := w.peers[1]
	if setups, _ := filepath.Glob(filepath.Join(options.StateDir, "setup-*")); len(setups) > 0 || player.Stats().DurableTick < 200 {
		t.Errorf("tick %d is durable, and the folder has %v", player.Stats().DurableTick, setups)
	}
	err := w.peers[0].Release()
	w.run(time.Second)
	if err == nil || !errors.Is(player.Err(), lockstep.ErrShutDown) {
		t.Errorf("the server says %v, and the player %v", err, player.Err())
	}
}

func TestOnlyADedicatedServerTakesAStateFolder(t *testing.T) {
	if _, err := lockstep.Host(tally.Game, nil, lockstep.Options{StateDir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), "dedicated server") {
		t.Error(err)
	}
}

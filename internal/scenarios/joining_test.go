package scenarios

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport"
)

func TestASpectatorSeesAPlayerLeaveOnTheSameTick(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 3, 5, "2s,2,quit")
		s.Spectators = 1
		if v, _ := play(t, s); v.became("s0", 2, lockstep.StatusLeft) != v.became("1", 2, lockstep.StatusLeft) {
			t.Error(v.seen("s0", lockstep.EventSeat), v.seen("1", lockstep.EventSeat))
		}
	})
}

func TestASpectatorThatStopsReadingIsTheOnlyOneDropped(t *testing.T) {
	for _, mode := range modes {
		s := scenario(mode, lockstep.TopologyServer, 2, 20, "2s,s0,freeze=14s")
		s.Spectators = 2
		v := begin(t, tally.Game, s)
		v.Advance(13 * time.Second)
		if v.Peer("server").Stats().Connections != 3 {
			t.Errorf("%v: the server has %d connections", mode, v.Peer("server").Stats().Connections)
		}
		if r := v.finish(); r.Peer("0").StallMS+r.Peer("1").StallMS+r.Peer("s1").StallMS != 0 {
			t.Error(r)
		}
	}
}

func TestTheServerCanDelaySpectators(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 20, "6s,s1,join")
	s.Spectators, s.Options.Match.SpectatorDelay = 1, 4*time.Second
	v := begin(t, tally.Game, s)
	v.Await(15*time.Second, func() bool {
		for _, id := range []string{"s0", "s1"} {
			if p := v.Peer(id); p != nil && p.Tick() > 0 && p.Tick()+119 > v.Peer("server").Tick() {
				t.Fatalf("%s shows tick %d while the server is at %d", id, p.Tick(), v.Peer("server").Tick())
			}
		}
		return false
	})
	if behind := v.Peer("server").Tick() - v.Peer("s1").Tick(); behind > 135 {
		t.Errorf("the late spectator is %d ticks behind", behind)
	}
	v.finish()
}

func TestAHiddenTabCatchesUpWhileTheOthersPlayOn(t *testing.T) {
	v, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 40, "2s,1,freeze=30s"))
	if back := v.seen("1", lockstep.EventCaughtUp); r.Peer("0").StallMS != 0 || back[len(back)-1].at > 34*time.Second {
		t.Errorf("it was back at %v\n%v", back[len(back)-1].at, r)
	}
}

func TestASlowJoinerIsNotTimedOutWhileItMakesProgress(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 70, "3s,2,join", "3.001s,2,rate=20KB")
	s.Options.Match.Settings, s.Options.Match.RejoinWindow = map[string]string{"ballast": "800000"}, 5*time.Second
	s.Options.EvidenceBytes, s.UpdateEvery = -1, 33*ms
	v, r := play(t, s)
	var bar []float64
	for _, e := range v.seen("2", lockstep.EventLoading) {
		bar = append(bar, e.Progress)
	}
	if at := v.first("2", lockstep.EventCaughtUp).at; at < 40*time.Second || len(bar) < 100 || !slices.IsSorted(bar[:len(bar)*9/10]) || r.Peer("2").Left != "" {
		t.Errorf("it caught up at %v, with progress %v", at, bar)
	}
}

func TestACommandSentBeforeCatchingUpIsHeld(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v := begin(t, rangeGame, scenario(mode, topology, 2, 10, "4s,2,join"))
		v.await("the joiner", 5*time.Second, func() bool { return v.Peer("2") != nil })
		if _, err := v.Peer("2").Send(2, order{[]int32{1}}); !errors.Is(err, lockstep.ErrBusy) {
			t.Errorf("before it is admitted: %v", err)
		}
		v.await("its admission", 2*time.Second, func() bool { return v.Peer("2").Phase() == lockstep.PhaseLoading })
		if e := v.outcome("2", v.send(2, order{[]int32{2}})); e.Err != nil {
			t.Error(e.Err)
		}
		v.finish()
	})
}

func TestAPlayerJoinsDuringAPause(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v := begin(t, tally.Game, scenario(mode, topology, 2, 8, "3s,0,pause", "4s,2,join", "8s,1,resume"))
		v.Advance(7*time.Second - v.Elapsed())
		if p := v.Peer("2"); p.Phase() != lockstep.PhasePaused || p.Tick() != v.Peer("0").Tick() || p.Players()[2].Status != lockstep.StatusPresent {
			t.Errorf("it is %v at tick %d", p.Phase(), p.Tick())
		}
		v.finish()
	})
}

func TestAKeyframeCarriesTheCommandsAlreadyScheduled(t *testing.T) {
	v := begin(t, rangeGame, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 10, "4s,2,join"))
	if _, err := v.Peer("0").SendAfter(6*time.Second, 0, order{[]int32{9}}); err != nil {
		t.Fatal(err)
	}
	v.Advance(5 * time.Second)
	if len(v.Peer("0").State().Orders) != 0 {
		t.Error("it ran early")
	}
	v.finish()
	if len(v.Peer("2").State().Orders) != 1 {
		t.Error("it did not run on the joiner")
	}
}

func TestAClientThatStartsBeforeItsServerRetriesAndJoins(t *testing.T) {
	w := emptyWorld[tally.World, tally.Input](t)
	client := w.join(tally.Game, lockstep.Options{})
	w.run(12 * time.Second)
	w.serve(tally.Game, lockstep.Options{Match: lockstep.Match{Players: 1}})
	w.run(5 * time.Second)
	if client.Tick() == 0 {
		t.Errorf("it is %v: %v", client.Phase(), client.Err())
	}
}

func TestAClientWithNoServerGivesUpWithAReason(t *testing.T) {
	w := emptyWorld[tally.World, tally.Input](t)
	client := w.join(tally.Game, lockstep.Options{ConnectTimeout: 4 * time.Second})
	w.run(5 * time.Second)
	if !errors.Is(client.Err(), lockstep.ErrLost) {
		t.Errorf("it is %v: %v", client.Phase(), client.Err())
	}
}

func TestTheHandshakeSaysWhatDiffers(t *testing.T) {
	type game = lockstep.Game[tally.World, tally.Input]
	for want, change := range map[string]func(*game, *lockstep.Options){
		"the game differs":            func(g *game, _ *lockstep.Options) { g.Name = "other" },
		"the game version differs":    func(g *game, _ *lockstep.Options) { g.Version = "2" },
		"content fingerprint differs": func(g *game, _ *lockstep.Options) { g.Content = 7 },
		"the command schema differs":  func(g *game, _ *lockstep.Options) { g.Commands = g.Commands[:1] },
		"the match is full":           func(*game, *lockstep.Options) {},
		"seat 0 is taken":             func(_ *game, o *lockstep.Options) { o.Seats = []lockstep.Seat{0} },
		"has no seat 9":               func(_ *game, o *lockstep.Options) { o.Seats = []lockstep.Seat{9} },
		"at most 0 spectators":        func(_ *game, o *lockstep.Options) { o.Spectate = true },
	} {
		w := newWorld(t, tally.Game, lockstep.Options{MaxSpectators: -1, Match: lockstep.Match{Players: 1}})
		w.run(time.Second)
		g, options := tally.Game, lockstep.Options{}
		change(&g, &options)
		client := w.join(g, options)
		w.run(time.Second)
		if !errors.Is(client.Err(), lockstep.ErrRefused) || !strings.Contains(client.Err().Error(), want) {
			t.Errorf("want %q, got %v", want, client.Err())
		}
		differs, full := strings.Contains(want, "differs"), strings.Contains(want, "full") || strings.Contains(want, "at most")
		if errors.Is(client.Err(), lockstep.ErrIncompatible) != differs || errors.Is(client.Err(), lockstep.ErrFull) != full {
			t.Errorf("%q is of the wrong kind", client.Err())
		}
	}
}

func TestAServerChoosesWhomItAdmitsAndSaysWhenItShutsDown(t *testing.T) {
	w := emptyWorld[tally.World, tally.Input](t)
	server := w.serve(tally.Game, lockstep.Options{
		Match: lockstep.Match{Players: 1, Seats: 2},
		Admit: func(_ transport.Info, seats []lockstep.Seat) error {
			if !slices.Equal(seats, []lockstep.Seat{0}) {
				return errors.New("that seat is reserved")
			}
			return nil
		},
	})
	first := w.join(tally.Game, lockstep.Options{})
	w.run(time.Second)
	second := w.join(tally.Game, lockstep.Options{})
	w.run(time.Second)
	if first.Tick() == 0 || !errors.Is(second.Err(), lockstep.ErrRefused) || !strings.Contains(second.Err().Error(), "reserved") {
		t.Errorf("the first is on tick %d, and the second has %v", first.Tick(), second.Err())
	}
	_ = server.Close()
	w.run(time.Second)
	if !errors.Is(first.Err(), lockstep.ErrShutDown) || !errors.Is(first.Err(), lockstep.ErrLost) {
		t.Error(first.Err())
	}
}

func TestTheHandshakeRefusesAnotherStateSchema(t *testing.T) {
	w := newWorld(t, tally.Game, lockstep.Options{Match: lockstep.Match{Players: 1, Seats: 2}})
	other := rangeGame
	other.Name = tally.Game.Name
	client, err := lockstep.Join(other, w.net.Host("other").Dialer("server"), lockstep.Options{Virtual: true})
	if err != nil {
		t.Fatal(err)
	}
	for range 100 {
		w.run(10 * ms)
		client.Update(time.Unix(0, 0).Add(w.net.Now()))
	}
	if client.Err() == nil || !strings.Contains(client.Err().Error(), "the state schema differs") {
		t.Error(client.Err())
	}
}

func TestASpareHelloOfADeadProcessDoesNotDisplaceItsSuccessor(t *testing.T) {
	for gap := 100 * ms; gap < 300*ms; gap += 20 * ms {
		faults := []string{"1s,4,crash", "3s,4,rejoin", fmt.Sprint(3*time.Second+gap, ",4,rejoin")}
		v, _ := play(t, scenario(lockstep.ModePaced, lockstep.TopologyMesh, 5, 6, faults...))
		if err := v.Peer("4").Err(); err != nil {
			t.Errorf("restarted after %v: %v", gap, err)
		}
	}
}

func TestOnlyItsTokenResumesASeat(t *testing.T) {
	w := newWorld(t, tally.Game, lockstep.Options{Match: lockstep.Match{Players: 1}})
	w.run(4 * time.Second)
	old := w.peers[1]
	thief := w.join(tally.Game, lockstep.Options{Seats: []lockstep.Seat{0}})
	owner := w.join(tally.Game, lockstep.Options{Token: old.Token()})
	w.run(2 * time.Second)
	if !errors.Is(thief.Err(), lockstep.ErrRefused) || !errors.Is(old.Err(), lockstep.ErrRemoved) || owner.Phase() != lockstep.PhasePlaying {
		t.Errorf("the thief has %v, the old process %v, and the new one is %v", thief.Err(), old.Err(), owner.Phase())
	}
}

func TestAPeerCatchesUpByTheLogOrAKeyframeWhicheverIsQuicker(t *testing.T) {
	for fault, keyframes := range map[string]int{"1,outage=2s": 0, "1,outage=8s": 1, "server-1,outage=8s": 1, "1,freeze=8s": 1} {
		s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 20, "2s,"+fault)
		s.Options.Match.Settings = map[string]string{"ballast": "24000"}
		if _, r := play(t, s); r.Peer("1").Recoveries != keyframes {
			t.Errorf("after %s it loaded %d keyframes", fault, r.Peer("1").Recoveries)
		}
	}
}

func TestALargeSetupMayTakeLongToDownload(t *testing.T) {
	game := rangeGame
	game.Settings = append(slices.Clone(game.Settings), lockstep.FileSetting("map", ""))
	file := make([]byte, 800_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	w := emptyWorld[shootingRange, uint8](t)
	w.net = virtual.New(1, virtual.Conditions{RTT: 100 * ms, BytesPerSecond: 20_000})
	w.serve(game, lockstep.Options{Match: lockstep.Match{Players: 1, Files: map[string][]byte{"map": file}}})
	client := w.join(game, lockstep.Options{})
	w.run(time.Minute)
	if client.Tick() == 0 || client.Tick() > 600 {
		t.Errorf("it is at tick %d: %v", client.Tick(), client.Err())
	}
}

func TestReconnectingAfterManyInputsCostsNoBandwidth(t *testing.T) {
	v := stage(t, rangeGame, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 200, "90s,1,outage=3s"))
	v.SetPilot(func(p *lockstep.Pilot[shootingRange, uint8]) { p.Input = uint8(p.Tick) << 2 })
	if r := v.finish(); r.Peer("1").BytesSent > r.Peer("0").BytesSent*11/10 {
		t.Error(r)
	}
}

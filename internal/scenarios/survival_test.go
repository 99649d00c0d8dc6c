package scenarios

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func TestOneClientsTroubleStallsNobodyElse(t *testing.T) {
	for _, topology := range topologies {
		for _, trouble := range []string{"crash", "freeze=30s", "outage=10s", "corrupt", "send=1MB"} {
			s := scenario(lockstep.ModePaced, topology, 4, 42, "0s,all,rate=1MB", "3s,3,"+trouble)
			s.Audit, s.UpdateEvery = true, 16*ms
			_, r := play(t, s)
			for _, id := range []string{"0", "1", "2"} {
				if p := r.Peer(id); p.StallMS != 0 || p.Left != "" {
					t.Errorf("%v, %s: %+v", topology, trouble, p)
				}
			}
		}
	}
}

func TestAMatchOutlivesItsHost(t *testing.T) {
	for _, mode := range modes {
		for _, topology := range []lockstep.Topology{lockstep.TopologyListen, lockstep.TopologyMesh} {
			for fault, limit := range map[string]int64{"crash": 3000, "quit": 1000} {
				s := scenario(mode, topology, 4, 12, "0s,all,rate=1MB", "3s,host,"+fault)
				s.Audit = true
				v, r := play(t, s)
				for _, id := range []string{"1", "2", "3"} {
					if p := r.Peer(id); p.StallMS >= limit || p.CommandsExecuted != p.CommandsSent || v.first(id, lockstep.EventHost).Seat != 1 {
						t.Errorf("%v %v, %s: %+v", mode, topology, fault, p)
					}
				}
			}
		}
	}
}

func TestAMatchOfTwoOutlivesAHostWhoQuits(t *testing.T) {
	v, _ := play(t, scenario(lockstep.ModeBarrier, lockstep.TopologyMesh, 2, 6, "2s,host,quit"))
	if v.became("1", 0, lockstep.StatusLeft) == 0 || v.Peer("1").ConfirmedTick() != 180 {
		t.Errorf("the guest ended on tick %d", v.Peer("1").ConfirmedTick())
	}
}

func TestAnOldHostReturnsAsAnOrdinaryPeer(t *testing.T) {
	for _, mode := range modes {
		v := begin(t, tally.Game, scenario(mode, lockstep.TopologyMesh, 3, 20, "2s,host,outage=5s"))
		v.Advance(12 * time.Second)
		if old := v.Peer("0"); old.IsHost() || old.Players()[0].Status != lockstep.StatusPresent {
			t.Errorf("%v: the old host is %+v", mode, old.Players()[0])
		}
		v.finish()
		if mode == lockstep.ModePaced && len(v.seen("0", lockstep.EventWithdrawn)) != 1 {
			t.Error("it was not told that the frames which it sealed alone were withdrawn")
		}
	}
}

func TestAPeerWithoutAQuorumStopsWithAReasonOrForks(t *testing.T) {
	for _, fork := range []bool{false, true} {
		s := scenario(lockstep.ModePaced, lockstep.TopologyListen, 2, 30, "2s,host,crash")
		s.Options.Match.RejoinWindow, s.Options.Match.AllowFork = 5*time.Second, fork
		v := begin(t, tally.Game, s)
		p := v.Peer("1")
		v.Advance(5 * time.Second)
		if p.Phase() != lockstep.PhaseReconnecting {
			t.Errorf("within the window it is %v", p.Phase())
		}
		v.Advance(4 * time.Second)
		if fork && (p.Phase() != lockstep.PhasePlaying || len(v.seen("1", lockstep.EventForked)) != 1 || p.Players()[0].Status != lockstep.StatusLeft) ||
			!fork && !errors.Is(p.Err(), lockstep.ErrLost) {
			t.Errorf("fork %v: it is %v: %v", fork, p.Phase(), p.Err())
		}
	}
}

func TestMeshPeersWithDifferentLastInputsOfAVanishedOneAgree(t *testing.T) {
	for _, starved := range []string{"0", "1"} {
		s := scenario(lockstep.ModeBarrier, lockstep.TopologyMesh, 3, 8, "2s,2-"+starved+",outage=5s", "2.12s,2,crash")
		s.Options.Predict, s.Options.Delay, s.Audit = 8, lockstep.Zero, true
		v := begin(t, tally.Game, s)
		v.Advance(2500*ms - v.Elapsed())
		if a, b := v.Peer("0").ConfirmedTick(), v.Peer("1").ConfirmedTick(); starved == "0" && a == b {
			t.Errorf("both hold its inputs to tick %d, so the story proves nothing", a)
		}
		r := v.finish()
		if a, b := v.became("0", 2, lockstep.StatusAbsent), v.became("1", 2, lockstep.StatusAbsent); a != b || r.Peer("0").Recoveries+r.Peer("1").Recoveries != 0 {
			t.Errorf("its last ticks are %d and %d\n%v", a, b, r)
		}
	}
}

func TestABarrierWaitsForItsLimitAndThenPlaysOn(t *testing.T) {
	for _, topology := range topologies {
		_, r := play(t, scenario(lockstep.ModeBarrier, topology, 3, 15, "2s,2,outage=6s"))
		if stall := r.Peer("1").StallMS; stall < 1700 || stall > 2600 || r.Peer("2").Left != "" {
			t.Errorf("%v:\n%v", topology, r)
		}
	}
}

func TestABotTakesASeatAndHandsItBack(t *testing.T) {
	game := rangeGame
	game.Bot = func(p *lockstep.Pilot[shootingRange, uint8]) { p.Input = 128 }
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 3, 16)
		s.Options.Match.HostPowers = topology != lockstep.TopologyServer
		v := begin(t, game, s)
		v.Peer("2").SetInput(2, 64)
		held := func(input uint8) func() bool { return func() bool { return v.Peer("0").Confirmed().Held[2] == input } }
		v.await("the player", time.Second, held(64))
		v.inject("2,outage=5s")
		v.await("the bot", 4*time.Second, held(128))
		v.await("the player again", 7*time.Second, held(64))
		v.finish()
	})
}

func TestASeatIsGivenUpAfterTheRejoinWindow(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 20, "2s,1,freeze=8s")
	s.Options.Match.RejoinWindow = 5 * time.Second
	v, _ := play(t, s)
	if tick := v.became("0", 1, lockstep.StatusLeft); tick < 205 || tick > 220 || !errors.Is(v.Peer("1").Err(), lockstep.ErrRemoved) {
		t.Errorf("it left on tick %d: %v", tick, v.Peer("1").Err())
	}
}

func TestACorruptedPeerIsNamedQuarantinedAndRepaired(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v, r := play(t, scenario(mode, topology, 3, 8, "2s,1,corrupt"))
		own, told := v.first("1", lockstep.EventDesync).Desync, v.first("2", lockstep.EventDesync).Desync
		if own.Path == "" || own.Path != told.Path || own.Tick != v.first("0", lockstep.EventMismatch).Tick || own.Undecided ||
			own.Evidence.Got.Tick != own.Tick || own.Evidence.Good.Tick != own.Tick-1 || told.Seat != 1 {
			t.Errorf("it found %+v, and told of %+v", own, told)
		}
		v.became("0", 1, lockstep.StatusQuarantined)
		if v.first("1", lockstep.EventRepaired).at > 4*time.Second || r.Peer("1").Recoveries != 1 {
			t.Error(r)
		}
	})
}

func TestAStateTooLargeToKeepStillHasItsFieldsNamed(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 8, "2s,1,corrupt")
	s.Options.EvidenceBytes = -1
	v, _ := play(t, s)
	if d := v.first("1", lockstep.EventDesync).Desync; len(d.Fields) == 0 || d.Path == "" || d.Evidence.Got.Tick <= d.Tick || d.Evidence.Got.Tick != d.Evidence.Want.Tick {
		t.Errorf("%+v", d)
	}
}

func TestHashingEveryNthTickNamesTheFirstOneHashed(t *testing.T) {
	game := tally.Game
	game.HashEvery = 50
	v := stage(t, game, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 12, "2s,1,corrupt"))
	v.finish()
	if v.first("0", lockstep.EventMismatch).Tick != 100 {
		t.Errorf("%+v", v.first("0", lockstep.EventMismatch))
	}
}

func TestTheEvidenceStartsFromATickWhoseHashWasCompared(t *testing.T) {
	game := tally.Game
	game.HashEvery = 8
	v := stage(t, game, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 8, "2s,1,corrupt"))
	v.finish()
	d := v.first("1", lockstep.EventDesync).Desync
	e := d.Evidence
	if e.Good == nil || e.Good.Tick != d.Tick-8 || len(e.Frames) != e.Got.Index-e.Good.Index {
		t.Errorf("tick %d differs, and the evidence starts from %+v with %d frames", d.Tick, e.Good, len(e.Frames))
	}
}

func TestAPeerThatKeepsDivergingIsRepairedLessOftenAndNeverEjected(t *testing.T) {
	v := begin(t, tally.Game, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 120))
	p := v.Peer("1")
	for repairs := 0; repairs < 6; repairs++ {
		p.Corrupt(uint64(repairs))
		v.await("a repair", 30*time.Second, func() bool { return len(v.seen("1", lockstep.EventRepaired)) > repairs })
		v.Advance(200 * ms)
	}
	repairs := v.seen("1", lockstep.EventRepaired)
	if early, late := repairs[1].at-repairs[0].at, repairs[5].at-repairs[4].at; late < 3*early || p.Err() != nil || len(v.seen("0", lockstep.EventDiverging)) == 0 {
		t.Errorf("repairs came %v apart, then %v: %v", early, late, p.Err())
	}
}

func TestASecondKeyframeIsADelta(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 12, "2s,1,corrupt", "7s,1,corrupt")
	s.Options.Match.Settings = map[string]string{"ballast": "200000"}
	v := stage(t, tally.Game, s)
	v.Advance(6 * time.Second)
	first := v.Peer("1").Stats().KeyframeBytes
	v.finish()
	if second := v.Peer("1").Stats().KeyframeBytes - first; first < 200_000 || second == 0 || second > first/10 {
		t.Errorf("the keyframes took %d and %d bytes", first, second)
	}
}

func TestAPanicEndsTheMatchWithItsTick(t *testing.T) {
	v := begin(t, rangeGame, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 10))
	v.send(0, explode{})
	v.Advance(2 * time.Second)
	var panicked *lockstep.PanicError
	if err := v.Peer("server").Err(); !errors.As(err, &panicked) || panicked.Tick < 31 || panicked.In != "explode" || v.Peer("1").Err() == nil {
		t.Errorf("the server has %v, and a client %v", err, v.Peer("1").Err())
	}
}

func TestMemoryIsFlatHoweverLongTheMatch(t *testing.T) {
	unit := 2 * time.Minute
	if *full {
		unit = time.Hour
	} else if testing.Short() {
		t.Skip("long")
	}
	w := newWorld(t, tally.Game, lockstep.Options{Match: lockstep.Match{Players: 2}})
	live := func(d time.Duration) uint64 {
		w.run(d)
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	short, long := live(unit), live(9*unit)
	t.Logf("%d bytes after %v, %d after %v", short, unit, long, 10*unit)
	if tick := w.peers[0].Tick(); long > short*11/10 || time.Duration(tick) < (10*unit-2*time.Second)*30/time.Second {
		t.Errorf("it grew from %d to %d bytes by tick %d", short, long, tick)
	}
}

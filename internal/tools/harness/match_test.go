package harness

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport/lag"
)

// scenario returns twenty seconds of paced, audited play at a round trip of 100 ms.
func scenario(topology lockstep.Topology, players int, faults ...string) Scenario {
	return Scenario{
		Options: lockstep.Options{Match: lockstep.Match{Players: players, Seed: 1, Ticks: 600, Topology: topology}},
		Link:    lag.Conditions{RTT: 100 * time.Millisecond}, Faults: faults, Audit: true,
	}
}

func newMatch(t *testing.T, s Scenario) *Match {
	t.Helper()
	m, err := NewMatch(tally.Game.Untyped(), s)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func finish(t *testing.T, m *Match) *Report {
	t.Helper()
	r := m.Finish()
	if !r.Consistent {
		t.Fatal(r)
	}
	return r
}

func TestOneSeedGivesOneReport(t *testing.T) {
	play := func(seed uint64) *Report {
		s := scenario(lockstep.TopologyMesh, 3, "3s,host,crash", "9s,host,rejoin")
		s.Options.Match.Seed, s.Options.Predict, s.Link.Loss, s.Link.Jitter = seed, 8, 0.05, 20*time.Millisecond
		r := finish(t, newMatch(t, s))
		r.TickMS = Percentiles{}
		return r
	}
	first := play(1)
	if again := play(1); !reflect.DeepEqual(first, again) {
		t.Errorf("first:\n%v\nthen:\n%v", first, again)
	}
	if play(2).FinalHash == first.FinalHash {
		t.Error("another seed gives the same match")
	}
}

func TestFaultsDoWhatTheySay(t *testing.T) {
	length := func(m *Match) int { return int((m.log.ended - m.world.began).Round(time.Second).Seconds()) }
	for faults, holds := range map[string]func(*Match, *Report) bool{
		"5s,1,outage=3s": func(_ *Match, r *Report) bool { return r.Peer("1").StallMS > 500 && r.Peer("0").StallMS == 0 },
		"5s,1,crash": func(_ *Match, r *Report) bool {
			return r.Peer("1").Left == "crashed" && r.Peer("1").FinalTick < 160
		},
		"5s,1,quit":  func(m *Match, _ *Report) bool { return m.Peer("0").Players()[1].Status == lockstep.StatusLeft },
		"5s,3,join":  func(_ *Match, r *Report) bool { return r.Peer("3").FinalTick == 600 },
		"5s,s0,join": func(_ *Match, r *Report) bool { return r.Peer("s0").FinalTick == 600 },
		"5s,1,send=1MB": func(_ *Match, r *Report) bool {
			return r.Peer("1").BytesSent > 1e6 && r.Peer("0").BytesReceived > 1e6
		},
		"5s,1,rtt=400ms": func(_ *Match, r *Report) bool {
			return r.Peer("1").InputDelayMS.P50 > 400 && r.Peer("0").InputDelayMS.P50 < 300
		},
		"10s,1,tickrate=15": func(m *Match, _ *Report) bool { return length(m) == 30 },
		"10s,1,gamespeed=2": func(m *Match, _ *Report) bool { return length(m) == 15 },
		"0s,host,speed=0.8": func(m *Match, _ *Report) bool { return length(m) == 25 },

		"5s,1,pause 9s,2,resume":          func(m *Match, _ *Report) bool { return length(m) == 24 },
		"5s,1,crash 8s,1,rejoin":          func(_ *Match, r *Report) bool { return r.Peer("1").Left == "" },
		"5s,0,votekick=2 6s,1,votekick=2": func(_ *Match, r *Report) bool { return strings.Contains(r.Peer("2").Left, "vote") },
		"5s,1,corrupt": func(_ *Match, r *Report) bool {
			return len(r.Desyncs) == 1 && r.Desyncs[0].Seat == 1 && r.Desyncs[0].Recovered && r.Desyncs[0].Path != ""
		},
	} {
		t.Run(faults, func(t *testing.T) {
			m := newMatch(t, scenario(lockstep.TopologyServer, 3, strings.Fields(faults)...))
			if r := finish(t, m); !holds(m, r) {
				t.Errorf("after %v:\n%v", m.log.ended-m.world.began, r)
			}
		})
	}
}

func TestLinkFaultsReachOnlyTheirPackets(t *testing.T) {
	for fault, want := range map[string]string{
		"2s,1-2,outage=500ms":    "1>2",
		"2s,2,outage=500ms":      "0>2 1>2 2>0 2>1",
		"2s,1+2,partition=500ms": "0>1 0>2 1>0 2>0",
		"2s,host-1,outage=500ms": "0>1",
		"2s,all,outage=500ms":    "0>1 0>2 1>0 1>2 2>0 2>1",
		"2s,2,freeze=500ms":      "",
	} {
		var lost []string
		s := scenario(lockstep.TopologyMesh, 3, fault)
		s.Options.Match.Mode = lockstep.ModeBarrier
		s.OnPacket = func(p virtual.Flight) {
			if p.Lost {
				lost = append(lost, p.From+">"+p.To)
			}
		}
		newMatch(t, s).Advance(5 * time.Second)
		slices.Sort(lost)
		if got := strings.Join(slices.Compact(lost), " "); got != want {
			t.Errorf("%s loses %q, want %q", fault, got, want)
		}
	}
}

func TestAMatchThatNobodyFinishesIsNotConsistent(t *testing.T) {
	r := newMatch(t, scenario(lockstep.TopologyServer, 2, "5s,host,crash")).Finish()
	if r.Consistent || len(r.Problems) != 1 || r.Problems[0].Check != checkSurvival || r.Peer("0").Left == "" {
		t.Error(r)
	}
}

func TestTheRecordedLogOutlivesItsHost(t *testing.T) {
	var replay *lockstep.Simulation[tally.World, tally.Input]
	s := scenario(lockstep.TopologyListen, 3, "5s,host,crash")
	s.Audit = false
	s.Options.Record = func(r *lockstep.Record) {
		var err error
		if r.Kind == lockstep.RecordSetup {
			replay, err = lockstep.NewSimulation(tally.Game, r.Setup)
		} else {
			err = replay.Apply(r.Frame)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	m := newMatch(t, s)
	finish(t, m)
	if got, want := replay.Hash(), m.Peer("host").Stats().Hash; got != want || m.Host() == "0" {
		t.Errorf("the log gives %v, and host %s has %v", got, m.Host(), want)
	}
}

func TestAMatchWithNoEndIsEndedAfterItsLastFault(t *testing.T) {
	s := scenario(lockstep.TopologyRelay, 2, "4s,1,rtt=50ms")
	s.Options.Match.Ticks = 0
	if r := finish(t, newMatch(t, s)); r.Ticks < 110 || r.Ticks > 150 {
		t.Error(r)
	}
}

func TestThePageHasItsPlotsAndShowsTextAsText(t *testing.T) {
	game := tally.Game
	game.Name = "<script>"
	m, err := NewMatch(game.Untyped(), scenario(lockstep.TopologyServer, 2, "5s,1,outage=1s"))
	if err != nil {
		t.Fatal(err)
	}
	finish(t, m)
	var page strings.Builder
	if err := m.WriteHTML(&page); err != nil || strings.Contains(page.String(), "<script") {
		t.Fatalf("%v in\n%s", err, &page)
	}
	for _, want := range []string{"100% of confirmed ticks agree", "Round trip", "Rollback depth", "Stalls", "Bandwidth", "5s,1,outage=1s"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

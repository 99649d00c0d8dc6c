package scenarios

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport/lag"
)

// The harness holds every peer's last state against an offline run of the log, so a match
// that finishes here has ended on the state that the log gives.

func TestAMatchOfTwoFindsTheWrongSideAndRepairsIt(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for wrong := range 2 {
			own, other := fmt.Sprint(wrong), fmt.Sprint(1-wrong)
			v, r := play(t, scenario(mode, topology, 2, 12, "7s,"+own+",corrupt"))
			found, told := v.first(own, lockstep.EventDesync).Desync, v.first(other, lockstep.EventDesync).Desync
			if !found.Own || found.Undecided || found.Path == "" || told.Path != found.Path || int(told.Seat) != wrong || told.Own {
				t.Errorf("seat %d found %+v, and the other was told %+v", wrong, found, told)
			}
			byRerun := v.first(other, lockstep.EventMismatch).Desync.Repaired
			if byRerun == (topology == lockstep.TopologyServer) || v.first(own, lockstep.EventRepaired).at > 9*time.Second || r.Peer(other).Recoveries != 0 || v.Peer(other).Disputed() {
				t.Error(r)
			}
		}
	})
}

func TestBothSidesOfAMatchOfTwoCanBeWrong(t *testing.T) {
	v, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 12, "6s,0,corrupt", "6s,1,corrupt"))
	if r.Peer("0").Recoveries != 1 || r.Peer("1").Recoveries != 1 || v.Relay().Disputed() {
		t.Error(r)
	}
}

func TestALoneWitnessDoesNotOverruleThoseWhoReturn(t *testing.T) {
	for _, players := range []int{2, 3, 5} {
		for _, away := range []int{4, 12, 35, 50} {
			faults := []string{"4s,0,corrupt"}
			for seat := 1; seat < players; seat++ {
				faults = append(faults, fmt.Sprintf("2s,%d,outage=%ds", seat, away))
			}
			v, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyRelay, players, away+20, faults...))
			if len(r.Desyncs) != 1 || r.Desyncs[0].Seat != 0 || !r.Desyncs[0].Recovered || v.Relay().Disputed() {
				t.Errorf("%d players, away for %d s:\n%v", players, away, r)
			}
		}
	}
}

func TestAWrongStateIsNotPassedOnToThoseWhoRestart(t *testing.T) {
	for _, topology := range []lockstep.Topology{lockstep.TopologyRelay, lockstep.TopologyListen} {
		_, r := play(t, scenario(lockstep.ModePaced, topology, 2, 30, "10s,1,crash", "12s,0,corrupt", "20s,1,rejoin", "21s,s0,join"))
		if len(r.Desyncs) != 1 || r.Desyncs[0].Seat != 0 {
			t.Errorf("%v:\n%v", topology, r)
		}
	}
}

func TestATieOfThreeIsSettledByTheLog(t *testing.T) {
	for _, topology := range []lockstep.Topology{lockstep.TopologyRelay, lockstep.TopologyListen, lockstep.TopologyMesh} {
		v, r := play(t, scenario(lockstep.ModePaced, topology, 3, 40, "2s,2,outage=25s", "5s,0,corrupt"))
		if v.first("0", lockstep.EventRepaired).at > 8*time.Second || r.Peer("1").Recoveries != 0 {
			t.Errorf("%v:\n%v", topology, r)
		}
	}
}

func TestTheLastPlayerLeftChecksItsOwnState(t *testing.T) {
	for _, ending := range [][]string{{"2s,1,crash"}, {"2s,1,outage=6s", "9s,1,quit"}, {"4.01s,1,quit"}} {
		s := scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 20, append(ending, "4s,0,corrupt")...)
		s.Options.Match.RejoinWindow = 10 * time.Second
		if _, r := play(t, s); r.Peer("0").Recoveries != 1 {
			t.Error(r)
		}
	}
}

func TestAPlayerWhoEndsAloneChecksItsOwnState(t *testing.T) {
	if _, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 3, 15, "2s,1,crash", "2s,2,crash", "9s,0,corrupt")); r.Peer("0").Recoveries != 1 {
		t.Error(r)
	}
}

// A race is won by the first seat to reach 100. Seat 0 gains a point on each tick, and seat 1
// gains two from tick 53 on, so it would be ahead a few ticks after the end.
type race struct{ Score [2]int32 }

func raceGame() lockstep.Game[race, uint8] {
	return lockstep.Game[race, uint8]{
		Name: "race", Version: "1", TickRate: 30,
		New: func(lockstep.Setup) (*race, error) { return new(race), nil },
		Step: func(r *race, f *lockstep.Frame[uint8]) {
			r.Score[0]++
			if f.Tick > 52 {
				r.Score[1] += 2
			}
		},
		Over: func(r *race) bool { return max(r.Score[0], r.Score[1]) >= 100 },
	}
}

// relayWorld starts a match at a relay, in which each seat runs its own game.
func relayWorld(t *testing.T, record func(*lockstep.Record), games ...lockstep.Game[race, uint8]) *world[race, uint8] {
	w := emptyWorld[race, uint8](t)
	w.relay = lockstep.NewRelay(w.net.Host("server").Listen(), lockstep.RelayOptions{Record: record})
	for seat, game := range games {
		w.join(game, lockstep.Options{
			Create: true, Seats: []lockstep.Seat{lockstep.Seat(seat)},
			Match: lockstep.Match{Players: len(games), Topology: lockstep.TopologyRelay, Seed: 1},
		})
	}
	return w
}

// rerun plays a relay's records offline. It returns the ticks whose recorded hashes the run gives.
func rerun[S, I any](t *testing.T, game lockstep.Game[S, I]) (record func(*lockstep.Record), result func() (*lockstep.Simulation[S, I], []lockstep.Tick)) {
	var simulation *lockstep.Simulation[S, I]
	var matched []lockstep.Tick
	record = func(r *lockstep.Record) {
		var err error
		switch r.Kind {
		case lockstep.RecordSetup:
			simulation, err = lockstep.NewSimulation(game, r.Setup)
		case lockstep.RecordFrame:
			err = simulation.Apply(r.Frame)
			if r.Hashed && r.Hash == simulation.Hash() {
				matched = append(matched, r.Tick)
			}
		default:
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return record, func() (*lockstep.Simulation[S, I], []lockstep.Tick) { return simulation, matched }
}

func TestAMatchInWhichHalfTheSeatsRunAnotherStepIsDisputed(t *testing.T) {
	honest := raceGame()
	honest.Over = func(r *race) bool { return r.Score[0] >= 400 }
	modified := honest
	modified.Step = func(r *race, f *lockstep.Frame[uint8]) {
		honest.Step(r, f)
		if f.Tick == 40 {
			r.Score[1] += 999
		}
	}
	for _, games := range [][]lockstep.Game[race, uint8]{{modified, honest}, {honest, modified}, {modified, honest, modified, honest, modified, honest}} {
		record, result := rerun(t, honest)
		w := relayWorld(t, record, games...)
		w.run(30 * time.Second)
		for seat, p := range w.peers {
			if !p.Disputed() || !p.Done() || p.Err() != nil || *p.Confirmed() != *w.peers[0].Confirmed() {
				t.Errorf("seat %d of %d is %v with %v, disputed: %v (%v)", seat, len(games), p.Phase(), *p.Confirmed(), p.Disputed(), p.Err())
			}
		}
		if simulation, _ := result(); !simulation.Disputed() || !w.relay.Disputed() {
			t.Error("the relay or its recording does not say that the match is disputed")
		}
	}
}

func TestAMinorityThatRunsAnotherStepMakesNoDispute(t *testing.T) {
	honest, modified := raceGame(), raceGame()
	modified.Step = func(r *race, _ *lockstep.Frame[uint8]) { r.Score[1] += 5 }
	w := relayWorld(t, nil, modified, honest, honest)
	w.run(30 * time.Second)
	for _, p := range w.peers[1:] {
		if p.Disputed() || p.Err() != nil || p.Confirmed().Score != [2]int32{100, 96} {
			t.Errorf("an honest seat ends with %v, disputed: %v (%v)", *p.Confirmed(), p.Disputed(), p.Err())
		}
	}
}

func TestTheLastTickIsTheFirstOnWhichOverHolds(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, predict := range []int{0, 8} {
			for _, rtt := range []time.Duration{0, 250 * ms} {
				s := scenario(mode, topology, 3, 0)
				s.Options.Predict, s.Link.RTT, s.Spectators = predict, rtt, 1
				v := stage(t, raceGame(), s)
				v.finish()
				for _, id := range []string{"0", "1", "2", "s0"} {
					if p := v.Peer(id); p.Tick() != 100 || p.State().Score != [2]int32{100, 96} || v.first(id, lockstep.EventEnded).Tick != 100 {
						t.Errorf("predict %d, %v: peer %s ends on tick %d with %v", predict, rtt, id, p.Tick(), *p.State())
					}
				}
			}
		}
	})
}

func TestAnAuthorityWhoseOverNeverHoldsCannotKeepTheMatchGoing(t *testing.T) {
	honest, endless := raceGame(), raceGame()
	endless.Over = func(*race) bool { return false }
	for _, games := range [][]lockstep.Game[race, uint8]{{endless, honest}, {endless, honest, honest}} {
		w := relayWorld(t, nil, games...)
		w.run(30 * time.Second)
		if p := w.peers[1]; !p.Done() || p.Err() != nil || p.Tick() != 100 || p.Disputed() != (len(games) == 2) || w.relay.Tick() != 100 {
			t.Errorf("of %d, an honest seat is %v on tick %d and the relay on %d: %v", len(games), p.Phase(), p.Tick(), w.relay.Tick(), p.Err())
		}
	}
}

func TestOnePlayersOverDoesNotEndTheMatchForTheOthers(t *testing.T) {
	honest, hasty := raceGame(), raceGame()
	hasty.Over = func(r *race) bool { return r.Score[0] >= 20 }
	w := relayWorld(t, nil, hasty, honest, honest)
	w.run(30 * time.Second)
	if p := w.peers[1]; !p.Done() || p.Err() != nil || p.Tick() != 100 {
		t.Errorf("an honest seat is %v on tick %d: %v", p.Phase(), p.Tick(), p.Err())
	}
}

func TestAPlayerWhoIsAwayAtTheEndFindsTheSameOne(t *testing.T) {
	for _, away := range []string{"4s", "25s"} {
		v := stage(t, raceGame(), scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 0, "2s,1,outage="+away))
		if r := v.finish(); r.Peer("0").Left+r.Peer("1").Left != "" || v.Relay().Tick() != 100 || v.Relay().Err() != nil {
			t.Errorf("the relay ends on tick %d: %v\n%v", v.Relay().Tick(), v.Relay().Err(), r)
		}
	}
}

func TestARelayRecordsTheHashesThatThePlayersAgreed(t *testing.T) {
	record, result := rerun(t, tally.Game)
	s := scenario(lockstep.ModePaced, lockstep.TopologyRelay, 3, 20, "4.1s,0,corrupt")
	s.Configure = func(id string, o *lockstep.Options) {
		if id == "relay" {
			o.Record = record
		}
	}
	play(t, s)
	if _, matched := result(); !slices.Equal(matched, []lockstep.Tick{128, 256, 384, 512, 600}) {
		t.Errorf("the recording has right hashes for ticks %v", matched)
	}

	record, ended := rerun(t, raceGame())
	relayWorld(t, record, raceGame(), raceGame()).run(10 * time.Second)
	if _, matched := ended(); !slices.Equal(matched, []lockstep.Tick{100}) {
		t.Errorf("the recording of a game that is over on tick 100 has right hashes for ticks %v", matched)
	}
}

func TestACorruptedPlayerIsBlamedInASlowBarrierWithAnotherAway(t *testing.T) {
	s := scenario(lockstep.ModeBarrier, lockstep.TopologyRelay, 3, 46,
		"2.869s,1,corrupt", "6.014s,2,pause", "6.144s,0,resume", "6.028s,0,outage=31.17s", "37.198s,all,loss=0")
	match := &s.Options.Match
	match.Seed, match.RejoinWindow, match.PauseBudget = 44716, 30*time.Second, 12*time.Second
	s.Options.Delay, s.Spectators, s.UpdateEvery, s.Audit = lockstep.Zero, 1, 16*ms, true
	s.Link = lag.Conditions{RTT: 230 * ms, Jitter: 8 * ms, Loss: 0.15, BurstPackets: 4}
	if _, r := play(t, s); len(r.Desyncs) != 1 || r.Desyncs[0].Seat != 1 {
		t.Error(r)
	}
}

func cheat(honest lockstep.Game[race, uint8], on lockstep.Tick) lockstep.Game[race, uint8] {
	game := honest
	game.Step = func(r *race, f *lockstep.Frame[uint8]) {
		honest.Step(r, f)
		if f.Tick == on {
			r.Score[1] = -9999
		}
	}
	return game
}

func TestATieWaitsForAnAbsentPlayerWhoCanBreakIt(t *testing.T) {
	for _, away := range []time.Duration{2 * time.Second, 12 * time.Second} {
		honest := raceTo(700)
		w := relayWorld(t, nil, cheat(honest, 150), honest, honest)
		for w.peers[0].ConfirmedTick() < 140 {
			w.run(10 * ms)
		}
		w.net.Cut(w.net.Host("peer2"), nil, away)
		w.net.Cut(nil, w.net.Host("peer2"), away)
		w.run(40 * time.Second)
		if p := w.peers[1]; !p.Done() || p.Confirmed().Score[1] < 0 || p.Disputed() {
			t.Errorf("away for %v: an honest seat has %v, disputed: %v", away, *p.Confirmed(), p.Disputed())
		}
	}
}

func TestPlayersWhoShareAPeerAreNotOverruledByFewer(t *testing.T) {
	honest := raceTo(300)
	w := relayWorld(t, nil)
	for i, seats := range [][]lockstep.Seat{{0, 1, 2}, {3}, {4}} {
		game := []lockstep.Game[race, uint8]{honest, cheat(honest, 100), cheat(honest, 100)}[i]
		w.join(game, lockstep.Options{Create: true, Seats: seats, Match: lockstep.Match{Players: 5, Topology: lockstep.TopologyRelay}})
	}
	w.run(30 * time.Second)
	if !w.peers[0].Disputed() {
		t.Errorf("the three end with %v, and no dispute", *w.peers[0].Confirmed())
	}
}

func TestAStrayWriteInAPauseBetweenTwoHashesIsNotPassedOn(t *testing.T) {
	for _, topology := range topologies[1:] {
		for _, every := range []int{1, 2, 10} {
			game := raceTo(450)
			game.HashEvery = every
			v := stage(t, game, scenario(lockstep.ModePaced, topology, 3, 0, "5s,1,pause", "7s,2,rejoin", "10s,1,resume"))
			v.await("the pause", time.Minute, func() bool { return v.Elapsed() > 6*time.Second })
			v.Peer("0").Confirmed().Score[1] = -9999
			if r := v.Finish(); v.Peer("1").Confirmed().Score[1] < 0 || v.Peer("2").Confirmed().Score[1] < 0 || v.Peer("1").Disputed() {
				t.Errorf("%v, a hash every %d ticks:\n%v", topology, every, r)
			}
		}
	}
}

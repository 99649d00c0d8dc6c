package scenarios

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/locksteptest"
)

func TestEveryCombinationEndsWithTheHashOfAnOfflineRun(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, predict := range []int{0, 8} {
			for _, players := range []int{2, 4} {
				s := scenario(mode, topology, players, 10)
				s.Options.Predict, s.Audit, s.Link.Loss, s.Link.Jitter = predict, true, 0.1, 20*ms
				_, r := play(t, s)
				for _, p := range r.Peers {
					if p.FinalHash != r.FinalHash || p.FinalTick != 300 || p.ID != "server" && (p.Rollbacks > 0) != (predict > 0) {
						t.Errorf("predict %d, %d players: %+v", predict, players, p)
					}
				}
			}
		}
	})
}

func TestNobodyIsDisconnectedInAMatchWithoutFaults(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v, _ := play(t, scenario(mode, topology, 2, 2))
		for id := range v.events {
			if lost, found := v.seen(id, lockstep.EventDisconnected), v.seen(id, lockstep.EventConnected); len(lost) > 0 || len(found) > 1 {
				t.Errorf("%s was disconnected %d times and connected %d times", id, len(lost), len(found))
			}
		}
	})
}

func TestAMeshOfTenAgrees(t *testing.T) {
	s := scenario(lockstep.ModeBarrier, lockstep.TopologyMesh, 10, 5)
	s.Options.Predict, s.Link.Loss = 8, 0.05
	play(t, s)
}

func TestABarrierMeshNeedsOnlyOneHopOfDelay(t *testing.T) {
	game := tally.Game
	game.TickRate = 60
	for _, players := range []int{2, 4} {
		s := scenario(lockstep.ModeBarrier, lockstep.TopologyMesh, players, 40)
		s.Options.Delay = 4
		for _, p := range stage(t, game, s).finish().Peers {
			if p.StallMS != 0 {
				t.Errorf("of %d players, %s stalled for %d ms", players, p.ID, p.StallMS)
			}
		}
	}
}

func TestAnAutomaticDelayFollowsTheLink(t *testing.T) {
	v := stage(t, tally.Game, scenario(lockstep.ModeBarrier, lockstep.TopologyRelay, 2, 30))
	delay := func() int { return v.Peer("0").Stats().DelayTicks }
	v.Advance(4 * time.Second)
	short := delay()
	v.inject("all,rtt=400ms")
	v.Advance(5 * time.Second)
	stalled := v.Peer("0").Stats().Stall
	v.Advance(5 * time.Second)
	if delay() < short+8 || v.Peer("0").Stats().Stall != stalled {
		t.Errorf("the delay went from %d to %d ticks, and the peer still stalls: %v", short, delay(), v.Peer("0").Stats().Stall-stalled)
	}
	v.inject("all,rtt=100ms")
	v.Advance(8 * time.Second)
	if delay() > short+1 {
		t.Errorf("the delay stayed at %d ticks; it began at %d", delay(), short)
	}
	if err := v.Peer("0").SetDelay(20); err != nil {
		t.Fatal(err)
	}
	v.Advance(time.Second)
	if delay() != 20 {
		t.Errorf("the delay is %d ticks after it was set to 20", delay())
	}
	v.finish()
}

func TestABarrierSaysWhoHoldsItUp(t *testing.T) {
	for _, topology := range topologies {
		v := begin(t, tally.Game, scenario(lockstep.ModeBarrier, topology, 3, 6))
		v.inject("2,freeze=1s")
		v.Advance(900 * ms)
		for _, id := range []string{"0", "1"} {
			if got := v.Peer(id).Stats().WaitingFor; !slices.Equal(got, []lockstep.Seat{2}) || v.first(id, lockstep.EventWaiting).Seat != 2 {
				t.Errorf("%v: peer %s waits for %v", topology, id, got)
			}
		}
		v.finish()
	}
}

func TestAPlayerOnACellularLinkStallsNobodyElse(t *testing.T) {
	for _, name := range []string{"ATT-LTE-driving-2016", "Verizon-LTE-short"} {
		up, err := os.ReadFile("../../../shared/data/traces/" + name + ".up")
		if err != nil {
			t.Skip("the recorded traces are not in ../shared")
		}
		down, _ := os.ReadFile("../../../shared/data/traces/" + name + ".down")
		s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 3, 130)
		s.Trace, err = locksteptest.ParseTrace(up, down)
		if err != nil {
			t.Fatal(err)
		}
		if _, r := play(t, s); r.Peer("0").StallMS+r.Peer("1").StallMS != 0 || r.Peer("2").StallMS == 0 {
			t.Errorf("behind %s:\n%v", name, r)
		}
	}
}

func TestEveryConfirmedTickOfALongLossyMatchAgrees(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 300)
	s.Options.Predict, s.Link.Jitter, s.Link.Loss = 10, 20*ms, 0.05
	if _, r := play(t, s); r.TicksChecked != 3*9000 || r.TicksAgreed != r.TicksChecked {
		t.Errorf("%d of %d ticks agree", r.TicksAgreed, r.TicksChecked)
	}
}

func TestInputsThatChangeEveryTickSurviveHeavyLossAndReordering(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 3, 10)
		s.Options.Predict = 8
		s.Link.Loss, s.Link.Jitter, s.Link.Reorder, s.Link.Duplicate = 0.25, 60*ms, 0.3, 0.1
		v := stage(t, rangeGame, s)
		var sent [3]uint64
		v.SetPilot(func(p *lockstep.Pilot[shootingRange, uint8]) {
			p.Input = 0
			if p.Tick > 30 && p.Tick < 250 {
				p.Input = uint8(p.Tick*37+lockstep.Tick(p.Seat)) &^ 3
			}
			sent[p.Seat] += uint64(p.Input)
		})
		v.finish()
		if got := v.Peer("0").Confirmed().Sums; mode == lockstep.ModeBarrier && !slices.Equal(got, sent[:]) {
			t.Errorf("the inputs sum to %v; those sent to %v", got, sent)
		}
	})
}

func TestInputsGoRoundALinkThatIsCutOneWay(t *testing.T) {
	for _, cut := range []string{"1-2", "0-3", "3-0"} {
		s := scenario(lockstep.ModeBarrier, lockstep.TopologyMesh, 4, 14, "2s,"+cut+",outage=8s")
		s.Options.Predict, s.Options.Delay = 8, lockstep.Zero
		v, r := play(t, s)
		for _, p := range r.Peers {
			if p.StallMS > 300 || len(v.seen(p.ID, lockstep.EventSeat)) != 4 {
				t.Errorf("with %s cut, peer %s stalled %d ms and saw seats change: %v", cut, p.ID, p.StallMS, v.seen(p.ID, lockstep.EventSeat))
			}
		}
	}
}

func TestAPacedPeerPlaysKTicksAfterTheSealWhateverItsLatency(t *testing.T) {
	v := begin(t, tally.Game, scenario(lockstep.ModePaced, lockstep.TopologyServer, 3, 50))
	v.inject("0,rtt=20ms")
	v.inject("2,rtt=600ms")
	v.Advance(30 * time.Second)
	stalled := v.Peer("2").Stats().Stall
	v.Advance(5 * time.Second)
	for id, want := range map[string]lockstep.Tick{"0": 5, "1": 5, "2": 10} {
		if behind := v.Peer("server").Tick() - v.Peer(id).Tick(); behind < want-1 || behind > want+1 {
			t.Errorf("peer %s plays %d ticks behind the server, not %d", id, behind, want)
		}
	}
	if stats := v.Peer("2").Stats(); stats.Stall != stalled || stats.Pacing != lockstep.PacingSteady {
		t.Errorf("beyond the buffer it stutters: %+v", stats)
	}
	v.finish()
}

func TestAnAutomaticBufferPlaysAsEarlyAsTheLinkAllows(t *testing.T) {
	delay := func(buffer time.Duration) float64 {
		s := scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 20)
		s.Options.Match.Buffer, s.Link.RTT = buffer, 20*ms
		_, r := play(t, s)
		return r.Peer("0").InputDelayMS.P50
	}
	if auto, fixed := delay(lockstep.Auto), delay(0); auto > fixed-80 {
		t.Errorf("the input delay is %v ms with an automatic buffer, and %v with the default", auto, fixed)
	}
}

func TestALaggingPeerSpeedsUpAndOneFarBehindFastForwards(t *testing.T) {
	for length, want := range map[time.Duration]lockstep.Pacing{400 * ms: lockstep.PacingFaster, 2 * time.Second: lockstep.PacingFastForward} {
		v := begin(t, tally.Game, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 10))
		v.inject(fmt.Sprintf("server-1,outage=%v", length))
		pacing := func(p lockstep.Pacing) func() bool { return func() bool { return v.Peer("1").Stats().Pacing == p } }
		v.await("a stall", time.Second, pacing(lockstep.PacingStalled))
		v.await(want.String(), length+2*time.Second, pacing(want))
		v.await("steady play", 3*time.Second, pacing(lockstep.PacingSteady))
		v.finish()
	}
}

func TestAKeyTappedBetweenTwoTicksReachesTheGame(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 2, 8)
		s.Link.Jitter = 40 * ms
		v := begin(t, rangeGame, s)
		for range 10 {
			v.Peer("1").SetInput(1, 1)
			v.Peer("1").SetInput(1, 0)
			v.Advance(210 * ms)
		}
		v.finish()
		if len(v.Peer("0").Confirmed().Shots) != 10 {
			t.Errorf("10 taps fired %v", v.Peer("0").Confirmed().Shots)
		}
	})
}

func TestPendingInputsAndCommandsAreThoseThatTheStateDoesNotShow(t *testing.T) {
	v := begin(t, rangeGame, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 8))
	p := v.Peer("1")
	for _, input := range []uint8{4, 0, 4} { // the first changes teach it its lag
		p.SetInput(1, input)
		v.Advance(time.Second)
	}
	p.SetInput(1, 0)
	v.send(1, order{[]int32{7}})
	v.Advance(100 * ms)
	foreseen := p.State().Sums[1]
	for input := range p.PendingInputs(1) {
		foreseen += uint64(input)
	}
	if orders := slices.Collect(p.PendingCommands()); len(orders) != 1 || orders[0].Name != "order" || foreseen == p.State().Sums[1] {
		t.Errorf("pending are the commands %v and inputs worth %d", orders, foreseen-p.State().Sums[1])
	}
	v.Advance(time.Second)
	if got := p.State().Sums[1]; got != foreseen || len(slices.Collect(p.PendingCommands())) != 0 {
		t.Errorf("the pending inputs led to %d, and the log to %d", foreseen, got)
	}
}

package scenarios

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/locksteptest"
)

func count(n int) (numbers []int32) {
	for i := range int32(n) {
		numbers = append(numbers, i*2654435)
	}
	return numbers
}

func TestAnOrderThatOutgrowsAPacketArrivesInItsSendersOrder(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 3, 10)
		s.Link.Loss = 0.05
		v := begin(t, rangeGame, s)
		want := count(20_000)
		for _, part := range [][]int32{want[:1], want[1:700], want[700:701], want[701:19_999], want[19_999:]} {
			v.send(1, order{part})
		}
		v.finish()
		if !slices.Equal(v.Peer("2").Confirmed().Orders, want) {
			t.Errorf("%d of %d numbers arrived, or out of order", len(v.Peer("2").Confirmed().Orders), len(want))
		}
	})
}

func TestLargeCommandsThatOverlapAllArrive(t *testing.T) {
	_, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyServer, 3, 12, "0s,all,rate=1MB", "2s,1,send=1MB", "3.4s,2,send=1KB", "3.6s,0,send=1KB"))
	for _, p := range r.Peers {
		if p.StallMS != 0 {
			t.Errorf("%+v", p)
		}
	}
}

func TestSpeedAndFillerAreRefusedUnlessTheMatchAllowsThem(t *testing.T) {
	w := newWorld(t, rangeGame, lockstep.Options{Match: lockstep.Match{Players: 1}})
	w.run(2 * time.Second)
	p := w.peers[1]
	for _, command := range []any{lockstep.SetSpeed{Percent: 10}, &lockstep.Filler{Data: make([]byte, 1000)}, &lockstep.Pause{}} {
		if _, err := p.Send(0, command); err != nil {
			t.Fatal(err)
		}
	}
	w.run(2 * time.Second)
	if p.Stats().CommandsRefused != 2 || p.Phase() != lockstep.PhasePaused {
		t.Errorf("it is %v, with %+v", p.Phase(), p.Stats())
	}
}

func TestOnlyALaggardWaitsForALargeCommand(t *testing.T) {
	_, r := play(t, scenario(lockstep.ModePaced, lockstep.TopologyServer, 3, 40, "1s,2,rate=20KB", "2s,0,send=300KB"))
	if r.Peer("0").StallMS+r.Peer("1").StallMS != 0 || r.Peer("2").StallMS == 0 {
		t.Error(r)
	}
}

func TestAnHonestBurstWaitsForLaterTicks(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v := begin(t, rangeGame, scenario(mode, topology, 2, 10))
		want := count(1500)
		for i := range want {
			v.send(1, order{want[i : i+1]})
		}
		tick, ran := v.Peer("0").ConfirmedTick(), 0
		v.Await(6*time.Second, func() bool {
			w := v.Peer("0").Confirmed()
			if len(w.Orders)-ran > 16*int(w.Tick-tick) {
				t.Fatalf("%d commands ran on tick %d", len(w.Orders)-ran, w.Tick)
			}
			tick, ran = w.Tick, len(w.Orders)
			return false
		})
		v.finish()
		if !slices.Equal(v.Peer("0").Confirmed().Orders, want) {
			t.Errorf("%d of %d ran, or out of order", len(v.Peer("0").Confirmed().Orders), len(want))
		}
	})
}

func TestEveryRefusalReachesItsSenderWithTheReason(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 2, 20)
		s.Options.Match.Limits.CommandBytes = 1000
		v := begin(t, rangeGame, s)
		id := "1"
		if v.Peer(id).IsAuthority() {
			id = "0"
		}
		p := v.Peer(id)
		own := p.Seats()[0]
		for _, c := range []struct {
			seat    lockstep.Seat
			command any
			reason  string
		}{
			{own, order{}, "an order needs units"},
			{own, decree{1}, "only the authority"},
			{lockstep.NoSeat, decree{1}, "only the authority"},
			{own, lockstep.Kick{Seat: 1 - own}, "only the authority"},
			{1 - own, order{count(1)}, "does not hold that seat"},
			{own, order{count(300)}, "the limit is 1000"},
			{own, "text", "not in the game's Commands"},
			{own, lockstep.SetTickRate{Rate: 20}, "outside what the match allows"},
			{own, lockstep.Resume{}, "does not apply"},
		} {
			sent, err := p.Send(c.seat, c.command)
			if err == nil {
				err = v.outcome(id, sent).Err
			}
			if !errors.Is(err, lockstep.ErrCommandRefused) || !strings.Contains(err.Error(), c.reason) {
				t.Errorf("%T from seat %d: want %q, got %v", c.command, c.seat, c.reason, err)
			}
			if byGame := c.reason == errNoUnits.Error(); errors.Is(err, lockstep.ErrRejected) != byGame || errors.Is(err, errNoUnits) != byGame {
				t.Errorf("only the game's own rejection is ErrRejected and the handler's error: %v", err)
			}
		}
		if len(p.Confirmed().Orders) != 0 {
			t.Error("a refused command ran")
		}
	})
}

func TestAVoteKickPassesAndFails(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v := begin(t, tally.Game, scenario(mode, topology, 4, 10))
		v.send(0, lockstep.VoteKick{Seat: 3})
		v.Advance(500 * ms)
		v.send(1, lockstep.VoteKick{Seat: 3, Against: true})
		v.send(2, lockstep.VoteKick{Seat: 3, Against: true})
		v.Advance(time.Second)
		if v.first("3", lockstep.EventVoteFailed).Seat != 3 || v.Peer("3").Err() != nil {
			t.Errorf("after a failed vote: %v", v.Peer("3").Err())
		}
		v.inject("1,votekick=0")
		v.inject("3,votekick=0")
		v.finish()
		if err := v.Peer("0").Err(); v.first("2", lockstep.EventVotePassed).Seat != 0 || !errors.Is(err, lockstep.ErrRemoved) || !strings.Contains(err.Error(), "vote") {
			t.Errorf("after a vote that passed: %v", err)
		}
	})
}

func TestAPauseStepsChatsAndEndsWithItsBudget(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 2, 20)
		s.Options.Match.PauseBudget = 4 * time.Second
		v := begin(t, rangeGame, s)
		v.send(1, lockstep.Pause{})
		v.Advance(time.Second)
		tick := v.Peer("0").Tick()
		v.send(0, order{count(1)})
		if err := v.Peer("0").Chat("back in a moment"); err != nil {
			t.Fatal(err)
		}
		v.Advance(time.Second)
		if v.Peer("0").Tick() != tick || v.first("1", lockstep.EventChat).Text != "back in a moment" || v.first("0", lockstep.EventPaused).Seat != 1 {
			t.Errorf("it went from tick %d to %d", tick, v.Peer("0").Tick())
		}
		v.send(0, lockstep.StepOnce{})
		v.Advance(time.Second)
		if v.Peer("1").Tick() != tick+1 || len(v.Peer("1").State().Orders) != 1 {
			t.Errorf("one step led from tick %d to %d", tick, v.Peer("1").Tick())
		}
		v.Advance(2 * time.Second)
		if err := v.outcome("1", v.send(1, lockstep.Pause{})).Err; v.Peer("0").Phase() != lockstep.PhasePlaying || err == nil || !strings.Contains(err.Error(), "no pause time") {
			t.Errorf("past the budget it is %v, and another pause gives %v", v.Peer("0").Phase(), err)
		}
	})
}

func TestSpeedAndTickRateChangeForEveryone(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v := begin(t, tally.Game, scenario(mode, topology, 2, 20))
		for _, step := range []struct {
			command any
			ticks   lockstep.Tick
		}{{lockstep.SetTickRate{Rate: 20}, 40}, {lockstep.SetSpeed{Percent: 200}, 80}} {
			v.send(1, step.command)
			v.Advance(3 * time.Second)
			from := v.Peer("0").Tick()
			v.Advance(2 * time.Second)
			if v.Peer("0").Tick()-from < step.ticks-2 || v.Peer("0").Tick()-from > step.ticks+2 {
				t.Errorf("after %+v, two seconds took %d ticks", step.command, v.Peer("0").Tick()-from)
			}
		}
		v.finish()
	})
}

func TestABarrierLowersItsTickRateForAPeerThatCannotKeepUp(t *testing.T) {
	v := begin(t, tally.Game, scenario(lockstep.ModeBarrier, lockstep.TopologyRelay, 2, 600))
	rate := func() int { return v.Peer("0").Stats().TickRate }
	v.inject("1,speed=0.4")
	v.await("a lower rate", 15*time.Second, func() bool { return rate() < 30 })
	v.inject("1,speed=1")
	v.await("the old rate", 5*time.Minute, func() bool { return rate() == 30 })
}

func TestOverEndsTheMatch(t *testing.T) {
	game := rangeGame
	game.Over = func(w *shootingRange) bool { return w.Tick >= 50 }
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		if r := stage(t, game, scenario(mode, topology, 2, 0)).finish(); r.Ticks != 50 {
			t.Errorf("it ended on tick %d", r.Ticks)
		}
	})
}

func TestACommandThatOverOvertakesIsOrdinaryPlay(t *testing.T) {
	game := rangeGame
	game.Over = func(w *shootingRange) bool { return w.Tick >= 50 }
	game.Bot = func(p *lockstep.Pilot[shootingRange, uint8]) { _ = p.Send(order{count(1)}) }
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		stage(t, game, scenario(mode, topology, 3, 20)).finish()
	})
}

func TestALargeCommandSurvivesARestartOfItsSendersEntries(t *testing.T) {
	// In this match a peer returns from an outage, uploads a block, and has to
	// start its entries afresh before the sequencer has answered.
	play(t, locksteptest.TortureScenario(tally.Game, 3371))
}

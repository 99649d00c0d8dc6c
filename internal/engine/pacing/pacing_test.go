package pacing

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
)

const period = 20 * time.Millisecond

// play updates a clock once in each period, while a frame arrives in each of them that flowing allows.
func play(c *Clock, latest *ledger.Index, updates int, flowing bool) (lost time.Duration) {
	for range updates {
		c.Expect(period, period, *latest)
		if flowing {
			c.Arrived(*latest, *latest+1)
			*latest++
		}
		c.Advance(&Course{Period: period, Target: c.AimBehind(&Route{}, 3*Frame), Steering: WithLog, Far: 25 * Frame, Slowest: 30, End: *latest})
		lost += c.Hold(*latest, period)
		c.CatchUp()
	}
	return lost
}

func TestPlaybackKeepsItsBufferAndStallsOnlyWhenThatRunsOut(t *testing.T) {
	c, latest := new(Clock), ledger.Index(100)
	c.Resume(latest)
	if lost := play(c, &latest, 200, true); lost != 0 || Abs(PositionOf(latest)-3*Frame-c.Position) > Frame/8 {
		t.Fatalf("it is at frame %d of %d, and has lost %v", c.Position.Index(), latest, lost)
	}
	if lost := play(c, &latest, 3, false); lost != 0 || c.Stalled {
		t.Errorf("a gap within its buffer cost %v", lost)
	}
	if lost := play(c, &latest, 10, false); lost < 8*period || !c.Stalled || c.Position.Index() > latest+1 {
		t.Errorf("a long gap cost %v, and took it to frame %d of %d", lost, c.Position.Index(), latest)
	}
}

func TestAClockJumpsOnlyWhenItIsFarBehindOrStillCatchingUp(t *testing.T) {
	for name, c := range map[string]struct {
		steering Steering
		sync     SyncState
		lag      Position
		jumps    bool
	}{
		"a small lag":               {WithLog, Level, 5 * Frame, false},
		"a large lag":               {WithLog, Level, 30 * Frame, true},
		"a newcomer":                {WithLog, Joining, 5 * Frame, true},
		"a newcomer to a barrier":   {IntoBarrier, Joining, 5 * Frame, false},
		"one far behind a barrier":  {IntoBarrier, Joining, 30 * Frame, true},
		"one whom a barrier awaits": {WithBarrier, Level, 30 * Frame, false},
	} {
		clock := Clock{Sync: c.sync}
		clock.Expect(period, period, 1000)
		clock.Advance(&Course{Period: period, Target: c.lag, Steering: c.steering, Far: 25 * Frame, Slowest: 30, End: 1000})
		if jumped := clock.Position == c.lag; jumped != c.jumps || !jumped && (clock.Speed <= Frame || clock.Speed > 2*Frame) {
			t.Errorf("%s: it is at %d of %d, with speed %d", name, clock.Position, c.lag, clock.Speed)
		}
	}
}

func TestTheInputDelayOfABarrierCoversTheWayOfAnEntry(t *testing.T) {
	for name, c := range map[string]struct {
		route  Route
		direct bool
		ticks  int
	}{
		"one way between peers":      {Route{RTT: 4 * Frame, Delay: Auto}, true, 3},
		"there and back":             {Route{RTT: 4 * Frame, Delay: Auto}, false, 5},
		"less what can be guessed":   {Route{RTT: 4 * Frame, Window: 4 * Frame, Delay: Auto}, false, 2},
		"what the player has chosen": {Route{RTT: 4 * Frame, Delay: 1}, false, 1},
	} {
		var clock Clock
		clock.DelayForBarrier(&c.route, 4*period, period, c.direct)
		if clock.Delay != c.ticks {
			t.Errorf("%s: the delay is %d ticks, not %d", name, clock.Delay, c.ticks)
		}
	}
}

func TestTheInputDelayRisesAtOnceAndFallsSlowly(t *testing.T) {
	var clock Clock
	for _, step := range []struct {
		at          time.Duration
		need, delay int
	}{{0, 8, 8}, {time.Second, 2, 8}, {2 * time.Second, 2, 5}, {2100 * time.Millisecond, 2, 5}, {3 * time.Second, 2, 3}, {3 * time.Second, 9, 9}} {
		clock.settleDelay(&Route{Now: step.at, Delay: Auto}, Position(step.need)*Frame)
		if clock.Delay != step.delay {
			t.Errorf("at %v the delay is %d, not %d", step.at, clock.Delay, step.delay)
		}
	}
}

func TestASpectatorsDelayGoesByTheClockAndNotByFrames(t *testing.T) {
	setup := ledgertest.Setup(ledger.Listen, false)
	setup.SpectatorDelay = time.Second
	head := ledgertest.Running(setup)
	first := head.Index + 1
	var line DelayLine
	for k := range 20 {
		ledgertest.Apply(head)
		line.Sealed(head, time.Duration(k)*time.Second/4)
	}
	if got := line.Released(19*time.Second/4 - setup.SpectatorDelay); got != first+15 || line.Pending() != 4 {
		t.Errorf("it releases frame %d of %d, and holds %d back", got, head.Index, line.Pending())
	}
}

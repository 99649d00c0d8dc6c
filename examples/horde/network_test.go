package horde

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/view"
)

const roundTrip = 100 * time.Millisecond

var badLink = lag.Conditions{RTT: roundTrip, Jitter: 20 * time.Millisecond, Loss: 0.05}

func scenario(link lag.Conditions, seconds, players int, settings ...string) locksteptest.Scenario {
	s := locksteptest.Scenario{Options: Game.Defaults, Link: link}
	s.Options.Match = matchOf(players, settings...)
	s.Options.Match.Ticks = 30 * seconds
	return s
}

func requireConsistent(t *testing.T, report *locksteptest.Report) *locksteptest.Report {
	t.Helper()
	if !report.Consistent {
		t.Fatal(report)
	}
	return report
}

func TestBandwidthIsSmallAndDoesNotGrowWithTheHorde(t *testing.T) {
	if testing.Short() {
		t.Skip("plays two long matches")
	}
	const seconds = 40
	var received []float64
	for _, agents := range []string{"agents=200", "agents=2000"} {
		report := requireConsistent(t, must(locksteptest.Play(Game, scenario(badLink, seconds, 4, agents))))
		client := report.Peer("0")
		up, down := float64(client.BytesSent)/seconds, float64(client.BytesReceived)/seconds
		if up > 400 || down > 1000 || client.CommandsSent < 49 || client.CommandsExecuted != client.CommandsSent {
			t.Errorf("%s: sent %.0f and received %.0f bytes/s; %d of %d commands ran", agents, up, down, client.CommandsExecuted, client.CommandsSent)
		}
		received = append(received, down)
	}
	if math.Abs(received[1]/received[0]-1) > 0.1 {
		t.Errorf("received %.0f bytes/s", received)
	}
}

func TestMatchSurvivesALateJoinARepairASlowerRateAndALostHost(t *testing.T) {
	s := scenario(badLink, 30, 3, "agents=500")
	s.Options.Match.Topology = lockstep.TopologyListen
	s.Faults = []string{"3s,1,tickrate=20", "6s,3,join", "9s,2,corrupt", "13s,1,outage=3s", "20s,host,crash"}
	m := must(locksteptest.NewMatch(Game, s))
	report := requireConsistent(t, m.Finish())
	w := m.Peer("3").State()
	if report.Peer("2").Recoveries == 0 || !w.Players[3].Playing || w.Players[3].Kills == 0 || w.Clock < 40*time.Second {
		t.Errorf("after %v the joiner is %+v\n%v", w.Clock, w.Players[3], report)
	}
}

func TestOwnAvatarAnswersAKeyLongBeforeTheWorldDoes(t *testing.T) {
	m := must(locksteptest.NewMatch(Game, scenario(lag.Conditions{RTT: roundTrip}, 10, 1, "agents=10")))
	m.SetPilot(nil)
	m.Advance(2 * time.Second)
	peer := m.Peer("0")
	drawn := func() view.Vec {
		var scene view.Scene
		peer.Draw(0, &scene)
		return scene.Camera.Center
	}
	start, pressed := drawn(), m.Now()
	peer.SetInput(0, Input{Heading: 1})
	m.Await(time.Second, func() bool { return drawn() != start })
	if took := m.Now() - pressed; took > 50*time.Millisecond || toView(peer.State().Players[0].Body.Position) != start {
		t.Fatalf("the avatar moved after %v, or no sooner than the world", took)
	}
	m.Advance(300 * time.Millisecond)
	peer.SetInput(0, Input{})
	m.Advance(50 * time.Millisecond)
	foreseen := drawn()
	m.Advance(time.Second)
	if drawn().Sub(foreseen).Len() > 0.25 {
		t.Errorf("it was drawn at %v and came to rest at %v", foreseen, drawn())
	}
}

// The error is between where the controller is and where a client shows the
// avatar at the same moment, while a bot turns six times a second.
func TestExternalAvatarStaysNearItsController(t *testing.T) {
	var outside *controllers
	game := Game
	game.Director = func(d *director) {
		direct(d)
		outside = lockstep.Remember[controllers](d.Memory)
	}
	m := must(locksteptest.NewMatch(game, scenario(lag.Conditions{RTT: roundTrip}, 25, 1, "agents=20", "avatar=external")))
	gap := func() float64 {
		return toView(m.Peer("0").State().Players[0].Body.Position).Sub(outside[0].position).Len()
	}
	m.Advance(time.Second)
	var gaps []float64
	for range 1000 {
		m.Advance(10 * time.Millisecond)
		gaps = append(gaps, gap())
	}
	slices.Sort(gaps)
	t.Logf("median %.2f, largest %.2f", gaps[500], gaps[999])
	if gaps[500] > 0.7 || gaps[999] > 2 {
		t.Errorf("the median error is %.2f and the largest %.2f", gaps[500], gaps[999])
	}

	// In a steady run, the buffer alone would leave the avatar 1.3 units behind.
	m.SetPilot(nil)
	peer := m.Peer("0")
	peer.SetInput(0, Input{Heading: headingOf(peer.State().Start.Sub(peer.State().Players[0].Body.Position))})
	m.Advance(time.Second)
	t.Logf("steady %.2f", gap())
	if speed := outside[0].velocity.Len(); speed < 6.9 || gap() > 0.35 {
		t.Errorf("at a steady %.1f units/s the error is %.2f", speed, gap())
	}
	requireConsistent(t, m.Finish())
}

func TestCorruptedWorldKeepsRunningUntilItIsRepaired(t *testing.T) {
	plan := must(codec.For[World]())
	source, m := withBots(t, 2, "agents=150", "prefill=true"), withBots(t, 2, "agents=150")
	source.run(448)
	seeds := uint64(400)
	if testing.Short() {
		seeds = 40
	}
	for seed := range seeds {
		m.CopyFrom(source.Simulation)
		path, again := plan.Corrupt(m.State(), seed)
		for range 12 {
			if _, err := m.Advance(); err != nil {
				t.Errorf("with %s corrupted: %v", path, err)
				break
			}
			again(m.State())
		}
		m.Draw(0, new(view.Scene))
	}
}

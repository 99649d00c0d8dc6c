package harness

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

type purchase struct{}

func TestACommandThatTheGameRejectsIsOrdinaryPlay(t *testing.T) {
	type shop struct{ Sold bool }
	game := lockstep.Game[shop, struct{}]{
		Name: "shop", TickRate: 30, MinSeats: 2,
		New:  func(lockstep.Setup) (*shop, error) { return new(shop), nil },
		Step: func(*shop, *lockstep.Frame[struct{}]) {},
		Commands: []lockstep.Command[shop, struct{}]{
			lockstep.PlayerCommand("buy", func(s *shop, _ *lockstep.Frame[struct{}], _ lockstep.Seat, _ purchase) error {
				if s.Sold {
					return errors.New("sold out")
				}
				s.Sold = true
				return nil
			}),
		},
	}
	m, err := NewMatch(game.Untyped(), Scenario{Options: lockstep.Options{Match: lockstep.Match{Ticks: 90}}})
	if err != nil {
		t.Fatal(err)
	}
	m.Advance(time.Second)
	for seat, id := range []string{"0", "1"} {
		if _, err := m.Peer(id).Send(lockstep.Seat(seat), purchase{}); err != nil {
			t.Fatal(err)
		}
	}
	r := m.Finish()
	if a, b := r.Peer("0"), r.Peer("1"); !r.Consistent || a.CommandsExecuted+b.CommandsExecuted != 1 || a.CommandsRefused+b.CommandsRefused != 1 {
		t.Error(r)
	}
}

func TestARefusalByTheEngineThatNoFaultExplainsIsCaught(t *testing.T) {
	m := soundMatch(t)
	m.Advance(2 * time.Second)
	if _, err := m.Peer("0").Send(0, lockstep.Resume{}); err != nil { // nothing is paused
		t.Fatal(err)
	}
	expectProblem(t, m, checkCommands, "was refused, and no fault explains it")
}

func TestAPanicIsReportedOnceWithItsPlace(t *testing.T) {
	game := tally.Game
	game.Step = func(_ *tally.World, f *lockstep.Frame[tally.Input]) {
		if f.Tick == 20 {
			var absent map[int]int
			absent[0]++ //nolint:staticcheck // the planted bug
		}
	}
	for _, topology := range []lockstep.Topology{lockstep.TopologyServer, lockstep.TopologyRelay, lockstep.TopologyMesh} {
		r, err := Play(game.Untyped(), scenario(topology, 3))
		if err != nil {
			t.Fatal(err)
		}
		if len(r.Problems) != 1 || strings.Count(r.String(), "nil map") != 1 || !strings.Contains(r.Problems[0].Text, "verdict_test.go:") ||
			!strings.Contains(r.String(), "WithItsPlace.func1") {
			t.Errorf("%v:\n%v", topology, r)
		}
	}
}

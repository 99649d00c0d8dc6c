package frozen

import (
	"errors"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

const first revision = 1

// correctedNumbers stands for a build in which a result of the kit is one bit off the recorded one.
func correctedNumbers() lockstep.Game[numbers, stick] {
	game := gameOf[numbers]("numbers")
	game.Step = func(n *numbers, f *frame) {
		n.step(f)
		n.Sum++
	}
	return game
}

func TestACorrectionIsNoDesync(t *testing.T) {
	game := correctedNumbers()
	startMatch(t, game, first.open(t, "numbers.save"), savedTick)
	blamesTheKit(t, game, first.open(t, "numbers.replay"), first)
	blamesTheKit(t, game, first.open(t, "match.replay"), first)

	report := first.open(t, "match.desync")
	d := must(replay.Explain(game, report))
	if !d.OtherKit || !strings.Contains(d.Verdict, first.answer()) || !strings.Contains(d.String(), report.Info().Desync.Path) {
		t.Errorf("the report says:\n%v", d)
	}
	d = must(replay.Diff(game, first.open(t, "match.replay"), first.open(t, "numbers.replay")))
	if !d.OtherKit {
		t.Errorf("the comparison says:\n%v", d)
	}
	_, unplaced, err := replay.Resume(game, first.open(t, "numbers.replay"), savedTick)
	if err != nil || len(unplaced) != 1 || !strings.Contains(unplaced[0], first.answer()) {
		t.Errorf("a match that starts between keyframes says %q, %v", unplaced, err)
	}
}

func TestKeyframesOutliveACorrectionThatTheGameFailsOn(t *testing.T) {
	game := correctedNumbers()
	game.Step = func(n *numbers, f *frame) {
		n.step(f)
		if f.Tick == 20 {
			panic("off course")
		}
	}
	player := must(replay.NewPlayer(game, first.open(t, "match.replay")))
	must(0, player.Seek(19))
	if err := player.Step(); err != nil || player.Simulation().Tick() != 100 {
		t.Errorf("playback went on to tick %d: %v", player.Simulation().Tick(), err)
	}

	game.New = func(lockstep.Setup) (*numbers, error) { return nil, errors.New("the level has no wall") }
	startMatch(t, game, first.open(t, "numbers.save"), savedTick)
	startMatch(t, game, first.open(t, "match.replay"), 100)
	player = must(replay.NewPlayer(game, first.open(t, "match.replay")))
	if err := player.Seek(50); err == nil || !strings.Contains(err.Error(), "no wall") {
		t.Errorf("a seek before the first keyframe gives %v", err)
	}
	if err := player.Step(); err != nil || player.Simulation().Tick() != 101 {
		t.Errorf("playback from the first keyframe went on to tick %d: %v", player.Simulation().Tick(), err)
	}
	if _, err := replay.Verify(t.Context(), game, first.open(t, "numbers.replay")); err == nil || !strings.Contains(err.Error(), first.answer()) {
		t.Error(err)
	}
}

func saved[S any](t *testing.T, game lockstep.Game[S, stick]) *S {
	return must(replay.NewPlayer(game, first.open(t, game.Name+".save"))).Simulation().State()
}

// The fields of the kit's own types come and go unreported, so this looks at what a game sees. The
// sums are those that revision 1 gave for its own files.
func TestTheKitsContainersLoadWithTheirContents(t *testing.T) {
	var bodies, agents, things, yard digest
	h := saved(t, gameOf[heap]("heap"))
	for _, id := range h.Bodies {
		b := h.World.Body(id)
		bodies.add(b.Position, b.Velocity, b.Spin)
		for shape := range h.World.Shapes(id) {
			bodies.add(h.World.Outline(shape).Point(0))
		}
	}
	s := saved(t, gameOf[swarm]("swarm"))
	for row, health := range s.Agents.Columns().Health {
		agents.add(health, s.Agents.Position(row), s.Agents.Velocity(row), s.Agents.Speed(row))
	}
	agents.add(s.Grid.Costs(), s.Route)
	a := saved(t, gameOf[arena]("arena"))
	for id, thing := range a.Expiry.All() {
		row, _ := a.Things.Find(thing)
		things.add(id, a.Things.Columns().At.Get(row))
	}
	r := saved(t, gameOf[tour]("tour"))
	yard.add(r.Yard.Body(r.Car.Body).Position, r.Yard.Joint(r.Hinge).OnB, r.Shape.Point(0))
	if got, want := [...]digest{bodies, agents, things, yard}, [...]digest{1846893244, 3052101462, 3631820068, 3158782757}; got != want {
		t.Errorf("the bodies, agents, things and yard sum to %d, not %d", got, want)
	}
}

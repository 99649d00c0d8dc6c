package skirmish

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/sight"
	"github.com/lockstep/lockstep/kit/steer"
)

// A table is a match with no network, after its first tick.
type table struct {
	testing.TB
	*World
	*Components
	sim *lockstep.Simulation[World, Input]
}

func newTable(tb testing.TB, players int, seed uint64) table {
	setup, err := lockstep.NewSetup(Game, lockstep.Match{Players: players, Seed: seed})
	if err != nil {
		tb.Fatal(err)
	}
	sim, err := lockstep.NewSimulation(Game, setup)
	if err != nil {
		tb.Fatal(err)
	}
	t := table{tb, sim.State(), sim.State().Things.Columns(), sim}
	t.play(1)
	return t
}

func (t table) play(ticks int) {
	for range ticks {
		if _, err := t.sim.Advance(); err != nil {
			t.Fatal(err)
		}
	}
}

// order runs a command, and returns how it was refused or denied, if it was.
func (t table) order(seat lockstep.Seat, command any) (outcome string) {
	if err := t.sim.Send(seat, command); err != nil {
		t.Fatal(err)
	}
	t.play(1)
	summary := t.sim.Summary()
	for _, err := range summary.Refusals {
		if err != nil {
			outcome = err.Error()
		}
	}
	for _, effect := range summary.Effects {
		if effect.Kind == denied {
			outcome = denial(effect.Data[3]).String()
		}
	}
	return outcome
}

func (t table) army(owner Owner, kind Kind, count int, at fixed.Vec2) (ids []ecs.ID) {
	for i := range count {
		ids = append(ids, t.Things.ID(t.enlist(owner, kind, at.Add(formation(i)))))
	}
	t.player(owner).Units += count
	return ids
}

func (t table) row(id ecs.ID) ecs.Row {
	row, _ := t.Things.Find(id)
	return row
}

func (t table) require(holds bool, format string, args ...any) {
	if !holds {
		t.Helper()
		t.Fatalf(format, args...)
	}
}

func TestGoldenBotMatch(tb *testing.T) {
	t := newTable(tb, 3, 1)
	t.sim.SetPilot(Game.Bot)
	t.play(60 * second)
	t.require(t.sim.Hash() == 0xf7b5ea633a0f8e43, "hash %v", t.sim.Hash())
}

func TestOrdersForAnotherPlayersUnitsAreIgnored(tb *testing.T) {
	t, untouched := newTable(tb, 2, 1), newTable(tb, 2, 1)
	var theirs []ecs.ID
	for row := range t.owned(1, &t.Body) {
		theirs = append(theirs, t.Things.ID(row))
	}
	theirs = append(theirs, 0, math.MaxUint64, t.Things.ID(0)) // and none, nonsense and a crystal
	for _, command := range []any{
		Move{theirs, t.middle(), false}, Attack{theirs, theirs[0]}, Gather{theirs, t.Things.ID(0)}, Stop{theirs},
	} {
		t.require(t.order(0, command) == "", "%T was refused", command)
		untouched.play(1)
		t.require(t.sim.Hash() == untouched.sim.Hash(), "%T changed the world", command)
	}

	own := t.army(0, Soldier, 1, t.middle())
	t.order(0, Move{append(own, theirs...), t.Players[0].Home, false})
	t.require(t.Order.Get(t.row(own[0])).Active, "the player's own unit in a mixed order stood still")
}

func TestOrdersThatCannotBeMetSayWhyAndCostNothing(tb *testing.T) {
	t := newTable(tb, 2, 1)
	p := t.player(0)
	p.Ore = 30
	for _, test := range []struct {
		command any
		want    string
	}{
		{Train{Worker}, noOre.String()},
		{Train{Tank}, noFactory.String()},
		{Train{Tower}, "kind 6 (tower) is not a unit"},
		{Build{200, p.Home}, "kind 200 (unknown) is not a building"},
		{Build{Tower, p.Home}, noRoom.String()},
		{Build{Tower, t.Position.Get(0)}, noRoom.String()},
		{Build{Tower, fixed.Vec2{X: fixed.Max, Y: math.MinInt64}}, noRoom.String()},
		{Build{Tower, t.middle()}, tooFar.String()},
		{Build{Tower, p.Home.MoveToward(t.middle(), 8*fixed.One)}, noOre.String()},
		{Stop{make([]ecs.ID, maxUnits+1)}, "an order names 801 units; a player has at most 800"},
	} {
		got := t.order(0, test.command)
		t.require(strings.HasSuffix(got, test.want) && p.Ore == 30, "%T: got %q and %d ore, want %q", test.command, got, p.Ore, test.want)
	}
}

func TestAPlayerGathersBuildsAndTrains(tb *testing.T) {
	t := newTable(tb, 2, 1)
	p, site := t.player(0), t.Players[0].Home.MoveToward(t.middle(), 8*fixed.One)
	t.require(t.order(0, Build{Barracks, site}) == "" && p.Ore == 250, "building left %d ore", p.Ore)
	t.require(!t.Grid.Passable(nav.CellAt(site)), "the building blocks nothing")
	t.require(t.order(0, Train{Soldier}) == noFactory.String(), "an unfinished building took an order")
	t.play(8 * second)
	t.order(0, Train{Soldier})
	t.order(0, Train{Archer})
	t.play(4*second - 2)
	t.require(t.count(0, Soldier) == 12 && t.count(0, Archer) == 0, "after 4 s there are %d soldiers and %d archers", t.count(0, Soldier), t.count(0, Archer))
	t.play(4 * second)
	t.require(t.count(0, Archer) == 10 && p.Units == 30, "after 8 s there are %d archers of %d units", t.count(0, Archer), p.Units)
	t.require(p.Ore > 130+8*loadOre, "the workers brought ore only to %d", p.Ore)

	t.order(0, Train{Soldier})
	barracks, _ := t.leastBusy(0, Barracks)
	t.Health.Set(barracks, 0)
	t.play(5 * second)
	t.require(t.Grid.Passable(nav.CellAt(site)) && p.Units == 30 && t.count(0, Soldier) == 12, "a ruin still blocks, counts or trains")
}

func TestUnitsFindAWayRoundBuildingsRaisedInTheirPath(tb *testing.T) {
	for _, count := range []int{3, 300} {
		t := newTable(tb, 2, 1)
		start, goal := t.middle().Sub(fixed.V2(16, 0)), t.middle().Add(fixed.V2(16, 0))
		units := t.army(0, Soldier, count, start)
		t.order(0, Move{units, goal, false})
		t.play(second)
		for i := -3; i <= 3; i++ { // a wedge of towers that touch only at their corners
			t.erect(0, Tower, t.middle().Add(fixed.V2(4-2*max(i, -i), 2*i)))
		}
		for range 25 * second {
			before := slices.Clone(t.Position.Read())
			t.play(1)
			for _, id := range units {
				from, to := nav.CellAt(before[t.row(id)]), nav.CellAt(t.Position.Get(t.row(id)))
				through := t.Grid.Passable(to) && t.Grid.Passable(nav.Cell{X: to.X, Y: from.Y})
				t.require(through || !t.Grid.Passable(from), "unit %v went from %v to %v", id, from, to)
			}
		}
		for _, id := range units {
			at := t.Position.Get(t.row(id))
			t.require(at.Within(goal, 16*fixed.One) && at.X > t.middle().X && !t.Order.Get(t.row(id)).Active, "one of %d units is at %v with %+v", count, at, t.Order.Get(t.row(id)))
		}
	}
}

func TestAUnitThatIsWalledInGivesUp(tb *testing.T) {
	t := newTable(tb, 2, 1)
	for _, count := range []int{1, 12} {
		units := t.army(0, Soldier, count, t.middle())
		for cell := range square(nav.CellAt(t.middle().Sub(fixed.V2(5, 5))), 11) {
			if !cell.Center().Within(t.middle(), 4*fixed.One) {
				t.Grid.Set(cell, nav.Wall)
			}
		}
		t.order(0, Move{units, fixed.Vec2{X: math.MinInt64, Y: fixed.Max}, false})
		t.play(8 * second)
		for _, id := range units {
			t.require(!t.Order.Get(t.row(id)).Active, "one of %d units is still trying", count)
		}
	}
}

func TestRockHidesAnEnemyUntilAScoutSeesIt(tb *testing.T) {
	t := newTable(tb, 2, 1)
	middle := nav.CellAt(t.middle())
	t.Fog.Fill(nav.Cell{X: middle.X, Y: middle.Y - 5}, nav.Cell{X: middle.X, Y: middle.Y + 5}, sight.Terrain{Wall: true})
	tank, worker := t.army(0, Tank, 1, t.middle().Sub(fixed.V2(3, 0)))[0], t.army(1, Worker, 1, t.middle().Add(fixed.V2(3, 0)))[0]
	t.order(1, Stop{[]ecs.ID{worker}})
	t.play(second)
	t.require(t.Weapon.Get(t.row(tank)).Target == 0 && !t.knows(0, t.row(worker)), "the tank sees through rock")
	t.army(0, Worker, 1, t.middle().Add(fixed.V2(3, 4)))
	t.play(second)
	t.require(t.row(worker) < 0 || t.Health.Get(t.row(worker)) < 30, "the tank did not fire at what the scout saw")
}

func TestAGameSavedByVersion1GetsWalkersFogAndTargets(tb *testing.T) {
	t := newTable(tb, 2, 1)
	t.Walkers, t.Fog, t.Targets = steer.Units{}, sight.Fog{}, [maxSeats]geom.Index[int32]{}
	clear(t.Legs.Write())
	t.require(t.upgrade(lockstep.Saved{Version: "1"}) == nil, "the upgrade failed")
	t.play(8 * second)
	seen := t.Fog.Visible(0, nav.CellAt(t.player(0).Home))
	t.require(t.player(0).Ore > 400 && seen && t.Targets[1].Len() == 1+startingWorkers, "%d ore, %d targets", t.player(0).Ore, t.Targets[1].Len())
}

func TestRazingTheLastBaseWinsAndANewRoundStarts(tb *testing.T) {
	t := newTable(tb, 2, 1)
	base, _ := t.leastBusy(1, Base)
	t.order(0, Attack{t.army(0, Soldier, 60, t.middle()), t.Things.ID(base)})
	for !t.Over {
		t.require(t.sim.Tick() < 60*second, "the base still has %d health", t.Health.Get(base))
		t.play(1)
	}
	t.require(t.Winner == 0 && t.Players[0].Wins == 1 && t.Players[1].Units == 0, "winner %d, with %d enemies left", t.Winner, t.Players[1].Units)
	t.play(intermission)
	t.require(t.Round == 2 && !t.Over && t.count(1, Base) == 1 && t.count(0, Soldier) == 0, "round %d did not start afresh", t.Round)
}

func TestEveryHomeCrystalAndOpenCellCanBeReached(tb *testing.T) {
	for players := 2; players <= maxSeats; players++ {
		for seed := range uint64(4) {
			t := newTable(tb, players, seed)
			var field nav.FlowField
			field.Update(&t.Grid, []nav.Cell{nav.CellAt(t.middle())}, nav.Unlimited)
			for cell := range square(nav.Cell{}, t.Terrain.Side) {
				if t.Grid.Passable(cell) && field.At(cell) == nav.None {
					t.Fatalf("%d players, seed %d: cell %v is cut off", players, seed, cell)
				}
			}
			for row := range t.Things.Query().All() {
				at := t.openNear(t.Position.Get(row))
				t.require(field.At(nav.CellAt(at)) != nav.None && t.reaches(at, row, fixed.One), "%d players, seed %d: a %v is cut off", players, seed, t.Body.Get(row).Kind)
			}
		}
	}
}

// The joiner's path finder, fog and indexes are cold.
func TestAKeyframeFromMidBattleHasTheSameFuture(tb *testing.T) {
	t, joiner := newTable(tb, 2, 3), newTable(tb, 2, 3)
	for owner := range Owner(2) {
		for kind := Soldier; kind <= Tank; kind++ {
			t.order(lockstep.Seat(owner), Move{t.army(owner, kind, 50, t.player(owner).Rally), t.player(1 - owner).Home, false})
		}
	}
	t.sim.SetPilot(Game.Bot)
	t.play(8 * second)
	_, err := joiner.sim.Load(t.sim.Keyframe())
	t.require(err == nil, "Load: %v", err)
	deaths := 0
	for range 400 {
		frame, err := t.sim.Advance()
		t.require(err == nil && joiner.sim.Apply(frame) == nil, "a frame failed: %v", err)
		t.require(t.sim.Hash() == joiner.sim.Hash(), "the hashes differ on tick %d", t.sim.Tick())
		deaths += len(slices.DeleteFunc(t.sim.Summary().Effects, func(e lockstep.Effect) bool { return e.Kind != died }))
	}
	t.require(deaths > 50, "only %d died, so this was no battle", deaths)
}

// BenchmarkTick times a step and its hash while four full armies go to war.
func BenchmarkTick(b *testing.B) {
	start, t := newTable(b, 4, 2), newTable(b, 4, 2)
	start.sim.SetPilot(Game.Bot)
	start.play(truce * second)
	t.sim.SetPilot(Game.Bot)
	units := 0
	for i := 0; b.Loop(); i++ {
		if i%(20*second) == 0 {
			t.sim.CopyFrom(start.sim)
		}
		t.play(1)
		t.sim.Hash()
		units += t.Things.Query(&t.Legs).Count()
	}
	b.ReportMetric(float64(units)/float64(b.N), "units")
}

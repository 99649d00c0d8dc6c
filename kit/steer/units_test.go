package steer_test

import (
	"math"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/steer"
)

func TestALoneUnitTakesItsDistanceOverItsSpeedAtAnyScale(t *testing.T) {
	for _, rate := range []int{1, 10, 60, 240} {
		for _, scale := range []float64{1.0 / 16, 1, 200} {
			s, origin := newScene(t, rate, nil), at(900_000, -900_000)
			goal := origin.Add(at(24*scale, 32*scale))
			id := s.send(steer.Def{Position: origin, Radius: num(scale / 2), Speed: num(5 * scale)}, goal)
			s.run(4)
			if speed := s.Get(id).Velocity.Len().Float() / scale; math.Abs(speed-5) > 0.1 {
				t.Errorf("at %d Hz and scale %g, the speed is %g", rate, scale, speed)
			}
			s.finish(4.4)
			if u := s.Get(id); u.State != steer.Arrived || u.Position != goal || s.seconds() < 7.9 {
				t.Errorf("at %d Hz and scale %g: %+v after %g s", rate, scale, u, s.seconds())
			}
		}
	}
}

func TestAUnitThatIsSlowToAccelerateStillStopsOnItsGoal(t *testing.T) {
	s := newScene(t, 30, room(t, 40, 30, [4]int{18, 0, 19, 20}))
	id := s.send(steer.Def{Position: at(5, 5), Speed: num(6), Acceleration: num(2)}, at(30, 5))
	s.run(1)
	if speed := s.Get(id).Velocity.Len().Float(); math.Abs(speed-2) > 0.1 {
		t.Errorf("after a second the speed is %g", speed)
	}
	s.arrive(25)
	s.requireAtGoals(0)
}

func TestAUnitUsesAGapOnlyIfItFits(t *testing.T) {
	for _, test := range []struct {
		radius     float64
		roundabout bool
	}{{0.3, false}, {0.5, false}, {0.501, true}, {0.6, true}, {2, true}} {
		s := newScene(t, 30, room(t, 20, 20, [4]int{10, 0, 10, 4}, [4]int{10, 6, 10, 15}))
		id := s.send(steer.Def{Position: at(2.5, 3.3), Radius: num(test.radius)}, at(17.5, 8))
		s.tick()
		if route := s.AppendRoute(nil, id); route[0].Z > num(10) != test.roundabout {
			t.Errorf("radius %g has the route %v", test.radius, route)
		}
		s.arrive(12)
		s.requireAtGoals(0)
	}
}

func TestTwoUnitsSwerveWellBeforeTheyMeet(t *testing.T) {
	for _, blind := range []bool{false, true} {
		s := newScene(t, 30, nil)
		if err := s.SetOptions(steer.Options{NoForesight: blind}); err != nil {
			t.Fatal(err)
		}
		a, b := s.send(steer.Def{Position: at(-10, 0)}, at(10, 0)), s.send(steer.Def{Position: at(10, 0)}, at(-10, 0))
		for s.Get(b).Position.X-s.Get(a).Position.X > num(2) {
			s.tick()
		}
		if aside := (s.Get(a).Position.Y - s.Get(b).Position.Y).Abs(); aside > num(0.4) == blind {
			t.Errorf("with NoForesight %v, they are %v out of line", blind, aside)
		}
		s.arrive(5)
	}
}

func TestPriorityDecidesWhoBacksOutOfACorridor(t *testing.T) {
	for _, priority := range []int8{-1, 1} {
		s := newScene(t, 30, room(t, 40, 9, [4]int{10, 0, 29, 3}, [4]int{10, 5, 29, 8}))
		a := s.send(steer.Def{Position: at(12, 4.5), Priority: priority}, at(38, 4.5))
		b := s.send(steer.Def{Position: at(16, 4.5)}, at(2, 4.5))
		s.run(2.5)
		if aWon := s.Get(a).Position.X > num(16); aWon != (priority > 0) {
			t.Errorf("at priority %d: %+v and %+v", priority, s.Get(a), s.Get(b))
		}
		s.arrive(20)
	}
}

func TestUnitsNoticeWallsThatComeAndGo(t *testing.T) {
	s := newScene(t, 20, room(t, 40, 20))
	walker, sleeper := s.send(steer.Def{Position: at(2, 5)}, at(38, 5)), s.add(steer.Def{Position: at(21, 2)})
	s.run(1)
	s.grid.Fill(nav.Cell{X: 20}, nav.Cell{X: 22, Y: 19}, nav.Wall)
	s.run(1)
	s.grid.Fill(nav.Cell{X: 20, Y: 17}, nav.Cell{X: 22, Y: 18}, nav.Open)
	s.arrive(15)
	if s.Get(walker).Position != at(38, 5) || apart(s.Get(sleeper).Position, at(21, 2)) > 2 {
		t.Errorf("%+v and %+v", s.Get(walker), s.Get(sleeper))
	}
	s.grid.Fill(nav.Cell{X: 20}, nav.Cell{X: 22, Y: 19}, nav.Wall)
	s.Move(walker, steer.To(at(2, 5)))
	s.finish(6)
	if u := s.Get(walker); u.State != steer.Blocked || u.Position.X > num(24) {
		t.Errorf("with no way through: %+v", u)
	}
}

func TestAUnitKeepsToTheRoad(t *testing.T) {
	s := newScene(t, 20, room(t, 30, 20))
	s.grid.Fill(nav.Cell{X: 8}, nav.Cell{X: 21, Y: 13}, 20)
	id := s.send(steer.Def{Position: at(3, 3)}, at(27, 3))
	for s.seconds() < 12 {
		s.tick()
		if p := s.Get(id).Position; p.X > num(9) && p.X < num(21) && p.Y < num(13) {
			t.Fatalf("it is in the swamp at %v", p)
		}
	}
	s.requireAtGoals(0)
}

func TestChasersCatchAQuarryRoundAWallAndStopWithinReach(t *testing.T) {
	s := newScene(t, 30, room(t, 50, 30, [4]int{20, 0, 21, 22}))
	quarry := s.send(steer.Def{Position: at(25, 3), Speed: num(1)}, at(45, 20))
	var chasers []steer.ID
	for i := range 6 {
		chasers = append(chasers, s.add(steer.Def{Position: at(3, 3+2*float64(i))}))
	}
	for s.seconds() < 40 {
		for _, id := range chasers {
			s.Move(id, steer.Goal{Position: s.Get(quarry).Position, Within: num(3)})
		}
		s.tick()
	}
	for _, id := range chasers {
		if u := s.Get(id); u.State != steer.Arrived || apart(u.Position, at(45, 20)) > 5 {
			t.Errorf("%+v", u)
		}
	}
	s.Move(quarry, steer.Goal{Position: at(45, 28), Within: num(3)})
	s.arrive(15)
	if left := apart(s.Get(quarry).Position, at(45, 28)); left < 2.8 || left > 3 {
		t.Errorf("it stopped %g from its goal", left)
	}
}

func TestAnArmySharesOneSearch(t *testing.T) {
	s := newScene(t, 20, room(t, 100, 60, [4]int{50, 0, 51, 50}))
	if err := s.SetOptions(steer.Options{Searches: 1}); err != nil {
		t.Fatal(err)
	}
	for i := range 100 {
		s.send(steer.Def{Position: at(5+float64(i%10)*1.2, 5+float64(i/10)*1.2)}, at(80+float64(i%10)*1.2, 5+float64(i/10)*1.2))
	}
	s.tick()
	if moving := s.count(func(u steer.Unit) bool { return u.State == steer.Moving }); moving != 100 {
		t.Errorf("%d units have a route after one tick", moving)
	}
}

func TestADrivenUnitSlidesAlongAWallAndAStunnedOneKeepsItsOrder(t *testing.T) {
	s := newScene(t, 30, room(t, 40, 10))
	hero, stunned := s.add(steer.Def{Position: at(2, 8)}), s.send(steer.Def{Position: at(2, 2)}, at(12, 2))
	s.Drive(hero, at(2, 2))
	s.SetSpeed(stunned, 0)
	s.run(10)
	if p := s.Get(hero).Position; apart(p, at(21.9, 9.5)) > 0.2 || s.Get(stunned).Position != at(2, 2) {
		t.Errorf("%+v and %+v", s.Get(hero), s.Get(stunned))
	}
	s.SetSpeed(stunned, num(5))
	s.Stop(hero)
	s.arrive(3)
	if s.Get(stunned).Position != at(12, 2) {
		t.Errorf("%+v", s.Get(stunned))
	}
}

func TestAVeryFastUnitPassesThroughNoWallOrUnit(t *testing.T) {
	s := newScene(t, 15, room(t, 60, 1, [4]int{40, 0, 40, 0}))
	guard := s.add(steer.Def{Position: at(20, 0.5)})
	bullet := s.add(steer.Def{Position: at(1, 0.5), Radius: num(0.1), Speed: steer.MaxSpeed})
	s.Hold(guard)
	s.Drive(bullet, fixed.Vec2{X: fixed.Max})
	s.run(1)
	before := s.Get(bullet).Position
	s.Remove(guard)
	s.run(1)
	if after := s.Get(bullet).Position; apart(before, at(19.4, 0.5)) > 0.01 || apart(after, at(39.9, 0.5)) > 0.01 {
		t.Errorf("it stopped at %v and then at %v", before, after)
	}
}

func TestAStaleIDChangesNothing(t *testing.T) {
	s := newScene(t, 30, nil)
	stale := s.add(steer.Def{})
	s.Remove(stale)
	fresh := s.add(steer.Def{Position: at(1, 1)})
	for _, id := range []steer.ID{0, stale, math.MaxUint64} {
		done := s.Move(id, steer.Goal{}) || s.Drive(id, at(1, 1)) || s.Stop(id) || s.Hold(id) || s.Teleport(id, at(5, 5), 0) ||
			s.SetSpeed(id, 0) || s.Remove(id) || s.Redefine(id, steer.Def{}) == nil
		if done || s.Get(id).State != steer.Absent || s.AppendRoute(nil, id) != nil {
			t.Errorf("id %#x named a unit", id)
		}
	}
	if s.Len() != 1 || s.Get(fresh).State != steer.Idle {
		t.Errorf("%d units, of which %+v", s.Len(), s.Get(fresh))
	}
}

func TestABadDefIsRefusedByName(t *testing.T) {
	var units steer.Units
	for want, def := range map[string]steer.Def{
		"radius": {Radius: -1}, "speed": {Speed: fixed.Max}, "acceleration": {Acceleration: -1}, "position": {Height: math.MinInt64},
	} {
		if _, err := units.Add(def); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", def, err)
		}
	}
}

// march is the scene of bench/peers/detour.cpp: two units to the square, all going one way.
func march(tb testing.TB, across int, options steer.Options) (tick func()) {
	var units steer.Units
	if err := units.SetOptions(options); err != nil {
		tb.Fatal(err)
	}
	grid := room(tb, 4096, across+20)
	for i := range across * across {
		from := at(10+float64(i%across)*0.707+float64(i*7%10)/100, 10+float64(i/across)*0.707+float64(i*13%11)/110)
		id, err := units.Add(steer.Def{Position: from, Radius: num(0.3), Speed: num(3)})
		if err != nil {
			tb.Fatal(err)
		}
		units.Move(id, steer.To(from.Add(at(900, 0))))
	}
	for range 30 {
		units.Step(grid, 30)
	}
	return func() { units.Step(grid, 30) }
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(20, march(t, 20, steer.Options{})); allocations != 0 {
		t.Errorf("%v allocations per tick", allocations)
	}
}

func BenchmarkMarch(b *testing.B) {
	tick := march(b, 100, steer.Options{})
	for b.Loop() {
		tick()
	}
}

package navmesh

import (
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

var long = flag.Bool("long", false, "run the property tests on many more levels")

func seeds(quick int) uint64 {
	if *long {
		return uint64(50 * quick)
	}
	return uint64(quick)
}

func openFloor(t testing.TB, side float64, options Options, walls ...geom.Shape) *Mesh {
	t.Helper()
	return baked(t)(BakeShapes(geom.Box{Max: v2(side, side)}, walls, options))
}

func TestAPathOverOpenGroundIsStraightHoweverManyTilesItCrosses(t *testing.T) {
	m, stream := openFloor(t, 200, Options{}), rng.New(1, "")
	for range 300 {
		from, _ := m.RandomPoint(&stream, Filter{})
		to, _ := m.RandomPoint(&stream, Filter{})
		if path := find(t, m, from, to, Filter{}); path.Status != Complete || len(path.Waypoints) != 2 || path.Waypoints[1].Point != to {
			t.Fatalf("from %v to %v: %+v", from, to, path)
		}
	}
}

func TestPathsAreNearlyTheShortestOnTheMesh(t *testing.T) {
	var total, worst, count float64
	for seed := range seeds(4) {
		dice, stream := rand.New(rand.NewPCG(seed, 1)), rng.New(seed, "")
		var walls []geom.Shape
		for range 25 {
			walls = append(walls, randomShape(dice, 50))
		}
		m := openFloor(t, 50, Options{}, walls...)
		for range 15 {
			from, _ := m.RandomPoint(&stream, Filter{})
			to, _ := m.RandomPoint(&stream, Filter{})
			path, best := find(t, m, from, to, Filter{}), shortest(m, from, to)
			if (path.Status == Complete) == math.IsInf(best, 1) {
				t.Fatalf("seed %d: the path is %v, and the shortest has length %v", seed, path.Status, best)
			}
			if path.Status == Complete {
				ratio := path.Length().Float() / best
				total, worst, count = total+ratio, max(worst, ratio), count+1
			}
		}
	}
	t.Logf("%v paths: mean %.5f of the shortest, worst %.4f", count, total/count, worst)
	if total/count > 1.002 || total/count < 0.99999 || worst > 1.05 {
		t.Error("the paths are too long")
	}
}

func TestAPathClimbsToTheStoreyAboveItsStart(t *testing.T) {
	m := house().bake(t, Options{})
	path := find(t, m, at(30, 0, 10), at(30, 4, 10), Filter{})
	if end := path.Waypoints[len(path.Waypoints)-1].Point.Position; path.Status != Complete || !near(end.Y, 4, 0.001) || !near(path.Length(), 42, 3) {
		t.Errorf("%v, %v long, to %v", path.Status, path.Length(), end)
	}
}

func TestAnUnreachableGoalGivesThePathToTheNearestPoint(t *testing.T) {
	m := openFloor(t, 40, Options{}, rectangle(25, 0, 26, 40), rectangle(10, 0, 11, 30))
	for _, goal := range []Point{at(30, 0, 7), at(3000, 0, 7)} {
		path := find(t, m, at(2, 0, 2), goal, Filter{})
		if end := path.Waypoints[len(path.Waypoints)-1].Point.Position; path.Status != Partial || !near(end.X, 24.4, 0.15) || !near(end.Z, 7, 0.01) {
			t.Errorf("%v, to %v", path.Status, end)
		}
	}
	if path := find(t, m, at(-50, 0, 2), at(2, 0, 2), Filter{}); path.Status != NoPath || len(path.Waypoints) != 0 {
		t.Errorf("from off the mesh: %+v", path)
	}
	if path := find(t, m, at(2, 0, 2), at(2, 0, 2), Filter{}); path.Status != Complete || path.Length() != 0 {
		t.Errorf("to the start itself: %+v", path)
	}
}

func TestAPartialPathCanBeWalkedAndIsAsShortAsOneToItsEnd(t *testing.T) {
	for seed := range seeds(4) {
		m, stream := clutter(rand.New(rand.NewPCG(seed, 15)), 40, 40).bake(t, Options{}), rng.New(seed, "")
		for range 100 {
			from, _ := m.RandomPoint(&stream, Filter{})
			to, _ := m.RandomPoint(&stream, Filter{})
			path := find(t, m, from, to, Filter{})
			direct := find(t, m, from, path.Waypoints[len(path.Waypoints)-1].Point, Filter{})
			if direct.Status != Complete || path.Length() > direct.Length().Mul(num(1.1))+fixed.One {
				t.Fatalf("seed %d: the %v path is %v long, and the one to its end %v", seed, path.Status, path.Length(), direct.Length())
			}
		}
	}
}

func TestAWideAgentIsNotSentThroughANarrowGap(t *testing.T) {
	grid, _ := nav.NewGrid(21, 21)
	grid.Fill(nav.Cell{X: 10}, nav.Cell{X: 10, Y: 17}, nav.Wall)
	grid.Set(nav.Cell{X: 10, Y: 2}, nav.Open)
	for radius, want := range map[fixed.Num]float64{None: 16, num(0.4): 16, num(0.6): 36.7} {
		m := baked(t)(BakeGrid(&grid, fixed.One, Options{Radius: radius}))
		if path := find(t, m, at(2.5, 0, 2.5), at(18.5, 0, 2.5), Filter{}); !near(path.Length(), want, 0.4) {
			t.Errorf("radius %v: the path is %v long, want %v", radius, path.Length(), want)
		}
	}
}

const mud Area = 3

func TestAPathGoesAroundMudOnlyWhenThatIsCheaper(t *testing.T) {
	m := openFloor(t, 40, Options{Obstacles: []Obstacle{{Shape: rectangle(15, 10, 25, 30), Area: mud}}})
	around := 2*math.Hypot(10, 10) + 10
	costly := func(cost float64) (f Filter) {
		f.Costs[mud] = num(cost).Num32()
		return f
	}
	for filter, want := range map[Filter]float64{{}: 30, costly(1.5): 30, costly(3): around, {Exclude: 1 << mud}: around} {
		if path := find(t, m, at(5, 0, 20), at(35, 0, 20), filter); !near(path.Length(), want, 0.5) {
			t.Errorf("cost %v, exclusion %b: the path is %v long, want %v", filter.Costs[mud], filter.Exclude, path.Length(), want)
		}
	}
	if path := find(t, m, at(20, 0, 20), at(35, 0, 20), Filter{Exclude: 1 << mud}); path.Status != Complete {
		t.Errorf("an agent in an excluded area cannot leave it: %v", path.Status)
	}
}

func TestAPathRefractsWhereTheCostChanges(t *testing.T) {
	grid, _ := nav.NewGrid(40, 40)
	grid.Fill(nav.Cell{X: 20}, nav.Cell{X: 39, Y: 39}, 3)
	m, best := baked(t)(BakeGrid(&grid, fixed.One, Options{})), math.Inf(1)
	for z := 3.0; z < 37; z += 0.01 {
		best = min(best, math.Hypot(17, z-3)+3*math.Hypot(17, 37-z))
	}
	for _, ends := range [][2]Point{{at(3, 0, 3), at(37, 0, 37)}, {at(37, 0, 37), at(3, 0, 3)}} {
		cost, points := 0.0, find(t, m, ends[0], ends[1], Filter{}).Waypoints
		for i := 1; i < len(points); i++ {
			a, b := points[i-1].Point.Position, points[i].Point.Position
			cost += a.Dist(b).Float() * float64(grid.Cost(nav.Cell{X: ((a.X + b.X) / 2).Int(), Y: 1}))
		}
		if math.Abs(cost/best-1) > 0.01 {
			t.Errorf("the path costs %.2f, and Snell's law gives %.2f", cost, best)
		}
	}
}

func TestLinksJoinIslandsInTheirDirectionAndForThoseAllowed(t *testing.T) {
	m := new(scene).floor(0, 0, 10, 10, 5).floor(12, 0, 30, 10, 0).bake(t, Options{})
	const jumping = 2
	id, err := m.AddLink(Link{From: v3(10, 5, 5), To: v3(13, 0, 5), OneWay: true, Area: jumping})
	if err != nil {
		t.Fatal(err)
	}
	high, low := at(2, 5, 2), at(28, 0, 8)
	down := find(t, m, high, low, Filter{})
	if down.Status != Complete || len(down.Waypoints) != 4 || down.Waypoints[1].Link != id || down.Waypoints[2].Point.Position.Y != 0 {
		t.Errorf("down: %+v", down)
	}
	if find(t, m, low, high, Filter{}).Status != Partial || find(t, m, high, low, Filter{Exclude: 1 << jumping}).Status != Partial {
		t.Error("the link was taken backward, or against the filter")
	}
	crate, _ := m.AddObstacle(Obstacle{Shape: geom.Circle(v2(13, 5), 3*fixed.One)})
	if !m.Stale(down) || find(t, m, high, low, Filter{}).Status != Partial {
		t.Error("the link was taken into an obstacle")
	}
	m.RemoveObstacle(crate)
	if m.Stale(down) || find(t, m, high, low, Filter{}).Status != Complete {
		t.Error("the link did not come back")
	}
	if !m.RemoveLink(id) || m.RemoveLink(id) || !m.Stale(down) {
		t.Error("the path did not notice that its link is gone")
	}
	if _, err := m.AddLink(Link{From: v3(5, 5, 5), To: v3(50, 0, 5)}); err == nil {
		t.Error("a link to nowhere was accepted")
	}
}

func TestATeleporterIsTakenEvenIfItLiesBehind(t *testing.T) {
	m := openFloor(t, 100, Options{})
	if _, err := m.AddLink(Link{From: v3(95, 0, 90), To: v3(2, 0, 50), Cost: fixed.One}); err != nil {
		t.Fatal(err)
	}
	if path := find(t, m, at(20, 0, 50), at(95, 0, 95), Filter{}); len(path.Waypoints) != 4 || path.Waypoints[1].Link == 0 {
		t.Errorf("%+v", path.Waypoints)
	}
}

func TestASearchOverManyTicksEndsWithTheSamePath(t *testing.T) {
	m, stream := clutter(rand.New(rand.NewPCG(3, 3)), 60, 50).bake(t, Options{}), rng.New(3, "")
	var finder Finder
	var search Search
	var path, other Path
	ticks := 0
	for range 50 {
		from, _ := m.RandomPoint(&stream, Filter{})
		to, _ := m.RandomPoint(&stream, Filter{})
		search.Start(from, to, Filter{})
		for finder.Continue(&search, &path, m, 3) == Searching {
			finder.Find(&other, m, to, from, Filter{})
			ticks++
		}
		if want := find(t, m, from, to, Filter{}); !reflect.DeepEqual(&path, want) || search.Running() {
			t.Fatalf("got %+v, want %+v", path, want)
		}
	}
	if ticks < 200 {
		t.Errorf("the searches took only %d ticks", ticks)
	}
}

func TestASearchNoticesAnObstacleOnGroundThatItHasPassed(t *testing.T) {
	m := openFloor(t, 100, Options{})
	var finder Finder
	var search Search
	var path Path
	search.Start(at(2, 0, 50), at(98, 0, 50), Filter{})
	finder.Continue(&search, &path, m, 4)
	if _, err := m.AddObstacle(Obstacle{Shape: rectangle(20, 10, 21, 90)}); err != nil {
		t.Fatal(err)
	}
	for finder.Continue(&search, &path, m, 4) == Searching {
	}
	if path.Status != Complete || path.Length() < 130*fixed.One || m.Stale(&path) {
		t.Errorf("%v, %v long", path.Status, path.Length())
	}
}

func TestASearchEndsEvenIfTheMeshChangesOnEveryTick(t *testing.T) {
	m := openFloor(t, 200, Options{})
	var search Search
	var path Path
	search.Start(at(2, 0, 2), at(198, 0, 150), Filter{})
	cart := addObstacle(t, m, Obstacle{})
	for tick := 0; new(Finder).Continue(&search, &path, m, 1) == Searching; tick++ {
		if err := m.SetObstacle(cart, Obstacle{Shape: geom.Circle(fixed.V2(5+tick, 9), fixed.One)}); err != nil || tick == 10 {
			t.Fatalf("tick %d: %v", tick, err)
		}
	}
	if path.Status != Complete {
		t.Error(path.Status)
	}
}

func TestABudgetGivesAPathTowardTheGoal(t *testing.T) {
	m := openFloor(t, 200, Options{})
	var finder Finder
	var path Path
	if status := finder.FindWithin(&path, m, at(2, 0, 2), at(198, 0, 2), Filter{}, 3); status != Partial || !near(path.Length(), 4*19.2-2, 0.1) {
		t.Errorf("%v, %v long", status, path.Length())
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	m, stream := house().bake(t, Options{Obstacles: []Obstacle{{Shape: rectangle(12, 8, 30, 9), Area: mud}}}), rng.New(1, "")
	var finder Finder
	var path Path
	var walls []Wall
	var filter Filter
	filter.Costs[mud] = 2 * fixed.One32
	allocations := testing.AllocsPerRun(10, func() {
		from, _ := m.Nearest(v3(2, 0, 28), 0, filter)
		finder.Find(&path, m, from, at(30, 4, 15), filter)
		finder.Find(&path, m, from, at(300, 4, 15), filter)
		m.Move(from, v2(20, -5), filter)
		m.Raycast(from, v3(30, 0, 0), filter)
		m.Height(from.Position)
		m.RandomPointNear(&stream, from, 10*fixed.One, filter)
		walls = m.AppendWalls(walls[:0], from, 10*fixed.One, filter)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

package navmesh

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

func addObstacle(t testing.TB, m *Mesh, o Obstacle) ObstacleID {
	t.Helper()
	id, err := m.AddObstacle(o)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func sameTiles(a, b *Mesh) bool {
	for i, t := range a.surface().tiles {
		if !reflect.DeepEqual(t.Get(), b.surface().tiles[i].Get()) {
			return false
		}
	}
	return a.Checksum() == b.Checksum()
}

func TestAnObstacleRebuildsOnlyItsTileAndOnlyPathsThereNotice(t *testing.T) {
	m := openFloor(t, 100, Options{})
	before := m.Clone()
	through, elsewhere := find(t, m, at(2, 0, 48), at(98, 0, 48), Filter{}), find(t, m, at(2, 0, 70), at(98, 0, 70), Filter{})
	id := addObstacle(t, m, Obstacle{Shape: geom.Circle(v2(48, 48), 2*fixed.One)})
	replaced := 0
	for i, tile := range m.surface().tiles {
		if tile.Get() != before.surface().tiles[i].Get() {
			replaced++
		}
	}
	if replaced < 1 || replaced > 5 || !m.Stale(through) || m.Stale(elsewhere) || before.Stale(through) {
		t.Errorf("%d tiles were replaced; stale: %v, %v", replaced, m.Stale(through), m.Stale(elsewhere))
	}
	if detour := find(t, m, at(2, 0, 48), at(98, 0, 48), Filter{}); len(detour.Waypoints) < 3 {
		t.Errorf("the path goes through the obstacle: %v", detour.Waypoints)
	}
	if !m.RemoveObstacle(id) || m.RemoveObstacle(id) || m.SetObstacle(id, Obstacle{}) == nil || !sameTiles(m, &before) {
		t.Error("removing the obstacle did not bring the mesh back")
	}
}

func TestAPartialPathIsStaleOnceTheDoorOpens(t *testing.T) {
	m := openFloor(t, 100, Options{})
	door := addObstacle(t, m, Obstacle{Shape: rectangle(50, -1, 51, 101)})
	path := find(t, m, at(2, 0, 2), at(98, 0, 2), Filter{})
	if path.Status != Partial || m.Stale(path) || !m.RemoveObstacle(door) || !m.Stale(path) {
		t.Errorf("%v, stale %v", path.Status, m.Stale(path))
	}
}

func TestAnObstacleBlocksOnlyTheStoreysThatItReaches(t *testing.T) {
	for heights, want := range map[[2]float64][2]bool{{0, 0}: {true, true}, {0, 4}: {true, false}, {4, 5}: {false, true}, {2.1, 3}: {}, {1.9, 3}: {true, false}} {
		m := house().bake(t, Options{})
		addObstacle(t, m, Obstacle{Shape: geom.Circle(v2(30, 10), fixed.One), Bottom: num(heights[0]), Top: num(heights[1])})
		got := [2]bool{m.Raycast(at(25, 0, 10), v3(35, 0, 10), Filter{}).Blocked, m.Raycast(at(25, 4, 10), v3(35, 4, 10), Filter{}).Blocked}
		if got != want {
			t.Errorf("from %v to %v it blocks %v", heights[0], heights[1], got)
		}
	}
}

func TestAnAgentUnderANewObstacleIsMovedOutOnItsOwnStorey(t *testing.T) {
	m := house().bake(t, Options{})
	p, _ := m.Nearest(v3(30.5, 4, 10), 0, Filter{})
	addObstacle(t, m, Obstacle{Shape: geom.Circle(v2(30, 10), 7*fixed.One), Bottom: num(4), Top: num(6)})
	if got := m.Move(p, fixed.Vec2{}, Filter{}).Position; !near(got.Dist(v3(30, 4, 10)), 7.6, 0.3) || !near(got.Y, 4, 0.001) {
		t.Errorf("it is at %v", got)
	}
}

func TestTheMeshDependsOnItsObstaclesAndNotOnHowTheyGotThere(t *testing.T) {
	for seed := range seeds(3) {
		dice := rand.New(rand.NewPCG(seed, 10))
		m := house().bake(t, Options{TileCells: 24})
		direct := m.Clone()
		random := func() Obstacle { return Obstacle{Shape: randomShape(dice, 40), Area: Area(dice.IntN(2))} }
		var ids []ObstacleID
		for range 12 {
			ids = append(ids, addObstacle(t, m, random()))
		}
		for i, id := range ids {
			last := random()
			if i%3 == 0 {
				m.RemoveObstacle(id)
			} else if addObstacle(t, &direct, last); m.SetObstacle(id, last) != nil {
				t.Fatal("the obstacle is gone")
			}
			checkSound(t, m)
		}
		if !sameTiles(m, &direct) {
			t.Fatalf("seed %d: the meshes differ", seed)
		}
	}
}

func TestAnAgentLeavesANewObstacleThroughNoWall(t *testing.T) {
	wall := rectangle(20, 0, 20.2, 40)
	for name, m := range map[string]*Mesh{
		"baked":    new(scene).floor(0, 0, 40, 40, 0).prism(wall, 0, 3).bake(t, Options{}),
		"obstacle": new(scene).floor(0, 0, 40, 40, 0).bake(t, Options{}),
	} {
		if name == "obstacle" {
			addObstacle(t, m, Obstacle{Shape: geom.Segment(v2(20, 0), v2(20, 40))})
		}
		p, _ := m.Nearest(v3(19, 0, 17), 0, Filter{})
		addObstacle(t, m, Obstacle{Shape: rectangle(5, 5, 20, 24)}) // the way out leads into another tile
		if got := m.Move(p, fixed.Vec2{}, Filter{}).Position; !near(got.X, 19, 0.3) || !near(got.Z, 24.6, 0.3) {
			t.Errorf("beside a wall that is %s, it is moved to %v", name, got)
		}
	}
}

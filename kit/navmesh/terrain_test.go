package navmesh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
)

func sample(t testing.TB, m *Mesh, options SampleOptions) *Terrain {
	t.Helper()
	terrain, err := m.Sample(options)
	if err != nil {
		t.Fatal(err)
	}
	return &terrain
}

// gridLength returns the length of the way between two points on a terrain, or 0.
func gridLength(terrain *Terrain, from, to fixed.Vec2) fixed.Num {
	cells, _ := new(nav.Finder).AppendPath(nil, terrain.Grid(), terrain.Cell(from), terrain.Cell(to))
	return nav.Length(terrain.Grid().Smooth(cells)).Mul(terrain.CellSize())
}

func TestATerrainTakesTheStoreyThatItStartsOn(t *testing.T) {
	m := house().bake(t, Options{})
	for want, from := range map[float64][]fixed.Vec3{0: nil, 4: {v3(30, 4, 10)}} {
		terrain := sample(t, m, SampleOptions{From: from})
		if height, found := terrain.Height(v2(30, 10)); !found || !near(height, want, 0.01) {
			t.Errorf("the height is %v, want %v", height, want)
		}
		if height, _ := terrain.Height(v2(12.3, 2)); !near(height, 0.92, 0.01) {
			t.Errorf("the ramp's height is %v", height)
		}
		got, want := gridLength(terrain, v2(2, 28), v2(30, 10)), find(t, m, at(2, 0, 28), at(30, want, 10), Filter{}).Length()
		if !near(got.Div(want), 1.02, 0.06) {
			t.Errorf("the way on the grid is %v long, and on the mesh %v", got, want)
		}
	}
}

func TestPassableNeighboursAreNeverSplitByACliffOrAWall(t *testing.T) {
	for seed := range seeds(3) {
		m := soup(rand.New(rand.NewPCG(seed, 14)), 60).bake(t, Options{})
		s, pairs := sampler{surface: m.surface()}, 0
		if err := s.cover(&SampleOptions{CellSize: fixed.One}); err != nil {
			t.Fatal(err)
		}
		for i, from := range s.spots {
			for _, beside := range neighbours(nav.Cell{X: i % s.width, Y: i / s.width}) {
				if from.Polygon == 0 || !s.inside(beside) || s.spots[beside.Y*s.width+beside.X].Polygon == 0 {
					continue
				}
				pairs++
				path := find(t, m, s.export(from), s.export(s.spots[beside.Y*s.width+beside.X]), Filter{})
				if path.Status != Complete || path.Length() > 2*fixed.One {
					t.Fatalf("seed %d: the path to %v is %v and %v long", seed, beside, path.Status, path.Length())
				}
			}
		}
		if pairs < 100 {
			t.Errorf("seed %d: only %d pairs", seed, pairs)
		}
	}
}

func TestATerrainHasTheFiltersCosts(t *testing.T) {
	m := openFloor(t, 20, Options{Obstacles: []Obstacle{{Shape: rectangle(5, 0, 10, 20), Area: mud}, {Shape: rectangle(15, 0, 17, 20), Area: 1}}})
	terrain := sample(t, m, SampleOptions{Filter: Filter{Exclude: 1 << 1, Costs: [MaxAreas]fixed.Num32{mud: 4 * fixed.One32}}})
	for x, want := range map[float64]uint8{2: nav.Open, 7: 4, 16: nav.Wall, 18.3: nav.Open} {
		if got := terrain.Grid().Cost(terrain.Cell(v2(x, 10))); got != want {
			t.Errorf("at %v the cost is %d, want %d", x, got, want)
		}
	}
	for _, options := range []SampleOptions{{CellSize: num(0.001)}, {CellSize: -fixed.One}, {From: []fixed.Vec3{v3(90, 0, 0)}}} {
		if _, err := m.Sample(options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

// foreign samples another engine's mesh: two rooms, joined by a corridor of 0.7 if it is open.
func foreign(t testing.TB, open bool, height float64) *Terrain {
	s := new(scene).floor(0, 0, 20, 20, 0).floor(24, 0, 40, 20, height)
	if open {
		s.ramp(20, 9.1, 24, 9.8, 0, height)
	}
	return sample(t, s.bake(t, Options{Walkable: true}), SampleOptions{Bounds: geom.Box{Min: v2(-3, -3), Max: v2(45, 24)}})
}

func TestAForeignMeshIsSentWholeAndThenAsDeltas(t *testing.T) {
	var peer, sent Terrain
	for i, c := range []struct {
		open     bool
		height   float64
		encoding nav.Encoding
		cells    int // at most
	}{{false, 5, nav.Smallest, 3600}, {true, 5, nav.Smallest, 30}, {false, 5, nav.Delta, 30}, {true, 5, nav.Whole, 3600}, {true, 1, nav.Smallest, 1100}} {
		next := foreign(t, c.open, c.height)
		change, differs := sent.Diff(next, c.encoding)
		if err := peer.Apply(change); !differs || err != nil || len(change.Heights) > c.cells || (len(change.Grid.Spans) == 0) != (c.cells == 3600) {
			t.Fatalf("change %d has %d cells in %d spans: %v", i, len(change.Heights), len(change.Grid.Spans), err)
		}
		sent = next.Clone()
		height, _ := peer.Height(v2(30, 5))
		if _, differs := peer.Diff(next, nav.Whole); differs || !near(height, c.height, 0.01) || (gridLength(&peer, v2(1, 1), v2(39, 1)) != 0) != c.open {
			t.Fatalf("after change %d the peer has another terrain", i)
		}
	}
}

func TestAMalformedTerrainChangeChangesNothing(t *testing.T) {
	terrain := foreign(t, false, 0)
	before := terrain.Clone()
	for name, damage := range map[string]func(*TerrainChange){
		"heights": func(c *TerrainChange) { c.Heights = c.Heights[1:] },
		"origin":  func(c *TerrainChange) { c.Origin.X++ },
		"size":    func(c *TerrainChange) { c.CellSize = 0 },
		"span":    func(c *TerrainChange) { c.Grid.Spans[0].Start = 1 << 30 },
	} {
		change, _ := terrain.Diff(foreign(t, true, 1), nav.Delta)
		damage(&change)
		if terrain.Apply(change) == nil || !slices.Equal(*terrain.form.Heights.Read(), *before.form.Heights.Read()) || terrain.Grid().Checksum() != before.Grid().Checksum() {
			t.Errorf("a change with a bad %s had an effect", name)
		}
	}
}

package navmesh

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/geom3d"
	models "github.com/lockstep/lockstep/kit/geom3d/level"
	"github.com/lockstep/lockstep/kit/rng"
)

var recastLevels = []string{"nav_test", "dungeon"}

// A query is a start, a goal, and the length of Detour's path between them.
type query struct {
	from, to Point
	length   float64
}

// recastLevel reads one of Recast's sample levels from the folder in LOCKSTEP_MESHES.
func recastLevel(t testing.TB, name string) (s *scene, queries []query) {
	folder := os.Getenv("LOCKSTEP_MESHES")
	if folder == "" {
		t.Skip("LOCKSTEP_MESHES does not name a folder with Recast's sample levels")
	}
	model, err := models.Load(filepath.Join(folder, name+".obj"), models.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(folder, name+".queries"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var n [7]float64
		if _, err := fmt.Sscan(line, &n[0], &n[1], &n[2], &n[3], &n[4], &n[5], &n[6]); err != nil {
			t.Fatal(err)
		}
		queries = append(queries, query{at(n[0], n[1], n[2]), at(n[3], n[4], n[5]), n[6]})
	}
	return &scene{vertices: model.Vertices, triangles: model.Triangles}, queries
}

func TestPathsOnRecastsLevelsAreAsShortAsDetoursAndKeepClearOfWalls(t *testing.T) {
	for _, name := range recastLevels {
		s, queries := recastLevel(t, name)
		m := s.bake(t, Options{})
		solid, err := geom3d.Mesh(s.vertices, s.triangles)
		if err != nil {
			t.Fatal(err)
		}
		var ratios []float64
		good, clearance := 0, math.Inf(1)
		for _, q := range queries {
			path := find(t, m, q.from, q.to, Filter{})
			ratio := path.Length().Float() / q.length
			if path.Status != Complete {
				ratio = math.Inf(1)
			}
			if ratio <= 1.05 {
				good++
			} else {
				t.Logf("%s: %v to %v is %v, %.3f of Detour's", name, q.from.Position, q.to.Position, path.Status, ratio)
			}
			ratios = append(ratios, ratio)
			clearance = min(clearance, chestClearance(m, path, &solid))
		}
		slices.Sort(ratios)
		median := ratios[len(ratios)/2]
		t.Logf("%s: %d polygons; %d of %d within 1.05; median %.4f; clearance %.3f", name, len(m.AppendPolygons(nil)), good, len(queries), median, clearance)
		if good*100 < 95*len(queries) || median > 1 || clearance < 0.3 {
			t.Errorf("%s falls short", name)
		}
	}
}

// chestClearance walks a path, and returns how near the level comes to a point 1.4 above the ground.
// That is 0.6 from both the highest step and the lowest ceiling.
func chestClearance(m *Mesh, path *Path, solid *geom3d.Shape) float64 {
	least := fixed.One
	for i := 1; i < len(path.Waypoints); i++ {
		for p, to := path.Waypoints[i-1].Point, flatten(path.Waypoints[i].Point.Position); !flatten(p.Position).Within(to, fixed.One/1000); {
			p = m.Move(p, to.Sub(flatten(p.Position)).ClampLen(fixed.One/5), Filter{})
			if gap, found := geom3d.DistanceWithin(geom3d.Sphere(0), geom3d.At(p.Position.Add(v3(0, 1.4, 0))), *solid, geom3d.Transform{}, least); found {
				least = min(least, gap.Distance)
			}
		}
	}
	return least.Float()
}

func BenchmarkRecastLevels(b *testing.B) {
	for _, name := range recastLevels {
		s, queries := recastLevel(b, name)
		m := s.bake(b, Options{})
		b.Run(name+"/bake", func(b *testing.B) {
			for b.Loop() {
				_, _ = Bake(s.vertices, s.triangles, Options{})
			}
		})
		b.Run(name+"/path", func(b *testing.B) {
			for i := range queries {
				queries[i].from, _ = m.Nearest(queries[i].from.Position, 0, Filter{})
				queries[i].to, _ = m.Nearest(queries[i].to.Position, 0, Filter{})
			}
			var finder Finder
			var path Path
			for i := 0; b.Loop(); i++ {
				q := &queries[i%len(queries)]
				finder.Find(&path, m, q.from, q.to, Filter{})
			}
		})
		b.Run(name+"/obstacle", func(b *testing.B) {
			stream := rng.New(1, "")
			for b.Loop() {
				p := queries[stream.IntN(len(queries))].from.Position
				id, _ := m.AddObstacle(Obstacle{Shape: geom.Circle(flatten(p), fixed.One), Bottom: p.Y, Top: p.Y + 2*fixed.One})
				m.RemoveObstacle(id)
			}
		})
	}
}

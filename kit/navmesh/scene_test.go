package navmesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

func num(f float64) fixed.Num                 { return fixed.FromFloat(f) }
func v3(x, y, z float64) fixed.Vec3           { return fixed.Vec3{X: num(x), Y: num(y), Z: num(z)} }
func v2(x, z float64) fixed.Vec2              { return fixed.Vec2{X: num(x), Y: num(z)} }
func at(x, y, z float64) Point                { return Point{Position: v3(x, y, z)} }
func near(n fixed.Num, want, by float64) bool { return math.Abs(n.Float()-want) <= by }

func rectangle(x0, z0, x1, z1 float64) geom.Shape {
	return geom.BoxBetween(v2(x0, z0), v2(x1, z1)).Shape()
}

// A scene is a level under construction.
type scene struct {
	vertices  []fixed.Vec3
	triangles [][3]int32
	walls     []geom.Shape // the footprints of its prisms
}

func (s *scene) face(corners ...fixed.Vec3) *scene {
	first := int32(len(s.vertices))
	s.vertices = append(s.vertices, corners...)
	for i := int32(2); int(i) < len(corners); i++ {
		s.triangles = append(s.triangles, [3]int32{first, first + i - 1, first + i})
	}
	return s
}

// ramp rises along X from y0 to y1.
func (s *scene) ramp(x0, z0, x1, z1, y0, y1 float64) *scene {
	return s.face(v3(x0, y0, z0), v3(x0, y0, z1), v3(x1, y1, z1), v3(x1, y1, z0))
}

func (s *scene) floor(x0, z0, x1, z1, y float64) *scene { return s.ramp(x0, z0, x1, z1, y, y) }

func (s *scene) prism(outline geom.Shape, bottom, top float64) *scene {
	lift := func(i int, y float64) fixed.Vec3 {
		p := outline.Point(i % outline.Len())
		return fixed.Vec3{X: p.X, Y: num(y), Z: p.Y}
	}
	var lid []fixed.Vec3
	for i := range outline.Len() {
		s.face(lift(i, bottom), lift(i, top), lift(i+1, top), lift(i+1, bottom))
		lid = append(lid, lift(outline.Len()-i, top))
	}
	s.walls = append(s.walls, outline)
	return s.face(lid...)
}

func (s *scene) bake(t testing.TB, options Options) *Mesh {
	t.Helper()
	return baked(t)(Bake(s.vertices, s.triangles, options))
}

func baked(t testing.TB) func(Mesh, error) *Mesh {
	return func(m Mesh, err error) *Mesh {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		checkSound(t, &m)
		return &m
	}
}

// house has a ground floor of 40 × 30 with a wall across most of it, and a ramp to a storey at height 4.
func house() *scene {
	s := new(scene).floor(0, 0, 40, 30, 0).ramp(10, 0, 20, 4, 0, 4).floor(20, 0, 40, 20, 4)
	return s.prism(rectangle(8, 10, 9, 30), 0, 3)
}

// randomShape uses only integers, so that it is the same on every CPU.
func randomShape(dice *rand.Rand, side int) geom.Shape {
	hundredths := func(n int) fixed.Num { return fixed.Ratio(dice.IntN(n), 100) }
	centre := fixed.Vec2{X: hundredths(100 * side), Y: hundredths(100 * side)}
	return geom.OrientedBox(centre, fixed.Vec2{X: hundredths(400) + fixed.One/50, Y: hundredths(100) + fixed.One/50}, hundredths(314))
}

// clutter is a floor with pillars and walls at all angles, too high to climb and too low to stand in.
func clutter(dice *rand.Rand, side, count int) *scene {
	s := new(scene).floor(0, 0, float64(side), float64(side), 0)
	for range count {
		s.prism(randomShape(dice, side), 0, 1.5)
	}
	return s
}

// checkSound holds a mesh to what queries rely on.
func checkSound(t testing.TB, m *Mesh) {
	t.Helper()
	if err := m.StateLoaded(); err != nil {
		t.Fatal(err)
	}
	s := m.surface()
	for _, id := range m.AppendPolygons(nil) {
		if s.size(id.ref()) == 0 {
			t.Fatalf("polygon %x has no area", id)
		}
		for _, own := range s.sides(id.ref()) {
			matched := own.Beyond == 0
			for i := 0; !matched && i < len(s.sides(own.Beyond)); i++ {
				matched = s.sides(own.Beyond)[i] == side{own.End, own.Start, id.ref()}
			}
			if !matched {
				t.Fatalf("side %v of polygon %x has no twin", own, id)
			}
		}
	}
}

// find returns a path, after checking that each of its stretches can be walked.
func find(t testing.TB, m *Mesh, from, to Point, filter Filter) *Path {
	t.Helper()
	var finder Finder
	var path Path
	finder.Find(&path, m, from, to, filter)
	for i := 1; i < len(path.Waypoints); i++ {
		a, b := path.Waypoints[i-1], path.Waypoints[i].Point.Position
		hit, agent := m.Raycast(a.Point, b, filter), m.Options()
		// With next to no radius, steps can wind around a single corner, from which a ray has two ways on.
		astray := (hit.Point.Position.Y-b.Y).Abs() > agent.Height/2 && agent.Radius >= agent.Cell
		if a.Link == 0 && (hit.Blocked || astray) {
			t.Fatalf("from %v to %v, the stretch from %v to %v ends at %+v", from, to, a.Point.Position, b, hit)
		}
	}
	return &path
}

// shortest finds the true distance between two points of a mesh with one storey, on the graph of corners that see each other.
func shortest(m *Mesh, from, to Point) float64 {
	s := m.surface()
	points, seen := []Point{from, to}, map[plane.Point]bool{}
	for _, id := range m.AppendPolygons(nil) {
		for _, side := range s.sides(id.ref()) {
			if side.Beyond == 0 && !seen[side.Start] {
				seen[side.Start] = true
				points = append(points, s.export(spot{side.Start, id.ref()}))
			}
		}
	}
	distances, done := make([]float64, len(points)), make([]bool, len(points))
	for i := 1; i < len(points); i++ {
		distances[i] = math.Inf(1)
	}
	for best := 0; best != 1; {
		done[best] = true
		here := best
		best = 1
		for i, p := range points {
			through := distances[here] + p.Position.Dist(points[here].Position).Float()
			if !done[i] && through < distances[i] && !m.Raycast(points[here], p.Position, Filter{}).Blocked {
				distances[i] = through
			}
			if !done[i] && distances[i] < distances[best] {
				best = i
			}
		}
	}
	return distances[1]
}

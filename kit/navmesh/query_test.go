package navmesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

func TestHeightsFollowTheRampAndPickTheNearestStorey(t *testing.T) {
	m := house().bake(t, Options{})
	for x := 10.5; x < 19.5; x += 0.37 {
		if height, found := m.Height(v3(x, 9, 2)); !found || !near(height, 0.4*(x-10), 0.001) {
			t.Errorf("at %v the ramp's height is %v", x, height)
		}
	}
	for y, want := range map[float64]float64{-5: 0, 1.9: 0, 2.1: 4, 50: 4} {
		if height, _ := m.Height(v3(30, y, 10)); !near(height, want, 0.001) {
			t.Errorf("from a height of %v, the ground is at %v", y, height)
		}
	}
	if _, found := m.Height(v3(-1, 0, 5)); found {
		t.Error("there is ground outside the level")
	}
}

func TestNearestAgreesWithALookAtEveryWall(t *testing.T) {
	dice, stream := rand.New(rand.NewPCG(6, 6)), rng.New(6, "")
	m := openFloor(t, 40, Options{TileCells: 16}, clutter(dice, 40, 40).walls...)
	for range 300 {
		p := fixed.Vec2{X: stream.NumRange(num(-5), num(45)), Y: stream.NumRange(num(-5), num(45))}
		position, want := fixed.Vec3{X: p.X, Z: p.Y}, fixed.Max
		for _, id := range m.AppendPolygons(nil) {
			corners := m.AppendCorners(nil, id)
			for i, c := range corners {
				edge := geom.Segment(flatten(c.Position), flatten(corners[(i+1)%len(corners)].Position))
				want = min(want, geom.Distance(edge, geom.Circle(p, 0)).Distance)
			}
		}
		if _, inside := m.Height(position); inside {
			want = 0
		}
		got, found := m.Nearest(position, 3*fixed.One, Filter{})
		if found != (want <= 3*fixed.One) || found && !near(got.Position.Dist(position), want.Float(), 1e-4) {
			t.Fatalf("from %v: %v, %v; want a distance of %v", p, got, found, want)
		}
	}
}

func TestARayStopsAtAWallAndGivesItsNormal(t *testing.T) {
	m := openFloor(t, 20, Options{Radius: fixed.Half}, rectangle(10, 0, 11, 15))
	hit := m.Raycast(at(2, 0, 5), v3(17, 0, 5), Filter{})
	if !hit.Blocked || hit.Point.Position != v3(9.5, 0, 5) || hit.Normal != v2(-1, 0) || hit.Fraction != fixed.Half {
		t.Errorf("%+v", hit)
	}
	if hit := m.Raycast(hit.Point, v3(9.5, 0, 12), Filter{}); hit.Blocked || hit.Fraction != fixed.One {
		t.Errorf("along the wall: %+v", hit)
	}
	if hit := m.Raycast(at(2, 0, 17), v3(2e9, 0, 1e8), Filter{}); !hit.Blocked || !near(hit.Point.Position.Z, 17+17.5/20, 0.001) {
		t.Errorf("toward a far target: %+v", hit)
	}
}

func TestARayIsBlockedJustWhereTheGroundFirstEnds(t *testing.T) {
	dice, stream := rand.New(rand.NewPCG(7, 7)), rng.New(7, "")
	m := openFloor(t, 40, Options{Radius: fixed.Half, TileCells: 16}, clutter(dice, 40, 20).walls...)
	for range 1000 {
		// Whole numbers put many rays exactly through corners and along sides.
		from, _ := m.Nearest(fixed.V3(stream.IntN(40), 0, stream.IntN(40)), 0, Filter{})
		to := from.Position.Add(fixed.V3(stream.IntRange(-3, 3)*4, 0, stream.IntRange(-3, 3)*4))
		hit := m.Raycast(from, to, Filter{})
		for i := range 16 {
			if _, found := m.Nearest(from.Position.Lerp(hit.Point.Position, fixed.Ratio(i, 15)), fixed.One/1000, Filter{}); !found {
				t.Fatalf("the ray from %v to %v left the mesh before %v", from.Position, to, hit.Point.Position)
			}
		}
		beyond := hit.Point.Position.MoveToward(to, fixed.One/50)
		if _, found := m.Height(beyond); hit.Blocked && found {
			t.Fatalf("the ray from %v to %v was stopped at %v by nothing", from.Position, to, hit.Point.Position)
		}
	}
}

func TestMoveSlidesAlongWallsAndIsExactInTheOpen(t *testing.T) {
	m := openFloor(t, 20, Options{Radius: fixed.Half}, rectangle(10, 0, 11, 15))
	for step, want := range map[fixed.Vec2]fixed.Vec3{v2(2, 4): v3(9.5, 0, 9), v2(50, 0): v3(9.5, 0, 5), v2(1e9, -1e9): v3(9.5, 0, 0.5)} {
		if got := m.Move(at(9, 0, 5), step, Filter{}).Position; !got.Within(want, fixed.One/100) {
			t.Errorf("a step of %v ends at %v, want %v", step, got, want)
		}
	}
	p, tiny := at(3, 0, 3), fixed.Vec2{X: 7 * fixed.Epsilon}
	if got := m.Move(p, tiny, Filter{}).Position; got.X != p.Position.X+tiny.X {
		t.Errorf("a tiny step ends at %v", got)
	}
}

func TestARandomWalkNeverLeavesTheMeshOrJumps(t *testing.T) {
	for seed := range seeds(3) {
		m, stream := clutter(rand.New(rand.NewPCG(seed, 8)), 30, 30).bake(t, Options{TileCells: 24}), rng.New(seed, "")
		p, _ := m.RandomPoint(&stream, Filter{})
		for range 5000 {
			step := stream.InDisc(num(1.5))
			next := m.Move(p, step, Filter{})
			if _, found := m.Height(next.Position); !found || !next.Position.Within(p.Position, step.Len()+fixed.One/1000) {
				t.Fatalf("seed %d: a step of %v from %v ends at %v", seed, step, p.Position, next.Position)
			}
			p = next
		}
	}
}

func TestWallsAreThoseOfTheOwnStoreyAndFaceTheMesh(t *testing.T) {
	m := house().bake(t, Options{})
	if walls := m.AppendWalls(nil, at(30, 0, 19), 3*fixed.One, Filter{}); len(walls) != 0 {
		t.Errorf("the ground floor has the walls %v", walls)
	}
	walls := m.AppendWalls(nil, at(30, 4, 18), 3*fixed.One, Filter{})
	if len(walls) != 1 || walls[0].B.Sub(walls[0].A).Perp().Normalize().Y > num(-0.99) {
		t.Errorf("the upper floor has the walls %v", walls)
	}
}

func TestRandomPointsAreEvenAndNearOnesCanBeReached(t *testing.T) {
	m, stream := openFloor(t, 40, Options{Radius: None, Cell: fixed.One / 4}, rectangle(9, 0, 10, 40)), rng.New(9, "")
	const draws = 4000
	west, inner := 0.0, 0.0
	for range draws {
		if p, _ := m.RandomPoint(&stream, Filter{}); p.Position.X < num(9) {
			west++
		}
		p, found := m.RandomPointNear(&stream, at(10.25, 0, 20), 8*fixed.One, Filter{})
		if !found || p.Position.X < num(10) || !p.Position.Within(v3(10.25, 0, 20), 8*fixed.One) {
			t.Fatalf("%v, %v", p, found)
		}
		if p.Position.Within(v3(10.25, 0, 20), 4*fixed.One) {
			inner++
		}
	}
	if math.Abs(west/draws-8.75/38.5) > 0.02 || math.Abs(inner/draws-0.25) > 0.02 {
		t.Errorf("%.3f lie west of the wall, and %.3f within half the radius", west/draws, inner/draws)
	}
}
